//! The list of recent work, and the offers to return to some.

use std::cmp::Reverse;

use headroom_flow::link::Link;
use headroom_tab::Work;
use js_sys::{Date, Object, Reflect};
use leptos::prelude::*;

use super::{
    autosave, opening,
    shelf::{self, Trouble},
};
use crate::{
    app::{Control, app, lang, text},
    host::options,
    later, t,
    ui::{
        Button, Icon, IconButton, Look, MenuItem, Note, Notice, Table, Text, Tone, focus_soon, live,
    },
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
    later!(|| {
        autosave::save_all();
        app().show_dialog(text("recent-title"), body);
    });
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
    // Removed work keeps its row, so that a second click does not land on the next one's bin.
    let removed = RwSignal::new(Vec::<Work>::new());
    let rows = move || {
        let kept = shelf::all().into_iter().map(|it| (it, row as Row));
        let gone = removed.get().into_iter().map(|it| (it, removed_row as Row));
        let mut all: Vec<_> = kept.chain(gone).collect();
        all.sort_by_key(|(work, _)| Reverse((work.changed, work.key.clone())));
        all.into_iter().map(|(it, row)| row(it, removed)).collect()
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

type Row = fn(Work, RwSignal<Vec<Work>>) -> Vec<AnyView>;

fn row(work: Work, removed: RwSignal<Vec<Work>>) -> Vec<AnyView> {
    let (name, changed) = (title(&work), date(work.changed));
    let is_open = autosave::key().as_ref() == Some(&work.key);
    let chosen = work.clone();
    let open = move || {
        app().close_dialog();
        return_to(&chosen);
    };
    let on_press = move || {
        shelf::remove(&work.key);
        removed.write().push(work.clone());
        focus_soon(format!("#undo-{} button", work.key));
    };
    let label = t!("recent-remove", name = &name);
    let remove = view! { <IconButton icon=Icon::DELETE label on_press /> }.into_any();
    let name = match is_open {
        true => t!("recent-open-now", name = name).into_any(),
        false => {
            let disabled = || !app().allows(&Control::Open);
            view! { <Button look=Look::Link label=name disabled on_press=open /> }.into_any()
        }
    };
    vec![name, changed.into_any(), remove]
}

fn removed_row(work: Work, removed: RwSignal<Vec<Work>>) -> Vec<AnyView> {
    let (name, id) = (
        t!("recent-removed", name = title(&work)),
        format!("undo-{}", work.key),
    );
    let on_press = move || {
        removed.write().retain(|it| it.key != work.key);
        // A tab that has it open may have saved a later edit meanwhile.
        if shelf::get(&work.key).is_none() {
            shelf::put(work.clone());
        }
        focus_soon(".recent .table".into());
    };
    let undo = view! { <Button look=Look::Link label=text("recent-undo") on_press /> };
    vec![
        view! { <span class="recent-removed">{name}</span> }.into_any(),
        view! { <span id=id>{undo}</span> }.into_any(),
        view! { <span class="recent-no-bin"></span> }.into_any(),
    ]
}

fn date(millis: u64) -> String {
    let style = Object::new();
    for (part, length) in [("dateStyle", "medium"), ("timeStyle", "medium")] {
        Reflect::set(&style, &part.into(), &length.into()).ok();
    }
    let date = Date::new(&(millis as f64).into());
    date.to_locale_string(lang().code(), &style).into()
}
