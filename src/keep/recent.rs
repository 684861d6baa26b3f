//! The list of recent work, and the offers to return to some.

use headroom_flow::link::Link;
use js_sys::{Date, Object, Reflect};
use leptos::prelude::*;

use super::{
    autosave, opening,
    shelf::{self, Trouble, Work},
};
use crate::{
    app::{Control, app, lang, text},
    host::options,
    t,
    ui::{Button, Icon, IconButton, Look, MenuItem, Note, Notice, Table, Text, Tone, live},
};

const RECENT: Icon = Icon::line("M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14M10 6v4l2.8 1.8");

/// Older work is not offered at the start of a visit, in milliseconds.
const OFFERED_AGE: u64 = 14 * 86_400_000;

/// For the Open menu.
pub fn recent_item() -> MenuItem {
    MenuItem::new(t!("recent-title"), show).icon(RECENT)
}

pub(super) fn title(work: &Work) -> String {
    match work.name.trim() {
        "" => t!("scenario-untitled"),
        name => name.into(),
    }
}

pub(super) fn explain(trouble: Trouble) -> String {
    match trouble {
        Trouble::Refused => t!("keep-refused"),
        Trouble::Full => t!("keep-full"),
    }
}

pub(super) fn offer(notice: Notice, work: Work) {
    app().post(notice.offering(t!("keep-return"), move || return_to(&work)));
}

pub(super) fn offer_latest() {
    let fresh = |work: &Work| (Date::now() as u64).saturating_sub(work.changed) < OFFERED_AGE;
    let own =
        |work: &Work| Link::read(&work.packed).is_ok_and(|it| it.document.attempt().is_none());
    untrack(|| {
        if let Some(work) = shelf::all().into_iter().next().filter(fresh).filter(own) {
            let message = t!("keep-latest", name = title(&work));
            offer(Notice::new(Tone::Info, message), work);
        }
    });
}

/// Another tab may have taken it further since it was offered.
fn return_to(work: &Work) {
    opening::open_work(shelf::get(&work.key).unwrap_or_else(|| work.clone()));
}

pub(super) fn show() {
    autosave::flush();
    app().show_dialog(text("recent-title"), body);
}

fn body() -> AnyView {
    let trouble = || match shelf::trouble() {
        Some(trouble) => {
            let (message, label) = (explain(trouble), text("keep-save-file"));
            view! {
                <Note tone=Tone::Warning>
                    {message} " " <Button look=Look::Link label on_press=super::save />
                </Note>
            }
            .into_any()
        }
        None => ().into_any(),
    };
    let remark = Text::from(|| match (options().embed, shelf::all().is_empty()) {
        (true, _) => t!("recent-embedded"),
        (_, true) => t!("recent-empty"),
        (_, false) => t!("recent-help"),
    });
    let confirming = RwSignal::new(String::new());
    let rows = move || {
        shelf::all()
            .into_iter()
            .map(|it| row(it, confirming))
            .collect()
    };
    let columns = vec![
        text("recent-flow"),
        text("recent-changed"),
        text("timeline-actions"),
    ];
    view! {
        <div class="stack recent">
            {live(trouble)}
            <Table label=text("recent-title") columns rows />
            <p class="help">{remark}</p>
        </div>
    }
    .into_any()
}

/// There is no undo for a removal, so it takes a second press. `confirming` holds the key.
fn row(work: Work, confirming: RwSignal<String>) -> Vec<AnyView> {
    let (name, changed, key) = (title(&work), date(work.changed), work.key.clone());
    let is_open = autosave::key().as_ref() == Some(&key);
    let open = move || {
        app().close_dialog();
        return_to(&work);
    };
    let asked = *confirming.read() == key;
    let on_press = move || match asked {
        true => autosave::forget(&key),
        false => confirming.set(key.clone()),
    };
    let remove = match asked {
        true => view! { <Button icon=Icon::DELETE label=text("recent-confirm") on_press /> }.into_any(),
        false => view! { <IconButton icon=Icon::DELETE label=t!("recent-remove", name = &name) on_press /> }.into_any(),
    };
    let name = match is_open {
        true => t!("recent-open-now", name = name).into_any(),
        false => {
            let disabled = || !app().allows(&Control::Open);
            view! { <Button look=Look::Link label=name disabled on_press=open /> }.into_any()
        }
    };
    vec![name, changed.into_any(), remove]
}

fn date(millis: u64) -> String {
    let style = Object::new();
    for (part, length) in [("dateStyle", "medium"), ("timeStyle", "short")] {
        Reflect::set(&style, &part.into(), &length.into()).ok();
    }
    let date = Date::new(&(millis as f64).into());
    date.to_locale_string(lang().code(), &style).into()
}
