//! UpdateAttribute, where it sets an attribute that flow control reads.

use crate::{
    draw::Purpose,
    flowfiles::Batch,
    plan::{Component, Update},
};

impl Component {
    /// Gives the grouping attribute one of `groups` values.
    pub(super) fn draw_group(&self, batch: &mut Batch, groups: u64) {
        if groups > 1 {
            batch.traits.group = (self.draws.bits(Purpose::Group, batch.key) % groups) as u16;
        }
    }

    pub(super) fn update(&self, update: &Update, batch: Batch, mut pass_on: impl FnMut(Batch)) {
        let mut set = |mut batch: Batch| {
            self.draw_group(&mut batch, update.groups);
            if update.fragment_count > 0 {
                let value = batch.value_of(update.fragment_identifier);
                let own = batch.differs_by(update.fragment_identifier);
                let identity = &mut batch.traits.identity;
                (identity.fragments, identity.own_fragment) = (update.fragment_count, own);
                if !own {
                    identity.whole = value;
                }
            }
            pass_on(batch);
        };
        if update.groups > 1 {
            batch.pieces().for_each(set)
        } else {
            set(batch)
        }
    }
}
