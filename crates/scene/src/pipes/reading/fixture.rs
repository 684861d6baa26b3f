//! What is said of lag, limits, the disk and the threads.

use headroom_engine::protocol::{LimitLoad, Load};
use headroom_forecast::Measure;
use headroom_text::{Lang, tr};

use super::{Mood, TasksReading, busy, fraction, unbounded};
use crate::{Picture, pipes::FixtureKind};

pub(crate) struct FixtureReading {
    pub title: String,
    pub figure: String,
    pub level: f64,
    pub note: Option<String>,
    pub mood: Mood,
}

impl FixtureReading {
    /// A pool or a server has slots, as a processor has.
    pub fn as_slots(&self, lang: Lang, slots: u64) -> TasksReading {
        let load = Load {
            working: self.level,
            waiting: 0.0,
        };
        TasksReading {
            slots: slots.max(1),
            nodes: vec![load],
            state: self.note.clone().unwrap_or_else(|| busy(lang, self.level)),
            mood: self.mood,
        }
    }
}

fn unused(capacity: u64) -> LimitLoad {
    LimitLoad {
        capacity,
        ..LimitLoad::default()
    }
}

/// Something that tasks take turns at.
fn shared(lang: Lang, title: String, load: LimitLoad) -> FixtureReading {
    let note = match load.waiting.round() as u64 {
        _ if load.capacity == 0 => Some(lang.text("pipes-down")),
        0 => None,
        count => Some(tr!(lang, "pipes-waiting", count = count)),
    };
    FixtureReading {
        title,
        figure: fraction(
            lang,
            Measure::Count,
            load.used.round() as u64,
            load.capacity,
        ),
        level: load.used / load.capacity.max(1) as f64,
        mood: if note.is_some() {
            Mood::Alarmed
        } else {
            Mood::Active
        },
        note,
    }
}

impl Picture<'_> {
    /// How many can wait outside a source, if more are lost.
    pub(crate) fn buffer(&self, source: usize) -> Option<u64> {
        let processor = self.scene.document.components[source].processor.as_ref()?;
        processor.workload.arrivals.as_ref()?.buffer
    }

    pub(crate) fn read_fixture(&self, kind: FixtureKind) -> FixtureReading {
        let (lang, cluster) = (self.lang, &self.scene.document.cluster);
        let nodes = self.frame.map_or(&[][..], |it| &it.nodes);
        let mood = |alarmed, otherwise| if alarmed { Mood::Alarmed } else { otherwise };
        match kind {
            FixtureKind::Outside(source) => {
                let (figures, buffer) = (self.component(source), self.buffer(source));
                let (waiting, lost) = (figures.waiting_outside, figures.lost);
                let is_spilling = buffer.is_some_and(|it| waiting >= it - it / 10 && lost > 0);
                let is_behind = self.is_behind(source) || is_spilling;
                let level =
                    buffer.map_or(unbounded(waiting), |it| waiting as f64 / it.max(1) as f64);
                FixtureReading {
                    title: match buffer {
                        Some(size) => tr!(lang, "pipes-buffer", size = size),
                        None => lang.text("pipes-lag"),
                    },
                    figure: if is_behind {
                        lang.count(waiting)
                    } else {
                        lang.text(buffer.map_or("pipes-no-lag", |_| "pipes-empty"))
                    },
                    level: if is_behind { level } else { 0.0 },
                    note: (lost > 0).then(|| tr!(lang, "canvas-lost", count = lost)),
                    mood: mood(is_spilling, if is_behind { Mood::Wary } else { Mood::Calm }),
                }
            }
            FixtureKind::Limit(at) | FixtureKind::Quota(at) => {
                let limit = &self.scene.document.limits[at];
                let title = match limit.name.as_str() {
                    "" => lang.text(&format!("limit-{}", limit.kind)),
                    name => name.into(),
                };
                let load = self.frame.and_then(|it| it.limits.get(at).copied());
                shared(lang, title, load.unwrap_or(unused(limit.capacity)))
            }
            FixtureKind::Disk => {
                let size = cluster.content_disk.map_or(0, |it| it.0);
                let used = nodes.iter().map(|it| it.content_bytes).max().unwrap_or(0);
                let level = used as f64 / size.max(1) as f64;
                FixtureReading {
                    title: lang.text("pipes-disk"),
                    figure: fraction(lang, Measure::Bytes, used, size),
                    level,
                    note: None,
                    mood: mood(level > 0.85, Mood::Active),
                }
            }
            FixtureKind::Threads => {
                let load = self
                    .frame
                    .map(|it| it.pipes.threads)
                    .filter(|it| it.capacity > 0);
                let all = cluster.nodes.iter().map(|it| it.threads).sum();
                shared(
                    lang,
                    lang.text("pipes-threads"),
                    load.unwrap_or(unused(all)),
                )
            }
        }
    }

    /// All that a fixture shows, as one line.
    pub fn describe_fixture(&self, kind: FixtureKind) -> String {
        let reading = self.read_fixture(kind);
        let parts = [reading.title, reading.figure].into_iter();
        parts.chain(reading.note).collect::<Vec<_>>().join("; ")
    }
}
