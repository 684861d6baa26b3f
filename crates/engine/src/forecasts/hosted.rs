//! Models that live in a host page. The engine cannot call them, so it notes what it would ask,
//! and the page brings back the answers.

use std::{
    cell::RefCell,
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use headroom_forecast::{
    Both, Measure, Millis, Model, Observation, Options, Projection, Reason, Sample, Thresholds,
};
use serde::{Deserialize, Serialize};

/// The snapshots that a hosted model is shown.
const SNAPSHOTS: Millis = 120;
/// The most questions in one batch, and the most answers that are remembered.
const BATCH: usize = 256;
const MEMORY: usize = 50_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    /// Goes back with the answer. It depends on all the rest, so an answer never goes stale.
    pub key: u64,
    pub model: String,
    /// The connection's id, or empty for a real history.
    pub id: String,
    pub interval: Millis,
    pub thresholds: Thresholds,
    pub current: Sample,
    pub samples: Vec<Sample>,
}

/// As in NiFi's statistics, a negative value means none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub level: Both<f64>,
    pub time: Both<f64>,
    pub count_band: [f64; 2],
}

#[derive(Default)]
pub(super) struct Hosts {
    pub names: Vec<String>,
    /// None where the model failed.
    answers: BTreeMap<u64, Option<Answer>>,
    open: RefCell<Vec<Question>>,
}

impl Hosts {
    pub fn new(names: Vec<String>) -> Self {
        Self {
            names,
            ..Self::default()
        }
    }

    pub fn model<'a>(&'a self, name: &'a str, subject: &'a str) -> Option<Hosted<'a>> {
        self.names
            .iter()
            .any(|known| known == name)
            .then_some(Hosted {
                hosts: self,
                name,
                subject,
            })
    }

    pub fn exchange(&mut self, answers: Vec<(u64, Option<Answer>)>) -> Vec<Question> {
        if self.answers.len() > MEMORY {
            self.answers.clear();
        }
        for (key, answer) in answers {
            self.answers.insert(key, answer);
        }
        let mut open = self.open.take();
        open.retain(|question| !self.answers.contains_key(&question.key));
        open
    }
}

pub(super) struct Hosted<'a> {
    hosts: &'a Hosts,
    name: &'a str,
    subject: &'a str,
}

impl Model for Hosted<'_> {
    fn name(&self) -> &str {
        self.name
    }

    fn window(&self, options: &Options) -> Millis {
        options.snapshot_interval.saturating_mul(SNAPSHOTS)
    }

    fn project(
        &self,
        seen: &Observation,
        options: &Options,
        _: bool,
    ) -> Both<Result<Projection, Reason>> {
        let (samples, interval) = (seen.window(self.window(options)), options.predict_interval);
        let mut hasher = DefaultHasher::new();
        (
            self.name,
            self.subject,
            interval,
            seen.thresholds,
            seen.current,
            samples,
        )
            .hash(&mut hasher);
        let key = hasher.finish();

        let Some(answer) = self.hosts.answers.get(&key) else {
            let mut open = self.hosts.open.borrow_mut();
            if open.len() < BATCH && open.iter().all(|question| question.key != key) {
                open.push(Question {
                    key,
                    model: self.name.into(),
                    id: self.subject.into(),
                    interval,
                    thresholds: seen.thresholds,
                    current: seen.current,
                    samples: samples.to_vec(),
                });
            }
            return Both::from_fn(|_| Err(Reason::Waiting));
        };
        Both::from_fn(|measure| {
            let given = |value: f64| (value >= 0.0).then_some(value);
            let speaks_of =
                |it: &Answer, measure| given(it.level[measure]).or(given(it.time[measure]));
            let answer = answer
                .filter(|it| {
                    Measure::ALL
                        .iter()
                        .any(|&measure| speaks_of(it, measure).is_some())
                })
                .ok_or(Reason::NoAnswer)?;
            speaks_of(&answer, measure).ok_or(Reason::NoLevel)?;
            let [low, high] = answer.count_band;
            let banded = measure == Measure::Count && (0.0..=high).contains(&low);
            Ok(Projection {
                level: given(answer.level[measure]).unwrap_or(f64::NAN),
                band: banded.then_some([low, high]),
                time: given(answer.time[measure]).ok_or(Reason::NoTime),
                quality: None,
                workings: None,
            })
        })
    }
}
