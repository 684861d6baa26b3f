//! What holds for any flow, tried on random ones that use every behaviour.

use headroom_flow::{
    Action, Id, Incident, Kind, LimitKind, RunState, Time,
    edit::Command,
    fields::{Field, Input},
};
use headroom_sim::{Activity, Amount, History, Progress, SECOND, Simulation};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::plant::*;

pub fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |it| it.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..ProptestConfig::default()
    }
}

/// Makes choices from a list of random numbers, which proptest can shrink.
pub struct Picks(pub std::vec::IntoIter<u8>);

impl Picks {
    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.0.next().unwrap_or(0)) % count
    }

    pub fn of<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }
}

pub fn picks() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(any::<u8>(), 300)
}

const SOURCES: &[(&str, &str)] = &[
    (
        "GenerateFlowFile",
        "Batch Size=40; File Size=1 KB; runSchedule=300 ms; sizeSpread=exponential; groups=3",
    ),
    (
        "ConsumeKafka",
        "arrivalRate=60; randomArrivals=true; urgentShare=0.3",
    ),
    (
        "ListenUDP",
        "arrivalRate=5; arrivalPattern=bursts; peakRate=300; patternPeriod=7 sec; burstLength=1 sec; buffer=50",
    ),
    (
        "ListenTCP",
        "arrivalRate=200; randomArrivals=true; Max Batch Size=10; buffer=50",
    ),
    ("ListenHTTP", "arrivalRate=40"),
    (
        "GetFile",
        "arrivalRate=20; Polling Interval=2 sec; records=7",
    ),
    (
        "GenerateFlowFile",
        "Batch Size=90; schedulingStrategy=CRON_DRIVEN; cron=0/3 * * * * ?",
    ),
];

const STEPS: &[(&str, &str)] = &[
    (
        "PutS3Object",
        "serviceSpread=exponential; concurrentTasks=3; penaltyDuration=2 sec; failureRate=0.2",
    ),
    (
        "PutSQL",
        "Batch Size=9; retry:retry=true; retryCount=2; penaltyDuration=1 sec; failureRate=0.3",
    ),
    (
        "EvaluateJsonPath",
        "serviceTime=3 ms; runDuration=25 ms; copies=true; share:matched=0.7; share:unmatched=0.5",
    ),
    (
        "CompressContent",
        "serviceTime=4 ms; sizeFactor=0.3; concurrentTasks=2; failureRate=0.05; onFailure=yield",
    ),
    ("SplitJson", "serviceTime=2 ms; parts=2.5"),
    ("DuplicateFlowFile", "serviceTime=5 ms; Number of Copies=2"),
    (
        "MergeContent",
        "Minimum Number of Entries=30; Max Bin Age=4 sec; Correlation Attribute Name=x; Maximum Number of Bins=2",
    ),
    (
        "MergeRecord",
        "Maximum Number of Records=20; concurrentTasks=2",
    ),
    (
        "ControlRate",
        "Maximum Rate=30 KB; Time Duration=1 sec; Grouping Attribute=x",
    ),
    (
        "DistributeLoad",
        "serviceTime=2 ms; Number of Relationships=2; terminate:2=true; Distribution Strategy=next available",
    ),
    ("RetryFlowFile", "serviceTime=2 ms; penaltyDuration=1 sec"),
    (
        "Wait",
        "signal=go; Wait Mode=keep; Expiration Duration=5 sec",
    ),
    ("Notify", "signal=go"),
    (
        "Wait",
        "signal=each; signalIdentifier=flowFile; Wait Penalty Duration=2 sec; Expiration Duration=9 sec; runSchedule=2 ms",
    ),
    (
        "Wait",
        "signal=each; signalIdentifier=split; Wait Mode=keep; Wait Buffer Count=5; Wait Penalty Duration=1 sec",
    ),
    (
        "Notify",
        "signal=each; signalIdentifier=flowFile; Signal Buffer Count=3",
    ),
    (
        "UpdateAttribute",
        "serviceTime=1 ms; groups=4; fragmentCount=2; fragmentIdentifier=flowFile",
    ),
    (
        "MergeContent",
        "Merge Strategy=Defragment; Max Bin Age=3 sec",
    ),
    (
        "JoinEnrichment",
        "Maximum Number of Bins=40; Timeout=3 sec; runSchedule=5 ms",
    ),
    (
        "EnforceOrder",
        "numbered=true; gapShare=0.05; Wait Timeout=2 sec; runSchedule=20 ms",
    ),
    (
        "InvokeHTTP",
        "failureRate=0.1; onFailure=rollback; penaltyDuration=3 sec",
    ),
];

const CONNECTIONS: &[&str] = &[
    "objectThreshold=20",
    "objectThreshold=200; expiration=3 sec",
    "sizeThreshold=30 KB; objectThreshold=500; prioritizers=NewestFlowFileFirstPrioritizer",
    "objectThreshold=90; loadBalance=ROUND_ROBIN; backlogCount=30; backlogSize=60 KB",
    "objectThreshold=300; loadBalance=PARTITION_BY_ATTRIBUTE; prioritizers=PriorityAttributePrioritizer, FirstInFirstOutPrioritizer",
];

const LIMITS: &[(LimitKind, &str)] = &[
    (LimitKind::Pool, "maxTotalConnections=1; maxWaitTime=30 ms"),
    (LimitKind::Pool, "maxTotalConnections=2; maxWaitTime="),
    (LimitKind::Server, "callsAtOnce=1; callTimeout=200 ms"),
    (LimitKind::Partitions, "partitions=1"),
];

fn random_plant(numbers: Vec<u8>) -> Plant {
    let mut pick = Picks(numbers.into_iter());
    let cluster = pick.of(&[
        "",
        "nodes=2; speed:2=0.5",
        "threads=2; cores=1",
        "contentDisk=200 KB",
    ]);
    let mut plant = Plant::new()
        .set(
            "root",
            "nifi.queue.swap.threshold=60; nifi.components.status.snapshot.frequency=5 sec",
        )
        .set("root", cluster);
    let (sources, count) = (1 + pick.below(2), 4 + pick.below(4));
    let name = |at: usize| format!("c{at}");
    let mut later = Vec::new();
    for at in 0..count {
        let (type_name, settings) = pick.of(if at < sources { SOURCES } else { STEPS });
        if at >= sources && pick.below(8) == 0 {
            plant = plant.part(&name(at), Kind::Funnel);
        } else {
            plant = plant.add(&name(at), type_name, "");
            later.push((name(at), settings));
        }
    }
    // Every step is fed from an earlier one, and then a few connections go anywhere.
    for connection in sources..count + 2 {
        let to = if connection < count {
            connection
        } else {
            sources + pick.below(count - sources)
        };
        let from = pick.below(if connection < count {
            connection
        } else {
            count
        });
        let processor = plant.0.components[from].processor.clone();
        let relationship = processor.map_or("success".into(), |it| {
            pick.of(&[0, 0, 1, 2]
                .map(|at| it.relationships[at % it.relationships.len()].replace(' ', "~")))
        });
        // A self-loop that also multiplies FlowFiles has no bound.
        let connected = |it: &std::sync::Arc<headroom_flow::Connection>| {
            it.source.as_str() == name(from) && it.carries(&relationship)
        };
        let looped = plant
            .0
            .connections
            .iter()
            .any(|it| connected(it) && it.is_self_loop());
        let retries = ["failure", "retry", "wait"].contains(&relationship.as_str());
        if connection >= count
            && (looped || from == to && (!retries || plant.0.connections.iter().any(connected)))
        {
            continue;
        }
        plant = plant.connect(
            &format!("q{connection}: {} {relationship} {}", name(from), name(to)),
            pick.of(CONNECTIONS),
        );
    }
    for (name, settings) in later {
        plant = plant.set(&name, settings);
    }
    let (kind, fields) = pick.of(LIMITS);
    let users = plant
        .0
        .components
        .iter()
        .filter(|it| it.processor.as_ref().is_some_and(|it| kind.suits(it)));
    let users: Vec<_> = users
        .filter(|_| pick.below(2) == 0)
        .map(|it| it.id.to_string())
        .collect();
    plant = plant.limit("limit", kind, &users.join(" "), fields);
    if pick.below(3) == 0 {
        plant = plant.incident(pick.below(30) as f64, "limit", Incident::Outage, 3);
    }
    for _ in 0..pick.below(6) {
        let (secs, unit, queue) = (
            pick.below(60) as f64 / 2.0,
            name(pick.below(count)),
            format!("q{}", sources + pick.below(count - sources)),
        );
        plant = match pick.below(7) {
            0 => plant.stop_at(secs, &unit).start_at(secs + 4.0, &unit),
            1 => plant.at(secs, &queue, Action::Empty),
            2 => plant.set_at(
                secs,
                &queue,
                "objectThreshold=45; prioritizers=OldestFlowFileFirstPrioritizer; loadBalance=SINGLE_NODE",
            ),
            3 => plant.set_at(
                secs,
                &unit,
                "concurrentTasks=2; arrivalRate=33; runSchedule=7 ms",
            ),
            4 => plant.at(secs, &unit, Action::RunOnce),
            _ => plant.incident(
                secs,
                &unit,
                pick.of(&[
                    Incident::Outage,
                    Incident::SlowDown(5.0),
                    Incident::Burst(3.0),
                ]),
                5,
            ),
        };
    }
    if pick.below(4) == 0 {
        let members = (pick.below(count)..count).take(1 + pick.below(3));
        let ids = members.map(|at| name(at).as_str().into()).collect();
        let grouped = plant
            .0
            .edit(&Command::Group {
                ids,
                name: "group".into(),
            })
            .unwrap();
        let settings = pick.of(&["maxConcurrentTasks=3", "statelessFlowTimeout=20 ms"]);
        let group = grouped.created[0].as_str();
        plant = Plant(grouped.document)
            .set(group, "stateless=true")
            .set(group, settings);
    }
    plant
}

/// A value that the field might be given. It need not be a valid one.
fn another_value(field: &Field, pick: &mut Picks) -> String {
    let value = match field.input {
        Input::Count => pick.of(&["0", "1", "2", "3", "25"]),
        Input::Number => pick.of(&["0", "0.3", "1", "2"]),
        Input::Size => pick.of(&["0 B", "300 B", "20 KB"]),
        Input::Period => pick.of(&["0 sec", "4 ms", "150 ms", "2 sec"]),
        Input::Flag => pick.of(&["true", "false"]),
        Input::Choice(options) | Input::List(options) => pick.of(options),
        Input::Text | Input::Lines => pick.of(&["", "3", "0/2 * * * * ?"]),
    };
    value.into()
}

/// Adds a change of any kind, to any owner, in each of the first 30 seconds.
fn with_random_changes(mut plant: Plant, numbers: Vec<u8>) -> Plant {
    let (mut pick, flow) = (Picks(numbers.into_iter()), plant.0.clone());
    let owners: Vec<&Id> = (flow.components.iter().map(|it| &it.id))
        .chain(flow.connections.iter().map(|it| &it.id))
        .chain(flow.limits.iter().map(|it| &it.id))
        .chain(flow.groups.iter().skip(1).map(|it| &it.id))
        .collect();
    for secs in 1..30 {
        let owner = pick.of(&owners);
        let mut fields = flow.fields(owner);
        fields.retain(|it| it.spec.is_timed());
        let action = match pick.below(12) {
            0 => Action::State(RunState::Stopped),
            1 => Action::RunOnce,
            2 => Action::Empty,
            3 => Action::Recover,
            4 => Action::Incident {
                incident: Incident::SlowDown(3.0),
                lasting: Some(Time::from_secs(2).into()),
            },
            choice if choice < 7 || fields.is_empty() => Action::State(RunState::Running),
            _ => {
                let field = pick.of(&fields);
                Action::Set {
                    value: another_value(&field, &mut pick),
                    field: field.key(),
                }
            }
        };
        plant = plant.at(secs.into(), owner.as_str(), action);
    }
    plant
}

/// Adds an action on the root group at each change, and at each end of an incident.
fn at_each_change(plant: &Plant, action: Action) -> Plant {
    let times = plant.0.script.iter().flat_map(|entry| {
        let end = match entry.action {
            Action::Incident { lasting, .. } => lasting.map(|it| entry.time() + it.nanos()),
            _ => None,
        };
        [Some(entry.time()), end].into_iter().flatten()
    });
    times.fold(plant.clone(), |plant, time| {
        plant.at(time.nanos() as f64 / 1e9, "root", action.clone())
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn flowfiles_and_bytes_are_conserved(numbers in picks(), secs in 1.0..45.0) {
        let plant = random_plant(numbers);
        let run = plant.run(secs);
        let totals = run.simulation.totals();
        let gone = totals.delivered + totals.discarded + totals.replaced + totals.expired + totals.emptied;
        prop_assert_eq!(totals.created + totals.derived, totals.queued + gone);
        let [origins, fates] = [totals.origins(), totals.fates()]
            .map(|lines| lines.iter().fold(Amount::default(), |sum, line| sum + line.1));
        prop_assert_eq!(origins, fates);

        let mut queued = Amount::default();
        for connection in &plant.0.connections {
            let queue = run.queue(connection.id.as_str());
            queued += queue.queued;
            let backlog = Amount { count: connection.backlog.count, bytes: connection.backlog.size.0 };
            // Built-in retry, and a transfer back to the same queue, count a FlowFile out each time, as in NiFi.
            let destination = plant.0.component(&connection.destination).unwrap();
            // A transaction that is rolled back drops what is inside its group.
            let transactional = plant.0.group(&connection.group).unwrap().stateless.is_some();
            if !transactional && destination.processor.as_ref().is_none_or(|it| it.retry.relationships.is_empty() && !["Wait", "JoinEnrichment"].contains(&it.type_name.as_str())) {
                prop_assert_eq!(backlog + queue.total.input, queue.total.output + queue.queued + queue.expired + queue.emptied);
            }
        }
        prop_assert_eq!(queued, totals.queued);
    }

    #[test]
    fn the_fast_paths_change_no_result(numbers in picks()) {
        let plant = random_plant(numbers);
        let (mut fast, mut plain) = (plant.start(), plant.start_without_fast_paths());
        for secs in [0.5, 6.0, 19.0, 40.0] {
            let (fast, plain) = (&fast.to(secs).simulation, &plain.to(secs).simulation);
            for (at, connection) in plant.0.connections.iter().enumerate() {
                prop_assert_eq!(fast.connection(at, None), plain.connection(at, None), "{} at {} s of {}", connection.id, secs, headroom_flow::file::compact(&plant.0));
            }
            for (at, component) in plant.0.components.iter().enumerate() {
                let work = |it: &Simulation| it.component(at, None).total;
                prop_assert_eq!(work(fast), work(plain), "{} at {} s of {}", component.id, secs, headroom_flow::file::compact(&plant.0));
            }
            prop_assert_eq!(fast.totals(), plain.totals());
        }
    }

    #[test]
    fn a_change_to_what_it_touches_equals_a_change_to_everything(numbers in picks(), changes in picks()) {
        let plant = with_random_changes(random_plant(numbers), changes);
        // Neither action changes anything. The first touches nothing, and a setting touches all.
        let setting = Action::Set { field: "nifi.queue.swap.threshold".into(), value: "60".into() };
        let [mut part, mut whole] = [Action::Recover, setting].map(|it| at_each_change(&plant, it).start());
        for secs in [3.5, 11.0, 22.5, 40.0] {
            let [part, whole] = [&mut part, &mut whole].map(|it| &it.to(secs).simulation);
            for (at, connection) in plant.0.connections.iter().enumerate() {
                prop_assert_eq!(part.connection(at, None), whole.connection(at, None), "{} at {} s of {}", connection.id, secs, headroom_flow::file::compact(&plant.0));
            }
            for (at, component) in plant.0.components.iter().enumerate() {
                // An idle task that is woken for nothing may give another reason for its wait, so those are left out.
                let [part, whole] = [part, whole].map(|it| it.component(at, None)).map(|it| (it.run_status, it.held_by, it.total, it.total_waits, it.outside, (it.seconds_in[Activity::Held as usize] * 1e6).round()));
                prop_assert_eq!(part, whole, "{} at {} s of {}", component.id, secs, headroom_flow::file::compact(&plant.0));
            }
            prop_assert_eq!(part.totals(), whole.totals());
            prop_assert_eq!(part.document(), whole.document());
        }
        prop_assert_eq!(part.history, whole.history);
    }

    #[test]
    fn one_long_run_equals_many_short_steps(numbers in picks(), step in 1_000_000..SECOND, budget in 1..500u64) {
        let plant = random_plant(numbers);
        let straight = plant.run(40.0);
        let mut stepped = plant.start();
        while stepped.simulation.now() < Time::from_secs(40) {
            let until = (stepped.simulation.now() + step).min(Time::from_secs(40));
            stepped.simulation.advance(until, budget, &mut stepped.history);
        }
        prop_assert_eq!(stepped.simulation.digest(), straight.simulation.digest());
        prop_assert_eq!(stepped.history, straight.history);
    }

    #[test]
    fn a_restored_checkpoint_goes_on_as_the_run_does(numbers in picks(), secs in 1.0..30.0) {
        let plant = random_plant(numbers);
        let (mut run, mut restored) = (plant.run(secs), plant.start());
        let checkpoint = run.simulation.checkpoint();
        restored.simulation.restore(&checkpoint);
        restored.history = run.history.clone();
        for at in 0..plant.0.components.len() {
            let status = run.simulation.component(at, None);
            prop_assert_eq!(restored.simulation.component(at, None), status);
            prop_assert_eq!(checkpoint.seconds_in(at, None), status.seconds_in);
        }
        prop_assert_eq!(restored.simulation.digest(), run.simulation.digest());
        prop_assert_eq!(restored.to(40.0).simulation.digest(), run.to(40.0).simulation.digest());
        prop_assert_eq!(restored.history, run.history);
    }

    #[test]
    fn a_checkpoint_given_the_script_later_runs_as_if_it_always_had_it(numbers in picks()) {
        let plant = random_plant(numbers).stop_at(31.0, "c0");
        let first = plant.0.script[0].time();
        let mut unscripted = plant.clone();
        unscripted.0.script.clear();
        let Run { mut simulation, mut history } = unscripted.start();
        if first > Time::ZERO {
            simulation.advance(first - 1, u64::MAX, &mut history);
        }
        let mut checkpoint = simulation.clone();
        simulation.advance(Time::from_secs(35), u64::MAX, &mut history);

        checkpoint.set_script(&plant.0.script);
        history.truncate(first);
        prop_assert_eq!(checkpoint.advance(Time::from_secs(40), u64::MAX, &mut history), Progress::Reached);
        let straight = plant.run(40.0);
        prop_assert_eq!(checkpoint.digest(), straight.simulation.digest());
        let series = |it: &History| (it.snapshots(0, None, Time::ZERO, Time::NEVER), it.levels(0).to_vec(), it.fills().to_vec(), it.overview().to_vec());
        prop_assert_eq!(series(&history), series(&straight.history));
    }
}
