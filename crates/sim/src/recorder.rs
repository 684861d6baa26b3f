//! Keeping the figures: the five-minute sums, NiFi's status snapshots, and a point a second for charts.
//!
//! Only what has changed is visited, so an idle part of the flow costs nothing.

use serde::{Deserialize, Serialize};

use crate::{
    Amount, Fill, History, Level, OutsideStatus, Overview, SECOND, Snapshot, Time, Traffic, Waits,
    Work,
    agenda::{Kind, Rank},
    ledger::Fate,
    meter::Log,
    plan::Plan,
    queue::MAX_BURDEN,
    world::World,
};

/// How often NiFi's analytics reads the five-minute sums.
const REFRESH_PERIOD: u64 = 15 * SECOND;

#[derive(Clone, Debug)]
pub(crate) struct Recorder {
    pub work: Log<Work>,
    pub waits: Log<Waits>,
    pub traffic: Log<Traffic>,
    /// One for each queue.
    pub notes: Vec<Note>,
    /// The queues whose next snapshot or refresh may differ from their last.
    watched: Vec<usize>,
    /// Not yet handed to the history.
    pub fills: Vec<Fill>,
    pub last_refresh: Time,
    last_snapshot: Time,
    next_snapshot: Time,
    /// Of all queues.
    burden: usize,
}

/// What the recorder knows of a queue.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Note {
    /// At the end of the last second.
    size: Amount,
    burden: usize,
    in_heap: u64,
    watched: bool,
    /// At the last refresh.
    pub refreshed: (Amount, Traffic),
}

impl Recorder {
    pub fn new(units: usize, queues: usize) -> Self {
        Self {
            work: Log::new(units),
            waits: Log::new(units),
            traffic: Log::new(queues),
            notes: vec![Note::default(); queues],
            watched: Vec::new(),
            fills: Vec::new(),
            last_refresh: Time::ZERO,
            last_snapshot: Time::ZERO,
            next_snapshot: Time::ZERO,
            burden: 0,
        }
    }

    /// A copy without the notes and the sums, which a checkpoint packs.
    pub fn without_tables(&self) -> Self {
        Self {
            work: self.work.without_sums(),
            waits: self.waits.without_sums(),
            traffic: self.traffic.without_sums(),
            notes: Vec::new(),
            watched: self.watched.clone(),
            fills: self.fills.clone(),
            ..*self
        }
    }

    fn watch_changed(&mut self) {
        for &index in &self.traffic.changed {
            if !std::mem::replace(&mut self.notes[index].watched, true) {
                self.watched.push(index);
            }
        }
    }

    /// In bytes, leaving out what it shares with a copy made at `shared_until`.
    pub fn memory(&self, shared_until: Time) -> usize {
        self.work.memory(shared_until)
            + self.waits.memory(shared_until)
            + self.traffic.memory(shared_until)
            + size_of_val(&self.notes[..])
            + size_of_val(&self.watched[..])
    }
}

fn over_nodes(plan: &Plan, connection: usize, size: impl Fn(usize) -> Amount) -> Amount {
    let nodes = 0..plan.document.cluster.nodes.len();
    nodes.fold(Amount::default(), |sum, node| {
        sum + size(plan.place(node, connection).index)
    })
}

impl World {
    /// A queue is about to change for the first time in this second.
    #[cold]
    pub fn note_traffic(&mut self, queue: usize) {
        self.open_second();
        self.queues[queue].meter.touched = true;
        self.recorder.traffic.changed.push(queue);
    }

    /// The same for the work of a unit.
    #[cold]
    pub fn note_work(&mut self, unit: usize) {
        self.open_second();
        self.units[unit].meter.touched = true;
        self.recorder.work.changed.push(unit);
    }

    /// Call after the task's work is booked, which opens the second.
    #[inline(never)]
    pub fn book_waits(&mut self, unit: usize, waits: Waits) {
        let meter = &mut self.units[unit].waits;
        if !std::mem::replace(&mut meter.touched, true) {
            self.recorder.waits.changed.push(unit);
        }
        meter.counted += waits;
    }

    fn open_second(&mut self) {
        if self.recorder.traffic.changed.is_empty() && self.recorder.work.changed.is_empty() {
            self.slide_windows();
            let end = self.now.next_multiple(SECOND);
            self.agenda.add(end, Rank::new(Kind::Tick, 0, 0));
        }
    }

    /// Brings the five-minute sums up to now. A refresh that has passed is made up for, which is
    /// exact because this comes before the first change of each second.
    pub fn slide_windows(&mut self) {
        let recorder = &mut self.recorder;
        let refresh = self.now.floor(REFRESH_PERIOD);
        if std::mem::replace(&mut recorder.last_refresh, refresh) != refresh {
            recorder.traffic.slide_to(refresh);
            for &index in &recorder.watched {
                let recent = recorder.traffic.read(index, &Default::default()).recent;
                let note = &mut recorder.notes[index];
                note.refreshed = (note.size, recent);
            }
        }
        recorder.traffic.slide_to(self.now);
        recorder.work.slide_to(self.now);
        recorder.waits.slide_to(self.now);
    }

    /// A second in which something changed has ended.
    pub fn tick(&mut self, plan: &Plan, history: &mut History) {
        let (now, recorder) = (self.now, &mut self.recorder);
        let take_work = |index: usize| std::mem::take(&mut self.units[index].meter);
        recorder.work.close(now, take_work);
        recorder
            .waits
            .close(now, |index| std::mem::take(&mut self.units[index].waits));
        if recorder.traffic.changed.is_empty() {
            return;
        }

        recorder.watch_changed();
        recorder.traffic.close(now, |index| {
            let (queue, note) = (&self.queues[index], &mut recorder.notes[index]);
            let heap = &mut self.nodes[index / plan.connections.len()].heap;
            heap.follow(
                std::mem::replace(&mut note.in_heap, queue.in_heap()),
                queue.in_heap(),
            );
            let burden = queue.burden();
            recorder.burden =
                recorder.burden + burden - std::mem::replace(&mut note.burden, burden);
            if std::mem::replace(&mut note.size, queue.size) != queue.size && history.wants(now) {
                let connection = plan.place_of(index).connection.index;
                let queued = over_nodes(plan, connection, |at| self.queues[at].size);
                history.add_level(connection, Level { time: now, queued });
            }
            std::mem::take(&mut self.queues[index].meter)
        });
        self.nodes
            .iter_mut()
            .for_each(|node| node.heap.note_peak(0));
        if recorder.burden > MAX_BURDEN {
            let largest = (0..self.queues.len()).max_by_key(|&at| recorder.notes[at].burden);
            self.runaway = largest.map(|queue| plan.place_of(queue).connection.index);
        }
        self.record_overview(history);
    }

    /// Sets the next snapshot by the frequency in force.
    pub fn plan_snapshot(&mut self, plan: &Plan) {
        let frequency = plan
            .document
            .settings
            .snapshot_frequency
            .nanos()
            .max(SECOND);
        let due = (self.recorder.last_snapshot + frequency).max(self.now);
        if due != self.recorder.next_snapshot {
            self.recorder.next_snapshot = due;
            self.agenda.add(due, Rank::new(Kind::Snapshot, 0, 0));
        }
    }

    pub fn snapshot(&mut self, plan: &Plan, history: &mut History) {
        let now = self.now;
        if now != self.recorder.next_snapshot {
            return;
        }
        self.slide_windows();
        let recorder = &mut self.recorder;
        recorder.watch_changed();

        let wanted = history.wants(now);
        if wanted {
            history.add_snapshot_time(now);
        }
        // An edit of the past can cut a thinned series short of its last change. This mends it.
        for &index in recorder.watched.iter().filter(|_| wanted) {
            let connection = plan.place_of(index).connection.index;
            let queued = over_nodes(plan, connection, |at| recorder.notes[at].size);
            history.add_level(connection, Level { time: now, queued });
        }
        recorder.watched.retain(|&index| {
            let (queue, note) = (&self.queues[index], &mut recorder.notes[index]);
            let snapshot = Snapshot {
                time: now,
                queued: queue.size,
                recent: recorder.traffic.read(index, &queue.meter).recent,
            };
            if wanted {
                let at = plan.place_of(index);
                history.add_snapshot(at.connection.index, at.node, snapshot);
            }
            let at_rest = (queue.size, Traffic::default());
            note.watched = snapshot.recent != at_rest.1 || note.refreshed != at_rest;
            note.watched
        });
        self.record_overview(history);
        self.recorder.last_snapshot = now;
        self.plan_snapshot(plan);
    }

    fn record_overview(&mut self, history: &mut History) {
        self.catch_up_outside();
        if history.wants(self.now) {
            let outside = self.outside_total();
            history.add_overview(Overview {
                time: self.now,
                queued: self.nodes.iter().map(|node| node.queued.count).sum(),
                delivered: self.ledger.of(Fate::Delivered).count,
                latency_seconds: self.ledger.latency_sum / 1e9,
                discarded: self.ledger.of(Fate::Discarded).count,
                expired: self.ledger.of(Fate::Expired).count,
                lag: outside.waiting,
                lost: outside.lost,
            });
        }
    }

    pub fn catch_up_outside(&mut self) {
        for outside in &mut self.outsides {
            self.effort += outside.catch_up(self.now);
        }
    }

    pub fn outside_total(&self) -> OutsideStatus {
        let mut total = OutsideStatus::default();
        for status in self.outsides.iter().map(|outside| outside.status) {
            total.arrived = total.arrived.saturating_add(status.arrived);
            total.waiting = total.waiting.saturating_add(status.waiting);
            total.lost = total.lost.saturating_add(status.lost);
            total.refused = total.refused.saturating_add(status.refused);
        }
        total
    }
}
