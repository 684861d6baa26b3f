//! Processors, funnels and ports.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Bytes, Cron, CronDialect, Figure, Id, OnFailure, Origin, Period, Point, Workload,
    types::{self, Behaviour, ProcessorType, Role, Routing},
};

choice! {
    Kind {
        Processor = "PROCESSOR",
        Funnel = "FUNNEL",
        InputPort = "INPUT_PORT",
        OutputPort = "OUTPUT_PORT",
    }
}

choice! {
    RunState {
        Running = "RUNNING",
        Stopped = "STOPPED",
        Disabled = "DISABLED",
    }
}

choice! {
    /// NiFi's Scheduling Strategy.
    Strategy {
        Timer = "TIMER_DRIVEN",
        Cron = "CRON_DRIVEN",
    }
}

choice! {
    /// Which nodes of a cluster run a processor.
    Execution {
        All = "ALL",
        Primary = "PRIMARY",
    }
}

choice! {
    /// What waits between the attempts of built-in retry.
    Backoff {
        Penalize = "PENALIZE_FLOWFILE",
        Yield = "YIELD_PROCESSOR",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Component {
    pub id: Id,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub name: String,
    pub group: Id,
    /// Where its source file has it, from its group. See [`crate::Document::locate`].
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub locator: Option<String>,
    /// Its top left corner.
    pub position: Point,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub kind: Kind,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub state: RunState,
    /// The file did not record whether it runs.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub state_assumed: bool,
    /// As `#rrggbb`.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub colour: Option<String>,
    /// Every processor has this. So has a port that faces another system (a remote or public port),
    /// which then runs as a source or a sink of type `RemotePort`.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub processor: Option<Processor>,
}

impl Component {
    /// What NiFi calls it at the end of a connection.
    pub fn display_name(&self) -> &str {
        match self.kind {
            Kind::Funnel => "Funnel",
            _ => &self.name,
        }
    }
}

/// NiFi's Scheduling tab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Schedule {
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub strategy: Strategy,
    /// The Run Schedule of a timer-driven processor.
    pub period: Period,
    /// The Run Schedule of a CRON-driven one.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub cron: String,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub cron_dialect: CronDialect,
    pub concurrent_tasks: u64,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub run_duration: Period,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub execution: Execution,
    pub penalty_duration: Period,
    pub yield_duration: Period,
}

impl Default for Schedule {
    fn default() -> Self {
        Self {
            strategy: Strategy::Timer,
            period: Period::ZERO,
            cron: String::new(),
            cron_dialect: CronDialect::Spring,
            concurrent_tasks: 1,
            run_duration: Period::ZERO,
            execution: Execution::All,
            penalty_duration: Period::from_secs(30),
            yield_duration: Period::from_secs(1),
        }
    }
}

impl Schedule {
    /// The CRON expression, or NiFi's default for it.
    pub fn cron_expression(&self) -> &str {
        if self.cron.is_empty() {
            "* * * * * ?"
        } else {
            &self.cron
        }
    }

    /// `None` under a timer, or if the expression cannot be read.
    pub fn parsed_cron(&self) -> Option<Cron> {
        let parse = || Cron::parse(self.cron_expression(), self.cron_dialect).ok();
        (self.strategy == Strategy::Cron).then(parse).flatten()
    }
}

/// Built-in retry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Retry {
    pub relationships: Vec<String>,
    pub attempts: u64,
    pub backoff: Backoff,
    pub max_backoff: Period,
}

impl Default for Retry {
    fn default() -> Self {
        Self {
            relationships: Vec::new(),
            attempts: 10,
            backoff: Backoff::Penalize,
            max_backoff: Period::from_secs(600),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Processor {
    /// The class name without its package.
    #[serde(rename = "type")]
    pub type_name: String,
    /// As the canvas shows it: `org.apache.nifi - nifi-standard-nar`.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub bundle: String,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub version: String,
    #[serde(default)]
    pub schedule: Schedule,
    /// Only those that its type lists, each as [`types::Property::normalize`] wrote it.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub properties: BTreeMap<String, String>,
    /// All of them. One that is neither connected nor auto-terminated makes it invalid.
    pub relationships: Vec<String>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub auto_terminated: Vec<String>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub retry: Retry,
    /// The shared limits that it uses, at most one of each kind.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub limits: Vec<Id>,
    #[serde(default, serialize_with = "crate::file::typed::write")]
    pub workload: Workload,
}

impl Processor {
    /// As NiFi would add it to the canvas, with our assumed workload written in.
    pub fn new(type_name: &str) -> Self {
        let spec = types::find(type_name);
        let names = |names: &[&str]| names.iter().map(|name| name.to_string()).collect();
        Self {
            type_name: type_name.into(),
            bundle: spec.bundle(),
            version: String::new(),
            schedule: Schedule {
                period: Period::from_millis(spec.period_millis.into()),
                run_duration: Period::from_millis(spec.run_duration_millis.into()),
                yield_duration: Period::from_millis(spec.yield_millis.into()),
                penalty_duration: Period::from_millis(spec.penalty_millis.into()),
                execution: if spec.primary_only {
                    Execution::Primary
                } else {
                    Execution::All
                },
                ..Schedule::default()
            },
            properties: BTreeMap::new(),
            relationships: names(spec.relationships),
            auto_terminated: names(spec.auto_terminated),
            retry: Retry::default(),
            limits: Vec::new(),
            workload: Workload::assumed(spec),
        }
    }

    pub fn spec(&self) -> &'static ProcessorType {
        let row = types::find(&self.type_name);
        row.variant.map_or(row, |variant| variant(self))
    }

    /// The value, or else the default, of the property that plays `role`.
    pub fn text(&self, role: Role) -> Option<&str> {
        let property = self.spec().playing(role)?;
        self.properties
            .get(property.key)
            .map(String::as_str)
            .or(property.default)
    }

    pub fn count(&self, role: Role) -> Option<u64> {
        self.text(role)?.parse().ok()
    }

    pub fn size(&self, role: Role) -> Option<Bytes> {
        self.text(role)?.parse().ok()
    }

    pub fn period(&self, role: Role) -> Option<Period> {
        self.text(role)?.parse().ok()
    }

    /// How many FlowFiles a trigger takes or makes.
    pub fn batch(&self) -> u64 {
        let batch = self.count(Role::Batch).unwrap_or(self.workload.batch);
        let least = u64::from(self.spec().polls_until).max(1);
        least.next_multiple_of(batch.max(1))
    }

    /// Whether a property, such as Rollback On Failure, keeps a failed FlowFile in its queue.
    pub fn rolls_back(&self) -> bool {
        let property = self.spec().playing(Role::RollsBack);
        property.is_some_and(|it| self.text(Role::RollsBack) != it.default)
    }

    /// DistributeLoad goes on while any output is free, unless it is set to round robin.
    pub fn skips_full_outputs(&self) -> bool {
        (self.text(Role::Distribution)).is_some_and(|it| it != "round robin")
    }

    pub fn on_failure(&self) -> OnFailure {
        if self.rolls_back() {
            OnFailure::Yield
        } else {
            self.workload.on_failure
        }
    }

    /// How its way out is chosen. Shares that were measured or entered outrank the type's rule.
    pub fn routing(&self) -> Routing {
        let spec = self.spec();
        let given = self.workload.origin(Figure::Routing) != Origin::Assumed;
        if given && spec.routes() {
            Routing::Shares
        } else {
            spec.routing
        }
    }

    /// The relationships that a FlowFile may be routed to when nothing fails.
    pub fn outcomes(&self) -> impl Iterator<Item = &String> {
        let spec = self.spec();
        let only = (spec.relationships.first()).filter(|_| self.routing() == Routing::First);
        self.relationships
            .iter()
            .filter(move |name| !spec.is_failure(name) || self.workload.shares.contains_key(*name))
            .filter(move |name| spec.original != Some(name))
            .filter(move |name| only.is_none_or(|it| it.eq_ignore_ascii_case(name)))
    }

    /// Whether content that we do not model decides between several outcomes.
    pub fn chooses_a_way(&self) -> bool {
        let spec = self.spec();
        spec.routes() && spec.routing == Routing::Shares && self.outcomes().nth(1).is_some()
    }

    /// Whether DebugFlow is set to write new content over what it is given.
    pub fn overwrites(&self) -> bool {
        self.count(Role::WriteIterations)
            .is_some_and(|times| times > 0)
    }

    /// Each outcome with its share, or for DistributeLoad its weight.
    pub fn shares(&self) -> Vec<(String, f64)> {
        let weighted = self.spec().behaviour == Behaviour::DistributeLoad;
        let each = self.routing() == Routing::Each;
        let given = |name: &String| self.workload.shares.get(name).copied().filter(|_| !each);
        let unset = if weighted || each { 1.0 } else { 0.0 };
        let mut shares: Vec<_> = self
            .outcomes()
            .map(|name| (name.clone(), given(name).unwrap_or(unset)))
            .collect();
        if shares.iter().all(|(_, share)| *share == 0.0) {
            // A rule that someone wrote is a likelier way out than `unmatched`.
            let usual = shares.iter().position(|(name, _)| name == "success");
            let usual = usual.or_else(|| shares.iter().position(|(name, _)| name != "unmatched"));
            if let Some((_, share)) = shares.get_mut(usual.unwrap_or(0)) {
                *share = 1.0;
            }
        }
        shares
    }

    /// Adds and removes the relationships that depend on a property, as NiFi does.
    pub fn follow_properties(&mut self) {
        if let Some(count) = self.count(Role::Outputs) {
            self.relationships = (1..=count.min(1_000)).map(|it| it.to_string()).collect();
        }
        if let Some(strategy) = self.text(Role::ExceededStrategy) {
            let routes = strategy == types::ROUTE_EXCESS;
            self.relationships
                .retain(|name| name != types::RATE_EXCEEDED);
            self.relationships
                .extend(routes.then(|| types::RATE_EXCEEDED.into()));
        }
    }
}
