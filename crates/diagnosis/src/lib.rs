//! Why a flow is stuck, when it fills and what to change.
//!
//! NiFi's replies are read for what they show, and the file for risks. Then the flow is run, and the
//! second half of the run is searched for queues that are full or growing, which are followed
//! downstream to their root cause. Last, fixes, other seeds and other loads are tried, each as a run
//! of its own, wherever the model has reproduced what NiFi measured.

mod assumptions;
mod causes;
mod demand;
mod disk;
mod events;
mod findings;
mod fixing;
mod graph;
mod harms;
mod headroom;
mod jams;
mod length;
mod load;
mod loss;
mod merging;
mod outlook;
mod peaks;
mod ranking;
mod remedies;
mod report;
mod risks;
mod rules;
mod runner;
mod sample;
mod seen;
mod service;
mod stages;
mod trials;
mod window;
mod words;

use std::{
    pin::Pin,
    rc::Rc,
    task::{Context, Waker},
};

use headroom_engine::{difference, protocol::Change};
use headroom_flow::Document;
pub use length::Length;
pub use merging::add_merge;
pub use report::*;
pub use service::{Request, Service};
pub use words::{Words, problem};

use self::{runner::Runner, stages::diagnose};

/// Whether a report on one document is also true of another.
pub fn still_holds(before: &Document, after: &Document) -> bool {
    fn origins(document: &Document) -> impl Iterator<Item = impl PartialEq> {
        let processors = document
            .components
            .iter()
            .filter_map(|it| it.processor.as_ref());
        processors.map(|it| &it.workload.origins)
    }
    difference(before, after) == Change::Layout
        && origins(before).eq(origins(after))
        && before.cluster.origins == after.cluster.origins
        && before.measurements == after.measurements
}

/// A diagnosis under way.
pub struct Diagnosis {
    runner: Rc<Runner>,
    work: Option<Pin<Box<dyn Future<Output = ()>>>>,
}

impl Diagnosis {
    /// The findings from the file and from NiFi's replies are there at once. The document must pass [`Document::check`].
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
