//! `headroom run`: the status of a flow after some time.

use std::{process::ExitCode, time::Duration};

use headroom_engine::{
    Engine,
    protocol::{Frame, Reply, Request, Seek, Stop, View},
};
use headroom_flow::{Document, Index, Kind, Time};
use headroom_sim::{Activity, Amount, Simulation};
use headroom_text::{Lang, tr};

use crate::{
    Failure, Outcome,
    input::period,
    load::FlowArgs,
    output::{print, table, warn},
    slow_run::{SLICE, SlowRunNotice},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    flow: FlowArgs,
    /// How long to run, in simulated time
    #[arg(long = "for", value_name = "TIME", default_value = "10 mins")]
    length: String,
    /// Print NiFi's recursive process-group status reply
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, lang: Lang) -> Outcome {
    let until = period("--for", &args.length, lang)?;
    let document = args.flow.load(lang)?;
    let (mut engine, _) = advance(&document, until, lang)?;
    let report = match (
        args.json.then(|| engine.handle(Request::Status)),
        engine.run(),
    ) {
        (Some(Reply::Text(json)), _) => json,
        (None, Some(run)) => for_people(run.simulation(), lang),
        (reply, _) => return Err(Failure(format!("{reply:?}"))),
    };
    print(&report)?;
    Ok(ExitCode::SUCCESS)
}

/// Runs a flow through the engine that the page uses, and says so if it had to stop early.
pub fn advance(
    document: &Document,
    until: Time,
    lang: Lang,
) -> Result<(Engine, Box<Frame>), Failure> {
    let mut engine = Engine::default();
    let mut notice = SlowRunNotice::start();
    engine.handle(Request::load(document));
    if let Some(run) = engine.run_mut() {
        // Time only moves forward here.
        run.limit_checkpoints(0);
    }
    let frame = loop {
        let seek = Seek {
            to: until,
            budget: SLICE,
            fill_after: None,
            view: View::default(),
        };
        match engine.handle(Request::Seek(seek)) {
            Reply::Frame(frame) if frame.stop != Stop::OutOfBudget => break frame,
            Reply::Frame(frame) => notice.check(frame.now, until, lang),
            reply => return Err(Failure(format!("{reply:?}"))),
        }
    };
    if let Stop::Runaway(at) = frame.stop {
        let time = lang.clock(frame.now.into());
        warn(&tr!(
            lang,
            "cli-runaway",
            time = time,
            queue = document.queue_name(&Index::new(document), at)
        ));
    }
    Ok((engine, frame))
}

fn for_people(simulation: &Simulation, lang: Lang) -> String {
    let document = simulation.document();
    let index = Index::new(document);
    let time = lang.clock(simulation.now().into());
    let mut parts = vec![
        crate::output::plain(&tr!(
            lang,
            "cli-run-title",
            name = &document.root().name,
            time = time
        )),
        connections(simulation, &index, lang),
        processors(simulation, &index, lang),
        totals(simulation, lang),
    ];
    let assumed = document.assumed_count(&index);
    parts.extend((assumed > 0).then(|| tr!(lang, "cli-assumed", count = assumed)));
    parts.join("\n\n")
}

fn heading(lang: Lang, keys: &[&str]) -> Vec<Vec<String>> {
    vec![keys.iter().map(|key| lang.text(key)).collect()]
}

fn connections(simulation: &Simulation, index: &Index, lang: Lang) -> String {
    let mut rows = heading(
        lang,
        &[
            "cli-connection",
            "cli-queued",
            "cli-of-count",
            "cli-of-size",
            "cli-in",
            "cli-out",
        ],
    );
    let percent = |percent: Option<u8>| percent.map_or("-".into(), |it| lang.percent(it.into()));
    for at in 0..index.ends.len() {
        let status = simulation.connection(at, None);
        rows.push(vec![
            simulation.document().queue_name(index, at),
            lang.pair(status.queued.count, status.queued.bytes),
            percent(status.percent_count),
            percent(status.percent_bytes),
            lang.count(status.recent.input.count),
            lang.count(status.recent.output.count),
            if status.full {
                lang.text("cli-full")
            } else {
                String::new()
            },
        ]);
    }
    table(&rows, 1..6)
}

fn processors(simulation: &Simulation, index: &Index, lang: Lang) -> String {
    let document = simulation.document();
    let mut rows = heading(
        lang,
        &[
            "cli-processor",
            "cli-in",
            "cli-out",
            "cli-tasks",
            "cli-doing",
        ],
    );
    for (at, component) in document
        .components
        .iter()
        .enumerate()
        .filter(|(_, it)| it.kind == Kind::Processor)
    {
        let status = simulation.component(at, None);
        let mut doing = lang.text(&format!("activity-{}", status.activity.code()));
        if let Some(queue) = status.held_by.filter(|_| status.activity == Activity::Held) {
            doing = format!("{doing}: {}", document.queue_name(index, queue));
        }
        rows.push(vec![
            component.name.clone(),
            lang.count(status.recent.input.count),
            lang.count(status.recent.output.count),
            lang.tasks_time(
                status.recent.tasks,
                Duration::from_nanos(status.recent.task_nanos),
            ),
            doing,
        ]);
    }
    table(&rows, 1..4)
}

fn totals(simulation: &Simulation, lang: Lang) -> String {
    let totals = simulation.totals();
    let pair = |amount: Amount| lang.pair(amount.count, amount.bytes);
    let seconds = |seconds| lang.duration(Duration::try_from_secs_f64(seconds).unwrap_or_default());
    let latency = totals.latency;
    let latency = match totals.delivered.count {
        0 => "-".into(),
        _ => tr!(
            lang,
            "cli-latencies",
            median = seconds(latency.median),
            tail = seconds(latency.p95),
            most = seconds(latency.max)
        ),
    };
    let line = |(code, amount)| {
        let own = lang.lookup(&format!("cli-{code}"), &[]);
        (
            own.unwrap_or_else(|| lang.text(&format!("fact-{code}"))),
            pair(amount),
        )
    };
    let account = totals.origins().into_iter().chain(totals.fates()).map(line);
    let rest = [
        (lang.text("cli-lag"), lang.count(totals.outside.waiting)),
        (lang.text("cli-lost"), lang.count(totals.outside.lost)),
        (lang.text("cli-latency"), latency),
    ];
    let rows = account.chain(rest).map(|(name, value)| vec![name, value]);
    table(&rows.collect::<Vec<_>>(), 0..0)
}
