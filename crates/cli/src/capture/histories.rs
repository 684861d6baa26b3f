//! Which histories to ask for first. Each is one request, and a canvas may have thousands.

use std::cmp::Reverse;

use headroom_flow::Kind;
use headroom_nifi::calls::{Call, is_plain_id};
use headroom_workload::reply::{ComponentEntry, ConnectionEntry, Reply};

/// In turn: the fullest queue, the step that takes the most time, and the busiest source, whose
/// history is that of the load.
pub fn by_interest(status: &Reply) -> Vec<(&str, Call<'_>)> {
    let mut queues: Vec<&ConnectionEntry> = status.connections.iter().collect();
    queues.sort_by_key(|it| {
        let counts = [it.queued, it.input].map(|amount| amount.map(|it| it.count));
        Reverse((it.percent as u64, counts))
    });
    let tally = |it: &ComponentEntry| it.tally.unwrap_or_default();
    let (mut sources, mut steps): (Vec<_>, Vec<_>) = (status.components.iter())
        .filter(|it| it.kind == Kind::Processor)
        .partition(|it| tally(it).input.count == 0 && tally(it).output.count > 0);
    sources.sort_by_key(|it| Reverse(tally(it).output.count));
    // A hung task has a thread, and has added no time yet.
    steps.sort_by_key(|it| Reverse((it.threads > 0, tally(it).nanos)));

    let queues = queues
        .iter()
        .map(|it| (&*it.id, Call::ConnectionHistory(&it.id)));
    let processors = [steps, sources].into_iter().flat_map(|list| {
        let calls = list
            .into_iter()
            .map(|it| (&*it.id, Call::ProcessorHistory(&it.id)));
        calls.enumerate()
    });
    let mut ranked: Vec<_> = queues.enumerate().chain(processors).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    let calls = ranked.into_iter().map(|(_, call)| call);
    calls.filter(|(id, _)| is_plain_id(id)).collect()
}
