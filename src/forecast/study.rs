//! The recorded history of a real connection, under the same chart and ranking.

use std::sync::Arc;

use headroom_engine::forecasts::{Request, thresholds};
use headroom_flow::{
    Bytes,
    fields::{Input, Value},
};
use headroom_forecast::{Measure, Millis, Thresholds};
use headroom_nifi::analytics::{Recorded, Scale};
use headroom_rest::time_of_day;
use headroom_scene::chart::Subject;
use leptos::{prelude::*, task::spawn_local};

use super::{
    asking::inspection,
    ranking, settings,
    workings::{measures, verdict},
};
use crate::{
    app::{app, lang, text},
    host, t,
    ui::{Note, Section, Select, Source, Text, TextBox, Tone, live, words::value_error},
};

const DAY: Millis = 86_400_000;

/// Shows NiFi's status history or a CSV table, or says why it cannot be read.
pub fn open_history(name: String, bytes: Vec<u8>) {
    spawn_local(async move {
        let reply = host::files(&format!("history {}", lang().code()), &bytes).await;
        let unreadable = |_: &str| t!("study-unreadable", name = &name);
        match reply.map(|it| postcard::from_bytes::<Result<Vec<Recorded>, String>>(&it)) {
            Ok(Ok(Ok(histories))) => show(name, histories.into_iter().map(Arc::new).collect()),
            Ok(Ok(Err(message))) => app().notify(Tone::Error, format!("{name}: {message}")),
            Ok(Err(_)) => app().notify(Tone::Error, unreadable("")),
            Err(failure) => app().report(&failure, &unreadable),
        }
    });
}

fn show(file: String, histories: Arc<[Arc<Recorded>]>) {
    let title = |it: &Arc<Recorded>| Some(it.title()).filter(|it| !it.is_empty());
    let names: Arc<[String]> = (histories.iter())
        .map(|it| title(it).unwrap_or_else(|| file.clone()))
        .collect();
    let heading = if names.len() == 1 {
        names[0].clone()
    } else {
        file
    };
    let content = move || {
        let (histories, names) = (histories.clone(), names.clone());
        let chosen = RwSignal::new(fastest_growing(&histories));
        let choices: Vec<_> = (0..)
            .map(|at: usize| at.to_string())
            .zip(names.iter().cloned())
            .collect();
        let choice = (names.len() > 1).then(|| {
            let on_set = move |at: String| chosen.set(at.parse().unwrap_or(0));
            view! { <Select label=text("study-queue") value=move || chosen.get().to_string() choices=move || choices.clone() wide=true on_set /> }
        });
        let study = move || {
            let at = chosen.get();
            untrack(|| body(names[at].clone(), histories[at].clone()))
        };
        view! { <div class="stack">{choice} {live(study)}</div> }.into_any()
    };
    app().show_wide_dialog(move || format!("{}: {heading}", t!("study-title")), content);
}

fn fastest_growing(histories: &[Arc<Recorded>]) -> usize {
    let growth = |&at: &usize| {
        let samples = &histories[at].samples;
        let (first, last) = (&samples[0], &samples[samples.len() - 1]);
        Measure::ALL.map(|it| last[it].queued.saturating_sub(first[it].queued))
    };
    (0..histories.len()).rev().max_by_key(growth).unwrap_or(0)
}

/// The thresholds of its connection in the open flow.
fn thresholds_in_flow(recorded: &Recorded) -> Option<Thresholds> {
    let (document, index) = (
        app().configured.get_untracked(),
        app().index.get_untracked(),
    );
    Some(thresholds(
        &document.connections[recorded.connection_in(&document, &index)?],
    ))
}

fn body(name: String, recorded: Arc<Recorded>) -> AnyView {
    let settings = app().configured.get_untracked().settings.clone();
    let in_flow = thresholds_in_flow(&recorded);
    let mut given = in_flow.unwrap_or(Thresholds {
        count: settings.default_object_threshold,
        bytes: settings.default_size_threshold.0,
    });
    let mut is_known = true;
    for measure in Measure::ALL {
        let in_file = recorded.thresholds[measure];
        given[measure] = in_file.unwrap_or(given[measure]);
        is_known &= in_flow.is_some() || in_file.is_some() || recorded.scales[measure].is_none();
    }
    let thresholds = RwSignal::new(given);
    let origin = move || match is_known {
        _ if thresholds.get() != given => ().into_any(),
        true => view! { <p class="help">{text("study-thresholds-known")}</p> }.into_any(),
        false => view! { <Note tone=Tone::Warning>{text("study-thresholds")}</Note> }.into_any(),
    };
    let percent = (Measure::ALL.iter())
        .any(|&it| recorded.scales[it] == Some(Scale::Millionths))
        .then(|| view! { <p class="help">{text("history-percent")}</p> });
    let model = RwSignal::new(settings.model);
    let (first, last) = (recorded.samples[0].timestamp, recorded.samples.len() - 1);
    let snapshot = RwSignal::new(last);

    let history = recorded.clone();
    let trace = Source::from(move || history.trace(thresholds.get()));
    let studied = trace.clone();
    let inspected = inspection(Source::from(move || Request::Study {
        trace: studied.get(),
        snapshot: snapshot.get(),
        model: model.get(),
    }));
    // A table may count its time from 0 and not from 1970.
    let clock = if first > DAY { "UTC" } else { "" };
    let subject = Source::from(move || Subject {
        name: name.clone(),
        zero: Some(first - first % DAY),
        clock: clock.into(),
        ..Subject::default()
    });
    let moment = Text::from(move || {
        let time = time_of_day(recorded.samples[snapshot.get()].timestamp).replace("UTC", clock);
        t!(
            "study-moment",
            time = time.trim(),
            at = snapshot.get() + 1,
            of = last + 1
        )
    });
    let slide =
        move |event| snapshot.set(event_target_value(&event).parse().unwrap_or(last).min(last));
    let ranked = Source::from(move || Request::RankTrace(trace.get()));
    view! {
        <div class="forecast study stack">
            <div class="study-fields">
                {threshold(thresholds, Measure::Count)} {threshold(thresholds, Measure::Bytes)}
                <Select label=text("ranking-model") value=move || model.get() choices=settings::models wide=true on_set=move |it| model.set(it) />
            </div>
            {live(origin)} {percent}
            <label class="study-moment">
                {moment}
                <input type="range" min="0" max=last.to_string() value=last.to_string() on:input=slide />
            </label>
            {verdict(inspected)}
            <div class="study-measures">{measures(inspected, subject, 170.0)}</div>
            <Section title=text("ranking-title")>{ranking::table(ranked.clone())}</Section>
        </div>
    }
    .into_any()
}

fn threshold(thresholds: RwSignal<Thresholds>, measure: Measure) -> AnyView {
    let read = move |typed: &str| {
        let mut count = 0_u64;
        match measure {
            Measure::Count => count.read(typed).map(|()| count),
            Measure::Bytes => typed.parse().map(|size: Bytes| size.0),
        }
    };
    let value = move || match measure {
        Measure::Count => thresholds.get().count.to_string(),
        Measure::Bytes => Bytes(thresholds.get().bytes).to_string(),
    };
    let label = text(if measure == Measure::Count {
        "study-count"
    } else {
        "study-size"
    });
    let check = move |typed: &str| Some(value_error(lang(), read(typed).err()?, Input::Count));
    let on_set = move |typed: String| {
        _ = read(&typed).map(|limit| thresholds.update(|it| it[measure] = limit))
    };
    view! { <TextBox label value check wide=true on_set /> }.into_any()
}
