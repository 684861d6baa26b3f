//! What a sweep has found: its progress, a chart with the spread over seeds, and the same as a table.

use headroom_engine::whatif::{Measure, Sweep, SweepPoint, SweepProgress};
use headroom_flow::{Action, Period, edit::Command};
use leptos::prelude::*;

use super::{charts, figure, measure_name};
use crate::{
    app::{Control, app, lang, text},
    files::assumed_note,
    t,
    ui::{Button, Look, Meter, Note, Select, Table, Text, Tone, live, when, words},
};

#[derive(Clone, Default)]
pub(super) struct Results {
    /// Counts the sweeps begun in this dialog.
    pub serial: u32,
    pub sweep: Option<Sweep>,
    pub progress: Option<SweepProgress>,
    pub running: bool,
    /// Why it could not go on, as a sentence. Else empty.
    pub failure: String,
}

impl Results {
    /// Also ends a sweep that is running.
    pub fn clear(&mut self) {
        *self = Self {
            serial: self.serial,
            ..Self::default()
        };
    }

    pub fn points(&self) -> &[SweepPoint] {
        self.progress.as_ref().map_or(&[], |it| &it.points)
    }

    /// The name of the setting that is swept.
    pub fn setting(&self) -> String {
        let document = app().document.get();
        let field = (self.sweep.as_ref()).and_then(|it| document.field(&it.owner, &it.field));
        field
            .map(|it| words::field_label(lang(), &it))
            .unwrap_or_default()
    }
}

pub(super) fn results(outcome: RwSignal<Results>) -> AnyView {
    let empty = || view! { <p class="sweep-empty">{text("sweep-about")}</p> }.into_any();
    let measure = RwSignal::new(Measure::Throughput);
    view! {
        <div class="stack sweep-results">
            {when(move || outcome.read().sweep.is_none(), empty)}
            {when(move || outcome.read().running, move || progress(outcome))}
            <p class="help" role="status">{Text::from(move || status(&outcome.read())).settled()}</p>
            {live(move || warning(&outcome.read()))}
            {when(move || !outcome.read().points().is_empty(), move || findings(outcome, measure))}
        </div>
    }
    .into_any()
}

fn progress(outcome: RwSignal<Results>) -> AnyView {
    let meter = move || {
        let done = outcome.read().progress.as_ref().map_or(0.0, |it| it.done);
        let percent = f64::from(100.0 * done).floor();
        view! { <Meter name=t!("sweep-running") figure=lang().percent(percent) percent /> }
            .into_any()
    };
    let cancel = move || outcome.update(|it| it.running = false);
    view! {
        <div class="sweep-progress">
            {live(meter)} <Button label=text("sweep-cancel") on_press=cancel />
        </div>
    }
    .into_any()
}

fn status(results: &Results) -> String {
    let Some(sweep) = results.sweep.as_ref().filter(|_| !results.running) else {
        return String::new();
    };
    let done: usize = results.points().iter().map(|it| it.runs.len()).sum();
    let all = sweep.values.len() * sweep.seeds as usize;
    let alike = |point: &SweepPoint| point.runs.iter().all(|run| *run == point.runs[0]);
    match done == all {
        false => t!("sweep-stopped", done = done, all = all),
        true if sweep.seeds > 1 && results.points().iter().all(alike) => {
            t!("sweep-alike", count = all)
        }
        true => t!("sweep-done", count = all),
    }
}

fn warning(results: &Results) -> AnyView {
    let until = results
        .sweep
        .as_ref()
        .map(|it| it.until)
        .unwrap_or_default();
    let short = |point: &&SweepPoint| point.runs.iter().any(|run| run.time < until);
    let message = match results.points().iter().find(short) {
        _ if !results.failure.is_empty() => results.failure.clone(),
        Some(point) => t!("sweep-ran-away", value = &point.value),
        None => return ().into_any(),
    };
    view! { <Note tone=Tone::Warning>{message}</Note> }.into_any()
}

fn findings(outcome: RwSignal<Results>, measure: RwSignal<Measure>) -> AnyView {
    let choices = || Vec::from(Measure::ALL.map(|it| (it.code().into(), measure_name(it))));
    let on_set = move |code: String| {
        let chosen = Measure::ALL.into_iter().find(|it| it.code() == code);
        measure.set(chosen.unwrap_or(Measure::Throughput));
    };
    let mut columns = vec![Text::from(move || outcome.read().setting())];
    columns.extend(["sweep-lowest", "sweep-median", "sweep-highest", "sweep-use"].map(text));
    let is_flat = move || {
        let (outcome, measure) = (outcome.read(), measure.get());
        let median = |it: &SweepPoint| Some(figure(measure, Some(it.spread(measure)?.median)));
        let medians: Vec<_> = outcome.points().iter().filter_map(median).collect();
        !outcome.running && medians.len() > 1 && medians.iter().all(|it| *it == medians[0])
    };
    let flat = || view! { <Note>{text("sweep-flat")}</Note> }.into_any();
    let alone = move || {
        let count = outcome.with(|it| Some(it.progress.as_ref()?.alone.as_ref()?.components));
        let Some(count) = count else {
            return ().into_any();
        };
        let message = t!("sweep-alone", count = count);
        view! { <Note>{message}</Note> }.into_any()
    };
    // On a phone they come below the form, out of sight.
    request_animation_frame(|| {
        let results = document().query_selector(".sweep-results").ok().flatten();
        let is_below = |it: &web_sys::Element| {
            it.previous_element_sibling().is_some_and(|form| {
                form.get_bounding_client_rect().top() < it.get_bounding_client_rect().top()
            })
        };
        results.filter(is_below).inspect(|it| it.scroll_into_view());
    });
    let rows = move || {
        let row = |point| row(point, measure.get(), outcome);
        outcome.read().points().iter().map(row).collect()
    };
    view! {
        <Select
            wide=true
            label=text("whatif-measure")
            help=move || t!(&format!("measure-{}-help", measure.get().code()))
            value=move || measure.get().code().to_owned()
            choices
            on_set
        />
        {live(alone)}
        {charts::of_sweep(outcome, measure)}
        {when(is_flat, flat)}
        <Table label=text("sweep-results") columns rows />
        {assumed_note()}
    }
    .into_any()
}

fn row(point: &SweepPoint, measure: Measure, outcome: RwSignal<Results>) -> Vec<AnyView> {
    let spread = point.spread(measure).map(|it| [it.low, it.median, it.high]);
    let value = point.value.clone();
    let on_press = move || {
        let sweep = outcome.read_untracked().sweep.clone();
        sweep
            .into_iter()
            .for_each(|sweep| adopt(sweep, value.clone()));
    };
    let disabled = || !app().allows(&Control::Edit);
    let mut cells = vec![point.value.clone().into_any()];
    cells.extend((0..3).map(|at| figure(measure, spread.map(|it| it[at])).into_any()));
    cells.push(
        view! { <Button look=Look::Link label=text("sweep-use") disabled on_press /> }.into_any(),
    );
    cells
}

/// Gives the flow a value as the sweep ran it: from the start, without timed changes of that field.
fn adopt(Sweep { owner, field, .. }: Sweep, text: String) {
    let document = app().document.get_untracked();
    let timed = document
        .script
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, entry)| {
            entry.target == owner
                && matches!(&entry.action, Action::Set { field: it, .. } if *it == field)
        });
    let mut commands: Vec<_> = timed.map(|(at, _)| Command::Unschedule(at)).collect();
    commands.push(Command::Change {
        at: Period::ZERO,
        target: owner,
        action: Action::Set { field, value: text },
    });
    app().close_dialog();
    app().edit(Command::Several(commands)).ok();
}
