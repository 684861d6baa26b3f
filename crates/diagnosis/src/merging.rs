//! The fix that adds a merge before a step which reads records and gets them one at a time.

use std::sync::Arc;

use headroom_engine::Trial;
use headroom_flow::{
    Action, Backlog, Document, Id, Period, Point, Time,
    edit::{Command, Part},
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
const MERGE: &str = "MergeRecord";
/// From one processor to the next on the canvas, with room for a connection's label.
const SPACING: Point = Point { x: 640.0, y: 248.0 };

/// The edit that puts a merge at the end of a queue, for bundles of so many FlowFiles.
pub fn add_merge(document: &Document, queue: &Id, bundle: u64) -> Option<Command> {
    let (graph, connection) = (Graph::new(document), document.connection(queue)?);
    let reader = graph.index.components[&connection.destination];
    let sources = graph.before(reader, &|_| false).into_iter();
    let sources = (sources.map(|it| graph.index.ends[it].0))
        .filter(|&it| graph.is_source(document, it))
        .filter_map(|it| document.components[it].processor.as_ref());
    let records = sources.map(|it| it.workload.records).fold(1, u64::max);
    let records = records.saturating_mul(bundle).to_string();

    let group = &connection.group;
    let add = Command::Add {
        part: Part::Processor(MERGE.into()),
        name: MERGE.into(),
        group: group.clone(),
        position: free_place(document, group, document.components[reader].position)?,
    };
    let added = document.edit(&add).ok()?;
    let merge = added.created.first()?;
    let spec = added.document.component(merge)?.processor.as_ref()?.spec();
    let property = |role| Some(Name::Property.of(spec.playing(role)?.key));
    let settings = [
        (property(Role::MinEntries)?, &*records),
        (property(Role::MaxEntries)?, &records),
        (property(Role::MaxBinAge)?, "10 sec"),
        (Name::Terminate.of("original"), "true"),
        (Name::Terminate.of("failure"), "true"),
    ];
    let mut commands = vec![
        add,
        Command::Reconnect {
            connection: queue.clone(),
            destination: merge.clone(),
            bends: Vec::new(),
        },
        Command::Connect {
            group: group.clone(),
            source: merge.clone(),
            destination: connection.destination.clone(),
            relationships: vec!["merged".into()],
            bends: Vec::new(),
        },
    ];
    commands.extend(settings.map(|(field, value)| Command::Change {
        at: Period::ZERO,
        target: merge.clone(),
        action: Action::Set {
            field,
            value: value.into(),
        },
    }));
    Some(Command::Several(commands))
}

/// The first place to the right of `beside` that has no component near it.
fn free_place(document: &Document, group: &Id, beside: Point) -> Option<Point> {
    let boxes = || document.components.iter().filter(|it| it.group == *group);
    let mut places = (1..=boxes().count() * 2 + 1).map(|step| Point {
        x: beside.x + SPACING.x * step as f64,
        y: beside.y,
    });
    places.find(|place| {
        boxes().all(|it| {
            (it.position.x - place.x).abs() > SPACING.x * 0.6
                || (it.position.y - place.y).abs() > SPACING.y * 0.6
        })
    })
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
        let mut left = Document {
            lesson: None,
            ..as_left(self.document, base.end().now())
        };
        Arc::make_mut(&mut left.connections[queue]).backlog = Backlog::default();
        let edit = add_merge(&left, &left.connections[queue].id, BUNDLE)?;
        let document = left.edit(&edit).ok()?.document;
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
