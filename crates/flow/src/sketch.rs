//! Shorthand with which the tests of every crate build a flow. The editor uses [`crate::edit`].

use std::sync::Arc;

use crate::{Component, Document, Id, Limit, LimitKind};

impl Document {
    /// Adds a running processor below the others in the root group. Its name is also its id.
    ///
    /// Its relationships are auto-terminated until [`Document::connect`] uses them.
    pub fn add_processor(&mut self, name: &str, type_name: &str) -> Id {
        let mut component =
            Component::of_type(name.into(), name, self.root().id.clone(), type_name);
        component.position.y = 248.0 * self.components.len() as f64;
        if let Some(processor) = &mut component.processor {
            processor.auto_terminated = processor.relationships.clone();
        }
        self.components.push(Arc::new(component));
        name.into()
    }

    /// Adds a limit that these processors use. Its name is also its id.
    pub fn add_limit(&mut self, name: &str, kind: LimitKind, users: &[&str]) -> Id {
        self.limits
            .push(Arc::new(Limit::new(name.into(), name, kind)));
        for &user in users {
            if let Some(processor) = self
                .component_mut(&user.into())
                .and_then(|it| it.processor.as_mut())
            {
                processor.limits.push(name.into());
            }
        }
        name.into()
    }

    /// Connects two components in the root group. A port or a funnel takes `""` as its relationship.
    pub fn connect(&mut self, id: &str, source: &str, relationship: &str, destination: &str) -> Id {
        let group = self.root().id.clone();
        let mut connection =
            self.new_connection(id.into(), group, source.into(), destination.into());
        if let Some(processor) = self
            .component_mut(&source.into())
            .and_then(|it| it.processor.as_mut())
        {
            connection.relationships.push(relationship.into());
            processor
                .auto_terminated
                .retain(|name| name != relationship);
            if !processor
                .relationships
                .iter()
                .any(|name| name == relationship)
            {
                processor.relationships.push(relationship.into());
            }
        }
        self.connections.push(Arc::new(connection));
        id.into()
    }
}
