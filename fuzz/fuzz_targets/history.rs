//! Status histories and CSV tables of queue sizes, and every model's forecasts from them.
#![no_main]

use headroom_forecast::{MODELS, Options, Thresholds, predict};
use headroom_nifi::analytics::read_histories;

headroom_fuzz::target!(|bytes: &[u8]| {
    let Some(recorded) = read_histories(bytes).ok().and_then(|mut all| all.pop()) else {
        return;
    };
    let trace = recorded.trace(Thresholds {
        count: 10_000,
        bytes: 1 << 30,
    });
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
