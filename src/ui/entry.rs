//! Labelled controls, each with a line of help.

use std::{cell::RefCell, sync::Arc};

use leptos::prelude::*;
use web_sys::{HtmlInputElement, HtmlSelectElement, KeyboardEvent};

use super::{Flag, Handler, Setter, Source, Text, live, props::serial};

/// Says what is wrong with typed text, if anything is.
#[derive(Clone)]
pub struct Check(Arc<Complaint>);

type Complaint = dyn Fn(&str) -> Option<String> + Send + Sync;

impl<F: Fn(&str) -> Option<String> + Send + Sync + 'static> From<F> for Check {
    fn from(check: F) -> Self {
        Self(Arc::new(check))
    }
}

/// What stands around a control.
pub(super) struct Row {
    pub id: String,
    pub label: Text,
    /// Beside the label: NiFi's English name, or where a figure came from.
    pub aside: Text,
    pub help: Text,
}

impl Row {
    pub fn new(label: Text, aside: Text, help: Text) -> Self {
        Self {
            id: format!("field-{}", serial()),
            label,
            aside,
            help,
        }
    }

    pub fn help_id(&self) -> String {
        format!("{}-help", self.id)
    }

    pub fn around(self, class: &'static str, control: AnyView, error: Text) -> AnyView {
        let help_id = self.help_id();
        view! {
            <div class=class>
                <label for=self.id>{self.label} " " <span class="aside">{self.aside}</span></label>
                {control}
                <div id=help_id class="field-notes">
                    <p class="field-error" aria-live="polite">{error}</p>
                    <p class="help">{self.help}</p>
                </div>
            </div>
        }
        .into_any()
    }
}

/// Sets the text of a box, and says whether none is left unset.
type Commit = Arc<dyn Fn() -> bool + Send + Sync>;

thread_local! {
    /// That of the box that was last typed in.
    static TYPING: RefCell<Option<Commit>> = const { RefCell::new(None) };
}

/// Sets what is being typed, as leaving its field would. Says whether the field took it.
pub fn commit_typing() -> bool {
    (TYPING.with_borrow(Clone::clone)).is_none_or(|commit| commit())
}

/// Text is checked as it is typed, and set on Enter or on leaving. Escape gives up one line, but
/// sets several, which are too much to lose to one key.
///
/// What is being typed is kept however `value` changes meanwhile.
#[component]
pub fn TextBox(
    #[prop(into)] label: Text,
    #[prop(optional, into)] aside: Text,
    #[prop(optional, into)] help: Text,
    #[prop(into)] value: Text,
    #[prop(optional, into)] placeholder: Text,
    /// The control stands under its label, as wide as the panel.
    #[prop(optional)]
    wide: bool,
    #[prop(optional)] multiline: bool,
    #[prop(optional, into)] disabled: Flag,
    #[prop(optional, into)] check: Option<Check>,
    /// Stands before the box: a slider.
    #[prop(optional)]
    beside: Option<AnyView>,
    #[prop(into)] on_set: Setter,
) -> AnyView {
    let row = Row::new(label, aside, help);
    let draft = RwSignal::new(None::<String>);
    // Leaving a field can be what removes it, so its signal may be gone.
    let typed = move || draft.try_get().flatten();
    let value = value.settled();
    let shown = move || typed().unwrap_or_else(|| value.get());
    let error = Text::from(move || {
        let error = typed().zip(check.as_ref());
        (error.and_then(|(text, check)| check.0(&text))).unwrap_or_default()
    })
    .settled();

    let complaint = error.clone();
    let commit: Commit = Arc::new(move || {
        if let Some(text) = untrack(|| typed().filter(|_| complaint.get().is_empty())) {
            draft.try_set(None);
            on_set.set(text);
        }
        untrack(typed).is_none()
    });
    let (on_enter, on_blur) = (commit.clone(), commit.clone());
    let on_key = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" if !multiline => _ = on_enter(),
        "Escape" if untrack(typed).is_some() && (!multiline || on_enter()) => {
            event.prevent_default();
            event.stop_propagation();
            draft.try_set(None);
        }
        _ => {}
    };
    let on_input = move |event| {
        draft.set(Some(event_target_value(&event)));
        TYPING.set(Some(commit.clone()));
    };
    let complaint = error.clone();
    let invalid = Text::from(move || (!complaint.get().is_empty()).to_string());
    let shared = view! {
        <{..}
            id=row.id.clone()
            aria-describedby=row.help_id()
            aria-invalid=invalid.into_attribute_value()
            placeholder=placeholder.into_attribute_value()
            disabled=disabled.into_attribute_value()
            spellcheck="false"
            autocomplete="off"
            prop:value=shown
            on:input=on_input
            on:blur=move |_| _ = on_blur()
            on:keydown=on_key
        />
    };
    let control = match multiline {
        true => view! { <textarea rows="4" {..shared}></textarea> }.into_any(),
        false => view! { {beside} <input type="text" {..shared} /> }.into_any(),
    };
    let class = match wide || multiline {
        true => "field wide",
        false => "field",
    };
    row.around(class, control, error)
}

/// `choices` are values with their labels.
#[component]
pub fn Select(
    #[prop(into)] label: Text,
    #[prop(optional, into)] aside: Text,
    #[prop(optional, into)] help: Text,
    #[prop(into)] value: Text,
    #[prop(into)] choices: Source<Vec<(String, String)>>,
    #[prop(optional)] wide: bool,
    #[prop(optional, into)] disabled: Flag,
    #[prop(into)] on_set: Setter,
) -> AnyView {
    let row = Row::new(label, aside, help);
    let (value, choices) = (value.settled(), choices.settled());
    let settled = value.clone();
    // A choice that is refused must not stay on show.
    let on_change = move |event| {
        let element = event_target::<HtmlSelectElement>(&event);
        on_set.set(element.value());
        element.set_value(&untrack(|| settled.get()));
    };
    let options = move || {
        let chosen = value.get();
        let option = |(value, label): (String, String)| {
            let selected = value == chosen;
            view! { <option value=value prop:selected=selected>{label}</option> }
        };
        let choices = choices.get().into_iter();
        choices.map(option).collect::<Vec<_>>().into_any()
    };
    let control = view! {
        <select
            id=row.id.clone()
            aria-describedby=row.help_id()
            disabled=disabled
            on:change=on_change
        >
            {live(options)}
        </select>
    };
    let class = if wide { "field wide" } else { "field" };
    row.around(class, control.into_any(), Text::default())
}

#[component]
pub fn Checkbox(
    #[prop(into)] label: Text,
    #[prop(optional, into)] aside: Text,
    #[prop(optional, into)] help: Text,
    #[prop(into)] checked: Flag,
    #[prop(optional, into)] disabled: Flag,
    #[prop(into)] on_toggle: Handler,
) -> AnyView {
    let row = Row::new(label, aside, help);
    let checked = checked.settled();
    let settled = checked.clone();
    let on_change = move |event| {
        on_toggle.run();
        event_target::<HtmlInputElement>(&event).set_checked(untrack(|| settled.get()));
    };
    let control = view! {
        <input
            type="checkbox"
            id=row.id.clone()
            aria-describedby=row.help_id()
            disabled=disabled
            prop:checked=move || checked.get()
            on:change=on_change
        />
    };
    row.around("field flag", control.into_any(), Text::default())
}
