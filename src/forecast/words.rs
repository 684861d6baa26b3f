//! Forecasts, and the reasons for none, as people read them.

use std::time::Duration;

use headroom_forecast::{Check, Forecast, Measure, Millis, Pace, Reason, Term, Variable};
use headroom_text::{Lang, tr};
use leptos::prelude::untrack;

use crate::app::{Control, app};

pub(super) fn span(lang: Lang, millis: Millis) -> String {
    lang.duration(Duration::from_secs((millis.max(0) as u64 + 500) / 1_000))
}

pub(super) fn level(lang: Lang, measure: Measure, level: u64) -> String {
    match measure {
        Measure::Count => lang.count(level),
        Measure::Bytes => lang.size(level),
    }
}

/// A score or a threshold. Near 1 the late digits are the ones that matter.
pub(super) fn score(lang: Lang, value: f64) -> String {
    match value.abs() {
        ..10.0 => lang.number(value, 5),
        ..1e9 => lang.brief(value),
        _ if value.is_finite() => format!("{value:.2e}"),
        _ => lang.number(value, 0),
    }
}

/// `≥ 0.9`
pub(super) fn limit(lang: Lang, check: &Check) -> String {
    format!(
        "{} {}",
        if check.at_most { '≤' } else { '≥' },
        score(lang, check.threshold)
    )
}

pub(super) fn title(lang: Lang, reason: Reason) -> String {
    lang.text(&format!("reason-{}", reason.code()))
}

/// Why there is no value, and what would help.
pub(super) fn why(lang: Lang, reason: Reason, measure: Measure) -> String {
    let key = format!("why-{}", reason.code());
    let failed = |check: Check| {
        tr!(
            lang,
            "why-check",
            name = check.score.name(),
            value = score(lang, check.value),
            limit = limit(lang, &check)
        )
    };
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
    // The advice is to try another model, so it is left out in a lesson or a locked embed.
    let advice = lang.lookup(&format!("{key}-advice"), &[]);
    match advice.filter(|_| untrack(|| app().allows(&Control::Edit))) {
        Some(advice) => format!("{why} {advice}"),
        None => why,
    }
}

/// The title and the explanation as one line.
pub(super) fn reason_line(lang: Lang, reason: Reason, measure: Measure) -> String {
    format!("{}. {}", title(lang, reason), why(lang, reason, measure))
}

fn amount(lang: Lang, measure: Measure, amount: f64) -> String {
    match measure {
        Measure::Count => lang.brief(amount),
        Measure::Bytes => lang.size(amount as u64),
    }
}

pub(super) fn until(lang: Lang, time: Result<Millis, Reason>) -> String {
    match time {
        Ok(0) | Err(Reason::AlreadyFull) => lang.text("forecast-full-now"),
        Ok(time) => span(lang, time),
        Err(_) => lang.text("forecast-none"),
    }
}

/// What the tooltip of a bar says under its percentage.
pub fn tooltip_lines(lang: Lang, forecast: &Forecast, measure: Measure) -> Vec<String> {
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
    lines.extend(reason.map(|reason| reason_line(lang, reason, measure)));
    lines
}

/// `y = 3,000 + 500 × t − 12 × r`, and then what each letter stands for.
pub(super) fn equation(lang: Lang, terms: &[Term]) -> (String, String) {
    let (mut equation, mut letters) = (String::from("y ="), vec![lang.text("forecast-letter-t")]);
    for (at, term) in terms.iter().enumerate() {
        let letter = match term.variable {
            Variable::Constant => "",
            Variable::Time(power) => ["t", "t²", "t³"][usize::from(power.clamp(1, 3)) - 1],
            Variable::Ratio => "r",
            Variable::Input => "in",
            Variable::Output => "out",
        };
        let factor = lang.brief(term.coefficient.abs());
        // A slope of 0 says that the line is flat. Any other such term says nothing.
        if factor == "0" && !matches!(term.variable, Variable::Constant | Variable::Time(1)) {
            continue;
        }
        let sign = match (term.coefficient < 0.0 && factor != "0", at) {
            (true, 0) => " −",
            (true, _) => " − ",
            (false, 0) => " ",
            (false, _) => " + ",
        };
        let times = if letter.is_empty() { "" } else { "·" };
        equation += &format!("{sign}{factor}{times}{letter}");
        letters.extend(term.held_at.map(|held| {
            tr!(
                lang,
                &format!("forecast-letter-{letter}"),
                value = score(lang, held)
            )
        }));
    }
    (equation, letters.join(" "))
}

pub(super) fn pace(lang: Lang, measure: Measure, pace: Pace) -> String {
    match pace {
        Pace::Steady { per_minute } => tr!(
            lang,
            "forecast-steady",
            amount = amount(lang, measure, per_minute)
        ),
        Pace::Batches { size, period, next } => tr!(
            lang,
            "forecast-batches",
            amount = size.map_or_else(
                || lang.text("forecast-all"),
                |size| amount(lang, measure, size)
            ),
            period = span(lang, period),
            next = span(lang, next)
        ),
        Pace::KeepsUp => lang.text("forecast-keeps-up"),
    }
}
