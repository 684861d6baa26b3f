//! Connections, and finding their ends as NiFi does.

use std::{collections::BTreeMap, sync::Arc};

use headroom_flow::{Connection, Id, Kind, LoadBalance};

use super::{Importer, Located, Remark, port_nodes, simple_name};
use crate::{ReadError, read::Node};

/// Stands for the connection's own group, and for any group, where a group's id would.
const OWN: &str = "";
const ANY: &str = "*";

#[derive(Clone)]
enum End<'a> {
    Component(usize),
    /// A port of a remote group, and that group.
    Remote(Located<'a>, Id),
}

/// What the connections of one group can reach, by id and group id.
#[derive(Default)]
pub(super) struct Ends<'a> {
    known: BTreeMap<(&'a str, &'a str), End<'a>>,
    remote_groups: BTreeMap<&'a str, Id>,
    /// The remote ports that have been added, by group and port.
    remote_ports: BTreeMap<(Id, &'a str), usize>,
}

pub(super) fn ids<'a>(node: &'a Node) -> impl Iterator<Item = &'a str> + Clone {
    ["instanceIdentifier", "identifier", "id"]
        .into_iter()
        .filter_map(|key| node.text(key))
}

impl<'a> Ends<'a> {
    /// `child` has the ids of the group that holds it, unless that is the connections' own.
    pub fn add(&mut self, node: &'a Node, child: Option<&[&'a str]>, at: usize) {
        self.insert(ids(node), child, &End::Component(at));
    }

    pub fn add_remote(&mut self, group: &'a Node, id: Id) {
        let keys: Vec<&str> = ids(group).collect();
        for ((port, locator), _) in port_nodes(group) {
            let names = ids(port)
                .chain(port.text("targetId"))
                .chain(port.text("name"));
            self.insert(
                names,
                Some(&keys),
                &End::Remote((port, locator), id.clone()),
            );
        }
        self.remote_groups
            .extend(ids(group).map(|key| (key, id.clone())));
    }

    fn insert(
        &mut self,
        names: impl Iterator<Item = &'a str>,
        child: Option<&[&'a str]>,
        end: &End<'a>,
    ) {
        for name in names {
            let groups = child
                .into_iter()
                .flatten()
                .copied()
                .chain([if child.is_some() { ANY } else { OWN }]);
            for group in groups {
                self.known
                    .entry((name, group))
                    .or_insert_with(|| end.clone());
            }
        }
    }

    pub fn extend(&mut self, ports: Self) {
        for (key, end) in ports.known {
            self.known.entry(key).or_insert(end);
        }
    }
}

impl<'a> Importer<'a> {
    pub(super) fn connection(
        &mut self,
        (node, locator): Located<'a>,
        group: &Id,
        ends: &mut Ends<'a>,
    ) -> Result<(), ReadError> {
        let (Some(source), Some(destination)) = (
            self.end(node, "source", ends)?,
            self.end(node, "destination", ends)?,
        ) else {
            self.report
                .note(Remark::LooseConnection, group, node.verbatim("name"));
            return Ok(());
        };
        let id = self.id(node, Some(group))?;
        let mut prioritizers = Vec::new();
        for class in node.all("prioritizers|queuePrioritizerClass") {
            match simple_name(class.value.trim()).parse() {
                Ok(known) if prioritizers.contains(&known) => {}
                Ok(known) => prioritizers.push(known),
                Err(_) => self.report.note(Remark::UnknownPrioritizer, &id, ""),
            }
        }
        let components = &self.document.components;
        let selected = node
            .all("selectedRelationships|relationship")
            .filter(|_| components[source].kind == Kind::Processor);
        let settings = &self.document.settings;
        let bends = node
            .all("bends")
            .chain(node.all("bendPoints").flat_map(|it| &it.children));
        let connection = Connection {
            id,
            name: node.verbatim("name").into(),
            group: group.clone(),
            locator: Some(locator),
            source: components[source].id.clone(),
            destination: components[destination].id.clone(),
            relationships: selected
                .filter(|it| !it.value.is_empty())
                .map(|it| it.value.to_string())
                .collect(),
            object_threshold: self
                .count(node, "backPressureObjectThreshold|maxWorkQueueSize")?
                .unwrap_or(settings.default_object_threshold),
            size_threshold: self
                .parsed(node, "backPressureDataSizeThreshold|maxWorkQueueDataSize")?
                .unwrap_or(settings.default_size_threshold),
            expiration: self.parsed(node, "flowFileExpiration")?.unwrap_or_default(),
            prioritizers,
            load_balance: self
                .parsed(node, "loadBalanceStrategy")?
                .unwrap_or_default(),
            partitioning_attribute: None,
            backlog: Default::default(),
            bends: bends.map(|it| self.point(it)).collect(),
            label_index: node.number("labelIndex").unwrap_or_default() as u32,
            z_index: node.number("zIndex").unwrap_or_default() as u32,
        };
        if connection.load_balance == LoadBalance::PartitionByAttribute
            && let Some(name) = node.text("partitioningAttribute|loadBalancePartitionAttribute")
        {
            let at = self.document.connections.len();
            self.hints.attributes.partitioned_by.insert(at, name.into());
        }
        self.document.connections.push(Arc::new(connection));
        Ok(())
    }

    /// The component at one end. `groupId` often names no group, yet at times it alone decides.
    fn end(
        &mut self,
        connection: &'a Node,
        side: &str,
        ends: &mut Ends<'a>,
    ) -> Result<Option<usize>, ReadError> {
        static NOTHING: Node = Node {
            name: std::borrow::Cow::Borrowed(""),
            value: std::borrow::Cow::Borrowed(""),
            children: Vec::new(),
        };
        let end = connection.get(side).unwrap_or(&NOTHING);
        let field = |nested, flat| {
            end.text(nested)
                .or_else(|| connection.text(&format!("{side}{flat}")))
        };
        let (id, group, kind) = (
            field("id", "Id"),
            field("groupId", "GroupId").unwrap_or(ANY),
            field("type", "Type"),
        );
        let remote = kind.is_some_and(|kind| kind.starts_with("REMOTE"));
        let names = [
            end.text("instanceIdentifier"),
            id,
            end.text("name").filter(|_| remote),
        ];
        // A group's own input port is never a destination there, so a child's of the same id is meant.
        let inward = kind
            == Some(if side == "source" {
                "OUTPUT_PORT"
            } else {
                "INPUT_PORT"
            });
        let places = if inward || remote {
            [group, ANY, OWN]
        } else {
            [OWN, group, ANY]
        };
        let found = names.into_iter().flatten().find_map(|name| {
            places
                .iter()
                .find_map(|place| ends.known.get(&(name, place)))
        });

        let (port, group) = match found.cloned() {
            Some(End::Component(at)) => return Ok(Some(at)),
            Some(End::Remote(port, group)) => (port, group),
            // Old files list a remote group's ports only once it has reached the other NiFi.
            None => match ends.remote_groups.get(group).filter(|_| remote) {
                Some(group) => ((end, String::new()), group.clone()),
                None => return Ok(None),
            },
        };
        let key = (group, ids(port.0).next().or(id).unwrap_or_default());
        if let Some(&at) = ends.remote_ports.get(&key) {
            return Ok(Some(at));
        }
        let at = self.remote_port(
            port,
            &key.0,
            if side == "source" {
                Kind::OutputPort
            } else {
                Kind::InputPort
            },
        )?;
        ends.remote_ports.insert(key, at);
        Ok(Some(at))
    }
}
