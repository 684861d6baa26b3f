//! Rows that stand in for unknown types, by the verb that their name starts with.

use super::families::*;

#[rustfmt::skip]
static GUESSES: &[(&[&str], Row)] = &[
    (&["Listen"], Row { outside: Outside::Push(10_000), batch: 100, writes: true, yields_when_idle: false, service_micros: 25, ..UNKNOWN }),
    (&["List"], Row { outside: Outside::Pull, lists: true, batch: EVERYTHING, service_micros: 25, ..UNKNOWN }),
    (&["Get", "Consume", "Tail", "Capture"], Row { outside: Outside::Pull, batch: 10, writes: true, ..UNKNOWN }),
    (&["Fetch"], Row { fetches: true, writes: true, on_failure: OnFailure::Penalize, service_micros: 5_000, ..UNKNOWN }),
    (&["Put", "Publish", "Post", "Delete"], Row { reads: true, on_failure: OnFailure::Penalize, service_micros: 5_000, ..UNKNOWN }),
    (&["Split"], Row { behaviour: Behaviour::Split, reads: true, writes: true, service_micros: 25, ..UNKNOWN }),
];

pub(super) fn guess(name: &str) -> &'static Row {
    static GENERIC: Row = UNKNOWN;
    let fits = |verbs: &[&str]| verbs.iter().any(|verb| name.starts_with(verb));
    GUESSES
        .iter()
        .find(|(verbs, _)| fits(verbs))
        .map_or(&GENERIC, |(_, row)| row)
}
