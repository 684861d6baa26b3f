//! The document's codes and names as people read them.

use std::{cell::RefCell, sync::Arc};

pub use headroom_diagnosis::problem;
use headroom_engine::Names;
use headroom_flow::{
    Document, Id, Kind,
    fields::{Field, Name, Section},
    file::OpenError,
    types::Role,
};
use headroom_scene::field_words::slug;
pub use headroom_scene::field_words::{choice, field_label, value_error};
use headroom_text::Lang;
use leptos::{prelude::*, reactive::diagnostics::SpecialNonReactiveZone};

use crate::{app::app, host::Failure, t};

/// What a part of the open flow is called. A view that reads it follows the flow and the language.
pub fn name_of(id: &Id) -> String {
    thread_local! {
        static LAST: RefCell<Option<(Lang, Arc<Document>, Names)>> = const { RefCell::new(None) };
    }
    let _quiet = SpecialNonReactiveZone::enter();
    let (lang, document, index) = (app().lang.get(), app().document.get(), app().index.get());
    LAST.with_borrow_mut(|last| {
        last.take_if(|it| it.0 != lang || !Arc::ptr_eq(&it.1, &document));
        let anew = || (lang, document.clone(), Names::new(lang, &document, &index));
        last.get_or_insert_with(anew).2.of(id)
    })
}

pub fn kind(lang: Lang, kind: Kind) -> String {
    lang.text(&format!("kind-{kind}"))
}

/// What to look for in NiFi, where the label alone does not say.
pub fn nifi_name(lang: Lang, field: &Field) -> String {
    let name = field.spec.name;
    let in_nifi = match field.spec.section {
        Section::Settings | Section::Scheduling | Section::Relationships => field.item.is_empty(),
        _ => name == Name::Threads && field.item.is_empty(),
    };
    if name.is_nifi_property() {
        name.to_string()
    } else if in_nifi && lang != Lang::En {
        field_label(Lang::En, field)
    } else {
        String::new()
    }
}

pub fn field_help(lang: Lang, document: &Document, owner: &Id, field: &Field) -> String {
    let processor = (document.component(owner)).and_then(|it| it.processor.as_ref());
    let key = match processor.and_then(|it| it.spec().property(&field.item)) {
        Some(property) if field.spec.section == Section::Properties => match property.role {
            Role::Iterations(_) => "help-Iterations".into(),
            role => format!("help-{role:?}"),
        },
        _ => format!("help-{}", slug(field.spec.name.name())),
    };
    lang.lookup(&key, &[]).unwrap_or_default()
}

/// Why a file or a link could not be opened, in the page's language.
pub fn open_error(error: &OpenError) -> String {
    error.describe(&|key, args| crate::app::lang().text_of(key, args))
}

/// What to do about a failure, if the site or the connection is at fault, or else `own` words on its detail.
pub fn failure(failure: &Failure, own: &dyn Fn(&str) -> String) -> String {
    match failure {
        Failure::Outdated => t!("site-outdated"),
        Failure::NotLoaded(detail) => t!("site-not-loaded", detail = detail),
        Failure::Missing(detail) | Failure::Stopped(detail) => own(detail),
    }
}
