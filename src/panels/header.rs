//! The header's own parts: the flow's name, and the choices of language and look.

use headroom_text::Lang;
use leptos::prelude::*;

use crate::{
    app::{app, text},
    host::{Panel, Theme, options},
    t,
    ui::{Icon, IconButton, Menu, MenuItem, Text},
};

#[component]
pub fn FlowName() -> AnyView {
    let name = Text::from(|| app().title()).settled();
    let title = name.clone();
    Effect::new(move || match title.get().as_str() {
        "" => document().set_title("Headroom"),
        name => document().set_title(&format!("{name} · Headroom")),
    });
    view! { <h1 class="flow-name">{name}</h1> }.into_any()
}

#[component]
pub fn ViewActions() -> AnyView {
    let open = app().inspector_open;
    view! {
        <Menu label=text("view-menu") icon=Icon::SETTINGS icon_only=true items=choices />
        <span class="wide-only" hidden=!options().shows(Panel::Inspector)>
            <IconButton
                icon=Icon::PANEL
                label=text("inspector-title")
                pressed=move || open.get()
                on_press=move || open.update(|open| *open = !*open)
            />
        </span>
    }
    .into_any()
}

fn choices() -> Vec<MenuItem> {
    let app = app();
    let lang = |lang: Lang| {
        MenuItem::new(lang.own_name(), move || app.choose_lang(lang))
            .checked(app.lang.get() == lang)
    };
    let theme = |label, theme| {
        MenuItem::new(label, move || app.choose_theme(theme)).checked(app.theme.get() == theme)
    };
    let projector = move || app.projector.update(|on| *on = !*on);
    let mut items = Vec::from(Lang::ALL.map(lang));
    items.extend([
        theme(t!("view-system"), None).starts_group(true),
        theme(t!("view-light"), Some(Theme::Light)),
        theme(t!("view-dark"), Some(Theme::Dark)),
        MenuItem::new(t!("view-projector"), projector)
            .checked(app.projector.get())
            .starts_group(true),
    ]);
    items
}
