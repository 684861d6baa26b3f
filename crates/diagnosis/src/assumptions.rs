//! What a fix needs of the world, beyond what was measured or is in the file.

use headroom_flow::{
    Document, Figure, Id, LimitKind, Origin, Processor,
    fields::Name,
    measurement::{Cost, Learnt},
    types::Role,
};
use headroom_sim::Activity;

use crate::{Assumption, Setting, Statement, jams::Jam, trials::Trials, window::Window};

/// So many more calls at once than were seen are within what five minutes' mean hides.
const NEAR: f64 = 1.2;

pub(crate) fn learnt<'a>(document: &'a Document, id: &Id) -> Option<&'a Learnt> {
    Some(&document.measurements.last()?.component(id)?.learnt)
}

/// Whether a step stands for one in a real NiFi. In a made-up flow, the file is all there is.
fn is_real(document: &Document, processor: &Processor) -> bool {
    document.is_imported()
        || !document.measurements.is_empty()
        || processor.workload.origin(Figure::ServiceTime) == Origin::Measured
}

/// Whether its time is spent waiting for another system.
fn calls_out(processor: &Processor) -> bool {
    !processor.workload.cpu_bound
        && !processor.spec().light
        && processor.period(Role::Pause).is_none()
}

/// Whether it is a guess what larger FlowFiles or batches would cost a step.
pub(crate) fn size_is_unknown(window: &Window, at: usize) -> bool {
    let id = &window.document.components[at].id;
    window.processor(at).is_some_and(|it| {
        is_real(window.document, it)
            && it.period(Role::Pause).is_none()
            && learnt(window.document, id).is_none_or(|it| it.cost == Cost::OneSize)
    })
}

/// A pull source that back pressure held, so that nobody knows how much it would have read.
pub(crate) fn capped_source(window: &Window, at: usize) -> bool {
    let pulls = window.processor(at).is_some_and(|it| {
        it.workload.arrivals.is_some() && it.workload.origin(Figure::Arrivals) != Origin::Entered
    });
    pulls && learnt(window.document, &window.document.components[at].id).is_some_and(|it| it.capped)
}

impl Trials<'_> {
    /// `after` is the run with the `settings`.
    pub fn assumptions(
        &self,
        jam: &Jam,
        settings: &[Setting],
        after: &Window,
    ) -> Vec<Statement<Assumption>> {
        let (base, document) = (self.base, self.base.document);
        let (root, origins, node) = (
            &document.root().id,
            document.cluster_origins(),
            &document.cluster.nodes[0],
        );
        let sets = |name| {
            settings
                .iter()
                .find(|it| it.field.as_ref().is_some_and(|it| it.name == name))
        };
        let mut found: Vec<_> = (0..base.steps.len())
            .filter_map(|at| self.more_calls(at, after))
            .collect();

        let is_real = base
            .processor(jam.culprit)
            .is_some_and(|it| is_real(document, it));
        if let Some(pool) = sets(Name::MaxTotalConnections).filter(|_| is_real && found.is_empty())
        {
            let all = |text: &str| text.parse().unwrap_or(0.0) * base.nodes() as f64;
            found.push(
                Statement::new(Assumption::Connections, &pool.owner)
                    .with(all(&pool.from), all(&pool.to)),
            );
        }
        let threads = after.busy_threads() + self.threads_elsewhere();
        let needs_more = threads > base.busy_threads() + self.threads_elsewhere() + 0.5
            && threads > node.threads as f64 / 2.0;
        if origins.threads == Origin::Assumed && (needs_more || sets(Name::Threads).is_some()) {
            found.push(
                Statement::new(Assumption::Threads, root)
                    .with(node.threads as f64, libm::ceil(threads)),
            );
        }
        let elsewhere = self.elsewhere.as_ref().map_or(0.0, |it| it.cores);
        let [before, cores] = [base, after].map(|it| it.busy_cores() + elsewhere);
        if origins.cores == Origin::Assumed && cores > before.max(1.0) * NEAR {
            found.push(
                Statement::new(Assumption::Cores, root).with(node.cores as f64, libm::ceil(cores)),
            );
        }
        let sources = base.graph.before(jam.culprit, &|_| false);
        let mut sources = sources
            .iter()
            .map(|&it| base.graph.index.ends[it].0)
            .chain([jam.culprit]);
        if let Some(source) = sources.find(|&it| capped_source(base, it)) {
            let statement = Statement::new(Assumption::Load, &document.components[source].id);
            found.push(statement.with(after.steps[source].offered, 0.0));
        }
        found
    }

    /// A step that would ask more of another system at once than that has been seen to give.
    fn more_calls(&self, at: usize, after: &Window) -> Option<Statement<Assumption>> {
        let (base, document) = (self.base, self.base.document);
        let (processor, id) = (base.processor(at)?, &document.components[at].id);
        let is_known = |kind| {
            document
                .limit_of(processor, kind)
                .is_some_and(|it| it.1.origin != Origin::Assumed || !document.is_imported())
        };
        let nodes = |it: &Window| {
            if it.steps[at].idles_elsewhere {
                1
            } else {
                it.nodes_running(at)
            }
        };
        let tasks = |it: &Window| (it.tasks(at) * nodes(it)) as f64;
        if processor.type_name.starts_with("ConsumeKafka") {
            let statement =
                Statement::new(Assumption::Partitions, id).with(tasks(base), tasks(after));
            return (tasks(after) > tasks(base) && !is_known(LimitKind::Partitions))
                .then_some(statement);
        }
        if !is_real(document, processor) || !calls_out(processor) || is_known(LimitKind::Server) {
            return None;
        }
        let calls = |it: &Window| {
            let step = &it.steps[at];
            it.threads(at) * step.share(Activity::Working) / step.busy().max(1e-9)
        };
        let seen = learnt(document, id).and_then(|it| it.calls_seen);
        let needs = match tasks(after) > tasks(base) {
            true => tasks(after),
            false => libm::ceil(calls(after)).min(tasks(after)),
        };
        let (kind, known) = match seen {
            Some(seen) => (Assumption::Calls, seen),
            None if processor.workload.origin(Figure::ServiceTime) == Origin::Measured => {
                (Assumption::Calls, calls(base))
            }
            None => (Assumption::UnseenCalls, calls(base)),
        };
        let statement = Statement::new(kind, id).with(libm::round(known).max(1.0), needs);
        (calls(after) > known.max(1.0) * 1.05 && needs > statement.has).then_some(statement)
    }
}
