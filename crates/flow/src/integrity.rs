//! Whether a document from outside hangs together. Everything else relies on this check.

use serde::{Deserialize, Serialize};

use crate::{
    Action, Document, Id, Incident, Index, Kind, MAX_NODES, Point, ValueError, document::positions,
};

pub const MAX_COMPONENTS: usize = 50_000;
pub const MAX_CONNECTIONS: usize = 4 * MAX_COMPONENTS;
pub const MAX_DEPTH: usize = 100;
pub const MAX_LIMITS: usize = 2_000;

/// Each node runs its own copy of every component. So many copies take about a gigabyte.
const MAX_COPIES: usize = 400_000;

/// Further out than this, the canvas loses its precision.
const MAX_COORDINATE: f64 = 1e9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Damage {
    /// The first group, and no other, must be without a parent.
    NoRoot,
    TooManyComponents,
    /// Groups are nested past the limit, or inside themselves.
    TooDeep,
    DuplicateId(Id),
    /// The first names the second, which is not there.
    Missing(Id, Id),
    /// The owner of a field, its key and what is wrong with its value.
    BadValue(Id, String, ValueError),
    ScriptOutOfOrder,
}

impl Damage {
    /// A stable word; the catalogues hold its sentence under `damage-<code>`.
    pub fn code(&self) -> &'static str {
        match self {
            Self::NoRoot => "no-root",
            Self::TooManyComponents => "too-many-components",
            Self::TooDeep => "too-deep",
            Self::DuplicateId(_) => "duplicate-id",
            Self::Missing(..) => "missing",
            Self::BadValue(..) => "bad-value",
            Self::ScriptOutOfOrder => "script-out-of-order",
        }
    }
}

pub(crate) fn require(holds: bool, owner: &Id, key: &str, error: ValueError) -> Result<(), Damage> {
    if holds {
        Ok(())
    } else {
        Err(Damage::BadValue(owner.clone(), key.into(), error))
    }
}

pub(crate) fn on_canvas(owner: &Id, point: Point) -> Result<(), Damage> {
    let near = point.x.abs() <= MAX_COORDINATE && point.y.abs() <= MAX_COORDINATE;
    require(
        near,
        owner,
        "position",
        ValueError::TooLarge(MAX_COORDINATE),
    )
}

fn is_colour(owner: &Id, colour: &Option<String>) -> Result<(), Damage> {
    let hex = |it: &str| it.len() == 6 && it.bytes().all(|digit| digit.is_ascii_hexdigit());
    let fine = colour
        .as_ref()
        .is_none_or(|it| it.strip_prefix('#').is_some_and(hex));
    require(fine, owner, "colour", ValueError::NotAChoice)
}

impl Document {
    pub fn check(&self) -> Result<(), Damage> {
        let boxes = self.components.len() + self.labels.len() + self.groups.len().saturating_sub(1);
        if boxes > MAX_COMPONENTS
            || self.connections.len() > MAX_CONNECTIONS
            || self.limits.len() > MAX_LIMITS
        {
            return Err(Damage::TooManyComponents);
        }
        let mut roots = self.groups.iter().map(|group| group.parent.is_none());
        if roots.next() != Some(true) || roots.any(|root| root) {
            return Err(Damage::NoRoot);
        }
        self.check_links()?;
        self.check_limits()?;
        self.check_lesson()?;
        self.check_values()?;
        self.check_source()
    }

    /// How far the cluster of this flow may be enlarged. One that was saved larger still opens.
    pub(crate) fn most_nodes(&self) -> usize {
        let fitting = MAX_COPIES / self.components.len().max(1);
        fitting.max(self.cluster.nodes.len()).min(MAX_NODES)
    }

    pub fn has(&self, id: &Id) -> bool {
        self.ids().any(|it| it == id)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = &Id> {
        (self.groups.iter().map(|it| &it.id))
            .chain(self.components.iter().map(|it| &it.id))
            .chain(self.connections.iter().map(|it| &it.id))
            .chain(self.labels.iter().map(|it| &it.id))
            .chain(self.limits.iter().map(|it| &it.id))
    }

    fn check_links(&self) -> Result<(), Damage> {
        let places = positions(&mut self.ids());
        if let Some((_, id)) = self.ids().enumerate().find(|(at, id)| places[*id] != *at) {
            return Err(Damage::DuplicateId(id.clone()));
        }
        let groups = 0..self.groups.len();
        let components = groups.end..groups.end + self.components.len();
        let find = |owner: &Id, id: &Id, among: &std::ops::Range<usize>| {
            let place = places
                .get(id)
                .copied()
                .filter(|place| among.contains(place));
            place.ok_or_else(|| Damage::Missing(owner.clone(), id.clone()))
        };

        for mut group in &self.groups {
            let mut depth = 0;
            while let Some(parent) = &group.parent {
                group = &self.groups[find(&group.id, parent, &groups)?];
                depth += 1;
                if depth > MAX_DEPTH {
                    return Err(Damage::TooDeep);
                }
            }
        }
        for component in &self.components {
            find(&component.id, &component.group, &groups)?;
        }
        for connection in &self.connections {
            find(&connection.id, &connection.group, &groups)?;
            find(&connection.id, &connection.source, &components)?;
            find(&connection.id, &connection.destination, &components)?;
        }
        for label in &self.labels {
            find(&label.id, &label.group, &groups)?;
        }
        self.check_entries(&|id| places.contains_key(id))
    }

    /// All that [`Document::check`] asks of a new script, in a document that has passed it.
    pub fn check_script(&self, index: &Index) -> Result<(), Damage> {
        self.check_entries(&|id| index.has(id) || self.has(id))
    }

    fn check_entries(&self, has: &dyn Fn(&Id) -> bool) -> Result<(), Damage> {
        for entry in &self.script {
            if !has(&entry.target) {
                return Err(Damage::Missing("script".into(), entry.target.clone()));
            }
            if let Action::Incident {
                incident: Incident::SlowDown(factor) | Incident::Burst(factor),
                ..
            } = entry.action
            {
                let sane = (0.0..=1e6).contains(&factor);
                require(sane, &entry.target, "incident", ValueError::TooLarge(1e6))?;
            }
        }
        if self.script.is_sorted_by_key(|entry| entry.at) {
            Ok(())
        } else {
            Err(Damage::ScriptOutOfOrder)
        }
    }

    fn check_values(&self) -> Result<(), Damage> {
        let root = &self.root().id;
        let clustered = !self.cluster.nodes.is_empty();
        require(clustered, root, "nodes", ValueError::TooSmall(1.0))?;
        let dated = (0..=4_000_000_000_000).contains(&self.start_millis);
        require(dated, root, "startMillis", ValueError::TooLarge(4e12))?;

        for group in &self.groups {
            on_canvas(&group.id, group.position)?;
        }
        for component in &self.components {
            let id = &component.id;
            on_canvas(id, component.position)?;
            is_colour(id, &component.colour)?;
            let configured = component.kind != Kind::Processor || component.processor.is_some();
            require(configured, id, "processor", ValueError::Empty)?;
            if let Some(processor) = &component.processor {
                for key in processor.properties.keys() {
                    let listed = processor.spec().properties.iter().any(|it| it.key == key);
                    require(listed, id, key, ValueError::NoSuchField)?;
                }
            }
        }
        for connection in &self.connections {
            connection
                .bends
                .iter()
                .try_for_each(|&bend| on_canvas(&connection.id, bend))?;
        }
        for label in &self.labels {
            on_canvas(&label.id, label.position)?;
            on_canvas(
                &label.id,
                Point {
                    x: label.width,
                    y: label.height,
                },
            )?;
            is_colour(&label.id, &label.colour)?;
        }
        self.check_fields()
    }
}
