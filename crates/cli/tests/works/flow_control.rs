//! Bins, signals, joins and stateless groups.

use headroom_sim::BinReason;

use crate::recording::Recording;

#[headroom_shared::test]
fn too_few_bins() {
    Recording::open("works/too-few-bins").assert_is_met(&[]);
}

#[headroom_shared::test]
fn wait_for_parts() {
    Recording::open("works/wait-for-parts").assert_is_met(&["expired"]);
}

#[headroom_shared::test]
fn signal_never_comes() {
    let mut recording = Recording::open("faults/signal-never-comes");
    // The story gives no time, and how often Wait looks depends on the cache's.
    let seconds = recording.first_task_time("wait");
    recording.takes("wait", seconds).assert_is_met(&[]);
}

#[headroom_shared::test]
fn rejoin_too_few_bins() {
    let recording = Recording::open("faults/rejoin-too-few-bins");
    // With five bins a pair is joined only if its second half comes while the merge yields, which
    // is a race: NiFi joined none in its first three minutes and eight in the next three.
    let simulation = recording.assert_is_met(&["done"]);
    let mut components = simulation.document().components.iter();
    let rejoin = components.position(|it| it.name == "rejoin").unwrap();
    let closed = simulation.flow_control(rejoin, None).bins.unwrap().closed;
    // All but 8 of the 360 pairs of the first six minutes failed, and then none.
    let failed = closed[BinReason::Evicted as usize].flowfiles as f64;
    assert!((failed / 704.0 - 1.0).abs() < 0.1, "{failed}");
    let joined = simulation.component(rejoin, None).recent.output.count;
    assert!((270..=330).contains(&joined), "{joined}");
}

#[headroom_shared::test]
fn stateless() {
    Recording::open("faults/stateless").assert_is_met(&[]);
}

#[headroom_shared::test]
fn fixed_routes() {
    Recording::open("faults/fixed-routes").assert_is_met(&[]);
}
