//! Status histories and CSV tables of queue sizes, and every model's forecasts from them.
#![no_main]

use headroom_forecast::{MODELS, Options, Thresholds, Trace, predict};
use headroom_nifi::analytics::{is_history, read_history};

headroom_fuzz::target!(|bytes: &[u8]| {
    is_history(bytes);
    let Ok(recorded) = read_history(bytes) else {
        return;
    };
    let trace = Trace {
        samples: recorded.samples,
        thresholds: Thresholds {
            count: 10_000,
            bytes: 1 << 30,
        },
        levels_only: recorded.levels_only,
        ..Trace::default()
    };
    trace.fills();
    let seen = trace.observation(trace.samples.len() - 1);
    trace.level_at(seen.now() - 1);
    for exact_nifi in [false, true] {
        let options = trace.options(Options {
            exact_nifi,
            ..Options::default()
        });
        for &model in MODELS {
            predict(model, &seen, &options).statistics();
        }
    }
});
