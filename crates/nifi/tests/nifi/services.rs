//! Controller services that become shared limits, and the limits that users add.

use headroom_flow::{Action, Document, LimitKind, Origin, Period, edit::Command};
use headroom_nifi::{Imported, Omission, Remark, changes, export, read_flow};
use headroom_text::Lang;
use serde_json::{Value, json};

use crate::support::{Flow, entered, processor, run, trouble};

/// Two queries that name the service `pool`.
fn with_pool(class: &str, properties: Value) -> Value {
    let names = json!({ "properties": { "Database Connection Pooling Service": "pool" } });
    let flow = Flow::default().step("one", "ExecuteSQL", &["success", "failure"], names.clone());
    let mut json = flow
        .step("two", "ExecuteSQL", &["success", "failure"], names)
        .json();
    let service = |id| json!({ "identifier": id, "name": "Orders", "type": format!("org.apache.nifi.dbcp.{class}"), "properties": properties });
    json["flowContents"]["controllerServices"] = json!([service("unused"), service("pool")]);
    json
}

fn import(json: &Value) -> Imported {
    read_flow(json.to_string().as_bytes()).unwrap()
}

#[test]
fn a_pool_has_the_figures_of_its_service() {
    let (dbcp, hikari) = ("DBCPConnectionPool", "HikariCPConnectionPool");
    for (class, properties, expected) in [
        (dbcp, json!({}), Some((8, Some(500)))),
        (
            dbcp,
            json!({ "Max Total Connections": "3", "Max Wait Time": "2 secs" }),
            Some((3, Some(2_000))),
        ),
        (dbcp, json!({ "Max Wait Time": "-1" }), Some((8, None))),
        (
            dbcp,
            json!({ "Max Wait Time": "0 millis" }),
            Some((8, Some(0))),
        ),
        (dbcp, json!({ "Max Total Connections": "-1" }), None),
        (
            hikari,
            json!({ "Max Wait Time": "0 millis" }),
            Some((10, None)),
        ),
        (
            hikari,
            json!({ "hikaricp-max-total-conns": "25", "hikaricp-max-wait-time": "1 sec" }),
            Some((25, Some(1_000))),
        ),
    ] {
        let document = import(&with_pool(class, properties.clone())).document;
        let figures = document
            .limits
            .iter()
            .map(|it| (it.capacity, it.max_wait.map(Period::millis)));
        assert_eq!(
            Vec::from_iter(figures),
            Vec::from_iter(expected),
            "{class} {properties}"
        );
        assert_eq!(
            document.users(&"pool".into()).count(),
            2 * document.limits.len()
        );
    }
}

#[test]
fn nothing_else_of_a_service_is_kept() {
    let properties = json!({ "Max Total Connections": "#{SECRET}", "Max Wait Time": "SECRET", "Password": "SECRET", "Database Connection URL": "jdbc:SECRET" });
    let Imported { document, report } = import(&with_pool("DBCPConnectionPool", properties));
    assert!(!format!("{document:?} {report:?}").contains("SECRET"));
    assert_eq!(document.limits[0].origin, Origin::Assumed);
    for key in ["maxTotalConnections", "maxWaitTime"] {
        assert_eq!(
            document.unresolved(&"pool".into(), &key.into()),
            Some(Origin::Assumed)
        );
    }
}

#[test]
fn a_pool_that_is_not_in_the_file_is_reported() {
    let Imported { document, report } = import(&with_pool("DBCPConnectionPoolLookup", json!({})));
    let missing = report
        .notes
        .iter()
        .filter(|it| it.remark == Remark::MissingService);
    assert_eq!((document.limits.len(), missing.count()), (0, 2));
}

#[test]
fn a_processor_finds_the_pool_of_an_enclosing_group_in_xml_too() {
    let xml = r#"<flowController encoding-version="1.4"><rootGroup><id>root</id><name>Flow</name>
        <processGroup><id>inner</id><name>Inner</name><processor><id>one</id><name>One</name>
          <class>com.example.OwnLookup</class><property><name>Database</name><value>pool</value></property>
        </processor></processGroup>
        <controllerService><id>pool</id><name>Orders</name><class>org.apache.nifi.dbcp.DBCPConnectionPool</class>
          <property><name>Max Total Connections</name><value>4</value></property><property><name>Max Wait Time</name></property>
        </controllerService></rootGroup></flowController>"#;
    let document = read_flow(xml.as_bytes()).unwrap().document;
    let (_, pool) = document
        .limit_of(processor(&document, "one"), LimitKind::Pool)
        .unwrap();
    assert_eq!(
        (pool.capacity, pool.max_wait),
        (4, Some(Period::from_millis(500)))
    );
}

fn edited(document: &Document, command: Command) -> Document {
    document.edit(&command).unwrap().document
}

fn set(document: &Document, owner: &str, key: &str, value: &str) -> Document {
    let action = Action::Set {
        field: key.into(),
        value: value.into(),
    };
    edited(
        document,
        Command::Change {
            at: Period::ZERO,
            target: owner.into(),
            action,
        },
    )
}

#[test]
fn a_larger_pool_is_a_change_for_nifi_and_a_server_is_not() {
    let json = with_pool(
        "DBCPConnectionPool",
        json!({ "Max Total Connections": "3" }),
    );
    let document = set(&import(&json).document, "pool", "maxTotalConnections", "6");
    let add = Command::AddLimit {
        kind: LimitKind::Server,
        name: "Database".into(),
        users: vec!["one".into()],
    };
    let document = edited(&document, add);
    let in_nifi = document.in_nifi();
    let listed = changes(&in_nifi, &document, Lang::En);
    assert!(
        listed.len() == 1
            && listed[0].contains("Orders")
            && listed[0].contains("Max Total Connections from 3 to 6"),
        "{listed:?}"
    );
    let service = json.pointer(&in_nifi.locate(&"pool".into()).unwrap());
    assert_eq!(service.unwrap()["identifier"], "pool");
    assert!(export(&document).omissions.contains(&Omission::Limit));
}

#[test]
fn deleting_a_pool_and_its_user_leaves_a_flow_that_nifis_can_be_had_from() {
    let document = import(&with_pool("DBCPConnectionPool", json!({}))).document;
    let document = edited(&document, Command::Delete(vec!["one".into()]));
    let document = edited(&document, Command::Delete(vec!["pool".into()]));
    assert!(processor(&document, "two").limits.is_empty());
    assert_eq!(document.in_nifi().check(), Ok(()));
}

#[test]
fn a_consumer_joins_messages_if_a_reader_or_a_demarcator_is_in_use() {
    for (type_name, properties, joins) in [
        ("ConsumeKafka", json!({}), false),
        (
            "ConsumeKafka",
            json!({ "Processing Strategy": "RECORD", "Record Reader": "csv" }),
            true,
        ),
        (
            "ConsumeKafka",
            json!({ "Processing Strategy": "FLOW_FILE", "Record Reader": "csv" }),
            false,
        ),
        (
            "ConsumeKafka_2_6",
            json!({ "message-demarcator": "\n" }),
            true,
        ),
        ("ConsumeKafkaRecord_2_6", json!({}), true),
    ] {
        let document = Flow::default()
            .step(
                "read",
                type_name,
                &["success"],
                json!({ "properties": properties }),
            )
            .open();
        assert_eq!(
            processor(&document, "read").workload.joins_messages,
            joins,
            "{type_name} {properties}"
        );
    }
}

#[test]
fn a_third_consumer_helps_only_with_a_third_partition() {
    // Each task reads 500 of the 1,500 messages that come a second.
    let rate = |partitions| {
        let mut document = trouble("kafka-lagging");
        let (read, queue) = (
            document.components[0].id.to_string(),
            document.connections[0].id.to_string(),
        );
        document.add_limit("topic", LimitKind::Partitions, &[&read]);
        let document = set(
            &set(&document, &read, "concurrentTasks", "3"),
            "topic",
            "partitions",
            partitions,
        );
        entered(&run(&document, 1_800), &queue) as f64 / 1_800.0
    };
    assert!((980.0..=1_000.0).contains(&rate("2")), "{}", rate("2"));
    assert!((1_470.0..=1_500.0).contains(&rate("3")), "{}", rate("3"));
}

#[test]
fn callers_of_a_slow_service_get_503_after_two_minutes() {
    // One request a second, and one answer every two: the one made at 60 s waits a minute.
    let document = trouble("http-service");
    let expired = |seconds| run(&document, seconds).limit(0, None).timed_out;
    assert_eq!(expired(115), 0);
    assert!(expired(130) > 0);
}

#[test]
fn a_bin_of_half_a_million_puts_the_heap_at_risk() {
    let document = trouble("huge-bin");
    let queue = document.connections[0].id.to_string();
    let is_at_risk = |document: &Document| run(document, 600).node(0).heap.is_at_risk();
    assert!(!is_at_risk(&document));
    assert!(is_at_risk(&set(
        &document,
        &queue,
        "objectThreshold",
        "1000000"
    )));
}
