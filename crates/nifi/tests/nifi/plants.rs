//! Foreseeing a real NiFi from its status reply at six minutes.

use headroom_nifi::read_status;
use headroom_sim::Simulation;
use headroom_workload::calibrate;
use serde_json::{Value, json};

use crate::support::{advance, each_object, find, json, open, status};

const PLANTS: [&str; 7] = [
    "filling",
    "jammed",
    "nested",
    "draining",
    "size-bound",
    "stopped",
    "swinging",
];

/// Makes the types whose names end so unknown, and takes away their properties.
fn disguise(flow: &mut Value, types: &[&str]) {
    each_object(flow, &mut |object| {
        if object
            .get("type")
            .and_then(Value::as_str)
            .is_some_and(|class| types.iter().any(|it| class.ends_with(it)))
        {
            object.insert("type".into(), json!("com.example.Mystery"));
            object.insert("properties".into(), json!({}));
        }
    });
}

/// The worst error of a rate or a level, as a share of the highest rate or the fullest queue.
fn worst_error(plant: &str, change: &dyn Fn(&mut Value)) -> f64 {
    let folder = headroom_shared::path(&format!("nifi/observed/plants/{plant}"));
    let mut flow = json(&folder.join("flow.json"));
    change(&mut flow);
    let reply = read_status(&std::fs::read(folder.join("status-06min.json")).unwrap()).unwrap();
    let mut document = calibrate(&open(&flow), &reply.into()).unwrap();
    let measured = &document.measurements[0];
    assert_eq!(
        (measured.unmatched.clone(), measured.extra_entries.clone()),
        (vec![], vec![]),
        "{plant}"
    );

    let mut runs = [1, 2, 3].map(|seed| {
        document.seed = seed;
        Simulation::new(&document)
    });
    let real = [11, 16, 21].map(|minute| json(&folder.join(format!("status-{minute}min.json"))));
    let figure = |reply: &Value, name: &Value, key: &str| {
        let connection = find(reply, "connectionStatusSnapshot")
            .into_iter()
            .find(|it| it["name"] == *name);
        connection.unwrap()[key].as_f64().unwrap()
    };
    let fullest = real
        .iter()
        .flat_map(|it| find(it, "connectionStatusSnapshot"))
        .map(|it| it["flowFilesQueued"].as_f64().unwrap())
        .fold(1.0, f64::max);
    let mut worst: f64 = 0.0;
    for (reply, seconds) in real.iter().zip([300, 600, 900]) {
        runs.iter_mut().for_each(|run| advance(run, seconds));
        let ours = runs.each_ref().map(status);
        for connection in find(reply, "connectionStatusSnapshot") {
            let name = &connection["name"];
            let busiest = real
                .iter()
                .map(|it| figure(it, name, "flowFilesIn"))
                .fold(1.0, f64::max);
            for (key, scale) in [
                ("flowFilesIn", busiest),
                ("flowFilesOut", busiest),
                ("flowFilesQueued", fullest),
            ] {
                let mut values = ours.each_ref().map(|it| figure(it, name, key));
                values.sort_by(f64::total_cmp);
                worst = worst.max((values[1] - figure(reply, name, key)).abs() / scale);
            }
        }
    }
    worst
}

fn assert_foreseen(plants: &[&str], change: &dyn Fn(&mut Value)) {
    let errors: Vec<_> = plants
        .iter()
        .map(|plant| (*plant, worst_error(plant, change)))
        .collect();
    println!("{errors:.4?}");
    // Five minutes are a noisy sample of that router's shares.
    assert!(
        errors
            .iter()
            .all(|&(plant, error)| error <= if plant == "filling" { 0.08 } else { 0.05 }),
        "{errors:?}"
    );
}

#[headroom_shared::test]
fn a_step_of_unknown_type_gets_its_time_from_the_reply() {
    assert_foreseen(&PLANTS, &|flow| disguise(flow, &["DebugFlow"]));
}

#[headroom_shared::test]
fn sources_routers_and_splits_of_unknown_type_get_theirs_too() {
    assert_foreseen(&PLANTS, &|flow| {
        disguise(
            flow,
            &[
                "DebugFlow",
                "GenerateFlowFile",
                "RouteOnAttribute",
                "DuplicateFlowFile",
                "LogAttribute",
            ],
        )
    });
}

#[headroom_shared::test]
fn a_flow_from_another_nifi_is_matched_by_names() {
    assert_foreseen(&["nested", "draining"], &|flow| {
        each_object(flow, &mut |object| {
            drop(object.remove("instanceIdentifier"))
        })
    });
}
