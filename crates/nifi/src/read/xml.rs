//! XML into a [`Node`] tree. Attributes become children. No entity is ever defined or fetched.

use std::borrow::Cow;

use quick_xml::{
    Reader,
    escape::resolve_xml_entity,
    events::{Event, attributes::Attribute},
};

use super::{
    ReadError,
    tree::{Budget, Node, is_skipped},
};

pub(super) fn parse(text: &str) -> Result<Node<'_>, ReadError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let mut open: Vec<Node> = Vec::new();
    let mut budget = Budget::default();
    loop {
        let start = reader.buffer_position() as usize;
        let broken = || syntax(text, start, false);
        // A file that stops inside a tag or an entity has no end of a tag after the fault.
        let unreadable = |reader: &Reader<&[u8]>| {
            let rest = text
                .get(reader.error_position() as usize..)
                .unwrap_or_default();
            let cut_short = !rest.contains('>');
            syntax(text, reader.error_position() as usize, cut_short)
        };
        match reader.read_event().map_err(|_| unreadable(&reader))? {
            Event::Start(tag) => {
                let name = text
                    .get(start + 1..start + 1 + tag.name().as_ref().len())
                    .ok_or_else(broken)?;
                if open
                    .last()
                    .is_some_and(|parent| is_skipped(&parent.name, name))
                {
                    reader.read_to_end(tag.name()).map_err(|_| {
                        match reader.buffer_position() as usize {
                            end if end >= text.len() => syntax(text, end, true),
                            _ => unreadable(&reader),
                        }
                    })?;
                    continue;
                }
                let mut node = Node::new(name.into(), "".into());
                budget.spend(open.len())?;
                // The check for repeated names is quadratic.
                for it in tag.attributes().with_checks(false) {
                    budget.spend(open.len())?;
                    node.children
                        .push(it.ok().and_then(attribute).ok_or_else(broken)?);
                }
                open.push(node);
            }
            Event::End(_) => {
                let mut node = open.pop().ok_or_else(broken)?;
                node.children.shrink_to_fit();
                match open.last_mut() {
                    None => return Ok(node),
                    Some(parent) if is_wrapper(&node) && !is_wrapper(parent) => {
                        parent.children.append(&mut node.children)
                    }
                    Some(parent) => parent.children.push(node),
                }
            }
            Event::Text(part) => append(&mut open, part.xml10_content()),
            Event::CData(part) => append(&mut open, part.xml10_content()),
            Event::GeneralRef(entity) => {
                let part = match entity.resolve_char_ref().map_err(|_| broken())? {
                    Some(letter) => Some(letter.to_string().into()),
                    None => resolve_xml_entity(&entity).map(Cow::from),
                };
                append(&mut open, part.ok_or_else(broken)?);
            }
            Event::DocType(_) => return Err(ReadError::Doctype),
            Event::Eof => return Err(syntax(text, text.len(), true)),
            _ => {}
        }
    }
}

/// A template wraps in these what the other formats hold directly.
fn is_wrapper(node: &Node) -> bool {
    matches!(&*node.name, "config" | "contents")
}

fn attribute(it: Attribute) -> Option<Node<'static>> {
    let value = quick_xml::escape::unescape(&it.value).ok()?.into_owned();
    Some(Node::new(
        it.key.into_inner().to_owned().into(),
        value.into(),
    ))
}

fn append<'a>(open: &mut [Node<'a>], part: Cow<'a, str>) {
    match open.last_mut() {
        Some(node) if node.value.is_empty() => node.value = part,
        Some(node) if node.children.is_empty() || !part.trim().is_empty() => {
            node.value.to_mut().push_str(&part)
        }
        _ => {}
    }
}

fn syntax(text: &str, offset: usize, cut_short: bool) -> ReadError {
    let before = &text[..text.floor_char_boundary(offset)];
    ReadError::Syntax {
        line: before.split('\n').count(),
        column: before
            .chars()
            .rev()
            .take_while(|&letter| letter != '\n')
            .count()
            + 1,
        cut_short,
    }
}
