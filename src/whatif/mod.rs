//! What if: the old future beside the new one, and sweeps.

mod charts;
mod compare;
mod differences;
mod ghost;
mod plan;
mod results;
mod sweep;
mod sweeper;

use std::time::Duration;

pub use ghost::{follow_ghost, ghost, restore_ghost};
use headroom_engine::{
    protocol,
    whatif::{Measure, Reply, Request},
};
use leptos::prelude::*;

use crate::{
    app::{app, lang, text},
    host::{Panel, options},
    t,
    ui::{Button, Icon, Section, Tab, when},
};

const TAB: &str = "whatif";

/// The simulation events for one request: a few hundredths of a second.
const BUDGET: u64 = 150_000;

/// The inspector's tab for the whole flow.
pub fn tab() -> Tab {
    Tab::new(TAB, text("whatif-title"), panel)
}

fn panel() -> AnyView {
    let outcome = compare::watch();
    view! {
        <Section title=text("whatif-comparison")>{compare::comparison(outcome)}</Section>
        <Section title=text("whatif-charts")>{charts::charts(outcome)}</Section>
    }
    .into_any()
}

/// Appears beside the timeline once there is an old future, and leads to the comparison.
pub fn compare_button() -> AnyView {
    let show = || {
        let app = app();
        app.selection.set(Vec::new());
        app.tab.set(TAB);
        app.inspector_open.set(true);
    };
    when(
        || options().shows(Panel::Inspector) && ghost().is_some(),
        move || {
            view! { <Button icon=Icon::CHART label=text("whatif-compare") on_press=show /> }
                .into_any()
        },
    )
}

async fn ask(request: Request) -> Option<Reply> {
    match app().ask(protocol::Request::WhatIf(request)).await {
        protocol::Reply::WhatIf(reply) => Some(reply),
        _ => None,
    }
}

fn measure_name(measure: Measure) -> String {
    t!(&format!("measure-{}", measure.code()))
}

/// A measure's value in its unit.
fn figure(measure: Measure, value: Option<f64>) -> String {
    match (measure, value) {
        (_, None) => "—".into(),
        (Measure::Throughput, Some(rate)) => lang().rate(rate),
        (Measure::Latency | Measure::BackPressure, Some(seconds)) => {
            lang().duration(Duration::try_from_secs_f64(seconds).unwrap_or_default())
        }
        (_, Some(count)) => lang().count(count.round() as u64),
    }
}
