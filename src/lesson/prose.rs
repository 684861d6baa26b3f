//! A lesson's Markdown, built as elements and text nodes, so that none of it is ever read as HTML.

use headroom_flow::lesson::Words;
use leptos::{html, prelude::*};
use pulldown_cmark::{Event, Parser, Tag};
use wasm_bindgen::JsValue;
use web_sys::Element;

use super::parts::said;

/// A browser lays out deeper nesting slowly, or not at all.
const MAX_DEPTH: usize = 32;

pub fn prose(words: &Words) -> AnyView {
    let (source, place) = (said(words), NodeRef::<html::Div>::new());
    Effect::new(move || {
        place.get().map(|place| build(&place, &source.get()).ok());
    });
    view! { <div class="prose" node_ref=place></div> }.into_any()
}

fn build(place: &Element, markdown: &str) -> Result<(), JsValue> {
    place.set_text_content(None);
    let mut open = vec![place.clone()];
    for event in Parser::new(markdown) {
        let parent = &open[MAX_DEPTH.min(open.len() - 1)];
        match event {
            Event::Start(_) if open.len() > MAX_DEPTH => open.push(parent.clone()),
            Event::Start(tag) => open.push(opening(parent, tag)?),
            Event::End(_) => drop(open.pop()),
            // HTML is shown as it was typed.
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                parent.append_with_str_1(&text)?;
            }
            Event::Code(code) => child(parent, "code")?.append_with_str_1(&code)?,
            Event::SoftBreak => parent.append_with_str_1(" ")?,
            Event::HardBreak => drop(child(parent, "br")?),
            Event::Rule => drop(child(parent, "hr")?),
            _ => {}
        }
    }
    Ok(())
}

fn child(parent: &Element, name: &str) -> Result<Element, JsValue> {
    let child = document().create_element(name)?;
    parent.append_child(&child)?;
    Ok(child)
}

fn opening(parent: &Element, tag: Tag) -> Result<Element, JsValue> {
    let (name, attributes) = match tag {
        Tag::Link { dest_url, .. } if is_web_address(&dest_url) => {
            let attributes = vec![
                ("href", dest_url.to_string()),
                ("target", "_blank".into()),
                ("rel", "noopener noreferrer".into()),
            ];
            ("a", attributes)
        }
        Tag::List(Some(first)) => ("ol", vec![("start", first.to_string())]),
        plain => (name_of(&plain), Vec::new()),
    };
    let element = child(parent, name)?;
    for (name, value) in attributes {
        element.set_attribute(name, &value)?;
    }
    Ok(element)
}

fn name_of(tag: &Tag) -> &'static str {
    match tag {
        Tag::Paragraph | Tag::HtmlBlock => "p",
        Tag::Heading { .. } => "h4",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(_) => "ul",
        Tag::Item => "li",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        // Any other link keeps only its words, and an image its description.
        _ => "span",
    }
}

fn is_web_address(address: &str) -> bool {
    let address = address.to_ascii_lowercase();
    address.starts_with("https://") || address.starts_with("http://")
}
