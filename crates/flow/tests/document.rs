use std::sync::Arc;

use headroom_flow::*;

fn line() -> Document {
    let mut flow = Document::new("line");
    flow.add_processor("source", "GenerateFlowFile");
    flow.add_processor("sink", "LogAttribute");
    flow.connect("q", "source", "success", "sink");
    flow
}

fn problems_of(flow: &Document, at: usize) -> Vec<Problem> {
    problems(flow, &Index::new(flow), at)
}

#[test]
fn a_refused_value_changes_nothing() {
    let mut flow = line();
    assert_eq!(
        flow.set(&"q".into(), &"sizeThreshold".into(), "1,5 GB"),
        Err(ValueError::Comma)
    );
    assert_eq!(
        flow.set(&"q".into(), &"objectThreshold".into(), "1.5"),
        Err(ValueError::NotWhole)
    );
    assert_eq!(
        flow.set(&"sink".into(), &"concurrentTasks".into(), "0"),
        Err(ValueError::TooSmall(1.0))
    );
    assert_eq!(flow, line());
    flow.set(&"q".into(), &"objectThreshold".into(), "20,000")
        .unwrap();
    assert_eq!(flow.connections[0].object_threshold, 20_000);
}

#[test]
fn every_type_survives_its_file_form_and_its_own_fields() {
    for row in types::all() {
        let mut flow = Document::new("one");
        let id = flow.add_processor("it", row.name);
        for field in flow.fields(&id) {
            assert_eq!(
                flow.set(&id, &field.key(), &field.value),
                Ok(()),
                "{} {field:?}",
                row.name
            );
        }
        assert_eq!(flow.check(), Ok(()));
        let text = serde_json::to_string(&flow).unwrap();
        assert_eq!(serde_json::from_str::<Document>(&text).unwrap(), flow);
    }
}

#[test]
fn new_connections_take_the_nearest_default_and_old_ones_keep_theirs() {
    let mut flow = line();
    let root = flow.root().id.clone();
    flow.groups.push(Arc::new(Group::new(
        "child".into(),
        "child",
        Some(root.clone()),
    )));
    flow.set(&root, &"nifi.queue.backpressure.size".into(), "5 MB")
        .unwrap();
    flow.set(&root, &"defaultObjectThreshold".into(), "70")
        .unwrap();
    flow.set(&"child".into(), &"defaultExpiration".into(), "1 min")
        .unwrap();
    let new = flow.new_connection("new".into(), "child".into(), "source".into(), "sink".into());
    assert_eq!(
        (new.object_threshold, new.size_threshold),
        (70, Bytes(5 << 20))
    );
    assert_eq!(new.expiration, Period::from_secs(60));
    assert_eq!(flow.connections[0].object_threshold, 10_000);
}

#[test]
fn a_processor_is_invalid_for_nifis_reasons() {
    let mut flow = line();
    assert_eq!(problems_of(&flow, 1), []);
    flow.set(&"sink".into(), &"terminate:success".into(), "false")
        .unwrap();
    flow.set(&"sink".into(), &"execution".into(), "PRIMARY")
        .unwrap();
    assert_eq!(
        problems_of(&flow, 1),
        [
            Problem::PrimaryWithInput,
            Problem::LooseRelationship("success".into())
        ]
    );

    flow.add_processor("throttle", "ControlRate");
    flow.connect("loop", "throttle", "success", "throttle");
    assert_eq!(
        problems_of(&flow, 2),
        [
            Problem::NeedsInput,
            Problem::BadProperty("Maximum Rate".into())
        ]
    );
    flow.connect("back", "sink", "success", "source");
    assert_eq!(problems_of(&flow, 0), [Problem::ForbidsInput]);
}

#[test]
fn damage_is_named() {
    let mut flow = line();
    flow.connect("lost", "source", "success", "nowhere");
    assert_eq!(
        flow.check(),
        Err(Damage::Missing("lost".into(), "nowhere".into()))
    );

    let mut flow = line();
    flow.add_processor("q", "LogAttribute");
    assert_eq!(flow.check(), Err(Damage::DuplicateId("q".into())));

    let mut flow = line();
    flow.groups
        .push(Arc::new(Group::new("own".into(), "", Some("own".into()))));
    assert_eq!(flow.check(), Err(Damage::TooDeep));
}

#[test]
fn the_script_changes_the_configuration_from_its_time() {
    let mut flow = line();
    let action = Action::Set {
        field: "objectThreshold".into(),
        value: "5".into(),
    };
    flow.schedule(Entry {
        at: Period::from_secs(60),
        target: "q".into(),
        action,
    });
    flow.schedule(Entry {
        at: Period::from_secs(30),
        target: "root".into(),
        action: Action::State(RunState::Stopped),
    });
    let early = flow.at(Period::from_secs(59));
    assert_eq!(
        (
            early.components[1].state,
            early.connections[0].object_threshold
        ),
        (RunState::Stopped, 10_000)
    );
    assert_eq!(
        flow.at(Period::from_secs(60)).connections[0].object_threshold,
        5
    );
}
