//! What the FlowFiles at each component are like. Stock processors need it spelled out.

use headroom_flow::{
    Document, Figure, Index, Origin, Processor,
    types::{Behaviour, Role},
};

use headroom_flow::strong_components;

#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub size: f64,
    /// 0 is unknown.
    pub records: u64,
    /// How many parts the last split made.
    pub fragments: u64,
}

/// For each component, what comes in by its first input.
pub(super) fn shapes(document: &Document, index: &Index) -> Vec<Shape> {
    let count = document.components.len();
    let (mut inputs, mut outputs) = (vec![Shape::default(); count], vec![None; count]);
    for at in strong_components(index, &|_| true).into_iter().flatten() {
        let arriving = |&connection: &usize| {
            let from = index.ends[connection].0;
            let original = document.components[from]
                .processor
                .as_ref()
                .and_then(|it| it.spec().original);
            let unchanged = original
                .is_some_and(|name| document.connections[connection].relationships == [name]);
            outputs[from].map(|made| if unchanged { inputs[from] } else { made })
        };
        inputs[at] = index.inputs[at]
            .iter()
            .find_map(arriving)
            .unwrap_or_default();
        let processor = document.components[at].processor.as_ref();
        outputs[at] =
            Some(processor.map_or(inputs[at], |it| inputs[at].after(it, index.is_fed(at)).1));
    }
    inputs
}

impl Shape {
    /// How many FlowFiles a processor makes of one like this, and what they are like.
    pub fn after(self, processor: &Processor, fed: bool) -> (f64, Self) {
        let (spec, workload) = (processor.spec(), &processor.workload);
        let each = processor.count(Role::RecordsPerPart).unwrap_or(0);
        if spec.is_source(fed) || spec.fetches {
            let records = processor.count(Role::Records).unwrap_or(workload.records);
            let parts = if each > 0 {
                records.div_ceil(each).max(1)
            } else {
                1
            };
            let size = processor.size(Role::FileSize).unwrap_or(workload.size).0 as f64;
            return (
                parts as f64,
                Self {
                    size,
                    records: records.div_ceil(parts),
                    fragments: parts,
                },
            );
        }
        match spec.behaviour {
            Behaviour::Split => {
                let assumed = workload.origin(Figure::Parts) == Origin::Assumed;
                let parts = match processor.size(Role::BytesPerPart).filter(|it| it.0 > 0) {
                    Some(each) if assumed => (self.size / each.0 as f64).ceil().max(1.0),
                    _ if assumed && self.records > 0 => self.records.div_ceil(each.max(1)) as f64,
                    _ => workload.parts,
                };
                let whole = parts.round().max(1.0);
                (
                    parts,
                    Self {
                        size: self.size * workload.size_factor / whole,
                        records: self.records.div_ceil(whole as u64),
                        fragments: whole as u64,
                    },
                )
            }
            Behaviour::Merge | Behaviour::MergeRecords | Behaviour::Join => {
                let entries = self.entries(processor, Role::MinEntries);
                (
                    1.0,
                    Self {
                        size: self.size * entries as f64,
                        records: self.records.max(1).saturating_mul(entries),
                        fragments: 0,
                    },
                )
            }
            _ => (
                1.0,
                Self {
                    size: self.size * workload.size_factor,
                    fragments: match workload.attributes.fragment_count {
                        0 => self.fragments,
                        count => count,
                    },
                    ..self
                },
            ),
        }
    }

    /// A merge's least or most entries, in FlowFiles.
    pub fn entries(self, merge: &Processor, role: Role) -> u64 {
        let entries = merge.count(role).unwrap_or(1);
        match merge.spec().behaviour {
            Behaviour::Join => 2,
            _ if merge.defragments() => self.fragments.max(1),
            Behaviour::MergeRecords => entries.div_ceil(self.records.max(1)),
            _ => entries,
        }
    }
}
