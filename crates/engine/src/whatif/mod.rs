//! What if: the old future as a ghost, chart series, the comparison of two runs, and sweeps.

mod ghost;
mod series;
mod summary;
mod sweep;
mod sweeping;

pub(crate) use ghost::Branches;
use headroom_flow::file;
use serde::{Deserialize, Serialize};
pub use series::{Metric, Series, SeriesQuery};
pub use summary::{Measure, Summary};
pub use sweep::{
    Alone, MAX_SWEEP_RUNS, Scope, Spread, Sweep, SweepPoint, SweepProgress, is_geometric,
    sweep_values,
};

use crate::{Run, engine::read, refusal::Refusal, run::Stop};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// Answered by [`Reply::Series`], one for each metric.
    Series(SeriesQuery),
    /// Makes the run as it stands the ghost, so that the next edits are compared with it.
    KeepGhost,
    /// Makes a run of this document, as JSON, the ghost. [`Request::Compare`] then plays it.
    SetGhost(String),
    /// Answered by [`Reply::Document`].
    GhostDocument,
    DropGhost,
    /// Brings the ghost to the run's moment, running it on if need be. Answered by
    /// [`Reply::Comparison`], or by [`Reply::Pending`] if it must be sent again.
    Compare {
        budget: u64,
    },
    /// Replaces any earlier sweep. This and the next are answered by [`Reply::Sweep`], which is
    /// to be read through [`SweepProgress::join`].
    StartSweep(Sweep),
    ContinueSweep {
        budget: u64,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Done,
    /// The share of the work that is done.
    Pending(f32),
    Series(Vec<Series>),
    /// As JSON.
    Document(Option<String>),
    Comparison {
        run: Box<Summary>,
        ghost: Option<Box<Summary>>,
    },
    Sweep(SweepProgress),
}

#[derive(Default)]
pub(crate) struct WhatIf {
    pub branches: Branches,
    sweep: Option<sweeping::Job>,
}

impl WhatIf {
    pub fn handle(&mut self, run: &Run, request: Request) -> Result<Reply, Refusal> {
        Ok(match request {
            Request::Series(query) => Reply::Series(query.answer(run, self.branches.ghost())),
            Request::KeepGhost => {
                self.branches.keep(run);
                Reply::Done
            }
            Request::SetGhost(json) => {
                self.branches.adopt(Run::new(read(&json)?), run);
                Reply::Done
            }
            Request::GhostDocument => {
                Reply::Document(self.branches.ghost().map(|it| file::compact(it.document())))
            }
            Request::DropGhost => {
                self.branches.forget();
                Reply::Done
            }
            Request::Compare { budget } => self.compare(run, budget),
            Request::StartSweep(sweep) => {
                let job = self
                    .sweep
                    .insert(sweeping::Job::new(run.document(), sweep)?);
                Reply::Sweep(job.work(0))
            }
            Request::ContinueSweep { budget } => Reply::Sweep(
                self.sweep
                    .as_mut()
                    .ok_or(Refusal::NothingLoaded)?
                    .work(budget),
            ),
        })
    }

    fn compare(&mut self, run: &Run, mut budget: u64) -> Reply {
        let summary = |run: &Run| Box::new(Summary::of(run.simulation(), run.history()));
        if let Some(ghost) = self.branches.ghost_mut()
            && ghost.seek(run.now(), &mut budget) == Stop::OutOfBudget
        {
            return Reply::Pending(ghost.now().nanos() as f32 / run.now().nanos().max(1) as f32);
        }
        Reply::Comparison {
            run: summary(run),
            ghost: self.branches.ghost().map(summary),
        }
    }
}
