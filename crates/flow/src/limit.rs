//! What processors share and can run short of, in NiFi or around it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{
    Damage, Document, Id, Origin, Period, Processor, ValueError,
    fields::Name,
    integrity::require,
    types::{Behaviour, Outside, Reference},
};

choice! {
    /// A task that needs several takes them in this order.
    LimitKind {
        /// The connections of a DBCP or Hikari service, on each node.
        Pool = "pool",
        /// The calls that another system serves at once, for the whole cluster.
        Server = "server",
        /// The partitions of a topic. Each is read by one task of the cluster.
        Partitions = "partitions",
        /// The unanswered requests in an HTTP context map, on each node.
        Requests = "requests",
    }
}

impl LimitKind {
    /// Whether it is a controller service. Each node has its own, and NiFi's file holds its figures.
    pub fn is_service(self) -> bool {
        matches!(self, Self::Pool | Self::Requests)
    }

    pub fn capacity_field(self) -> Name {
        match self {
            Self::Pool => Name::MaxTotalConnections,
            Self::Server => Name::CallsAtOnce,
            Self::Partitions => Name::Partitions,
            Self::Requests => Name::MaxOutstandingRequests,
        }
    }

    /// Nothing waits for a partition.
    pub fn wait_field(self) -> Option<Name> {
        match self {
            Self::Pool => Some(Name::MaxWaitTime),
            Self::Server => Some(Name::CallTimeout),
            Self::Partitions => None,
            Self::Requests => Some(Name::RequestExpiration),
        }
    }

    /// Whether a processor can use a limit of this kind.
    pub fn suits(self, processor: &Processor) -> bool {
        let spec = processor.spec();
        match self {
            Self::Pool | Self::Server => spec.routes() || spec.behaviour == Behaviour::DebugFlow,
            Self::Partitions => spec.outside == Outside::Pull || !spec.is_known(),
            Self::Requests => spec.keys_of(Reference::ContextMap).next().is_some(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Limit {
    pub id: Id,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub name: String,
    pub kind: LimitKind,
    pub capacity: u64,
    /// After this a task gives up and its FlowFile fails, or an unanswered request expires.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub max_wait: Option<Period>,
    /// Of its capacity.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub origin: Origin,
    /// Where its service stands in the source file, as [`Document::locate`] gives it.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub locator: Option<String>,
}

impl Limit {
    /// With NiFi's defaults where it has any.
    pub fn new(id: Id, name: &str, kind: LimitKind) -> Self {
        let (capacity, max_wait) = match kind {
            LimitKind::Pool => (8, Some(Period::from_millis(500))),
            LimitKind::Server | LimitKind::Partitions => (3, None),
            LimitKind::Requests => (5_000, Some(Period::from_secs(60))),
        };
        Self {
            id,
            name: name.into(),
            kind,
            capacity,
            max_wait,
            origin: Origin::Assumed,
            locator: None,
        }
    }
}

impl Document {
    pub fn limit(&self, id: &Id) -> Option<&Limit> {
        self.limits.iter().map(|it| &**it).find(|it| it.id == *id)
    }

    /// The limit of this kind that a processor uses, with its place in the list.
    pub fn limit_of(&self, processor: &Processor, kind: LimitKind) -> Option<(usize, &Limit)> {
        let mut used = processor.limits.iter().filter_map(|id| {
            let at = self.limits.iter().position(|it| it.id == *id)?;
            Some((at, &*self.limits[at]))
        });
        used.find(|(_, limit)| limit.kind == kind)
    }

    /// The components that use a limit.
    pub fn users<'a>(&'a self, limit: &'a Id) -> impl Iterator<Item = usize> + 'a {
        (0..self.components.len()).filter(|&at| {
            let processor = self.components[at].processor.as_ref();
            processor.is_some_and(|it| it.limits.contains(limit))
        })
    }

    /// Detaches processors from limits that the document no longer has.
    pub(crate) fn detach_missing_limits(&mut self) {
        let exists = |id: &Id| self.limits.iter().any(|it| it.id == *id);
        for component in &mut self.components {
            if (component.processor.as_ref()).is_some_and(|it| !it.limits.iter().all(exists))
                && let Some(processor) = &mut Arc::make_mut(component).processor
            {
                processor.limits.retain(exists);
            }
        }
    }

    /// A processor uses only limits that exist and suit it, and at most one of each kind.
    pub(crate) fn check_limits(&self) -> Result<(), Damage> {
        for component in &self.components {
            let Some(processor) = &component.processor else {
                continue;
            };
            let mut kinds = Vec::new();
            for id in &processor.limits {
                let missing = || Damage::Missing(component.id.clone(), id.clone());
                let kind = self.limit(id).ok_or_else(missing)?.kind;
                let fits = kind.suits(processor) && !kinds.contains(&kind);
                require(fits, &component.id, "limits", ValueError::NotAChoice)?;
                kinds.push(kind);
            }
        }
        Ok(())
    }
}
