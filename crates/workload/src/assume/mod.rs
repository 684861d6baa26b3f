//! Filling in what a flow file does not hold, so that no guess of ours jams a healthy flow.

mod attributes;
mod layout;
mod load;
mod pace;
mod paths;
mod shares;
mod signals;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use headroom_flow::{
    Document, Execution, Id, Index, Kind, Processor, strong_components,
    types::{Behaviour, REMOTE_PORT, Role},
};

pub use attributes::{AttributeHints, Identifier};
pub use load::batch;
pub use pace::interval;
pub use signals::Signal;

/// What was assumed of a component, beyond its rates and times.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guess {
    /// A port that faces what is not in the file runs as a source or a sink.
    OutsidePort,
    /// It runs on all nodes, since it has input.
    AllNodes,
    /// A ControlRate was given a value for the property with this key.
    Throttle(&'static str),
    /// A Wait holds nothing, as no Notify is surely its own.
    UnpairedWait,
}

type Guesses = Vec<(Id, Guess)>;

/// Which NiFi a processor comes from, as far as that decides whether it is valid.
#[derive(Clone, Copy)]
pub struct Lineage {
    /// NiFi 0.x or 1.x.
    pub first_generation: bool,
    /// It surely has every relationship that our table lists for its type.
    pub has_stock_relationships: bool,
}

/// What the importer saw and the document does not keep, by component.
#[derive(Default)]
pub struct Hints {
    /// The file is NiFi's own store, and not a part of a canvas.
    pub whole_canvas: bool,
    pub lineages: BTreeMap<usize, Lineage>,
    pub public_ports: BTreeSet<usize>,
    pub attributes: AttributeHints,
}

pub(crate) fn processor_mut(document: &mut Document, at: usize) -> Option<&mut Processor> {
    Arc::make_mut(&mut document.components[at])
        .processor
        .as_mut()
}

/// The relationship that a failed FlowFile takes.
pub fn failure_of(processor: &Processor) -> Option<&String> {
    let (spec, names) = (processor.spec(), &processor.relationships);
    let listed = spec
        .failures
        .iter()
        .find_map(|name| names.iter().find(|it| it == name));
    let named = listed.or_else(|| names.iter().find(|it| spec.is_failure(it)));
    named.filter(|name| !processor.workload.shares.contains_key(*name))
}

pub fn fill_in(document: &mut Document, hints: &Hints) -> Vec<(Id, Guess)> {
    let mut guesses = Guesses::new();
    let index = Index::new(document);
    outside_ports(document, &index, hints, &mut guesses);
    for (&at, &lineage) in &hints.lineages {
        let id = document.components[at].id.clone();
        let connected = index.outputs[at]
            .iter()
            .flat_map(|&it| document.connections[it].relationships.clone())
            .collect();
        let Some(processor) = processor_mut(document, at) else {
            continue;
        };
        relationships(processor, connected, lineage);
        // Early versions let a processor with input run on the primary node.
        if lineage.first_generation
            && processor.schedule.execution == Execution::Primary
            && !index.inputs[at].is_empty()
        {
            processor.schedule.execution = Execution::All;
            guesses.push((id.clone(), Guess::AllNodes));
        }
        if processor.spec().behaviour == Behaviour::ControlRate {
            throttle(processor)
                .iter()
                .for_each(|key| guesses.push((id.clone(), Guess::Throttle(key))));
        }
    }
    pace::sources(document, &index);
    let sets = shares::choose(document, &index);
    let load = pace::ease(document, &index, &sets);
    attributes::fill_in(document, &index, &load, &sets, &hints.attributes);
    for component in &document.components {
        if component.processor.as_ref().is_some_and(|it| {
            it.spec().behaviour == Behaviour::Wait && it.workload.signal.is_empty()
        }) {
            guesses.push((component.id.clone(), Guess::UnpairedWait));
        }
    }
    layout::spread(document, &index, &strong_components(&index, &|_| true));
    guesses
}

/// Ports that face what is not in the file become sources and sinks.
fn outside_ports(document: &mut Document, index: &Index, hints: &Hints, guesses: &mut Guesses) {
    // A template is often one group and nothing else, so that group's ports are its edge.
    let root = document.root().id.clone();
    let wrapped = !hints.whole_canvas && document.connections.iter().all(|it| it.group != root);
    for (at, component) in document.components.iter_mut().enumerate() {
        let (fed, drained) = (!index.inputs[at].is_empty(), !index.outputs[at].is_empty());
        let depth = index.ancestry(&component.group).take(3).count();
        let at_edge = depth == 1 || (wrapped && depth == 2) || hints.public_ports.contains(&at);
        let open = match component.kind {
            Kind::InputPort => !fed && drained,
            Kind::OutputPort => fed && !drained,
            _ => false,
        };
        if at_edge && open && component.processor.is_none() {
            Arc::make_mut(component).processor = Some(Processor::new(REMOTE_PORT));
        }
        if component.kind != Kind::Processor
            && let Some(processor) = &mut Arc::make_mut(component).processor
        {
            if fed {
                processor.workload.arrivals = None;
            } else {
                processor.auto_terminated.clear();
            }
            guesses.push((component.id.clone(), Guess::OutsidePort));
        }
    }
}

/// Only a template lists a processor's relationships. Elsewhere they are those that it uses.
fn relationships(processor: &mut Processor, connected: Vec<String>, lineage: Lineage) {
    let spec = processor.spec();
    // In NiFi, connecting a relationship ends its auto-termination.
    let connected: BTreeSet<String> = connected.into_iter().collect();
    processor
        .auto_terminated
        .retain(|name| !connected.contains(name));
    let mut used = connected;
    used.extend(processor.relationships.drain(..));
    used.extend(processor.auto_terminated.iter().cloned());

    for &name in spec.relationships {
        let listed = used.remove(name);
        if listed || lineage.has_stock_relationships {
            processor.relationships.push(name.into());
            if !listed && spec.auto_terminated.contains(&name) {
                processor.auto_terminated.push(name.into());
            }
        }
    }
    processor.relationships.extend(used);
    if spec.behaviour == Behaviour::DistributeLoad
        && let Some(outputs) = spec.playing(Role::Outputs)
    {
        let highest = processor
            .relationships
            .iter()
            .filter_map(|name| name.parse::<u16>().ok())
            .max();
        processor
            .properties
            .entry(outputs.key.into())
            .or_insert(highest.unwrap_or(1).clamp(1, 1_000).to_string());
    }
    processor.follow_properties();

    // The name of a rule that nothing uses is not a relationship's, and so is not kept.
    let names: BTreeSet<&String> = processor.relationships.iter().collect();
    processor
        .workload
        .shares
        .retain(|name, _| names.contains(name));
    processor
        .retry
        .relationships
        .retain(|name| names.contains(name));
}

/// Gives a ControlRate whose rate could not be read 100 FlowFiles or 10 MB a second. Returns the keys.
fn throttle(processor: &mut Processor) -> Vec<&'static str> {
    if processor.throttle_limits().is_some() {
        return Vec::new();
    }
    let seconds = processor
        .period(Role::TimeDuration)
        .map_or(1.0, |it| it.secs())
        .clamp(1.0, 1e6) as u64;
    let (count, size) = ((100 * seconds).to_string(), format!("{} MB", 10 * seconds));
    let assumed = match processor.text(Role::Criteria) {
        Some("data rate") => vec![(Role::MaxRate, size)],
        Some("data rate or flowfile count") => {
            vec![(Role::MaxDataRate, size), (Role::MaxCountRate, count)]
        }
        _ => vec![(Role::MaxRate, count)],
    };
    let mut keys = Vec::new();
    for property in processor.spec().properties {
        if let Some((_, value)) = assumed.iter().find(|(role, _)| *role == property.role)
            && !processor.properties.contains_key(property.key)
        {
            processor
                .properties
                .insert(property.key.into(), value.clone());
            keys.push(property.key);
        }
    }
    keys
}
