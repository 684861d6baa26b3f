//! Random flows around one processor that matches FlowFiles with each other, or one stateless group.

use headroom_flow::Kind;

use super::{
    MS, add,
    naive::{Connection, Control, Limit, Nifi, Processor, Role},
    random_processor,
};
use crate::{plant::Plant, properties::Picks};

/// Its type, and the settings that are its own.
pub(super) fn settings(control: Control) -> (&'static str, String) {
    const SIGNAL: &str = "signal=go; signalIdentifier=flowFile";
    match control {
        Control::Stamp => (
            "UpdateAttribute",
            "fragmentCount=2; fragmentIdentifier=flowFile; runDuration=0 ms".into(),
        ),
        Control::Notify => ("Notify", SIGNAL.into()),
        Control::Wait {
            keep,
            penalty,
            expiration,
        } => {
            let mode = if keep { "keep" } else { "wait" };
            let penalty = penalty.map(|it| format!("{it} ns")).unwrap_or_default();
            (
                "Wait",
                format!(
                    "{SIGNAL}; Wait Mode={mode}; Wait Penalty Duration={penalty}; Expiration Duration={expiration} ns"
                ),
            )
        }
        Control::Pair {
            join: true,
            bins,
            age,
        } => (
            "JoinEnrichment",
            format!("Maximum Number of Bins={bins}; Timeout={age} ns"),
        ),
        Control::Pair { bins, age, .. } => (
            "MergeContent",
            format!(
                "Merge Strategy=Defragment; Maximum Number of Bins={bins}; Max Bin Age={age} ns"
            ),
        ),
        Control::Records { least, most, age } => (
            "MergeRecord",
            format!(
                "Minimum Number of Records={least}; Maximum Number of Records={most}; Max Bin Age={age} ns"
            ),
        ),
        Control::Order { timeout } => (
            "EnforceOrder",
            format!("numbered=true; Wait Timeout={timeout} ns"),
        ),
        Control::Transaction { .. } => unreachable!("it is a group"),
    }
}

fn random_control(pick: &mut Picks) -> Control {
    let long = pick.of(&[2_000, 9_000]) * MS;
    match pick.below(7) {
        0 | 1 => Control::Wait {
            keep: pick.below(2) == 0,
            penalty: pick.of(&[None, Some(30 * MS), Some(700 * MS)]),
            expiration: long,
        },
        2 | 3 => Control::Pair {
            join: pick.below(2) == 0,
            bins: pick.of(&[2, 5, 100]),
            age: long,
        },
        4 => Control::Records {
            least: pick.of(&[1, 8]),
            most: pick.of(&[8, 25]),
            age: pick.of(&[300 * MS, long]),
        },
        5 => Control::Order { timeout: long },
        _ => Control::Transaction {
            steps: pick.of(&[1, 3]),
            timeout: pick.of(&[50 * MS, long]),
        },
    }
}

/// The input port `c5` and all that it leads to, up to the output port `exit`.
fn add_group(plant: Plant, it: &Processor, steps: usize, timeout: u64) -> Plant {
    let names: Vec<String> = (0..steps).map(|at| format!("s{at}")).collect();
    let plant = plant
        .part("c5", Kind::InputPort)
        .part("exit", Kind::OutputPort);
    let plant = (names.iter()).fold(plant, |plant, name| {
        plant.step(name, &format!("{} ns", it.service_time))
    });
    let settings = format!(
        "stateless=true; maxConcurrentTasks={}; statelessFlowTimeout={timeout} ns",
        it.tasks
    );
    plant.group("group", &format!("c5 exit {}", names.join(" ")), &settings)
}

/// The source 0 feeds 1, 2 and 3 in a line. The one under test is 5, and 4 takes what it passes on.
pub(super) fn twins(numbers: Vec<u8>) -> (Plant, Nifi) {
    let mut pick = Picks(numbers.into_iter());
    let (control, threads) = (random_control(&mut pick), pick.of(&[2, 10]));
    let mut processors: Vec<_> = (0..5)
        .map(|at| random_processor(&mut pick, at == 0, false))
        .collect();
    for it in &mut processors {
        (it.retries, it.limited, it.record_time) = (0, false, 0);
    }
    let simple = |control, pick: &mut Picks| Processor {
        role: Role::Control(control),
        tasks: 1,
        period: pick.of(&[3, 40, 900]) * MS,
        task_time: 130_000,
        service_time: pick.of(&[35_000, MS]),
        yield_time: pick.of(&[250, 1_000]) * MS,
        ..Processor::default()
    };
    processors.push(simple(control, &mut pick));

    let mut ways = vec![(0, "success", 1), (1, "success", 2), (2, "success", 3)];
    match control {
        Control::Wait { keep, .. } => {
            processors[3] = simple(Control::Notify, &mut pick);
            processors[5].tasks = pick.of(&[1, 2]);
            ways.extend([(1, "success", 5), (5, "success", 4)]);
            ways.extend((!keep).then_some((5, "wait", 5)));
        }
        Control::Pair { join, .. } => {
            processors[1] = simple(Control::Stamp, &mut pick);
            ways.extend([
                (1, "success", 5),
                (3, "success", 5),
                (5, if join { "joined" } else { "merged" }, 4),
            ]);
        }
        Control::Records { .. } => ways.extend([(3, "success", 5), (5, "merged", 4)]),
        Control::Order { .. } => {
            ways.extend([(3, "success", 5), (5, "wait", 5), (5, "success", 4)])
        }
        _ => {
            let it = &mut processors[5];
            (it.tasks, it.period, it.task_time) = (pick.of(&[1, 3]), 0, 50_000);
            it.service_time = pick.of(&[2, 33]) * MS;
            ways.extend([(3, "success", 5), (5, "success", 4)]);
        }
    }

    let mut plant = Plant::new().set("root", &format!("threads={threads}"));
    for (at, it) in processors.iter().enumerate() {
        plant = match it.role {
            Role::Control(Control::Transaction { steps, timeout }) => {
                add_group(plant, it, steps, timeout)
            }
            _ => add(plant, &format!("c{at}"), it),
        };
    }
    let mut connections = Vec::new();
    for (made, (from, relationship, to)) in ways.into_iter().enumerate() {
        let max_count = pick.of(&[5, 40, 200]);
        let source = match control {
            Control::Transaction { .. } if from == 5 => "exit".into(),
            _ => format!("c{from}"),
        };
        plant = plant.connect(
            &format!("q{made}: {source} {relationship} c{to}"),
            &format!("objectThreshold={max_count}"),
        );
        let failure = relationship == "wait";
        connections.push(Connection {
            from,
            to,
            failure,
            max_count,
            max_bytes: 1 << 30,
            expiration: None,
        });
    }
    if let Control::Transaction { steps, .. } = control {
        let inner = (0..steps).map(|at| format!("s{at}"));
        let line: Vec<String> = ["c5".into()]
            .into_iter()
            .chain(inner)
            .chain(["exit".into()])
            .collect();
        for ends in line.windows(2) {
            plant = plant.connect(&format!("after-{0}: {0} {1}", ends[0], ends[1]), "");
            plant
                .0
                .connection_mut(&format!("after-{}", ends[0]).as_str().into())
                .unwrap()
                .group = "group".into();
        }
    }
    let unused = Limit {
        is_pool: false,
        free: 1,
        max_wait: 0,
    };
    (plant, Nifi::new(processors, connections, threads, unused))
}
