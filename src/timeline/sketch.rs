//! A script entry while it is being filled in.

use headroom_flow::{
    Action, Document, Entry, Id, Incident, Kind, Period, RunState, ValueError,
    fields::{Field, Key, Name},
};

/// In a larger flow, only the parts of the group on the canvas are offered.
const MOST_LISTED: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum What {
    Outage,
    SlowDown,
    Burst,
    Recover,
    Stop,
    Start,
    Disable,
    RunOnce,
    Empty,
    Set,
}

impl What {
    /// Each with a stable word.
    pub const ALL: [(Self, &str); 10] = [
        (Self::Outage, "outage"),
        (Self::SlowDown, "slow-down"),
        (Self::Burst, "burst"),
        (Self::Recover, "recover"),
        (Self::Stop, "stop"),
        (Self::Start, "start"),
        (Self::Disable, "disable"),
        (Self::RunOnce, "once"),
        (Self::Empty, "empty"),
        (Self::Set, "set"),
    ];

    pub fn code(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    fn suits(self, document: &Document, id: &Id) -> bool {
        if document.limit(id).is_some() {
            return matches!(
                self,
                Self::Outage | Self::SlowDown | Self::Recover | Self::Set
            );
        }
        let Some(component) = document.component(id) else {
            let is_group = document.group(id).is_some();
            return matches!(self, Self::Empty | Self::Set)
                || is_group && matches!(self, Self::Stop | Self::Start);
        };
        match (self, &component.processor) {
            (Self::Stop | Self::Start | Self::Disable, _) => component.kind != Kind::Funnel,
            (Self::Empty, _) | (_, None) => false,
            (Self::Burst, Some(processor)) => {
                processor.workload.arrivals.is_some()
                    && processor.spec().is_source(document.is_fed(id))
            }
            _ => true,
        }
    }
}

/// What a list of choices offers: components, connections, limits and groups, and always `chosen`.
pub fn parts(document: &Document, shown: &Id, chosen: &Id) -> Vec<Id> {
    let all = document.components.len() + document.connections.len() <= MOST_LISTED;
    let parts = (document.components.iter().map(|it| (&it.id, &it.group)))
        .chain(document.connections.iter().map(|it| (&it.id, &it.group)))
        .chain(document.limits.iter().map(|it| (&it.id, shown)))
        .chain((document.groups.iter()).map(|it| (&it.id, it.parent.as_ref().unwrap_or(shown))));
    let mut others = 0..MOST_LISTED;
    let offered = parts
        .filter(|(id, group)| *id == chosen || all || *group == shown && others.next().is_some());
    offered.map(|(id, _)| id.clone()).collect()
}

/// The field that was `chosen` before, or else the one that people most often change.
pub fn likeliest<'a>(fields: &'a [Field], chosen: &Key) -> Option<&'a Field> {
    let usual = [
        Name::ConcurrentTasks,
        Name::ObjectThreshold,
        Name::Threads,
        Name::MaxTotalConnections,
        Name::CallsAtOnce,
        Name::Partitions,
        Name::MaxOutstandingRequests,
    ]
    .map(Name::key);
    let named = |key: &Key| fields.iter().find(|it| it.key() == *key);
    [chosen]
        .into_iter()
        .chain(&usual)
        .find_map(named)
        .or(fields.first())
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sketch {
    pub at: Period,
    pub what: What,
    /// Empty if the flow has nothing that `what` can happen to.
    pub target: Id,
    pub factor: f64,
    pub lasting: Option<Period>,
    pub field: Key,
    pub value: String,
}

impl Sketch {
    pub fn new(at: Period, target: Id) -> Self {
        Self {
            at,
            what: What::Outage,
            target,
            factor: 5.0,
            lasting: Some(Period::from_secs(300)),
            field: Key::default(),
            value: String::new(),
        }
    }

    pub fn of(entry: &Entry) -> Self {
        let mut sketch = Self::new(entry.at, entry.target.clone());
        sketch.what = match &entry.action {
            Action::State(RunState::Running) => What::Start,
            Action::State(RunState::Stopped) => What::Stop,
            Action::State(RunState::Disabled) => What::Disable,
            Action::RunOnce => What::RunOnce,
            Action::Empty => What::Empty,
            Action::Recover => What::Recover,
            Action::Set { field, value } => {
                (sketch.field, sketch.value) = (field.clone(), value.clone());
                What::Set
            }
            Action::Incident { incident, lasting } => {
                sketch.lasting = *lasting;
                let (what, factor) = match *incident {
                    Incident::Outage => (What::Outage, sketch.factor),
                    Incident::SlowDown(factor) => (What::SlowDown, factor),
                    Incident::Burst(factor) => (What::Burst, factor),
                };
                sketch.factor = factor;
                what
            }
        };
        sketch
    }

    pub fn entry(&self) -> Entry {
        let incident = |incident| Action::Incident {
            incident,
            lasting: self.lasting,
        };
        let action = match self.what {
            What::Outage => incident(Incident::Outage),
            What::SlowDown => incident(Incident::SlowDown(self.factor)),
            What::Burst => incident(Incident::Burst(self.factor)),
            What::Recover => Action::Recover,
            What::Stop => Action::State(RunState::Stopped),
            What::Start => Action::State(RunState::Running),
            What::Disable => Action::State(RunState::Disabled),
            What::RunOnce => Action::RunOnce,
            What::Empty => Action::Empty,
            What::Set => Action::Set {
                field: self.field.clone(),
                value: self.value.clone(),
            },
        };
        Entry {
            at: self.at,
            target: self.target.clone(),
            action,
        }
    }

    /// What it could happen to.
    pub fn targets(&self, document: &Document, shown: &Id) -> Vec<Id> {
        let mut parts = parts(document, shown, &self.target);
        parts.retain(|id| self.what.suits(document, id));
        parts
    }

    /// The fields of the target that can be changed at that time.
    pub fn fields(&self, document: &Document) -> Vec<Field> {
        let mut fields = document.at(self.at).fields(&self.target);
        fields.retain(|it| it.spec.is_timed());
        fields
    }

    pub fn check_value(&self, document: &Document, text: &str) -> Result<(), ValueError> {
        document.at(self.at).set(&self.target, &self.field, text)
    }

    /// Makes the target and the field fit what else has been chosen.
    pub fn settle(&mut self, document: &Document, shown: &Id) {
        let targets = self.targets(document, shown);
        if !targets.contains(&self.target) {
            // Trouble most often begins at the far end of a flow.
            let last = targets.iter().rfind(|id| document.group(id).is_none());
            self.target = last.or(targets.first()).cloned().unwrap_or_default();
        }
        if self.what == What::Set && self.check_value(document, &self.value).is_err() {
            let fields = self.fields(document);
            if let Some(field) = likeliest(&fields, &self.field) {
                (self.field, self.value) = (field.key(), field.value.clone());
            }
        }
    }
}
