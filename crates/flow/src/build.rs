//! Making the parts of a flow as NiFi would make them.

use crate::{Component, Connection, Document, Group, Id, Kind, Point, Processor, RunState};

impl Component {
    /// A funnel or a port. For a processor, see [`Component::of_type`].
    pub fn new(id: Id, name: &str, group: Id, kind: Kind) -> Self {
        Self {
            id,
            name: name.into(),
            group,
            locator: None,
            position: Point::default(),
            kind,
            state: RunState::Running,
            state_assumed: false,
            colour: None,
            processor: None,
        }
    }

    pub fn of_type(id: Id, name: &str, group: Id, type_name: &str) -> Self {
        Self {
            processor: Some(Processor::new(type_name)),
            ..Self::new(id, name, group, Kind::Processor)
        }
    }
}

impl Document {
    /// A connection with the defaults of its group, its ancestors or the settings. It is not added.
    pub fn new_connection(&self, id: Id, group: Id, source: Id, destination: Id) -> Connection {
        let parent = |group: &&Group| self.group(group.parent.as_ref()?);
        let ancestry = || std::iter::successors(self.group(&group), parent);
        let object_threshold = ancestry().find_map(|it| it.default_object_threshold);
        let size_threshold = ancestry().find_map(|it| it.default_size_threshold);
        let expiration = ancestry().find_map(|it| it.default_expiration);
        Connection {
            id,
            name: String::new(),
            group,
            locator: None,
            source,
            destination,
            relationships: Vec::new(),
            object_threshold: object_threshold.unwrap_or(self.settings.default_object_threshold),
            size_threshold: size_threshold.unwrap_or(self.settings.default_size_threshold),
            expiration: expiration.unwrap_or_default(),
            prioritizers: Vec::new(),
            load_balance: Default::default(),
            partitioning_attribute: None,
            backlog: Default::default(),
            bends: Vec::new(),
            label_index: 0,
            z_index: 0,
        }
    }
}
