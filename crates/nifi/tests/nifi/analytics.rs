use headroom_flow::{Document, Period, ValueError};
use headroom_nifi::analytics::{
    HistoryError, Recorded,
    properties::{self, Properties},
    read_histories,
};
use headroom_nifi::{File, read};
use headroom_rest::metrics;

use crate::support::{gzip, run};

fn is_history(text: &str) -> bool {
    matches!(read(text.as_bytes()), Ok(File::History))
}

fn read_history(file: impl AsRef<[u8]>) -> Result<Recorded, HistoryError> {
    let [only] = read_histories(file)?.try_into().unwrap();
    Ok(only)
}

fn levels(text: &str) -> Vec<(i64, u64)> {
    assert!(is_history(text), "{text}");
    let samples = read_history(text)
        .unwrap_or_else(|error| panic!("{text}: {error:?}"))
        .samples;
    samples
        .iter()
        .map(|it| (it.timestamp - samples[0].timestamp, it.count.queued))
        .collect()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    for text in [
        "time,queuedCount\n0,900\n60,1200\n",
        "0,900\n60,1200",
        "\u{feff}Queue of 3 May\r\n\r\nВремя;Очередь\r\n23:59:30;900\r\n;\r\n00:00:30;1 200\r\n",
        "queued\ttimestamp\n1200\t1767225660000\n900\t1767225600000\n",
        "Time,Queue size\n2026-01-01T03:00:00+03:00,900.0\n2026-01-01T00:01:00Z,\"1,200\"\nTotal,2100\n",
        "date,count\n1/31/2026 1:00 PM,900\n1/31/2026 1:01 PM,1200\n",
        "date;count\n01.02.2026 10:00;900,0\n01.02.2026 10:01;1200,0\n",
        "time,count,bytes\n(date),(files),(B)\n46037.416667,900,1\n46037.417361,1200,1\nTotal,2100,2\n",
        "elapsedMinutes;count\n0,500;900\n1,500;1.200,0\n",
        "hour,count\n0,900\n0.0166666667,1200\n",
        "minutes,count\n1.5,900\n2,\n2.5,1.2e3\n",
    ] {
        assert_eq!(levels(text), [(0, 900), (60_000, 1_200)], "{text}");
    }
}

#[test]
fn an_unclear_table_names_its_line() {
    let error = |text: &str| read_history(text).unwrap_err();
    assert!(matches!(
        error("t,q\n01/02/2026 10:00,1\n02/02/2026 10:00,2\n"),
        HistoryError::AmbiguousDate { line: 2, .. }
    ));
    assert!(matches!(
        error("t,q\n0,900\n\n60,1.200\n"),
        HistoryError::BadNumber { line: 4, .. }
    ));
    assert!(matches!(
        error("t,q\n0,900\n60,-4\n"),
        HistoryError::BadNumber { line: 3, .. }
    ));
    assert!(matches!(
        error("t,q\n0,900\n6o,950\n"),
        HistoryError::BadTime { line: 3, .. }
    ));
    for (text, at) in [
        ("t,q\n#REF!,900\n60,950\n", 2),
        ("t,q\n0,900\nn/a,950\n120,990\n", 3),
        ("t;q\n600;900\n1,200;950\n", 3),
    ] {
        assert!(
            matches!(error(text), HistoryError::BadTime { line, .. } if line == at),
            "{text}"
        );
    }
    assert_eq!(
        error("t,q\n0,900\n0,950\n"),
        HistoryError::RepeatedTime { line: 3 }
    );
    assert!(matches!(
        error("t,q,bytes\n0,n/a,5\n60,9,5\n"),
        HistoryError::BadNumber { line: 2, .. }
    ));
    assert_eq!(error("Dear reader"), HistoryError::NoColumns);
}

#[test]
fn a_history_reply_is_told_from_other_json() {
    let reply = |metrics: &str| {
        format!(
            r#"{{"statusHistory":{{"aggregateSnapshots":[{{"timestamp":5,"statusMetrics":{{{metrics}}}}}]}}}}"#
        )
    };
    assert_eq!(levels(&reply(r#""queuedCount":7"#)), [(0, 7)]);
    assert_eq!(
        read_history(reply(r#""taskCount":7"#)),
        Err(HistoryError::NotAQueue)
    );
    assert!(!is_history(r#"{"flowContents":{}}"#) && !is_history("nifi.web.http.port=8080"));
}

#[test]
fn a_snapshot_without_a_count_is_a_gap_and_not_an_empty_queue() {
    let reply = r#"{"aggregateSnapshots": [
        {"timestamp": 0, "statusMetrics": {"queuedCount": 7, "queuedBytes": 1}},
        {"timestamp": 5, "statusMetrics": {"queuedCount": null, "queuedBytes": 1}},
        {"timestamp": 9, "statusMetrics": {"queuedCount": 8, "queuedBytes": 1}}]}"#;
    assert_eq!(levels(reply), [(0, 7), (9, 8)]);
}

#[test]
fn a_history_may_be_gzipped_but_not_past_its_limit() {
    let table = "0,900\n60,1200\n";
    assert_eq!(
        read_history(gzip(table)).unwrap(),
        read_history(table).unwrap()
    );
    let bomb = gzip(&" ".repeat(1 << 16)).repeat(10_000);
    assert_eq!(read_history(bomb), Err(HistoryError::TooLarge));
}

#[test]
fn a_name_stays_inside_its_prometheus_label() {
    let mut document = Document::new("x");
    document.add_processor("step", "Source");
    let name = "a\\\"} 1\nevil{Очередь=\"🚰";
    document.set(&"step".into(), &"name".into(), name).unwrap();
    let text = metrics(&run(&document, 1), &|_, _| None);
    assert!(
        text.contains(r#",component_name="a\\\"} 1\nevil{Очередь=\"🚰","#),
        "{text}"
    );
    assert!(
        text.lines()
            .all(|it| it.starts_with("# ") || it.starts_with("nifi_"))
    );
}

#[test]
fn properties_keep_only_the_settings_and_survive_a_round_trip() {
    let text = "# note\r\nnifi.sensitive.props.key=PLANTED\r\nanalytics.predict.interval : 10 \\\r\n  mins\r\n\
        NIFI.analytics.connection.model.implementation=simpleregression\r\nnifi.analytics.connection.model.score.threshold=.5";
    let read = Properties::read(text);
    assert_eq!((read.kept.len(), &read.ignored[..]), (3, &[2][..]));
    assert!(!format!("{read:?}").contains("PLANTED"));
    let mut document = Document::new("");
    read.apply(&mut document, &[]).unwrap();
    let settings = &document.settings;
    assert_eq!(
        (settings.predict_interval, settings.score_threshold),
        (Period::from_secs(600), 0.5)
    );

    let written = properties::write(&document);
    assert!(written.contains(
        "implementation=org.apache.nifi.controller.status.analytics.models.SimpleRegression\n"
    ));
    let mut again = Document::new("");
    Properties::read(&written).apply(&mut again, &[]).unwrap();
    assert_eq!(again, document);
}

#[test]
fn one_bad_value_changes_nothing() {
    let mut document = Document::new("");
    let read =
        Properties::read("analytics.predict.enabled=false\nanalytics.query.interval=5 moons");
    let errors = read.apply(&mut document, &[]).unwrap_err();
    assert_eq!(
        (errors.len(), errors[0].line, errors[0].error),
        (1, 2, ValueError::PeriodUnit)
    );
    assert_eq!(document, Document::new(""));
}

#[test]
fn a_whole_file_gets_nifis_own_fallbacks_for_missing_keys() {
    let mut document = Document::new("");
    let file = "nifi.flow.configuration.file=./conf/flow.json.gz\nnifi.analytics.predict.enabled=true\nnifi.analytics.query.interval=";
    Properties::read(file).apply(&mut document, &[]).unwrap();
    let settings = document.settings;
    assert_eq!(
        (settings.query_interval, settings.snapshot_frequency),
        (Period::from_secs(180), Period::from_secs(300))
    );
}
