//! Scores every model on what has happened so far.

use headroom_flow::Settings;
use headroom_forecast::{Millis, Neighbours, Options, Tally, Trace};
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
    neighbours: Neighbours,
    fills: Vec<Millis>,
}

impl Forecasts {
    pub(super) fn rank_run(&self, run: &Run, only: Option<usize>) -> Ranking {
        let moment = Moment::new(run);
        let connections = only.map_or(0..run.document().connections.len(), |only| only..only + 1);
        let connections = in_order(connections.collect(), |&it| (u64::MAX - moment.peak(it), 0));
        // Any model is right about a queue that was never busy.
        let busy =
            (connections.into_iter()).filter(|&it| only.is_some() || moment.has_been_busy(it));
        let subject = |connection: usize, (record, neighbours): (NodeRecord, Neighbours)| {
            let trace = moment.trace(connection, record);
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
                neighbours,
                fills,
            }
        };
        let subjects = busy.flat_map(|connection| {
            let records = moment.by_node(connection, Millis::MAX).into_iter();
            let records = records.zip(moment.neighbours(connection, Millis::MAX));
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
                neighbours: Neighbours::default(),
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
            for Subject {
                id,
                trace,
                neighbours,
                fills,
            } in subjects
            {
                self.with_model(settings, &name, id, |model| {
                    tally.add(model, options, trace, neighbours, fills, snapshots)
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
