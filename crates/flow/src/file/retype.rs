//! Processors whose types version 1 did not know, and so ran by their workloads alone.
//!
//! They now follow their types' rules. A figure that was entered or measured moves to where it still counts.

use std::{collections::BTreeMap, sync::Arc};

use crate::{
    Action, Document, Figure, Id, Origin, Processor,
    fields::{Key, Name},
    types::{Behaviour, Role},
};

/// The types that had a property for their batch in version 1.
const HAD_A_BATCH_PROPERTY: [&str; 7] = [
    "GenerateFlowFile",
    "GetFile",
    "ConsumeKafka_2_6",
    "ConsumeKafkaRecord_2_6",
    "PutSQL",
    "Wait",
    "Notify",
];
/// The batch that version 1 assumed for the others, by the start of the name. Otherwise it was 1.
const ASSUMED_BATCHES: [(&str, u64); 4] = [
    ("ConsumeKafka_", 10_000),
    ("Consume", 10),
    ("Get", 10),
    ("Listen", 100),
];
const SPLITS: [&str; 3] = ["Split", "PartitionRecord", "UnpackContent"];

pub(super) fn from_version_1(document: &mut Document) {
    let mut batch_keys: BTreeMap<Id, Key> = BTreeMap::new();
    for component in document.components.iter_mut().map(Arc::make_mut) {
        if let Some(processor) = &mut component.processor {
            settle_parts(processor);
            batch_keys.extend(move_batch(processor).map(|key| (component.id.clone(), key)));
        }
    }
    let follow = |target: &Id, field: &mut Key| {
        if let Some(key) = batch_keys.get(target).filter(|_| field.name == Name::Batch) {
            *field = key.clone();
        }
    };
    for entry in &mut document.script {
        if let Action::Set { field, .. } = &mut entry.action {
            follow(&entry.target, field);
        }
    }
    let lesson = document.lesson.as_mut().map(Arc::make_mut);
    for step in lesson.into_iter().flat_map(|it| &mut it.steps) {
        (step.controls.iter_mut()).for_each(|it| follow(&it.target, &mut it.field));
    }
}

/// Returns the key of the property that has taken the place of the workload's batch.
fn move_batch(processor: &mut Processor) -> Option<Key> {
    let (spec, name) = (processor.spec(), processor.type_name.as_str());
    // A listener's property counts the messages in one FlowFile, which is another matter.
    let is_new = !HAD_A_BATCH_PROPERTY.contains(&name) && !spec.joins_messages;
    let property = spec.playing(Role::Batch).filter(|_| is_new)?;
    let assumed = ASSUMED_BATCHES.iter().find(|it| name.starts_with(it.0));
    let batch = processor.workload.batch;
    if batch != assumed.map_or(1, |it| it.1) {
        let value = property.normalize(&batch.to_string());
        (processor.properties).extend(value.map(|it| (property.key.into(), it)));
    }
    Some(Name::Property.of(property.key))
}

/// Shares that were given to what is now a split already hold its parts.
fn settle_parts(processor: &mut Processor) {
    let spec = processor.spec();
    let was_split = SPLITS.iter().any(|it| processor.type_name.starts_with(it));
    if spec.behaviour != Behaviour::Split || was_split {
        return;
    }
    let workload = &mut processor.workload;
    match workload.origin(Figure::Routing) {
        origin @ (Origin::Measured | Origin::Entered) => {
            workload.parts = 1.0;
            workload.origins.insert(Figure::Parts, origin);
        }
        _ => workload.parts = spec.parts.into(),
    }
}
