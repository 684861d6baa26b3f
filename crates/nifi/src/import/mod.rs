//! NiFi's flow files into a [`Document`]. The formats differ mostly in names, so one walk reads all.
//!
//! Text enters the document only as an id, a name, a relationship or a label. Every other value is
//! parsed and written anew.

mod attributes;
mod connection;
mod looks;
mod parameters;
mod processor;
mod properties;
mod report;
mod services;

use std::{
    collections::{BTreeMap, BTreeSet},
    str::FromStr,
    sync::Arc,
};

use headroom_flow::{
    Component, Document, Format, Group, Id, Kind, MAX_COMPONENTS, MAX_CONNECTIONS, MAX_DEPTH,
    Processor, RunState, Source, Stateless, Unresolved, ValueError,
    fields::{Key, Name},
    types::REMOTE_PORT,
};
use headroom_workload::assume;

use connection::Ends;
use parameters::{Parameters, Scope};
pub use report::{Counts, Note, Remark, Report};
pub use services::service_keys;

use crate::{ReadError, read::Node};

/// What NiFi calls a root group. It also stands for a part of a flow that has no name.
const ROOT_NAME: &str = "NiFi Flow";

/// A Registry snapshot wraps its root group the deepest.
const MAX_WRAPPERS: usize = 3;

/// NiFi's have 36 characters. A group's is copied into the ids of all that repeats within it.
const MAX_ID_LENGTH: usize = 500;

#[derive(Clone, Debug)]
pub struct Imported {
    pub document: Document,
    pub report: Report,
}

struct Importer<'a> {
    document: Document,
    report: Report,
    parameters: Parameters<'a>,
    /// XML of NiFi 0.x, whose boxes were smaller.
    scaled: bool,
    ids: BTreeSet<Id>,
    /// The names of the groups from the root to the one being read.
    path: Vec<&'a str>,
    /// How many of NiFi's own processors have each version.
    versions: BTreeMap<String, usize>,
    hints: assume::Hints,
    unresolved: Vec<Unresolved>,
    services: services::Services<'a>,
}

/// `file` holds what belongs to the whole flow, and `root` is its outermost group. Both are in `tree`.
pub(crate) fn import(
    format: Format,
    tree: &Node,
    file: &Node,
    root: &Node,
) -> Result<Imported, ReadError> {
    let mut document = Document::new("");
    if let Some(threads) = file.number("maxTimerDrivenThreadCount|maxThreadCount") {
        document.cluster.nodes[0].threads = (threads as u64).clamp(1, 10_000);
        document.cluster.origins.threads = headroom_flow::Origin::Imported;
    }
    document.groups.clear();
    let xml = matches!(format, Format::Template | Format::FlowXml);
    let mut importer = Importer {
        report: Report::new(format, &document),
        document,
        parameters: Parameters::new(format, file),
        scaled: xml && file.get("encoding-version").is_none(),
        ids: BTreeSet::new(),
        path: Vec::new(),
        versions: BTreeMap::new(),
        unresolved: Vec::new(),
        services: Default::default(),
        hints: assume::Hints {
            whole_canvas: format.is_store(),
            ..Default::default()
        },
    };
    let name = root.text("name").or(file.text("name")).unwrap_or(ROOT_NAME);
    let locator = tree.path_to(root, MAX_WRAPPERS).unwrap_or_default();
    importer.group((root, locator), name, None, None)?;

    let Importer {
        mut document,
        mut report,
        versions,
        hints,
        mut unresolved,
        ..
    } = importer;
    document.check()?;
    for (owner, guess) in assume::fill_in(&mut document, &hints) {
        report.guessed(&owner, guess);
        if let assume::Guess::Throttle(key) = guess {
            unresolved.push(assumed(&owner, Name::Property.of(key)));
        }
    }
    unresolved.sort_by(|a, b| (&a.owner, &a.field).cmp(&(&b.owner, &b.field)));
    unresolved.dedup();
    document.source = Some(Source::new(format, unresolved).into());
    report.version = versions
        .into_iter()
        .max_by_key(|(_, count)| *count)
        .map(|(version, _)| version);
    report.counts = Counts::of(&document);
    Ok(Imported { document, report })
}

fn assumed(owner: &Id, field: Key) -> Unresolved {
    Unresolved {
        owner: owner.clone(),
        field,
        origin: Default::default(),
    }
}

/// A part of the file, and its step of a locator.
type Located<'a> = (&'a Node<'a>, String);

impl<'a> Importer<'a> {
    /// Notes a setting whose value the file does not give. `detail` is its name there.
    fn unresolved(&mut self, owner: &Id, field: Key, detail: &str) {
        let remark = match field.name {
            Name::RunSchedule
            | Name::PenaltyDuration
            | Name::YieldDuration
            | Name::MaxBackoffPeriod => Remark::UnresolvedSchedule,
            _ => Remark::UnresolvedProperty,
        };
        self.report.note(remark, owner, detail);
        self.unresolved.push(assumed(owner, field));
    }

    /// Reads a group and all that is in it. Returns its ports, which its parent may connect to.
    fn group(
        &mut self,
        (node, locator): Located<'a>,
        name: &'a str,
        parent: Option<&Id>,
        outer: Option<&Scope<'a, '_>>,
    ) -> Result<Ends<'a>, ReadError> {
        if self.path.len() > MAX_DEPTH {
            return Err(ReadError::TooDeep);
        }
        let id = self.id(node, parent)?;
        let group = Group {
            locator: Some(locator),
            position: if parent.is_some() {
                self.position(node)
            } else {
                Default::default()
            },
            concurrency: self
                .parsed(node, "flowFileConcurrency|flowfileConcurrency")?
                .unwrap_or_default(),
            outbound_policy: self
                .parsed(node, "flowFileOutboundPolicy|flowfileOutboundPolicy")?
                .unwrap_or_default(),
            stateless: self.stateless(node)?,
            default_object_threshold: self.count(node, "defaultBackPressureObjectThreshold")?,
            default_size_threshold: self.parsed(node, "defaultBackPressureDataSizeThreshold")?,
            default_expiration: self.parsed(node, "defaultFlowFileExpiration")?,
            ..Group::new(id.clone(), name, parent.cloned())
        };
        self.document.groups.push(Arc::new(group));
        self.path.push(name);
        if node.get("versionedFlowCoordinates").is_some()
            && node
                .get("processors|processGroups|inputPorts|outputPorts")
                .is_none()
        {
            self.report.note(Remark::Stub, &id, "");
        }

        let scope = Scope::new(node, outer);
        self.services(node, &id, &scope)?;
        let (mut ends, mut ports) = (Ends::default(), Ends::default());
        for (child, locator) in node.located("processors|processor") {
            let at = self.component((child, locator), &id, Kind::Processor)?;
            self.processor(child, at, &scope)?;
            ends.add(child, None, at);
        }
        for (child, locator) in node.located("funnels|funnel") {
            ends.add(
                child,
                None,
                self.component((child, locator), &id, Kind::Funnel)?,
            );
        }
        let keys: Vec<&str> = connection::ids(node).collect();
        for ((child, locator), kind) in port_nodes(node) {
            let at = self.component((child, locator), &id, kind)?;
            if child.flag("allowRemoteAccess") {
                self.hints.public_ports.insert(at);
            }
            ends.add(child, None, at);
            ports.add(child, Some(&keys), at);
        }
        for child in node.all("labels|label") {
            self.label(child, &id)?;
        }
        for (child, locator) in node.located("processGroups|processGroup") {
            ends.extend(self.group(
                (child, locator),
                child.verbatim("name"),
                Some(&id),
                Some(&scope),
            )?);
        }
        for child in node.located("remoteProcessGroups|remoteProcessGroup") {
            self.remote_group(child, &id, &mut ends)?;
        }
        for child in node.located("connections|connection") {
            self.connection(child, &id, &mut ends)?;
        }
        self.path.pop();
        Ok(ports)
    }

    fn stateless(&self, group: &Node) -> Result<Option<Stateless>, ReadError> {
        if group.text("executionEngine") != Some("STATELESS") {
            return Ok(None);
        }
        let timeout = self.parsed(group, "statelessFlowTimeout")?;
        Ok(Some(Stateless {
            max_concurrent_tasks: self.tasks(group)?,
            timeout: timeout.unwrap_or(Stateless::default().timeout),
        }))
    }

    fn remote_group(
        &mut self,
        (node, locator): Located<'a>,
        parent: &Id,
        ends: &mut Ends<'a>,
    ) -> Result<(), ReadError> {
        let id = self.id(node, Some(parent))?;
        // Until it has reached the other NiFi, a remote group is named by its address.
        let name = node.text("name").filter(|name| !name.contains("://"));
        self.document.groups.push(Arc::new(Group {
            position: self.position(node),
            remote: true,
            locator: Some(locator),
            ..Group::new(id.clone(), name.unwrap_or(ROOT_NAME), Some(parent.clone()))
        }));
        ends.add_remote(node, id);
        Ok(())
    }

    /// Adds a component, and returns its index.
    fn component(
        &mut self,
        (node, locator): (&Node, String),
        group: &Id,
        kind: Kind,
    ) -> Result<usize, ReadError> {
        let name = if kind == Kind::Funnel {
            ""
        } else {
            node.verbatim("name")
        };
        let recorded = self.report.format.is_store();
        let state = match node
            .text("scheduledState|state")
            .map(str::to_ascii_uppercase)
            .as_deref()
        {
            Some("DISABLED") => Some(RunState::Disabled),
            Some("STOPPED" | "ENABLED" | "RUN_ONCE") if recorded => Some(RunState::Stopped),
            Some(_) if recorded => Some(RunState::Running),
            _ => None,
        };
        let component = Component {
            locator: Some(locator).filter(|it| !it.is_empty()),
            position: self.position(node),
            state: state.unwrap_or_default(),
            state_assumed: state.is_none() && kind != Kind::Funnel,
            colour: looks::colour(node),
            ..Component::new(self.id(node, Some(group))?, name, group.clone(), kind)
        };
        self.document.components.push(Arc::new(component));
        Ok(self.document.components.len() - 1)
    }

    /// A remote group lists every port of the other NiFi, so one is added only when it is connected.
    fn remote_port(
        &mut self,
        (node, locator): (&Node, String),
        group: &Id,
        kind: Kind,
    ) -> Result<usize, ReadError> {
        let at = self.component((node, locator), group, kind)?;
        let mut processor = Processor::new(REMOTE_PORT);
        processor.schedule.concurrent_tasks = self.tasks(node)?;
        Arc::make_mut(&mut self.document.components[at]).processor = Some(processor);
        Ok(at)
    }

    /// The public id. Copies of a versioned group share their identifiers, so a repeat gets its path.
    fn id(&mut self, node: &Node, group: Option<&Id>) -> Result<Id, ReadError> {
        let document = &self.document;
        if document.components.len() + document.labels.len() + document.groups.len()
            > MAX_COMPONENTS + 1
            || document.connections.len() > MAX_CONNECTIONS
        {
            return Err(ReadError::TooManyComponents);
        }
        let own = node
            .text("instanceIdentifier|identifier|id")
            .unwrap_or(if group.is_some() { "unnamed" } else { "root" });
        if own.len() > MAX_ID_LENGTH {
            return Err(ReadError::Value {
                place: self.path.join(" › "),
                field: "identifier".into(),
                error: ValueError::TooLarge(MAX_ID_LENGTH as f64),
            });
        }
        let mut id = Id::from(own);
        let short = |group: &&Id| group.as_str().len() <= MAX_ID_LENGTH;
        if let Some(group) = group.filter(|_| self.ids.contains(&id)).filter(short) {
            id = format!("{group}/{own}").as_str().into();
        }
        while !self.ids.insert(id.clone()) {
            id = format!("{id}~{}", self.ids.len()).as_str().into();
        }
        Ok(id)
    }

    fn refusal(&self, node: &Node, names: &str, error: ValueError) -> ReadError {
        let own = node.text("name|instanceIdentifier|identifier|id");
        let place: Vec<&str> = self.path.iter().copied().chain(own).collect();
        ReadError::Value {
            place: place.join(" › "),
            field: node.get(names).map_or(names, |field| &field.name).into(),
            error,
        }
    }

    fn parsed<T: FromStr<Err = ValueError>>(
        &self,
        node: &Node,
        names: &str,
    ) -> Result<Option<T>, ReadError> {
        node.text(names)
            .map(str::parse)
            .transpose()
            .map_err(|error| self.refusal(node, names, error))
    }

    fn count(&self, node: &Node, names: &str) -> Result<Option<u64>, ReadError> {
        use headroom_flow::fields::Value;
        let mut count: Option<u64> = None;
        let read = count.read(node.text(names).unwrap_or_default());
        read.map(|()| count)
            .map_err(|error| self.refusal(node, names, error))
    }

    /// Event-driven scheduling wrote 0 for "as many as there are threads".
    fn tasks(&self, node: &Node) -> Result<u64, ReadError> {
        let tasks = self.count(node, "concurrentlySchedulableTaskCount|maxConcurrentTasks")?;
        Ok(tasks.unwrap_or(1).clamp(1, 1_000))
    }
}

fn port_nodes<'n, 'a>(group: &'n Node<'a>) -> impl Iterator<Item = ((&'n Node<'a>, String), Kind)> {
    let inputs = group
        .located("inputPorts|inputPort")
        .map(|it| (it, Kind::InputPort));
    inputs.chain(
        group
            .located("outputPorts|outputPort")
            .map(|it| (it, Kind::OutputPort)),
    )
}

pub(crate) fn simple_name(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}
