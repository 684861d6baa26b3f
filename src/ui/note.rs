//! Messages: a note in its place, and notices above the canvas.

use headroom_flow::Id;
use leptos::prelude::*;

use super::{Button, Handler, Icon, IconButton, Look, live};
use crate::app::{app, text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Info,
    Success,
    Warning,
    Error,
}

#[component]
pub fn Note(#[prop(optional)] tone: Tone, children: Children) -> AnyView {
    let (class, icon) = match tone {
        Tone::Info => ("note", Icon::INFO),
        Tone::Success => ("note success", Icon::DONE),
        Tone::Warning => ("note warning", Icon::WARNING),
        Tone::Error => ("note error", Icon::ERROR),
    };
    view! { <div class=class>{icon.view()} <div class="note-text">{children()}</div></div> }
        .into_any()
}

#[derive(Clone)]
pub struct Notice {
    pub id: usize,
    pub tone: Tone,
    pub message: String,
    /// A button's label and what it does.
    pub offer: Option<(String, Handler)>,
    /// The parts of the flow that it speaks of, and so must not cover.
    pub about: Vec<Id>,
}

impl Notice {
    pub fn new(tone: Tone, message: String) -> Self {
        Self {
            id: super::props::serial(),
            tone,
            message,
            offer: None,
            about: Vec::new(),
        }
    }

    pub fn offering(mut self, label: String, action: impl Into<Handler>) -> Self {
        self.offer = Some((label, action.into()));
        self
    }

    pub fn about(mut self, parts: impl IntoIterator<Item = Id>) -> Self {
        self.about.extend(parts);
        self
    }

    fn view(self) -> AnyView {
        let dismiss = move || app().dismiss(self.id);
        let offer = self.offer.map(|(label, action)| {
            let accept = move || {
                dismiss();
                action.run();
            };
            view! { <Button look=Look::Link label=label on_press=accept /> }
        });
        view! {
            <Note tone=self.tone>
                <span>{self.message} " " {offer}</span>
                <IconButton icon=Icon::CLOSE label=text("ui-dismiss") on_press=dismiss />
            </Note>
        }
        .into_any()
    }
}

/// Where notices are drawn.
#[component]
pub fn Notices() -> AnyView {
    let notices = || {
        let notices = app().notices.get().into_iter();
        notices.map(Notice::view).collect::<Vec<_>>().into_any()
    };
    view! { <div class="notices" role="status">{live(notices)}</div> }.into_any()
}
