//! A compiled connection.

use headroom_flow::{Attribute, Document, Index, LoadBalance, Prioritizer};

use crate::{Amount, FOREVER, Time, draw::Draws, flowfiles::Batch};

#[derive(Clone, Debug, Default)]
pub(crate) struct Connection {
    pub index: usize,
    pub source: usize,
    pub destination: usize,
    /// A threshold that is off is the largest number.
    limit: Amount,
    expiration: u64,
    pub swap_threshold: u64,
    pub prioritizers: Vec<Prioritizer>,
    pub stamps_time: bool,
    /// Going through it starts another pass round a loop.
    pub closes_loop: bool,
    pub balance: LoadBalance,
    pub partitions_by: Attribute,
    /// It lies in a stateless group, where each transaction has a queue of its own.
    pub transactional: bool,
    /// The gated groups that it lies in.
    pub gates: Vec<usize>,
    pub draws: Draws,
}

impl Connection {
    #[inline]
    pub fn is_full(&self, size: Amount) -> bool {
        size.count >= self.limit.count || size.bytes >= self.limit.bytes
    }

    /// Reads all that a timed change can set.
    pub(super) fn configure(&mut self, document: &Document) {
        let written = &document.connections[self.index];
        let unless_off = |value: u64| if value == 0 { u64::MAX } else { value };
        self.limit = Amount {
            count: unless_off(written.object_threshold),
            bytes: unless_off(written.size_threshold.0),
        };
        self.expiration = unless_off(written.expiration.nanos());
        self.swap_threshold = document.settings.swap_threshold;
        self.prioritizers = written.prioritizers.clone();
        self.stamps_time = written.prioritizers.contains(&Prioritizer::FirstInFirstOut);
        self.balance = match document.cluster.nodes.len() {
            1 => LoadBalance::None,
            _ => written.load_balance,
        };
        self.partitions_by = written.partitions_by();
        if self.transactional {
            self.make_transactional();
        }
    }

    /// Such a queue has no thresholds, prioritizers, swapping or balancing (`StatelessFlowFileQueue`).
    pub(super) fn make_transactional(&mut self) {
        self.transactional = true;
        (self.limit.count, self.limit.bytes, self.swap_threshold) = (u64::MAX, u64::MAX, u64::MAX);
        (self.prioritizers, self.stamps_time) = (Vec::new(), false);
        self.balance = LoadBalance::None;
    }

    pub fn is_self_loop(&self) -> bool {
        self.source == self.destination
    }

    pub fn expires(&self) -> bool {
        self.expiration != FOREVER
    }

    /// Age counts from a FlowFile's creation, not from when it joined this queue.
    #[inline]
    pub fn has_expired(&self, batch: &Batch, now: Time) -> bool {
        now - batch.traits.entry > self.expiration
    }
}

pub(super) fn compile(document: &Document, index: &Index) -> Vec<Connection> {
    let connection = |(at, closes_loop): (usize, bool)| {
        let mut connection = Connection {
            index: at,
            source: index.ends[at].0,
            destination: index.ends[at].1,
            closes_loop,
            draws: Draws::new(document.seed, document.connections[at].id.as_str()),
            ..Connection::default()
        };
        connection.configure(document);
        connection
    };
    let closing = loop_closers(index).into_iter();
    closing.enumerate().map(connection).collect()
}

/// The back edges of a depth-first search from the sources: every loop has one.
fn loop_closers(index: &Index) -> Vec<bool> {
    let components = index.inputs.len();
    let mut closing = vec![false; index.ends.len()];
    let mut seen = vec![false; components];
    let mut on_path = vec![false; components];
    for start in (0..components)
        .filter(|&at| !index.is_fed(at))
        .chain(0..components)
    {
        let mut path = if seen[start] {
            vec![]
        } else {
            vec![(start, 0)]
        };
        while let Some((at, done)) = path.pop() {
            seen[at] = true;
            on_path[at] = done < index.outputs[at].len();
            if let Some(&connection) = index.outputs[at].get(done) {
                let next = index.ends[connection].1;
                closing[connection] = on_path[next];
                path.push((at, done + 1));
                path.extend((!seen[next]).then_some((next, 0)));
            }
        }
    }
    closing
}
