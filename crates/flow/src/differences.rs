//! What sets one flow apart from another, layout and scripts aside.

use std::{
    cell::LazyCell,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use crate::{
    Component, Document, Id, Index, RunState,
    document::positions,
    fields::{Field, Key},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub owner: Id,
    pub what: What,
}

#[derive(Clone, Debug, PartialEq)]
pub enum What {
    Added,
    Removed,
    /// It stands in another group.
    Moved,
    /// A connection has another end, or other relationships.
    Rerouted,
    /// A processor uses other shared limits.
    OtherLimits,
    State {
        from: RunState,
        to: RunState,
    },
    /// `field` has the new value. `from` is empty where the field did not apply before.
    Set {
        field: Field,
        from: String,
    },
}

/// Groups come first, then components, connections and limits, and an owner's fields in the order of a form.
pub fn differences(before: &Document, after: &Document) -> Vec<Difference> {
    let mut found = Vec::new();
    compare(
        &before.groups[1..],
        &after.groups[1..],
        |it| &it.id,
        &mut found,
        &|was, is| {
            let moved = (was.parent != is.parent).then_some(What::Moved);
            (moved.into_iter().chain(set(was.fields(), is.fields()))).collect()
        },
    );

    let indexes = LazyCell::new(|| (Index::new(before), Index::new(after)));
    let fed = |index: &Index, id: &Id| index.is_fed(index.components[id]);
    compare(
        &before.components,
        &after.components,
        |it| &it.id,
        &mut found,
        &|was, is| {
            let (from, to) = (was.state, is.state);
            let mut all = Vec::new();
            all.extend((was.group != is.group).then_some(What::Moved));
            all.extend((from != to).then_some(What::State { from, to }));
            let limits = |it: &Component| {
                it.processor
                    .as_ref()
                    .map(|it| BTreeSet::from_iter(it.limits.clone()))
            };
            all.extend((limits(was) != limits(is)).then_some(What::OtherLimits));
            if (&was.name, &was.processor) != (&is.name, &is.processor) {
                let (old, new) = &*indexes;
                all.extend(set(
                    was.fields(fed(old, &is.id)),
                    is.fields(fed(new, &is.id)),
                ));
            }
            all
        },
    );

    compare(
        &before.connections,
        &after.connections,
        |it| &it.id,
        &mut found,
        &|was, is| {
            let rerouted = (&was.source, &was.destination, &was.relationships)
                != (&is.source, &is.destination, &is.relationships);
            let mut all = Vec::new();
            all.extend((was.group != is.group).then_some(What::Moved));
            all.extend(rerouted.then_some(What::Rerouted));
            all.extend(set(was.fields(), is.fields()));
            all
        },
    );

    // One that comes or goes shows in the processors that use it.
    let mut of_limits = Vec::new();
    compare(
        &before.limits,
        &after.limits,
        |it| &it.id,
        &mut of_limits,
        &|was, is| set(was.fields(), is.fields()).collect(),
    );
    found.extend(
        of_limits
            .into_iter()
            .filter(|it| matches!(it.what, What::Set { .. })),
    );

    let of_root = set(
        before.fields(&before.root().id),
        after.fields(&after.root().id),
    );
    let owner = &after.root().id;
    found.splice(
        ..0,
        of_root.map(|what| Difference {
            owner: owner.clone(),
            what,
        }),
    );
    found
}

/// Pairs the parts of two lists by id, and has `differ` say how the two of a pair do.
fn compare<T: PartialEq>(
    before: &[Arc<T>],
    after: &[Arc<T>],
    id: fn(&T) -> &Id,
    found: &mut Vec<Difference>,
    differ: &dyn Fn(&T, &T) -> Vec<What>,
) {
    // An edit leaves most parts in their places, and those need no search.
    let stays = |at: usize| before.get(at).map(|it| id(it)) == after.get(at).map(|it| id(it));
    let old = LazyCell::new(|| positions(&mut before.iter().map(|it| id(it))));
    let mut kept = vec![false; before.len()];
    for (at, is) in after.iter().enumerate() {
        let place = if stays(at) {
            Some(at)
        } else {
            old.get(id(is)).copied()
        };
        let all = match place.inspect(|&at| kept[at] = true).map(|at| &before[at]) {
            None => vec![What::Added],
            Some(was) if Arc::ptr_eq(was, is) || was == is => continue,
            Some(was) => differ(was, is),
        };
        found.extend(all.into_iter().map(|what| Difference {
            owner: id(is).clone(),
            what,
        }));
    }
    let removed = before.iter().zip(kept).filter(|(_, kept)| !kept);
    found.extend(removed.map(|(it, _)| Difference {
        owner: id(it).clone(),
        what: What::Removed,
    }));
}

fn set(before: Vec<Field>, after: Vec<Field>) -> impl Iterator<Item = What> {
    let value = |it: Field| (it.key(), it.value);
    let mut was: BTreeMap<Key, String> = before.into_iter().map(value).collect();
    after.into_iter().filter_map(move |field| {
        let from = was.remove(&field.key()).unwrap_or_default();
        (from != field.value).then_some(What::Set { field, from })
    })
}
