//! What NiFi has, what was measured and what the user changed stay apart.

use headroom_flow::{
    Action, Document, Figure, Id, Origin, Period, Time,
    edit::Command,
    fields::{Key, Name},
    file,
};
use headroom_nifi::{Omission, changes, export, read_flow, read_status};
use headroom_text::Lang;
use headroom_workload::calibrate;
use serde_json::{Value, json};

use crate::support::{Flow, fixture, processor, run, status};

fn edited(document: &Document, command: Command) -> Document {
    document.edit(&command).unwrap().document
}

fn set(document: &Document, seconds: u64, target: &Id, field: Key, value: &str) -> Document {
    let (at, target, value) = (Period::from_secs(seconds), target.clone(), value.into());
    edited(
        document,
        Command::Change {
            at,
            target,
            action: Action::Set { field, value },
        },
    )
}

/// What the export lists after the document has been saved and opened again.
fn listed(document: &Document) -> Vec<String> {
    let document = file::read(&file::write(document)).unwrap();
    changes(&document.in_nifi(), &document.at(Time::NEVER), Lang::En)
}

fn shared(path: &str) -> Vec<u8> {
    std::fs::read(headroom_shared::path(path)).unwrap()
}

fn in_corpus(name: &str) -> Document {
    let folders = headroom_shared::entries("corpus").into_iter();
    let path = folders
        .map(|it| it.join(name))
        .find(|it| it.exists())
        .unwrap();
    read_flow(&std::fs::read(path).unwrap()).unwrap().document
}

fn named(document: &Document, name: &str) -> Id {
    document
        .components
        .iter()
        .find(|it| it.name == name)
        .unwrap()
        .id
        .clone()
}

fn with_reply(document: &Document, reply: &[u8]) -> Document {
    calibrate(document, &read_status(reply).unwrap().into()).unwrap()
}

fn line() -> Document {
    Flow::default()
        .step("source", "ConsumeMQTT", &[], Value::Null)
        .step("put", "PutMystery", &["success"], Value::Null)
        .link("source", "success", "put")
        .open()
}

/// The reply of [`line`] after so many seconds, with these as its true figures.
fn reply(rate: &str, time: &str, nodes: &str, seconds: u64) -> Vec<u8> {
    let mut real = line();
    for (owner, name, value) in [
        ("source", Name::ArrivalRate, rate),
        ("put", Name::ServiceTime, time),
        ("root", Name::Nodes, nodes),
    ] {
        real.set(&owner.into(), &name.key(), value).unwrap();
    }
    status(&run(&real, seconds)).to_string().into_bytes()
}

fn rate(document: &Document) -> (f64, Origin) {
    let workload = &processor(document, "source").workload;
    (
        workload.arrivals.as_ref().unwrap().rate,
        workload.origin(Figure::Arrivals),
    )
}

#[headroom_shared::test]
fn a_tried_fix_is_still_a_change_after_saving_and_is_set_aside_by_a_newer_reply() {
    let file = |name: &str| shared(&format!("nifi/observed/plants/filling/{name}"));
    let flow = read_flow(&file("flow.json")).unwrap().document;
    let (enrich, tasks) = (named(&flow, "enrich"), Name::ConcurrentTasks.key());
    for seconds in [0, 90] {
        let tried = set(
            &with_reply(&flow, &file("status-06min.json")),
            seconds,
            &enrich,
            tasks.clone(),
            "2",
        );
        let lines = listed(&tried);
        assert!(
            matches!(&lines[..], [it] if it.ends_with("enrich: Concurrent Tasks from 1 to 2")),
            "{lines:?}"
        );

        let newer = edited(
            &with_reply(&tried, &file("status-21min.json")),
            Command::SetChangesAside,
        );
        assert_eq!(
            newer.at(Time::NEVER).field(&enrich, &tasks).unwrap().value,
            "1"
        );
        assert_eq!(listed(&edited(&newer, Command::BringChangesBack)), lines);
    }
}

#[headroom_shared::test]
fn a_flow_without_versions_is_still_known_to_be_imported() {
    let flow = in_corpus("dev-portal-1.0.flow.xml.gz");
    let changed = set(
        &flow,
        0,
        &flow.connections[0].id,
        Name::ObjectThreshold.key(),
        "7",
    );
    assert_eq!(listed(&changed).len(), 1);
    let reopened = file::read(&file::write(&changed)).unwrap();
    assert!(export(&reopened).omissions.contains(&Omission::Imported));
}

#[headroom_shared::test]
fn each_change_in_a_real_flow_names_its_own_processor() {
    let flow = in_corpus("cqube-storage-1.12.template.xml");
    let mut changed = flow.clone();
    let processors = flow.components.iter().filter(|it| it.processor.is_some());
    let ids = processors.filter_map(|it| {
        changed
            .set(&it.id, &Name::YieldDuration.key(), "77 sec")
            .ok()
    });
    let count = ids.count();
    let lines = std::collections::BTreeSet::from_iter(changes(&flow, &changed, Lang::En));
    assert_eq!(lines.len(), count);
}

#[test]
fn a_namesake_is_told_by_its_id() {
    let twin = || json!({ "name": "Log" });
    let flow = Flow::default()
        .step("a", "LogAttribute", &["success"], twin())
        .step("b", "LogAttribute", &["success"], twin())
        .open();
    let lines = listed(&set(
        &flow,
        0,
        &"b".into(),
        Name::ConcurrentTasks.key(),
        "3",
    ));
    assert!(
        lines[0].ends_with("id b]: Concurrent Tasks from 1 to 3"),
        "{lines:?}"
    );
}

#[test]
fn what_a_reply_brings_is_no_change() {
    let measured = with_reply(&line(), &reply("5", "20 ms", "3", 360));
    assert_eq!(
        (measured.cluster.nodes.len(), listed(&measured)),
        (3, vec![])
    );
}

#[test]
fn a_reply_is_fitted_to_nifis_settings_and_not_to_the_users() {
    let tried = set(&line(), 0, &"put".into(), Name::ConcurrentTasks.key(), "4");
    let reply = reply("20", "100 ms", "1", 360);
    let [plain, tried] = [line(), tried].map(|it| with_reply(&it, &reply));
    assert_eq!(
        processor(&tried, "put").workload,
        processor(&plain, "put").workload
    );
    assert_eq!(processor(&tried, "put").schedule.concurrent_tasks, 4);
}

#[test]
fn entered_outranks_measured_which_outranks_assumed() {
    let (growing, held) = (
        reply("20", "100 ms", "1", 360),
        reply("20", "100 ms", "1", 1_800),
    );
    assert_eq!(rate(&with_reply(&line(), &held)).1, Origin::Assumed);

    let (measured, origin) = rate(&with_reply(&with_reply(&line(), &growing), &held));
    assert!(
        (measured - 20.0).abs() < 0.2 && origin == Origin::Measured,
        "{measured}"
    );

    let entered = set(&line(), 0, &"source".into(), Name::ArrivalRate.key(), "33");
    let entered = set(&entered, 0, &"put".into(), Name::ServiceTime.key(), "7 ms");
    for reply in [growing, held] {
        let after = with_reply(&entered, &reply);
        assert_eq!(rate(&after), (33.0, Origin::Entered));
        assert_eq!(
            processor(&after, "put").workload.service_time,
            Period::from_millis(7)
        );
    }
}

#[test]
fn correcting_an_unresolved_setting_is_no_change_and_changing_it_claims_no_old_value() {
    let flow = Flow::default()
        .step(
            "source",
            "GenerateFlowFile",
            &["success"],
            json!({ "schedulingPeriod": "#{every}" }),
        )
        .open();
    let (owner, key) = (Id::from("source"), Name::RunSchedule.key());
    let correct = Command::Correct {
        owner: owner.clone(),
        key: key.clone(),
        text: "2 sec".into(),
    };
    let corrected = edited(&flow, correct);
    assert_eq!(
        (listed(&corrected), corrected.unresolved(&owner, &key)),
        (vec![], Some(Origin::Entered))
    );

    let change = |flow| listed(&set(flow, 0, &owner, key.clone(), "5 sec")).remove(0);
    assert!(change(&corrected).ends_with("Run Schedule from 2 sec to 5 sec"));
    assert!(change(&flow).contains("Run Schedule to 5 sec"));
}

#[test]
fn every_part_can_be_found_again_in_its_file() {
    let text = fixture("orders.json");
    let flow = read_flow(text.as_bytes()).unwrap().document;
    let tree: Value = serde_json::from_str(&text).unwrap();
    let ids = (flow.groups.iter().map(|it| &it.id))
        .chain(flow.components.iter().map(|it| &it.id))
        .chain(flow.connections.iter().map(|it| &it.id));
    for id in ids {
        let part = tree.pointer(&flow.locate(id).unwrap()).unwrap();
        let own = part.get("instanceIdentifier").or(part.get("identifier"));
        assert_eq!(own.unwrap(), id.as_str());
    }
}
