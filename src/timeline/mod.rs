//! The timeline: the playhead to drag, the script's entries, and the moments when queues filled.

mod differences;
mod form;
mod list;
mod marks;
mod rail;
mod sketch;
mod window;
mod words;

pub use differences::differences;
pub use form::schedule_incident;
use headroom_engine::protocol::Fill;
use headroom_flow::{Document, Time};
use leptos::{html, prelude::*};
pub use sketch::{likeliest, parts};
pub use window::{SHORTEST_CURVE, Window, window};
pub use words::{clock, describe, length_complaint, part_choices, read_time, show_value};

use crate::{
    app::{Control, app, learning::hides_future, text},
    charts::width_of,
    t,
    ui::{Icon, IconButton, Menu, MenuItem, when},
};

const UNTIL_FULL: Icon = Icon::line("M3 5.5 8 10l-5 4.5zM8.5 5.5l5 4.5-5 4.5zM16.5 4.5v11");

#[component]
pub fn Timeline(
    /// Stands before the timeline's own buttons.
    children: Children,
) -> AnyView {
    let app = app();
    let track = NodeRef::<html::Div>::new();
    let width = width_of(track);
    let incident = || {
        let add = || schedule_incident(untrack(|| crate::app::app().selected()));
        view! { <IconButton icon=Icon::BOLT label=text("timeline-add") on_press=add /> }.into_any()
    };
    view! {
        <div class="timeline">
            <div class="timeline-track" node_ref=track>
                {rail::rail(width)}
                {marks::marks(width)}
            </div>
            {children()}
            <IconButton
                icon=UNTIL_FULL
                label=text("timeline-until-full")
                disabled=hides_future
                on_press=move || app.run_until_full()
            />
            {when(can_edit, incident)}
            <Menu label=text("timeline-more") icon=Icon::MORE icon_only=true items=more />
        </div>
    }
    .into_any()
}

fn more() -> Vec<MenuItem> {
    let mut items = vec![
        MenuItem::new(t!("timeline-go-to"), form::go_to).icon(Icon::RIGHT),
        MenuItem::new(t!("timeline-list"), list::show).icon(Icon::LIST),
    ];
    items.extend(window::zoom_items());
    items
}

fn can_edit() -> bool {
    app().allows(&Control::Edit)
}

/// The last moment whose events may be shown.
pub fn known_until() -> Time {
    match hides_future() {
        true => app().time.get(),
        false => Time::NEVER,
    }
}

fn fills() -> Vec<Fill> {
    let until = known_until();
    let frame = app().figures.get();
    let fills = frame.iter().flat_map(|frame| &frame.fills);
    fills.filter(|it| it.time <= until).copied().collect()
}

/// The indexes of the script's entries from one moment to another, both included.
fn entries_within(document: &Document, from: Time, to: Time) -> std::ops::Range<usize> {
    let first = document.script.partition_point(|it| it.time() < from);
    first..first.max(document.script.partition_point(|it| it.time() <= to))
}
