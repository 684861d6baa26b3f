//! Lessons that are handed out together, in one link.
//!
//! The fragment is `lessons/<format>/<payload>`, with the payload packed as that of a [`link`] is.
//! A lesson that was made from one of the course is stored as its difference from that edition.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Edition;
use crate::{
    Document, FORMAT_VERSION,
    file::{self, OpenError},
    link,
};

pub const MAX_LESSONS: usize = 50;

const PREFIX: &str = "lessons/";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct List {
    pub title: String,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    /// The lesson of the course that it is stored against.
    pub of: Option<Edition>,
    patch: Patch,
}

/// How one JSON value is made from another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Patch {
    Same,
    Is(Value),
    /// The keys that differ, with none for one that is gone.
    Keys(BTreeMap<String, Option<Patch>>),
    /// The new list, each with the place of the old item that it is made from.
    Items(Vec<(Option<usize>, Patch)>),
}

impl Patch {
    fn between(old: &Value, new: &Value) -> Self {
        let finer = match (old, new) {
            _ if old == new => return Self::Same,
            (Value::Object(old), Value::Object(new)) => {
                let gone = old.keys().filter(|key| !new.contains_key(*key));
                let mut keys: BTreeMap<_, _> = gone.map(|key| (key.clone(), None)).collect();
                for (key, value) in new.iter().filter(|it| old.get(it.0) != Some(it.1)) {
                    let patch = Self::between(old.get(key).unwrap_or(&Value::Null), value);
                    keys.insert(key.clone(), Some(patch));
                }
                Some(Self::Keys(keys))
            }
            (Value::Array(old), Value::Array(new)) => Some(Self::of_items(old, new)),
            _ => None,
        };
        let whole = Self::Is(new.clone());
        (finer.filter(|it| it.length() < whole.length())).unwrap_or(whole)
    }

    /// An old item serves only once, so that a short patch cannot unfold into a huge value.
    fn of_items(old: &[Value], new: &[Value]) -> Self {
        let mut unused: Vec<_> = old.iter().enumerate().collect();
        let item = |value: &Value| {
            let patches = unused
                .iter()
                .map(|&(at, old)| (at, Self::between(old, value)));
            // One that is nearly all new leaves the old item to a closer match.
            let whole = Self::Is(value.clone());
            let close = patches.filter(|it| 4 * it.1.length() < 3 * whole.length());
            let Some((at, patch)) = close.min_by_key(|it| it.1.length()) else {
                return (None, whole);
            };
            unused.retain(|it| it.0 != at);
            (Some(at), patch)
        };
        Self::Items(new.iter().map(item).collect())
    }

    fn length(&self) -> usize {
        serde_json::to_string(self).map_or(0, |it| it.len())
    }

    /// The wording of an edition can be mended, so a hint that it no longer has is passed over.
    fn apply(&self, old: Value) -> Value {
        match (self, old) {
            (Self::Same, old) => old,
            (Self::Is(new), _) => new.clone(),
            (Self::Keys(keys), old) => {
                let mut all = old.as_object().cloned().unwrap_or_default();
                for (key, patch) in keys {
                    let old = all.remove(key).unwrap_or_default();
                    all.extend(patch.as_ref().map(|it| (key.clone(), it.apply(old))));
                }
                all.into()
            }
            (Self::Items(items), mut old) => {
                let item = |(at, patch): &(Option<usize>, Self)| {
                    let old = at.and_then(|at| old.get_mut(at)).map(Value::take);
                    patch.apply(old.unwrap_or_default())
                };
                items.iter().map(item).filter(|it| !it.is_null()).collect()
            }
        }
    }
}

fn tree(document: Option<&Document>) -> Value {
    let tree = document.and_then(|it| serde_json::from_str(&file::compact(it)).ok());
    tree.unwrap_or_default()
}

impl Item {
    /// `base` is a lesson of the course, which whoever opens the item must have too.
    pub fn new(document: &Document, base: Option<&Document>) -> Self {
        let of = (base.and_then(|it| it.lesson.as_ref())).map(|it| it.as_edition());
        let patch = Patch::between(&tree(base.filter(|_| of.is_some())), &tree(Some(document)));
        Self { of, patch }
    }

    /// `base` is the edition that [`Item::of`] names.
    pub fn document(&self, base: Option<&Document>) -> Result<Document, OpenError> {
        let document = file::read(&self.patch.apply(tree(base)).to_string())?;
        match document
            .lesson
            .as_ref()
            .ok_or(OpenError::LinkDamaged)?
            .handout
        {
            // The edition may have gained a hint or a solution since.
            Some(handout) => Ok(document.self_marking(handout)),
            None => Ok(document),
        }
    }
}

impl List {
    /// Whether an address, or a fragment alone, is meant as a link to a list.
    pub fn is_link(address: &str) -> bool {
        // A flow file may hold such a link in a label.
        let is_file = address.contains(['{', '<']) && !address.trim_start().starts_with("<http");
        !is_file && link::body(address, PREFIX).is_some()
    }

    /// What follows the `#`.
    pub fn fragment(&self) -> String {
        let text = serde_json::to_string(self).expect("a list has only string keys");
        format!("{PREFIX}{FORMAT_VERSION}/{}", link::deflate(&text))
    }

    /// Reads a whole address, or its fragment with or without the `#`.
    pub fn read(address: &str) -> Result<Self, OpenError> {
        let body = link::unwrapped(link::body(address, PREFIX).ok_or(OpenError::NotALink)?);
        let (format, payload) = body.split_once('/').ok_or(OpenError::LinkCutOff)?;
        match format.parse::<u64>() {
            Ok(format) if format > FORMAT_VERSION.into() => return Err(OpenError::Newer(format)),
            Ok(_) => {}
            Err(_) => return Err(OpenError::LinkDamaged),
        }
        let text = link::inflate(payload)?;
        let list = (!file::has_too_many_values(&text)).then(|| serde_json::from_str(&text).ok());
        let fits = |it: &Self| (1..=MAX_LESSONS).contains(&it.items.len());
        list.flatten().filter(fits).ok_or(OpenError::LinkDamaged)
    }
}
