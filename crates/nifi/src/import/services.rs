//! Connection pools, HTTP context maps and record readers. Of a service, only its name and two figures are kept.

use std::{collections::BTreeMap, sync::Arc};

use headroom_flow::{
    Id, Limit, LimitKind, MAX_LIMITS, Origin, Period, Processor, fields::Name, types::Reference,
};

use super::{Importer, Remark, Scope, simple_name};
use crate::{ReadError, read::Node};

/// The keys of a service's capacity and of its longest wait, in all versions.
pub fn service_keys(kind: LimitKind) -> [&'static [&'static str]; 2] {
    match kind {
        LimitKind::Pool => [
            &["Max Total Connections", "hikaricp-max-total-conns"],
            &["Max Wait Time", "hikaricp-max-wait-time"],
        ],
        _ => [&["Maximum Outstanding Requests"], &["Request Expiration"]],
    }
}

const HIKARI: &str = "HikariCPConnectionPool";
const HIKARI_CONNECTIONS: u64 = 10;

/// A capacity of this or more is no limit.
const UNLIMITED: i64 = 1_000_000;

struct Service {
    /// None if it sets no limit.
    limit: Option<Arc<Limit>>,
    /// The figures that could not be read, each with its key.
    unresolved: Vec<(Name, &'static str)>,
    is_used: bool,
}

/// A service enters the document when a processor first uses it.
#[derive(Default)]
pub(super) struct Services<'a> {
    all: Vec<Service>,
    /// By each of their ids. Copies of a versioned group share identifiers, and the last read is meant.
    places: BTreeMap<&'a str, usize>,
}

/// Whether a consumer has a record reader or a demarcator, which may be just a line break, in use.
pub(super) fn joins_messages(node: &Node, processor: &Processor) -> bool {
    let is_given = |wanted: &str| {
        node.pairs("properties", "property")
            .find(|(key, text)| *key == wanted && !text.is_empty())
    };
    let is_turned_off = is_given("Processing Strategy").is_some_and(|it| it.1 == "FLOW_FILE");
    let spec = processor.spec();
    spec.can_join_messages()
        && !is_turned_off
        && spec.joining_keys().any(|key| is_given(key).is_some())
}

impl<'a> Importer<'a> {
    /// Reads a group's services, which its processors and those of its subgroups may use.
    pub(super) fn services(
        &mut self,
        group: &'a Node,
        id: &Id,
        scope: &Scope<'a, '_>,
    ) -> Result<(), ReadError> {
        for (node, step) in group.located("controllerServices|controllerService") {
            let class = simple_name(node.verbatim("type|class").trim());
            let kind = match class {
                "StandardHttpContextMap" => LimitKind::Requests,
                _ if class.ends_with("ConnectionPool") => LimitKind::Pool,
                _ => continue,
            };
            let limit = Limit {
                locator: self.document.locate(id).map(|group| group + &step),
                ..Limit::new(self.id(node, Some(id))?, node.verbatim("name"), kind)
            };
            let service = self.service(node, limit, class == HIKARI, scope);
            let Services { all, places } = &mut self.services;
            let ids = ["identifier", "instanceIdentifier", "id"].map(|key| node.text(key));
            places.extend(ids.into_iter().flatten().map(|id| (id, all.len())));
            all.push(service);
        }
        Ok(())
    }

    fn service(
        &self,
        node: &Node,
        mut limit: Limit,
        is_hikari: bool,
        scope: &Scope<'a, '_>,
    ) -> Service {
        // What cannot be resolved is empty, and so no figure.
        let given = |keys: &[&str]| {
            let mut properties = node.pairs("properties", "property");
            let (_, text) =
                properties.find(|(key, text)| keys.contains(key) && !text.trim().is_empty())?;
            Some(self.parameters.resolve(scope, text).unwrap_or_default())
        };
        let [capacity_keys, wait_keys] = service_keys(limit.kind);
        let (mut unresolved, mut is_limited) = (Vec::new(), true);
        if is_hikari {
            limit.capacity = HIKARI_CONNECTIONS;
        }
        limit.origin = Origin::Imported;
        match given(capacity_keys).map(|it| it.trim().parse::<i64>()) {
            None => {}
            Some(Ok(capacity @ 1..UNLIMITED)) => limit.capacity = capacity as u64,
            Some(Ok(..=-1 | UNLIMITED..)) => is_limited = false,
            Some(_) => {
                limit.origin = Origin::Assumed;
                unresolved.push((limit.kind.capacity_field(), capacity_keys[0]));
            }
        }
        match given(wait_keys)
            .as_deref()
            .map(|it| (it.trim(), it.trim().parse::<Period>()))
        {
            None => {}
            // Each of the two pools has its own word for waiting without end.
            Some(("-1", _)) => limit.max_wait = None,
            Some((_, Ok(wait))) => {
                limit.max_wait = Some(wait).filter(|it| !is_hikari || *it > Period::ZERO)
            }
            Some(_) => unresolved.extend(limit.kind.wait_field().zip(Some(wait_keys[0]))),
        }
        Service {
            limit: is_limited.then(|| Arc::new(limit)),
            unresolved,
            is_used: false,
        }
    }

    /// Attaches a processor to the services that any of its properties names, whatever its type.
    pub(super) fn attach_services(
        &mut self,
        node: &Node,
        id: &Id,
        processor: &mut Processor,
        scope: &Scope<'a, '_>,
    ) {
        let spec = processor.spec();
        let keys = || {
            [Reference::ConnectionPool, Reference::ContextMap]
                .into_iter()
                .flat_map(|it| spec.keys_of(it))
        };
        for (key, text) in node
            .pairs("properties", "property")
            .filter(|it| !it.1.trim().is_empty())
        {
            let known_key = keys().find(|it| *it == key);
            let resolved = known_key.and_then(|_| self.parameters.resolve(scope, text));
            let place = self
                .services
                .places
                .get(resolved.as_deref().unwrap_or(text).trim());
            match (place.copied(), known_key) {
                (Some(place), _) if self.document.limits.len() < MAX_LIMITS => {
                    self.attach(place, processor)
                }
                (_, Some(key)) => self.report.note(Remark::MissingService, id, key),
                _ => {}
            }
        }
    }

    fn attach(&mut self, place: usize, processor: &mut Processor) {
        let service = &mut self.services.all[place];
        let is_free = |kind| self.document.limit_of(processor, kind).is_none();
        let Some(limit) = service
            .limit
            .as_ref()
            .filter(|it| it.kind.suits(processor) && is_free(it.kind))
        else {
            return;
        };
        processor.limits.push(limit.id.clone());
        if !std::mem::replace(&mut service.is_used, true) {
            self.document.limits.push(limit.clone());
            let id = limit.id.clone();
            for (name, key) in std::mem::take(&mut service.unresolved) {
                self.unresolved(&id, name.key(), key);
            }
        }
    }
}
