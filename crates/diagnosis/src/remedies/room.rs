//! Remedies that make room in a queue.

use headroom_flow::{Bytes, Period, fields::Name, types::Role};

use super::{Adviser, Remedy, discarding, each, together};
use crate::{Caveat, Setting, graph::rejoins, risks::huge_bin, window::Window};

/// Multiplies the thresholds that the queue would then meet.
pub fn larger_thresholds(window: &Window, at: usize, times: u64) -> Vec<Setting> {
    let (connection, peak) = (&window.document.connections[at], window.queues[at].end.peak);
    let (count, size) = (connection.object_threshold, connection.size_threshold.0);
    let used = |amount: u64, threshold: u64| match threshold {
        0 => 0.0,
        _ => amount as f64 / threshold as f64,
    };
    let (by_count, by_size) = (used(peak.count, count), used(peak.bytes, size));
    let larger = |used: f64, field: Name, to: String| {
        let binds = used * times as f64 > by_count.max(by_size);
        Setting::of(window.document, &connection.id, field.key(), &to).filter(|_| binds)
    };
    let (count, size) = (
        count.saturating_mul(times),
        Bytes(size.saturating_mul(times)),
    );
    let settings = [
        larger(by_count, Name::ObjectThreshold, count.to_string()),
        larger(by_size, Name::SizeThreshold, size.to_string()),
    ];
    settings.into_iter().flatten().collect()
}

pub fn no_thresholds(window: &Window, at: usize) -> Vec<Setting> {
    let queue = &window.document.connections[at].id;
    let off = [(Name::ObjectThreshold, "0"), (Name::SizeThreshold, "0 B")].into_iter();
    off.filter_map(|(field, to)| Setting::of(window.document, queue, field.key(), to))
        .collect()
}

impl Adviser<'_> {
    /// Only for a dead end, since nothing there would have been delivered.
    pub fn expire(&self, queues: &[usize]) -> Remedy {
        let step = |to| {
            together(
                queues
                    .iter()
                    .map(|&it| self.set(self.queue(it), Name::Expiration, to)),
            )
            .steps
        };
        let mut steps: Vec<_> = ["5 mins", "1 min", "10 sec"]
            .into_iter()
            .flat_map(step)
            .collect();
        // Where nothing reads, expired FlowFiles go only every 30 seconds, and must fit until then.
        let roomy = |last: &Vec<Setting>| {
            let room = self.grow(queues).steps.into_iter().skip(2);
            room.map(|more| [last.clone(), more].concat())
                .collect::<Vec<_>>()
        };
        steps.extend(steps.last().map(roomy).unwrap_or_default());
        discarding(Remedy {
            steps,
            ..Remedy::default()
        })
    }

    pub fn enlarge(&self, at: usize, times: u64) -> Remedy {
        Remedy {
            enlarges: Some(at),
            ..together(
                larger_thresholds(self.window, at, times)
                    .into_iter()
                    .map(Some),
            )
        }
    }

    /// Ever more room, for a jam that only needs a certain amount to fit.
    pub fn grow(&self, queues: &[usize]) -> Remedy {
        let step = |times| {
            queues
                .iter()
                .flat_map(|&it| larger_thresholds(self.window, it, times))
                .collect()
        };
        let mut steps: Vec<Vec<_>> = [2, 5, 10, 100].map(step).into();
        steps.retain(|it| !it.is_empty());
        Remedy {
            steps,
            ..Remedy::default()
        }
    }

    /// A loop cannot lock if the queue that leads back can always take more.
    pub fn unlock(&self) -> Vec<Remedy> {
        let Some(&back) = self.jam.cycle.last() else {
            return Vec::new();
        };
        vec![
            Remedy {
                caveat: Some(Caveat::NoLimit),
                ..together(no_thresholds(self.window, back).into_iter().map(Some))
            },
            Remedy {
                caveat: Some(Caveat::CanRecur),
                ..self.enlarge(back, 10)
            },
        ]
    }

    pub fn free_merge(&self, inputs: &[usize]) -> Vec<Remedy> {
        let Some(merge) = self.window.processor(self.jam.culprit) else {
            return Vec::new();
        };
        let age = merge.period(Role::MaxBinAge);
        let shorter = |to: &&str| age.is_none_or(|age| to.parse().is_ok_and(|to: Period| to < age));
        let ages = ["5 mins", "1 min", "20 sec", "5 sec", "1 sec"]
            .into_iter()
            .filter(shorter);
        vec![
            // An age would send unfinished sets of fragments to failure.
            each(
                ages.filter(|_| !rejoins(merge))
                    .map(|to| self.set_property(self.jam.culprit, Role::MaxBinAge, to)),
            ),
            // Room for a huge bin would only move the trouble to the heap.
            self.grow(if huge_bin(self.window.document, merge).is_some() {
                &[]
            } else {
                inputs
            }),
        ]
    }
}
