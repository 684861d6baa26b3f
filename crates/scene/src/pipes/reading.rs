//! What the pipes view says of one moment, for both the picture and its description.

use std::time::Duration;

use headroom_engine::protocol::{
    Activity, Amount, Contents, LimitLoad, Load, Pressure, RunStatus, TankFrame, TasksFrame,
};
use headroom_flow::types::Behaviour;
use headroom_forecast::Measure;
use headroom_text::{Lang, tr};

use super::FixtureKind;
use crate::{
    Connection, Node, Picture,
    describe::{is_lagging, pressure_title},
};

/// Without a threshold or a disk to measure by, so many FlowFiles fill half of a tank, and no
/// number fills it all.
const HALF_A_TANK: f64 = 4_000.0;

/// How much some words should alarm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    Calm,
    Active,
    Wary,
    Alarmed,
}

/// FlowFiles that are queued but do not simply wait their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    InWork,
    Binned,
    Penalized,
    Swapped,
}

/// What is said of a queue.
pub(crate) struct TankReading {
    /// The measure by which it will be full first, and that threshold.
    pub limit: Option<(Measure, u64)>,
    /// For each node: how full it is, where 1 is the threshold.
    pub levels: Vec<(f64, Contents)>,
    /// `1,500` and `of 5,000`
    pub headline: (String, String),
    /// The other measure where it matters, or the sum over a cluster.
    pub detail: Option<String>,
    pub state: Option<(String, Mood)>,
    /// The level that is predicted, and for when.
    pub forecast: Option<(f64, String)>,
    /// What the destination does with those that it has taken.
    pub taken: Sort,
    /// The sorts of which there are enough to see.
    pub sorts: Vec<(Sort, String)>,
    pub rates: [f64; 2],
}

/// What is said of a component.
pub(crate) struct TasksReading {
    /// On each node.
    pub slots: u64,
    pub nodes: Vec<Load>,
    pub state: String,
    pub mood: Mood,
}

/// What is said of a fixture.
pub(crate) struct FixtureReading {
    pub title: String,
    pub figure: String,
    pub level: f64,
    pub note: Option<String>,
    pub mood: Mood,
}

fn measured(amount: Amount, measure: Measure) -> u64 {
    match measure {
        Measure::Count => amount.count,
        Measure::Bytes => amount.bytes,
    }
}

/// A size with no more digits than can be read while it changes.
fn written(lang: Lang, measure: Measure, value: u64) -> String {
    match measure {
        Measure::Count => lang.count(value),
        Measure::Bytes => lang.brief_size(value),
    }
}

/// Two digits are as many as a rate over a few seconds has.
pub(crate) fn rate(lang: Lang, per_second: f64) -> String {
    let unit = [1.0, 60.0, 3_600.0]
        .into_iter()
        .find(|it| per_second * it >= 0.995);
    let Some(unit) = unit else {
        return lang.rate(per_second);
    };
    let step = 10_f64.powf((per_second * unit).log10().floor() - 1.0);
    lang.rate((per_second * unit / step).round() * step / unit)
}

fn unbounded(count: u64) -> f64 {
    count as f64 / (count as f64 + HALF_A_TANK)
}

impl Picture<'_> {
    fn tank_frame(&self, connection: usize) -> Option<&TankFrame> {
        (self.frame?.pipes.tanks.iter()).find(|it| it.index == connection)
    }

    fn tasks_frame(&self, component: usize) -> Option<&TasksFrame> {
        (self.frame?.pipes.tasks.iter()).find(|it| it.index == component)
    }

    /// Into a queue and out of it.
    pub(crate) fn rates(&self, connection: usize) -> [f64; 2] {
        (self.tank_frame(connection)).map_or([0.0; 2], |it| [it.entering, it.leaving])
    }

    pub(crate) fn arriving(&self, source: usize) -> f64 {
        (self.tasks_frame(source).and_then(|it| it.arriving)).unwrap_or(0.0)
    }

    /// The fastest of the pipes out of a component.
    pub(crate) fn output_rate(&self, component: usize) -> f64 {
        let outputs = self.scene.index.outputs[component].iter();
        outputs.map(|&it| self.rates(it)[0]).fold(0.0, f64::max)
    }

    /// The thresholds that are set. The first is reached first by FlowFiles like those it has had.
    fn limits(&self, connection: usize) -> Vec<(Measure, u64)> {
        let written = &self.scene.document.connections[connection];
        let (count, bytes) = (written.object_threshold, written.size_threshold.0);
        let usual = match self.connection(connection).queued {
            Amount { count: 0, .. } => self.tank_frame(connection).map(|it| it.entered),
            queued => Some(queued),
        };
        let usual = usual.unwrap_or_default();
        let mut limits = vec![(Measure::Count, count), (Measure::Bytes, bytes)];
        if usual.bytes as f64 * count as f64 > usual.count as f64 * bytes as f64 {
            limits.reverse();
        }
        limits.retain(|it| it.1 > 0);
        limits
    }

    pub(crate) fn read_tank(&self, connection: &Connection) -> TankReading {
        let (lang, document, at) = (self.lang, &self.scene.document, connection.index);
        let (queue, limits) = (self.connection(at), self.limits(at));
        let mut nodes = self
            .tank_frame(at)
            .map_or(Vec::new(), |it| it.nodes.clone());
        nodes.resize(document.cluster.nodes.len(), Contents::default());
        let share =
            |queued, (measure, of): (Measure, u64)| measured(queued, measure) as f64 / of as f64;
        let disk = document.cluster.content_disk;
        let level =
            |queued: Amount| match (limits.iter().map(|&it| share(queued, it))).reduce(f64::max) {
                Some(level) => level,
                None => disk.map_or(unbounded(queued.count), |it| {
                    share(queued, (Measure::Bytes, it.0.max(1)))
                }),
            };
        let levels: Vec<_> = nodes.iter().map(|&it| (level(it.queued), it)).collect();
        let fullest = levels.iter().max_by(|a, b| a.0.total_cmp(&b.0));
        let (highest, fullest) = fullest.map_or((0.0, queue.queued), |it| (it.0, it.1.queued));

        let of = |(measure, threshold)| {
            let limit = tr!(lang, "pipes-of", limit = written(lang, measure, threshold));
            (written(lang, measure, measured(fullest, measure)), limit)
        };
        let limit = limits.first().copied();
        let count = || tr!(lang, "pipes-flowfiles", count = fullest.count);
        let detail = match (limit, limits.get(1)) {
            _ if nodes.len() > 1 => Some(tr!(lang, "pipes-in-all", count = queue.queued.count)),
            (_, Some(&other)) if share(fullest, other) >= 0.1 => {
                let (level, limit) = of(other);
                Some(format!("{level} {limit}"))
            }
            (Some((Measure::Bytes, _)), _) => Some(count()),
            (None, _) => Some(lang.brief_size(fullest.bytes)),
            _ => None,
        };

        let outlooks = queue.forecast.map(|it| it.outlooks);
        let times = limits.iter().filter_map(|it| outlooks?[it.0].time.ok());
        let span =
            |millis: i64| lang.duration(Duration::from_secs((millis.max(0) as u64 + 500) / 1_000));
        let [entering, leaving] = self.rates(at);
        let said = |key, mood| Some((lang.text(key), mood));
        let state = match times.min().filter(|&it| it > 0) {
            _ if queue.full => {
                let title = |it| (pressure_title(lang, it), Mood::Alarmed);
                let unusual = queue.pressure.filter(|&it| it != Pressure::Holds);
                unusual.map(title).or(said("pipes-full", Mood::Alarmed))
            }
            Some(time) => Some((tr!(lang, "pipes-full-in", time = span(time)), Mood::Active)),
            None if limit.is_none() => said("pipes-no-threshold", Mood::Wary),
            None if highest < 0.01 => None,
            None if entering > 1.15 * leaving => said("pipes-filling", Mood::Calm),
            None if leaving > 1.15 * entering => said("pipes-draining", Mood::Calm),
            None => None,
        };
        let forecast = queue
            .forecast
            .zip(limit)
            .and_then(|(forecast, (measure, _))| {
                let level = f64::from(forecast.outlooks[measure].percent?) / 100.0;
                let when = tr!(lang, "pipes-in", time = span(forecast.interval));
                (!queue.full && level > 0.0).then_some((level, when))
            });

        let destination = &document.components[self.scene.index.ends[at].1];
        let taken = match destination.processor.as_ref().map(|it| it.spec().behaviour) {
            Some(Behaviour::Merge | Behaviour::MergeRecords) => Sort::Binned,
            _ => Sort::InWork,
        };
        let sum = |part: fn(&Contents) -> u64| nodes.iter().map(part).sum::<u64>();
        let taken_key = if taken == Sort::Binned {
            "pipes-binned"
        } else {
            "pipes-in-work"
        };
        let sorts = [
            (Sort::Penalized, "pipes-penalized", sum(|it| it.penalized)),
            (taken, taken_key, sum(|it| it.in_flight)),
            (Sort::Swapped, "pipes-swapped", sum(|it| it.swapped)),
        ];
        // A healthy queue has one in work and then none, many times a second.
        let is_seen = |&(sort, _, count): &(Sort, &str, u64)| match sort {
            Sort::InWork => count > 1 && highest * count as f64 >= 0.01 * queue.queued.count as f64,
            _ => count > 0,
        };
        let sorts = sorts.into_iter().filter(is_seen);
        TankReading {
            limit,
            levels,
            headline: limit.map_or((lang.count(fullest.count), lang.text("pipes-queued")), of),
            detail,
            state,
            forecast,
            taken,
            sorts: (sorts.map(|(sort, key, count)| (sort, tr!(lang, key, count = count))))
                .collect(),
            rates: [entering, leaving],
        }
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
            None if self.arriving(node.index) > 0.0 => match is_lagging(&figures) {
                true => (lang.text("pipes-reading"), Mood::Active),
                false => (lang.text("pipes-keeping-up"), Mood::Active),
            },
            None if busiest >= 0.005 => {
                let percent = lang.percent((busiest * 100.0).round());
                (tr!(lang, "pipes-busy", percent = percent), Mood::Active)
            }
            None if busiest > 0.0 => (lang.text("pipes-mostly-idle"), Mood::Calm),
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

    fn limit_load(&self, at: usize) -> LimitLoad {
        let idle = LimitLoad {
            capacity: self.scene.document.limits[at].capacity,
            ..LimitLoad::default()
        };
        (self.frame.and_then(|it| it.pipes.limits.get(at).copied())).unwrap_or(idle)
    }

    /// How many can wait outside a source, if more are lost.
    pub(crate) fn buffer(&self, source: usize) -> Option<u64> {
        let processor = self.scene.document.components[source].processor.as_ref()?;
        processor.workload.arrivals.as_ref()?.buffer
    }

    pub(crate) fn read_fixture(&self, kind: FixtureKind) -> FixtureReading {
        let (lang, cluster) = (self.lang, &self.scene.document.cluster);
        let nodes = self.frame.map_or(&[][..], |it| &it.nodes);
        let of = |measure, used: u64, limit: u64| {
            let limit = tr!(lang, "pipes-of", limit = written(lang, measure, limit));
            format!("{} {limit}", written(lang, measure, used))
        };
        let mood = |alarmed, otherwise| if alarmed { Mood::Alarmed } else { otherwise };
        match kind {
            FixtureKind::Outside(source) => {
                let (figures, buffer) = (self.component(source), self.buffer(source));
                let (waiting, lost) = (figures.waiting_outside, figures.lost);
                let lagging = if is_lagging(&figures) {
                    Mood::Wary
                } else {
                    Mood::Calm
                };
                FixtureReading {
                    title: lang.text(buffer.map_or("pipes-lag", |_| "pipes-buffer")),
                    figure: buffer
                        .map_or(lang.count(waiting), |it| of(Measure::Count, waiting, it)),
                    level: buffer
                        .map_or(unbounded(waiting), |it| waiting as f64 / it.max(1) as f64),
                    note: (lost > 0).then(|| tr!(lang, "canvas-lost", count = lost)),
                    mood: mood(
                        buffer.is_some_and(|it| waiting >= it - it / 10 && lost > 0),
                        lagging,
                    ),
                }
            }
            FixtureKind::Limit(at) | FixtureKind::Quota(at) => {
                let (limit, load) = (&self.scene.document.limits[at], self.limit_load(at));
                let is_short = load.capacity == 0 || load.waiting >= 0.5;
                let waiting = || match load.capacity {
                    0 => lang.text("pipes-down"),
                    _ => tr!(lang, "pipes-all-taken", count = load.waiting.round() as u64),
                };
                FixtureReading {
                    title: match limit.name.as_str() {
                        "" => lang.text(&format!("limit-{}", limit.kind)),
                        name => name.into(),
                    },
                    figure: of(Measure::Count, load.used.round() as u64, load.capacity),
                    level: load.used / load.capacity.max(1) as f64,
                    note: is_short.then(waiting),
                    mood: mood(is_short, Mood::Active),
                }
            }
            FixtureKind::Disk => {
                let size = cluster.content_disk.map_or(0, |it| it.0);
                let used = nodes.iter().map(|it| it.content_bytes).max().unwrap_or(0);
                let level = used as f64 / size.max(1) as f64;
                FixtureReading {
                    title: lang.text("pipes-disk"),
                    figure: of(Measure::Bytes, used, size),
                    level,
                    note: None,
                    mood: mood(level > 0.85, Mood::Active),
                }
            }
            FixtureKind::Threads => {
                let all = cluster.nodes.iter().map(|it| it.threads).sum();
                let used = nodes.iter().map(|it| u64::from(it.active_threads)).sum();
                let waiting: u64 = nodes.iter().map(|it| u64::from(it.waiting_tasks)).sum();
                FixtureReading {
                    title: lang.text("pipes-threads"),
                    figure: of(Measure::Count, used, all),
                    level: used as f64 / all.max(1) as f64,
                    note: (waiting > 0).then(|| tr!(lang, "pipes-waiting", count = waiting)),
                    mood: mood(waiting > 0, Mood::Active),
                }
            }
        }
    }

    /// What a tank shows that NiFi's label does not. It is empty in NiFi's view.
    pub(crate) fn describe_tank(&self, connection: &Connection) -> Vec<String> {
        if connection.tank.is_none() {
            return Vec::new();
        }
        let (lang, reading) = (self.lang, self.read_tank(connection));
        let [entering, leaving] = reading.rates.map(|it| rate(lang, it));
        let mut parts = vec![tr!(
            lang,
            "pipes-rates",
            entering = entering,
            leaving = leaving
        )];
        let is_full = self.connection(connection.index).full;
        parts.extend(reading.state.map(|it| it.0).filter(|_| !is_full));
        parts.extend(reading.sorts.into_iter().map(|it| it.1));
        for (number, (_, it)) in (1_usize..)
            .zip(&reading.levels)
            .filter(|_| reading.levels.len() > 1)
        {
            parts.push(tr!(
                lang,
                "pipes-on-node",
                node = number,
                count = it.queued.count
            ));
        }
        parts
    }

    /// The same for a component.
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

    /// All that a fixture shows, as one line.
    pub fn describe_fixture(&self, kind: FixtureKind) -> String {
        let reading = self.read_fixture(kind);
        let parts = [reading.title, reading.figure].into_iter();
        parts.chain(reading.note).collect::<Vec<_>>().join("; ")
    }
}
