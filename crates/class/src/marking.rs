//! From hand-ins to marks. Equal attempts share one replay.

use std::collections::BTreeMap;

use headroom_engine::goals::{Marks, Verdict};
use headroom_flow::{Document, file, lesson::Lesson};

use crate::{Cause, Originals, Unread, Work, documents};

/// A run whose verdicts the class is waiting for.
#[derive(Clone, Debug)]
pub struct Replay {
    pub document: Document,
    key: String,
}

#[derive(Default)]
pub struct Class {
    pub originals: Originals,
    pub unread: Vec<Unread>,
    /// Read, and not yet held to their originals.
    arrived: Vec<(String, Document)>,
    /// By the key of the replay that they wait for.
    waiting: BTreeMap<String, Vec<Work>>,
    pub(crate) marked: Vec<Work>,
    verdicts: BTreeMap<String, Vec<Verdict>>,
}

impl Class {
    /// Takes every hand-in in a text. What is none is noted in `unread`.
    pub fn add(&mut self, source: &str, text: &str) {
        for (source, document) in documents(source, text) {
            match document {
                Ok(it) if it.attempt().is_some() => self.arrived.push((source, it)),
                Ok(_) => self.reject(source, Cause::NoAttempt),
                Err(cause) => self.reject(source, cause),
            }
        }
    }

    pub fn reject(&mut self, source: String, cause: Cause) {
        self.unread.push(Unread { source, cause });
    }

    /// Takes a lesson of the trainer's, against which all is marked anew.
    pub fn add_own(&mut self, lesson: &Document) {
        self.originals.own.push(lesson.unattempted());
        let waiting = std::mem::take(&mut self.waiting).into_values().flatten();
        let works = self.marked.drain(..).chain(waiting);
        self.arrived.extend(works.map(|it| (it.source, it.hand_in)));
    }

    /// The lessons that new hand-ins claim to be of, whose originals [`Class::replays`] needs.
    pub fn claims(&self) -> impl Iterator<Item = &Lesson> {
        self.arrived.iter().filter_map(|it| it.1.lesson.as_deref())
    }

    /// How many hand-ins have been read.
    pub fn count(&self) -> usize {
        self.marked.len() + self.unmarked()
    }

    pub fn unmarked(&self) -> usize {
        self.arrived.len() + self.waiting.values().map(Vec::len).sum::<usize>()
    }

    /// Marks all that needs no new run, and gives the runs that the rest waits for.
    pub fn replays(&mut self) -> Vec<Replay> {
        for (source, hand_in) in std::mem::take(&mut self.arrived) {
            let original = self.originals.of(&hand_in);
            let Some(marks) = Marks::new(&hand_in, original.unwrap_or(&hand_in)) else {
                continue;
            };
            let mut work = Work {
                source,
                verified: original.is_some(),
                hand_in,
                marks,
            };
            let needs_run = work.marks.refused.is_none() && !work.marks.goals.is_empty();
            let key = needs_run.then(|| key(&work.marks.replay));
            match key {
                Some(key) if !self.verdicts.contains_key(&key) => {
                    self.waiting.entry(key).or_default().push(work);
                }
                _ => {
                    let verdicts = key.map(|it| self.verdicts[&it].clone());
                    work.marks.judge(verdicts.unwrap_or_default());
                    self.marked.push(work);
                }
            }
        }
        let replay = |(key, works): (&String, &Vec<Work>)| Replay {
            document: works[0].marks.replay.clone(),
            key: key.clone(),
        };
        self.waiting.iter().map(replay).collect()
    }

    /// Takes the verdicts of a replay, or a sentence on why there are none.
    pub fn judge(&mut self, replay: &Replay, outcome: Result<Vec<Verdict>, String>) {
        for mut work in self.waiting.remove(&replay.key).unwrap_or_default() {
            match &outcome {
                Ok(verdicts) => {
                    work.marks.judge(verdicts.clone());
                    self.marked.push(work);
                }
                Err(why) => self.reject(work.source, Cause::Other(why.clone())),
            }
        }
        self.verdicts
            .extend(outcome.ok().map(|it| (replay.key.clone(), it)));
    }
}

/// All that the verdicts depend on: the flow and the checks, and not the name or the answers.
fn key(replay: &Document) -> String {
    let goals = replay.lesson.iter().flat_map(|it| it.goals());
    let goals: Vec<_> = goals.map(|(at, it)| (at, it.until, &it.checks)).collect();
    let flow = Document {
        lesson: None,
        ..replay.clone()
    };
    file::compact(&flow) + &serde_json::to_string(&goals).unwrap_or_default()
}
