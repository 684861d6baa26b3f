//! What the parts of the flow are called in the language that is being written.

use std::collections::BTreeSet;

use headroom_flow::edit::LessonCommand;
use leptos::prelude::*;

use crate::{
    app::{app, lang, text},
    lesson::{learner, parts::line},
    ui::{Section, Source, TextBox, live},
};

pub fn view() -> AnyView {
    let names = Source::from(|| {
        let flow = app().document.get();
        let names = (flow.components.iter().map(|it| &it.name))
            .chain(flow.connections.iter().map(|it| &it.name))
            .chain(flow.limits.iter().map(|it| &it.name))
            .chain(flow.groups[1..].iter().map(|it| &it.name));
        BTreeSet::from_iter(names.filter(|it| !it.is_empty()).cloned())
    })
    .settled();
    view! {
        <Section title=text("author-names") folded=true>
            {line("help", text("author-names-help"))}
            {
                let names = names.clone();
                live(move || Vec::from_iter(names.get().into_iter().map(row)).into_any())
            }
        </Section>
    }
    .into_any()
}

fn row(name: String) -> AnyView {
    let (stored, changed) = (name.clone(), name.clone());
    let value = move || {
        let flow = app().document.get();
        let words = flow.translations.get(&stored);
        words.map_or("", |it| it.only(lang().code())).to_owned()
    };
    let on_set = move |text| {
        let (name, code) = (changed.clone(), lang().code());
        learner::perform(LessonCommand::Translate { name, code, text });
    };
    view! { <TextBox label=name.clone() placeholder=name value wide=true on_set /> }.into_any()
}
