//! Habits that the file shows and that bear on throughput, each with what it costs in the run.

use headroom_flow::{
    Figure, Kind, LimitKind, LoadBalance, Origin, Processor, RunState, Strategy,
    types::{Behaviour, Role},
};
use headroom_sim::Activity;

use crate::{Cause, Finding, Remark, Severity, Statement, findings::Judge, window::Window};

impl Judge<'_> {
    pub fn rules(&self) -> Vec<Finding> {
        let document = self.window.document;
        let mut found = Vec::new();
        for (at, component) in document.components.iter().enumerate() {
            if let Some(processor) = component
                .processor
                .as_ref()
                .filter(|_| component.state == RunState::Running)
            {
                found.extend(self.never_answered(at, processor));
                found.extend(self.needless_split(at, processor));
                found.extend(self.over_threads(at, processor));
                found.extend(self.unscheduled_list(at, processor));
            }
        }
        found.extend((0..document.connections.len()).filter_map(|it| self.balanced_twice(it)));
        found.extend((0..document.limits.len()).filter_map(|it| self.over_pool(it)));
        found
    }

    fn note(&self, cause: Cause, at: usize, has: f64, needs: f64) -> Finding {
        let own = self.window.graph.assumed(self.window.document, at);
        Finding {
            assumed: self.doubts[at].rates || own.iter().any(|&it| it != Figure::Size),
            has,
            needs,
            ..Finding::new(cause, Severity::Info, vec![self.id(at)])
        }
    }

    fn never_answered(&self, at: usize, listener: &Processor) -> Option<Finding> {
        let Window {
            document, graph, ..
        } = self.window;
        if listener.type_name != "HandleHttpRequest" {
            return None;
        }
        // What leaves by a port, or meets a type that we do not know, may be answered there.
        let may_answer = |it: usize| match self.window.processor(it) {
            Some(it) => it.type_name == "HandleHttpResponse" || !it.spec().is_known(),
            None => {
                document.components[it].kind == Kind::OutputPort
                    && graph.index.outputs[it].is_empty()
            }
        };
        let ways = graph.after(at, &may_answer);
        (!ways.iter().any(|&it| may_answer(graph.index.ends[it].1))).then(|| Finding {
            severity: Severity::Warning,
            ..self.note(Cause::NeverAnswered, at, self.window.steps[at].offered, 0.0)
        })
    }

    /// Single records that are only merged again, or handed to a step that reads records.
    fn needless_split(&self, at: usize, split: &Processor) -> Option<Finding> {
        let window = self.window;
        let singly = split.count(Role::RecordsPerPart).is_none_or(|it| it == 1);
        let splits_records = [
            "SplitAvro",
            "SplitJson",
            "SplitRecord",
            "SplitText",
            "SplitXml",
        ];
        if !singly || !splits_records.contains(&&*split.type_name) {
            return None;
        }
        let reads_many = |it: usize| {
            let merges = matches!(
                window.behaviour(it),
                Some(Behaviour::Merge | Behaviour::MergeRecords)
            );
            merges
                || window.processor(it).is_some_and(|it| {
                    it.workload.record_time.nanos() > 0 && it.spec().behaviour == Behaviour::Step
                })
        };
        // A step that calls another system for each part is a reason to split.
        let stops = |it: usize| {
            reads_many(it)
                || window
                    .processor(it)
                    .is_some_and(|it| !it.workload.cpu_bound)
        };
        let ways = window.graph.after(at, &stops);
        let mut steps: Vec<_> = ways
            .iter()
            .map(|&it| window.graph.index.ends[it].1)
            .collect();
        let last = steps.iter().copied().find(|&it| reads_many(it))?;
        steps.truncate(steps.iter().position(|&it| it == last)? + 1);
        let made = (window.graph.exits(at).map(|it| window.queues[it].inflow)).fold(0.0, f64::max);
        let threads: f64 = steps.iter().map(|&it| window.threads(it)).sum();
        let mut finding = self.note(Cause::NeedlessSplit, at, window.throughput(at), made);
        finding.subjects.push(self.id(last));
        finding
            .remarks
            .push(Statement::new(Remark::PartsCost, &self.id(at)).with(threads, 0.0));
        (made > 2.0 * finding.has).then_some(finding)
    }

    fn over_threads(&self, at: usize, processor: &Processor) -> Option<Finding> {
        let (window, tasks) = (self.window, processor.schedule.concurrent_tasks);
        let (root, threads) = (
            &window.document.root().id,
            window.document.cluster.nodes[0].threads,
        );
        if tasks <= threads || processor.spec().serial || window.stateless_group(at).is_some() {
            return None;
        }
        let mut finding = self.note(Cause::TasksOverThreads, at, threads as f64, tasks as f64);
        finding
            .remarks
            .push(self.waits(at, Activity::WaitingForThread));
        if window.document.cluster_origins().threads == Origin::Assumed {
            finding
                .remarks
                .push(Statement::new(Remark::AssumedThreads, root).with(threads as f64, 0.0));
        }
        Some(finding)
    }

    fn waits(&self, at: usize, activity: Activity) -> Statement<Remark> {
        let window = self.window;
        let busy = window.threads(at) / window.nodes_running(at) as f64;
        Statement::new(Remark::Waits, &self.id(at)).with(busy, window.steps[at].share(activity))
    }

    fn over_pool(&self, place: usize) -> Option<Finding> {
        let window = self.window;
        let pool = Some(&window.document.limits[place]).filter(|it| it.kind == LimitKind::Pool)?;
        let tasks = window.tasks_on(&pool.id);
        let waiting = |at: usize| window.steps[at].share(Activity::WaitingForPool);
        let users = window.document.users(&pool.id);
        let worst = users.max_by(|&one, &other| waiting(one).total_cmp(&waiting(other)))?;
        let mut finding = self.note(
            Cause::TasksOverPool,
            worst,
            pool.capacity as f64,
            tasks as f64,
        );
        finding.subjects.insert(0, pool.id.clone());
        finding
            .remarks
            .push(self.waits(worst, Activity::WaitingForPool));
        (tasks > pool.capacity).then_some(finding)
    }

    fn unscheduled_list(&self, at: usize, list: &Processor) -> Option<Finding> {
        let (window, schedule) = (self.window, &list.schedule);
        let always = schedule.strategy == Strategy::Timer && schedule.period.nanos() <= 1;
        let listings = window.work(at).tasks as f64 / window.seconds;
        (always && list.spec().lists && window.graph.is_source(window.document, at))
            .then(|| self.note(Cause::UnscheduledList, at, listings, 0.0))
    }

    /// Round robin of FlowFiles that are already shared out, with no split since.
    fn balanced_twice(&self, queue: usize) -> Option<Finding> {
        let Window {
            document, graph, ..
        } = self.window;
        let deals = |it: usize| document.connections[it].load_balance == LoadBalance::RoundRobin;
        let mut earlier = Some(queue).filter(|&it| deals(it))?;
        let earlier = (0..document.connections.len()).find_map(|_| {
            let source = graph.index.ends[earlier].0;
            let keeps_count = matches!(self.window.behaviour(source), None | Some(Behaviour::Step));
            match graph.index.inputs[source][..] {
                [only] if keeps_count && only != queue => earlier = only,
                _ => return Some(None),
            }
            deals(earlier).then_some(Some(earlier))
        })??;
        let [before, now] = [self.window.start(), self.window.end()]
            .map(|it| it.connection(queue, None).total.input);
        let bytes = (now - before).bytes as f64 / self.window.seconds;
        let source = graph.index.ends[queue].0;
        Some(Finding {
            subjects: self.queue_ids(&[queue, earlier]),
            ..self.note(
                Cause::BalancedTwice,
                source,
                self.window.queues[queue].inflow,
                bytes,
            )
        })
    }
}

impl Window<'_> {
    /// The tasks on one node that can ask for a limit at once.
    pub(crate) fn tasks_on(&self, limit: &headroom_flow::Id) -> u64 {
        let running = |&at: &usize| self.document.components[at].state == RunState::Running;
        self.document
            .users(limit)
            .filter(running)
            .map(|at| self.tasks(at))
            .sum()
    }

    /// A component's tasks on one node.
    pub(crate) fn tasks(&self, at: usize) -> u64 {
        let group = self
            .stateless_group(at)
            .and_then(|it| self.document.groups[it].stateless.as_ref());
        match (group, self.processor(at)) {
            (Some(group), _) => group.max_concurrent_tasks,
            (None, Some(it)) if !it.spec().serial => it.schedule.concurrent_tasks,
            _ => 1,
        }
    }
}
