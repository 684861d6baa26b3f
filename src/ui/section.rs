//! A part of a panel that folds.

use leptos::prelude::*;

use super::{Icon, Source, Text, when};
use crate::app::app;

/// What is folded is not built, and costs nothing while frames arrive.
#[component]
pub fn Section(
    #[prop(into)] title: Text,
    /// How it starts. Once the user has folded or unfolded it, sections of this title follow that.
    #[prop(optional)]
    folded: bool,
    children: ChildrenFn,
) -> AnyView {
    let (name, toggled) = (untrack(|| title.get()), app().toggled_sections);
    let open = ArcRwSignal::new(folded == toggled.read_value().contains(&name));
    let (shown, expanded) = (open.clone(), open.clone());
    let toggle = move |_| {
        open.update(|open| *open = !*open);
        let mut toggled = toggled.write_value();
        toggled.retain(|it| *it != name);
        toggled.extend((open.get_untracked() == folded).then(|| name.clone()));
    };
    let body = move || view! { <div class="section-body">{children()}</div> }.into_any();
    view! {
        <section class="section">
            <h3>
                <button
                    type="button"
                    aria-expanded=Source::from(move || expanded.get().to_string())
                    on:click=toggle
                >
                    <span>{title}</span>
                    {Icon::DOWN.view()}
                </button>
            </h3>
            {when(move || shown.get(), body)}
        </section>
    }
    .into_any()
}
