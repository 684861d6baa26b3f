//! NiFi's REST replies, with the forecasts in them.

use headroom_flow::Time;
use headroom_forecast::Statistics;
use headroom_rest::StatusReply;

use super::{Forecasts, nodes::merge, observe::Moment};
use crate::Run;

impl Forecasts {
    /// `Some(node)` gives one node's own.
    fn predictions(&self, run: &Run, connection: usize, node: Option<usize>) -> Option<Statistics> {
        let moment = Moment::new(run);
        let enabled = moment.settings.predict_enabled;
        let forecasts = enabled.then(|| self.by_node(&moment, connection))?;
        let forecast = match node {
            Some(node) => forecasts[node],
            None => forecasts.into_iter().reduce(merge)?,
        };
        Some(forecast.statistics())
    }

    /// `/nifi-api/flow/process-groups/{id}/status`, where group 0 is the root.
    pub fn status_reply(&self, run: &Run, group: usize) -> String {
        let predictions = |connection, node| self.predictions(run, connection, node);
        // A rename does not rebuild the simulation, whose own document keeps the old names.
        let document = run.document().at(run.now());
        StatusReply::named(&document, run.simulation(), &predictions).of_group(group)
    }

    /// `/nifi-api/flow/connections/{id}/status`
    pub fn connection_reply(&self, run: &Run, connection: usize) -> String {
        let predictions = |connection, node| self.predictions(run, connection, node);
        headroom_rest::connection_reply(run.simulation(), connection, &predictions)
    }

    /// `/nifi-api/flow/connections/{id}/statistics`. None while prediction is off.
    pub fn statistics_reply(&self, run: &Run, connection: usize) -> Option<String> {
        let statistics = self.predictions(run, connection, None)?;
        let id = run.document().connections[connection].id.as_str();
        Some(headroom_rest::statistics_reply(
            id,
            statistics,
            Moment::new(run).millis(run.now()),
        ))
    }

    /// `/nifi-api/flow/metrics/prometheus`
    pub fn metrics(&self, run: &Run) -> String {
        headroom_rest::metrics(run.simulation(), &|connection, node| {
            self.predictions(run, connection, node)
        })
    }
}

/// `/nifi-api/flow/connections/{id}/status/history`
pub fn history_reply(run: &Run, connection: usize) -> String {
    let moment = Moment::new(run);
    let snapshots = moment.snapshots(connection, None, Time::ZERO, run.now());
    headroom_rest::history_reply(run.document(), connection, &snapshots, run.now())
}
