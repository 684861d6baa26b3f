//! Writing changes into the user's own definition.

use headroom_flow::{Document, RunState, differences};
use headroom_nifi::{ReadError, Rewritten, read_flow, rewrite};
use headroom_text::Lang;

use crate::support::{fixture, gzip};

/// Spaced as no JSON writer would, with old keys, a number as a string, and parameters.
const FLOW: &str = r##"{ "flowContents" : {"identifier":"g", "name":"Caf\u00e9", "parameterContextName":"c",
  "controllerServices": [{"identifier":"pool", "name":"db", "type":"org.apache.nifi.dbcp.DBCPConnectionPool",
    "properties": {"Password": "PLANTED", "Max Total Connections": "3"}}],
  "processors" : [
    {"identifier":"a", "name":"make", "type":"GenerateFlowFile", "schedulingPeriod":"#{pace}", "position":{"x":1.50e2},
     "properties":{"generate-ff-custom-text":"hi", "Batch Size":"${n}"}, "scheduledState":"DISABLED"},
    {"identifier":"b", "name":"merge", "type":"MergeRecord", "concurrentlySchedulableTaskCount"  :  1,
     "bundle":{"version":"1.28.1"}, "autoTerminatedRelationships":["original"],
     "properties":{
        "min-records": "#{least}",
        "max-records": "#{'least'}",
        "max-bin-age": null
     }},
    {"identifier":"c", "name":"write", "type":"PutSQL", "properties":{"JDBC Connection Pool":"pool"}}],
  "connections":[{"identifier":"q", "source":{"id":"a"}, "destination":{"id":"b"}, "selectedRelationships":["success"], "backPressureObjectThreshold":10}]},
 "parameterContexts": {"c": {"name":"c", "parameters":[{"name":"least", "value":"5"}, {"name":"pace", "value":"1 sec"}]}}}
"##;

fn open(bytes: &[u8]) -> Document {
    read_flow(bytes).unwrap().document
}

fn changed(original: &[u8], settings: &[(&str, &str, &str)]) -> Rewritten {
    let before = open(original);
    let mut after = before.clone();
    for &(id, field, value) in settings {
        after.set(&id.into(), &field.into(), value).unwrap();
    }
    rewrite(original, &before, &after, Lang::En).unwrap()
}

fn text(rewritten: &Rewritten) -> &str {
    str::from_utf8(rewritten.definition.as_ref().unwrap()).unwrap()
}

#[test]
fn only_the_changed_value_differs() {
    for (setting, old, new) in [
        (("b", "concurrentTasks", "4"), "  :  1,", "  :  4,"),
        (
            ("q", "objectThreshold", "500"),
            "Threshold\":10}",
            "Threshold\":500}",
        ),
        (
            ("q", "loadBalance", "ROUND_ROBIN"),
            ":10}",
            ":10, \"loadBalanceStrategy\":\"ROUND_ROBIN\"}",
        ),
        (("b", "terminate:original", "false"), "[\"original\"]", "[]"),
        (
            ("pool", "maxTotalConnections", "8"),
            "Connections\": \"3\"",
            "Connections\": \"8\"",
        ),
        // The file's own spelling, or that of its version.
        (("b", "property:Max Bin Age", "5 sec"), "null", "\"5 sec\""),
        (
            ("b", "property:Maximum Number of Bins", "25"),
            "null",
            "null,\n        \"max.bin.count\": \"25\"",
        ),
        // A parameter that is used once takes the value. One that is shared keeps its own.
        (("a", "runSchedule", "3 sec"), "\"1 sec\"", "\"3 sec\""),
        (
            ("b", "property:Maximum Number of Records", "50"),
            "#{'least'}",
            "50",
        ),
    ] {
        let rewritten = changed(FLOW.as_bytes(), &[setting]);
        assert_eq!(text(&rewritten), FLOW.replacen(old, new, 1), "{setting:?}");
        assert_eq!((rewritten.written.len(), rewritten.by_hand.len()), (1, 0));
    }
    let pace = changed(FLOW.as_bytes(), &[("a", "runSchedule", "3 sec")]);
    assert!(
        pace.written[0].contains("parameter “pace”"),
        "{:?}",
        pace.written
    );
}

#[test]
fn what_the_file_cannot_hold_is_left_to_the_user() {
    for setting in [
        ("g", "threads", "30"),
        ("a", "property:Batch Size", "7"),
        ("a", "property:File Size", "1 MB"),
        ("q", "loadBalance", "PARTITION_BY_ATTRIBUTE"),
    ] {
        let rewritten = changed(FLOW.as_bytes(), &[setting]);
        assert_eq!(text(&rewritten), FLOW, "{setting:?}");
        assert!(
            rewritten.written.is_empty() && !rewritten.by_hand.is_empty(),
            "{setting:?}"
        );
    }
    let template = fixture("orders.template.xml");
    let queue = open(template.as_bytes()).connections[0].id.to_string();
    let rewritten = changed(template.as_bytes(), &[(&queue, "objectThreshold", "77")]);
    assert!(rewritten.definition.is_none() && rewritten.by_hand[0].contains("77"));
}

#[test]
fn a_disabled_step_is_enabled_and_has_to_be_started() {
    let before = open(FLOW.as_bytes());
    let mut after = before.clone();
    after.set_state(&"a".into(), RunState::Running);
    let rewritten = rewrite(FLOW.as_bytes(), &before, &after, Lang::En).unwrap();
    assert_eq!(text(&rewritten), FLOW.replace("DISABLED", "ENABLED"));
    assert!(rewritten.written[0].contains("Start it"));
}

#[test]
fn the_encoding_stays_and_the_wrapping_goes() {
    let set = [("b", "concurrentTasks", "4")];
    let expected = FLOW.replace("  :  1,", "  :  4,");
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let wide = |text: &str| Vec::from_iter(windows(text).encode_utf16().flat_map(u16::to_le_bytes));
    for (original, expected) in [
        (windows(FLOW).into_bytes(), windows(&expected).into_bytes()),
        (wide(FLOW), wide(&expected)),
        (gzip(FLOW), expected.clone().into()),
        (
            format!("HTTP/1.1 200 OK\r\n\r\n{FLOW}").into(),
            expected.clone().into(),
        ),
    ] {
        assert_eq!(changed(&original, &set).definition, Some(expected));
    }
}

#[test]
fn parts_are_found_by_id_in_a_later_download_and_another_flow_is_refused() {
    let before = open(FLOW.as_bytes());
    let mut after = before.clone();
    after
        .set(&"b".into(), &"concurrentTasks".into(), "4")
        .unwrap();
    let later = FLOW.replace(
        "\"processors\" : [",
        "\"processors\" : [{\"identifier\":\"z\", \"type\":\"PutFile\"},",
    );
    let rewritten = rewrite(later.as_bytes(), &before, &after, Lang::En).unwrap();
    assert_eq!(text(&rewritten), later.replace("  :  1,", "  :  4,"));
    let other = rewrite(fixture("orders.json").as_bytes(), &before, &after, Lang::En);
    assert_eq!(other.unwrap_err(), ReadError::OtherFile);
}

#[headroom_shared::test]
fn each_change_of_the_recordings_gives_the_definition_that_nifi_then_had() {
    let flows =
        ["works", "faults"].map(|it| headroom_shared::entries(&format!("nifi/observed/{it}")));
    let mut written = 0;
    for flow in flows.concat() {
        let read = |minute| std::fs::read(flow.join(format!("{minute:02}min/flow.json"))).ok();
        let definitions: Vec<Vec<u8>> = [6, 12, 18, 24].into_iter().map_while(read).collect();
        for pair in definitions.windows(2) {
            let (before, after) = (open(&pair[0]), open(&pair[1]));
            let rewritten = rewrite(&pair[0], &before, &after, Lang::En).unwrap();
            assert_eq!(rewritten.by_hand, [""; 0], "{}", flow.display());
            let left = differences(&open(text(&rewritten).as_bytes()), &after);
            assert_eq!(left, [], "{}", flow.display());
            written += rewritten.written.len();
        }
    }
    assert!(written >= 25, "{written}");
}
