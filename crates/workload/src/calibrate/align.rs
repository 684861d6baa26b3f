//! Laying a capture's definition over the flow that it is added to. They can be of different days,
//! and one from a registry has other ids than one from the canvas.

use std::{collections::BTreeMap, sync::Arc};

use headroom_flow::{
    Difference, Document, Id, Index, Origin, RunState, What, differences,
    measurement::EarlierSettings,
};

use super::Mismatch;
use crate::{
    capture::Capture,
    measure::{Matches, versioned},
};

/// The flow as it was at a capture, with the ids that its parts have in `flow`.
pub(super) fn definition(flow: &Document, capture: &Capture) -> Result<Document, Mismatch> {
    let Some(definition) = &capture.definition else {
        return Ok(flow.clone());
    };
    let matches =
        |it| Matches::new(it, &Index::new(it), &capture.status).ok_or(Mismatch::OtherFlow);
    let (ours, theirs) = (matches(flow)?, matches(definition)?);

    // Two parts are the same if they are the same entry of the status reply.
    let mut ids: BTreeMap<Id, Id> = BTreeMap::new();
    let entries = |it: &Document, matches: &Matches| {
        let components = (matches.components.iter().zip(&it.components))
            .filter_map(|(entry, it)| Some(((0, (*entry)?), it.id.clone())));
        let connections = (matches.connections.iter().zip(&it.connections))
            .filter_map(|(entry, it)| Some(((1, (*entry)?), it.id.clone())));
        let groups = (matches.groups.iter().enumerate())
            .filter_map(|(entry, at)| Some(((2, entry), it.groups[(*at)?].id.clone())));
        BTreeMap::from_iter(components.chain(connections).chain(groups))
    };
    let known = entries(flow, &ours);
    for (entry, id) in entries(definition, &theirs) {
        ids.extend(known.get(&entry).map(|ours| (id, ours.clone())));
    }
    for limit in &definition.limits {
        let is_same = |id: &Id| *id == limit.id || id.as_str() == versioned(limit.id.as_str());
        let same = (flow.limits.iter().find(|it| is_same(&it.id))).or_else(|| {
            (flow.limits.iter()).find(|it| (it.kind, &it.name) == (limit.kind, &limit.name))
        });
        ids.extend(same.map(|it| (limit.id.clone(), it.id.clone())));
    }
    // The reply does not list funnels.
    let index = Index::new(flow);
    for component in &definition.components {
        let derived = Id::from(&*versioned(component.id.as_str()));
        if index.components.contains_key(&derived) {
            ids.entry(component.id.clone()).or_insert(derived);
        }
    }
    let then = renamed(definition, &ids);
    then.check().map_err(|_| Mismatch::OtherFlow)?;
    if then.root().id == flow.root().id {
        return Ok(then);
    }

    // One is a group of the other, so what only one of them has is no change.
    let mut whole = flow.clone();
    for Difference { owner, what } in differences(flow, &then) {
        if let What::Set { field, .. } = what
            && field.is_nifis()
            && owner != then.root().id
        {
            whole.set(&owner, &field.key(), &field.value).ok();
        }
    }
    Ok(whole)
}

fn renamed(flow: &Document, ids: &BTreeMap<Id, Id>) -> Document {
    let rename = |id: &mut Id| {
        if let Some(new) = ids.get(id) {
            *id = new.clone();
        }
    };
    let mut flow = flow.clone();
    for it in flow.groups.iter_mut().map(Arc::make_mut) {
        [&mut it.id]
            .into_iter()
            .chain(&mut it.parent)
            .for_each(rename);
    }
    for it in flow.components.iter_mut().map(Arc::make_mut) {
        let limits = it.processor.iter_mut().flat_map(|it| &mut it.limits);
        [&mut it.id, &mut it.group]
            .into_iter()
            .chain(limits)
            .for_each(rename);
    }
    for it in flow.connections.iter_mut().map(Arc::make_mut) {
        [
            &mut it.id,
            &mut it.group,
            &mut it.source,
            &mut it.destination,
        ]
        .into_iter()
        .for_each(rename);
    }
    (flow.labels.iter_mut()).for_each(|it| rename(&mut Arc::make_mut(it).group));
    (flow.limits.iter_mut()).for_each(|it| rename(&mut Arc::make_mut(it).id));
    for source in flow.source.iter_mut().map(Arc::make_mut) {
        (source.unresolved.iter_mut()).for_each(|it| rename(&mut it.owner));
    }
    flow
}

/// What a definition says that `in_nifi` does not. It has no cluster, and does not know what runs.
pub(super) fn settings(in_nifi: &Document, then: &Document) -> EarlierSettings {
    let mut then = then.clone();
    (then.cluster, then.settings) = (in_nifi.cluster.clone(), in_nifi.settings.clone());
    let index = Index::new(in_nifi);
    for component in &mut then.components {
        if let Some(&at) = index.components.get(&component.id)
            && let states @ [now, before] = [in_nifi.components[at].state, component.state]
            && now != before
            && !states.contains(&RunState::Disabled)
        {
            Arc::make_mut(component).state = now;
        }
    }
    EarlierSettings::between(in_nifi, &then)
}

/// Gives a newer definition what the user said of the older one, and takes away what was fitted.
pub(super) fn keep_entered(new: &mut Document, old: &Document) {
    (new.seed, new.settings) = (old.seed, old.settings.clone());
    new.cluster = old.cluster.clone();
    new.measurements.clear();
    let entered =
        Vec::from_iter(old.limits.iter().filter(|it| {
            !it.kind.is_service() && it.origin != Origin::Measured && !new.has(&it.id)
        }));
    new.limits.extend(entered.iter().map(|&it| it.clone()));

    let index = Index::new(old);
    for component in &mut new.components {
        let was = (index.components.get(&component.id))
            .and_then(|&at| old.components[at].processor.as_ref());
        if let (Some(was), Some(is)) = (was, &mut Arc::make_mut(component).processor) {
            is.workload.keep_entered(&was.workload);
            let used = entered
                .iter()
                .filter(|it| was.limits.contains(&it.id) && it.kind.suits(is));
            let used = Vec::from_iter(used.map(|it| it.id.clone()));
            is.limits.extend(used);
        }
    }
    for it in old.source.iter().flat_map(|it| &it.unresolved) {
        if it.origin == Origin::Entered
            && new.unresolved(&it.owner, &it.field).is_some()
            && let Some(field) = old.field(&it.owner, &it.field)
        {
            new.correct(&it.owner, &it.field, &field.value).ok();
        }
    }
}
