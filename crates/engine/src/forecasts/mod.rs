//! Forecasts, worked out on request from what NiFi would have had. They never affect the run.

mod hosted;
mod inspect;
mod models;
mod neighbours;
mod nodes;
mod observe;
mod ranking;
mod rest;

use headroom_flow::{Id, Settings, Time};
use headroom_forecast::{Forecast, Model, Reason, Thresholds, Trace, predict};
use headroom_sim::Amount;
pub use hosted::{Answer, Question};
pub use inspect::{Inspection, TruePoint};
pub use models::{Chosen, choose_model, model_names, options};
pub use neighbours::Surroundings;
pub use observe::thresholds;
pub use ranking::Ranking;
pub use rest::history_reply;
use serde::{Deserialize, Serialize};

use self::{hosted::Hosts, inspect::Ahead, observe::Moment};
use crate::{Run, pressure, refusal::Refusal};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// `future` is the most events to spend on running ahead. None hides the true future.
    Inspect {
        connection: Id,
        future: Option<u64>,
    },
    /// The same over a fixed stretch of the run: the queue's whole curve.
    Curve {
        connection: Id,
        stretch: [Time; 2],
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
    /// The run's revision, the timed changes made and the settings that `kept` is good for.
    basis: Option<((u64, usize), Settings)>,
    kept: Vec<Option<(Thresholds, Forecast)>>,
    ahead: Option<Ahead>,
    hosts: Hosts,
}

impl Forecasts {
    /// What NiFi's last refresh gave for a connection. None while prediction is off.
    pub fn of(&mut self, run: &Run, connection: usize) -> Option<Forecast> {
        let enabled = run.simulation().document().settings.predict_enabled;
        enabled.then(|| self.latest(run, connection))
    }

    fn latest(&mut self, run: &Run, connection: usize) -> Forecast {
        let moment = Moment::new(run);
        let script = &run.document().script;
        let state = (
            run.revision(),
            script.partition_point(|it| it.time() <= run.now()),
        );
        let basis = self
            .basis
            .as_ref()
            .map(|(state, settings)| (*state, settings));
        if basis != Some((state, moment.settings)) {
            self.basis = Some((state, moment.settings.clone()));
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
        let forecasts = self.by_node(&moment, connection);
        let forecast = forecasts[nodes::worst_off(&moment, connection, &forecasts)];
        if (forecasts.iter()).any(|it| it.outlooks.count.level == Err(Reason::Waiting)) {
            // At speed a host page is always behind, so its last answer stands until the next.
            return kept
                .filter(|kept| kept.refreshed < forecast.refreshed)
                .unwrap_or(forecast);
        }
        self.kept[connection] = Some((thresholds, forecast));
        forecast
    }

    /// Each node of a cluster predicts for its own part of the queue.
    fn by_node(&self, moment: &Moment, connection: usize) -> Vec<Forecast> {
        let (settings, options) = (moment.settings, moment.options());
        let none = |reason| vec![moment.without_forecast(reason); moment.nodes()];
        if !settings.predict_enabled {
            return none(Reason::AnalyticsOff);
        }
        let id = moment.run.document().connections[connection].id.as_str();
        let forecasts = self.with_model(settings, &settings.model, id, |model| {
            let records = moment.by_node(connection, model.lookback(&options));
            let neighbours = moment.neighbours_for(model, connection, &options);
            let seen = records
                .iter()
                .zip(&neighbours)
                .map(|(it, around)| it.observation(around));
            seen.map(|seen| predict(model, &seen, &options)).collect()
        });
        forecasts.unwrap_or_else(|| none(Reason::UnknownModel))
    }

    /// None if there is no such model. `subject` tells a host page's model what it is shown.
    fn with_model<T>(
        &self,
        settings: &Settings,
        name: &str,
        subject: &str,
        work: impl FnOnce(&dyn Model) -> T,
    ) -> Option<T> {
        match choose_model(settings, name) {
            Some(model) => Some(work(&*model)),
            None => Some(work(&self.hosts.model(name, subject)?)),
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
            let status = pressure::connection(run, connection, None);
            let percent = status.percent_count.max(status.percent_bytes);
            SummaryRow {
                connection,
                queued: status.queued,
                percent,
                forecast: self
                    .latest(run, connection)
                    .beside(pressure::looks_full(&status)),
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
                if percent == 100 || row.forecast.is_full() {
                    0
                } else {
                    time
                },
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
            Request::Inspect { connection, future } => Reply::Inspection(Box::new(self.inspect(
                run,
                find(&connection)?,
                None,
                future,
            ))),
            Request::Curve {
                connection,
                stretch,
                future,
            } => {
                let inspection = self.inspect(run, find(&connection)?, Some(stretch), future);
                Reply::Inspection(Box::new(inspection))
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
