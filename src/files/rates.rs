//! Real rates: how to get a status reply, and what came of adding it.

use std::sync::Arc;

use headroom_flow::{Id, Measurement, file};
use headroom_nifi::task::{Answer, Task};
use headroom_workload::{Compared, Comparison};
use leptos::{prelude::*, task::spawn_local};

use super::{
    BULLETINS, addresses,
    gestures::{paste_dialog, pick, pick_folder},
    learnt, perform,
    report::{place, places},
    set_aside,
};
use crate::{
    app::{Control, app, lang, text},
    t,
    ui::{Button, Icon, Look, Note, Section, Source, Table, Text, Tone, live, pager},
};

const MOST_BULLETINS: usize = 50;

pub(super) fn view() -> AnyView {
    let locked = || !app().allows(&Control::Open);
    view! {
        <div class="stack">
            {bulletins()}
            {comparison()}
            <p>{text("files-rates-help")}</p>
            {addresses::view()}
            <div class="row">
                <Button icon=Icon::OPEN label=text("files-add-status") disabled=locked on_press=pick />
                <Button label=text("files-pick-folder") disabled=locked on_press=pick_folder />
                <Button label=text("files-paste") disabled=locked on_press=paste_dialog />
            </div>
        </div>
    }
    .into_any()
}

fn bulletins() -> Option<AnyView> {
    let (opened, all) = BULLETINS.with_borrow(Clone::clone)?;
    let item = |(source, message): &(String, String)| {
        view! { <li><strong>{source.clone()}</strong> <samp>{message.clone()}</samp></li> }
            .into_any()
    };
    (opened == app().opened.get_untracked() && !all.is_empty()).then(|| {
        view! {
            <Section title=text("capture-bulletins")>
                <ul class="bulletins">{Vec::from_iter(all.iter().take(MOST_BULLETINS).map(item))}</ul>
                <p class="help">{text("capture-bulletins-help")}</p>
            </Section>
        }
        .into_any()
    })
}

pub(super) fn matched(measurement: &Measurement) -> String {
    let matched = measurement.matched();
    t!(
        "files-matched",
        matched = matched,
        all = matched + measurement.unmatched.len()
    )
}

/// The newest measurement, and what the simulation makes of NiFi's own settings beside it.
fn comparison() -> Option<AnyView> {
    let document = app().document.get_untracked();
    let measurement = document.measurements.last()?.clone();
    let compared = RwSignal::new(None);
    spawn_local(async move {
        let answer = perform(Task::Compare(file::compact(&document.in_nifi())), &[]).await;
        compared.try_set(Some(match answer {
            Ok(Answer::Compared(comparison)) => Ok(comparison),
            answer => Err(answer.err().unwrap_or_default()),
        }));
    });
    Some(live(move || match compared.get() {
        None => view! { <progress aria-label=text("files-comparison")></progress> }.into_any(),
        Some(Ok(comparison)) => untrack(|| outcome(measurement.clone(), comparison)),
        Some(Err(error)) => view! { <Note tone=Tone::Error>{error}</Note> }.into_any(),
    }))
}

fn outcome(measurement: Arc<Measurement>, comparison: Comparison) -> AnyView {
    let Comparison {
        rows: pairs,
        places: unlike,
    } = comparison;
    let list = |key: &'static str, named: Vec<(Id, String)>| {
        let count = named.len();
        let title = move || format!("{} ({})", t!(key), lang().count(count as u64));
        (count > 0)
            .then(|| view! { <Section title folded=true>{places(&named)}</Section> }.into_any())
    };
    let ids = |ids: &[Id]| ids.iter().map(|id| (id.clone(), String::new())).collect();
    let capped = measurement.components.iter().filter(|it| it.learnt.capped);
    let lists = [
        list(
            "files-capped",
            ids(&Vec::from_iter(capped.map(|it| it.id.clone()))),
        ),
        list("files-unmatched", ids(&measurement.unmatched)),
        list(
            "files-strangers",
            measurement
                .extra_entries
                .iter()
                .map(|name| (Id::default(), name.clone()))
                .collect(),
        ),
    ];
    let (missed, count) = (measurement.unmatched.len(), pairs.len());
    let gaps = learnt::gaps(&measurement);
    let summary = Text::from(move || matched(&measurement));
    let doubt = (!unlike.is_empty()).then(|| {
        let named = move || {
            let named = unlike.iter().map(|it| {
                let [measured, simulated] = it.rates.map(|it| lang().rate(it));
                let words = t!("measured-apart", measured = measured, simulated = simulated);
                (it.component.clone(), words)
            });
            places(&Vec::from_iter(named))
        };
        view! { <Note tone=Tone::Warning><div>{text("measured-not-reproduced")} {live(named)}</div></Note> }.into_any()
    });
    let play = || {
        app().close_dialog();
        app().play();
    };

    let (range, pager) = pager(Source::from(move || count));
    // The fullest first, and then the busiest.
    let weight = |at: usize| {
        let Compared { queued, input, .. } = &pairs[at];
        (
            (
                u64::MAX - queued[0].max(queued[1]),
                u64::MAX - input[0].to_bits(),
            ),
            at,
        )
    };
    let mut order: Vec<_> = (0..count).map(weight).collect();
    order.sort_unstable();
    let rows = move || {
        let row = |row: &Compared| {
            let rates = row.input.into_iter().chain(row.output);
            let figures =
                (rates.map(|it| lang().brief(it))).chain(row.queued.map(|it| lang().count(it)));
            std::iter::once(place(&row.connection))
                .chain(figures.map(IntoAny::into_any))
                .collect()
        };
        let shown = order[range.get()].iter();
        shown.map(|it| row(&pairs[it.1])).collect()
    };
    let columns = [
        "kind-connection",
        "files-in-measured",
        "files-in-simulated",
        "files-out-measured",
        "files-out-simulated",
        "files-queued-measured",
        "files-queued-simulated",
    ];
    view! {
        <Note tone=if missed == 0 { Tone::Success } else { Tone::Warning }>
            <span>{summary} " " <Button look=Look::Link label=text("files-run-on") on_press=play /></span>
        </Note>
        {set_aside::note()}
        {gaps}
        {doubt}
        {learnt::view()}
        <div class="remarks">{Vec::from(lists)}</div>
        <Table label=text("files-comparison") wide=true columns=columns.map(text).into() rows />
        {pager}
        <p class="help">{text("files-comparison")}</p>
        <h3>{text("files-newer-status")}</h3>
    }
    .into_any()
}
