//! The engine, which sleeps and keeps batches, against a reference that does neither.

mod flow_control;
mod naive;

use headroom_flow::{Kind, LimitKind};
use headroom_sim::{Progress, Time};
use naive::{Connection, Figures, Limit, Nifi, Processor, Role};
use proptest::prelude::*;

use crate::{
    plant::Plant,
    properties::{Picks, picks, seeded},
};

const MS: u64 = 1_000_000;

fn random_processor(pick: &mut Picks, source: bool, may_merge: bool) -> Processor {
    let mut it = Processor {
        tasks: pick.of(&[1, 1, 2, 3]),
        // The reference really spins, so most get a Run Schedule.
        period: pick.of(&[0, 1, 1, 5, 10, 40, 300]) * MS,
        task_time: pick.of(&[0, 130_000, MS]),
        service_time: pick.of(&[700_000, 2 * MS, 10 * MS, 33 * MS, 400 * MS]),
        penalty: pick.of(&[20, 500]) * MS,
        yield_time: pick.of(&[250, 1_000]) * MS,
        ..Processor::default()
    };
    match pick.below(7) {
        _ if source => {
            it.role = Role::Generate {
                batch: pick.of(&[1, 1, 7, 30]),
                size: 1_000,
            };
            (it.period, it.service_time) = (pick.of(&[20, 100, 1_000]) * MS, 25_000);
        }
        0 => {
            it = Processor {
                role: Role::Funnel,
                tasks: 1,
                task_time: 50_000,
                ..Processor::default()
            }
        }
        1 | 5 if may_merge => {
            let (least, most, age) = match it.tasks {
                1 => (
                    pick.of(&[1, 8]),
                    pick.of(&[8, 25]),
                    pick.of(&[None, Some(2_000 * MS)]),
                ),
                // Two tasks can bundle at one instant.
                _ => (8, 8, None),
            };
            it.role = Role::Merge { least, most, age };
            it.service_time = 35_000;
        }
        2 | 3 => {
            it.role = Role::Debug {
                successes: pick.of(&[1, 6]),
            }
        }
        4 => it.run_duration = pick.of(&[25, 500]) * MS,
        _ => it.retries = pick.of(&[0, 1, 2]),
    }
    if it.role == Role::Pass {
        (it.record_time, it.megabyte_time) = pick.of(&[(0, 0), (MS, 0), (90_000, 2_000 * MS)]);
        it.limited = pick.below(3) > 0;
    }
    it
}

fn add(plant: Plant, name: &str, it: &Processor) -> Plant {
    let (type_name, own) = match it.role {
        Role::Funnel => return plant.part(name, Kind::Funnel),
        Role::Control(control) => flow_control::settings(control),
        Role::Generate { batch, size } => (
            "GenerateFlowFile",
            format!("Batch Size={batch}; File Size={size} B"),
        ),
        Role::Debug { successes } => (
            "DebugFlow",
            format!(
                "FlowFile Success Iterations={successes}; FlowFile Failure Iterations=1; FlowFile Rollback Penalty Iterations=1"
            ),
        ),
        Role::Merge { least, most, age } => {
            let age = age.map(|age| format!("{age} ns")).unwrap_or_default();
            (
                "MergeContent",
                format!(
                    "Minimum Number of Entries={least}; Maximum Number of Entries={most}; Max Bin Age={age}"
                ),
            )
        }
        Role::Pass => (
            "PutS3Object",
            format!(
                "runDuration={} ns; retry:success=true; retryCount={}",
                it.run_duration, it.retries
            ),
        ),
    };
    let Processor {
        tasks,
        period,
        task_time,
        service_time,
        penalty,
        yield_time,
        record_time,
        megabyte_time,
        ..
    } = it;
    let shared = format!(
        "concurrentTasks={tasks}; runSchedule={period} ns; taskTime={task_time} ns; serviceTime={service_time} ns; \
         penaltyDuration={penalty} ns; yieldDuration={yield_time} ns; cpuBound=false; recordTime={record_time} ns; megabyteTime={megabyte_time} ns"
    );
    // A serial processor has no such field.
    let shared = shared.trim_start_matches("concurrentTasks=1;");
    plant.add(name, type_name, &own).set(name, shared)
}

fn twins(numbers: Vec<u8>) -> (Plant, Nifi) {
    let mut pick = Picks(numbers.into_iter());
    let (sources, count, threads) = (1 + pick.below(2), 3 + pick.below(4), pick.of(&[1, 3, 10]));
    // NiFi leaves open the order of FlowFiles of one age, so those must be alike. Hence there is one
    // merge, and retry, which tells them apart, comes only with one source and no clones.
    let retrying = sources == 1 && pick.below(2) == 0;
    let merger = sources + pick.below(2);
    let mut processors: Vec<_> = (0..count)
        .map(|at| random_processor(&mut pick, at < sources, at == merger))
        .collect();
    processors
        .iter_mut()
        .for_each(|it| it.retries *= u32::from(retrying));
    let mut plant = Plant::new().set("root", &format!("threads={threads}"));
    for (at, processor) in processors.iter().enumerate() {
        plant = add(plant, &format!("c{at}"), processor);
    }

    let mut connections = Vec::new();
    for made in sources..count + pick.below(4) {
        let to = if made < count {
            made
        } else {
            sources + pick.below(count - sources)
        };
        let from = if retrying && made < count {
            made - 1
        } else {
            pick.below(made.min(count))
        };
        let (failure, relationship) = match processors[from].role {
            Role::Funnel if from == to => continue,
            Role::Merge { .. } => (false, "merged"),
            Role::Debug { .. } => pick.of(&[(false, "success"), (true, "failure")]),
            _ => (false, "success"),
        };
        if retrying
            && connections
                .iter()
                .any(|it: &Connection| (it.from, it.failure) == (from, failure))
        {
            continue;
        }
        let (max_count, max_bytes) = (pick.of(&[1, 5, 40]), pick.of(&[12_000, 1 << 30]));
        let expiration = pick.of(&[None, None, Some(1_500 * MS)]);
        connections.push(Connection {
            from,
            to,
            failure,
            max_count,
            max_bytes,
            expiration,
        });
        let settings = format!(
            "objectThreshold={max_count}; sizeThreshold={max_bytes} B; expiration={} ns",
            expiration.unwrap_or(0)
        );
        plant = plant.connect(&format!("q{made}: c{from} {relationship} c{to}"), &settings);
    }
    let limit = Limit {
        is_pool: pick.below(3) > 0,
        free: pick.of(&[1, 1, 2]),
        max_wait: pick.of(&[3, 50, 900]) * MS,
    };
    let kind = if limit.is_pool {
        LimitKind::Pool
    } else {
        LimitKind::Server
    };
    let users: Vec<_> = (0..count)
        .filter(|&at| processors[at].limited)
        .map(|at| format!("c{at}"))
        .collect();
    let fields = format!(
        "{}={}; {}={} ns",
        kind.capacity_field(),
        limit.free,
        kind.wait_field().unwrap(),
        limit.max_wait
    );
    (
        plant.limit("limit", kind, &users.join(" "), &fields),
        Nifi::new(processors, connections, threads, limit),
    )
}

fn compare((plant, mut nifi): (Plant, Nifi)) -> Result<(), TestCaseError> {
    let mut runs = [plant.start(), plant.start_without_fast_paths()];
    for time in [50, 1_000, 7_300, 31_000].map(Time::from_millis) {
        for run in &mut runs {
            // A loop that clones within a Run Duration has no bound, in NiFi either.
            prop_assume!(
                run.simulation.advance(time, u64::MAX, &mut run.history) == Progress::Reached
            );
        }
        nifi.run(time.nanos());
        for run in &runs {
            let size = |at| {
                let queued = run.simulation.connection(at, None).queued;
                (queued.count as usize, queued.bytes)
            };
            let figures = |at: usize| {
                // The reference has a whole stateless group as one processor.
                if run.simulation.flow_control(at, None).stateless.is_some() {
                    return nifi.figures[at];
                }
                let work = run.simulation.component(at, None).total;
                Figures {
                    input: work.input.count,
                    output: work.output.count,
                    tasks: work.tasks,
                }
            };
            let ours: (Vec<_>, Vec<_>) = (
                (0..nifi.sizes.len()).map(size).collect(),
                (0..nifi.figures.len()).map(figures).collect(),
            );
            prop_assert_eq!(
                ours,
                (nifi.sizes.clone(), nifi.figures.clone()),
                "at {:?} of {:?}",
                time,
                (&nifi.processors, &nifi.connections)
            );
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_engine_agrees_exactly_with_a_naive_reference(numbers in picks()) {
        compare(twins(numbers))?;
    }

    #[test]
    fn flow_control_agrees_exactly_with_a_naive_reference(numbers in picks()) {
        compare(flow_control::twins(numbers))?;
    }
}
