//! A lesson: steps, questions and goals laid over a flow, and a learner's attempt at it.

mod attempt;
mod control;
mod flaws;
mod goal;

pub use attempt::{Attempt, MAX_BOOKMARK, Progress};
pub use control::{Control, Forbidden, Touch};
pub use flaws::Flaw;
pub use goal::{Check, Gauge, Goal, Subject};
use serde::{Deserialize, Serialize};

use crate::{
    Bytes, Id, Period, ValueError,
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

/// The same text in each language. Either may be left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Words {
    #[serde(skip_serializing_if = "crate::is_default")]
    pub en: String,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub ru: String,
}

impl Words {
    /// In the language with this code, or else in the other one.
    pub fn get(&self, code: &str) -> &str {
        if (code == "ru" && !self.ru.is_empty()) || self.en.is_empty() {
            &self.ru
        } else {
            &self.en
        }
    }

    /// In that language, or empty.
    pub fn only(&self, code: &str) -> &str {
        if code == "ru" { &self.ru } else { &self.en }
    }

    pub fn get_mut(&mut self, code: &str) -> &mut String {
        if code == "ru" {
            &mut self.ru
        } else {
            &mut self.en
        }
    }

    pub fn is_empty(&self) -> bool {
        self.get("en").trim().is_empty()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Lesson {
    /// Names the lesson in saved progress and in reports.
    pub id: String,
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

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Question {
    pub text: Words,
    pub choices: Vec<Words>,
    /// The right choice, from 0.
    pub answer: usize,
    pub explanation: Words,
}

impl Step {
    pub fn uses_inspector(&self) -> bool {
        self.select.is_some() || self.show_forecast || self.hide_controls
    }
}

impl Lesson {
    /// All that bears on a grade. Wording and staging can be mended after work has been handed in.
    fn rules(&self) -> Self {
        let question = |it: &Question| Question {
            choices: vec![Words::default(); it.choices.len()],
            answer: it.answer,
            ..Question::default()
        };
        let goal = |it: &Goal| Goal {
            until: it.until,
            checks: it.checks.clone(),
            ..Goal::default()
        };
        let control = |it: &Control| Control {
            slider: String::new(),
            ..it.clone()
        };
        let step = |it: &Step| Step {
            question: it.question.as_ref().map(question),
            controls: it.controls.iter().map(control).collect(),
            goal: it.goal.as_ref().map(goal),
            ..Step::default()
        };
        Self {
            id: self.id.clone(),
            handover: self.handover,
            hide_future: self.hide_future,
            hide_diagnosis: self.hide_diagnosis,
            steps: self.steps.iter().map(step).collect(),
            ..Self::default()
        }
    }

    /// Each goal, with the index of its step.
    pub fn goals(&self) -> impl Iterator<Item = (usize, &Goal)> {
        let steps = self.steps.iter().enumerate();
        steps.filter_map(|(at, step)| Some((at, step.goal.as_ref()?)))
    }

    /// How many questions were answered rightly, and how many there are.
    pub fn right_answers(&self, progress: &Progress) -> (usize, usize) {
        let (mut right, mut asked) = (0, 0);
        for (at, step) in self.steps.iter().enumerate() {
            if let Some(question) = &step.question {
                asked += 1;
                right += usize::from(progress.answer(at) == Some(question.answer));
            }
        }
        (right, asked)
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
