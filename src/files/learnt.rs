//! What each capture gave, and what the fit has learnt from them all.

use std::{sync::Arc, time::Duration};

use headroom_flow::{
    Document, Id, Measurement, Pattern,
    measurement::{Cost, Load, MeasuredComponent},
};
use leptos::prelude::*;

use super::report::place;
use crate::{
    app::{app, lang, text},
    t,
    timeline::differences,
    ui::{Note, Section, Source, Table, Text, Tone, pager},
};

/// A step that had fewer calls under way than this never came near any ceiling.
const FEW_CALLS: f64 = 0.5;

/// Why the newest reply shows less than it could.
pub(super) fn gaps(measurement: &Measurement) -> Vec<AnyView> {
    let seconds = measurement.seconds();
    let note = |gap| {
        let key = format!("measured-{gap}");
        let words = Text::from(move || t!(&key, age = span(seconds)));
        view! { <Note tone=Tone::Warning>{words}</Note> }.into_any()
    };
    measurement.gaps.iter().copied().map(note).collect()
}

pub(super) fn view() -> AnyView {
    let learnt = (!facts(&app().document.get_untracked()).is_empty())
        .then(|| view! { <Section title=text("measured-learnt")>{learnt()}</Section> }.into_any());
    view! {
        <div class="remarks">
            {learnt}
            <Section title=text("measured-captures")>{captures()}</Section>
        </div>
    }
    .into_any()
}

fn learnt() -> AnyView {
    let document = app().document.get_untracked();
    let count = facts(&document).len();
    let (range, pager) = pager(Source::from(move || count));
    let rows = move || {
        let row = |(id, words): (Id, String)| vec![place(&id), words.into_any()];
        facts(&document).drain(range.get()).map(row).collect()
    };
    let columns = ["kind-PROCESSOR", "measured-fact"].map(text).into();
    view! {
        <Table label=text("measured-learnt") wide=true figures_from=2 columns rows />
        {pager}
    }
    .into_any()
}

fn captures() -> AnyView {
    let document = app().document.get_untracked();
    let rows = move || {
        let row = |it: &Arc<Measurement>| {
            let time = (it.second_of_day).map(|it| lang().clock(Duration::from_secs(it.into())));
            let cells = [
                time.unwrap_or("–".into()),
                gave(it),
                settings(&document, it),
            ];
            cells.map(IntoAny::into_any).into()
        };
        document.measurements.iter().map(row).collect()
    };
    let columns = ["measured-time", "measured-gave", "measured-settings"]
        .map(text)
        .into();
    view! { <Table label=text("measured-captures") wide=true figures_from=3 columns rows /> }
        .into_any()
}

fn span(seconds: f64) -> String {
    lang().duration(Duration::try_from_secs_f64(seconds).unwrap_or_default())
}

fn gave(it: &Measurement) -> String {
    let machine = it.machines.first();
    let parts = [
        Some(t!("measured-status")),
        (it.history > 0.0).then(|| t!("measured-history", span = span(it.history))),
        it.nodes.map(|count| t!("measured-nodes", count = count)),
        it.threads
            .map(|count| t!("measured-threads", count = count)),
        (machine.and_then(|it| it.cores)).map(|count| t!("measured-cores", count = count)),
        (!it.bulletins.is_empty()).then(|| t!("measured-bulletins")),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(", ")
}

/// What has been changed in NiFi since a capture.
fn settings(document: &Document, measurement: &Measurement) -> String {
    const MOST: usize = 4;
    let mut lines = differences(
        &document.as_measured(measurement),
        &document.in_nifi(),
        MOST + 1,
    );
    if lines.len() > MOST {
        lines[MOST] = t!("whatif-more");
    }
    match lines.is_empty() {
        true => t!("measured-same-settings"),
        false => lines.join("; "),
    }
}

fn facts(document: &Document) -> Vec<(Id, String)> {
    let components = document
        .measurements
        .last()
        .into_iter()
        .flat_map(|it| &it.components);
    let mut all = Vec::new();
    for it in components {
        let words = Vec::from_iter(sentences(document, it).into_iter().flatten()).join(" ");
        if !words.is_empty() && document.has(&it.id) {
            all.push((it.id.clone(), words));
        }
    }
    all
}

fn sentences(document: &Document, it: &MeasuredComponent) -> [Option<String>; 5] {
    let learnt = &it.learnt;
    let calls = learnt.calls_seen.filter(|&it| it >= FEW_CALLS);
    let cost = || {
        let workload = &document.component(&it.id)?.processor.as_ref()?.workload;
        let each = span(workload.service_time.secs() + workload.task_time.secs());
        Some(match learnt.cost {
            Cost::OneSize => t!("measured-one-size"),
            Cost::Records => t!(
                "measured-records",
                each = each,
                more = span(workload.record_time.secs())
            ),
            Cost::Bytes => t!(
                "measured-bytes",
                each = each,
                more = span(workload.megabyte_time.secs())
            ),
        })
    };
    [
        learnt.stuck.map(|how| t!(&format!("measured-{how}"))),
        it.load.as_ref().map(load),
        match learnt.ceiling {
            Some(count) => Some(t!("measured-ceiling", count = count)),
            None => calls.map(|it| t!("measured-calls", count = it.round() as u64)),
        },
        (calls.is_some() || learnt.cost != Cost::OneSize)
            .then(cost)
            .flatten(),
        learnt
            .values
            .map(|count| t!("measured-values", count = count)),
    ]
}

fn load(load: &Load) -> String {
    let it = &load.arrivals;
    let key = match (it.pattern, load.peaks) {
        (Pattern::Ramp, _) => "measured-ramp",
        (Pattern::Wave, _) => "measured-wave",
        (_, 1) => "measured-one-peak",
        _ => "measured-bursts",
    };
    t!(
        key,
        rate = lang().rate(it.rate),
        peak = lang().rate(it.peak_rate),
        period = span(it.period.secs()),
        length = span(it.length.secs())
    )
}
