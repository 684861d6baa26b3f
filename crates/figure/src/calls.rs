//! What a host page's `set`, `act` and `select` may ask, of a figure and of the page alike.

use headroom_flow::{Action, Document, Id, Kind, RunState, fields::Key};
use headroom_scene::field_words::value_error;
use headroom_text::{Lang, tr};

/// The words of `act` and of a figure's buttons, each with the key of its label.
pub const ACTIONS: [(&str, Action, &str); 4] = [
    ("start", Action::State(RunState::Running), "editor-start"),
    ("stop", Action::State(RunState::Stopped), "editor-stop"),
    ("runOnce", Action::RunOnce, "editor-run-once"),
    ("empty", Action::Empty, "editor-empty"),
];

/// Whether a component, a connection, a group or a limit has this id.
pub fn has(document: &Document, id: &Id) -> bool {
    document.component(id).is_some()
        || document.connection(id).is_some()
        || document.group(id).is_some()
        || document.limit(id).is_some()
}

pub fn known(lang: Lang, document: &Document, id: &str) -> Result<Id, String> {
    let found = Some(Id::from(id)).filter(|it| has(document, it));
    found.ok_or_else(|| tr!(lang, "figure-no-id", id = id))
}

/// Whether it can be done to what has this id.
pub fn suits(document: &Document, id: &Id, action: &Action) -> bool {
    let kind = document.component(id).map(|it| it.kind);
    let is_group = document.group(id).is_some();
    match action {
        Action::RunOnce => kind == Some(Kind::Processor),
        Action::Empty => is_group || document.connection(id).is_some(),
        _ => is_group || kind.is_some_and(|it| it != Kind::Funnel),
    }
}

pub fn action(lang: Lang, document: &Document, id: &str, word: &str) -> Result<Action, String> {
    let target = known(lang, document, id)?;
    let named = ACTIONS.into_iter().find(|it| it.0 == word);
    let (_, action, _) = named.ok_or_else(|| tr!(lang, "figure-no-action", action = word))?;
    match suits(document, &target, &action) {
        true => Ok(action),
        false => Err(tr!(lang, "figure-wrong-action", action = word, id = id)),
    }
}

/// The document with a field set from time 0 to the end.
pub fn set(
    lang: Lang,
    document: &Document,
    id: &str,
    field: &str,
    text: &str,
) -> Result<Document, String> {
    let (owner, key) = (known(lang, document, id)?, Key::from(field));
    let found = document.field(&owner, &key);
    let input = (found.ok_or_else(|| tr!(lang, "figure-no-field", id = id, field = field))?).input;
    let mut document = document.clone();
    document.hold(&owner, &key, text).map_err(|error| {
        let cause = value_error(lang, error, input);
        tr!(
            lang,
            "damage-bad-value",
            id = id,
            field = field,
            cause = cause
        )
    })?;
    Ok(document)
}
