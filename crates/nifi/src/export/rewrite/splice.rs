//! Changing values in JSON text, and leaving every other byte as it is.

use std::{collections::BTreeMap, ops::Range, rc::Rc};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

/// An entry of an object, or an item of an array, whose key is then its index.
pub(super) struct Member {
    pub key: String,
    /// What stands before the key and after it, which a new neighbour copies.
    indent: Range<usize>,
    colon: Range<usize>,
    value: Range<usize>,
}

/// An object or an array, by where it begins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place(usize);

pub(super) struct Splicer<'a> {
    text: &'a str,
    /// Each object is scanned once, however many changes pass through it.
    members: BTreeMap<Place, Rc<[Member]>>,
    changes: BTreeMap<(Place, String), Value>,
}

impl<'a> Splicer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            text,
            members: BTreeMap::new(),
            changes: BTreeMap::new(),
        }
    }

    fn after_blanks(&self, at: usize) -> usize {
        self.text.len() - self.text[at..].trim_start().len()
    }

    /// The value that begins at a byte, and where it ends.
    fn parse<T: DeserializeOwned>(&self, at: usize) -> Option<(T, usize)> {
        let mut values = serde_json::Deserializer::from_str(&self.text[at..]).into_iter();
        Some((values.next()?.ok()?, at + values.byte_offset()))
    }

    fn member(&self, mut at: usize, index: Option<usize>) -> Option<Member> {
        let indent = at..self.after_blanks(at);
        let (key, end) = match index {
            Some(index) => (index.to_string(), indent.end),
            None => self.parse(indent.end)?,
        };
        at = match index {
            Some(_) => end,
            None => self.after_blanks(end + self.text[end..].find(':')? + 1),
        };
        Some(Member {
            key,
            indent,
            colon: end..at,
            value: at..self.parse::<IgnoredAny>(at)?.1,
        })
    }

    pub fn members(&mut self, place: Place) -> Rc<[Member]> {
        if let Some(members) = self.members.get(&place) {
            return members.clone();
        }
        let is_array = self.text[place.0..].starts_with('[');
        let (mut members, mut at) = (Vec::new(), place.0 + 1);
        while let Some(member) = self.member(at, is_array.then_some(members.len())) {
            at = self.after_blanks(member.value.end);
            members.push(member);
            if !self.text[at..].starts_with(',') {
                break;
            }
            at += 1;
        }
        self.members.entry(place).or_insert(members.into()).clone()
    }

    fn span(&mut self, place: Place, key: &str) -> Option<Range<usize>> {
        let members = self.members(place);
        Some(members.iter().find(|it| it.key == key)?.value.clone())
    }

    /// The object at a path such as `/flowContents/processors/3`.
    pub fn object(&mut self, path: &str) -> Option<Place> {
        let root = Place(self.after_blanks(0));
        let mut keys = path.split('/').skip(1);
        let place = keys.try_fold(root, |place, key| self.inner(place, key))?;
        self.text[place.0..].starts_with('{').then_some(place)
    }

    /// The object or array under a key.
    pub fn inner(&mut self, place: Place, key: &str) -> Option<Place> {
        let start = self.span(place, key)?.start;
        self.text[start..]
            .starts_with(['{', '['])
            .then_some(Place(start))
    }

    /// With the changes so far. What is missing is null.
    pub fn get(&mut self, place: Place, key: &str) -> Value {
        if let Some(changed) = self.changes.get(&(place, key.into())) {
            return changed.clone();
        }
        let written = self.span(place, key).and_then(|it| self.parse(it.start));
        written.map_or(Value::Null, |(value, _)| value)
    }

    pub fn set(&mut self, place: Place, key: &str, value: Value) {
        if self.get(place, key) != value {
            self.changes.insert((place, key.into()), value);
        }
    }

    pub fn finish(mut self) -> String {
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        for ((place, key), value) in std::mem::take(&mut self.changes) {
            let (quoted, members) = (Value::from(&*key), self.members(place));
            edits.push(match (self.span(place, &key), members.last()) {
                (Some(span), _) => (span, value.to_string()),
                (None, Some(last)) => {
                    let [indent, colon] =
                        [&last.indent, &last.colon].map(|it| &self.text[it.clone()]);
                    (
                        last.value.end..last.value.end,
                        format!(",{indent}{quoted}{colon}{value}"),
                    )
                }
                (None, None) => {
                    let inside = place.0 + 1..place.0 + 1;
                    let comma = if edits.last().is_some_and(|it| it.0 == inside) {
                        ","
                    } else {
                        ""
                    };
                    (inside, format!("{comma}{quoted}:{value}"))
                }
            });
        }
        edits.sort_by_key(|(span, _)| span.start);
        let (mut text, mut at) = (String::with_capacity(self.text.len()), 0);
        for (span, new) in edits {
            text.extend([&self.text[at..span.start], &new]);
            at = span.end;
        }
        text + &self.text[at..]
    }
}
