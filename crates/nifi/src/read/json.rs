//! JSON into a [`Node`] tree.

use std::{borrow::Cow, fmt};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{
    ReadError,
    tree::{Budget, EMPTY_LIST, Node, is_named_by_user, is_skipped},
};

pub(super) fn parse(text: &str) -> Result<Node<'_>, ReadError> {
    let mut input = serde_json::Deserializer::from_str(text);
    // Its own limit is reached at 60 groups. The budget has ours.
    input.disable_recursion_limit();
    let (mut roots, mut state) = (Vec::new(), State::default());
    let seed = Append {
        name: "".into(),
        siblings: &mut roots,
        level: 0,
        state: &mut state,
    };
    match seed.deserialize(&mut input).and_then(|()| input.end()) {
        Ok(()) => roots.pop().ok_or(ReadError::Unknown),
        Err(error) => Err(state.refusal.unwrap_or(ReadError::Syntax {
            line: error.line(),
            column: error.column(),
            cut_short: error.is_eof(),
        })),
    }
}

#[derive(Default)]
struct State {
    budget: Budget,
    refusal: Option<ReadError>,
}

/// Appends a value to its siblings.
struct Append<'a, 'b> {
    name: Cow<'a, str>,
    siblings: &'b mut Vec<Node<'a>>,
    level: usize,
    state: &'b mut State,
}

impl<'a> Append<'a, '_> {
    fn leaf<E>(self, value: impl Into<Cow<'a, str>>) -> Result<(), E> {
        self.siblings.push(Node::new(self.name, value.into()));
        Ok(())
    }
}

impl<'a> DeserializeSeed<'a> for Append<'a, '_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'a>>(self, input: D) -> Result<(), D::Error> {
        if let Err(refusal) = self.state.budget.spend(self.level) {
            self.state.refusal = Some(refusal);
            return Err(de::Error::custom("over budget"));
        }
        input.deserialize_any(self)
    }
}

/// NiFi's Python client, nipyapi, writes `flowFilesIn` as `flow_files_in`.
fn camel_case(key: &str) -> String {
    let mut words = key.split('_').filter(|word| !word.is_empty());
    let mut name = String::from(words.next().unwrap_or_default());
    for mut letters in words.map(str::chars) {
        name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        name.extend(letters);
    }
    name
}

/// A key, borrowed unless it has escapes.
#[derive(serde::Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Visitor<'a> for Append<'a, '_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.leaf(if value { "true" } else { "false" })
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.leaf(value.to_string())
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.leaf(value.to_string())
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        // Without an exponent, `1e300` would take 301 characters.
        self.leaf(if value.fract() == 0.0 && value.abs() < 1e19 {
            value.to_string()
        } else {
            format!("{value:?}")
        })
    }

    fn visit_borrowed_str<E>(self, value: &'a str) -> Result<(), E> {
        self.leaf(value)
    }

    fn visit_str<E>(self, value: &str) -> Result<(), E> {
        self.leaf(value.to_owned())
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        // No list of NiFi's has a long name, and each item gets a copy of it.
        let name = if self.name.len() > 64 {
            "".into()
        } else {
            self.name
        };
        let before = self.siblings.len();
        loop {
            let item = Append {
                name: name.clone(),
                siblings: self.siblings,
                level: self.level + 1,
                state: self.state,
            };
            if items.next_element_seed(item)?.is_none() {
                break;
            }
        }
        if self.siblings.len() == before {
            self.siblings.push(Node::new(EMPTY_LIST.into(), "".into()));
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut entries: A) -> Result<(), A::Error> {
        let mut node = Node::new(self.name, "".into());
        while let Some(Key(mut name)) = entries.next_key()? {
            if name.contains('_') && !is_named_by_user(&node.name) {
                name = camel_case(&name).into();
            }
            if is_skipped(&node.name, &name) {
                entries.next_value::<IgnoredAny>()?;
            } else {
                entries.next_value_seed(Append {
                    name,
                    siblings: &mut node.children,
                    level: self.level + 1,
                    state: self.state,
                })?;
            }
        }
        node.children.shrink_to_fit();
        self.siblings.push(node);
        Ok(())
    }
}
