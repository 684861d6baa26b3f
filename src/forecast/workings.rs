//! A forecast laid open: the verdict, and for each measure the chart, the equation and the scores.

use std::sync::Arc;

use headroom_engine::forecasts::Inspection;
use headroom_forecast::{Forecast, Held, Measure, Outlook, Pace, Reason, Score};
use headroom_scene::chart::{Subject, queue_chart};
use leptos::prelude::*;

use super::words;
use crate::{
    app::{app, lang, text},
    charts::ChartView,
    t,
    ui::{Facts, Note, Section, Source, Table, Text, Tone, live, when, words::name_of},
};

pub(super) type Inspected = Memo<Option<Arc<Inspection>>>;

/// When back pressure is expected, or why it is not.
pub(super) fn verdict(inspected: Inspected) -> AnyView {
    let said = Source::from(move || verdict_of(&*inspected.get()?)).settled();
    let note = live(move || match said.get() {
        Some((tone, title, why)) => {
            view! { <Note tone><strong>{title}</strong><p>{why}</p></Note> }.into_any()
        }
        None => ().into_any(),
    });
    view! { <div class="forecast-verdict">{note}</div> }.into_any()
}

fn verdict_of(it: &Inspection) -> Option<(Tone, String, String)> {
    let forecast = it.explanation.forecast;
    if let Some((measure, time)) = forecast.soonest().filter(|_| !forecast.is_full()) {
        let why = match measure {
            _ if it.is_false_alarm() => t!("forecast-false-alarm"),
            Measure::Count => t!("forecast-by-count"),
            Measure::Bytes => t!("forecast-by-size"),
        };
        let held = it.explanation.workings[measure].held;
        let held = held.and_then(|held| why_held(held, measure));
        let why = held.into_iter().chain([why]).collect::<Vec<_>>().join(" ");
        let title = t!("forecast-expected", time = words::span(lang(), time));
        return Some((Tone::Warning, title, why));
    }
    let (measure, reason) = match forecast.is_full() {
        true => (Measure::Count, Reason::AlreadyFull),
        false => forecast.main_reason()?,
    };
    let percent = forecast.percent().filter(|_| reason == Reason::NoTime);
    let tone = match reason {
        Reason::AlreadyFull => Tone::Error,
        Reason::Rising { .. } => Tone::Warning,
        _ if percent == Some(100) => Tone::Warning,
        _ if reason.expects_room() => Tone::Success,
        _ => Tone::Info,
    };
    let title = match percent {
        Some(percent) => t!(
            "forecast-expected-level",
            percent = lang().percent(percent.into()),
            interval = words::span(lang(), forecast.interval)
        ),
        None => words::title(lang(), reason),
    };
    Some(match it.misses_growth() {
        true => (Tone::Warning, title, t!("forecast-missed-growth")),
        false => (tone, title, words::why(lang(), reason, measure)),
    })
}

fn why_held(held: Held, measure: Measure) -> Option<String> {
    let document = app().document.get_untracked();
    let name = name_of(&document.connections.get(held.connection)?.id);
    let amount = words::amount(lang(), measure, held.per_minute);
    Some(match held.after {
        0 => t!("forecast-held-now", name = name, amount = amount),
        after => t!(
            "forecast-held-soon",
            name = name,
            amount = amount,
            time = words::span(lang(), after)
        ),
    })
}

fn measure_name(measure: Measure) -> String {
    match measure {
        Measure::Count => t!("forecast-count"),
        Measure::Bytes => t!("forecast-size"),
    }
}

pub(super) fn measures(inspected: Inspected, subject: Source<Subject>, height: f64) -> AnyView {
    let section = |measure: Measure| {
        let subject = subject.clone();
        view! {
            <Section title=move || measure_name(measure)>
                {of_measure(inspected, subject.clone(), measure, height)}
            </Section>
        }
        .into_any()
    };
    Vec::from(Measure::ALL.map(section)).into_any()
}

fn of_measure(
    inspected: Inspected,
    subject: Source<Subject>,
    measure: Measure,
    height: f64,
) -> AnyView {
    let line = move |read: fn(&Inspection, Measure) -> Option<String>| {
        Text::from(move || {
            inspected
                .get()
                .and_then(|it| read(&it, measure))
                .unwrap_or_default()
        })
        .settled()
    };
    let drawn = move || {
        inspected
            .get()
            .map(|it| queue_chart(lang(), &it, &subject.get(), measure))
            .unwrap_or_default()
    };
    let figures = move || {
        inspected
            .get()
            .map(|it| figures(&it, measure))
            .unwrap_or_default()
    };
    let scored = move || {
        inspected
            .get()
            .is_some_and(|it| !it.explanation.workings[measure].scores.is_empty())
    };
    let scores = move || {
        let rows = move || {
            inspected
                .get()
                .map(|it| scores(&it, measure))
                .unwrap_or_default()
        };
        let columns = ["forecast-score", "forecast-value", "forecast-gate"]
            .map(text)
            .into();
        view! { <Table label=text("forecast-scores") columns rows /> }.into_any()
    };
    view! {
        <ChartView chart=drawn height />
        <Facts facts=figures />
        <p class="help">{line(own_reason)}</p>
        <p class="forecast-equation">{line(|it, measure| Some(equation(it, measure)?.0))}</p>
        <p class="help">{line(|it, measure| Some(equation(it, measure)?.1))}</p>
        {when(scored, scores)}
        <p class="forecast-nifi">{line(in_nifi)}</p>
    }
    .into_any()
}

fn equation(it: &Inspection, measure: Measure) -> Option<(String, String)> {
    let terms = &it.explanation.workings[measure].equation;
    (!terms.is_empty()).then(|| words::equation(lang(), terms))
}

fn predicted(outlook: Outlook, measure: Measure) -> [String; 2] {
    let level = outlook
        .level
        .map(|level| words::level(lang(), measure, level));
    [
        level.unwrap_or_else(|_| t!("forecast-none")),
        words::until(lang(), outlook.time),
    ]
}

fn figures(it: &Inspection, measure: Measure) -> Vec<(String, String)> {
    let forecast = it.explanation.forecast;
    let outlook = forecast.outlooks[measure];
    let level = |level| words::level(lang(), measure, level);
    let interval = words::span(lang(), forecast.interval);
    let [next, time] = predicted(outlook, measure);

    let mut facts = vec![(t!("forecast-next", interval = &interval), next)];
    facts.extend(outlook.band.map(|[low, high]| {
        (
            t!("forecast-band"),
            format!("{} – {}", level(low), level(high)),
        )
    }));
    facts.extend(it.true_level.map(|truth| {
        (
            t!("forecast-true-next", interval = &interval),
            level(truth[measure]),
        )
    }));
    facts.push((t!("forecast-time"), time));
    // The queue fills once, by whichever measure is then nearer its threshold.
    let share = |measure: Measure| {
        let highest = it.future.iter().map(|point| point.queued[measure]).max();
        highest
            .unwrap_or(0)
            .saturating_mul(100)
            .checked_div(it.thresholds[measure])
    };
    let fill = it
        .true_fill
        .filter(|_| share(measure) >= share(Measure::Count).max(share(Measure::Bytes)));
    facts.extend(fill.map(|fill| {
        (
            t!("forecast-true-time"),
            words::span(lang(), fill - forecast.refreshed),
        )
    }));
    if let Some([producer, consumer]) = it.explanation.workings[measure].rates {
        facts.push((
            t!("forecast-producer"),
            words::pace(lang(), measure, producer),
        ));
        facts.push((
            t!("forecast-consumer"),
            words::pace(lang(), measure, consumer),
        ));
    }
    if let Some(Held { per_minute, .. }) = it.explanation.workings[measure].held {
        let pace = words::pace(lang(), measure, Pace::Steady { per_minute });
        facts.push((t!("forecast-held"), pace));
    }
    facts
}

/// The reason for a missing value of this measure, unless the verdict has already given it.
fn own_reason(it: &Inspection, measure: Measure) -> Option<String> {
    let forecast: Forecast = it.explanation.forecast;
    let outlook = forecast.outlooks[measure];
    let reason = outlook.level.err().or(outlook.time.err())?;
    let told = forecast.soonest().is_none()
        && forecast.reason().map(|it| it.code()) == Some(reason.code());
    (!told).then(|| words::reason_line(lang(), reason, measure))
}

fn scores(it: &Inspection, measure: Measure) -> Vec<Vec<AnyView>> {
    let workings = &it.explanation.workings[measure];
    let row = |&(score, value): &(Score, f64)| {
        let check = workings.checks.iter().find(|check| check.score == score);
        let gate = check.map(|check| {
            let outcome = match check.passes() {
                true if check.value.is_nan() => t!("forecast-passes-undefined"),
                true => t!("forecast-passes"),
                false => t!("forecast-fails"),
            };
            format!("{}, {outcome}", words::limit(lang(), check))
        });
        let cells = [
            score.name().into(),
            check.map_or(words::score(lang(), value), |it| {
                words::checked_score(lang(), it)
            }),
            gate.unwrap_or_default(),
        ];
        Vec::from(cells.map(String::into_any))
    };
    workings.scores.iter().map(row).collect()
}

fn in_nifi(it: &Inspection, measure: Measure) -> Option<String> {
    let outlook = it.nifi?.outlooks[measure];
    let shown = predicted(outlook, measure);
    let differs = shown != predicted(it.explanation.forecast.outlooks[measure], measure);
    let [level, time] = shown;
    let said = match outlook.level {
        Ok(_) => t!("forecast-in-nifi", level = level, time = time),
        Err(_) => t!("forecast-none-in-nifi"),
    };
    let reason = outlook
        .time
        .err()
        .map(|reason| format!(" {}.", words::title(lang(), reason)));
    differs.then(|| said + &reason.unwrap_or_default())
}
