//! Checks a lesson's goals by a replay of its own, so that speed, pauses and seeks play no part.

mod marks;
mod pager;
mod probe;
mod trial;
mod words;

use headroom_flow::{Document, Time};
use headroom_sim::SECOND;
pub use marks::{Marked, Marks, mark};
use probe::Probe;
use serde::{Deserialize, Serialize};
pub use trial::{Defect, Tried};
pub use words::{describe, limits, scope};

use crate::{Run, forecasts::Forecasts, run::Stop};

/// A replay that takes more events than this is given up.
const MAX_EVENTS: u64 = 200_000_000;
/// What stopping to read one gauge costs, in events.
const READING_COST: u64 = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The step that sets the goal.
    pub step: usize,
    pub met: bool,
    /// For each check, as a count, bytes, seconds or a percentage. There is none if what it names
    /// is missing, or if the run could not get that far.
    pub readings: Vec<Option<f64>>,
}

/// A replay under way.
pub struct Grading {
    run: Run,
    forecasts: Forecasts,
    probes: Vec<Probe>,
    /// The next moment at which gauges are read.
    next: Option<Time>,
    spent: u64,
}

impl Grading {
    /// It measures the document as it is. Whether a learner was allowed to make it so is for
    /// [`Document::keeps_to`] to say.
    pub fn new(document: &Document) -> Self {
        let mut run = Run::new(document.clone());
        run.limit_checkpoints(0);
        let mut probes = Vec::new();
        for (_, goal) in document.lesson.iter().flat_map(|it| it.goals()) {
            let probe = |check| Probe::new(check, goal.until, run.index());
            probes.extend(goal.checks.iter().map(probe));
        }
        Self {
            run,
            forecasts: Forecasts::default(),
            probes,
            next: Some(Time::ZERO),
            spent: 0,
        }
    }

    pub fn document(&self) -> &Document {
        self.run.document()
    }

    /// Spends about `budget` events, and gives a verdict on each goal once the replay is over.
    pub fn advance(&mut self, mut budget: u64) -> Option<Vec<Verdict>> {
        while let Some(time) = self.next {
            let before = budget;
            let stop = self.run.seek(time, &mut budget);
            self.spent += before - budget;
            match stop {
                _ if self.spent > MAX_EVENTS => self.next = None,
                Stop::Runaway(_) => self.next = None,
                Stop::OutOfBudget => return None,
                _ => {
                    let cost = self.read(time);
                    self.spent += cost;
                    budget = budget.checked_sub(cost)?;
                }
            }
        }
        Some(self.verdicts())
    }

    fn read(&mut self, time: Time) -> u64 {
        for probe in &mut self.probes {
            probe.read(&self.run, &mut self.forecasts);
        }
        let edges = self.probes.iter().flat_map(|it| [it.from, it.until]);
        let edge = edges.filter(|&edge| edge > time).min();
        self.next = edge.map(|edge| edge.min(time.next_multiple(SECOND)));
        READING_COST * self.probes.len() as u64
    }

    fn verdicts(&self) -> Vec<Verdict> {
        let mut probes = self.probes.iter();
        let goals = self.document().lesson.iter().flat_map(|it| it.goals());
        goals
            .map(|(step, goal)| {
                let own = probes.by_ref().take(goal.checks.len());
                let readings: Vec<_> = own.map(|probe| probe.reading).collect();
                let mut checks = goal.checks.iter().zip(&readings);
                let met = !readings.is_empty() && checks.all(|(check, &it)| check.passes(it));
                Verdict {
                    step,
                    met,
                    readings,
                }
            })
            .collect()
    }
}

/// Goes on with the grading of `document`, or begins it if the one under way is of another.
pub(crate) fn resume(
    grading: &mut Option<Grading>,
    document: &Document,
    budget: u64,
) -> Option<Vec<Verdict>> {
    grading.take_if(|it| it.document() != document);
    let verdicts = (grading.get_or_insert_with(|| Grading::new(document))).advance(budget)?;
    *grading = None;
    Some(verdicts)
}

/// The whole replay at once.
pub fn grade(document: &Document) -> Vec<Verdict> {
    let mut grading = Grading::new(document);
    loop {
        if let Some(verdicts) = grading.advance(MAX_EVENTS) {
            return verdicts;
        }
    }
}
