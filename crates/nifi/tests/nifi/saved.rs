//! Replies as people save them, and what they save by mistake.

use headroom_nifi::{
    ReadError,
    analytics::{HistoryError, read_histories},
    read, read_flow, read_status,
};
use serde_json::{Value, json};

use crate::support::{each_object, fixture};

const HISTORY: &str = r#"{"statusHistory": {"componentDetails": {"Source Name": "a & <b>"}, "aggregateSnapshots": [
    {"timestamp": 1767225600000, "statusMetrics": {"queuedCount": 7}}]}}"#;

/// As nipyapi's `to_dict` has it. It leaves the keys of maps as they are.
fn snake_case(text: &str) -> String {
    let mut value: Value = serde_json::from_str(text).unwrap();
    each_object(&mut value, &mut |object| {
        let snake = |c: char| match c.is_uppercase() {
            true => format!("_{}", c.to_lowercase()),
            false => c.into(),
        };
        if !object.contains_key("Source Name") && !object.contains_key("queuedCount")
            || object.contains_key("id")
        {
            let entries = std::mem::take(object).into_iter();
            object.extend(entries.map(|(key, value)| (key.chars().map(snake).collect(), value)));
        }
    });
    value.to_string()
}

fn wrappings(reply: &str) -> [String; 6] {
    let escaped = reply
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    [
        format!(
            "HTTP/1.1 200 Connection established\r\n\r\nHTTP/2 200 \r\ncontent-type: application/json\r\n\r\n{reply}"
        ),
        format!("Pretty-print \n{reply}"),
        format!("JSON\nRaw Data\nHeaders\nSave\nCopy\nPretty Print\n\n{reply}"),
        format!(
            "<!-- saved from url=(0014)about:internet -->\n<html><head></head><body><pre style=\"\">{escaped}</pre></body></html>"
        ),
        format!("```json\n{reply}\n```\n"),
        reply.into(),
    ]
}

#[test]
fn a_reply_reads_the_same_however_it_was_saved() {
    let status = fixture("orders.status.json");
    let show = |text: &str| format!("{:?}", read_status(text.as_bytes()).unwrap());
    let snake = snake_case(&status);
    let bare = serde_json::from_str::<Value>(&snake).unwrap()["process_group_status"].to_string();
    for text in wrappings(&status).into_iter().chain([snake, bare]) {
        assert_eq!(show(&text), show(&status), "{text}");
    }
    let dated = snake_case(HISTORY).replace("1767225600000", r#""2026-01-01 03:00:00+03:00""#);
    for text in wrappings(HISTORY).into_iter().chain([dated]) {
        assert_eq!(
            read_histories(&text).unwrap(),
            read_histories(HISTORY).unwrap(),
            "{text}"
        );
    }
    let flow = fixture("orders.json");
    let open = |text: &str| read_flow(text.as_bytes()).unwrap().document.components;
    for text in wrappings(&flow) {
        assert_eq!(open(&text), open(&flow));
    }
}

#[test]
fn what_was_saved_in_place_of_a_reply_is_named() {
    let cut = |list: Value| {
        json!({ "processGroupStatus": { "aggregateSnapshot": { "connectionStatusSnapshots": list } } }).to_string()
    };
    for (text, cause) in [
        ("Unauthorized", ReadError::NotAllowed),
        (
            "Unknown user with identity 'anonymous'. Contact the system administrator.",
            ReadError::NotAllowed,
        ),
        (
            "HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\n\r\n",
            ReadError::NotAllowed,
        ),
        (
            "<html><h2>HTTP ERROR 401 Unauthorized</h2></html>",
            ReadError::NotAllowed,
        ),
        (
            "HTTP/1.1 302 Found\r\nLocation: /login\r\n\r\n",
            ReadError::HttpStatus(302),
        ),
        (
            "<!doctype html>\n<title>NiFi Login</title>",
            ReadError::WebPage,
        ),
        (
            "{'process_group_status': {'id': None}}",
            ReadError::PythonPrint,
        ),
        ("processGroupStatus\t\nid\t\"a\"\n", ReadError::ViewerTree),
        (
            "\r\nStatusCode        : 200\r\nContent : {\"proc...\r\nRawContent : HTTP/1.1",
            ReadError::PowerShell,
        ),
        // At the depths 2, 3 and 4.
        (&cut(json!("  ")), ReadError::PowerShell),
        (
            &cut(json!(["@{id=a; connectionStatusSnapshot=}"])),
            ReadError::PowerShell,
        ),
        (
            &cut(json!([{ "connectionStatusSnapshot": "@{id=a}" }])),
            ReadError::PowerShell,
        ),
        (
            r#"{"flowContents": {"processors": ["@{identifier=a}"]}}"#,
            ReadError::PowerShell,
        ),
    ] {
        assert_eq!(read(text.as_bytes()).unwrap_err(), cause, "{text}");
        assert_eq!(
            read_histories(text),
            Err(HistoryError::Unread(cause)),
            "{text}"
        );
    }
}

#[test]
fn a_line_number_counts_the_headers() {
    let error = read(b"HTTP/1.1 200 OK\n\n{\"a\": 1,\n?}").unwrap_err();
    assert!(
        matches!(error, ReadError::Syntax { line: 4, .. }),
        "{error:?}"
    );
}
