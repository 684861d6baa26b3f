//! Figures: a table, a list of facts and a bar.

use leptos::prelude::*;

use super::{Source, Text, live};

/// A cell is any view: `text.into_any()`. Changed rows are updated in place.
#[component]
pub fn Table(
    #[prop(into)] label: Text,
    columns: Vec<Text>,
    /// From this column on, cells are figures and stand to the right.
    #[prop(default = 1)]
    figures_from: usize,
    /// On a phone, the first cell of a row stands above the others.
    #[prop(optional)]
    wide: bool,
    #[prop(into)] rows: Source<Vec<Vec<AnyView>>>,
) -> AnyView {
    let class = move |at: usize| if at < figures_from { "" } else { "figure" };
    let head = |(at, title): (usize, Text)| view! { <th class=class(at)>{title}</th> }.into_any();
    let heads: Vec<_> = columns.into_iter().enumerate().map(head).collect();
    let cell = move |(at, cell): (usize, AnyView)| view! { <td class=class(at)>{cell}</td> };
    let row = move |cells: Vec<AnyView>| {
        let cells: Vec<_> = cells.into_iter().enumerate().map(cell).collect();
        view! { <tr>{cells}</tr> }
    };
    let rows = move || {
        let rows = rows.get().into_iter();
        rows.map(row).collect::<Vec<_>>().into_any()
    };
    view! {
        <div class=if wide { "table wide" } else { "table" } role="group" tabindex="0" aria-label=label>
            <table>
                <thead>
                    <tr>{heads}</tr>
                </thead>
                <tbody>{live(rows)}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// Names with their values.
#[component]
pub fn Facts(#[prop(into)] facts: Source<Vec<(String, String)>>) -> AnyView {
    let fact =
        |(name, value): (String, String)| view! { <div><dt>{name}</dt><dd>{value}</dd></div> };
    let facts = move || {
        let facts = facts.get().into_iter();
        facts.map(fact).collect::<Vec<_>>().into_any()
    };
    view! { <dl class="facts">{live(facts)}</dl> }.into_any()
}

/// A bar under a name and a figure. The figure says all that the bar does.
#[component]
pub fn Meter(
    name: String,
    figure: String,
    percent: f64,
    /// As CSS writes it. Without it, the bar has the accent colour.
    #[prop(optional)]
    colour: String,
) -> AnyView {
    view! {
        <div class="meter">
            <span>{name}</span>
            <span class="figure">{figure}</span>
            <span class="track">
                <span style:background=colour style:width=format!("{:.1}%", percent.clamp(0.0, 100.0))></span>
            </span>
        </div>
    }
    .into_any()
}
