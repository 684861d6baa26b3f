//! The processors that match FlowFiles with each other, each written as NiFi's own loop is.
//! A FlowFile's serial is its signal, its fragment identifier and its order.

use std::collections::BTreeMap;

use super::{FlowFile, MS, Nifi, Role, Session};

const SECOND: u64 = 1_000 * MS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// UpdateAttribute, which makes each FlowFile the first of two fragments.
    Stamp,
    Notify,
    Wait {
        keep: bool,
        penalty: Option<u64>,
        expiration: u64,
    },
    /// JoinEnrichment, or MergeContent under Defragment.
    Pair {
        join: bool,
        bins: usize,
        age: u64,
    },
    Records {
        least: usize,
        most: usize,
        age: u64,
    },
    Order {
        timeout: u64,
    },
    /// A stateless group of so many processors in a line.
    Transaction {
        steps: usize,
        timeout: u64,
    },
}

#[derive(Default)]
pub(super) struct State {
    penalties: BTreeMap<usize, u64>,
    next_in_order: usize,
}

type Bin = (u64, Vec<(usize, FlowFile)>);

impl FlowFile {
    fn has_waited(&mut self, now: u64, limit: u64) -> bool {
        now > *self
            .waiting_since
            .get_or_insert(now / SECOND * SECOND + SECOND)
            + limit
    }
}

impl Nifi {
    fn first_with_a_signal_to_look_at(&self, p: usize, c: usize) -> Option<usize> {
        let penalties = &self.units[p].control.penalties;
        let open = self.waiting[c].iter().enumerate().filter(|(_, it)| {
            it.penalized_until <= self.now
                && penalties.get(&it.serial).is_none_or(|&end| end <= self.now)
        });
        Some(open.min_by_key(|(_, it)| (it.entry, it.serial))?.0)
    }

    pub(super) fn control_finds_work(&self, p: usize, control: Control) -> bool {
        let (readable, bins) = (self.readable(&self.pollable(p)), &self.units[p].bins);
        let any = |least: usize, age: u64| {
            bins.iter()
                .any(|it| it.1.len() >= least || self.now - it.0 > age)
        };
        match control {
            Control::Wait { .. } => self
                .pollable(p)
                .iter()
                .any(|&c| self.first_with_a_signal_to_look_at(p, c).is_some()),
            Control::Pair {
                bins: most, age, ..
            } => readable || bins.len() > most || any(2, age),
            Control::Records { least, age, .. } => readable || any(least, age),
            _ => readable,
        }
    }

    /// Returns how many times its service time the trigger takes.
    pub(super) fn control(&mut self, p: usize, control: Control, session: &mut Session) -> usize {
        match control {
            Control::Wait {
                keep,
                penalty,
                expiration,
            } => self.wait(p, session, keep, penalty, expiration),
            Control::Pair { join, bins, age } => self.pair(p, session, join, bins, age),
            Control::Records { least, most, age } => {
                self.merge_records(p, session, least, most, age)
            }
            Control::Order { timeout } => self.enforce_order(p, session, timeout),
            Control::Transaction { steps, timeout } => {
                let (c, flowfile) = self.get(p, 1)[0];
                let it = &self.processors[p];
                let late = (1..=steps)
                    .find(|&done| it.task_time + done as u64 * it.service_time > timeout);
                match late {
                    Some(_) => session.returned.push((c, flowfile, 30 * SECOND)),
                    None => self.work(p, session, c, flowfile),
                }
                late.unwrap_or(steps)
            }
            Control::Stamp | Control::Notify => {
                let (c, flowfile) = self.get(p, 1)[0];
                self.work(p, session, c, flowfile);
                1
            }
        }
    }

    pub(super) fn commit_control(&mut self, p: usize, session: &mut Session) {
        if self.processors[p].role == Role::Control(Control::Notify) {
            self.signals
                .extend(session.consumed.iter().map(|it| it.1.serial));
        }
        for (c, flowfile) in session.kept.drain(..) {
            self.figures[p].input += 1;
            self.waiting[c].push(flowfile);
        }
    }

    fn wait(
        &mut self,
        p: usize,
        session: &mut Session,
        keep: bool,
        penalty: Option<u64>,
        expiration: u64,
    ) -> usize {
        let (inputs, turn) = (self.pollable(p), self.units[p].turn);
        let mut in_turn = (0..inputs.len()).map(|tried| inputs[(turn + tried) % inputs.len()]);
        let (c, place) = in_turn
            .find_map(|c| Some((c, self.first_with_a_signal_to_look_at(p, c)?)))
            .unwrap();
        self.units[p].turn = (turn + 1) % self.select(|_, it| it.to == p).len();

        let mut flowfile = self.waiting[c].remove(place);
        let expired = flowfile.has_waited(self.now, expiration);
        let signal = self
            .signals
            .iter()
            .position(|&it| it == flowfile.serial)
            .filter(|_| !expired);
        match signal {
            Some(at) => _ = self.signals.remove(at),
            None => self.units[p]
                .control
                .penalties
                .extend(penalty.map(|it| (flowfile.serial, self.now + it))),
        }
        if keep && !expired && signal.is_none() {
            session.kept.push((c, flowfile));
        } else {
            session.consumed.push((c, flowfile));
            session
                .sent
                .extend((!expired).then_some((signal.is_none(), flowfile)));
        }
        1
    }

    /// The `turn`th bin that this trigger closes.
    fn bundle(&self, session: &mut Session, (_, bin): Bin, turn: usize) {
        let bundle = FlowFile {
            size: bin.iter().map(|it| it.1.size).sum(),
            entry: self.now + turn as u64,
            ..bin[0].1
        };
        session.sent.push((
            false,
            FlowFile {
                penalized_until: 0,
                ..bundle
            },
        ));
        session.consumed.extend(bin);
    }

    fn pair(
        &mut self,
        p: usize,
        session: &mut Session,
        join: bool,
        most: usize,
        age: u64,
    ) -> usize {
        let mut binned = 0;
        while self.units[p].bins.len() <= most && self.readable(&self.pollable(p)) {
            for taken in self.get(p, 1_000) {
                binned += 1;
                let bins = &mut self.units[p].bins;
                match bins
                    .iter_mut()
                    .find(|it| it.1[0].1.serial == taken.1.serial)
                {
                    Some((_, bin)) => bin.push(taken),
                    None => bins.push((self.now, vec![taken])),
                }
            }
        }
        let is_ready = |it: &Bin| it.1.len() == 2 || self.now - it.0 > age;
        let (ready, mut open): (Vec<_>, Vec<_>) =
            self.units[p].bins.iter().cloned().partition(is_ready);
        if ready.is_empty() && open.len() > most {
            let evicted = if join {
                &mut session.kept
            } else {
                &mut session.consumed
            };
            evicted.extend(open.remove(0).1);
        }
        for (turn, bin) in ready.into_iter().enumerate() {
            match bin.1.len() {
                2 => self.bundle(session, bin, turn),
                _ => session.consumed.extend(bin.1),
            }
        }
        self.units[p].bins = open;
        binned
    }

    /// It has a schedule, and so reads until nothing is left or its output is full.
    fn merge_records(
        &mut self,
        p: usize,
        session: &mut Session,
        least: usize,
        most: usize,
        age: u64,
    ) -> usize {
        let (mut binned, mut bin) = (0, self.units[p].bins.pop());
        let out = self.select(|_, it| it.from == p)[0];
        let has_room = |nifi: &Self, session: &Session| {
            let bytes: u64 = session.sent.iter().map(|it| it.1.size).sum();
            let (size, limits) = (nifi.sizes[out], &nifi.connections[out]);
            size.0 + session.sent.len() < limits.max_count && size.1 + bytes < limits.max_bytes
        };
        while self.readable(&self.pollable(p)) && has_room(self, session) {
            for taken in self.get(p, 250) {
                binned += 1;
                bin.get_or_insert((self.now, Vec::new())).1.push(taken);
                if let Some(closed) = bin.take_if(|it| it.1.len() >= most || self.now - it.0 > age)
                {
                    self.bundle(session, closed, session.sent.len());
                }
            }
        }
        if let Some(closed) =
            bin.take_if(|it| (binned == 0 && it.1.len() >= least) || self.now - it.0 > age)
        {
            self.bundle(session, closed, session.sent.len());
        }
        self.units[p].bins.extend(bin);
        session.yields = binned == 0;
        binned
    }

    /// What overtakes or is skipped is auto-terminated.
    fn enforce_order(&mut self, p: usize, session: &mut Session, timeout: u64) -> usize {
        let mut taken = self.get(p, 1_000);
        taken.sort_by_key(|it| it.1.serial);
        for &(c, mut flowfile) in &taken {
            let (late, next) = (
                flowfile.has_waited(self.now, timeout),
                &mut self.units[p].control.next_in_order,
            );
            session.consumed.push((c, flowfile));
            if flowfile.serial == *next || (flowfile.serial > *next && !late) {
                session.sent.push((flowfile.serial != *next, flowfile));
            }
            if flowfile.serial == *next || (flowfile.serial > *next && late) {
                *next = flowfile.serial + 1;
            }
        }
        taken.len()
    }
}
