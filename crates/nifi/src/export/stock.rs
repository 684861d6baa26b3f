//! Setting GenerateFlowFile to a rate, and DebugFlow to a time and a rate of failure.

use headroom_flow::{
    Arrivals, Bytes, Document, Execution, OnFailure, Pattern, Period, Processor, Schedule, Strategy,
};

use super::{shape::Shape, stages::Stage};
use headroom_workload::assume::{batch, failure_of};

/// What a light stock processor takes for a FlowFile, in seconds.
const OVERHEAD: f64 = 75e-6;
/// A step that is quicker than this needs no pause.
pub(super) const QUICK: f64 = 400e-6;

fn mean_rate(arrivals: &Arrivals) -> f64 {
    let Arrivals {
        rate, peak_rate, ..
    } = *arrivals;
    match arrivals.pattern {
        Pattern::Steady => rate,
        Pattern::Ramp => peak_rate,
        Pattern::Wave => rate.midpoint(peak_rate),
        Pattern::Bursts => {
            rate + (peak_rate - rate) * (arrivals.length.secs() / arrivals.period.secs()).min(1.0)
        }
        Pattern::Table => arrivals.table.rows().last().map_or(0.0, |row| row.1),
    }
}

pub(super) fn generator(document: &Document, ours: &Processor, parts: f64, output: Shape) -> Stage {
    let mut stage = Stage::like(ours, "GenerateFlowFile");
    let stock = stage.processor.workload.clone();
    let task = |workload: &headroom_flow::Workload, batch: f64| {
        workload.task_time.secs() + workload.seconds_for(output.records as f64, output.size) * batch
    };
    let schedule = &mut stage.processor.schedule;
    let (batch, cycle) = match &ours.workload.arrivals {
        Some(arrivals) => {
            let nodes = if schedule.execution == Execution::All {
                document.cluster.nodes.len()
            } else {
                1
            };
            let rate = (mean_rate(arrivals) * parts / nodes as f64).max(1e-9);
            let batch = (if rate < 100.0 { rate } else { rate / 10.0 })
                .round()
                .max(1.0);
            *schedule = Schedule {
                execution: schedule.execution,
                ..Schedule::default()
            };
            (batch, batch / rate)
        }
        None => {
            let batch = batch(ours) * parts;
            (batch, schedule.period.secs() + task(&ours.workload, batch))
        }
    };
    // The schedule is a delay after each task. A round one is kept where that changes little.
    let period = (cycle - task(&stock, batch)).max(0.0);
    let round = if ours.workload.arrivals.is_some() {
        Period::from_millis((cycle * 1e3 + 0.5) as u64)
    } else {
        schedule.period
    };
    if schedule.strategy == Strategy::Timer {
        schedule.period = if (round.secs() - period).abs() <= 0.004 * cycle {
            round
        } else {
            Period::about(period)
        };
    }
    stage.set("Batch Size", batch.min(i32::MAX.into()) as u64);
    stage.set("File Size", Bytes(output.size as u64));
    if ours.workload.groups > 1 {
        set_group(&mut stage, ours);
    }
    stage
}

pub(super) fn set_group(stage: &mut Stage, ours: &Processor) {
    stage.set(
        headroom_flow::types::IS_SET,
        format!("${{random():mod({})}}", ours.workload.groups),
    );
}

/// The pause is in whole milliseconds. Where the rest matters, the schedule takes it.
pub(super) fn pause(stage: &mut Stage, seconds: f64) {
    let mut millis = (seconds * 1e3).round();
    if (millis / 1e3 + OVERHEAD - seconds).abs() > 0.01 * seconds && seconds >= QUICK {
        millis = ((seconds - OVERHEAD) * 1e3).floor();
        let period = &mut stage.processor.schedule.period;
        *period = Period::about(period.secs() + seconds - OVERHEAD - millis / 1e3);
    }
    stage.set("OnTrigger Pause Time", Period::from_millis(millis as u64));
}

/// DebugFlow gives its responses in turn, so a rate becomes the shortest cycle that is close to it.
pub(super) fn failures(stage: &mut Stage, ours: &Processor) {
    let rate = ours.workload.failure_rate;
    if rate == 0.0 {
        return;
    }
    let close = |cycle: &f64| {
        ((rate * cycle).round() - rate * cycle).abs() <= 0.01 * cycle * rate.min(1.0 - rate)
    };
    let cycle = (1..=10_000).map(f64::from).find(close).unwrap_or(1e4);
    let failed = (rate * cycle).round();
    let response = match ours.on_failure() {
        how if how.routes() && failure_of(ours).is_some() => "Failure",
        OnFailure::Yield => "Rollback Yield",
        OnFailure::Exception => "Exception",
        _ => "Rollback Penalty",
    };
    stage.set("FlowFile Success Iterations", cycle - failed);
    stage.set(&format!("FlowFile {response} Iterations"), failed);
}
