//! Pools, servers, partitions, context maps and cores.

use headroom_flow::{Incident, LimitKind::*};
use headroom_sim::{Activity, SECOND};

use crate::plant::*;

/// `call` takes 100 ms for each FlowFile of a backlog that does not run out.
fn calling(tasks: u64) -> Plant {
    Plant::new()
        .set("root", "threads=100")
        .batch("source", 15_000)
        .step("call", "100 ms")
        .set("call", &format!("concurrentTasks={tasks}"))
        .stopped("sink")
        .connect("in: source call", "objectThreshold=0")
        .connect("done: call sink", "objectThreshold=0")
        .connect("failed: call failure sink", "objectThreshold=0")
}

fn seconds(run: &Run, name: &str, activity: Activity) -> f64 {
    run.unit(name).seconds_in[activity as usize]
}

#[test]
fn a_server_passes_its_capacity_however_many_tasks_call_it() {
    for (tasks, rate) in [(2, 20.0), (5, 50.0), (20, 50.0)] {
        let run = calling(tasks)
            .limit("api", Server, "call", "callsAtOnce=5")
            .run(60.0);
        assert_near(run.queued("done") as f64, rate * 60.0, 0.01);
        let (call, api) = (run.unit("call"), run.limit("api"));
        // Little's law: the rest of the tasks wait, each on its thread.
        let waiting = tasks.saturating_sub(5);
        assert_eq!((call.active_threads, api.waiting), (tasks as u32, waiting));
        assert_near(api.waited_seconds, 60.0 * waiting as f64, 0.01);
        assert_near(
            seconds(&run, "call", Activity::WaitingForServer),
            api.waited_seconds,
            1e-6,
        );
        assert_near(
            seconds(&run, "call", Activity::Working),
            api.used_seconds,
            1e-6,
        );
        assert_near(
            call.total.task_nanos as f64,
            (60 * tasks * SECOND) as f64,
            0.01,
        );
    }
}

#[test]
fn each_node_has_its_own_pool_and_all_share_a_server() {
    let done = |kind, fields| {
        let plant = calling(4)
            .set("root", "nodes=3")
            .limit("it", kind, "call", fields);
        plant.run(30.0).queued("done") as f64 / 30.0
    };
    assert_near(
        done(Pool, "maxTotalConnections=2; maxWaitTime="),
        60.0,
        0.01,
    );
    assert_near(done(Server, "callsAtOnce=2"), 20.0, 0.01);
}

#[test]
fn a_wait_that_runs_out_fails_the_flowfile() {
    // One call is served at a time, for 10 s. The other task gives up every 3 s, and its fourth wait ends in a turn.
    let plant = calling(2).set("call", "serviceTime=10 sec");
    let run = plant
        .limit("api", Server, "call", "callsAtOnce=1; callTimeout=3 sec")
        .run(10.5);
    assert_eq!(run.levels(["done", "failed"]), [1, 3]);
    assert_eq!(run.queue("failed").penalized, 3);
    assert_eq!(
        (
            run.limit("api").timed_out,
            run.unit("call").total_waits.timed_out
        ),
        (3, 3)
    );
}

#[test]
fn some_waits_for_a_pool_run_out_where_waiting_in_turn_would_not() {
    // In turn, each of 8 tasks would wait 300 ms for one of 2 connections.
    let run = |kind, fields| calling(8).limit("it", kind, "call", fields).run(60.0);
    let pool = run(Pool, "maxTotalConnections=2; maxWaitTime=450 ms");
    let server = run(Server, "callsAtOnce=2; callTimeout=450 ms");
    assert!(pool.queued("failed") > 100);
    assert_eq!(server.queued("failed"), 0);
    for run in [pool, server] {
        assert_near(run.queued("done") as f64, 1_200.0, 0.01);
    }
}

#[test]
fn a_task_holds_its_connection_while_it_waits_for_the_server() {
    let plant = calling(6).limit("db", Pool, "call", "maxTotalConnections=4; maxWaitTime=");
    let run = plant
        .limit("api", Server, "call", "callsAtOnce=1")
        .run(10.05);
    let counts = |name| (run.limit(name).used, run.limit(name).waiting);
    assert_eq!([counts("db"), counts("api")], [(4, 2), (1, 3)]);
}

#[test]
fn waiting_tasks_can_take_all_the_threads() {
    let plant = calling(10)
        .set("root", "threads=10")
        .source("other", 1, "1 sec");
    let plant = plant
        .connect("ticks: other sink", "")
        .limit("api", Server, "call", "");
    let mut run = plant.incident(5.5, "api", Incident::Outage, 60).run(7.0);
    let before = run.levels(["ticks", "done"]);
    assert_eq!(run.to(65.0).levels(["ticks", "done"]), before);
    assert_eq!(run.unit("other").activity, Activity::WaitingForThread);
    assert_eq!(run.to(75.55).queued("done"), before[1] + 300);
}

#[test]
fn a_limit_follows_timed_changes_and_a_slow_down() {
    let plant = calling(8).limit("api", Server, "call", "callsAtOnce=2");
    let plant = plant
        .set_at(10.0, "api", "callsAtOnce=6")
        .set_at(20.0, "api", "callsAtOnce=1");
    let mut run = plant
        .incident(30.0, "api", Incident::SlowDown(4.0), 100)
        .start();
    let mut before = 0;
    for (secs, rate) in [(10.0, 20.0), (20.0, 60.0), (30.0, 10.0), (40.0, 2.5)] {
        let done = run.to(secs + 0.05).queued("done");
        assert_near((done - before) as f64, 10.0 * rate, 0.06);
        before = done;
    }
}

#[test]
fn a_source_that_gets_no_connection_yields() {
    let plant = Plant::new()
        .add("query", "ExecuteSQL", "yieldDuration=1500 ms")
        .stopped("sink");
    let plant = plant
        .connect("rows: query sink", "")
        .limit("db", Pool, "query", "");
    let run = plant.incident(0.0, "db", Incident::Outage, 100).run(19.0);
    assert_eq!((run.queued("rows"), run.limit("db").timed_out), (0, 10));
}

fn consuming(fields: &str, partitions: u64) -> Plant {
    let plant = Plant::new().feed(
        "read",
        "arrivalRate=1000; serviceTime=10 ms; Max Poll Records=10",
    );
    let plant = plant
        .set("read", fields)
        .stopped("sink")
        .connect("q: read sink", "objectThreshold=0");
    plant.limit(
        "topic",
        Partitions,
        "read",
        &format!("partitions={partitions}"),
    )
}

#[test]
fn a_consumer_beyond_the_partitions_gets_nothing() {
    let plant = |tasks, partitions| {
        consuming(&format!("concurrentTasks={tasks}"), partitions).set("read", "arrivalRate=250")
    };
    for (tasks, partitions, rate) in [(1, 2, 100.0), (2, 2, 200.0), (3, 2, 200.0), (3, 3, 250.0)] {
        let run = plant(tasks, partitions).run(1_000.0);
        assert_near(run.queued("q") as f64, 1_000.0 * rate, 0.03);
        assert_eq!(run.limit("topic").waiting, tasks - partitions.min(tasks));
    }
    let run = plant(2, 2).set("root", "nodes=3").run(60.0);
    assert_eq!(
        run.by_node("q")
            .iter()
            .map(|&it| it > 0)
            .collect::<Vec<_>>(),
        [true, true, false]
    );
    assert_near(
        seconds(&run, "read", Activity::NoPartition),
        4.0 * 60.0,
        1e-6,
    );
}

#[test]
fn a_record_reader_makes_one_flowfile_for_each_partition_of_a_poll() {
    let fields = "joinsMessages=true; size=100 B; serviceTime=0 ms; runSchedule=500 ms; firstRun=500 ms; Max Poll Records=10000";
    let queued = consuming(fields, 4).run(10.2).queue("q").queued;
    assert_eq!((queued.count, queued.bytes), (20 * 4, 10_000 * 100));
}

/// Ten requests a second, of which `work` answers five.
fn serving(fields: &str) -> Plant {
    Plant::new()
        .add("accept", "HandleHttpRequest", "arrivalRate=10")
        .step("work", "200 ms")
        .add("answer", "HandleHttpResponse", "")
        .stopped("sink")
        .connect("a: accept work", "")
        .connect("b: work answer", "")
        .connect("late: answer failure sink", "")
        .limit("map", Requests, "accept answer", fields)
}

#[test]
fn a_full_context_map_refuses_callers() {
    let run = serving("maxOutstandingRequests=20").run(100.0);
    let (map, outside) = (run.limit("map"), run.unit("accept").outside.unwrap());
    assert_near(map.served as f64, 500.0, 0.01);
    assert_near(map.refused as f64, 480.0, 0.01);
    assert_eq!(
        (outside.refused, map.timed_out, run.queued("late")),
        (map.refused, 0, 0)
    );
}

#[test]
fn an_expired_request_is_still_worked_on_and_then_fails() {
    // What comes at t is answered at 2t. The cleanup at 25 s finds those from 12.5 s to 15 s expired.
    let mut run = serving("requestExpiration=10 sec").run(24.9);
    assert_eq!(run.limit("map").timed_out, 0);
    assert_near(run.to(25.0).limit("map").timed_out as f64, 25.0, 0.1);
    let map = run.to(200.0).limit("map");
    assert_near(map.served as f64, 125.0, 0.02);
    assert_eq!(run.queued("late"), run.done("answer") - map.served);
}

#[test]
fn tasks_that_outnumber_the_cores_wait_for_them() {
    let run = calling(6)
        .set("root", "cores=2")
        .set("call", "cpuBound=true")
        .run(60.0);
    assert_near(run.queued("done") as f64, 1_200.0, 0.01);
    assert_near(run.unit("call").total_cpu_nanos as f64, 120e9, 0.01);
    assert_near(seconds(&run, "call", Activity::WaitingForCore), 240.0, 0.01);
}
