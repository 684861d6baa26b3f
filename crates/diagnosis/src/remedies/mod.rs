//! The changes that are worth trying for each cause.

mod batches;
mod room;
mod speed;

use headroom_flow::{Id, Problem, RunState, fields::Name, problems, types::Role};
pub(super) use room::{larger_thresholds, no_thresholds};

use super::{Assumption, Cause, Caveat, Setting, Statement, jams::Jam, window::Window};

/// One idea, from its smallest step to its largest. The first step that works is the one offered.
#[derive(Default)]
pub(super) struct Remedy {
    pub steps: Vec<Vec<Setting>>,
    pub discards: bool,
    /// It only makes room in this queue, and so may do no more than put off the jam.
    pub enlarges: Option<usize>,
    pub caveat: Option<Caveat>,
    pub removes_cause: bool,
    pub assumes: Option<Statement<Assumption>>,
}

fn each(steps: impl IntoIterator<Item = Option<Setting>>) -> Remedy {
    Remedy {
        steps: steps.into_iter().flatten().map(|it| vec![it]).collect(),
        ..Remedy::default()
    }
}

fn together(settings: impl IntoIterator<Item = Option<Setting>>) -> Remedy {
    let settings: Vec<_> = settings.into_iter().flatten().collect();
    Remedy {
        steps: Vec::from_iter((!settings.is_empty()).then_some(settings)),
        ..Remedy::default()
    }
}

fn start(owner: &Id) -> Setting {
    Setting {
        owner: owner.clone(),
        field: None,
        from: String::new(),
        to: String::new(),
    }
}

fn discarding(remedy: Remedy) -> Remedy {
    Remedy {
        discards: true,
        ..remedy
    }
}

pub(super) struct Adviser<'a> {
    pub window: &'a Window<'a>,
    pub jam: &'a Jam,
    /// Those that the rest of the flow keeps busy, where only a part of it is run.
    pub threads_elsewhere: f64,
}

impl Adviser<'_> {
    /// `flood` is the source that floods the jam, if one does.
    pub fn remedies(&self, flood: Option<usize>) -> Vec<Remedy> {
        let Self { window, jam, .. } = self;
        let document = window.document;
        let (id, group) = (self.id(), &document.components[jam.culprit].group);
        let inputs = || {
            jam.queues
                .iter()
                .copied()
                .filter(|&it| window.graph.index.ends[it].1 == jam.culprit)
        };
        let on_inputs =
            |field, to| together(inputs().map(|it| self.set(self.queue(it), field, to)));
        let tries = |field, values: &[&str]| each(values.iter().map(|to| self.set(id, field, to)));
        let more_room = || {
            inputs()
                .next()
                .map_or_else(Remedy::default, |it| self.enlarge(it, 10))
        };
        let pace = flood.map(|source| {
            let source = &document.components[source].id;
            each(
                ["1 ms", "10 ms", "100 ms", "1 sec", "10 sec"]
                    .map(|to| self.set(source, Name::RunSchedule, to)),
            )
        });
        let mut remedies = match jam.cause {
            Cause::SlowWork
            | Cause::ShortOfRoom
            | Cause::SlowSource
            | Cause::TooFewCores
            | Cause::SlowSchedule
            | Cause::Yielding
                if pace.is_some() =>
            {
                vec![]
            }
            Cause::SlowWork => vec![
                self.tasks(),
                self.larger_flowfiles(),
                self.larger_batch(),
                self.run_duration(),
                more_room(),
            ],
            Cause::StatelessTasks => vec![self.tasks(), more_room()],
            Cause::PoolExhausted | Cause::PoolTimeouts => vec![self.pool()],
            Cause::OutsideLimit | Cause::TooFewPartitions | Cause::TooFewCores => {
                vec![
                    self.larger_flowfiles(),
                    self.larger_batch(),
                    self.run_duration(),
                ]
            }
            Cause::RollsBack => vec![self.route_failures()],
            Cause::WaitBlocked => vec![self.penalize_signals()],
            Cause::WaitExpires => vec![self.longer(Role::WaitExpiration)],
            Cause::FragmentsApart | Cause::SomeFragmentsApart => self.gather_fragments(),
            Cause::BinsEvict | Cause::SmallBundles => vec![self.more_bins(jam.culprit)],
            Cause::BinsTimeOut => {
                vec![self.longer(Role::MaxBinAge), self.longer(Role::JoinTimeout)]
            }
            Cause::ShortOfRoom => vec![self.grow(&inputs().collect::<Vec<_>>()), self.tasks()],
            Cause::SlowSchedule | Cause::SlowSource => {
                vec![
                    self.schedule(),
                    self.tasks(),
                    self.larger_batch(),
                    more_room(),
                ]
            }
            Cause::Yielding | Cause::ThrottleUnderRate => {
                vec![tries(Name::YieldDuration, &["100 ms", "10 ms"])]
            }
            Cause::UnevenLoad => vec![on_inputs(Name::LoadBalance, "ROUND_ROBIN"), self.tasks()],
            Cause::SlowNode => vec![self.repair_node(), self.tasks(), self.stop_balancing()],
            Cause::TooFewThreads => vec![self.threads()],
            Cause::Stopped | Cause::Disabled => vec![
                each([Some(start(id))]),
                each([self.start_group()]),
                more_room(),
            ],
            Cause::Invalid => vec![self.terminate_loose()],
            Cause::DeadEnd => vec![self.expire(&inputs().collect::<Vec<_>>()), more_room()],
            Cause::Locked => self.unlock(),
            Cause::MergeStalled | Cause::MergeWaits => {
                self.free_merge(&inputs().collect::<Vec<_>>())
            }
            Cause::BatchDeadlock => vec![
                self.grow(&inputs().collect::<Vec<_>>()),
                each([self.set(group, Name::OutboundPolicy, "STREAM_WHEN_AVAILABLE")]),
            ],
            Cause::GroupGate => vec![each(
                ["SINGLE_BATCH_PER_NODE", "UNBOUNDED"]
                    .map(|to| self.set(group, Name::Concurrency, to)),
            )],
            Cause::Retrying | Cause::Penalized => vec![
                tries(Name::PenaltyDuration, &["10 sec", "1 sec"]),
                more_room(),
            ],
            Cause::NoSignal => vec![more_room()],
            _ => vec![],
        };
        remedies.extend(pace.filter(|_| window.throughput(jam.culprit) > 0.0));
        remedies.retain(|it| !it.steps.is_empty());
        remedies
    }

    fn id(&self) -> &Id {
        &self.window.document.components[self.jam.culprit].id
    }

    fn queue(&self, at: usize) -> &Id {
        &self.window.document.connections[at].id
    }

    fn magnitude(&self, owner: &Id, field: Name) -> Option<f64> {
        self.window.document.field(owner, &field.key())?.magnitude
    }

    fn set(&self, owner: &Id, field: Name, to: &str) -> Option<Setting> {
        Setting::of(self.window.document, owner, field.key(), to)
    }

    /// Sets a component's property that plays `role`.
    fn set_property(&self, at: usize, role: Role, to: &str) -> Option<Setting> {
        let (document, property) = (
            self.window.document,
            self.window.processor(at)?.spec().playing(role)?,
        );
        Setting::of(
            document,
            &document.components[at].id,
            Name::Property.of(property.key),
            to,
        )
    }

    /// Where several things in a group are stopped, the group was most likely stopped as a whole.
    fn start_group(&self) -> Option<Setting> {
        let document = self.window.document;
        let culprit = &document.components[self.jam.culprit];
        let inside = document
            .components
            .iter()
            .filter(|it| it.group == culprit.group);
        let stopped = inside.filter(|it| it.state == RunState::Stopped).count();
        let whole = culprit.state == RunState::Stopped
            && stopped > 1
            && culprit.group != document.root().id;
        whole.then(|| start(&culprit.group))
    }

    fn terminate_loose(&self) -> Remedy {
        let Window {
            document, graph, ..
        } = self.window;
        let terminate = |problem| match problem {
            Problem::LooseRelationship(name) => {
                Setting::of(document, self.id(), Name::Terminate.of(&name), "true")
            }
            _ => None,
        };
        let problems = problems(document, &graph.index, self.jam.culprit);
        let mut settings: Vec<_> = problems.into_iter().filter_map(terminate).collect();
        // NiFi reports an invalid processor as stopped, and it stays so once it is valid.
        let is_stopped = document.components[self.jam.culprit].state == RunState::Stopped;
        settings.extend((is_stopped && !settings.is_empty()).then(|| start(self.id())));
        discarding(together(settings.into_iter().map(Some)))
    }
}
