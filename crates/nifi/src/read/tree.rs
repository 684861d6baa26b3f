//! One tree for JSON and XML, so that a single reader serves every format.
//!
//! A JSON array becomes repeated siblings, as in NiFi's XML. A `null` is left out.

use std::borrow::Cow;

use super::ReadError;

/// A status reply takes three levels for each group.
const MAX_LEVELS: usize = 3 * headroom_flow::MAX_DEPTH + 20;
/// Several times what the largest accepted flow needs. It bounds the memory that a file can claim.
const MAX_VALUES: usize = 12_000_000;

/// The name of the node that an empty JSON array leaves behind.
pub(super) const EMPTY_LIST: &str = "[]";

#[derive(Debug, Default)]
pub(crate) struct Node<'a> {
    pub name: Cow<'a, str>,
    pub value: Cow<'a, str>,
    pub children: Vec<Node<'a>>,
}

impl<'a> Node<'a> {
    pub fn new(name: Cow<'a, str>, value: Cow<'a, str>) -> Self {
        Self {
            name,
            value,
            children: Vec::new(),
        }
    }

    /// The children with any of the names, which `|` separates.
    pub fn all<'n>(&'n self, names: &'static str) -> impl Iterator<Item = &'n Node<'a>> {
        self.children
            .iter()
            .filter(move |child| names.split('|').any(|name| name == child.name))
    }

    /// The same, each with its step of a locator: `/processors/3`.
    pub fn located<'n>(
        &'n self,
        names: &'static str,
    ) -> impl Iterator<Item = (&'n Node<'a>, String)> {
        (self.all(names).enumerate()).map(|(at, child)| (child, format!("/{}/{at}", child.name)))
    }

    /// The names that lead from here to `inner`, if it is at most `depth` levels down.
    pub fn path_to(&self, inner: &Node, depth: usize) -> Option<String> {
        if std::ptr::eq(self, inner) {
            return Some(String::new());
        }
        let depth = depth.checked_sub(1)?;
        let through = |it: &Node| Some(format!("/{}{}", it.name, it.path_to(inner, depth)?));
        self.children.iter().find_map(through)
    }

    /// The first child with the earliest of the names that any child has.
    pub fn get(&self, names: &str) -> Option<&Node<'a>> {
        names
            .split('|')
            .find_map(|name| self.children.iter().find(|child| child.name == name))
    }

    /// The trimmed text under the earliest of the names that has any.
    pub fn text(&self, names: &str) -> Option<&str> {
        names
            .split('|')
            .find_map(|name| Some(self.get(name)?.value.trim()).filter(|text| !text.is_empty()))
    }

    /// The text as it was written, or else nothing.
    pub fn verbatim(&self, names: &str) -> &str {
        self.get(names).map_or("", |child| &child.value)
    }

    pub fn number(&self, names: &str) -> Option<f64> {
        self.text(names)?
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
    }

    pub fn flag(&self, names: &str) -> bool {
        self.text(names)
            .is_some_and(|text| text.eq_ignore_ascii_case("true"))
    }

    /// A map, whether its entries stand under `wrapper` or are repeated as `entry`.
    pub fn pairs(
        &self,
        wrapper: &'static str,
        entry: &'static str,
    ) -> impl Iterator<Item = (&str, &str)> {
        let wrapped = self.all(wrapper).flat_map(|map| &map.children);
        wrapped.chain(self.all(entry)).map(|it| {
            let key = it.get("key|name").map_or(&it.name, |key| &key.value);
            (&**key, &*it.get("value").unwrap_or(it).value)
        })
    }
}

/// Whether the keys of a map are the user's own words, and not NiFi's.
pub(super) fn is_named_by_user(map: &str) -> bool {
    matches!(
        map,
        "properties" | "parameterContexts" | "variables" | "metric"
    )
}

/// Whether a subtree is of no use to us. These are most of a file, and hold most of its secrets.
pub(super) fn is_skipped(parent: &str, name: &str) -> bool {
    !is_named_by_user(parent)
        && matches!(
            name,
            "propertyDescriptors"
                | "descriptors"
                | "reportingTasks"
                | "templates"
                | "template"
                | "annotationData"
                | "comments"
                | "description"
                | "defaultConcurrentTasks"
                | "defaultSchedulingPeriod"
        )
}

/// Counts the values of a tree as it is built.
#[derive(Default)]
pub(super) struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, level: usize) -> Result<(), ReadError> {
        self.0 += 1;
        if level > MAX_LEVELS {
            Err(ReadError::TooDeep)
        } else if self.0 > MAX_VALUES {
            Err(ReadError::TooManyComponents)
        } else {
            Ok(())
        }
    }
}
