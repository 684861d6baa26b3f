//! Small pieces of view and of wording that the lesson's panels share.

use std::time::Duration;

use headroom_flow::{Period, lesson::Words};
use leptos::{html, prelude::*};
use web_sys::{Element, KeyboardEvent};

use crate::{
    app::lang,
    ui::{
        Button, Flag, Handler, Icon, Look, Note, Setter, Text, TextBox, Tone, commit_typing, when,
    },
};

pub fn block(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

pub fn line(class: &'static str, text: Text) -> AnyView {
    view! { <p class=class>{text}</p> }.into_any()
}

pub fn heading(text: Text) -> AnyView {
    view! { <h3>{text}</h3> }.into_any()
}

pub fn note(tone: Tone, children: Vec<AnyView>) -> AnyView {
    view! { <Note tone>{children}</Note> }.into_any()
}

/// A warning, while there is any text for it.
pub fn caution(text: impl Into<Text>) -> AnyView {
    let text = text.into().settled();
    let shown = text.clone();
    let warn = move || note(Tone::Warning, vec![line("", shown.clone())]);
    when(move || !text.get().is_empty(), warn)
}

pub fn button(look: Look, icon: Icon, label: Text, disabled: Flag, on_press: Handler) -> AnyView {
    view! { <Button look icon label disabled on_press /> }.into_any()
}

pub fn link(label: Text, on_press: Handler) -> AnyView {
    view! { <Button look=Look::Link label on_press /> }.into_any()
}

/// A box whose text is sent by Enter or by its button, and not by leaving it.
pub fn entry(
    label: Text,
    help: Text,
    action: Text,
    check: impl Fn(&str) -> Option<String> + Copy + Send + Sync + 'static,
    send: Setter,
) -> AnyView {
    let (typed, refusal) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let submit = Handler::from(move || {
        commit_typing();
        match check(&typed.get_untracked()) {
            Some(reason) => refusal.set(reason),
            None => send.set(typed.get_untracked()),
        }
    });
    let on_press = submit.clone();
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            submit.run();
        }
    };
    let (value, on_set) = (move || typed.get(), move |text| _ = typed.try_set(text));
    view! {
        <div class="stack">
            <div on:keydown=on_key><TextBox label help value wide=true on_set /></div>
            {outcome(caution(move || refusal.get()))}
            <div class="row"><Button label=action on_press /></div>
        </div>
    }
    .into_any()
}

/// What a screen reader says when it appears.
pub fn outcome(content: AnyView) -> AnyView {
    view! { <div class="lesson-outcome" role="status">{content}</div> }.into_any()
}

/// Scrolls the panel to what has just appeared in it.
pub fn news(content: AnyView) -> AnyView {
    let place = NodeRef::<html::Div>::new();
    // A step that opens already marked is read from its top.
    let just_opened = || document().query_selector(".lesson-body:focus") != Ok(None);
    request_animation_frame(move || {
        let place = place.try_get_untracked().flatten();
        place.filter(|_| !just_opened()).map(|it| scroll_to(&it));
    });
    view! { <div node_ref=place>{content}</div> }.into_any()
}

/// Shows a part of the panel, from its top if it does not fit. The page around stays still.
pub fn scroll_to(part: &Element) -> Option<()> {
    const MARGIN: f64 = 12.0;
    let body = part.closest(".lesson-body").ok()??;
    let (own, room) = (
        part.get_bounding_client_rect(),
        body.get_bounding_client_rect(),
    );
    let hidden = (own.bottom() - room.bottom() + MARGIN).max(0.0);
    body.scroll_by_with_x_and_y(0.0, hidden.min(own.top() - room.top() - MARGIN));
    Some(())
}

/// Plain text in the page's language.
pub fn said(words: &Words) -> Text {
    let words = words.clone();
    Text::from(move || words.get(lang().code()).into())
}

pub fn clock(time: Period) -> String {
    lang().clock(Duration::from_nanos(time.nanos()))
}
