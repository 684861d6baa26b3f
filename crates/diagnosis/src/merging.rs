//! The fix that adds a merge before a step which reads records and gets them one at a time.

use std::sync::Arc;

use headroom_engine::Trial;
use headroom_flow::{
    Backlog, Document, Time,
    fields::Name,
    types::{Behaviour, Role},
};

use crate::{
    Assumption, Cause, Fix, Outcome, Statement,
    assumptions::size_is_unknown,
    graph::Graph,
    jams::{Jam, jams},
    load::as_left,
    trials::Trials,
    window::Window,
};

const BUNDLE: u64 = 100;
/// No id of NiFi's or of the editor's has a space at its start.
const MERGE: &str = " merge";
const MERGED: &str = " merged";

/// The flow with a merge at the end of a queue.
fn with_merge(mut document: Document, queue: usize) -> Option<Document> {
    let merge = document.add_processor(MERGE, "MergeContent");
    let connection = Arc::make_mut(&mut document.connections[queue]);
    let reader = std::mem::replace(&mut connection.destination, merge.clone());
    connection.backlog = Backlog::default();
    document.connect(MERGED, MERGE, "merged", reader.as_str());
    let (spec, entries) = (
        document.component(&merge)?.processor.as_ref()?.spec(),
        BUNDLE.to_string(),
    );
    for (role, value) in [
        (Role::MinEntries, &*entries),
        (Role::MaxEntries, &entries),
        (Role::MaxBinAge, "10 sec"),
    ] {
        document
            .set(&merge, &Name::Property.of(spec.playing(role)?.key), value)
            .ok()?;
    }
    Some(document)
}

impl Trials<'_> {
    pub async fn merge_before(&self, jam: &Jam) -> Option<Fix> {
        let (base, at) = (self.base, jam.culprit);
        let step = base.processor(at)?;
        let is_slow = matches!(
            jam.cause,
            Cause::SlowWork | Cause::OutsideLimit | Cause::TooFewCores
        );
        let reads_records =
            step.spec().behaviour == Behaviour::Step && step.workload.record_time.nanos() > 0;
        let [queue] = base.graph.index.inputs[at][..] else {
            return None;
        };
        let threshold = base.document.connections[queue].object_threshold;
        let has_room = threshold == 0 || threshold >= BUNDLE;
        if !is_slow
            || !reads_records
            || !has_room
            || base.shaper(at).is_some()
            || base.stateless_group(at).is_some()
        {
            return None;
        }
        let document = with_merge(as_left(self.document, base.end().now()), queue)?;
        let (graph, watched) = (
            Graph::new(&document),
            self.run(Trial::new(&document), Time::ZERO).await?,
        );
        let after = Window::new(&graph, &watched);
        let is_known =
            |it: &Jam| it.culprit != at && self.jams.iter().any(|old| old.culprit == it.culprit);
        let works = jams(&after).iter().all(|it| !it.is_fault() || is_known(it));
        let size = Statement::new(Assumption::Size, &document.components[at].id);
        works.then(|| Fix {
            rates: (base.throughput(at), after.queues[queue].passed),
            new_merge: Some((document.connections[queue].id.clone(), BUNDLE)),
            assumes: Vec::from_iter(size_is_unknown(base, at).then_some(size)),
            ..Fix::new(Vec::new(), Outcome::Cures(Some(0)))
        })
    }
}
