//! A simulation put away for later, with all that grows with the flow or its queues packed.

use crate::{
    Activity, LimitStatus, Simulation, Time, Traffic, Waits, Work,
    flowfiles::Batch,
    meter::Sums,
    pack::{pack, unpack},
    queue::Queue,
    recorder::Note,
    shelf::Shelf,
    spool::Spool,
    world::{Unit, World},
};

/// Several times smaller than a clone, and slower to go back to.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    /// Without what follows.
    rest: Simulation,
    units: Shelf<Unit>,
    queues: Shelf<Queue>,
    /// The active batches of each queue that has any.
    lists: Vec<(usize, [Box<[u8]>; 2])>,
    work: Shelf<Sums<Work>>,
    waits: Shelf<Sums<Waits>>,
    traffic: Shelf<Sums<Traffic>>,
    notes: Shelf<Note>,
}

impl Simulation {
    pub fn checkpoint(&self) -> Checkpoint {
        let (world, recorder) = (&self.world, &self.world.recorder);
        let rest = World {
            agenda: world.agenda.clone(),
            units: Vec::new(),
            queues: Vec::new(),
            nodes: world.nodes.clone(),
            outsides: world.outsides.clone(),
            limits: world.limits.clone(),
            signals: world.signals.clone(),
            spare_sessions: Vec::new(),
            ledger: world.ledger.clone(),
            recorder: recorder.without_tables(),
            ..*world
        };
        let lists = (world.queues.iter().enumerate())
            .map(|(at, queue)| (at, queue.waiting.lists()))
            .filter(|(_, lists)| lists.iter().any(|it| !it.is_empty()))
            .map(|(at, lists)| (at, lists.map(pack)));
        Checkpoint {
            rest: Self {
                plan: self.plan.clone(),
                world: rest,
                script: self.script.clone(),
            },
            units: Shelf::new(&world.units, |it| (!it.is_plain()).then(|| it.clone())),
            queues: Shelf::new(&world.queues, |it| {
                (!it.is_plain()).then(|| it.without_lists())
            }),
            lists: lists.collect(),
            work: Shelf::new(&recorder.work.sums, |_| None),
            waits: Shelf::new(&recorder.waits.sums, |_| None),
            traffic: Shelf::new(&recorder.traffic.sums, |_| None),
            notes: Shelf::new(&recorder.notes, |_| None),
        }
    }

    /// Becomes what it was at a checkpoint. Its present state goes first, so there are never two.
    pub fn restore(&mut self, checkpoint: &Checkpoint) {
        *self = checkpoint.rest.clone();
        let world = &mut self.world;
        world.units = checkpoint.units.all();
        world.queues = checkpoint.queues.all();
        for (at, packed) in &checkpoint.lists {
            for (list, bytes) in world.queues[*at].waiting.lists_mut().iter_mut().zip(packed) {
                list.extend(unpack::<_, Batch>(bytes));
            }
        }
        world.recorder.work.sums = checkpoint.work.all();
        world.recorder.waits.sums = checkpoint.waits.all();
        world.recorder.traffic.sums = checkpoint.traffic.all();
        world.recorder.notes = checkpoint.notes.all();
    }
}

impl Checkpoint {
    pub fn now(&self) -> Time {
        self.rest.now()
    }

    /// As [`Simulation::events`].
    pub fn events(&self) -> u64 {
        self.rest.events()
    }

    /// As in [`Simulation::component`].
    pub fn seconds_in(&self, component: usize, node: Option<usize>) -> [f64; Activity::COUNT] {
        let (plan, mut seconds) = (&self.rest.plan, [0.0; Activity::COUNT]);
        for node in self.rest.nodes(node) {
            let at = plan.unit(node, plan.acting_for(component));
            let (unit, waits) = (self.units.get(at), self.waits.get(at));
            let waited = waits.total + unit.waits.counted;
            unit.add_seconds(plan, self.now(), waited, &mut seconds);
        }
        seconds
    }

    /// As [`Simulation::limit`] over all nodes. Partitions are not counted, and have nothing here.
    pub fn limit(&self, index: usize) -> LimitStatus {
        self.rest.counted_limit(index, None)
    }

    /// Roughly what it adds to an `earlier` one of the same run, in bytes. Packed FlowFiles count
    /// once they have left their queue: until then the run itself holds them.
    pub fn memory(&self, earlier: Option<&Self>) -> usize {
        let list = |it: &(usize, [Box<[u8]>; 2])| size_of_val(it) + it.1[0].len() + it.1[1].len();
        let shared_until = earlier.map_or(Time::ZERO, Self::now);
        self.rest.world.memory(shared_until)
            + self.units.memory(Unit::memory)
            + self.queues.memory(Queue::memory)
            + self.lists.iter().map(list).sum::<usize>()
            + self.work.memory(size_of_val)
            + self.waits.memory(size_of_val)
            + self.traffic.memory(size_of_val)
            + self.notes.memory(size_of_val)
            + earlier.map_or(0, |it| it.bytes_gone_from(self))
    }

    fn bytes_gone_from(&self, later: &Self) -> usize {
        let (mut bytes, none) = (0, Spool::default());
        for (at, queue) in self.queues.whole() {
            let later = later.queues.get(*at);
            let later = later.spools().chain(std::iter::repeat(&none));
            let gone = |(spool, later): (&Spool, _)| spool.bytes_gone_from(later);
            bytes += queue.spools().zip(later).map(gone).sum::<usize>();
        }
        bytes
    }
}
