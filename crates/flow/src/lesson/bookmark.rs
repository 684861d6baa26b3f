//! An attempt without its lesson, as a browser or an LMS keeps it.

use serde::{Deserialize, Serialize};

use super::{Lesson, Progress, Step, stamp};
use crate::{Document, Entry, file};

/// What SCORM 1.2 keeps for a learner, in characters.
pub const MAX_BOOKMARK: usize = 4_096;

/// Those of version 1 end after the changes.
#[derive(Serialize, Deserialize)]
struct Bookmark(Progress, Vec<Entry>, #[serde(default)] Option<Made>);

/// Who made a bookmark, and stamps of the lesson as it was then.
#[derive(Serialize, Deserialize)]
struct Made {
    by: String,
    lesson: u32,
    edition: u32,
    flow: u32,
    /// With the id of each.
    steps: Vec<(u32, u32)>,
}

fn short_stamp(text: &str) -> u32 {
    (stamp(text) % 1_000_000) as u32
}

impl Made {
    fn new(document: &Document) -> Option<Self> {
        let (lesson, attempt) = document.attempt()?;
        let step = |(at, step): (usize, &Step)| {
            let mut task = serde_json::to_string(&step.rules()).unwrap_or_default();
            if let Some(question) = &step.question {
                let mut options: Vec<_> = question.options().collect();
                options.sort_by_key(|it| it.0);
                task += question.text.get("en");
                task.extend(options.iter().map(|it| it.1.get("en")));
            }
            (lesson.step_id(at), short_stamp(&task))
        };
        let flow = Document {
            translations: Default::default(),
            ..(*attempt.start).clone()
        };
        Some(Self {
            by: attempt.learner.clone(),
            lesson: short_stamp(&format!(
                "{} {} {}",
                lesson.id,
                lesson.is_assignment(),
                lesson.title.get("en")
            )),
            edition: lesson.edition,
            flow: short_stamp(&file::compact(&flow)),
            steps: lesson.steps.iter().enumerate().map(step).collect(),
        })
    }

    /// Progress on a lesson that has since been changed. Answers follow their questions, and the
    /// learner goes back to the first step that is not as they saw it.
    fn carried(&self, now: &Self, old: &Progress) -> Progress {
        let mut progress = Progress::default();
        for step in &now.steps {
            let mut alike = self.steps.iter().filter(|it| it.1 == step.1);
            let same = alike
                .clone()
                .find(|it| *it == step)
                .or_else(|| alike.next());
            let answer = same.and_then(|it| old.answer(it.0));
            progress.answers.extend(answer.map(|it| (step.0, it)));
        }
        let pairs = self.steps.iter().zip(&now.steps);
        let unchanged = pairs.take_while(|(old, new)| old == new && self.flow == now.flow);
        let added = now.steps.len().saturating_sub(self.steps.len());
        progress.step = old.step.min(unchanged.count());
        progress.reached = match old.reached > progress.step {
            true => old.reached.saturating_add(added).min(now.steps.len()),
            false => progress.step,
        };
        progress
    }
}

impl Lesson {
    /// The edition that a bookmark was made on, if that is earlier than this one.
    pub fn earlier_edition(&self, bookmark: &str) -> Option<u32> {
        let Bookmark(.., made) = serde_json::from_str(bookmark).ok()?;
        Some(made.map_or(0, |it| it.edition)).filter(|&it| it < self.edition)
    }

    fn drop_stray_answers(&self, progress: &mut Progress) {
        progress.answers.retain(|&id, &mut answer| {
            let question = self
                .step_with(id)
                .and_then(|at| self.steps[at].question.as_ref());
            question.is_some_and(|it| it.takes(answer))
        });
    }
}

impl Document {
    /// In at most [`MAX_BOOKMARK`] characters.
    pub fn bookmark(&self) -> Option<String> {
        self.bookmark_within(MAX_BOOKMARK)
    }

    /// What does not fit is left out: what was tried, then the latest changes, then stamps of steps.
    pub fn bookmark_within(&self, length: usize) -> Option<String> {
        let (_, attempt) = self.attempt()?;
        let (progress, changes) = (attempt.progress.clone(), attempt.changes.clone());
        let mut mark = Bookmark(progress, changes, Made::new(self));
        loop {
            let text = serde_json::to_string(&mark).ok()?;
            if text.len() <= length {
                return Some(text);
            }
            if mark.0.tried.pop().or_else(|| mark.1.pop()).is_none() {
                mark.2.as_mut()?.steps.pop()?;
            }
        }
    }

    /// The attempt that a bookmark stands for, unless it is of another lesson.
    pub fn resumed(&self, bookmark: &str) -> Option<Self> {
        let Bookmark(mut progress, changes, made) = serde_json::from_str(bookmark).ok()?;
        let begun = self.begun_by(made.as_ref().map_or("", |it| &it.by));
        let (lesson, now) = (begun.lesson.as_deref()?, Made::new(&begun)?);
        let is_revised = match &made {
            Some(made) if made.lesson != now.lesson => return None,
            Some(made) => (made.flow, &made.steps) != (now.flow, &now.steps),
            None => lesson.edition > 0,
        };
        match &made {
            Some(made) if is_revised => progress = made.carried(&now, &progress),
            None if is_revised => {
                progress.step = 0;
                progress.reached = progress.reached.min(lesson.steps.len());
            }
            _ => {}
        }
        lesson.drop_stray_answers(&mut progress);
        let resumed = begun.with_progress(progress);
        resumed.check_lesson().ok()?;
        let changed = resumed.with_changes(changes).ok();
        changed.or(is_revised.then_some(resumed))
    }
}
