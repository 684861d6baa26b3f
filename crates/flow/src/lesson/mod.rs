//! A lesson: steps, questions and goals laid over a flow, and a learner's attempt at it.

mod attempt;
mod bookmark;
mod control;
mod flaws;
mod formula;
mod goal;
mod handout;
mod list;
mod question;
mod trial;
mod variant;
mod words;

pub use attempt::{Attempt, MAX_NAME, MAX_TRIED, Progress};
pub use bookmark::MAX_BOOKMARK;
pub use control::{Control, Forbidden, Touch};
pub use flaws::Flaw;
pub use formula::Values;
pub use goal::{Check, Gauge, Goal, Subject};
pub use handout::Handout;
pub use list::{Item, List, MAX_LESSONS};
pub use question::{Answer, Choice, Number, Question};
use serde::{Deserialize, Serialize};
pub use trial::Trial;
pub use variant::{Variable, learner_key};
pub use words::{Language, Words};

use crate::{
    Bytes, Entry, Id, Period, ValueError,
    fields::{Input, Value},
};

pub const MAX_STEPS: usize = 100;

choice! {
    /// What takes the centre of the screen.
    Stage {
        Pipes = "pipes",
        Nifi = "nifi",
        /// The forecast of one queue.
        Chart = "chart",
    }
}

/// One edition of a lesson of the course.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Edition {
    pub id: String,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub edition: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Lesson {
    /// Names the lesson in saved progress and in reports.
    pub id: String,
    /// For a lesson of the course, how often its flow or its rules have been changed.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub edition: u32,
    /// The lesson of the course that it was made from.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub based_on: Option<Edition>,
    /// There is none in the author's own copy.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub handout: Option<Handout>,
    pub title: Words,
    /// A sentence for the gallery.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub summary: Words,
    /// When the learner takes over. Nothing earlier can be changed.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub handover: Period,
    /// Hides the true future that is drawn beside a forecast.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub hide_future: bool,
    /// Hides the diagnosis, which would name the culprit.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub hide_diagnosis: bool,
    /// Fields whose values follow from the learner's name.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub variables: Vec<Variable>,
    /// The author's own changes, which meet every goal. Learners are never given them.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub solution: Vec<Entry>,
    #[serde(deserialize_with = "crate::file::at_most::<MAX_STEPS, _, _>")]
    pub steps: Vec<Step>,
    /// There while someone takes the lesson, and not while it is being written.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attempt: Option<Attempt>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Step {
    /// What answers are stored by. Without one, it is the step's place, from 0.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub id: Option<u32>,
    pub title: Words,
    /// Markdown, as is all other text but titles.
    pub text: Words,
    /// Without one, the flow is drawn as the learner has it. With one, the inspector is also closed
    /// unless the step uses it.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub view: Option<Stage>,
    /// The connection that the chart is of. In the other views, its level over the whole run is
    /// drawn under the flow.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub queue: Option<Id>,
    /// The components and connections that are ringed on the canvas.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub highlight: Vec<Id>,
    /// What the inspector shows. The root group stands for the totals of the flow.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub select: Option<Id>,
    /// Turns the inspector to the forecast.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub show_forecast: bool,
    /// Where the clock is put when the step opens.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub at: Option<Period>,
    /// Offers a button that plays up to this moment. An answer is marked only once it is reached.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub run_to: Option<Period>,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub question: Option<Question>,
    /// What the learner may touch from this step on.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub controls: Vec<Control>,
    /// Leaves them for the learner to find in the inspector.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub hide_controls: bool,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub goal: Option<Goal>,
}

impl Step {
    /// All of its text.
    pub fn wording(&mut self) -> Vec<&mut Words> {
        let mut all = vec![&mut self.title, &mut self.text];
        if let Some(it) = &mut self.question {
            all.extend([&mut it.text, &mut it.explanation]);
            all.extend(it.choices.iter_mut().map(|it| &mut it.text));
            all.extend(it.number.iter_mut().map(|it| &mut it.unit));
        }
        if let Some(it) = &mut self.goal {
            all.extend((it.hints.iter_mut()).chain([&mut it.text, &mut it.explanation]));
        }
        all
    }

    pub fn uses_inspector(&self) -> bool {
        self.select.is_some() || self.show_forecast || self.hide_controls
    }
}

impl Lesson {
    pub fn as_edition(&self) -> Edition {
        let (id, edition) = (self.id.clone(), self.edition);
        Edition { id, edition }
    }

    pub fn step_id(&self, at: usize) -> u32 {
        (self.steps.get(at).and_then(|it| it.id)).unwrap_or(at as u32)
    }

    /// The index of the step with this id.
    pub fn step_with(&self, id: u32) -> Option<usize> {
        (0..self.steps.len()).find(|&at| self.step_id(at) == id)
    }

    /// Writes down the ids that steps and choices have by their places, so that they can be moved.
    pub fn pin_ids(&mut self) {
        for (step, at) in self.steps.iter_mut().zip(0..) {
            step.id.get_or_insert(at);
            step.question.iter_mut().for_each(Question::pin);
        }
    }

    /// Each question, with the index of its step.
    pub fn questions(&self) -> impl Iterator<Item = (usize, &Question)> {
        let steps = self.steps.iter().enumerate();
        steps.filter_map(|(at, step)| Some((at, step.question.as_ref()?)))
    }

    /// What the learner has answered in the step at this index.
    pub fn answer(&self, at: usize) -> Option<Answer> {
        self.attempt.as_ref()?.progress.answer(self.step_id(at))
    }

    /// Each goal, with the index of its step.
    pub fn goals(&self) -> impl Iterator<Item = (usize, &Goal)> {
        let steps = self.steps.iter().enumerate();
        steps.filter_map(|(at, step)| Some((at, step.goal.as_ref()?)))
    }

    /// How many questions were answered rightly, and how many there are.
    pub fn right_answers(&self, progress: &Progress) -> (usize, usize) {
        let is_right = |(at, question): &(usize, &Question)| {
            (progress.answer(self.step_id(*at))).is_some_and(|it| question.is_right(it))
        };
        let right = self.questions().filter(is_right).count();
        (right, self.questions().count())
    }

    /// Every goal must be met. A lesson without one needs half of its answers right.
    pub fn passes(&self, progress: &Progress, goals_met: usize) -> bool {
        let (right, asked) = self.right_answers(progress);
        match self.goals().count() {
            0 => 2 * right >= asked,
            goals => goals_met == goals,
        }
    }

    /// From 0 to 100. A goal weighs as much as three questions, which are often asked as guesses.
    pub fn score(&self, progress: &Progress, goals_met: usize) -> u8 {
        let (right, asked) = self.right_answers(progress);
        let points = 100 * (right + 3 * goals_met);
        let most = asked + 3 * self.goals().count();
        points.checked_div(most).map_or(100, |it| it.min(100) as u8)
    }
}

impl Value for Id {
    fn input(&self) -> Input {
        Input::Text
    }

    fn show(&self) -> String {
        self.to_string()
    }

    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        *self = text.into();
        Ok(())
    }
}

/// A number that follows from a text, the same everywhere and for good: variants and bookmarks rest
/// on it. It is FNV-1a, stirred as SplitMix64 does so that its low bits are as good as the high.
fn stamp(text: &str) -> u64 {
    let add = |sum: u64, byte: u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let mut sum = text.bytes().fold(0xcbf2_9ce4_8422_2325, add);
    sum = (sum ^ (sum >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    sum = (sum ^ (sum >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    sum ^ (sum >> 31)
}

/// Reads a limit: a number, a size as bytes or a period as seconds.
pub fn magnitude(text: &str) -> Option<f64> {
    let number = text.trim().parse().ok().filter(|it: &f64| it.is_finite());
    number
        .or_else(|| Some(crate::fields::read_count(text).ok()? as f64))
        .or_else(|| Some(text.parse::<Bytes>().ok()?.0 as f64))
        .or_else(|| Some(text.parse::<Period>().ok()?.secs()))
}

/// An empty limit admits everything, and one that cannot be read admits nothing.
fn within(value: Option<f64>, min: &str, max: &str) -> bool {
    let holds = |limit: &str, test: fn(&f64, &f64) -> bool| {
        limit.is_empty()
            || (value.zip(magnitude(limit))).is_some_and(|(value, limit)| test(&value, &limit))
    };
    holds(min, f64::ge) && holds(max, f64::le)
}
