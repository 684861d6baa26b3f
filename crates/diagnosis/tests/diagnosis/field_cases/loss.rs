//! Messages that are lost before a listener.

use super::*;

/// 50 messages a second, a buffer of 100 and a queue of 1,000.
fn syslog(time: &str) -> Document {
    let mut document = Document::new("Syslog");
    let fields = [
        ("arrivalRate", "50"),
        ("property:Max Size of Message Queue", "100"),
        ("serviceTime", "0.01 ms"),
    ];
    add(&mut document, "listen", "ListenUDP", &fields);
    step(&mut document, "sink", time);
    document.connect("queue", "listen", "success", "sink");
    set(&mut document, "queue", &[("objectThreshold", "1000")]);
    document
}

fn loss(document: &Document) -> Option<Finding> {
    let mut findings = diagnose(document).findings.into_iter();
    findings.find(|it| it.cause == Cause::DataLost)
}

fn stop_sink(document: &mut Document, from: u64, to: u64) {
    for (seconds, state) in [(from, RunState::Stopped), (to, RunState::Running)] {
        document.schedule(Entry {
            at: Period::from_secs(seconds),
            target: "sink".into(),
            action: Action::State(state),
        });
    }
}

#[test]
fn behind_a_slow_step_only_speed_ends_the_loss() {
    let mut document = syslog("50 ms");
    assert_eq!(
        best(&fault(&document, Cause::SlowWork, "sink")),
        ("concurrentTasks", "3")
    );
    let found = loss(&document).unwrap();
    assert_eq!(
        (found.severity, ids(&found.subjects)),
        (Severity::Error, vec!["sink", "listen"])
    );
    assert_eq!(
        (best(&found), found.fixes.len(), found.fixes[0].still_lost),
        (("concurrentTasks", "3"), 1, Some(0))
    );

    // The same step is to blame when it is only slow for a while.
    document.schedule(timed(5 * MINUTE, "sink", "concurrentTasks", "5"));
    assert_eq!(ids(&loss(&document).unwrap().subjects), ["sink", "listen"]);
}

#[test]
fn an_outage_is_ridden_out_by_a_larger_queue_or_buffer() {
    let mut document = syslog("5 ms");
    // Fifty seconds bring 2,500, and there is room for 1,100.
    stop_sink(&mut document, 60, 110);
    let found = loss(&document).unwrap();
    let tried = found
        .fixes
        .iter()
        .map(|it| (it.settings[0].to.as_str(), it.caveat));
    assert_eq!(
        Vec::from_iter(tried),
        [("5000", None), ("2000", Some(Caveat::InMemory))]
    );
    for fix in &found.fixes {
        assert!(fix.from_start && fix.outcome.works());
        let (mut fixed, it) = (document.clone(), &fix.settings[0]);
        set(&mut fixed, it.owner.as_str(), &[(&it.code(), &it.to)]);
        assert_eq!(loss(&fixed), None);
    }
}

#[test]
fn room_that_is_not_enough_says_how_much_is_still_lost() {
    let mut document = syslog("5 ms");
    // Five minutes bring 15,000. A hundred times the buffer and the queue hold 11,000.
    stop_sink(&mut document, 60, 360);
    let buffer = loss(&document).unwrap().fixes.remove(1);
    assert_eq!(
        (&buffer.outcome, buffer.settings[0].to.as_str()),
        (&Outcome::NoHelp, "10000")
    );
    assert!(
        buffer.still_lost.unwrap().abs_diff(4_000) < 50,
        "{buffer:?}"
    );
}
