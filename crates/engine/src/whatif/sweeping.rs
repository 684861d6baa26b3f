//! One engine's share of a sweep, run in slices.

use std::collections::BTreeSet;

use headroom_flow::{Document, Index, Parts, Time};
use headroom_sim::Progress;

use super::{Alone, MAX_SWEEP_RUNS, Scope, Summary, Sweep, SweepPoint, SweepProgress};
use crate::{Trial, Usage, refusal::Refusal};

/// The machines must be enough for all the parts at each of so many moments of a run.
const MOMENTS: u32 = 1_000;

pub(super) struct Job {
    /// One for each value.
    documents: Vec<Document>,
    points: Vec<SweepPoint>,
    seeds: usize,
    until: Time,
    /// Every value gets its first seed before any gets its second, so the shape shows early.
    runs_done: usize,
    trial: Option<(Trial, Usage)>,
    /// Where only a part is swept: what is known so far, and this engine's share of the rest.
    alone: Option<(Alone, Document)>,
}

/// The part that a sweep's setting bears on, and this engine's share of the rest.
fn cut(document: &Document, sweep: &Sweep) -> Option<(Document, Document)> {
    let Scope::Part { share, shares } = sweep.scope else {
        return None;
    };
    // Only a setting that is no number can tie parts together.
    document.field(&sweep.owner, &sweep.field)?.magnitude?;
    let index = Index::new(document);
    let parts = Parts::new(document, &index);
    let own =
        (parts.of_owner(&index, &sweep.owner)).filter(|&it| parts.is_worth_running_alone(it))?;
    let others = parts.all().filter(|&it| it != own);
    let rest = BTreeSet::from_iter(others.skip(share).step_by(shares.max(1)));
    Some((
        parts.excerpt(document, &index, &|it| it == own),
        parts.excerpt(document, &index, &|it| rest.contains(&it)),
    ))
}

/// Setting a flow up is work too, however idle it then is.
fn begin(document: &Document, left: &mut u64) -> (Trial, Usage) {
    *left = left.saturating_sub(Trial::setup_cost(document));
    (Trial::new(document), Usage::default())
}

impl Job {
    pub fn new(whole: &Document, sweep: Sweep) -> Result<Self, Refusal> {
        let seeds = sweep.seeds.max(1) as usize;
        if sweep.values.len().saturating_mul(seeds) > MAX_SWEEP_RUNS {
            return Err(Refusal::TooManyRuns);
        }
        let (part, rest) = cut(whole, &sweep).unzip();
        let swept = part.as_ref().unwrap_or(whole);
        let (mut documents, mut points) = (Vec::new(), Vec::new());
        for value in sweep.values {
            let mut document = swept.clone();
            if let Err(error) = document.hold(&sweep.owner, &sweep.field, &value) {
                return Err(Refusal::BadValue(value, error));
            }
            let field = document.field(&sweep.owner, &sweep.field);
            points.push(SweepPoint {
                value,
                magnitude: field.and_then(|it| it.magnitude),
                runs: Vec::new(),
            });
            documents.push(document);
        }
        let alone = Alone {
            components: swept.components.len(),
            ..Alone::default()
        };
        Ok(Self {
            documents,
            points,
            seeds,
            until: sweep.until,
            runs_done: 0,
            trial: None,
            alone: rest.map(|rest| (alone, rest)),
        })
    }

    pub fn work(&mut self, mut left: u64) -> SweepProgress {
        let (values, span) = (self.points.len(), (Time::ZERO, self.until));
        if let Some((alone, rest)) = &mut self.alone
            && !alone.rest_is_run
            && left > 0
        {
            let (trial, _) = self.trial.get_or_insert_with(|| begin(rest, &mut left));
            let progress = alone.rest.follow(trial, span, MOMENTS, &mut left);
            if progress != Progress::OutOfBudget {
                (alone.rest_is_run, alone.rest_ran_away) = (true, progress != Progress::Reached);
                self.trial = None;
            }
        }
        let moments = if self.alone.is_some() { MOMENTS } else { 0 };
        while left > 0 && self.runs_done < values * self.seeds {
            let (value, seed) = (self.runs_done % values, self.runs_done / values);
            let (trial, usage) = self.trial.get_or_insert_with(|| {
                let mut document = self.documents[value].clone();
                document.seed = document.seed.wrapping_add(seed as u32);
                begin(&document, &mut left)
            });
            if usage.follow(trial, span, moments, &mut left) != Progress::OutOfBudget {
                let summary = Summary::of(&trial.simulation, &trial.history);
                self.points[value].runs.push(summary);
                if let Some((alone, _)) = &mut self.alone {
                    alone.own.merge(usage, u64::max);
                }
                self.runs_done += 1;
                self.trial = None;
            }
        }
        let finished = self.runs_done == values * self.seeds;
        SweepProgress {
            done: if finished { 1.0 } else { self.done() },
            finished,
            points: self.points.clone(),
            alone: self.alone.as_ref().map(|it| it.0.clone()),
        }
    }

    /// The rest counts as so many runs as it has times their components.
    fn done(&self) -> f32 {
        let now = (self.trial.as_ref()).map_or(0, |it| it.0.simulation.now().nanos());
        let under_way = now as f32 / self.until.nanos().max(1) as f32;
        let rest = (self.alone.as_ref()).map_or(0.0, |(alone, rest)| {
            rest.components.len() as f32 / alone.components as f32
        });
        let done = match &self.alone {
            Some((alone, _)) if !alone.rest_is_run => rest * under_way,
            _ => rest + self.runs_done as f32 + under_way,
        };
        done / (rest + (self.points.len() * self.seeds) as f32)
    }
}
