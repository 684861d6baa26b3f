//! Marks a hand-in against the author's own lesson.

use headroom_flow::{
    Document, Entry,
    lesson::{Answer, Forbidden, Values},
};

use super::{Verdict, grade};

#[derive(Clone, Debug, PartialEq)]
pub struct Marked {
    /// The place of its step in the master, from 0.
    pub step: usize,
    /// A choice is by its id, whose words `Question::choice` gives.
    pub given: Option<Answer>,
    /// There is none if the master is itself an assignment.
    pub key: Option<Answer>,
    pub right: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Marks {
    /// As it was typed. It may be empty.
    pub learner: String,
    pub variant: Values,
    /// Why the work counts for nothing, if it does.
    pub refused: Option<Forbidden>,
    /// The master in this learner's variant, with their work done on it unless that is refused.
    pub replay: Document,
    pub questions: Vec<Marked>,
    /// All are unmet until [`Marks::judge`].
    pub goals: Vec<Verdict>,
    pub changes: Vec<Entry>,
    /// From 0 to 100.
    pub score: u8,
    pub passed: bool,
}

impl Marks {
    /// Marks all but the goals. There are none without an attempt, or for a master without a lesson.
    pub fn new(hand_in: &Document, master: &Document) -> Option<Self> {
        let (_, attempt) = hand_in.attempt()?;
        let (replay, refused) = match hand_in.redone_on(master) {
            Ok(replay) => (replay, None),
            Err(refusal) => (master.begun_by(&attempt.learner), Some(refusal)),
        };
        let lesson = replay.lesson.clone()?;
        let questions = lesson.questions().map(|(step, question)| {
            let given = lesson.answer(step).filter(|&it| question.takes(it));
            Marked {
                step,
                given,
                key: question.key(),
                right: given.is_some_and(|it| question.is_right(it)),
            }
        });
        let unmet = |(step, _)| Verdict {
            step,
            met: false,
            readings: Vec::new(),
        };
        Some(Self {
            learner: attempt.learner.clone(),
            variant: lesson.variant(&attempt.learner),
            refused,
            replay,
            questions: questions.collect(),
            goals: lesson.goals().map(unmet).collect(),
            changes: attempt.changes.clone(),
            score: 0,
            passed: false,
        })
    }

    /// Takes the verdicts on [`Marks::replay`], and gives the score. Refused work stays at 0.
    pub fn judge(&mut self, verdicts: Vec<Verdict>) {
        if let (None, Some((lesson, attempt))) = (&self.refused, self.replay.attempt()) {
            let met = verdicts.iter().filter(|it| it.met).count();
            self.score = lesson.score(&attempt.progress, met);
            self.passed = lesson.passes(&attempt.progress, met);
            self.goals = verdicts;
        }
    }
}

/// All of the marking at once.
pub fn mark(hand_in: &Document, master: &Document) -> Option<Marks> {
    let mut marks = Marks::new(hand_in, master)?;
    if marks.refused.is_none() {
        marks.judge(grade(&marks.replay));
    }
    Some(marks)
}
