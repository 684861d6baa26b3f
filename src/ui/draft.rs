//! Forms in dialogs: values that are filled in first and acted on afterwards.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use super::{Button, Flag, Handler, Look, Setter, Source, Text, focus_soon};

/// Fields in a dialog, above the button that acts on them. It does so only once all are valid.
pub fn form(fields: AnyView, label: Text, disabled: Flag, act: Handler) -> AnyView {
    let element = |selector| {
        let found = document().query_selector(selector).ok().flatten();
        found.map(JsCast::unchecked_into::<HtmlElement>)
    };
    let barred = disabled.clone();
    let submit = Handler::from(move || match element("dialog [aria-invalid=true]") {
        Some(invalid) => _ = invalid.focus(),
        None if untrack(|| barred.get()) => {}
        None => act.run(),
    });
    let on_enter = submit.clone();
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && event_target::<HtmlElement>(&event).tag_name() == "INPUT" {
            event.prevent_default();
            on_enter.run();
        }
    };
    focus_soon("dialog .form input".into());
    view! {
        <div class="stack form" on:keydown=on_key>
            {fields}
            <div class="row">
                <Button look=Look::Primary label disabled on_press=submit />
            </div>
        </div>
    }
    .into_any()
}

/// What has been filled in so far.
pub struct Draft<T: 'static> {
    value: RwSignal<T>,
    /// Runs after each change.
    settle: fn(&mut T),
}

impl<T> Clone for Draft<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Draft<T> {}

impl<T: Clone + Send + Sync> Draft<T> {
    pub fn new(value: T, settle: fn(&mut T)) -> Self {
        let value = RwSignal::new(value);
        Self { value, settle }
    }

    /// There is none once the dialog has closed.
    pub fn get(self) -> Option<T> {
        self.value.try_get()
    }

    pub fn read<P: Clone + Default + PartialEq + Send + Sync + 'static>(
        self,
        part: fn(&T) -> P,
    ) -> Source<P> {
        Source::from(move || self.value.try_with(part).unwrap_or_default()).settled()
    }

    pub fn change(self, change: fn(&mut T, String)) -> Setter {
        Setter::from(move |text| {
            self.value.try_update(|value| {
                untrack(|| {
                    change(value, text);
                    (self.settle)(value);
                })
            });
        })
    }
}
