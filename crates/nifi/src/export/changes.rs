//! What to change in NiFi so that an imported flow is as it is here.

use headroom_engine::Names;
use headroom_flow::{
    Difference, Document, Id, Index, Origin, What, differences,
    fields::{Field, Name},
};
use headroom_text::{Lang, tr};

/// A line for each change. Only what can be set in NiFi is listed: not the simulated workload, and
/// not the layout.
pub fn changes(before: &Document, after: &Document, lang: Lang) -> Vec<String> {
    let described = described(before, after, lang).into_iter();
    described.map(|(_, line)| line).collect()
}

pub(super) fn described(
    before: &Document,
    after: &Document,
    lang: Lang,
) -> Vec<(Difference, String)> {
    let (old, new) = (Places::new(before, lang), Places::new(after, lang));
    let line = |Difference { owner, what }| {
        let place = match what {
            What::Removed => old.of(&owner),
            _ => new.of(&owner),
        };
        let set = |setting: String, from: String, to: String| {
            let shown = |it: String| {
                if it.is_empty() {
                    tr!(lang, "change-unset")
                } else {
                    it
                }
            };
            tr!(
                lang,
                "change-set",
                place = &place,
                setting = setting,
                before = shown(from),
                after = shown(to)
            )
        };
        Some(match what {
            What::Added => tr!(lang, "change-added", place = place),
            What::Removed => tr!(lang, "change-removed", place = place),
            What::Moved if new.index.connections.contains_key(&owner) => return None,
            What::Moved => tr!(lang, "change-moved", place = place),
            What::OtherLimits => return None,
            What::Rerouted => tr!(lang, "change-rerouted", place = place),
            What::State { from, to } => set("State".into(), from.to_string(), to.to_string()),
            What::Set { field, .. } if !field.is_nifis() => return None,
            What::Set { field, .. }
                if before.unresolved(&owner, &field.key()) == Some(Origin::Assumed) =>
            {
                tr!(
                    lang,
                    "change-set-unresolved",
                    place = place,
                    setting = label(&field),
                    after = field.value
                )
            }
            What::Set { field, from } => set(label(&field), from, field.value),
        })
    };
    differences(before, after)
        .into_iter()
        .filter_map(|it| Some((it.clone(), line(it)?)))
        .collect()
}

/// Settings go by NiFi's English names, since it is in NiFi that they are to be found.
fn label(field: &Field) -> String {
    let (name, item) = (field.spec.name, field.item.as_str());
    let of = if item.is_empty() { "" } else { "-of" };
    match name {
        Name::Property => item.into(),
        _ => (Lang::En.lookup(&format!("field-{name}{of}"), &[("item", item.into())]))
            .unwrap_or_else(|| field.key().to_string()),
    }
}

struct Places<'a> {
    document: &'a Document,
    index: Index,
    names: Names,
    lang: Lang,
}

impl<'a> Places<'a> {
    fn new(document: &'a Document, lang: Lang) -> Self {
        let index = Index::new(document);
        let names = Names::new(lang, document, &index);
        Self {
            document,
            index,
            names,
            lang,
        }
    }

    /// The names of its groups, and its own. Where those do not tell it from a namesake, its id follows,
    /// which NiFi's search finds.
    fn of(&self, id: &Id) -> String {
        let Self {
            document, index, ..
        } = self;
        let (group, own) = match (index.components.get(id), index.connections.get(id)) {
            (Some(&at), _) => {
                let it = &document.components[at];
                (&it.group, Some(it.display_name().into()))
            }
            (_, Some(&at)) => (
                &document.connections[at].group,
                Some(document.queue_name(index, at)),
            ),
            _ if index.limits.contains_key(id) => (&document.root().id, Some(self.names.of(id))),
            _ => (id, None),
        };
        let groups = || index.ancestry(group).map(|at| &document.groups[at]);
        let mut names: Vec<String> = own
            .into_iter()
            .chain(groups().map(|it| it.name.clone()))
            .collect();
        names.reverse();
        let path = names.join(" › ");
        let mut parts = [id].into_iter().chain(groups().map(|it| &it.id));
        match parts.any(|it| self.names.is_numbered(it)) {
            true => tr!(
                self.lang,
                "change-namesake",
                place = path,
                name = self.names.of(id),
                id = id.as_str()
            ),
            false => path,
        }
    }
}
