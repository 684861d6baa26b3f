//! The fixes for messages that are lost before a listener.

use headroom_flow::{fields::Name, types::Role};

use crate::{
    Cause, Caveat, Fix, Outcome, Setting,
    jams::{Jam, jams},
    remedies::larger_thresholds,
    runner::Extent,
    trials::Trials,
    window::Window,
};

/// How many times as much room is tried.
const MULTIPLES: [u64; 6] = [2, 5, 10, 20, 50, 100];

/// The two smallest multiples of `room` that would also hold `lost`, or else the largest.
fn multiples(room: u64, lost: u64) -> impl Iterator<Item = u64> {
    let short = MULTIPLES.partition_point(|times| room.saturating_mul(times - 1) < lost);
    let first = short.min(MULTIPLES.len() - 1);
    MULTIPLES.into_iter().skip(first).take(2)
}

fn lost(window: &Window, listener: usize) -> u64 {
    window.steps[listener].end.outside.map_or(0, |it| it.lost)
}

fn judged(settings: Vec<Setting>, lost: u64) -> Fix {
    let outcome = match lost {
        0 => Outcome::Cures(Some(0)),
        _ => Outcome::NoHelp,
    };
    Fix {
        still_lost: Some(lost),
        ..Fix::new(settings, outcome)
    }
}

/// Whether a jam that does not end by itself keeps the listener from reading.
pub(crate) fn keeps_back(jam: &Jam, window: &Window, listener: usize) -> bool {
    jam.cause != Cause::Draining && (jam.culprit == listener || jam.holds(window, listener))
}

impl Trials<'_> {
    /// Whether the fix of a lasting jam also ends the loss.
    pub async fn end_loss(&self, listener: usize, fix: Fix) -> Option<Fix> {
        let watched = self.with(&fix.settings).await?;
        let lost = Window::new(self.base.graph, &watched).steps[listener].lost;
        (lost == 0).then(|| Fix {
            caveat: fix.caveat,
            assumes: fix.assumes,
            ..judged(fix.settings, 0)
        })
    }

    /// Room to ride out an outage or a burst: in the queues after the listener, or in its buffer.
    pub async fn absorb_loss(&self, listener: usize) -> Vec<Fix> {
        let (base, lost) = (self.base, lost(self.base, listener));
        let exits = base.graph.exits(listener);
        let full: Vec<_> = exits
            .filter(|&it| base.queues[it].end.full_nanos > 0)
            .collect();
        let room = full.iter().map(|&it| base.queues[it].end.peak.count).min();
        let per_node = lost / base.nodes() as u64;
        let thresholds = |times| {
            let larger = |&it: &usize| larger_thresholds(base, it, times);
            full.iter().flat_map(larger).collect()
        };
        let steps = room.map(|room| multiples(room, per_node).map(thresholds).collect());
        let mut fixes = Vec::new();
        fixes.extend(
            self.first_to_absorb(listener, steps.unwrap_or_default())
                .await,
        );

        let steps = self.larger_buffers(listener, per_node).unwrap_or_default();
        fixes.extend(self.first_to_absorb(listener, steps).await.map(|it| Fix {
            caveat: Some(Caveat::InMemory),
            ..it
        }));
        fixes
    }

    /// Only where NiFi has a property for the buffer.
    fn larger_buffers(&self, listener: usize, lost: u64) -> Option<Vec<Vec<Setting>>> {
        let (document, processor) = (self.base.document, self.base.processor(listener)?);
        let field = Name::Property.of(processor.spec().playing(Role::Buffer)?.key);
        let (owner, room) = (
            &document.components[listener].id,
            processor.count(Role::Buffer)?,
        );
        let step = |times| {
            let to = room.saturating_mul(times).to_string();
            Some(vec![Setting::of(document, owner, field.clone(), &to)?])
        };
        multiples(room, lost).map(step).collect()
    }

    /// What is lost stays lost, so each step is run from the start, for as long as the first run.
    async fn first_to_absorb(&self, listener: usize, steps: Vec<Vec<Setting>>) -> Option<Fix> {
        let limit = Extent {
            until: self.base.end().now(),
            soft: u64::MAX,
            ..self.limit
        };
        let mut last = None;
        for settings in steps.into_iter().take_while(|_| self.may_start()) {
            let watched = self.with_from_start(&settings, limit).await;
            let after = Window::new(self.base.graph, &watched);
            let lost = lost(&after, listener);
            // Room for a backlog that goes on growing would only put the loss off.
            let put_off = || {
                jams(&after)
                    .iter()
                    .any(|it| keeps_back(it, &after, listener))
            };
            if watched.end.now() < limit.until || (lost == 0 && put_off()) {
                break;
            }
            last = Some(Fix {
                from_start: true,
                ..judged(settings, lost)
            });
            if lost == 0 {
                break;
            }
        }
        last
    }
}
