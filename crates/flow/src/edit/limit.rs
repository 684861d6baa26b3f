//! Adding a shared limit, and attaching processors to it.

use std::sync::Arc;

use super::{Refusal, add::FreshIds};
use crate::{Document, Id, Limit, LimitKind};

pub(super) fn add(document: &mut Document, kind: LimitKind, name: &str) -> Id {
    let id = FreshIds::new(document).next(kind.name());
    document
        .limits
        .push(Arc::new(Limit::new(id.clone(), name, kind)));
    // A service that the user adds is one that NiFi has and the file lacked.
    for name in [kind.capacity_field()]
        .into_iter()
        .chain(kind.wait_field())
        .filter(|_| kind.is_service())
    {
        document.leave_unresolved(&id, name.key());
    }
    id
}

pub(super) fn attach(
    document: &mut Document,
    processor: &Id,
    kind: LimitKind,
    limit: Option<&Id>,
) -> Result<(), Refusal> {
    let is_of_kind = |id: &Id| document.limit(id).is_some_and(|it| it.kind == kind);
    let user = document
        .component(processor)
        .and_then(|it| it.processor.as_ref());
    let user = user.filter(|_| limit.is_none_or(is_of_kind));
    let mut limits = user.ok_or(Refusal::Missing)?.limits.clone();
    limits.retain(|id| !is_of_kind(id));
    limits.extend(limit.cloned());
    if let Some(user) = document
        .component_mut(processor)
        .and_then(|it| it.processor.as_mut())
    {
        user.limits = limits;
    }
    Ok(())
}
