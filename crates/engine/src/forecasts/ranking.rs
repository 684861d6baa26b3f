//! Scores every model on what has happened so far.

use headroom_flow::Settings;
use headroom_forecast::{Millis, Options, Tally, Trace};
use serde::{Deserialize, Serialize};

use super::{Forecasts, in_order, observe::Moment};
use crate::Run;

/// These keep a ranking to about half a second.
const MOST_QUEUES: usize = 12;
const MOST_MOMENTS: usize = 2_880;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ranking {
    /// The lowest error first.
    pub models: Vec<(String, Tally)>,
    /// How many queues were scored, and the most snapshots of each.
    pub queues: usize,
    pub snapshots: usize,
}

/// A trace, what it is of, and when its queue filled.
struct Subject<'a> {
    id: &'a str,
    trace: Trace,
    fills: Vec<Millis>,
}

impl Forecasts {
    pub(super) fn rank_run(&self, run: &Run, only: Option<usize>) -> Ranking {
        let moment = Moment::new(run);
        let fullest = |&connection: &usize| {
            let peak = run.simulation().connection(connection, None).peak;
            let thresholds = moment.thresholds(connection);
            let share = |peak: u64, threshold| {
                peak.saturating_mul(1_000)
                    .checked_div(threshold)
                    .unwrap_or(0)
            };
            (
                u64::MAX
                    - share(peak.count, thresholds.count).max(share(peak.bytes, thresholds.bytes)),
                0,
            )
        };
        let connections = only.map_or(0..run.document().connections.len(), |only| only..only + 1);
        let connections = in_order(connections.collect(), fullest);
        // A queue that never rose past 1% would only flatter every model.
        let busy = connections
            .iter()
            .filter(|&it| only.is_some() || fullest(it).0 < u64::MAX - 10);
        let queues =
            busy.flat_map(|&connection| (0..moment.nodes()).map(move |node| (connection, node)));
        let subject = |(connection, node): (usize, usize)| {
            let samples = moment.samples(connection, Some(node), Millis::MAX);
            let trace = Trace {
                samples,
                thresholds: moment.thresholds(connection),
                levels_only: false,
            };
            let fills = run
                .fills()
                .iter()
                .filter(|fill| fill.connection == connection);
            let fills = match moment.nodes() {
                1 => fills.map(|fill| moment.millis(fill.time)).collect(),
                _ => trace.fills(),
            };
            Subject {
                id: run.document().connections[connection].id.as_str(),
                trace,
                fills,
            }
        };
        let subjects: Vec<Subject> = queues.take(MOST_QUEUES).map(subject).collect();
        self.rank(moment.settings, &moment.options(), &subjects)
    }

    pub(super) fn rank_trace(&self, settings: &Settings, trace: Trace) -> Ranking {
        let options = trace.options(super::options(settings));
        self.rank(
            settings,
            &options,
            &[Subject {
                id: "",
                fills: trace.fills(),
                trace,
            }],
        )
    }

    fn rank(&self, settings: &Settings, options: &Options, subjects: &[Subject]) -> Ranking {
        let longest = subjects
            .iter()
            .map(|subject| subject.trace.samples.len())
            .max();
        let snapshots = longest
            .unwrap_or(0)
            .min(MOST_MOMENTS / subjects.len().max(2));
        let score = |name: String| {
            let mut tally = Tally::default();
            for Subject { id, trace, fills } in subjects {
                self.with_model(settings, &name, id, &mut |model| {
                    tally.add(model, options, trace, fills, snapshots)
                });
            }
            (name, tally)
        };
        let models = self.model_names(settings).into_iter().map(score).collect();
        let error = |(_, tally): &(String, Tally)| (tally.mean_error().unwrap_or(0.0).to_bits(), 0);
        Ranking {
            models: in_order(models, error),
            queues: subjects.len(),
            snapshots,
        }
    }
}
