//! Buttons.

use headroom_flow::Id;
use leptos::prelude::*;

use super::{Flag, Handler, Icon, Source, Text, words};
use crate::app::app;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Look {
    #[default]
    Plain,
    /// The one action that a screen leads to.
    Primary,
    /// Without a border, for toolbars.
    Quiet,
    Link,
}

impl Look {
    fn class(self) -> &'static str {
        ["button", "button primary", "button quiet", "link"][self as usize]
    }
}

#[component]
pub fn Button(
    #[prop(into)] label: Text,
    #[prop(optional)] icon: Option<Icon>,
    #[prop(optional)] look: Look,
    #[prop(optional, into)] disabled: Flag,
    /// Makes it a switch.
    #[prop(optional, into)]
    pressed: Option<Flag>,
    #[prop(into)] on_press: Handler,
) -> AnyView {
    let class = look.class().to_owned();
    button(class, label, icon, disabled, pressed, on_press)
}

/// Its label is its tooltip and what a screen reader says.
#[component]
pub fn IconButton(
    #[prop(into)] label: Text,
    icon: Icon,
    #[prop(default = Look::Quiet)] look: Look,
    #[prop(optional, into)] disabled: Flag,
    #[prop(optional, into)] pressed: Option<Flag>,
    #[prop(into)] on_press: Handler,
) -> AnyView {
    let class = format!("{} icon-only", look.class());
    button(class, label, Some(icon), disabled, pressed, on_press)
}

fn button(
    class: String,
    label: Text,
    icon: Option<Icon>,
    disabled: Flag,
    pressed: Option<Flag>,
    on_press: Handler,
) -> AnyView {
    let pressed = Source::from(move || pressed.as_ref().map(|it| it.get().to_string()));
    // Where room is short, a label beside an icon is hidden.
    let title = icon.map(|_| label.clone());
    let title = Source::from(move || title.as_ref().map(Text::get));
    view! {
        <button
            type="button"
            class=class
            title=title
            disabled=disabled
            aria-pressed=pressed
            on:click=move |_| on_press.run()
        >
            {icon.map(Icon::view)}
            <span class="label">{label}</span>
        </button>
    }
    .into_any()
}

/// The name of a part of the flow, as a link that selects it and shows it on the canvas.
#[component]
pub fn Reveal(id: Id) -> AnyView {
    let target = id.clone();
    let name = move || words::name_of(&id);
    view! { <Button look=Look::Link label=name on_press=move || app().reveal(&target) /> }
        .into_any()
}
