//! What went wrong at any time in a run, whether or not it lasts.

use std::collections::{BTreeMap, BTreeSet};

use headroom_flow::{
    Action, Entry, Figure, Incident, LimitKind,
    types::{Behaviour, Overflow},
};
use headroom_sim::{Activity, SECOND};

use crate::{
    Cause, Finding, Remark, Severity, Statement, findings::Judge, jams::Jam, risks::overshoot,
    window::Window,
};

/// A queue that was full for less than this in all was only taking a batch.
const LEAST_PASSING_JAM: u64 = 10 * SECOND;

fn unless_assumed(assumed: bool) -> Severity {
    match assumed {
        true => Severity::Warning,
        false => Severity::Error,
    }
}

impl Window<'_> {
    pub(crate) fn was_full(&self, queue: usize) -> bool {
        self.queues[queue].end.full_nanos >= LEAST_PASSING_JAM
    }
}

impl Judge<'_> {
    /// What happened at any time in the run, beside the `jams` that last.
    pub fn events(&self, jams: &[Jam], harms: &[Jam]) -> Vec<Finding> {
        let window = self.window;
        let mut found = self.passing_jams(jams);
        let mut blocked = vec![window.document.root().id.clone()];
        for (at, step) in window.steps.iter().enumerate() {
            let work = step.end.total;
            let parts = window
                .graph
                .exits(at)
                .map(|it| window.queues[it].end.total.input.count)
                .max();
            if work.input.count > 0 {
                let parts = parts.unwrap_or(0) as f64 / work.input.count as f64;
                found.extend(
                    overshoot(window.document, window.graph, at, parts).map(|it| Finding {
                        assumed: window
                            .graph
                            .assumed(window.document, at)
                            .contains(&Figure::Parts),
                        ..it
                    }),
                );
            }
            found.extend(
                self.expired_requests(at, jams)
                    .or_else(|| self.loss(at, jams)),
            );
            if step.end.seconds_in[Activity::DiskFull as usize] > 0.0 {
                blocked.push(self.id(at));
            }
        }
        if blocked.len() > 1 {
            found.push(Finding {
                has: self.disk(),
                ..Finding::new(Cause::DiskFull, Severity::Warning, blocked)
            });
        }
        found.extend(self.expiry());
        found.extend(self.discards(harms));
        found.extend(self.undelivered(harms));
        found.extend(self.full_heap());
        found
    }

    /// The run stopped at this queue. Only in a loop do FlowFiles multiply without bound.
    pub fn runaway(&self, queue: usize) -> Finding {
        let graph = self.window.graph;
        let source = graph.index.ends[queue].0;
        let comes_round = |&it: &usize| graph.index.ends[it].1 == source;
        let (cause, severity) = match graph.after(source, &|_| false).iter().any(comes_round) {
            true => (Cause::Runaway, Severity::Error),
            false => (Cause::TooLarge, Severity::Warning),
        };
        Finding {
            queues: self.queue_ids(&[queue]),
            has: self.window.queues[queue].end.queued.count as f64,
            ..Finding::new(cause, severity, vec![self.id(source)])
        }
    }

    fn full_heap(&self) -> Option<Finding> {
        let window = self.window;
        let mut heaps = (0..window.nodes()).map(|it| window.simulation.node(it).heap);
        let heap = heaps.find(|it| it.capacity > 0 && it.peak_bytes > it.capacity)?;
        let session = |&at: &usize| window.steps[at].end.largest_session;
        let binned = |&at: &usize| window.end().controls[at].bins.map_or(0, |it| it.flowfiles);
        let largest = (0..window.steps.len()).max_by_key(|at| session(at).max(binned(at)))?;
        Some(Finding {
            assumed: self.doubts[largest].rates,
            has: heap.capacity as f64,
            needs: heap.peak_bytes as f64,
            ..Finding::new(Cause::HeapFull, Severity::Warning, vec![self.id(largest)])
        })
    }

    /// Data came in, none of it arrived, and no jam holds it.
    fn undelivered(&self, harms: &[Jam]) -> Option<Finding> {
        let totals = self.window.simulation.totals();
        let is_told = harms.iter().any(|it| it.cause == Cause::FragmentsApart);
        let assumed = self.doubts.iter().any(|it| it.routing || it.rates);
        let root = self.window.document.root().id.clone();
        (totals.delivered.count == 0 && totals.discarded.count > 0 && !is_told).then(|| Finding {
            assumed,
            has: totals.discarded.count as f64,
            ..Finding::new(Cause::NothingDelivered, unless_assumed(assumed), vec![root])
        })
    }

    /// Requests that wait in the flow for longer than their context map keeps them.
    fn expired_requests(&self, listener: usize, jams: &[Jam]) -> Option<Finding> {
        let Window {
            document, graph, ..
        } = self.window;
        let processor = self
            .window
            .processor(listener)
            .filter(|_| graph.is_source(document, listener))?;
        let (place, map) = document.limit_of(processor, LimitKind::Requests)?;
        let status = self.window.end().limits[place];
        // One that answers none is told from the file.
        if status.timed_out + status.refused == 0 || status.served == 0 {
            return None;
        }
        let ways = graph.after(listener, &|_| false);
        let jam = jams
            .iter()
            .find(|it| it.queues.iter().any(|it| ways.contains(it)));
        let doubted = |&it: &usize| {
            let doubts = self.doubts[graph.index.ends[it].1];
            doubts.rates || doubts.routing
        };
        let assumed = jam.map_or_else(|| ways.iter().any(doubted), |it| self.is_assumed(it));
        let subjects = jam.map(|it| it.culprit).into_iter().chain([listener]);
        // The wait grows by what arrives beyond what passes, until it is as long as the expiration.
        let first = jam.zip(map.max_wait).and_then(|(jam, wait)| {
            let load = self.window.load(jam.culprit);
            let statement = Statement::new(Remark::FirstRefusal, &map.id);
            (load > 1.0).then(|| statement.lasting(wait.secs() * load / (load - 1.0)))
        });
        Some(Finding {
            assumed,
            remarks: first.into_iter().collect(),
            has: (status.timed_out + status.refused) as f64,
            ..Finding::new(
                Cause::RequestsExpire,
                unless_assumed(assumed),
                subjects.map(|it| self.id(it)).collect(),
            )
        })
    }

    fn loss(&self, source: usize, jams: &[Jam]) -> Option<Finding> {
        let window = self.window;
        let status = window.steps[source].end;
        // A listener that never ran has refused its senders, which is not the same as losing their data.
        let lost = status.outside.filter(|_| status.total.tasks > 0)?.lost;
        let jam = (lost > 0).then(|| jams.iter().find(|it| it.holds(window, source)))?;
        let guessed = window
            .graph
            .assumed(window.document, source)
            .contains(&Figure::Arrivals);
        let assumed = jam.map_or(guessed, |it| self.is_assumed(it));
        let culprit = jam.map_or_else(|| self.last_steps()[source], |it| it.culprit);
        let subjects = [culprit]
            .into_iter()
            .chain((culprit != source).then_some(source));
        let cause = match window.processor(source)?.overflow() {
            Overflow::Refuse => Cause::Refused,
            _ => Cause::DataLost,
        };
        Some(Finding {
            assumed,
            has: lost as f64,
            ..Finding::new(
                cause,
                unless_assumed(assumed),
                subjects.map(|it| self.id(it)).collect(),
            )
        })
    }

    /// Failures that no connection takes. The run counts them only as a whole, and those of the
    /// `harms` are told with them.
    fn discards(&self, harms: &[Jam]) -> Option<Finding> {
        let window = self.window;
        let discarded = window.simulation.totals().discarded.count;
        let drops_failures = |&at: &usize| {
            let Some(it) = window.processor(at) else {
                return false;
            };
            let outage = |entry: &Entry| {
                matches!(
                    entry.action,
                    Action::Incident {
                        incident: Incident::Outage,
                        ..
                    }
                ) && entry.target == self.id(at)
            };
            let control = window.end().controls[at];
            let fails = it.workload.failure_rate > 0.0
                || window.simulation.script().iter().any(outage)
                || window.steps[at].end.total_waits.timed_out > 0
                || control
                    .bins
                    .is_some_and(|it| it.closed.iter().any(|it| it.unfinished > 0))
                || control.wait.is_some_and(|it| it.expired > 0)
                || control.order.is_some_and(|it| it.skipped > 0)
                || (it.spec().behaviour == Behaviour::RetryFlowFile
                    && window.steps[at].end.total.removed > 0);
            window.graph.index.is_fed(at)
                && fails
                && window.graph.drops_failures(window.document, at)
        };
        let mut dropping: Vec<_> = (0..window.steps.len()).filter(drops_failures).collect();
        if dropping.is_empty() {
            // Shares can also send FlowFiles to a relationship that means failure.
            let removes = |&at: &usize| {
                window.steps[at].end.total.removed > 0
                    && window.graph.drops_failures(window.document, at)
            };
            dropping.extend((0..window.steps.len()).filter(removes));
        }
        dropping.retain(|&at| harms.iter().all(|it| it.culprit != at));
        let subjects: Vec<_> = dropping.into_iter().map(|at| self.id(at)).collect();
        (discarded > 0 && !subjects.is_empty()).then(|| Finding {
            has: discarded as f64,
            ..Finding::new(Cause::DataDiscarded, Severity::Warning, subjects)
        })
    }

    /// Expiry before a step that is not meant to read is how people keep a sample, and no loss.
    fn expiry(&self) -> Option<Finding> {
        let window = self.window;
        let reader = |queue: usize| window.graph.index.ends[queue].1;
        let loses = |&at: &usize| {
            window.queues[at].end.expired.count > 0 && window.steps[reader(at)].end.total.tasks > 0
        };
        let queues: Vec<_> = (0..window.queues.len()).filter(loses).collect();
        let expired = |at: &&usize| window.queues[**at].end.expired.count;
        let worst = reader(*queues.iter().max_by_key(expired)?);
        Some(Finding {
            queues: self.queue_ids(&queues),
            assumed: self.doubts[worst].rates,
            has: queues.iter().map(|it| expired(&it) as f64).sum(),
            ..Finding::new(Cause::DataExpired, Severity::Warning, vec![self.id(worst)])
        })
    }

    /// For each component, where a trail along the queues that were ever full ends.
    fn last_steps(&self) -> Vec<usize> {
        let graph = self.window.graph;
        let mut last: Vec<usize> = (0..graph.order.len()).collect();
        for &at in graph.order.iter().rev() {
            let full = graph.exits(at).filter(|&it| self.window.was_full(it));
            if let Some(longest) = full.max_by_key(|&it| self.window.queues[it].end.full_nanos) {
                last[at] = last[graph.index.ends[longest].1];
            }
        }
        last
    }

    /// Queues that were full for a while, told by the step after the last of them.
    fn passing_jams(&self, jams: &[Jam]) -> Vec<Finding> {
        let Window { graph, queues, .. } = self.window;
        let lasting: BTreeSet<usize> = jams
            .iter()
            .flat_map(|it| it.queues.iter().copied())
            .collect();
        let last = self.last_steps();
        let mut by_step: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for &queue in graph
            .order
            .iter()
            .rev()
            .flat_map(|&at| &graph.index.inputs[at])
        {
            if self.window.was_full(queue) && !lasting.contains(&queue) {
                by_step
                    .entry(last[graph.index.ends[queue].1])
                    .or_default()
                    .push(queue);
            }
        }
        let told: BTreeSet<usize> = jams.iter().map(|it| it.culprit).collect();
        let lately = self.window.start().now().midpoint(self.window.end().now());
        let cause = |full: &[usize]| match full
            .iter()
            .any(|&it| queues[it].end.last_full > Some(lately))
        {
            true => Cause::RecurringJam,
            false => Cause::PassingJam,
        };
        let finding = |(at, full): (usize, Vec<usize>)| Finding {
            queues: self.queue_ids(&full),
            assumed: self.doubts[at].rates,
            has: full
                .iter()
                .map(|&it| queues[it].end.pressured_nanos)
                .max()
                .unwrap_or(0) as f64
                / 1e9,
            fills_at: full.iter().filter_map(|&it| queues[it].fills_at).min(),
            ..Finding::new(cause(&full), Severity::Info, vec![self.id(at)])
        };
        by_step
            .into_iter()
            .filter(|(at, _)| !told.contains(at))
            .map(finding)
            .collect()
    }
}
