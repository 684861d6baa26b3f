//! Telling a figure that someone typed into a file from one that Headroom assumed.
//!
//! A file repeats each assumed figure under `assumed`. One that differs from its repeat, or that has
//! none and is not the format's default, was typed.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::{Document, Figure, Origin, Source, Workload};

/// Writes a workload with the repeats of its assumed figures.
pub(crate) fn write<S: Serializer>(workload: &Workload, out: S) -> Result<S::Ok, S::Error> {
    let given = |&figure: &Figure| Some((figure, given(workload, figure)?));
    let assumed = (Figure::ALL.iter()).filter(|&&it| workload.origin(it) == Origin::Assumed);
    Workload {
        assumed: assumed.filter_map(given).collect(),
        ..workload.clone()
    }
    .serialize(out)
}

pub(super) fn mark(document: &mut Document) {
    for workload in workloads(document) {
        let assumed = std::mem::take(&mut workload.assumed);
        mark_entered(workload, &|it, figure| {
            given(it, figure).is_some_and(|text| assumed.get(&figure) != Some(&text))
        });
    }
}

pub(super) fn workloads(document: &mut Document) -> impl Iterator<Item = &mut Workload> {
    let source = document.source.iter_mut().map(Arc::make_mut);
    let all = (document.components.iter_mut()).chain(source.flat_map(Source::components_mut));
    let components = all.map(Arc::make_mut);
    components.filter_map(|it| Some(&mut it.processor.as_mut()?.workload))
}

/// Of the figures that have no origin, marks those that were `typed`.
pub(super) fn mark_entered(workload: &mut Workload, typed: &dyn Fn(&Workload, Figure) -> bool) {
    for &figure in Figure::ALL {
        if workload.origin(figure) == Origin::Assumed && typed(workload, figure) {
            workload.origins.insert(figure, Origin::Entered);
        }
    }
}

/// A figure as text, unless it is what a file means by leaving it out.
pub(super) fn given(workload: &Workload, figure: Figure) -> Option<String> {
    let text = |it: &Workload| match figure {
        Figure::ServiceTime => [
            it.service_time,
            it.task_time,
            it.record_time,
            it.megabyte_time,
        ]
        .map(|it| it.to_string())
        .join(", "),
        Figure::Arrivals => (it.arrivals.as_ref())
            .map_or(String::new(), |it| format!("{}, {}", it.rate, it.pattern)),
        Figure::Size => format!("{}, {}", it.size, it.size_factor),
        Figure::Routing => Vec::from_iter(it.shares.values().map(f64::to_string)).join(", "),
        Figure::Parts => it.parts.to_string(),
    };
    Some(text(workload)).filter(|it| *it != text(&Workload::default()))
}
