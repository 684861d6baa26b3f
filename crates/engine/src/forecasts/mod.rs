//! Forecasts, worked out on request from what NiFi would have had. They never affect the run.

mod hosted;
mod inspect;
mod models;
mod observe;
mod ranking;
mod rest;

use headroom_flow::{Id, Settings};
use headroom_forecast::{Forecast, Measure, Model, Outlook, Reason, Thresholds, Trace, predict};
use headroom_sim::Amount;
pub use hosted::{Answer, Question};
pub use inspect::{Inspection, TruePoint};
pub use models::{Chosen, choose_model, model_names, options};
pub use ranking::Ranking;
pub use rest::history_reply;
use serde::{Deserialize, Serialize};

use self::{hosted::Hosts, inspect::Ahead, observe::Moment};
use crate::{Run, refusal::Refusal};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// `future` is the most events to spend on running ahead. None hides the true future.
    Inspect {
        connection: Id,
        future: Option<u64>,
    },
    /// The same for a real history, as of one of its snapshots.
    Study {
        trace: Trace,
        snapshot: usize,
        model: String,
    },
    Summary,
    /// Scores every model on one connection, or on the fullest of the flow.
    Rank(Option<Id>),
    RankTrace(Trace),
    /// NiFi's replies, as [`Reply::Json`].
    Statistics(Id),
    History(Id),
    /// Names the host page's models, hands in their answers and asks what else they should answer.
    Host {
        models: Vec<String>,
        answers: Vec<(u64, Option<Answer>)>,
        forget: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Inspection(Box<Inspection>),
    /// Every connection, soonest to fill first.
    Summary(Vec<SummaryRow>),
    Ranking(Ranking),
    /// None where NiFi answers "not found" because analytics is off.
    Json(Option<String>),
    Questions(Vec<Question>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SummaryRow {
    pub connection: usize,
    pub queued: Amount,
    /// The higher of its two bars.
    pub percent: Option<u8>,
    pub forecast: Forecast,
}

/// Keeps each forecast until its next refresh.
#[derive(Default)]
pub struct Forecasts {
    /// The run's revision and the settings that `kept` is good for.
    basis: Option<(u64, Settings)>,
    kept: Vec<Option<(Thresholds, Forecast)>>,
    ahead: Option<Ahead>,
    hosts: Hosts,
}

impl Forecasts {
    /// What NiFi's last refresh gave for a connection. None while prediction is off.
    pub fn of(&mut self, run: &Run, connection: usize) -> Option<Forecast> {
        let enabled = run.simulation().document().settings.predict_enabled;
        enabled.then(|| self.merged(run, connection))
    }

    fn merged(&mut self, run: &Run, connection: usize) -> Forecast {
        let moment = Moment::new(run);
        let basis = self
            .basis
            .as_ref()
            .map(|(revision, settings)| (*revision, settings));
        if basis != Some((run.revision(), moment.settings)) {
            self.basis = Some((run.revision(), moment.settings.clone()));
            self.kept.clear();
        }
        self.kept.resize(run.document().connections.len(), None);

        let thresholds = moment.thresholds(connection);
        let kept = self.kept[connection]
            .filter(|kept| kept.0 == thresholds)
            .map(|kept| kept.1);
        if let Some(kept) = kept.filter(|kept| kept.refreshed == moment.millis(moment.refresh)) {
            return kept;
        }
        let nodes = (0..moment.nodes()).map(|node| self.on_node(&moment, connection, node));
        let forecast = nodes.reduce(merge).expect("a cluster has a node");
        if forecast.outlooks.count.level == Err(Reason::Waiting) {
            // At speed a host page is always behind, so its last answer stands until the next.
            return kept
                .filter(|kept| kept.refreshed < forecast.refreshed)
                .unwrap_or(forecast);
        }
        self.kept[connection] = Some((thresholds, forecast));
        forecast
    }

    /// Each node of a cluster predicts for its own part of the queue.
    fn on_node(&self, moment: &Moment, connection: usize, node: usize) -> Forecast {
        let options = moment.options();
        let mut forecast = moment.without_forecast(Reason::UnknownModel);
        if !moment.settings.predict_enabled {
            return moment.without_forecast(Reason::AnalyticsOff);
        }
        let id = &moment.run.document().connections[connection].id;
        self.with_model(
            moment.settings,
            &moment.settings.model,
            id.as_str(),
            &mut |model| {
                let history = moment.samples(connection, Some(node), model.lookback(&options));
                forecast = predict(
                    model,
                    &moment.observation(connection, node, &history),
                    &options,
                );
            },
        );
        forecast
    }

    /// Does nothing if there is no such model. `subject` tells a host page's model what it is shown.
    fn with_model(
        &self,
        settings: &Settings,
        name: &str,
        subject: &str,
        work: &mut dyn FnMut(&dyn Model),
    ) {
        if let Some(model) = choose_model(settings, name) {
            work(&*model);
        } else if let Some(model) = self.hosts.model(name, subject) {
            work(&model);
        }
    }

    fn model_names(&self, settings: &Settings) -> Vec<String> {
        let mut names = model_names(settings);
        let hosted = self
            .hosts
            .names
            .iter()
            .filter(|name| choose_model(settings, name).is_none());
        names.extend(hosted.cloned());
        names
    }

    fn summary(&mut self, run: &Run) -> Vec<SummaryRow> {
        let row = |connection| {
            let status = run.simulation().connection(connection, None);
            let percent = status.percent_count.max(status.percent_bytes);
            SummaryRow {
                connection,
                queued: status.queued,
                percent,
                forecast: self.merged(run, connection),
            }
        };
        let rows: Vec<SummaryRow> = (0..run.document().connections.len()).map(row).collect();
        let urgency = |row: &SummaryRow| {
            let time = row
                .forecast
                .soonest()
                .map_or(u64::MAX, |(_, time)| time as u64);
            let percent = row.percent.unwrap_or(0);
            (
                if percent == 100 { 0 } else { time },
                u64::from(100 - percent),
            )
        };
        in_order(rows, urgency)
    }

    pub fn handle(&mut self, run: &Run, request: Request) -> Result<Reply, Refusal> {
        let find = |id: &Id| {
            let found = run.index().connections.get(id).copied();
            found.ok_or_else(|| Refusal::Unknown(id.to_string()))
        };
        let settings = &run.simulation().document().settings;
        Ok(match request {
            Request::Inspect { connection, future } => {
                Reply::Inspection(Box::new(self.inspect(run, find(&connection)?, future)))
            }
            Request::Study {
                trace,
                snapshot,
                model,
            } if snapshot < trace.samples.len() => {
                Reply::Inspection(Box::new(self.study(settings, &trace, snapshot, &model)))
            }
            Request::Study { snapshot, .. } => return Err(Refusal::Unknown(snapshot.to_string())),
            Request::Summary => Reply::Summary(self.summary(run)),
            Request::Rank(only) => {
                Reply::Ranking(self.rank_run(run, only.as_ref().map(find).transpose()?))
            }
            Request::RankTrace(trace) => Reply::Ranking(self.rank_trace(settings, trace)),
            Request::Statistics(id) => Reply::Json(self.statistics_reply(run, find(&id)?)),
            Request::History(id) => Reply::Json(Some(rest::history_reply(run, find(&id)?))),
            Request::Host {
                models,
                answers,
                forget,
            } => {
                if forget || models != self.hosts.names {
                    self.hosts = Hosts::new(models);
                    self.kept.clear();
                }
                Reply::Questions(self.hosts.exchange(answers))
            }
        })
    }
}

/// Sorts by a key, keeping the order of equals.
fn in_order<T>(items: Vec<T>, key: impl Fn(&T) -> (u64, u64)) -> Vec<T> {
    let mut order: Vec<_> = items.iter().map(key).zip(0_usize..).collect();
    order.sort_unstable();
    let mut items: Vec<Option<T>> = items.into_iter().map(Some).collect();
    order
        .into_iter()
        .filter_map(|(_, at)| items[at].take())
        .collect()
}

/// Less is worse: full, then sooner to fill, then fuller.
fn safety(outlook: &Outlook) -> (i64, std::cmp::Reverse<Option<u64>>) {
    let time = match outlook.time {
        Err(Reason::AlreadyFull) => 0,
        time => time.unwrap_or(i64::MAX),
    };
    (time, std::cmp::Reverse(outlook.level.ok()))
}

/// A cluster reports the node that is worst off.
fn merge(mut one: Forecast, other: Forecast) -> Forecast {
    for measure in Measure::ALL {
        one.outlooks[measure] =
            std::cmp::min_by_key(one.outlooks[measure], other.outlooks[measure], safety);
    }
    one
}
