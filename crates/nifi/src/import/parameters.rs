//! Resolving `#{parameters}` and 1.x variables. Neither outlives the import.

use std::collections::{BTreeMap, BTreeSet};

use headroom_flow::Format;

use crate::read::Node;

/// A longer result is no number, size or period, and too long to be sample content.
const MAX_LENGTH: usize = 1 << 20;
/// How many contexts one look-up may search. NiFi's are a few deep.
const MAX_CONTEXTS: usize = 100;

struct Context<'a> {
    /// A sensitive parameter has no value, but still hides an inherited one.
    values: BTreeMap<&'a str, Option<&'a str>>,
    inherited: Vec<&'a str>,
}

/// The parameter contexts of a file.
#[derive(Default)]
pub(super) struct Parameters<'a> {
    contexts: Vec<Context<'a>>,
    /// By name and by id.
    places: BTreeMap<&'a str, usize>,
}

/// What the components of one group can refer to.
pub(super) struct Scope<'a, 'p> {
    context: Option<&'a str>,
    variables: BTreeMap<&'a str, &'a str>,
    parent: Option<&'p Scope<'a, 'p>>,
}

impl<'a, 'p> Scope<'a, 'p> {
    pub fn new(group: &'a Node, parent: Option<&'p Self>) -> Self {
        Self {
            context: group.text("parameterContextName|parameterContextId"),
            variables: group.pairs("variables", "variable").collect(),
            parent,
        }
    }

    /// Variables are inherited from enclosing groups. Parameter contexts are not.
    fn variable(&self, name: &str) -> Option<&'a str> {
        std::iter::successors(Some(self), |it| it.parent)
            .find_map(|it| it.variables.get(name).copied())
    }
}

impl<'a> Parameters<'a> {
    pub fn new(format: Format, file: &'a Node) -> Self {
        let listed = file.all("parameterContexts");
        let nodes: Vec<&Node> = match format {
            Format::FlowJson => listed.collect(),
            _ => listed.flat_map(|map| &map.children).collect(),
        };
        let mut parameters = Self::default();
        for node in nodes {
            let names = [Some(&*node.name), node.text("name"), node.text("id")];
            let place = parameters.contexts.len();
            parameters
                .places
                .extend(names.into_iter().flatten().map(|name| (name, place)));
            let value = |it: &'a Node| {
                it.get("value")
                    .filter(|_| !it.flag("sensitive"))
                    .map(|it| &*it.value)
            };
            parameters.contexts.push(Context {
                values: node
                    .all("parameters|parameter")
                    .map(|it| (it.verbatim("name"), value(it)))
                    .collect(),
                inherited: node
                    .all("inheritedParameterContexts|inheritedParameterContextId")
                    .map(|it| &*it.value)
                    .take(MAX_CONTEXTS)
                    .collect(),
            });
        }
        parameters
    }

    /// A value that is just `#{other}` stands for that one's value, which is not resolved in turn.
    fn value(&self, context: &'a str, name: &str) -> Option<&'a str> {
        let value = self.written(context, name)?;
        let alias = value.strip_prefix("#{").and_then(|it| it.strip_suffix('}'));
        match alias.filter(|it| !it.contains('}')) {
            Some(other) => self.written(context, unquote(other)),
            None => Some(value),
        }
    }

    /// Depth first, in the order of inheritance, as `StandardParameterContext` does.
    fn written(&self, context: &'a str, name: &str) -> Option<&'a str> {
        let (mut pending, mut seen) = (vec![context], BTreeSet::new());
        while let Some(context) = pending.pop().filter(|_| seen.len() < MAX_CONTEXTS) {
            let Some(&place) = self
                .places
                .get(context)
                .filter(|&&place| seen.insert(place))
            else {
                continue;
            };
            if let Some(value) = self.contexts[place].values.get(name) {
                return *value;
            }
            pending.extend(self.contexts[place].inherited.iter().rev());
        }
        None
    }

    /// `None` if the text names a parameter that has no value here.
    pub fn resolve(&self, scope: &Scope<'a, '_>, text: &str) -> Option<String> {
        let variable = text
            .trim()
            .strip_prefix("${")
            .and_then(|it| it.strip_suffix('}'));
        let mut rest = variable
            .and_then(|name| scope.variable(unquote(name)))
            .unwrap_or(text);
        let mut resolved = String::new();
        while let Some((before, after)) = rest.split_once("#{") {
            // Each pair of `#` before a brace is an escaped `#`.
            let literal = before.trim_end_matches('#');
            let marks = before.len() - literal.len() + 1;
            resolved.push_str(&before[..literal.len() + marks / 2]);
            if marks % 2 == 0 {
                resolved.push('{');
                rest = after;
            } else {
                let (name, after) = after.split_once('}')?;
                resolved.push_str(self.value(scope.context?, unquote(name))?);
                rest = after;
            }
            if resolved.len() > MAX_LENGTH {
                return None;
            }
        }
        (rest.len() <= MAX_LENGTH).then(|| resolved + rest)
    }
}

fn unquote(name: &str) -> &str {
    name.trim().trim_matches(['\'', '"'])
}
