//! Finding anything in the flow by its name, its type or its id.

use headroom_flow::Id;
use headroom_scene::icons;
use leptos::prelude::*;

use super::{
    actions::icon,
    picker::{self, Choice, MOST_CHOICES},
};
use crate::{
    app::{app, text},
    ui::words::name_of,
};

pub(super) fn open() {
    picker::open(text("editor-search-title"), |search| {
        let (document, index) = (app().document.get(), app().index.get());
        let mut choices = Vec::new();
        let mut offer = |id: &Id, home: &Id, sign, texts: &[&str]| {
            if choices.len() < MOST_CHOICES
                && (id.as_str() == search || picker::matches(search, texts))
            {
                let (home, id) = (&document.groups[index.groups[home]], id.clone());
                let name = name_of(&id);
                let unsaid = home.parent.is_some() && !name.contains(&home.name);
                let detail = [texts[1], if unsaid { &home.name } else { "" }];
                let detail = detail
                    .into_iter()
                    .filter(|it| !it.is_empty())
                    .collect::<Vec<_>>()
                    .join(" · ");
                choices.push(Choice {
                    icon: icon(sign),
                    name,
                    detail,
                    pick: (move || app().reveal(&id)).into(),
                });
            }
        };
        for it in &document.components {
            let type_name = it.processor.as_ref().map_or("", |it| &it.type_name);
            offer(
                &it.id,
                &it.group,
                icons::of_kind(it.kind),
                &[&it.name, type_name],
            );
        }
        for it in &document.groups {
            it.parent
                .as_ref()
                .inspect(|parent| offer(&it.id, parent, icons::GROUP, &[&it.name, ""]));
        }
        for it in &document.connections {
            offer(
                &it.id,
                &it.group,
                icons::CONNECT,
                &[&it.name, &it.relationships.join(", ")],
            );
        }
        choices
    });
}
