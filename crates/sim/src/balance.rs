//! Load balancing between nodes (`SocketLoadBalancedFlowFileQueue`).

use headroom_flow::LoadBalance;

use crate::{
    Amount, MILLISECOND, SECOND, Time,
    agenda::{Kind, Rank},
    draw::mix,
    flowfiles::Batch,
    plan::{Connection, Plan},
    queue::Place,
    spool::Spool,
    world::World,
};

/// From being queued to reaching the other node.
const TRANSFER_TIME: u64 = 10 * MILLISECOND;
const TRANSFER: Amount = Amount {
    count: 1_000,
    bytes: 10_000_000,
};
/// How long a sender leaves alone a node that refused.
const PAUSE: u64 = SECOND;

#[derive(Clone, Debug, Default, Hash)]
struct Lane {
    batches: Spool,
    /// When it next sends, if it holds anything.
    due: Time,
}

/// What waits on one node to go to the others. It counts against the sender's thresholds.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Outbox {
    lanes: Vec<Lane>,
    pub amount: Amount,
    /// The node whose turn it is.
    turn: usize,
}

impl Outbox {
    pub fn clear(&mut self) -> Amount {
        for lane in &mut self.lanes {
            lane.batches = Spool::default();
        }
        std::mem::take(&mut self.amount)
    }

    pub fn spools(&self) -> impl Iterator<Item = &Spool> {
        self.lanes.iter().map(|lane| &lane.batches)
    }

    /// The next part of a transfer that already carries `sent`.
    fn next(&mut self, target: usize, sent: Amount) -> Option<Batch> {
        let batches = &mut self.lanes[target].batches;
        let head = batches
            .front()
            .filter(|_| sent.count < TRANSFER.count && sent.bytes < TRANSFER.bytes)?;
        let by_size = (TRANSFER.bytes - sent.bytes).div_ceil(head.traits.size.max(1));
        let batch = batches.pop(by_size.min(TRANSFER.count - sent.count))?;
        self.amount -= batch.amount();
        Some(batch)
    }
}

impl World {
    fn outbox(&mut self, at: Place) -> &mut Outbox {
        let lanes = self.nodes.len();
        self.queues[at.index].outbox.get_or_insert_with(|| {
            Box::new(Outbox {
                lanes: vec![Lane::default(); lanes],
                ..Outbox::default()
            })
        })
    }

    /// Picks a node for each FlowFile of a batch that is already counted in the sender's queue.
    pub fn balance(&mut self, plan: &Plan, at: Place, mut batch: Batch) {
        let nodes = self.nodes.len();
        let (first, shares) = match at.connection.balance {
            LoadBalance::None => (at.node, 1),
            LoadBalance::SingleNode => (0, 1),
            LoadBalance::PartitionByAttribute => {
                let attribute = at.connection.partitions_by;
                let node_of =
                    |batch: &Batch| (mix(batch.value_of(attribute).into()) % nodes as u64) as usize;
                if batch.differs_by(attribute) {
                    return batch
                        .pieces()
                        .for_each(|it| self.send_to(plan, at, node_of(&it), &it));
                }
                (node_of(&batch), 1)
            }
            LoadBalance::RoundRobin => {
                let outbox = self.outbox(at);
                let first = outbox.turn;
                outbox.turn = (first + (batch.count % nodes as u64) as usize) % nodes;
                (first, batch.count.min(nodes as u64) as usize)
            }
        };
        for share in 0..shares {
            let part = batch.take(batch.count.div_ceil((shares - share) as u64));
            self.send_to(plan, at, (first + share) % nodes, &part);
        }
    }

    fn send_to(&mut self, plan: &Plan, at: Place, target: usize, batch: &Batch) {
        if target == at.node {
            self.offer(plan, at, batch, batch.count);
        } else {
            self.post(at, target, batch);
        }
    }

    /// A new strategy picks a node afresh for all that is queued and not in work (`StandardRebalancingPartition`).
    pub fn rebalance(&mut self, plan: &Plan, before: &Connection) {
        let strategy = |it: &Connection| (it.balance, it.partitions_by);
        let connection = &plan.connections[before.index];
        for node in (0..self.nodes.len()).filter(|_| strategy(before) != strategy(connection)) {
            let at = plan.place(node, connection.index);
            let waiting = std::mem::take(&mut self.queues[at.index].waiting);
            let outbox = self.outbox(at);
            let unsent: Vec<Spool> = outbox.spools().cloned().collect();
            outbox.clear();
            for batch in waiting.iter().chain(unsent.iter().flat_map(Spool::iter)) {
                self.balance(plan, at, batch);
                self.effort += 1;
            }
        }
    }

    fn post(&mut self, at: Place, target: usize, batch: &Batch) {
        let due = self.now + TRANSFER_TIME;
        let outbox = self.outbox(at);
        outbox.amount += batch.amount();
        let lane = &mut outbox.lanes[target];
        let idle = lane.batches.is_empty();
        lane.batches.push(batch);
        if idle {
            lane.due = due;
            self.agenda
                .add(due, Rank::new(Kind::Transfer, at.index, target));
        }
    }

    pub fn transfer(&mut self, plan: &Plan, queue: usize, target: usize) {
        let from = plan.place_of(queue);
        let to = plan.place(target, from.connection.index);
        let due = self.outbox(from).lanes[target].due;
        if due != self.now {
            return;
        }

        // A receiver goes by its local part alone.
        let receiver = &self.queues[to.index];
        let local = receiver.size
            - receiver
                .outbox
                .as_ref()
                .map_or(Amount::default(), |it| it.amount);
        let refused = to.connection.is_full(local);
        let mut sent = Amount::default();
        while !refused && let Some(batch) = self.outbox(from).next(target, sent) {
            sent += batch.amount();
            self.grow(plan, to, batch.amount());
            self.offer(plan, to, &batch, batch.count);
            self.shrink(plan, from, batch.amount());
        }

        let next = self.now + if refused { PAUSE } else { TRANSFER_TIME };
        let lane = &mut self.outbox(from).lanes[target];
        lane.due = if lane.batches.is_empty() {
            Time::NEVER
        } else {
            next
        };
        let due = lane.due;
        self.agenda
            .add(due, Rank::new(Kind::Transfer, queue, target));
    }
}
