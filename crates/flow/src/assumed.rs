//! Which of a flow's figures are still guesses that its run depends on.

use crate::{
    Document, Figure, Index, Origin,
    types::{Behaviour, Role},
};

impl Document {
    /// The figures of a component's workload that matter to the run and that nobody has confirmed.
    pub fn assumed_figures(&self, index: &Index, at: usize) -> Vec<Figure> {
        self.figures(index, at, &[Origin::Assumed])
    }

    /// The figures of a component's workload that matter to the run and have one of these origins.
    pub fn figures(&self, index: &Index, at: usize, origins: &[Origin]) -> Vec<Figure> {
        let Some(processor) = &self.components[at].processor else {
            return Vec::new();
        };
        let (spec, workload) = (processor.spec(), &processor.workload);
        let source = spec.is_source(index.is_fed(at));
        let matters = |figure| match figure {
            Figure::ServiceTime => !spec.light,
            Figure::Arrivals => source && workload.arrivals.is_some(),
            Figure::Size => (source || spec.fetches) && processor.text(Role::FileSize).is_none(),
            Figure::Routing => processor.chooses_a_way(),
            // A split goes by the records of a FlowFile where it knows them.
            Figure::Parts => {
                spec.behaviour == Behaviour::Split
                    && processor.text(Role::BytesPerPart).is_none()
                    && index.uncounted.get_or_init(|| self.uncounted(index))[at]
            }
        };
        let mut figures = Figure::ALL.to_vec();
        figures.retain(|&it| origins.contains(&workload.origin(it)) && matters(it));
        figures
    }

    /// How many components have any such figure.
    pub fn assumed_count(&self, index: &Index) -> usize {
        let assumes = |&at: &usize| !self.assumed_figures(index, at).is_empty();
        (0..self.components.len()).filter(assumes).count()
    }

    /// The records in what a component gives, if it makes the content itself. 0 is unknown.
    fn records_made(&self, index: &Index, at: usize) -> Option<u64> {
        let processor = self.components[at].processor.as_ref()?;
        let spec = processor.spec();
        let records = processor.count(Role::Records);
        (spec.is_source(index.is_fed(at)) || spec.fetches || processor.overwrites())
            .then_some(records.unwrap_or(processor.workload.records))
    }

    /// For each component, whether a FlowFile with an unknown number of records can reach it.
    fn uncounted(&self, index: &Index) -> Vec<bool> {
        let all = 0..self.components.len();
        let made: Vec<_> = all.clone().map(|at| self.records_made(index, at)).collect();
        let mut reached: Vec<_> = all.clone().map(|at| !index.is_fed(at)).collect();
        let mut open: Vec<_> = (0..self.connections.len())
            .filter(|&at| {
                let backlog = self.connections[at].backlog;
                backlog.count > 0 && backlog.records == 0
            })
            .collect();
        for at in all.filter(|&at| made[at].map_or(reached[at], |records| records == 0)) {
            open.extend(&index.outputs[at]);
        }
        while let Some(connection) = open.pop() {
            let at = index.ends[connection].1;
            if !std::mem::replace(&mut reached[at], true) && made[at].is_none() {
                open.extend(&index.outputs[at]);
            }
        }
        reached
    }
}
