//! What is said of a queue.

use headroom_engine::protocol::{Amount, Contents, Pressure, TankFrame};
use headroom_flow::types::Behaviour;
use headroom_forecast::Measure;
use headroom_text::{Lang, tr};

use super::{Mood, RateReading, fraction, out_of, unbounded};
use crate::{Connection, Picture, describe::pressure_title, forecast_words::span};

/// FlowFiles that are queued but do not simply wait their turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    InWork,
    Binned,
    Penalized,
    Swapped,
}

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
    /// The same in fewer words, if there are any.
    pub brief_state: Option<String>,
    /// The level that is predicted, and for when.
    pub forecast: Option<(f64, String)>,
    /// What the destination does with those that it has taken.
    pub taken: Sort,
    /// The sorts of which there are enough to see.
    pub sorts: Vec<(Sort, String)>,
    pub rates: [RateReading; 2],
}

fn measured(amount: Amount, measure: Measure) -> u64 {
    match measure {
        Measure::Count => amount.count,
        Measure::Bytes => amount.bytes,
    }
}

fn share(queued: Amount, (measure, limit): (Measure, u64)) -> f64 {
    measured(queued, measure) as f64 / limit.max(1) as f64
}

impl Picture<'_> {
    fn tank_frame(&self, connection: usize) -> Option<&TankFrame> {
        (self.frame?.pipes.tanks.iter()).find(|it| it.index == connection)
    }

    /// Into a queue and out of it.
    pub(crate) fn rates(&self, connection: usize) -> [f64; 2] {
        (self.tank_frame(connection)).map_or([0.0; 2], |it| [it.entering, it.leaving])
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

    /// How full a node's queue is: by its thresholds, or else by the disk.
    fn level(&self, queued: Amount, limits: &[(Measure, u64)]) -> f64 {
        let disk = self.scene.document.cluster.content_disk;
        let by_thresholds = limits.iter().map(|&it| share(queued, it)).reduce(f64::max);
        let by_disk = disk.map(|it| share(queued, (Measure::Bytes, it.0)));
        by_thresholds.or(by_disk).unwrap_or(unbounded(queued.count))
    }

    pub(crate) fn read_tank(&self, connection: &Connection) -> TankReading {
        let (lang, at) = (self.lang, connection.index);
        let (queue, limits) = (self.connection(at), self.limits(at));
        let mut nodes = (self.tank_frame(at)).map_or(Vec::new(), |it| it.nodes.clone());
        nodes.resize(self.scene.document.cluster.nodes.len(), Contents::default());
        let levels: Vec<_> =
            (nodes.iter().map(|&it| (self.level(it.queued, &limits), it))).collect();
        let fullest = levels.iter().max_by(|a, b| a.0.total_cmp(&b.0));
        let (highest, fullest) = fullest.map_or((0.0, queue.queued), |it| (it.0, it.1.queued));

        let limit = limits.first().copied();
        let headline = match limit {
            Some((measure, limit)) => out_of(lang, measure, measured(fullest, measure), limit),
            None => (lang.count(fullest.count), lang.text("pipes-queued")),
        };
        let elsewhere = queue.queued.count.saturating_sub(fullest.count);
        let detail = match (limit, limits.get(1)) {
            _ if nodes.len() > 1 => Some(match elsewhere > nodes.len() as u64 {
                true => tr!(lang, "pipes-in-all", count = queue.queued.count),
                false => lang.text("pipes-fullest-node"),
            }),
            (_, Some(&(measure, limit))) if share(fullest, (measure, limit)) >= 0.1 => {
                Some(fraction(lang, measure, measured(fullest, measure), limit))
            }
            (Some((Measure::Bytes, _)), _) => {
                Some(tr!(lang, "pipes-flowfiles", count = fullest.count))
            }
            (None, _) => Some(lang.brief_size(fullest.bytes)),
            _ => None,
        };

        let forecast = queue.forecast.filter(|_| !queue.full);
        let times = limits
            .iter()
            .filter_map(|it| forecast?.outlooks[it.0].time.ok());
        let time = times.min().filter(|&it| it > 0).map(|it| span(lang, it));
        let [entering, leaving] = self.rates(at);
        let said = |key, mood| Some((lang.text(key), mood));
        let state = match (queue.pressure, &time) {
            (Some(Pressure::Holds) | None, _) if queue.full => said("pipes-full", Mood::Alarmed),
            (Some(pressure), _) => Some((pressure_title(lang, pressure), Mood::Alarmed)),
            (_, Some(time)) => Some((tr!(lang, "pipes-full-in", time = time), Mood::Active)),
            _ if limit.is_none() => said("pipes-no-threshold", Mood::Wary),
            _ if highest < 0.01 => None,
            _ if entering > 1.15 * leaving => said("pipes-filling", Mood::Calm),
            _ if leaving > 1.15 * entering => said("pipes-draining", Mood::Calm),
            _ => None,
        };
        let brief_state = match queue.full {
            true => Some(lang.text("canvas-full")),
            false => time.map(|time| tr!(lang, "pipes-full-in-brief", time = time)),
        };
        let forecast = forecast.zip(limit).and_then(|(forecast, (measure, _))| {
            let percent = forecast.outlooks[measure].percent.filter(|&it| it > 0)?;
            let when = tr!(lang, "pipes-in", time = span(lang, forecast.interval));
            Some((f64::from(percent) / 100.0, when))
        });

        let destination = &self.scene.document.components[self.scene.index.ends[at].1];
        let taken = match destination.processor.as_ref().map(|it| it.spec().behaviour) {
            Some(Behaviour::Merge | Behaviour::MergeRecords) => Sort::Binned,
            _ => Sort::InWork,
        };
        let lulls = self.tank_frame(at).map_or([None; 2], |it| it.lulls);
        TankReading {
            limit,
            sorts: sorts(lang, &levels, taken),
            levels,
            headline,
            detail,
            state,
            brief_state,
            forecast,
            taken,
            rates: [
                RateReading::new(lang, entering, lulls[0]),
                RateReading::new(lang, leaving, lulls[1]),
            ],
        }
    }

    /// What a tank shows that NiFi's label does not. It is empty in NiFi's view.
    pub(crate) fn describe_tank(&self, connection: &Connection) -> Vec<String> {
        if connection.tank.is_none() {
            return Vec::new();
        }
        let (lang, reading) = (self.lang, self.read_tank(connection));
        let [entering, leaving] = reading.rates.map(|it| it.text);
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
}

fn sorts(lang: Lang, levels: &[(f64, Contents)], taken: Sort) -> Vec<(Sort, String)> {
    let sum = |part: fn(&Contents) -> u64| levels.iter().map(|it| part(&it.1)).sum::<u64>();
    // A healthy queue has one in work and then none, many times a second.
    let fills_a_place = |(level, it): &(f64, Contents)| {
        it.in_flight > 1 && level * it.in_flight as f64 >= 0.01 * it.queued.count as f64
    };
    let (key, in_flight) = match taken {
        Sort::Binned => ("pipes-binned", sum(|it| it.in_flight)),
        _ if levels.iter().any(fills_a_place) => ("pipes-in-work", sum(|it| it.in_flight)),
        _ => ("pipes-in-work", 0),
    };
    let all = [
        (Sort::Penalized, "pipes-penalized", sum(|it| it.penalized)),
        (taken, key, in_flight),
        (Sort::Swapped, "pipes-swapped", sum(|it| it.swapped)),
    ];
    let seen = all.into_iter().filter(|it| it.2 > 0);
    (seen.map(|(sort, key, count)| (sort, tr!(lang, key, count = count)))).collect()
}
