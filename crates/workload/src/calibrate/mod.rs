//! Real rates: fitting a flow's workload, states and queues to what NiFi measured.
//!
//! The fit reads only the document's measurements, one after another, so it can be done again
//! when the flow has newer settings.

mod align;
mod bins;
mod contention;
mod cores;
mod cost;
mod figures;
mod fit;
mod moment;
mod records;
mod routing;
mod samples;
mod server;
mod source;
mod speeds;
mod step;
mod stuck;

use std::sync::Arc;

use headroom_flow::{
    Damage, Document, Figure, Index, Measurement, Origin, Processor,
    measurement::{EarlierSettings, Volume},
    types::Role,
};

use figures::Evidence;
pub(crate) use figures::{Figures, NEARLY_FULL};
pub(crate) use moment::own_machines;

use crate::{capture::Capture, measure::measure};

/// Older ones are dropped, as each makes the document larger.
const MOST_MEASUREMENTS: usize = 12;

/// Why a capture cannot be added to a flow.
#[derive(Clone, Debug, PartialEq)]
pub enum Mismatch {
    /// They have too little in common.
    OtherFlow,
    /// Its figures are past what a document may hold.
    Damage(Damage),
}

/// Adds a capture to the flow's measurements, fits the workload to all of them, and makes the run
/// start from this one. The settings to run stay the flow's, with the user's changes on top.
pub fn calibrate(flow: &Document, capture: &Capture) -> Result<Document, Mismatch> {
    let mut in_nifi = flow.in_nifi();
    if in_nifi.measurements.is_empty() {
        // No speed is ever guessed, so one that a scenario's file gives is its author's.
        let nodes = in_nifi.cluster.nodes.iter_mut();
        (nodes.filter(|it| it.speed != 1.0)).for_each(|it| it.speed_origin = Origin::Entered);
    }
    let then = align::definition(&in_nifi, capture)?;
    let measurement = measure(&then, capture).ok_or(Mismatch::OtherFlow)?;
    checked(flow.revised(&add(&in_nifi, &then, measurement)))
}

/// The same, where the capture's definition is what NiFi has now. The result is that of adding each
/// capture so far to that definition.
pub fn follow(flow: &Document, capture: &Capture) -> Result<Document, Mismatch> {
    if capture.definition.is_none() {
        return calibrate(flow, capture);
    }
    let old = flow.in_nifi();
    let mut new = align::definition(&old, capture)?;
    align::keep_entered(&mut new, &old);
    for earlier in &old.measurements {
        new = add(&new, &old.as_measured(earlier), (**earlier).clone());
    }
    checked(flow.revised(&calibrate(&new, capture)?))
}

fn checked(document: Document) -> Result<Document, Mismatch> {
    document.check().map_err(Mismatch::Damage)?;
    Ok(document)
}

/// Fits `in_nifi` to one more measurement, which was made under the settings of `then`.
fn add(in_nifi: &Document, then: &Document, mut measurement: Measurement) -> Document {
    measurement.settings = align::settings(in_nifi, then);
    let before = in_nifi.as_measured(&measurement);
    let mut fitted = before.clone();
    let (learnt, index) = (
        fit::fit(&mut fitted, &measurement, in_nifi),
        Index::new(&before),
    );
    for component in &mut measurement.components {
        let at = index.components.get(&component.id);
        component.learnt = at.map(|&at| learnt[at].clone()).unwrap_or_default();
    }

    let mut flow = fitted.clone();
    flow.change_as(&before, in_nifi);
    measurement.settings = EarlierSettings::between(&flow, &fitted);
    flow.measurements.push(Arc::new(measurement));
    let excess = flow.measurements.len().saturating_sub(MOST_MEASUREMENTS);
    flow.measurements.drain(..excess);
    flow
}

fn mean_size(volume: Volume) -> Option<f64> {
    (volume.count > 0).then(|| volume.bytes as f64 / volume.count as f64)
}

fn measured(processor: &mut Processor, figure: Figure) {
    processor.workload.origins.insert(figure, Origin::Measured);
}

/// Sets the property that plays `role`, and says whether the type has one.
fn set_property(processor: &mut Processor, role: Role, value: &dyn std::fmt::Display) -> bool {
    let property = processor.spec().playing(role);
    if let Some(property) = property
        && let Ok(value) = property.normalize(&value.to_string())
    {
        processor.properties.insert(property.key.into(), value);
    }
    property.is_some()
}
