//! Remedies that change what a split, a merge or a Wait makes of its FlowFiles.

use headroom_flow::{
    Period,
    fields::Name,
    types::{Behaviour, Role},
};

use super::{Adviser, Remedy, each, together};
use crate::{
    Assumption, Caveat, Setting, Statement, assumptions::size_is_unknown,
    remedies::larger_thresholds,
};

/// No advice goes beyond so many FlowFiles in a bin or a batch, or records in a part.
const LARGEST: u64 = 10_000;

impl Adviser<'_> {
    /// Fewer and larger FlowFiles from the split or the merge before the culprit.
    pub fn larger_flowfiles(&self) -> Remedy {
        let (window, culprit) = (self.window, self.jam.culprit);
        if let Some(merge) = window.evicting_merge(culprit) {
            return self.more_bins(merge);
        }
        let Some((at, shaper)) = window
            .shaper(culprit)
            .and_then(|it| Some((it, window.processor(it)?)))
        else {
            return Remedy::default();
        };
        let unknown = size_is_unknown(window, culprit);
        let reads_records = window
            .processor(culprit)
            .is_some_and(|it| it.spec().record_nanos > 0 || it.workload.record_time.nanos() > 0);
        let splits = shaper.spec().behaviour == Behaviour::Split;
        let (role, suits) = match splits {
            true => (Role::RecordsPerPart, reads_records),
            false => (
                Role::MinEntries,
                !shaper.defragments() && shaper.count(Role::MinEntries) > Some(1),
            ),
        };
        let Some(now) = shaper.count(role).filter(|&it| suits && it > 0) else {
            return Remedy::default();
        };
        // Where the cost of a record is a guess, the least that works in the run may not in NiFi.
        let multiples: &[u64] = if unknown && splits {
            &[100, 10]
        } else {
            &[10, 100]
        };
        let step = |to: u64| {
            let mut settings = Vec::from_iter(self.set_property(at, role, &to.to_string()));
            if !splits {
                let most = shaper.count(Role::MaxEntries).filter(|&it| it < to);
                settings.splice(
                    ..0,
                    most.and_then(|_| self.set_property(at, Role::MaxEntries, &to.to_string())),
                );
                let tight = |&it: &usize| {
                    (1..=to).contains(&window.document.connections[it].object_threshold)
                };
                let room = window.graph.feeds(at).filter(tight);
                settings.extend(room.filter_map(|it| {
                    self.set(self.queue(it), Name::ObjectThreshold, &(2 * to).to_string())
                }));
            }
            settings
        };
        let sizes = multiples
            .iter()
            .map(|it| it * now)
            .filter(|&it| it <= LARGEST);
        Remedy {
            steps: sizes.map(step).collect(),
            // Bundles that are already made on purpose are no cause, unless a larger one is known to pay.
            removes_cause: splits || (!unknown && !window.document.measurements.is_empty()),
            assumes: unknown.then(|| Statement::new(Assumption::Size, self.id())),
            ..Remedy::default()
        }
    }

    /// A batch shares the cost of a task among its FlowFiles.
    pub fn larger_batch(&self) -> Remedy {
        let (window, at) = (self.window, self.jam.culprit);
        let pays = window
            .processor(at)
            .filter(|it| it.spec().behaviour == Behaviour::Step)
            .and_then(|it| {
                let now = it.count(Role::Batch).filter(|&it| it > 0)?;
                let work = it.workload.service_time.secs() * now as f64;
                let waits = window.is_on_schedule(at) || it.workload.task_time.secs() * 5.0 > work;
                // A generator's batch is its load.
                (waits && (window.graph.index.is_fed(at) || it.workload.arrivals.is_some()))
                    .then_some(now)
            });
        let sizes = pays
            .into_iter()
            .flat_map(|now| [now * 10, now * 100])
            .filter(|&it| it <= LARGEST);
        let unknown = size_is_unknown(window, at) && !window.is_on_schedule(at);
        Remedy {
            assumes: unknown.then(|| Statement::new(Assumption::Size, self.id())),
            ..each(sizes.map(|to| self.set_property(at, Role::Batch, &to.to_string())))
        }
    }

    /// A bin for each value of the correlation attribute, or for each set of fragments under way.
    pub fn more_bins(&self, merge: usize) -> Remedy {
        let window = self.window;
        let Some(processor) = window.processor(merge) else {
            return Remedy::default();
        };
        let groups = |it| window.processor(it).map_or(0, |it| it.workload.groups);
        let tagger = window
            .graph
            .nearest_before(merge, &|it| groups(it) > 0)
            .filter(|_| !processor.defragments());
        let values = tagger.map_or(0, groups);
        let now = processor.count(Role::MaxBins).unwrap_or(1);
        // With a margin, since the most that were ever open is not the most there will be.
        let counts: &[u64] = match tagger {
            Some(_) => &[10, 25, 50, 100, 250, 500, 1_000, 2_500, LARGEST],
            None => &[100, 1_000, LARGEST],
        };
        let counts = counts
            .iter()
            .filter(|&&it| it > now && it >= values + values / 5);
        let least = processor.count(Role::MinEntries).unwrap_or(1);
        let step = |&bins: &u64| {
            let mut settings =
                Vec::from_iter(self.set_property(merge, Role::MaxBins, &bins.to_string()));
            // FlowFiles in a bin still count in their queue.
            for feed in window.graph.feeds(merge) {
                let threshold = window.document.connections[feed].object_threshold;
                if threshold > 0 && threshold <= values * least {
                    settings.extend(larger_thresholds(
                        window,
                        feed,
                        (2 * values * least).div_ceil(threshold),
                    ));
                }
            }
            settings
        };
        let steps: Vec<Vec<Setting>> = counts.take(3).map(step).collect();
        let id = &window.document.components[merge].id;
        let first = steps.first().and_then(|it| it.first()?.to.parse().ok());
        let guessed = first.filter(|_| tagger.is_some() && window.document.is_imported());
        Remedy {
            steps,
            removes_cause: true,
            assumes: guessed.map(|bins| Statement::new(Assumption::Values, id).with(bins, 0.0)),
            ..Remedy::default()
        }
    }

    /// Sends the fragments of one FlowFile to one node, just before they are merged.
    pub fn gather_fragments(&self) -> Vec<Remedy> {
        let feeds = || {
            self.window
                .graph
                .feeds(self.jam.culprit)
                .map(|it| self.queue(it))
        };
        let by_identifier = feeds().flat_map(|id| {
            // The attribute is a field only under this strategy.
            let attribute = Setting {
                owner: id.clone(),
                field: Some(Name::PartitioningAttribute.key()),
                from: String::new(),
                to: "split".into(),
            };
            [
                self.set(id, Name::LoadBalance, "PARTITION_BY_ATTRIBUTE"),
                Some(attribute),
            ]
        });
        let one_node = feeds().map(|id| self.set(id, Name::LoadBalance, "SINGLE_NODE"));
        let bins = self.more_bins(self.jam.culprit).steps;
        let with_bins = |mut remedy: Remedy| {
            let first = remedy.steps.first().cloned().unwrap_or_default();
            remedy
                .steps
                .extend(bins.iter().map(|it| [&first[..], it].concat()));
            remedy
        };
        vec![
            with_bins(together(by_identifier)),
            with_bins(together(one_node)),
        ]
    }

    /// Ever longer values of one of the culprit's periods.
    pub fn longer(&self, role: Role) -> Remedy {
        let at = self.jam.culprit;
        let now = self.window.processor(at).and_then(|it| it.period(role));
        let longer = now.into_iter().flat_map(|now| {
            [2, 5, 10].map(|it| Period::from_nanos(now.nanos().saturating_mul(it)))
        });
        each(longer.map(|to| self.set_property(at, role, &to.to_string())))
    }

    /// Lets a Wait pass over the FlowFiles whose signal has not come.
    pub fn penalize_signals(&self) -> Remedy {
        let penalty = |to| self.set_property(self.jam.culprit, Role::WaitPenalty, to);
        Remedy {
            caveat: Some(Caveat::StillWaits),
            ..each(["30 sec", "5 mins"].map(penalty))
        }
    }

    /// Lets the FlowFile that fails leave the head of the queue.
    pub fn route_failures(&self) -> Remedy {
        let (window, at) = (self.window, self.jam.culprit);
        let processor = window.processor(at).filter(|it| {
            it.workload.first_is_bad
                || (it.workload.failures_repeat && it.workload.failure_rate < 0.5)
        });
        let routes = processor.and_then(|it| it.spec().playing(Role::RollsBack)?.default);
        let is_real = !window.document.measurements.is_empty();
        Remedy {
            caveat: window
                .graph
                .drops_failures(window.document, at)
                .then_some(Caveat::DropsFailures),
            assumes: is_real.then(|| Statement::new(Assumption::BadFlowFile, self.id())),
            ..each([routes.and_then(|to| self.set_property(at, Role::RollsBack, to))])
        }
    }
}
