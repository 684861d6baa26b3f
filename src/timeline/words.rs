//! Moments and script entries as people read and type them.

use std::time::Duration;

use headroom_engine::protocol::{END, Fill};
use headroom_flow::{Action, Document, Entry, Id, Incident, Period, RunState, Time, fields::Input};

use crate::{
    app::lang,
    t,
    ui::{Icon, words},
};

pub fn clock(time: Time) -> String {
    lang().clock(time.into())
}

/// Reads a moment as the clock shows it (`01:30:00`, `2 d 03:00:00`) or as a period (`90 mins`).
pub fn read_time(text: &str) -> Option<Period> {
    let period = match text.trim() {
        "0" => Some(Period::ZERO),
        text => Period::from_clock(text, &t!("timeline-days")).or_else(|| text.parse().ok()),
    };
    period.filter(|it| Time::from(*it) <= END)
}

/// What is wrong with a typed moment, if anything is.
pub fn time_complaint(text: &str) -> Option<String> {
    read_time(text).is_none().then(|| t!("timeline-bad-time"))
}

/// The same for a length of time, which cannot be 0.
pub fn length_complaint(text: &str) -> Option<String> {
    let is_zero = read_time(text) == Some(Period::ZERO);
    time_complaint(text).or_else(|| is_zero.then(|| t!("timeline-no-length")))
}

/// A field's value, short enough for a sentence.
pub fn show_value(input: Input, value: &str) -> String {
    match input {
        _ if value.is_empty() => t!("field-unset"),
        Input::Choice(_) => words::choice(lang(), value),
        _ => value.chars().take(40).collect(),
    }
}

/// What an entry does, without its time.
pub fn describe(document: &Document, entry: &Entry) -> String {
    let name = words::name_of(&entry.target);
    match &entry.action {
        Action::State(state) => t!(&format!("entry-{state}"), name = name),
        Action::RunOnce => t!("entry-once", name = name),
        Action::Empty => t!("entry-empty", name = name),
        Action::Recover => t!("entry-recover", name = name),
        Action::Set { field, value } => {
            let found = document.field(&entry.target, field);
            let value = show_value(found.as_ref().map_or(Input::Text, |it| it.input), value);
            let field = found.map_or(field.to_string(), |it| words::field_label(lang(), &it));
            t!("entry-set", name = name, field = field, value = value)
        }
        Action::Incident { incident, lasting } => {
            let what = match *incident {
                Incident::Outage => t!("entry-outage", name = name),
                Incident::SlowDown(factor) => t!("entry-slow-down", name = name, factor = factor),
                Incident::Burst(factor) => t!("entry-burst", name = name, factor = factor),
            };
            match lasting.map(|it| lang().duration(Duration::from_nanos(it.nanos()))) {
                Some(span) => t!("entry-lasting", what = what, span = span),
                None => what,
            }
        }
    }
}

pub(super) fn describe_fill(document: &Document, fill: &Fill) -> String {
    let connection = document.connections.get(fill.connection);
    let name = connection.map(|it| words::name_of(&it.id));
    t!("timeline-filled", name = name.unwrap_or_default())
}

pub(super) fn timed(time: Time, what: &str) -> String {
    format!("{} · {what}", clock(time))
}

pub(super) fn icon(action: &Action) -> Icon {
    match action {
        Action::State(RunState::Running) => Icon::PLAY,
        Action::State(RunState::Stopped) => Icon::STOP,
        Action::State(RunState::Disabled) => Icon::DISABLE,
        Action::RunOnce => Icon::ONCE,
        Action::Empty => Icon::DELETE,
        Action::Set { .. } => Icon::EDIT,
        Action::Incident { .. } => Icon::BOLT,
        Action::Recover => Icon::CHECK,
    }
}

/// Parts of the flow as the choices of a list.
pub fn part_choices(document: &Document, ids: &[Id]) -> Vec<(String, String)> {
    let choice = |id: &Id| match *id == document.root().id {
        true => (id.to_string(), t!("timeline-whole-flow")),
        false => (id.to_string(), words::name_of(id)),
    };
    ids.iter().map(choice).collect()
}
