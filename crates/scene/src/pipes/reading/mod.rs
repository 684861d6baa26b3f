//! What the pipes view says of one moment, for both the picture and its description.

mod fixture;
mod tank;
mod tasks;

pub(crate) use fixture::FixtureReading;
use headroom_forecast::Measure;
use headroom_text::{Lang, tr};
pub(crate) use tank::{Sort, TankReading};
pub(crate) use tasks::TasksReading;

/// Without a threshold or a disk to measure by, so many FlowFiles fill half of a tank, and no
/// number fills it all.
const HALF_A_TANK: f64 = 4_000.0;

/// How much some words should alarm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    Calm,
    Active,
    Wary,
    Alarmed,
}

/// A size with no more digits than can be read while it changes.
fn written(lang: Lang, measure: Measure, value: u64) -> String {
    match measure {
        Measure::Count => lang.count(value),
        Measure::Bytes => lang.brief_size(value),
    }
}

/// With two digits, or all its whole ones: a rate over a few seconds has no more.
pub(crate) fn rate(lang: Lang, per_second: f64) -> String {
    let unit = [1.0, 60.0, 3_600.0]
        .into_iter()
        .find(|it| per_second * it >= 0.995);
    let Some(unit) = unit else {
        return lang.rate(per_second);
    };
    let step = 10_f64
        .powf((per_second * unit).log10().floor() - 1.0)
        .min(1.0);
    lang.rate((per_second * unit / step).round() * step / unit)
}

/// The figure beside a pipe.
pub(crate) struct RateReading {
    pub per_second: f64,
    pub text: String,
}

impl RateReading {
    /// Between bursts it says their mean, which is the `lull`.
    pub fn new(lang: Lang, per_second: f64, lull: Option<f64>) -> Self {
        let text = match lull {
            Some(mean) => tr!(lang, "pipes-mean", rate = rate(lang, mean)),
            None => rate(lang, per_second),
        };
        Self { per_second, text }
    }
}

fn unbounded(count: u64) -> f64 {
    count as f64 / (count as f64 + HALF_A_TANK)
}

/// `1,500` and `of 5,000`
fn out_of(lang: Lang, measure: Measure, used: u64, limit: u64) -> (String, String) {
    let limit = tr!(lang, "pipes-of", limit = written(lang, measure, limit));
    (written(lang, measure, used), limit)
}

/// The same as one text.
fn fraction(lang: Lang, measure: Measure, used: u64, limit: u64) -> String {
    let (used, limit) = out_of(lang, measure, used, limit);
    format!("{used} {limit}")
}

fn busy(lang: Lang, share: f64) -> String {
    tr!(
        lang,
        "pipes-busy",
        percent = lang.percent((share * 100.0).round())
    )
}
