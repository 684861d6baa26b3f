//! A picture in words, for tooltips and screen readers.

use std::time::Duration;

use headroom_engine::protocol::{
    Activity, Amount, ComponentFrame, ConnectionFrame, Pressure, RunStatus,
};
use headroom_flow::{Figure, Id, LoadBalance, Period};
use headroom_forecast::Measure;
use headroom_text::{Lang, tr};

use crate::{
    Connection, Node, Picture, Severity, Shape, Zone,
    forecast_words::tooltip_lines,
    icons::{self, Icon},
    paint::fullest,
};

pub(crate) fn percent(queue: &ConnectionFrame, measure: Measure) -> Option<u8> {
    match measure {
        Measure::Count => queue.percent_count,
        Measure::Bytes => queue.percent_bytes,
    }
}

/// What a full queue does to its source, in a few words.
pub fn pressure_title(lang: Lang, pressure: Pressure) -> String {
    match pressure {
        Pressure::Holds => lang.text("queue-full"),
        Pressure::OnSomeNodes(nodes) | Pressure::OnOtherNodes(nodes) => {
            tr!(lang, "queue-full-nodes", nodes = nodes)
        }
        Pressure::Bypassed => lang.text("queue-full-bypassed"),
        Pressure::Loop => lang.text("queue-full-loop"),
    }
}

/// The mark for a reason to be idle. Reasons that come and go all the time have none.
pub(crate) fn idle_icon(activity: Activity) -> Option<Icon> {
    use Activity::*;
    match activity {
        Held | DiskFull => Some(icons::HELD),
        WaitingForThread => Some(icons::THREADS),
        WaitingForPool | WaitingForServer | Penalized | Throttled | Binning | WaitingForSignal
        | Gated => Some(icons::HOURGLASS),
        _ => None,
    }
}

/// A source that keeps up always has a few waiting for its next trigger.
fn is_lagging(figures: &ComponentFrame) -> bool {
    figures.waiting_outside >= 100
        || (figures.waiting_outside > 0 && figures.activity == Activity::Held)
}

/// Lag and loss before a source, if it has either.
pub(crate) fn outside(lang: Lang, figures: &ComponentFrame) -> Option<String> {
    let waiting = is_lagging(figures).then(|| {
        tr!(
            lang,
            "canvas-waiting-outside",
            count = figures.waiting_outside
        )
    });
    let lost = (figures.lost > 0).then(|| tr!(lang, "canvas-lost", count = figures.lost));
    match (waiting, lost) {
        (Some(waiting), Some(lost)) => Some(format!("{lost} · {waiting}")),
        (waiting, lost) => waiting.or(lost),
    }
}

impl Picture<'_> {
    pub(crate) fn assumed(&self, node: &Node) -> Vec<Figure> {
        (self.scene.document).assumed_figures(&self.scene.index, node.index)
    }

    /// What a box is; the catalogues name it under `kind-<word>`.
    pub fn kind(&self, node: &Node) -> &'static str {
        let document = &self.scene.document;
        match node.shape {
            Shape::Label => "label",
            Shape::Group if document.groups[node.index].remote => "remote-group",
            Shape::Group => "group",
            _ => document.components[node.index].kind.name(),
        }
    }

    /// Its name, or else its kind.
    pub fn name(&self, node: &Node) -> String {
        let document = &self.scene.document;
        let name = match node.shape {
            Shape::Label => &document.labels[node.index].text,
            Shape::Group => &document.groups[node.index].name,
            _ => &document.components[node.index].name,
        };
        if name.is_empty() {
            self.lang.text(&format!("kind-{}", self.kind(node)))
        } else {
            name.clone()
        }
    }

    /// What the marks on a box mean. It is empty for a box that has none.
    pub fn notes(&self, node: &Node) -> Vec<String> {
        let (lang, mut notes) = (self.lang, Vec::new());
        if node.is_component() {
            let figures = self.component(node.index);
            let holder = figures.held_by.and_then(|it| self.scene.index.ends.get(it));
            if let Some(&(_, destination)) = holder.filter(|_| figures.activity == Activity::Held) {
                let name = &self.scene.document.components[destination].name;
                let name = if name.is_empty() {
                    &lang.text("kind-FUNNEL")
                } else {
                    name
                };
                notes.push(tr!(lang, "canvas-held-by", name = name));
            } else if idle_icon(figures.activity).is_some() {
                notes.push(lang.text(&format!("activity-{}", figures.activity.code())));
            }
            notes.extend(outside(lang, &figures));
            if !self.assumed(node).is_empty() {
                notes.push(lang.text("canvas-assumed"));
            }
        }
        notes.extend(self.finding(&node.id));
        notes
    }

    fn finding(&self, id: &Id) -> Option<String> {
        Some(self.lang.text(match self.marks?.findings.get(id)? {
            Severity::Error => "canvas-finding-error",
            Severity::Warning => "canvas-finding-warning",
            Severity::Info => "canvas-finding-info",
        }))
    }

    /// All that a box shows, as one line.
    pub fn describe_node(&self, node: &Node) -> String {
        let lang = self.lang;
        let mut parts = vec![
            self.name(node),
            lang.text(&format!("kind-{}", self.kind(node))),
        ];
        parts.dedup();
        let figure = |key, amount: Amount| {
            format!(
                "{} {}",
                lang.text(key),
                lang.pair(amount.count, amount.bytes)
            )
        };
        if node.shape == Shape::Group {
            let it = self.group(node.index);
            parts.push(figure("canvas-queued", it.queued));
            parts.extend(
                (it.full > 0)
                    .then(|| tr!(lang, "canvas-group-full", full = it.full, held = it.held)),
            );
        } else if node.is_component() && node.shape != Shape::Funnel {
            let it = self.component(node.index);
            parts.push(lang.text(match it.run_status {
                RunStatus::Running => "canvas-running",
                RunStatus::Stopped => "activity-stopped",
                RunStatus::Disabled => "activity-disabled",
                RunStatus::Invalid => "activity-invalid",
            }));
            parts.extend([
                figure("canvas-in", it.recent.input),
                figure("canvas-out", it.recent.output),
            ]);
            parts.extend(self.describe_tasks(node));
        }
        parts.extend(self.notes(node));
        parts.join("; ")
    }

    /// `Connection from Generate to Deliver (success)`
    pub fn connection_name(&self, connection: &Connection) -> String {
        let [from, to] =
            [connection.from, connection.to].map(|it| self.name(&self.scene.nodes[it]));
        let ends = tr!(self.lang, "canvas-connection", from = from, to = to);
        match self.scene.document.connections[connection.index]
            .title()
            .as_str()
        {
            "" => ends,
            title => format!("{ends} ({title})"),
        }
    }

    pub fn describe_connection(&self, connection: &Connection) -> String {
        let (lang, queue) = (self.lang, self.connection(connection.index));
        let queued = format!(
            "{} {}",
            lang.text("canvas-queued"),
            lang.pair(queue.queued.count, queue.queued.bytes)
        );
        let mut parts = vec![self.connection_name(connection), queued];
        parts.extend(fullest(&queue).map(|it| lang.percent(it.into())));
        parts.extend(self.describe_tank(connection));
        parts.extend(self.connection_notes(connection));
        parts.join("; ")
    }

    /// What the look and the icons of a connection's label mean.
    pub fn connection_notes(&self, connection: &Connection) -> Vec<String> {
        let (lang, queue) = (self.lang, self.connection(connection.index));
        let written = &self.scene.document.connections[connection.index];
        let mut notes = Vec::new();
        if written.expiration > Period::ZERO {
            let period = lang.duration(Duration::from_nanos(written.expiration.nanos()));
            notes.push(tr!(lang, "canvas-expires", period = period));
        }
        let signs = [
            (self.is_retried(connection), "canvas-retried"),
            (written.load_balance != LoadBalance::None, "canvas-balanced"),
            (queue.penalized, "canvas-penalized"),
        ];
        notes.extend(signs.iter().filter(|it| it.0).map(|it| lang.text(it.1)));
        notes.extend(queue.pressure.map(|pressure| match pressure {
            Pressure::Holds => lang.text("canvas-back-pressure"),
            _ => pressure_title(lang, pressure),
        }));
        notes.extend(self.finding(&connection.id));
        notes
    }

    /// Whether its source retries a relationship that it carries.
    pub(crate) fn is_retried(&self, connection: &Connection) -> bool {
        let document = &self.scene.document;
        let carried = &document.connections[connection.index].relationships;
        let source = &document.components[self.scene.index.ends[connection.index].0];
        source.processor.as_ref().is_some_and(|it| {
            it.retry
                .relationships
                .iter()
                .any(|name| carried.contains(name))
        })
    }

    /// The parts of the tooltip for a zone of a connection. The first line of each is its heading.
    /// With `advises`, it may suggest another forecast model.
    pub fn queue_tooltip(
        &self,
        connection: &Connection,
        zone: Zone,
        advises: bool,
    ) -> Vec<Vec<String>> {
        let measures = match &zone {
            Zone::Bar(measure) => std::slice::from_ref(measure),
            Zone::Marks => &Measure::ALL[..],
            Zone::Label => &[],
            _ => return Vec::new(),
        };
        let bars = measures
            .iter()
            .map(|&it| self.bar_tooltip(connection, it, advises));
        let notes = self.connection_notes(connection).into_iter();
        bars.chain(notes.map(|it| vec![it])).collect()
    }

    fn bar_tooltip(&self, connection: &Connection, measure: Measure, advises: bool) -> Vec<String> {
        let (lang, (level, configured)) = (self.lang, self.bar_level(connection, measure));
        let mut lines = vec![level];
        match self.connection(connection.index).forecast {
            _ if !configured => {}
            Some(forecast) => lines.extend(tooltip_lines(lang, &forecast, measure, advises)),
            None if self.scene.document.settings.predict_enabled => {}
            None => lines.extend([
                lang.text("canvas-prediction-off"),
                lang.text("why-analytics-off"),
            ]),
        }
        lines
    }

    /// The first line of a bar's tooltip, and whether the bar has a threshold at all.
    pub fn bar_level(&self, connection: &Connection, measure: Measure) -> (String, bool) {
        let (lang, written) = (
            self.lang,
            &self.scene.document.connections[connection.index],
        );
        let level =
            percent(&self.connection(connection.index), measure).map(|it| lang.percent(it.into()));
        let text = match (&level, measure) {
            (None, Measure::Count) => lang.text("canvas-count-off"),
            (None, Measure::Bytes) => lang.text("canvas-size-off"),
            (Some(level), Measure::Count) => {
                tr!(
                    lang,
                    "canvas-count-level",
                    percent = level,
                    threshold = written.object_threshold
                )
            }
            (Some(level), Measure::Bytes) => {
                tr!(
                    lang,
                    "canvas-size-level",
                    percent = level,
                    threshold = written.size_threshold.to_string()
                )
            }
        };
        (text, level.is_some())
    }
}
