//! Samples in; a prediction, or the reason for none, out.
//!
//! ```
//! use headroom_forecast::*;
//!
//! // A queue that gains 500 FlowFiles a minute.
//! let history: Vec<Sample> = (1..=5)
//!     .map(|minute| Sample {
//!         timestamp: minute * MINUTE,
//!         count: Reading { queued: 500 * minute as u64, input: 5000, output: 2500 },
//!         ..Sample::default()
//!     })
//!     .collect();
//! let seen = Observation::new(&history, history[4], Thresholds { count: 10_000, bytes: 0 });
//! let forecast = predict(MODELS[0], &seen, &Options::default());
//! assert_eq!(forecast.outlooks.count.level, Ok(4000));
//! assert_eq!(forecast.outlooks.count.time, Ok(15 * MINUTE));
//! ```

mod balanced;
mod evidence;
pub mod fit;
mod forecast;
mod model;
pub mod models;
mod neighbours;
mod options;
mod ranking;
mod reason;
mod sample;
mod score;
mod stats;

pub use balanced::input_by_node;
pub use forecast::{Explanation, Forecast, Outlook, Statistics, explain, predict};
pub use model::{Held, Model, Pace, PathPoint, Projection, Term, Variable, Workings};
pub use models::{MODELS, find_model};
pub use neighbours::{Neighbour, Neighbours};
pub use options::{DEFAULT_SCORE_THRESHOLD, FEWEST_SNAPSHOTS, Options};
pub use ranking::{Tally, Trace, WARNING};
pub use reason::Reason;
pub use sample::{
    Both, MINUTE, Measure, Millis, Observation, REFRESH_INTERVAL, Reading, Refreshes, SUM_WINDOW,
    Sample, Thresholds, between, looks_full,
};
pub use score::{Check, Quality, Score, gate_score};
