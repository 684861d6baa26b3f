//! What an edit means to a run, found by comparing the two documents.

use std::sync::Arc;

use headroom_flow::{Component, Connection, Document, Entry, Group, Limit, Point, Settings, Time};
use serde::{Deserialize, Serialize};

/// What an edit meant to the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// Nothing: only positions, names or labels differ.
    Layout,
    /// The script differs from this moment on.
    From(Time),
    /// It is another flow from time 0.
    Structure,
}

pub fn difference(old: &Document, new: &Document) -> Change {
    let same_flow = (old.seed, old.start_millis) == (new.seed, new.start_millis)
        && old.cluster == new.cluster
        && settings(&old.settings) == settings(&new.settings)
        && alike(&old.limits, &new.limits, limit)
        && alike(&old.groups, &new.groups, group)
        && alike(&old.components, &new.components, component)
        && alike(&old.connections, &new.connections, connection);
    if !same_flow {
        return Change::Structure;
    }
    first_difference(&old.script, &new.script).map_or(Change::Layout, Change::From)
}

fn first_difference(old: &[Entry], new: &[Entry]) -> Option<Time> {
    let shared = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let next = [old.get(shared), new.get(shared)];
    next.iter().flatten().map(|entry| entry.time()).min()
}

fn alike<T: PartialEq>(old: &[Arc<T>], new: &[Arc<T>], essence: fn(&T) -> T) -> bool {
    let same = |(a, b): (&Arc<T>, &Arc<T>)| Arc::ptr_eq(a, b) || a == b || essence(a) == essence(b);
    old.len() == new.len() && old.iter().zip(new).all(same)
}

// Each of these blanks what a run never reads, so a new field counts as structure until it is listed.

fn settings(it: &Settings) -> Settings {
    Settings {
        default_object_threshold: 0,
        default_size_threshold: Default::default(),
        ..it.clone()
    }
}

fn group(it: &Group) -> Group {
    Group {
        name: String::new(),
        position: Point::default(),
        default_object_threshold: None,
        default_size_threshold: None,
        default_expiration: None,
        ..it.clone()
    }
}

fn limit(it: &Limit) -> Limit {
    Limit {
        name: String::new(),
        origin: Default::default(),
        locator: None,
        ..it.clone()
    }
}

fn component(it: &Component) -> Component {
    let mut it = Component {
        name: String::new(),
        position: Point::default(),
        colour: None,
        state_assumed: false,
        ..it.clone()
    };
    if let Some(processor) = &mut it.processor {
        processor.workload.origins.clear();
    }
    it
}

fn connection(it: &Connection) -> Connection {
    Connection {
        name: String::new(),
        bends: Vec::new(),
        label_index: 0,
        z_index: 0,
        ..it.clone()
    }
}
