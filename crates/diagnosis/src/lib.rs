//! Why a flow is stuck, when it fills and what to change.
//!
//! The file is read for risks. Then the flow is run, and the second half of the run is searched for
//! queues that are full or growing, which are followed downstream to their root cause. Last, fixes,
//! other seeds and other loads are tried, each as a run of its own.

mod causes;
mod demand;
mod disk;
mod events;
mod findings;
mod fixing;
mod graph;
mod jams;
mod loss;
mod outlook;
mod ranking;
mod remedies;
mod report;
mod risks;
mod runner;
mod sample;
mod service;
mod trials;
mod window;
mod words;

use std::{
    pin::Pin,
    rc::Rc,
    task::{Context, Waker},
};

use headroom_flow::{Action, Document, Time};
pub use report::*;
use serde::{Deserialize, Serialize};
pub use service::{Request, Service};
pub use words::{Words, problem};

use self::{
    findings::Judge,
    graph::Graph,
    ranking::join,
    runner::{Extent, MINUTE, Runner},
    trials::Trials,
    window::Window,
};
use headroom_engine::{Trial, difference, protocol::Change};

/// The events that may go on fixes, on other seeds and on other loads, each.
const ALLOWANCE: u64 = 12_000_000;

/// How long a run to judge the flow by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Length {
    /// An hour beyond the last thing in the script, or less if the flow is very busy.
    Usual,
    Exactly(Time),
}

impl Length {
    fn limit(self, document: &Document) -> Extent {
        let moments = document.script.iter().flat_map(|entry| {
            let lasting = match entry.action {
                Action::Incident {
                    lasting: Some(it), ..
                } => it.nanos(),
                _ => 0,
            };
            [entry.time(), entry.time() + lasting]
        });
        match self {
            Self::Usual => {
                let settled = moments
                    .filter(|&it| it.nanos() < u64::MAX / 2)
                    .max()
                    .unwrap_or_default();
                Extent {
                    settled,
                    until: settled + 60 * MINUTE,
                    soft: 10_000_000,
                    hard: 40_000_000,
                }
            }
            Self::Exactly(until) => {
                let settled = moments.filter(|&it| it < until).max().unwrap_or_default();
                Extent {
                    settled,
                    until,
                    soft: u64::MAX,
                    hard: u64::MAX,
                }
            }
        }
    }
}

/// Whether a report on one document is also true of another.
pub fn still_holds(before: &Document, after: &Document) -> bool {
    fn origins(document: &Document) -> impl Iterator<Item = impl PartialEq> {
        let processors = document
            .components
            .iter()
            .filter_map(|it| it.processor.as_ref());
        processors.map(|it| &it.workload.origins)
    }
    difference(before, after) == Change::Layout && origins(before).eq(origins(after))
}

/// A diagnosis under way.
pub struct Diagnosis {
    runner: Rc<Runner>,
    work: Option<Pin<Box<dyn Future<Output = ()>>>>,
}

impl Diagnosis {
    /// The findings from the file are there at once. The document must pass [`Document::check`].
    pub fn new(document: Document, length: Length) -> Self {
        let runner = Rc::new(Runner::default());
        let work = Box::pin(diagnose(runner.clone(), document, length));
        let mut diagnosis = Self {
            runner,
            work: Some(work),
        };
        diagnosis.work(0);
        diagnosis
    }

    /// Spends about `budget` events, and returns the report so far.
    pub fn work(&mut self, budget: u64) -> Report {
        self.runner.budget.set(budget);
        let mut context = Context::from_waker(Waker::noop());
        self.work
            .take_if(|work| work.as_mut().poll(&mut context).is_ready());
        self.runner.report.borrow().clone()
    }

    pub fn finish(mut self) -> Report {
        self.work(u64::MAX)
    }
}

async fn diagnose(runner: Rc<Runner>, mut document: Document, length: Length) {
    let (graph, mut limit) = (Graph::new(&document), length.limit(&document));

    let settled = document.at(limit.settled);
    let risks = risks::risks(&settled, &graph);
    runner.report.replace(Report {
        findings: join(Vec::new(), risks.clone()),
        length: limit.until,
        assumed: settled.assumed_count(&graph.index) > 0,
        ..Report::default()
    });

    runner.has_budget().await;
    let mut watched = runner.watch(Trial::new(&document), limit).await;
    if watched.end.now() < limit.settled && watched.runaway.is_none() {
        // The last change is out of reach, and what came before it is no longer the question.
        document = outlook::as_left(&document, limit.settled);
        limit = length.limit(&document);
        runner.report.borrow_mut().length = limit.until;
        watched = runner.watch(Trial::new(&document), limit).await;
    }
    let window = Window::new(&graph, &watched);
    let jams = jams::jams(&window);
    let judge = Judge::new(&window);
    let of_jams: Vec<_> = jams.iter().map(|jam| judge.finding(jam)).collect();
    let from_run = of_jams
        .iter()
        .cloned()
        .chain(judge.events(&jams, watched.runaway));
    let findings = join(from_run.collect(), risks);
    {
        let mut report = runner.report.borrow_mut();
        (report.findings, report.fillings, report.seeds) =
            (findings, outlook::first_fillings(&window, &jams), 1);
    }
    if watched.runaway.is_some() {
        return runner.enter(Stage::Finished);
    }

    let begin = |stage| {
        runner.enter(stage);
        // An event of a large flow takes longer, since little of the flow fits in the cache.
        let allowance = ALLOWANCE / (1 + document.components.len() as u64 / 1_000);
        let allowance = runner.spent.get().saturating_add(allowance);
        Trials {
            runner: &runner,
            document: &document,
            base: &window,
            jams: &jams,
            limit,
            allowance,
        }
    };
    begin(Stage::TryingFixes)
        .fix_findings(&judge, &of_jams)
        .await;
    let (fillings, seeds) = begin(Stage::OtherSeeds).fillings().await;
    {
        let mut report = runner.report.borrow_mut();
        (report.fillings, report.seeds) = (fillings, seeds);
    }
    let headroom = begin(Stage::AddingLoad).headroom().await;
    runner.report.borrow_mut().headroom = headroom;
    runner.enter(Stage::Finished);
}
