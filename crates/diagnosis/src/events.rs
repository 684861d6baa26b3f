//! What went wrong at any time in a run, whether or not it lasts.

use std::collections::{BTreeMap, BTreeSet};

use headroom_flow::{Action, Entry, Figure, Incident};
use headroom_sim::{Activity, SECOND};

use crate::{
    Cause, Finding, Severity, findings::Judge, jams::Jam, risks::overshoot, window::Window,
};

/// A queue that was full for less than this in all was only taking a batch.
const LEAST_PASSING_JAM: u64 = 10 * SECOND;

impl Window<'_> {
    pub(crate) fn was_full(&self, queue: usize) -> bool {
        self.queues[queue].end.full_nanos >= LEAST_PASSING_JAM
    }
}

impl Judge<'_> {
    /// What happened at any time in the run, beside the `jams` that last.
    pub fn events(&self, jams: &[Jam], runaway: Option<usize>) -> Vec<Finding> {
        let window = self.window;
        let ends = &window.graph.index.ends;
        let mut found = self.passing_jams(jams);
        found.extend(runaway.map(|queue| Finding {
            queues: self.queue_ids(&[queue]),
            ..Finding::new(
                Cause::Runaway,
                Severity::Error,
                vec![self.id(ends[queue].0)],
            )
        }));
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
            found.extend(self.loss(at, jams));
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
        found.extend(self.discards());
        found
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
        let severity = if assumed {
            Severity::Warning
        } else {
            Severity::Error
        };
        Some(Finding {
            assumed,
            has: lost as f64,
            ..Finding::new(
                Cause::DataLost,
                severity,
                subjects.map(|it| self.id(it)).collect(),
            )
        })
    }

    /// Failures that no connection takes. The run counts them only as a whole.
    fn discards(&self) -> Option<Finding> {
        let window = self.window;
        let discarded = window.simulation.totals().discarded.count;
        let drops_failures = |&at: &usize| {
            let Some(it) = window.processor(at) else {
                return false;
            };
            let outputs = &window.graph.index.outputs[at];
            let dropped = |name: &&String| {
                it.spec().is_failure(name)
                    && !outputs
                        .iter()
                        .any(|&it| window.document.connections[it].carries(name))
            };
            let mut dropped = it.auto_terminated.iter().filter(dropped).peekable();
            let outage = |entry: &Entry| {
                matches!(
                    entry.action,
                    Action::Incident {
                        incident: Incident::Outage,
                        ..
                    }
                ) && entry.target == self.id(at)
            };
            let fails =
                it.workload.failure_rate > 0.0 || window.simulation.script().iter().any(outage);
            window.graph.index.is_fed(at) && fails && dropped.peek().is_some()
        };
        let subjects: Vec<_> = (0..window.steps.len())
            .filter(drops_failures)
            .map(|at| self.id(at))
            .collect();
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
