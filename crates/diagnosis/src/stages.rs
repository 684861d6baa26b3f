//! The order of the work. The report is brought up to date after each stage.

use std::rc::Rc;

use headroom_flow::{Document, Parts, Time};

use crate::{
    Cause, Finding, Length, Omission, Remark, Severity, Stage, Statement,
    assumptions::capped_source,
    findings::Judge,
    graph::Graph,
    jams::{Jam, jams},
    load::{as_left, at_peak, carried},
    outlook::first_fillings,
    peaks::{episodes, flow_at_peak},
    ranking::{join, rank},
    risks::risks,
    runner::{Extent, MINUTE, Run, Runner},
    seen::Facts,
    trials::Trials,
    window::Window,
};

pub(crate) async fn diagnose(runner: Rc<Runner>, document: Document, length: Length) {
    let (runner, graph) = (&*runner, Graph::new(&document));
    let (parts, extent) = (
        Parts::new(&document, &graph.index),
        length.extent(&document, &graph),
    );
    let (root, settled) = (document.root().id.clone(), document.at(extent.settled));
    let mut facts = Facts::new(&document, &graph, &parts, runner);
    let mut risks = risks(&settled, &graph);
    {
        let mut report = runner.report.borrow_mut();
        report.findings = rank(facts.at_once().chain(risks.clone()).collect());
        report.length = extent.until;
        report.assumed = settled.assumed_count(&graph.index) > 0;
        report.carried = carried(&document);
    }
    facts.compare(&document, &graph, runner).await;

    let (run, runaway) = first_run(runner, document, length, extent).await;
    let window = run.window();
    let (jams, harms, judge) = (jams(&window), window.harms(), Judge::new(&window));
    let peak = match flow_at_peak(&run.document, &window, &jams) {
        Some(flow) => Some(runner.run(flow, briefly(extent)).await),
        None => None,
    };
    let peak_window = peak.as_ref().map(Run::window);
    let episodes = peak_window
        .iter()
        .flat_map(|it| episodes(it, &window, &jams, extent.cycle));
    let (peak_jams, at_peak): (Vec<Jam>, Vec<Finding>) = episodes.unzip();

    // A backlog that a peak has left is told with that peak.
    let is_told =
        |it: &Jam| !it.is_fault() && peak_jams.iter().any(|peak| peak.culprit == it.culprit);
    let of_jams = jams
        .iter()
        .filter(|it| !is_told(it))
        .map(|it| judge.finding(it));
    let mut findings: Vec<_> = of_jams.chain(at_peak).collect();
    let of_jams = findings.len();
    findings.extend(harms.iter().map(|it| judge.finding(it)));
    findings.extend(judge.events(&[&jams[..], &peak_jams].concat(), &harms));
    findings.extend(runaway);
    facts.confirm(&mut findings, of_jams);
    note_trends(&mut findings[..of_jams], &window, &parts);
    risks.extend(judge.rules());
    let mut fillings = first_fillings(&window, &jams);
    fillings.retain(|it| {
        !facts.doubts(
            &window.document.connections[graph.index.connections[&it.connection]].destination,
        )
    });
    {
        let mut report = runner.report.borrow_mut();
        (report.findings, report.fillings, report.seeds) =
            (rank(join(findings, risks)), fillings.clone(), 1);
    }
    if run.watched.runaway.is_some() {
        runner.omit(Omission::Runaway, &root);
        return runner.enter(Stage::Finished);
    }

    let trials = || Trials::new(runner, &run, &window, &jams);
    runner.enter(Stage::TryingFixes);
    trials()
        .fix_findings(&[&jams[..], &harms].concat(), &parts, &facts)
        .await;
    if let Some((run, window)) = peak.as_ref().zip(peak_window.as_ref()) {
        let mut trials = Trials::new(runner, run, window, &peak_jams);
        trials.is_first_run = false;
        trials.fix_findings(&peak_jams, &parts, &facts).await;
    }

    runner.enter(Stage::OtherSeeds);
    let (fillings, seeds) = trials().fillings(fillings).await;
    {
        let mut report = runner.report.borrow_mut();
        (report.fillings, report.seeds) = (fillings, seeds);
    }

    runner.enter(Stage::AddingLoad);
    let capped = (0..window.steps.len()).find(|&at| capped_source(&window, at));
    let headroom = match capped {
        _ if !facts.is_reproduced() => Err(Omission::HeadroomNotReproduced),
        Some(_) => Err(Omission::HeadroomUnknownLoad),
        None => trials().headroom(&parts).await,
    };
    match headroom {
        Ok(headroom) => runner.report.borrow_mut().headroom = headroom,
        Err(why) => runner.omit(why, &capped.map_or(root, |it| judge.id(it))),
    }
    runner.enter(Stage::Finished);
}

/// The extent of a run under a steady load.
fn briefly(extent: Extent) -> Extent {
    Extent {
        settled: Time::ZERO,
        until: Time::ZERO + 60 * MINUTE,
        cycle: 0,
        least: 10 * MINUTE,
        soft: 1_000_000,
        hard: extent.hard.min(10_000_000),
    }
}

/// The run that the report is about, and the finding of a queue that outgrew the simulator.
async fn first_run(
    runner: &Runner,
    document: Document,
    length: Length,
    extent: Extent,
) -> (Run, Option<Finding>) {
    let root = document.root().id.clone();
    runner.is_first_run.set(true);
    let mut run = runner.run(document, extent).await;
    if run.watched.end.now() < extent.settled && run.watched.runaway.is_none() {
        // The last change is out of reach, so the flow is judged as that leaves it, at its worst load.
        let left = as_left(&run.document, extent.settled);
        let left = at_peak(&left).unwrap_or(left);
        let extent = length.extent(&left, &run.graph);
        runner.report.borrow_mut().length = extent.until;
        runner.omit(Omission::Timeline, &root);
        run = runner.run(left, extent).await;
    }
    let runaway = run
        .watched
        .runaway
        .map(|it| Judge::new(&run.window()).runaway(it));
    let half = Time::ZERO.midpoint(run.watched.end.now());
    if runaway
        .as_ref()
        .is_some_and(|it| it.cause == Cause::TooLarge)
        && half > run.extent.settled + MINUTE / 3
    {
        // A shorter run leaves room to try fixes in.
        let extent = Extent {
            until: half,
            ..run.extent
        };
        run = runner.run(run.document, extent).await;
    }
    if run.watched.end.now().since(run.extent.settled) < run.extent.cycle {
        runner.omit(Omission::Cycle, &root);
    }
    runner.is_first_run.set(false);
    (run, runaway)
}

/// A jam that NiFi does not show yet, under a load that it shows growing, is only foreseen.
fn note_trends(of_jams: &mut [Finding], window: &Window, parts: &Parts) {
    let part = |id| {
        window
            .graph
            .index
            .components
            .get(id)
            .map(|&at| parts.of(at))
    };
    let trends = carried(window.document);
    for trend in trends
        .iter()
        .filter(|it| it.kind == Remark::Trend && it.needs > it.has)
    {
        for finding in of_jams
            .iter_mut()
            .filter(|it| !it.is_seen() && it.severity != Severity::Info)
        {
            let last = &finding.subjects[finding.subjects.len() - 1];
            if window
                .graph
                .index
                .components
                .get(last)
                .map(|&at| parts.of(at))
                == part(&trend.about)
            {
                finding.severity = Severity::Warning;
                finding.remarks.push(Statement {
                    kind: Remark::Foreseen,
                    ..trend.clone()
                });
            }
        }
    }
}
