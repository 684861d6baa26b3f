//! What is said of a component.

use headroom_engine::protocol::{Activity, Load, RunStatus, TasksFrame};
use headroom_text::tr;

use super::{Mood, busy, rate};
use crate::{Node, Picture};

pub(crate) struct TasksReading {
    /// On each node.
    pub slots: u64,
    pub nodes: Vec<Load>,
    pub state: String,
    pub mood: Mood,
}

impl Picture<'_> {
    fn tasks_frame(&self, component: usize) -> Option<&TasksFrame> {
        (self.frame?.pipes.tasks.iter()).find(|it| it.index == component)
    }

    pub(crate) fn arriving(&self, source: usize) -> f64 {
        (self.tasks_frame(source).and_then(|it| it.arriving)).unwrap_or(0.0)
    }

    /// A source that keeps up always has a few waiting for its next trigger.
    pub(crate) fn is_behind(&self, source: usize) -> bool {
        self.component(source).waiting_outside as f64 > 2.0 * self.arriving(source) + 2.0
    }

    pub(crate) fn read_tasks(&self, node: &Node) -> TasksReading {
        let (lang, figures) = (self.lang, self.component(node.index));
        let processor = self.scene.document.components[node.index]
            .processor
            .as_ref();
        let tasks = self.tasks_frame(node.index);
        let mut nodes = tasks.map_or(Vec::new(), |it| it.nodes.clone());
        nodes.resize(nodes.len().max(1), Load::default());
        let busiest = nodes.iter().map(|it| it.working).fold(0.0, f64::max);
        let mut inputs = self.scene.index.inputs[node.index].iter();
        let is_fed = inputs.any(|&it| self.rates(it)[1] > 0.0);
        let activity = |it: Activity| lang.text(&format!("activity-{}", it.code()));
        let (state, mood) = match tasks.and_then(|it| it.waits_for) {
            _ if figures.run_status != RunStatus::Running => {
                nodes.fill(Load::default());
                let key = match figures.run_status {
                    RunStatus::Disabled => Activity::Disabled,
                    RunStatus::Invalid => Activity::Invalid,
                    _ => Activity::Stopped,
                };
                (activity(key), Mood::Wary)
            }
            Some(Activity::Held) => (lang.text("pipes-held"), Mood::Alarmed),
            Some(Activity::DiskFull) => (lang.text("canvas-disk-full"), Mood::Alarmed),
            Some(Activity::WaitingForSchedule) => {
                (activity(Activity::WaitingForSchedule), Mood::Calm)
            }
            Some(wait) => (activity(wait), Mood::Wary),
            // A source may hold its thread while it polls, so its being busy says little.
            None if self.arriving(node.index) > 0.0 => match self.is_behind(node.index) {
                true => (lang.text("pipes-behind"), Mood::Wary),
                false => (lang.text("pipes-keeping-up"), Mood::Active),
            },
            None if busiest >= 0.005 => (busy(lang, busiest), Mood::Active),
            None if busiest > 0.0 || is_fed => (lang.text("pipes-mostly-idle"), Mood::Calm),
            None => (lang.text("pipes-idle"), Mood::Calm),
        };
        TasksReading {
            slots: (processor.filter(|it| !it.spec().serial))
                .map_or(1, |it| it.schedule.concurrent_tasks.max(1)),
            nodes,
            state,
            mood,
        }
    }

    /// What a card shows that NiFi's box does not. It is empty in NiFi's view.
    pub(crate) fn describe_tasks(&self, node: &Node) -> Vec<String> {
        if self.scene.pipes.is_none() {
            return Vec::new();
        }
        let (lang, reading) = (self.lang, self.read_tasks(node));
        let mut parts = vec![tr!(
            lang,
            "pipes-tasks",
            count = reading.slots,
            state = reading.state
        )];
        let arriving = self.tasks_frame(node.index).and_then(|it| it.arriving);
        parts.extend(arriving.map(|it| tr!(lang, "pipes-arriving", rate = rate(lang, it))));
        let unshown: usize = self.scene.unshown(node.index).iter().sum();
        parts.extend((unshown > 0).then(|| tr!(lang, "pipes-unshown", count = unshown)));
        parts
    }
}
