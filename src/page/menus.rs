//! The header's Open and Export menus.

use headroom_flow::Document;
use leptos::{prelude::*, task::spawn_local};

use crate::{
    app::{Control, SCENARIOS, app, lang, text},
    files, keep, later, t,
    ui::{Icon, Menu, MenuItem, when},
};

#[component]
pub fn OpenMenu() -> AnyView {
    when(
        || app().allows(&Control::Open),
        || view! { <Menu label=text("files-open") icon=Icon::OPEN items=open_items /> }.into_any(),
    )
}

fn open_items() -> Vec<MenuItem> {
    let blank = || {
        app().open(Document::new(&t!("scenario-untitled")));
        // What is typed while the clock stands at 0 is the flow itself, and not a timed change.
        app().reset();
    };
    let mut items = vec![
        MenuItem::new(t!("files-pick"), files::pick).icon(Icon::OPEN),
        MenuItem::new(t!("files-pick-folder"), files::pick_folder).icon(Icon::OPEN),
        MenuItem::new(t!("files-paste"), files::paste_dialog).icon(Icon::COPY),
        keep::recent_item(),
        MenuItem::new(t!("files-new"), blank).icon(Icon::PLUS),
        MenuItem::new(t!("files-report"), || files::show("report"))
            .icon(Icon::LIST)
            .enabled(files::has_report())
            .starts_group(true),
        MenuItem::new(t!("files-assumptions"), || files::show("assumptions")).icon(Icon::TABLE),
        MenuItem::new(t!("files-rates"), || files::show("rates")).icon(Icon::CHART),
    ];
    for (at, scenario) in SCENARIOS.iter().enumerate() {
        let open = move || {
            spawn_local(async move {
                if app().open_scenario(scenario.name).await {
                    app().play();
                }
            });
        };
        items.push(MenuItem::new(scenario.title(lang()), open).starts_group(at == 0));
    }
    items
}

#[component]
pub fn ExportMenu() -> AnyView {
    view! { <Menu label=text("export-menu") icon=Icon::EXPORT items=export_items /> }.into_any()
}

fn export_items() -> Vec<MenuItem> {
    let mut items = vec![
        MenuItem::new(t!("export-nifi"), || {
            later!(|| spawn_local(files::for_nifi()))
        }),
        MenuItem::new(t!("export-scenario"), keep::save),
    ];
    items.extend(crate::editor::export_items());
    items
}
