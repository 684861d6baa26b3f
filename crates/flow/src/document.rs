//! The document and the ids that tie it together.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{Arc, OnceLock},
};

use serde::{Deserialize, Serialize};

use crate::{
    Cluster, Component, Connection, Entry, Group, Label, Limit, Measurement, Settings, Source,
    Time,
    lesson::{Lesson, Words},
};

/// The version of the scenario format that this build writes.
pub const FORMAT_VERSION: u32 = 2;

/// 2026-01-01T00:00:00Z.
const DEFAULT_START_MILLIS: i64 = 1_767_225_600_000;

/// Unique among all the groups, components, connections, labels and limits of a document.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(transparent)]
pub struct Id(Arc<str>);

impl Id {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&str> for Id {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// A place on the canvas of a group, in pixels at zoom 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// A flow with everything that a run depends on. Clones share their parts.
///
/// The lists are flat. A run's figures use the same indexes as `components` and `connections`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Document {
    /// Where an editor finds the schema. It is not kept.
    #[serde(rename = "$schema", default, skip_serializing)]
    #[cfg_attr(feature = "schema", schemars(with = "String"))]
    pub schema: serde::de::IgnoredAny,
    /// The format version.
    pub headroom: u32,
    pub seed: u32,
    /// When the run starts, in milliseconds since the Unix epoch.
    pub start_millis: i64,
    #[serde(default)]
    pub settings: Settings,
    #[serde(default)]
    pub cluster: Cluster,
    /// The first is the root, and gives the flow its name.
    pub groups: Vec<Arc<Group>>,
    #[serde(deserialize_with = "crate::file::at_most::<{ crate::MAX_COMPONENTS }, _, _>")]
    pub components: Vec<Arc<Component>>,
    pub connections: Vec<Arc<Connection>>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub labels: Vec<Arc<Label>>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub limits: Vec<Arc<Limit>>,
    /// There is none for a flow that stands for no real one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Arc<Source>>,
    /// The oldest first.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub measurements: Vec<Arc<Measurement>>,
    /// In order of time.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub script: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lesson: Option<Arc<Lesson>>,
    /// What a name, or the text of a label, is shown as in each language.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub translations: BTreeMap<String, Words>,
}

impl Document {
    /// An empty flow, with prediction on.
    pub fn new(name: &str) -> Self {
        Self {
            schema: Default::default(),
            headroom: FORMAT_VERSION,
            seed: 1,
            start_millis: DEFAULT_START_MILLIS,
            settings: Settings {
                predict_enabled: true,
                ..Settings::default()
            },
            cluster: Cluster::default(),
            groups: vec![Arc::new(Group::new("root".into(), name, None))],
            components: Vec::new(),
            connections: Vec::new(),
            labels: Vec::new(),
            limits: Vec::new(),
            source: None,
            measurements: Vec::new(),
            script: Vec::new(),
            lesson: None,
            translations: BTreeMap::new(),
        }
    }

    pub fn root(&self) -> &Group {
        &self.groups[0]
    }

    /// The milliseconds since the Unix epoch, at a moment of the run.
    pub fn instant(&self, time: Time) -> i64 {
        self.start_millis.saturating_add(time.millis() as i64)
    }

    pub fn group(&self, id: &Id) -> Option<&Group> {
        self.groups
            .iter()
            .map(|group| &**group)
            .find(|group| group.id == *id)
    }

    pub fn component(&self, id: &Id) -> Option<&Component> {
        self.components
            .iter()
            .map(|it| &**it)
            .find(|it| it.id == *id)
    }

    pub fn connection(&self, id: &Id) -> Option<&Connection> {
        self.connections
            .iter()
            .map(|it| &**it)
            .find(|it| it.id == *id)
    }

    pub fn component_mut(&mut self, id: &Id) -> Option<&mut Component> {
        self.components
            .iter_mut()
            .find(|it| it.id == *id)
            .map(Arc::make_mut)
    }

    pub fn connection_mut(&mut self, id: &Id) -> Option<&mut Connection> {
        self.connections
            .iter_mut()
            .find(|it| it.id == *id)
            .map(Arc::make_mut)
    }

    /// A connection by its ends and its title.
    pub fn queue_name(&self, index: &Index, at: usize) -> String {
        let (from, to) = index.ends[at];
        let name = |at: usize| self.components[at].display_name();
        let ends = format!("{} → {}", name(from), name(to));
        match self.connections[at].title() {
            title if title.is_empty() => ends,
            title => format!("{ends} ({title})"),
        }
    }

    /// Whether a component has input from another one, which is what keeps it from being a source.
    pub fn is_fed(&self, id: &Id) -> bool {
        self.connections
            .iter()
            .any(|it| it.destination == *id && it.source != *id)
    }
}

/// The document's references as indexes, for work that visits all of it.
///
/// Build it only from a document that passes [`Document::check`].
#[derive(Clone, Debug, Default)]
pub struct Index {
    pub groups: BTreeMap<Id, usize>,
    pub components: BTreeMap<Id, usize>,
    pub connections: BTreeMap<Id, usize>,
    pub limits: BTreeMap<Id, usize>,
    /// For each connection, its source and its destination.
    pub ends: Vec<(usize, usize)>,
    /// For each component, the connections into it.
    pub inputs: Vec<Vec<usize>>,
    /// For each component, the connections out of it.
    pub outputs: Vec<Vec<usize>>,
    /// For each group, its parent.
    pub parents: Vec<Option<usize>>,
    /// For [`Document::assumed_figures`], which needs it only where there is a split.
    pub(crate) uncounted: OnceLock<Vec<bool>>,
}

pub(crate) fn positions(ids: &mut dyn Iterator<Item = &Id>) -> BTreeMap<Id, usize> {
    let mut map = BTreeMap::new();
    for (index, id) in ids.enumerate() {
        map.insert(id.clone(), index);
    }
    map
}

impl Index {
    pub fn new(document: &Document) -> Self {
        let groups = positions(&mut document.groups.iter().map(|it| &it.id));
        let components = positions(&mut document.components.iter().map(|it| &it.id));
        let connections = positions(&mut document.connections.iter().map(|it| &it.id));
        let mut inputs = vec![Vec::new(); document.components.len()];
        let mut outputs = inputs.clone();
        let mut ends = Vec::with_capacity(document.connections.len());
        for (index, connection) in document.connections.iter().enumerate() {
            let source = components[&connection.source];
            let destination = components[&connection.destination];
            outputs[source].push(index);
            inputs[destination].push(index);
            ends.push((source, destination));
        }
        let parent = |group: &Arc<Group>| group.parent.as_ref().map(|id| groups[id]);
        let parents = document.groups.iter().map(parent).collect();
        Self {
            groups,
            components,
            connections,
            limits: positions(&mut document.limits.iter().map(|it| &it.id)),
            ends,
            inputs,
            outputs,
            parents,
            uncounted: OnceLock::new(),
        }
    }

    /// Whether it is a group, a component, a connection or a limit.
    pub fn has(&self, id: &Id) -> bool {
        let lists = [
            &self.components,
            &self.connections,
            &self.groups,
            &self.limits,
        ];
        lists.iter().any(|it| it.contains_key(id))
    }

    /// A group, then its parent, and so on up to the root.
    pub fn ancestry(&self, group: &Id) -> impl Iterator<Item = usize> + use<'_> {
        std::iter::successors(self.groups.get(group).copied(), |&at| self.parents[at])
    }

    /// Whether a component has input from another one.
    pub fn is_fed(&self, component: usize) -> bool {
        self.inputs[component]
            .iter()
            .any(|&input| self.ends[input].0 != component)
    }
}
