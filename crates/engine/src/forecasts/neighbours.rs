//! Which queues can pass back pressure up to a connection.

use headroom_flow::{Document, Index, LoadBalance, Processor};
use headroom_forecast::{Neighbour, Neighbours};

/// The most connections that are looked at downstream of one, shared out at each fork.
const REACH: usize = 32;

/// A flow, and what has been recorded of its connections.
pub struct Surroundings<'a> {
    pub document: &'a Document,
    pub index: &'a Index,
    pub nodes: usize,
    /// A queue that has never been busy holds nothing back, so its history need not be read.
    pub has_been_busy: &'a dyn Fn(usize) -> bool,
    /// A connection on each node, or on none if it has no history.
    pub recorded: &'a dyn Fn(usize) -> Vec<Neighbour>,
}

impl Surroundings<'_> {
    /// The neighbours of a connection on each node.
    pub fn of(&self, connection: usize) -> Vec<Neighbours> {
        let source = self.index.ends[connection].0;
        (self.downstream(connection, REACH, &[source])).unwrap_or_else(|| self.none())
    }

    fn none(&self) -> Vec<Neighbours> {
        vec![Neighbours::default(); self.nodes]
    }

    /// None if nothing within reach can hold it back. A loop ends at a component already `passed`.
    fn downstream(
        &self,
        connection: usize,
        reach: usize,
        passed: &[usize],
    ) -> Option<Vec<Neighbours>> {
        let Self {
            document, index, ..
        } = *self;
        let consumer = index.ends[connection].1;
        let (inputs, outputs) = (&index.inputs[consumer], &index.outputs[consumer]);
        let processor = document.components[consumer].processor.as_ref();
        // A queue whose FlowFiles expire may never fill, and gives no sign of that beforehand.
        let expires = |at: usize| document.connections[at].expiration.nanos() > 0;
        if inputs.len().max(outputs.len()) > reach
            || passed.contains(&consumer)
            || processor.is_some_and(Processor::skips_full_outputs)
            || expires(connection)
        {
            return None;
        }
        let is_self_loop = |at: usize| index.ends[at].0 == index.ends[at].1;
        let can_hold = |&at: &usize| {
            let next = &document.connections[at];
            let balanced = self.nodes > 1 && next.load_balance != LoadBalance::None;
            let stateless = document.stateless_group(index, &next.group).is_some();
            !(is_self_loop(at) || expires(at) || balanced || stateless)
        };

        let passed = [passed, &[consumer]].concat();
        let mut found = None;
        for at in outputs.iter().copied().filter(can_hold) {
            let further = self.downstream(at, reach / outputs.len() - 1, &passed);
            let Some(further) = further.or_else(|| (self.has_been_busy)(at).then(|| self.none()))
            else {
                continue;
            };
            let nodes = found.get_or_insert_with(|| self.none()).iter_mut();
            for ((node, next), further) in nodes.zip((self.recorded)(at)).zip(further) {
                node.add_output(next, further);
            }
        }
        let mut found = found?;
        for &at in inputs
            .iter()
            .filter(|&&it| it != connection && !is_self_loop(it))
        {
            // Without all its inputs, there is no telling what the consumer makes of each FlowFile.
            let other = Some((self.recorded)(at)).filter(|it| !it.is_empty())?;
            found
                .iter_mut()
                .zip(other)
                .for_each(|(node, other)| node.add_input(other));
        }
        Some(found)
    }
}
