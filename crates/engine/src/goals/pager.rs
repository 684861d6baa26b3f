//! The flow's alert for one queue, evaluated as Prometheus evaluates a rule.

use headroom_flow::{Alert, Time};
use headroom_sim::SECOND;

use crate::{Run, forecasts::Forecasts};

/// Between scrapes, each of which is followed by an evaluation.
const INTERVAL: u64 = 15 * SECOND;

#[derive(Default)]
pub(super) struct Pager {
    holds_since: Option<Time>,
    fires_since: Option<Time>,
    /// How often it has begun to fire.
    pub pages: u32,
    /// For how many seconds it had been firing when the queue first filled.
    pub warning: Option<f64>,
}

impl Pager {
    /// It must be called at each whole second. Pages and fills count from `from`.
    pub fn watch(&mut self, run: &Run, forecasts: &mut Forecasts, connection: usize, from: Time) {
        let (now, simulation) = (run.now(), run.simulation());
        if now.nanos().is_multiple_of(INTERVAL) {
            let alert = simulation.document().settings.alert;
            let met = alert.filter(|it| holds(it, run, forecasts, connection));
            self.holds_since = met.map(|_| self.holds_since.unwrap_or(now));
            let fires = (met.zip(self.holds_since))
                .is_some_and(|(alert, since)| now - since >= alert.pending.nanos());
            self.pages += u32::from(fires && self.fires_since.is_none() && now >= from);
            self.fires_since = fires.then(|| self.fires_since.unwrap_or(now));
        }
        let last_full = || simulation.connection(connection, None).last_full;
        if self.warning.is_none() && last_full().is_some_and(|it| it >= from) {
            let nanos = self.fires_since.map_or(0, |since| now - since);
            self.warning = Some(nanos as f64 / SECOND as f64);
        }
    }
}

/// On a cluster, for the node that is worst off.
fn holds(alert: &Alert, run: &Run, forecasts: &mut Forecasts, connection: usize) -> bool {
    let simulation = run.simulation();
    let configured = simulation.document();
    let threshold = configured.connections[connection].object_threshold;
    let queued = |node| simulation.connection(connection, Some(node)).queued.count;
    let most = (0..configured.cluster.nodes.len())
        .map(queued)
        .fold(0, u64::max);
    let is_high = threshold > 0 && 100.0 * most as f64 / threshold as f64 >= alert.percent as f64;
    is_high
        || forecasts.of(run, connection).is_some_and(|it| {
            let millis = it.statistics().predicted_millis_until_count_backpressure;
            millis >= 0 && (millis as f64) < alert.horizon.secs() * 1e3
        })
}
