//! What a sweep is to try, while it is being filled in.

use headroom_engine::{
    protocol::SECOND,
    whatif::{Scope, Sweep, sweep_values},
};
use headroom_flow::{
    Document, Id, Time, ValueError,
    fields::{Effect, Field, Input, Key, Name, Section},
};

use crate::timeline::likeliest;

pub(super) const MAX_STEPS: u32 = 40;
pub(super) const MAX_SEEDS: u32 = 50;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Plan {
    pub owner: Id,
    pub field: Key,
    /// As they were typed.
    pub from: String,
    pub to: String,
    pub steps: u32,
    pub seeds: u32,
    pub until: Time,
}

/// The fields of `owner` that are numbers and that can change a run.
pub(super) fn sweepable(document: &Document, owner: &Id) -> Vec<Field> {
    let mut fields = document.fields(owner);
    fields.retain(|it| {
        matches!(
            it.input,
            Input::Count | Input::Number | Input::Size | Input::Period
        ) && it.spec.effect != Effect::Layout
            && it.spec.section != Section::Analytics
            && it.spec.name != Name::Seed
    });
    fields
}

impl Plan {
    pub fn new(document: &Document, owner: Id, played: Time) -> Self {
        let mut plan = Self {
            owner: Id::default(),
            field: Key::default(),
            from: String::new(),
            to: String::new(),
            steps: 6,
            seeds: 3,
            until: Time::from_secs(played.nanos().div_ceil(600 * SECOND).clamp(2, 6) * 600),
        };
        plan.choose_owner(document, owner);
        plan
    }

    pub fn choose_owner(&mut self, document: &Document, owner: Id) {
        let fields = sweepable(document, &owner);
        let field = likeliest(&fields, &self.field);
        self.owner = owner;
        self.choose_field(document, field.map(Field::key).unwrap_or_default());
    }

    /// Also proposes a range that holds the present value.
    pub fn choose_field(&mut self, document: &Document, key: Key) {
        self.field = key;
        let Some(field) = self.field(document) else {
            return;
        };
        let (from, to) = match (field.input, field.magnitude.unwrap_or(0.0)) {
            _ if field.spec.max <= 1.0 => (0.0, 1.0),
            (Input::Count, ..=4.0) => (1.0, 6.0),
            (Input::Size, 0.0) => (1024.0, 102_400.0 * 1024.0),
            (_, 0.0) => (0.0, 1.0),
            (_, present) => (present / 4.0, present * 4.0),
        };
        let limit = |value: f64| value.max(field.spec.min).min(field.spec.max);
        let ends = sweep_values(field.input, limit(from), limit(to), 2);
        self.from = ends.first().cloned().unwrap_or_default();
        self.to = ends.last().cloned().unwrap_or_default();
    }

    pub fn field(&self, document: &Document) -> Option<Field> {
        document.field(&self.owner, &self.field)
    }

    /// Typed text as a count, bytes or seconds, if the field can take it.
    pub fn magnitude(&self, document: &Document, text: &str) -> Result<f64, ValueError> {
        let mut trial = document.clone();
        trial.set(&self.owner, &self.field, text)?;
        let magnitude = self.field(&trial).and_then(|it| it.magnitude);
        magnitude.ok_or(ValueError::Empty)
    }

    pub fn sweep(&self, document: &Document) -> Option<Sweep> {
        let from = self.magnitude(document, &self.from).ok()?;
        let to = self.magnitude(document, &self.to).ok()?;
        let input = self.field(document)?.input;
        Some(Sweep {
            owner: self.owner.clone(),
            field: self.field.clone(),
            values: sweep_values(input, from.min(to), from.max(to), self.steps),
            seeds: self.seeds,
            until: self.until,
            scope: Scope::default(),
        })
    }
}
