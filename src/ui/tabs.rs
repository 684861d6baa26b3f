//! Tabs. Only the chosen one is built.

use leptos::{html, prelude::*};
use web_sys::{HtmlElement, KeyboardEvent};

use super::{Live, Source, Text, live, menu::move_focus};

#[derive(Clone)]
pub struct Tab {
    key: &'static str,
    label: Text,
    body: Live,
}

impl Tab {
    pub fn new(key: &'static str, label: Text, body: impl Into<Live>) -> Self {
        let body = body.into();
        Self { key, label, body }
    }
}

/// `current` holds the key of the chosen tab. While no tab has that key, the first is shown.
#[component]
pub fn Tabs(tabs: Vec<Tab>, current: RwSignal<&'static str>) -> AnyView {
    let keys: Vec<_> = tabs.iter().map(|tab| tab.key).collect();
    let chosen = move || keys.iter().position(|it| *it == current.get()).unwrap_or(0);
    let chosen = Source::from(chosen).settled();
    let head = |(at, tab): (usize, &Tab)| {
        let either = |yes: &'static str, no: &'static str| {
            let chosen = chosen.clone();
            Text::from(move || if chosen.get() == at { yes } else { no }.to_owned())
        };
        let key = tab.key;
        view! {
            <button
                type="button"
                role="tab"
                aria-selected=either("true", "false")
                tabindex=either("0", "-1")
                on:click=move |_| current.set(key)
            >
                {tab.label.clone()}
            </button>
        }
        .into_any()
    };
    let heads: Vec<_> = tabs.iter().enumerate().map(head).collect();
    let on_key = |event: KeyboardEvent| {
        let key = event.key();
        if matches!(key.as_str(), "ArrowLeft" | "ArrowRight" | "Home" | "End") {
            event.prevent_default();
            event.stop_propagation();
            let list = event_target::<HtmlElement>(&event).parent_element();
            let list = list.map(wasm_bindgen::JsCast::unchecked_into);
            if let Some(tab) = list.and_then(|list| move_focus(&list, &key)) {
                tab.click();
            }
        }
    };
    let alone = tabs.len() < 2;
    // The element is kept from tab to tab, and would keep its scroll.
    let (panel, shown) = (NodeRef::<html::Div>::new(), chosen.clone());
    Effect::new(move || {
        shown.get();
        panel.get().inspect(|it| it.set_scroll_top(0));
    });
    let body = move || {
        match tabs.get(chosen.get()) {
        Some(tab) => view! {
            <div class="tab-body" role="tabpanel" tabindex="0" aria-label=tab.label.clone() node_ref=panel>
                {untrack(|| tab.body.get())}
            </div>
        }
        .into_any(),
        None => ().into_any(),
    }
    };
    view! {
        <div class="tabs" role="tablist" hidden=alone on:keydown=on_key>
            {heads}
        </div>
        {live(body)}
    }
    .into_any()
}
