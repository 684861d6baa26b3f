//! The fields of a shared limit.

use super::{Section, Spec, Visitor, flow::NAME};
use crate::Limit;

pub(super) fn limit(it: &mut Limit, to: &mut Visitor) {
    let section = match it.kind.is_service() {
        true => Section::Settings,
        false => Section::Workload,
    };
    to.field(NAME, &mut it.name);
    let capacity = Spec::new(section, it.kind.capacity_field());
    to.field(capacity.range(1.0, 1e6), &mut it.capacity);
    if let Some(name) = it.kind.wait_field() {
        to.field(Spec::new(section, name), &mut it.max_wait);
    }
}
