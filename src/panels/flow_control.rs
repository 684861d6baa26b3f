//! What a merge, a Wait, EnforceOrder or a stateless group holds, and what it has done over the run.

use headroom_engine::protocol::{BinReason, ComponentDetail};

use super::figures::{Fact, count, fact};
use crate::{app::lang, t};

pub(super) fn bins(detail: ComponentDetail) -> Vec<Fact> {
    let Some(bins) = detail.flow_control.bins else {
        return Vec::new();
    };
    let mut facts = vec![
        count("fact-bins-open", bins.open),
        count("fact-bins-flowfiles", bins.flowfiles),
    ];
    for (reason, closed) in BinReason::ALL.into_iter().zip(bins.closed) {
        if let Some(each) = (closed.flowfiles + closed.bins / 2).checked_div(closed.bins) {
            let (bins, each) = (lang().count(closed.bins), lang().count(each));
            let figure = t!("fact-bins-closed", bins = bins, each = each);
            facts.push(fact(&format!("fact-bins-{}", reason.code()), figure));
        }
    }
    let unfinished: u64 = bins.closed.iter().map(|it| it.unfinished).sum();
    facts.extend((unfinished > 0).then(|| count("fact-bins-unfinished", unfinished)));
    facts
}

pub(super) fn signals(detail: ComponentDetail) -> Vec<Fact> {
    detail.flow_control.wait.map_or(Vec::new(), |it| {
        vec![
            count("fact-wait-holding", it.holding),
            count("fact-wait-signalled", it.signalled),
            count("fact-wait-released", it.released),
            count("fact-wait-expired", it.expired),
        ]
    })
}

pub(super) fn order(detail: ComponentDetail) -> Vec<Fact> {
    detail.flow_control.order.map_or(Vec::new(), |it| {
        vec![
            count("fact-order-in-order", it.in_order),
            count("fact-order-overtook", it.overtook),
            count("fact-order-skipped", it.skipped),
            count("fact-order-waits", it.sent_to_wait),
        ]
    })
}

pub(super) fn transactions(detail: ComponentDetail) -> Vec<Fact> {
    detail.flow_control.stateless.map_or(Vec::new(), |(_, it)| {
        vec![
            count("fact-transactions-committed", it.committed),
            count("fact-transactions-timed-out", it.timed_out),
            count("fact-transactions-failed", it.failed),
        ]
    })
}
