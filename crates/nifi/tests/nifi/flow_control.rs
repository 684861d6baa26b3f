//! What an import makes of the attributes that flow control reads, and how such flows then run.

use headroom_flow::{Attribute, Attributes, Document, Id, Stateless, file};
use headroom_nifi::{Omission, export, read_flow};
use headroom_sim::{BinReason, Simulation};
use serde_json::{Value, json};

use crate::support::{Flow, advance, entered, open, processor, run, trouble};

const USUAL: Value = Value::Null;

fn properties(properties: Value) -> Value {
    json!({ "properties": properties })
}

fn source() -> Flow {
    Flow::default()
        .step(
            "source",
            "GenerateFlowFile",
            &[],
            json!({ "schedulingPeriod": "1 sec" }),
        )
        .step("sink", "LogAttribute", &["success"], USUAL)
}

fn attributes<'a>(document: &'a Document, id: &str) -> &'a Attributes {
    &processor(document, id).workload.attributes
}

fn place(document: &Document, name: &str) -> usize {
    document
        .components
        .iter()
        .position(|it| it.name == name)
        .unwrap()
}

fn set(document: &mut Document, owner: &Id, fields: &[(&str, &str)]) {
    for &(key, value) in fields {
        document.set(owner, &key.into(), value).unwrap();
    }
}

fn set_on(document: &mut Document, name: &str, fields: &[(&str, &str)]) {
    let id = document.components[place(document, name)].id.clone();
    set(document, &id, fields);
}

fn taken(simulation: &Simulation, name: &str) -> u64 {
    simulation
        .component(place(simulation.document(), name), None)
        .total
        .input
        .count
}

fn tagged(correlation: &str, throttled_by: &str) -> Document {
    let tag = json!({ "PLANTED-tenant": "PLANTED-${PLANTED.id:hash('MD5'):fromRadix(16):mod(12)}", "shard": "${random():mod(3)}" });
    let throttle = json!({ "Rate Control Criteria": "flowfile count", "Maximum Rate": "999", "Grouping Attribute": throttled_by });
    source()
        .step("tag", "UpdateAttribute", &[], properties(tag))
        .step(
            "throttle",
            "ControlRate",
            &["failure"],
            properties(throttle),
        )
        .step(
            "merge",
            "MergeContent",
            &["original", "failure"],
            properties(json!({ "Correlation Attribute Name": correlation })),
        )
        .link("source", "success", "tag")
        .link("tag", "success", "throttle")
        .link("throttle", "success", "merge")
        .link("merge", "merged", "sink")
        .open()
}

#[test]
fn a_modulus_gives_the_values_of_the_attribute_that_is_grouped_by() {
    let groups = |document: &Document| processor(document, "tag").workload.groups;
    let document = tagged("PLANTED-tenant", "");
    assert_eq!(groups(&document), 12);
    assert!(!file::compact(&document).contains("PLANTED"));
    assert_eq!(groups(&tagged("shard", "shard")), 3);
    // NiFi would take the value for the name of an attribute, and find none.
    assert_eq!(groups(&tagged("${shard}", "")), 0);
    assert_eq!(groups(&tagged("region", "shard")), 0);

    let exported = read_flow(export(&document).json.as_bytes())
        .unwrap()
        .document;
    assert_eq!(groups(&exported), 12);
}

#[test]
fn fragments_belong_to_each_flowfile_only_where_its_clones_make_them_up() {
    let stamp = |identifier: &str| {
        properties(json!({ "fragment.identifier": identifier, "fragment.count": "2" }))
    };
    let merge = |flow: Flow| {
        let defragment = properties(json!({ "Merge Strategy": "Defragment" }));
        flow.step(
            "merge",
            "MergeContent",
            &["original", "failure"],
            defragment,
        )
        .link("merge", "merged", "sink")
        .open()
    };
    // Each branch sets the attributes, and they meet in a funnel.
    let forked = merge(
        source()
            .step("route", "RouteOnAttribute", &[], USUAL)
            .step("left", "UpdateAttribute", &[], stamp("${filename}"))
            .step("right", "UpdateAttribute", &[], stamp("${filename}"))
            .funnel("funnel")
            .link("source", "success", "route")
            .link("route", "unmatched", "left")
            .link("route", "unmatched", "right")
            .link("left", "success", "funnel")
            .link("right", "success", "funnel")
            .link("funnel", "", "merge"),
    );
    assert_eq!(
        attributes(&forked, "left").fragment_identifier,
        Attribute::FlowFile
    );
    assert!(entered(&run(&forked, 60), "merge.merged") >= 58);
    assert!(export(&forked).omissions.contains(&Omission::Matching));

    let in_line = |identifier: &str| {
        let flow = source().step("stamp", "UpdateAttribute", &[], stamp(identifier));
        let document = merge(
            flow.link("source", "success", "stamp")
                .link("stamp", "success", "merge"),
        );
        entered(&run(&document, 60), "merge.merged")
    };
    // Two files may well have one name, but never one UUID.
    assert!(in_line("${filename:substringBefore('.')}") >= 29);
    assert_eq!(in_line("${UUID()}"), 0);
}

/// `check` passes FlowFiles to Notify by `unmatched`.
fn signalled(identifier: &str, rule: &str) -> Document {
    let signal = || properties(json!({ "Release Signal Identifier": identifier }));
    source()
        .step(
            "check",
            "RouteOnAttribute",
            &[],
            properties(json!({ "rejected": rule })),
        )
        .step("notify", "Notify", &["success", "failure"], signal())
        .step("wait", "Wait", &["failure", "expired"], signal())
        .link("source", "success", "check")
        .link("source", "success", "wait")
        .link("check", "rejected", "sink")
        .link("check", "unmatched", "notify")
        .link("wait", "wait", "wait")
        .link("wait", "success", "sink")
        .open()
}

#[test]
fn signals_go_missing_only_where_the_file_says_so() {
    let tie = |document: &Document| {
        let tied = !processor(document, "wait").workload.signal.is_empty();
        tied.then(|| ["wait", "notify"].map(|it| attributes(document, it).signal_identifier))
    };
    let stated = signalled("${PLANTED}", "${random():mod(10):lt(1)}");
    assert_eq!(tie(&stated), Some([Attribute::FlowFile; 2]));
    assert!(!file::compact(&stated).contains("PLANTED"));
    assert_eq!(tie(&signalled("${order}", "${amount:gt(100)}")), None);
    assert_eq!(tie(&signalled("go", "${random():mod(10):lt(1)}")), None);
    assert_eq!(
        tie(&signalled("go", "${random():mod(10):lt(0)}")),
        Some([Attribute::Constant; 2])
    );
}

#[test]
fn a_wait_that_its_own_output_releases_is_not_tied() {
    let signal = || properties(json!({ "Release Signal Identifier": "${table}" }));
    let document = source()
        .step("wait", "Wait", &["failure", "expired", "wait"], signal())
        .step("notify", "Notify", &["failure"], signal())
        .link("source", "success", "wait")
        .link("wait", "success", "notify")
        .link("notify", "success", "sink")
        .open();
    assert_eq!(entered(&run(&document, 60), "notify.success"), 60);
}

#[test]
fn enforce_order_goes_by_fragment_index_unless_a_guess_would_leave_gaps() {
    let numbered = |attribute: &str, ends: &[&str]| {
        let order = properties(json!({ "order-attribute": attribute }));
        let mut flow = source()
            .step("split", "SplitJson", &["original", "failure"], USUAL)
            .step("read", "EvaluateJsonPath", ends, USUAL)
            .step(
                "order",
                "EnforceOrder",
                &["failure", "skipped", "overtook"],
                order,
            )
            .link("source", "success", "split")
            .link("split", "split", "read")
            .link("read", "matched", "order")
            .link("order", "wait", "order")
            .link("order", "success", "sink");
        if !ends.contains(&"unmatched") {
            flow = flow.link("read", "unmatched", "sink");
        }
        let document = flow.open();
        assert!(entered(&run(&document, 60), "order.success") > 500);
        attributes(&document, "order").numbered
    };
    assert!(numbered("fragment.index", &["failure", "unmatched"]));
    assert!(!numbered("fragment.index", &["failure"]));
    assert!(!numbered("sequence", &["failure", "unmatched"]));
}

#[test]
fn a_stateless_group_and_a_partition_by_fragment_are_read_and_written() {
    let mut flow = source().link("source", "success", "sink").json();
    let group = &mut flow["flowContents"];
    group["executionEngine"] = "STATELESS".into();
    group["maxConcurrentTasks"] = 6.into();
    group["statelessFlowTimeout"] = "45 secs".into();
    group["connections"][0]["loadBalanceStrategy"] = "PARTITION_BY_ATTRIBUTE".into();
    group["connections"][0]["partitioningAttribute"] = "fragment.identifier".into();
    let document = open(&flow);
    let expected = Some(Stateless {
        max_concurrent_tasks: 6,
        timeout: "45 sec".parse().unwrap(),
    });
    assert_eq!(document.root().stateless, expected);
    assert_eq!(document.connections[0].partitions_by(), Attribute::Split);
    let exported = read_flow(export(&document).json.as_bytes())
        .unwrap()
        .document;
    assert_eq!(exported.root().stateless, expected);
}

#[test]
fn enforce_order_takes_a_thousand_a_trigger_on_one_task() {
    let mut document = trouble("serial");
    assert!(taken(&run(&document, 300), "order") >= 5_980);
    let id = document.components[place(&document, "order")].id.clone();
    assert!(document.set(&id, &"concurrentTasks".into(), "3").is_err());
}

#[test]
fn control_rate_ignores_the_rates_of_another_criterion() {
    assert!(taken(&run(&trouble("controlrate-leftover"), 300), "sink") >= 14_900);
}

#[test]
fn a_rate_that_version_1_read_from_another_property_still_holds() {
    let mut document = trouble("controlrate-leftover");
    set_on(&mut document, "cr", &[("property:Maximum Rate", "")]);
    let mut stored: Value = serde_json::from_str(&file::compact(&document)).unwrap();
    stored["headroom"] = 1.into();
    let document = file::read(&stored.to_string()).unwrap();
    assert_eq!(taken(&run(&document, 50), "sink"), 10);
}

#[test]
fn listen_tcp_holds_its_sender() {
    let outside = run(&trouble("listen-tcp"), 4 * 3_600).totals().outside;
    assert_eq!((outside.waiting, outside.lost), (4 * 3_600 - 10, 0));
}

#[test]
fn listen_udp_on_a_schedule_takes_one_message_a_trigger() {
    let mut document = trouble("listen-udp-on-a-schedule");
    set_on(&mut document, "l", &[("arrivalRate", "500")]);
    assert!((299..=301).contains(&taken(&run(&document, 300), "sink")));
}

#[test]
fn merge_record_keeps_a_max_bin_age_below_a_second() {
    // A bin is closed within 10 ms of its age, and the next opens with a FlowFile within 21 ms.
    assert!((565..=600).contains(&taken(&run(&trouble("merge-record-500ms"), 300), "sink")));
}

#[test]
fn round_robin_set_later_shares_out_the_backlog() {
    let simulation = run(&trouble("round-robin-later"), 70 * 60);
    let levels = [0, 1, 2].map(|node| simulation.connection(0, Some(node)).queued.count);
    // Four a second come and two go for an hour, and then six go for ten minutes.
    assert!(
        levels.iter().all(|level| (1_900..2_100).contains(level)),
        "{levels:?}"
    );
}

#[test]
fn fragments_spread_over_nodes_are_all_evicted_until_they_are_partitioned() {
    let mut document = trouble("defragment-across-nodes");
    let root = document.root().id.clone();
    set(&mut document, &root, &[("nodes", "3")]);
    let simulation = run(&document, 3_600);
    let bins = simulation
        .flow_control(place(&document, "Rejoin"), None)
        .bins
        .unwrap();
    let evicted = bins.closed[BinReason::Evicted as usize];
    assert_eq!((bins.open, evicted.unfinished), (300, evicted.bins));
    assert_eq!(
        (
            taken(&simulation, "Write"),
            simulation.totals().discarded.count
        ),
        (0, evicted.flowfiles)
    );
    assert!(evicted.flowfiles > 30_000);

    let parts = document.connections[2].id.clone();
    set(
        &mut document,
        &parts,
        &[
            ("loadBalance", "PARTITION_BY_ATTRIBUTE"),
            ("partitioningAttribute", "split"),
        ],
    );
    let simulation = run(&document, 3_600);
    assert_eq!(simulation.totals().discarded.count, 0);
    assert!(taken(&simulation, "Write") > 3_400);
}

#[test]
fn enforce_order_holds_all_behind_a_missing_number_and_then_lets_it_go() {
    let mut document = trouble("enforce-order");
    assert!(taken(&run(&document, 60), "Write") >= 590);

    set_on(
        &mut document,
        "Order",
        &[("numbered", "true"), ("gapShare", "0.01")],
    );
    let mut simulation = run(&document, 60);
    let before_the_gap = taken(&simulation, "Write");
    advance(&mut simulation, 595);
    assert_eq!(taken(&simulation, "Write"), before_the_gap);
    // From then on each number waits ten minutes at most, and none is lost but those that overtake.
    advance(&mut simulation, 720);
    let order = simulation
        .flow_control(place(&document, "Order"), None)
        .order
        .unwrap();
    assert!(
        order.in_order + order.overtook >= 1_180 && order.skipped == 0,
        "{order:?}"
    );
}
