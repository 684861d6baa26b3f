//! The totals of a run as two lists that add up to the same amount.

use crate::{Amount, Totals};

/// A stable word for each line, and its amount.
type Lines = Vec<(&'static str, Amount)>;

impl Totals {
    /// Where FlowFiles came from. Ways of making them that the run has not used are left out.
    pub fn origins(&self) -> Lines {
        let mut lines = vec![("created", self.created)];
        lines.extend(used([
            ("copied", self.copied),
            ("parts", self.split.made),
            ("bundles", self.merged.made),
            (
                "transacted",
                self.transacted.copied - self.transacted.acknowledged,
            ),
            ("made", self.rewritten()[0]),
        ]));
        lines
    }

    /// Where they are, or went.
    pub fn fates(&self) -> Lines {
        let mut lines = vec![("delivered", self.delivered), ("queued", self.queued)];
        lines.extend(used([
            ("merged", self.merged.replaced),
            ("split", self.split.replaced),
            ("rolled-back", self.transacted.dropped),
            ("replaced", self.rewritten()[1]),
        ]));
        lines.extend([
            ("discarded", self.discarded),
            ("expired", self.expired),
            ("emptied", self.emptied),
        ]);
        lines
    }

    /// What all other processors made and replaced. Nothing, where those two cancel out.
    fn rewritten(&self) -> [Amount; 2] {
        let made = self.derived
            - self.copied
            - self.split.made
            - self.merged.made
            - self.transacted.copied;
        let replaced = self.replaced
            - self.split.replaced
            - self.merged.replaced
            - self.transacted.acknowledged
            - self.transacted.dropped;
        match made == replaced {
            true => Default::default(),
            false => [made, replaced],
        }
    }
}

fn used<const N: usize>(
    lines: [(&'static str, Amount); N],
) -> impl Iterator<Item = (&'static str, Amount)> {
    lines.into_iter().filter(|(_, amount)| amount.count > 0)
}
