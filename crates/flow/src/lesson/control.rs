//! What a learner may change.

use serde::{Deserialize, Serialize};

use super::Lesson;
use crate::{
    Action, Entry, Id, Period, ValueError,
    fields::{Field, Key, Name, Slider},
};

choice! {
    /// A kind of change.
    Touch {
        Field = "field",
        /// Starting and stopping.
        State = "state",
        RunOnce = "runOnce",
        Empty = "empty",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Control {
    pub target: Id,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub touch: Touch,
    /// The key of one of the [`crate::fields`].
    #[serde(skip_serializing_if = "crate::is_default")]
    pub field: Key,
    /// A number, a size or a period. Empty for no limit.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub min: String,
    #[serde(skip_serializing_if = "crate::is_default")]
    pub max: String,
    /// The ends of its slider, such as `1..8`. An end that is left out is the limit, if there is one.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub slider: String,
    /// A change takes effect at the playhead. Otherwise it holds from the handover, so that it is
    /// never made too late.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub live: bool,
}

/// Why a change is not the learner's to make.
#[derive(Clone, Debug, PartialEq)]
pub enum Forbidden {
    /// No control covers it.
    Locked(Id),
    /// The target, and the least and the most that its control allows.
    OutOfRange(Id, String, String),
    /// It is timed other than its control allows.
    WrongTime(Id),
    BadValue(ValueError),
    TooManyChanges,
    /// The flow or its script is not what the recorded changes make of the lesson's own.
    FlowAltered,
    /// The lesson itself is not the original.
    LessonAltered,
}

impl Forbidden {
    /// A stable word; the catalogues hold its sentence under `forbidden-<code>`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::Locked(_) => "locked",
            Self::OutOfRange(..) => "out-of-range",
            Self::WrongTime(_) => "wrong-time",
            Self::BadValue(_) => "bad-value",
            Self::TooManyChanges => "too-many-changes",
            Self::FlowAltered => "flow-altered",
            Self::LessonAltered => "lesson-altered",
        }
    }
}

impl Touch {
    /// With the key of the field, if it sets one. Incidents are never a learner's to cause or end.
    pub fn of(action: &Action) -> Option<(Self, Key)> {
        match action {
            Action::Set { field, .. } => Some((Self::Field, field.clone())),
            Action::State(_) => Some((Self::State, Key::default())),
            Action::RunOnce => Some((Self::RunOnce, Key::default())),
            Action::Empty => Some((Self::Empty, Key::default())),
            Action::Incident { .. } | Action::Recover => None,
        }
    }
}

impl Control {
    /// For the field that it names.
    pub fn slider(&self, field: &Field) -> Option<Slider> {
        let (from, to) = Slider::ends(&self.slider)?;
        let from = if from.is_empty() { &self.min } else { from };
        Slider::new(field, from, if to.is_empty() { &self.max } else { to })
    }

    fn admits(&self, value: &str) -> bool {
        let size = super::magnitude(value);
        // A threshold of 0 is no threshold, which is more than any.
        let off = size == Some(0.0)
            && matches!(self.field.name, Name::ObjectThreshold | Name::SizeThreshold);
        super::within(
            if off { Some(f64::MAX) } else { size },
            &self.min,
            &self.max,
        )
    }
}

impl Lesson {
    /// The latest such control among the steps that the learner has reached.
    pub fn control(&self, target: &Id, touch: Touch, field: &Key) -> Option<&Control> {
        let reached = self.attempt.as_ref()?.progress.reached;
        let steps = self.steps.get(..=reached).unwrap_or(&self.steps).iter();
        (steps.flat_map(|step| &step.controls))
            .filter(|it| it.target == *target && it.touch == touch)
            .rfind(|it| touch != Touch::Field || it.field == *field)
    }

    /// When a change takes effect that is made with the playhead at `now`.
    pub fn moment(&self, control: &Control, now: Period) -> Period {
        match control.live {
            true => self.handover.max(now),
            false => self.handover,
        }
    }

    pub(super) fn control_for(&self, target: &Id, action: &Action) -> Result<&Control, Forbidden> {
        Touch::of(action)
            .and_then(|(touch, field)| self.control(target, touch, &field))
            .ok_or_else(|| Forbidden::Locked(target.clone()))
    }

    pub(super) fn admit(&self, change: &Entry) -> Result<(), Forbidden> {
        let control = self.control_for(&change.target, &change.action)?;
        let target = change.target.clone();
        if change.at != self.moment(control, change.at) {
            return Err(Forbidden::WrongTime(target));
        }
        match &change.action {
            Action::Set { value, .. } if !control.admits(value) => Err(Forbidden::OutOfRange(
                target,
                control.min.clone(),
                control.max.clone(),
            )),
            _ => Ok(()),
        }
    }
}
