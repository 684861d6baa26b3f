//! The part of a plan that timed changes bear on.

use headroom_flow::{Action, Entry};

use super::{Behaviour, Plan, Target};

/// Once it is complete, each list is in ascending order.
#[derive(Debug, Default)]
pub(crate) struct Scope {
    /// The settings, the cluster or a group's own fields have changed, which anything may read.
    pub whole: bool,
    pub components: Vec<usize>,
    pub connections: Vec<usize>,
}

impl Scope {
    pub fn whole(plan: &Plan) -> Self {
        Self {
            whole: true,
            components: (0..plan.components.len()).collect(),
            connections: (0..plan.connections.len()).collect(),
        }
    }

    pub fn add_entry(&mut self, plan: &Plan, entry: &Entry) {
        let (index, id) = (&plan.index, &entry.target);
        if let Some(target) = plan.target(id) {
            self.add(plan, target);
        } else if let Some(&connection) = index.connections.get(id) {
            self.connections.push(connection);
        } else if let Some(&group) = index.groups.get(id) {
            match entry.action {
                Action::Set { .. } => self.whole = true,
                Action::State(_) | Action::RunOnce => {
                    let all = plan.document.components.iter().enumerate();
                    let inside =
                        all.filter(|(_, it)| index.ancestry(&it.group).any(|at| at == group));
                    self.components.extend(inside.map(|it| it.0));
                }
                Action::Empty => self.connections.extend(plan.connections_of(id)),
                Action::Incident { .. } | Action::Recover => {}
            }
        }
    }

    pub fn add(&mut self, plan: &Plan, target: Target) {
        match target {
            Target::Component(at) => self.components.push(at),
            Target::Limit(at) => {
                let users = plan.document.users(&plan.document.limits[at].id);
                self.components.extend(users);
            }
        }
    }

    /// Takes in the ends of each connection, and all of each stateless group that it has a part of.
    pub fn complete(mut self, plan: &Plan) -> Self {
        if self.whole {
            return Self::whole(plan);
        }
        let ends = self.connections.iter().map(|&at| plan.index.ends[at]);
        self.components.extend(ends.flat_map(<[usize; 2]>::from));
        let runners = self.components.iter();
        let mut runners = Vec::from_iter(runners.filter_map(|&at| plan.components[at].runner));
        put_in_order(&mut runners);
        for runner in runners {
            if let Behaviour::Stateless(group) = &plan.components[runner].behaviour {
                self.components.extend(&group.all);
                self.components.push(runner);
            }
        }
        put_in_order(&mut self.components);
        put_in_order(&mut self.connections);
        self
    }
}

fn put_in_order(list: &mut Vec<usize>) {
    list.sort_unstable();
    list.dedup();
}
