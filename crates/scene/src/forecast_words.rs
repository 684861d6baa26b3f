//! Forecasts, and the reasons for none, as people read them.

use std::time::Duration;

use headroom_forecast::{Check, Forecast, Measure, Millis, Reason};
use headroom_text::{Lang, tr};

pub fn span(lang: Lang, millis: Millis) -> String {
    lang.duration(Duration::from_secs((millis.max(0) as u64 + 500) / 1_000))
}

pub fn level(lang: Lang, measure: Measure, level: u64) -> String {
    match measure {
        Measure::Count => lang.count(level),
        Measure::Bytes => lang.size(level),
    }
}

const SCORE_DECIMALS: i32 = 3;
const MOST_DECIMALS: i32 = 9;

pub fn score(lang: Lang, value: f64) -> String {
    score_to(lang, value, SCORE_DECIMALS)
}

/// With more decimals only where rounding would carry it across its threshold.
pub fn checked_score(lang: Lang, check: &Check) -> String {
    let is_true = |&decimals: &i32| {
        let unit = 10_f64.powi(decimals);
        let value = (check.value * unit).round() / unit;
        Check { value, ..*check }.passes() == check.passes()
    };
    let decimals = (SCORE_DECIMALS..MOST_DECIMALS).find(is_true);
    score_to(lang, check.value, decimals.unwrap_or(MOST_DECIMALS))
}

fn score_to(lang: Lang, value: f64, decimals: i32) -> String {
    match value.abs() {
        ..10.0 => lang.number(value, decimals as usize),
        ..1e9 => lang.brief(value),
        _ if value.is_finite() => format!("{value:.2e}"),
        _ => lang.number(value, 0),
    }
}

/// `≥ 0.9`
pub fn limit(lang: Lang, check: &Check) -> String {
    format!(
        "{} {}",
        if check.at_most { '≤' } else { '≥' },
        score_to(lang, check.threshold, MOST_DECIMALS)
    )
}

/// `rSquared is 0.85 and must be ≥ 0.9`
pub fn check(lang: Lang, check: &Check) -> String {
    tr!(
        lang,
        "why-check",
        name = check.score.name(),
        value = checked_score(lang, check),
        limit = limit(lang, check)
    )
}

pub fn title(lang: Lang, reason: Reason) -> String {
    lang.text(&format!("reason-{}", reason.code()))
}

/// Why there is no value, and with `advises`, which other model would help.
pub fn why(lang: Lang, reason: Reason, measure: Measure, advises: bool) -> String {
    let key = format!("why-{}", reason.code());
    let failed = |it: Check| check(lang, &it);
    let why = match reason {
        Reason::UnknownScore { meant: Some(meant) } => {
            tr!(lang, "why-misspelt-score", name = meant.name())
        }
        Reason::WindowTooShort { holds, needs } => tr!(lang, &key, holds = holds, needs = needs),
        Reason::WarmingUp {
            has,
            needs,
            millis_left,
        } => {
            tr!(
                lang,
                &key,
                has = has,
                needs = needs,
                left = span(lang, millis_left)
            )
        }
        Reason::Emptied { check, millis_left } => tr!(
            lang,
            &key,
            check = failed(check),
            left = span(lang, millis_left)
        ),
        Reason::Swinging { check } | Reason::LowScore { check } => {
            tr!(lang, &key, check = failed(check))
        }
        Reason::Draining { per_minute } => {
            tr!(lang, &key, amount = amount(lang, measure, per_minute))
        }
        Reason::Rising { by, millis } => tr!(
            lang,
            &key,
            amount = level(lang, measure, by),
            span = span(lang, millis)
        ),
        _ => lang.text(&key),
    };
    let advice = lang.lookup(&format!("{key}-advice"), &[]);
    match advice.filter(|_| advises) {
        Some(advice) => format!("{why} {advice}"),
        None => why,
    }
}

/// The title and the explanation as one line.
pub fn reason_line(lang: Lang, reason: Reason, measure: Measure, advises: bool) -> String {
    format!(
        "{}. {}",
        title(lang, reason),
        why(lang, reason, measure, advises)
    )
}

pub fn amount(lang: Lang, measure: Measure, amount: f64) -> String {
    match measure {
        Measure::Count => lang.brief(amount),
        Measure::Bytes => lang.size(amount as u64),
    }
}

pub fn until(lang: Lang, time: Result<Millis, Reason>) -> String {
    match time {
        Ok(0) | Err(Reason::AlreadyFull) => lang.text("forecast-full-now"),
        Ok(time) => span(lang, time),
        Err(_) => lang.text("forecast-none"),
    }
}

/// What the tooltip of a bar says under its percentage.
pub fn tooltip_lines(
    lang: Lang,
    forecast: &Forecast,
    measure: Measure,
    advises: bool,
) -> Vec<String> {
    let outlook = forecast.outlooks[measure];
    let none = || lang.text("forecast-none");
    let predicted = outlook
        .level
        .ok()
        .zip(outlook.percent)
        .map_or_else(none, |(it, percent)| {
            format!(
                "{} ({})",
                lang.percent(percent.into()),
                level(lang, measure, it)
            )
        });
    let time = until(lang, outlook.time);
    let mut lines = vec![
        tr!(
            lang,
            "forecast-tip-level",
            interval = span(lang, forecast.interval),
            level = predicted
        ),
        tr!(lang, "forecast-tip-time", time = time),
    ];
    let reason = outlook.time.err().or(outlook.level.err());
    lines.extend(reason.map(|reason| reason_line(lang, reason, measure, advises)));
    lines
}
