use headroom_sim::Activity;

use crate::plant::*;

fn three_nodes(execution: &str, connection: &str) -> Plant {
    let plant = Plant::new()
        .set("root", "nodes=3")
        .source("source", 30, "1 sec")
        .stopped("sink");
    plant
        .set("source", &format!("execution={execution}"))
        .connect("q: source sink", "objectThreshold=300")
        .set("q", connection)
}

#[test]
fn thresholds_are_per_node_and_the_label_adds_them_up() {
    let mut run = three_nodes("ALL", "").run(4.5);
    assert_eq!(
        (run.queued("q"), run.queue("q").percent_count),
        (450, Some(50))
    );
    assert_eq!(run.to(60.0).by_node("q"), [300; 3]);
    assert_eq!(run.history.fills().len(), 1);
}

#[test]
fn a_primary_only_source_fills_one_node_and_the_bar_shows_that_one() {
    let run = three_nodes("PRIMARY", "").run(60.0);
    assert_eq!(
        (run.by_node("q"), run.queue("q").percent_count),
        (vec![300, 0, 0], Some(100))
    );
    assert_eq!(
        run.simulation.component(0, Some(1)).activity,
        Activity::NotPrimary
    );
}

#[test]
fn round_robin_rotates_over_all_nodes_and_counts_in_on_the_sender() {
    let run = three_nodes("PRIMARY", "loadBalance=ROUND_ROBIN")
        .set("source", "Batch Size=4")
        .run(4.5);
    assert_eq!(run.by_node("q"), [7, 7, 6]);
    assert_eq!(run.simulation.connection(0, Some(0)).total.input.count, 20);
}

#[test]
fn a_partition_keeps_each_value_on_one_node() {
    let plant = three_nodes("ALL", "loadBalance=PARTITION_BY_ATTRIBUTE");
    let mut without_values = plant.run(1.5).by_node("q");
    without_values.sort();
    assert_eq!(without_values, [0, 0, 180]);
    assert!(
        plant
            .set("source", "groups=100")
            .run(1.5)
            .by_node("q")
            .iter()
            .all(|count| (30..90).contains(count))
    );
}

#[test]
fn a_full_receiver_refuses_and_the_senders_fill_with_what_waits() {
    let run = three_nodes("ALL", "loadBalance=SINGLE_NODE").run(60.0);
    assert_eq!(
        (run.by_node("q"), run.queue("q").balancing),
        (vec![300; 3], 600)
    );
}

#[test]
fn one_transfer_carries_a_thousand_and_overshoots_the_receiver() {
    let run = three_nodes("PRIMARY", "loadBalance=ROUND_ROBIN")
        .set("source", "Batch Size=9000")
        .run(60.0);
    assert_eq!(run.by_node("q"), [7_000, 1_000, 1_000]);
}

#[test]
fn a_slow_node_takes_longer_over_every_task() {
    let plant = Plant::new()
        .set("root", "nodes=2; speed:2=0.25")
        .batch("source", 100)
        .step("work", "1 sec");
    assert_eq!(
        plant.connect("q: source work", "").run(20.5).by_node("q"),
        [80, 95]
    );
}

#[test]
fn a_new_strategy_shares_out_what_is_queued() {
    let plant = Plant::new()
        .set("root", "nodes=3")
        .batch("source", 900)
        .set("source", "execution=PRIMARY")
        .stopped("sink")
        .connect("q: source sink", "")
        .set_at(10.0, "q", "loadBalance=ROUND_ROBIN")
        .set_at(20.0, "q", "loadBalance=DO_NOT_LOAD_BALANCE")
        .set_at(30.0, "q", "loadBalance=SINGLE_NODE");
    let mut run = plant.start();
    let levels = [9.0, 11.0, 21.0, 31.0].map(|secs| run.to(secs).by_node("q"));
    assert_eq!(levels, [[900, 0, 0], [300; 3], [300; 3], [900, 0, 0]]);
    assert_eq!(run.queue("q").total.input.count, 900);
}
