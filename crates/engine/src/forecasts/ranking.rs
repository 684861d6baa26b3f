//! Scores every model on what has happened so far.

use headroom_flow::Settings;
use headroom_forecast::{Millis, Options, Tally, Trace};
use serde::{Deserialize, Serialize};

use super::{
    Forecasts, in_order,
    observe::{Moment, NodeRecord},
};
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
        // In thousandths of the lowest threshold that it has had.
        let peak = |connection: usize| {
            let peak = run.simulation().connection(connection, None).peak;
            let share = |peak: u64, threshold| peak.saturating_mul(1_000).checked_div(threshold);
            let former = moment
                .former_thresholds(connection)
                .into_iter()
                .map(|it| it.1);
            let all = former.chain([moment.thresholds(connection)]);
            let shares = all.map(|it| share(peak.count, it.count).max(share(peak.bytes, it.bytes)));
            shares.max().flatten().unwrap_or(0)
        };
        let connections = only.map_or(0..run.document().connections.len(), |only| only..only + 1);
        let connections = in_order(connections.collect(), |&it| (u64::MAX - peak(it), 0));
        // Any model is right about a queue that never rose past 1%.
        let busy = (connections.into_iter()).filter(|&it| only.is_some() || peak(it) > 10);
        let subject = |connection: usize, record: NodeRecord| {
            let trace = Trace {
                samples: record.history,
                thresholds: moment.thresholds(connection),
                former_thresholds: moment.former_thresholds(connection),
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
        let subjects = busy.flat_map(|connection| {
            let records = moment.by_node(connection, Millis::MAX).into_iter();
            records.map(move |record| subject(connection, record))
        });
        let subjects: Vec<Subject> = subjects.take(MOST_QUEUES).collect();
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
                self.with_model(settings, &name, id, |model| {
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
