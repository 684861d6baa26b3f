//! The workings of a forecast as people read them.

use headroom_forecast::{Measure, Pace, Reason, Term, Variable};
use headroom_scene::forecast_words;
pub(super) use headroom_scene::forecast_words::{
    amount, checked_score, level, limit, score, span, title, until,
};
use headroom_text::{Lang, tr};
use leptos::prelude::untrack;

use crate::app::{Control, app};

/// The advice is to try another model, so it is left out in a lesson or a locked embed.
pub fn advises() -> bool {
    untrack(|| app().allows(&Control::Edit))
}

pub(super) fn why(lang: Lang, reason: Reason, measure: Measure) -> String {
    forecast_words::why(lang, reason, measure, advises())
}

pub(super) fn reason_line(lang: Lang, reason: Reason, measure: Measure) -> String {
    forecast_words::reason_line(lang, reason, measure, advises())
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
