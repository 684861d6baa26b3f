//! What sets one form of the open flow apart from another, in words.

use std::cell::LazyCell;

use headroom_engine::Names;
use headroom_flow::{
    Action, Difference, Document, Entry, Index, Period, Time, What, fields::Effect,
};

use super::{clock, describe, show_value};
use crate::{app::lang, t, ui::words};

/// A line for each of the first so many.
pub fn differences(before: &Document, now: &Document, most: usize) -> Vec<String> {
    let old_names = LazyCell::new(|| Names::new(lang(), before, &Index::new(before)));
    let line = |Difference { owner, what }: Difference| {
        let name = words::name_of(&owner);
        Some(match what {
            What::Added => t!("whatif-added", name = name),
            What::Removed => t!("whatif-deleted", name = old_names.of(&owner)),
            What::Moved => t!("whatif-moved", name = name),
            What::OtherLimits => t!("whatif-other-limits", name = name),
            What::Rerouted => match old_names.of(&owner) {
                before if before == name => t!("whatif-rerouted", name = name),
                before => t!("whatif-reconnected", before = before, now = name),
            },
            What::State { to, .. } => {
                let entry = Entry {
                    at: Period::ZERO,
                    target: owner,
                    action: Action::State(to),
                };
                let what = describe(now, &entry);
                t!("whatif-entry-added", time = clock(Time::ZERO), what = what)
            }
            What::Set { field, .. } if field.spec.effect == Effect::Layout => return None,
            What::Set { field, from } => {
                let shown = |value: &str| match value {
                    "" => "—".into(),
                    _ => show_value(field.input, value),
                };
                let label = words::field_label(lang(), &field);
                format!("{name}: {label} {} → {}", shown(&from), shown(&field.value))
            }
        })
    };
    let lines = headroom_flow::differences(before, now)
        .into_iter()
        .filter_map(line);
    let regressions = before.settings.regressions != now.settings.regressions;
    let regressions = regressions.then(|| t!("whatif-regressions"));
    lines.chain(regressions).take(most).collect()
}
