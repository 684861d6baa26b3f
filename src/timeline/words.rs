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
/// `5:30` could be hours or minutes, and is refused.
pub fn read_time(text: &str) -> Option<Period> {
    let text = text.trim();
    let Some((head, seconds)) = text.rsplit_once(':') else {
        let period = if text == "0" { "0 s" } else { text }.parse::<Period>();
        return period.ok().filter(|it| Time::from(*it) <= END);
    };
    let (days, head) = head.rsplit_once(char::is_whitespace).unwrap_or(("0", head));
    let is_day_unit = |it: &str| it.is_empty() || it == t!("timeline-days") || it.starts_with('d');
    let (days, unit) = days.split_at(
        days.find(|c: char| !c.is_ascii_digit())
            .unwrap_or(days.len()),
    );
    let (hours, minutes) = head.split_once(':')?;
    let mut nanos = 0u64;
    for (number, unit) in [(days, "d"), (hours, "h"), (minutes, "m"), (seconds, "s")] {
        let part: Period = format!("{number} {unit}").parse().ok()?;
        nanos = nanos.saturating_add(part.nanos());
    }
    (is_day_unit(unit.trim()) && nanos <= END.nanos()).then(|| Period::from_nanos(nanos))
}

/// What is wrong with a typed moment, if anything is.
pub fn time_complaint(text: &str) -> Option<String> {
    read_time(text).is_none().then(|| t!("timeline-bad-time"))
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
