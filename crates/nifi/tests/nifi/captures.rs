//! Captures: telling their files apart, and what is read from each.

use std::io::{Cursor, Write};

use headroom_flow::link::Link;
use headroom_nifi::{
    CaptureReader, Captured, MAX_BYTES, ReadError, read_capture, read_flow, read_status,
    task::{Answer, Task},
};
use headroom_text::Lang;
use headroom_workload::capture::{Level, Space};
use serde_json::{Value, json};

use crate::support::{fixture, gzip};

type Files = Vec<(&'static str, Vec<u8>)>;

fn history(details: Value, metrics: Value) -> String {
    let snapshot =
        |at: u64| json!({ "timestamp": 1_800_000_000_000 + at, "statusMetrics": metrics });
    json!({ "statusHistory": { "componentDetails": details, "aggregateSnapshots": [snapshot(60_000), snapshot(0)] } })
        .to_string()
}

/// No name says what its file holds.
fn files() -> Files {
    let bytes = |value: Value| value.to_string().into_bytes();
    let bulletin = |id, level, message| json!({ "id": id, "bulletin": { "sourceId": "p", "level": level, "message": message, "timestamp": "01:00:05 UTC" } });
    vec![
        ("1", fixture("orders.json").into_bytes()),
        ("2", gzip(&fixture("orders.status.json"))),
        ("3", bytes(json!({ "about": { "version": "1.28.1" } }))),
        (
            "4",
            bytes(json!({ "component": { "maxTimerDrivenThreadCount": 24 } })),
        ),
        (
            "5",
            bytes(json!({ "systemDiagnostics": { "aggregateSnapshot": {
            "availableProcessors": 8, "processorLoadAverage": -1.0, "usedHeapBytes": 1, "maxHeapBytes": 4, "uptime": "100:00:07.123",
            "contentRepositoryStorageUsage": [{ "usedSpaceBytes": 5, "totalSpaceBytes": 9 }],
        } } })),
        ),
        (
            "6",
            bytes(json!({ "bulletinBoard": { "bulletins": [
            bulletin(9, "ERROR", "later"), { "id": 8, "canRead": false }, bulletin(7, "WARNING", "sooner"),
        ] } })),
        ),
        (
            "h/7",
            gzip(&history(
                json!({ "Id": "p", "Type": "PutFile" }),
                json!({ "inputCount": 30, "outputCount": 0, "flowFilesRemoved": 30, "taskCount": 3, "taskMillis": 12, "cpuTime": 2 }),
            )),
        ),
        (
            "h/8",
            history(
                json!({ "Id": "c", "Source Name": "a" }),
                json!({ "inputCount": 5, "outputCount": 4, "queuedCount": 70, "queuedBytes": 700 }),
            )
            .into_bytes(),
        ),
    ]
}

fn loose(files: &Files) -> Result<Captured, ReadError> {
    let mut reader = CaptureReader::default();
    for (name, bytes) in files {
        reader.add(name, bytes)?;
    }
    reader.finish()
}

fn zip(files: &Files) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn each_reply_is_known_by_its_content() {
    let captured = loose(&files()).unwrap();
    assert_eq!(captured.skipped, []);
    assert_eq!(captured.original, fixture("orders.json").as_bytes());
    let it = captured.capture;
    assert_eq!(
        (it.version.as_deref(), it.threads),
        (Some("1.28.1"), Some(24))
    );
    let machine = it.diagnostics.unwrap().total;
    assert_eq!((machine.cores, machine.load_average), (Some(8), None));
    assert_eq!(machine.heap, Some(Space { used: 1, total: 4 }));
    assert_eq!(machine.content_repositories, [Space { used: 5, total: 9 }]);
    assert_eq!(machine.uptime_seconds, Some(360_007));
    let said: Vec<_> = (it.bulletins.iter())
        .map(|it| (it.level, &*it.message, it.second_of_day))
        .collect();
    assert_eq!(
        said,
        [
            (Level::Warning, "sooner", Some(3_605)),
            (Level::Error, "later", Some(3_605))
        ]
    );
    let (time, step) = it.processors[0].snapshots[0];
    assert_eq!((time, step.removed), (1_800_000_000_000, 30));
    assert_eq!(
        (step.tally.nanos, step.tally.cpu_nanos),
        (12_000_000, Some(2_000_000))
    );
    assert_eq!(it.connections[0].snapshots[1].1.queued.bytes, 700);
}

#[test]
fn a_zip_reads_as_its_files_do_in_any_order() {
    let mut packed = files();
    packed.reverse();
    packed.push(("__MACOSX/._1", b"\0\x05".into()));
    let show = |it: Captured| format!("{it:?}");
    assert_eq!(
        show(read_capture(&zip(&packed)).unwrap()),
        show(loose(&files()).unwrap())
    );
    assert_eq!(
        read_flow(&zip(&packed)).unwrap().document,
        read_flow(&files()[0].1).unwrap().document
    );
}

#[test]
fn what_is_missing_doubled_or_strange_is_named() {
    let mut files = files();
    files.push(("notes", b"Dear diary".into()));
    assert_eq!(loose(&files).unwrap().skipped[0].name, "notes");

    files.push(("again", files[1].1.clone()));
    assert_eq!(
        loose(&files).unwrap_err(),
        ReadError::TwoCaptures("2".into(), "again".into())
    );

    files.pop();
    files[1].1 = b"Unauthorized".into();
    let message = loose(&files).unwrap_err().message(headroom_text::Lang::En);
    assert!(
        message.contains("no status reply")
            && message.contains("2 was left out. This is NiFi's refusal")
    );

    let alone = read_capture(fixture("orders.status.json").as_bytes()).unwrap();
    assert_eq!(
        alone.flow().unwrap_err(),
        ReadError::NoDefinition(Vec::new())
    );
}

#[test]
fn the_limit_of_a_file_holds_for_a_whole_zip() {
    // Each is within the limit. A gzip may hold many members, which makes this quick to build.
    let half = gzip(&"x".repeat(1 << 20)).repeat((MAX_BYTES >> 21) + 1);
    let marked = [gzip("Flows\0"), half].concat();
    let bomb = zip(&vec![("a", marked.clone()), ("b", marked)]);
    assert_eq!(read_capture(&bomb).unwrap_err(), ReadError::TooLarge);
    let too_large = [("all".into(), Err(ReadError::TooLarge))];
    assert_eq!(headroom_nifi::texts([("all", &*bomb)]), too_large);
    let whole = zip(&files());
    assert_eq!(
        read_capture(&whole[..whole.len() / 2]).unwrap_err(),
        ReadError::BrokenZip
    );
}

#[test]
fn a_file_alone_in_a_zip_is_read_as_that_file() {
    let alone = |name| {
        let litter = ("__MACOSX/._a", b"litter".to_vec());
        zip(&vec![("a", fixture(name).into()), litter])
    };
    let flow = read_flow(fixture("orders.json").as_bytes()).unwrap();
    let zipped = read_flow(&alone("orders.json")).unwrap();
    assert_eq!(zipped.document, flow.document);
    let histories = headroom_nifi::analytics::read_histories(alone("percent.csv")).unwrap();
    assert_eq!(histories[0].samples.len(), 12);
}

#[test]
fn a_tar_is_not_taken_for_the_text_in_it() {
    let mut tar = "\0".repeat(512) + "\nnifi.queue.swap.threshold=2000\n";
    tar.replace_range(257..262, "ustar");
    assert_eq!(read_flow(&gzip(&tar)).unwrap_err(), ReadError::Archive);
    let refused = [("all".into(), Err(ReadError::Archive))];
    assert_eq!(headroom_nifi::texts([("all", tar.as_bytes())]), refused);
}

#[test]
fn a_link_in_a_file_reaches_the_page_whole() {
    let document = read_flow(fixture("orders.json").as_bytes())
        .unwrap()
        .document;
    let fragment = Link::new(document, "83 sec".parse().unwrap()).fragment();
    let shortcut = format!("[InternetShortcut]\r\nURL=https://example.org/#{fragment}\r\n");
    let Answer::Link(text) = Task::Read.perform(&gzip(&shortcut), Lang::En) else {
        panic!("it is a link");
    };
    assert_eq!(Link::read(&text).unwrap().playhead.nanos(), 83_000_000_000);
}

#[test]
fn what_is_damaged_uses_up_the_limit_too() {
    let mut cut = gzip(&"x".repeat(1 << 20)).repeat((MAX_BYTES >> 21) + 2);
    cut.pop();
    let read = headroom_nifi::texts([("a", &*cut), ("b", &*cut)]);
    let errors = Vec::from_iter(read.into_iter().map(|it| it.1.unwrap_err()));
    assert_eq!(errors, [ReadError::BrokenGzip, ReadError::TooLarge]);
}

#[test]
fn a_status_says_whether_it_is_recursive_and_what_each_node_holds() {
    let group = |queued: u64, child: &Value| {
        json!({
            "connectionStatusSnapshots": [{ "connectionStatusSnapshot": { "id": "c", "flowFilesQueued": queued } }],
            "processGroupStatusSnapshots": [{ "processGroupStatusSnapshot": child }],
        })
    };
    let reply = |child: Value| {
        let node = |address, queued| json!({ "address": address, "apiPort": 8443, "statusSnapshot": group(queued, &child) });
        let status = json!({ "aggregateSnapshot": group(10, &child), "nodeSnapshots": [node("b", 9), node("a", 1)] });
        read_status(
            json!({ "processGroupStatus": status })
                .to_string()
                .as_bytes(),
        )
        .unwrap()
    };
    assert!(!reply(json!({ "id": "g" })).is_recursive());
    let reply = reply(json!({ "id": "g", "connectionStatusSnapshots": [] }));
    assert!(reply.is_recursive());
    assert_eq!(reply.node_names, ["a:8443", "b:8443"]);
    let held = reply.connections[0]
        .nodes
        .iter()
        .map(|it| it.queued.unwrap().count);
    assert_eq!(held.collect::<Vec<_>>(), [1, 9]);
}

#[test]
fn any_address_of_a_nifi_leads_to_its_api() {
    use headroom_nifi::calls::{api_root, group_in};
    for rest in [
        "",
        "/",
        "/nifi",
        "/nifi-api/flow/about",
        "/nifi/#/process-groups/a-1/Processor/b",
        "/nifi/?processGroupId=a-1&componentIds=",
    ] {
        for start in ["https://nifi:8443", "http://[::1]/behind/proxy"] {
            let address = format!("{start}{rest}");
            assert_eq!(api_root(&address), Some(format!("{start}/nifi-api")));
            assert_eq!(group_in(&address), rest.contains("a-1").then_some("a-1"));
        }
    }
    assert_eq!(api_root("nifi:8443").unwrap(), "https://nifi:8443/nifi-api");
    for address in [
        "",
        "ftp://nifi",
        "https://ann:secret@nifi",
        "javascript://nifi",
    ] {
        assert_eq!(api_root(address), None);
    }
}
