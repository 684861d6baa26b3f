//! What to change in NiFi so that an imported flow is as it is here.

use std::collections::BTreeMap;

use headroom_flow::{
    Document, Id, Index,
    fields::{Field, Section},
};
use headroom_text::{Lang, tr};

#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The names of its groups, and its own.
    pub place: String,
    pub what: What,
}

#[derive(Clone, Debug, PartialEq)]
pub enum What {
    Added,
    Removed,
    /// A connection has another end, or other relationships.
    Rerouted,
    /// The setting's key, what it was and what it is.
    Set(String, String, String),
}

impl Change {
    /// Settings go by NiFi's English names, since it is in NiFi that they are to be found.
    pub fn message(&self, lang: Lang) -> String {
        let place = &self.place;
        match &self.what {
            What::Added => tr!(lang, "change-added", place = place),
            What::Removed => tr!(lang, "change-removed", place = place),
            What::Rerouted => tr!(lang, "change-rerouted", place = place),
            What::Set(key, before, after) => {
                let (name, item) = key.split_once(':').unwrap_or((key, ""));
                let of = if item.is_empty() { "" } else { "-of" };
                let label = Lang::En.lookup(&format!("field-{name}{of}"), &[("item", item.into())]);
                let setting = if name == "property" {
                    item.into()
                } else {
                    label.unwrap_or_else(|| key.clone())
                };
                let shown = |value: &String| {
                    if value.is_empty() {
                        tr!(lang, "change-unset")
                    } else {
                        value.clone()
                    }
                };
                tr!(
                    lang,
                    "change-set",
                    place = place,
                    setting = setting,
                    before = shown(before),
                    after = shown(after)
                )
            }
        }
    }
}

/// Only what can be set in NiFi is listed: not the simulated workload, and not the layout.
pub fn changes(before: &Document, after: &Document) -> Vec<Change> {
    let (old, new) = (Index::new(before), Index::new(after));
    let mut found = Vec::new();
    let mut compare =
        |was: &Places, is: &Places, differences: &dyn Fn(usize, usize) -> Vec<What>| {
            found.extend(
                was.keys()
                    .filter(|id| !is.contains_key(id))
                    .map(|id| Change {
                        place: place(before, &old, id),
                        what: What::Removed,
                    }),
            );
            for (id, &at) in is {
                let all = was
                    .get(id)
                    .map_or(vec![What::Added], |&from| differences(from, at));
                found.extend(all.into_iter().map(|what| Change {
                    place: place(after, &new, id),
                    what,
                }));
            }
        };
    compare(&old.groups, &new.groups, &|from, at| {
        let id = &after.groups[at].id;
        // The root's fields include the settings.
        if at > 0 && before.groups[from] == after.groups[at] {
            return Vec::new();
        }
        settings(before.fields(id), after.fields(id))
    });
    compare(&old.components, &new.components, &|from, at| {
        let (was, is) = (&before.components[from], &after.components[at]);
        if was == is {
            return Vec::new();
        }
        let state = What::Set(
            "property:State".into(),
            was.state.to_string(),
            is.state.to_string(),
        );
        let rest = settings(was.fields(old.is_fed(from)), is.fields(new.is_fed(at)));
        (was.state != is.state)
            .then_some(state)
            .into_iter()
            .chain(rest)
            .collect()
    });
    compare(&old.connections, &new.connections, &|from, at| {
        let (was, is) = (&before.connections[from], &after.connections[at]);
        if was == is {
            return Vec::new();
        }
        let rerouted = was.source != is.source
            || was.destination != is.destination
            || was.relationships != is.relationships;
        let rest = settings(was.fields(), is.fields());
        rerouted
            .then_some(What::Rerouted)
            .into_iter()
            .chain(rest)
            .collect()
    });
    found
}

type Places = BTreeMap<Id, usize>;

fn settings(before: Vec<Field>, after: Vec<Field>) -> Vec<What> {
    let mut was: BTreeMap<String, String> = before
        .into_iter()
        .map(|it| (it.key().to_string(), it.value))
        .collect();
    let changed = |field: Field| {
        let earlier = was.remove(&field.key().to_string()).unwrap_or_default();
        (earlier != field.value).then(|| What::Set(field.key().to_string(), earlier, field.value))
    };
    after
        .into_iter()
        .filter(is_nifis)
        .filter_map(changed)
        .collect()
}

fn is_nifis(field: &Field) -> bool {
    match field.spec.section {
        Section::Workload => false,
        Section::Cluster => matches!(&*field.key().to_string(), "threads" | "nodes"),
        Section::Analytics | Section::Queues => field.spec.name.is_nifi_property(),
        _ => field.spec.name.name() != "cronDialect",
    }
}

fn place(document: &Document, index: &Index, id: &Id) -> String {
    let (group, own) = match (index.components.get(id), index.connections.get(id)) {
        (Some(&at), _) => (
            &document.components[at].group,
            Some(document.components[at].display_name().into()),
        ),
        (_, Some(&at)) => (
            &document.connections[at].group,
            Some(document.queue_name(index, at)),
        ),
        _ => (id, None),
    };
    let mut names: Vec<String> = own
        .into_iter()
        .chain(
            index
                .ancestry(group)
                .map(|at| document.groups[at].name.clone()),
        )
        .collect();
    names.reverse();
    names.join(" › ")
}
