//! Declaring, changing and removing the scenario's own forecast models.

use super::Refusal;
use crate::{Action, Document, Regression, Settings, fields::Name};

/// Wherever the model is chosen, from the start or in the script, the choice follows a new name. Once
/// the model is gone, the default takes its place.
pub(super) fn declare(
    document: &mut Document,
    at: usize,
    to: &Option<Regression>,
) -> Result<(), Refusal> {
    let all = &mut document.settings.regressions;
    let old = match to.clone() {
        Some(new) if at == all.len() => {
            all.push(new);
            return Ok(());
        }
        _ if at >= all.len() => return Err(Refusal::Missing),
        Some(new) => std::mem::replace(&mut all[at], new),
        None => all.remove(at),
    };
    let name = (to.as_ref()).map_or(Settings::default().model, |it| it.name.clone());
    let timed = document
        .script
        .iter_mut()
        .filter_map(|it| match &mut it.action {
            Action::Set { field, value } if field.name == Name::Model => Some(value),
            _ => None,
        });
    for chosen in timed.chain([&mut document.settings.model]) {
        if *chosen == old.name {
            chosen.clone_from(&name);
        }
    }
    Ok(())
}
