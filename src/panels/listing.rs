//! NiFi's List Queue.

use headroom_engine::protocol::ListedFlowFile;
use headroom_flow::Id;
use leptos::prelude::*;

use super::{
    connection::detail,
    figures::{is_cluster, span},
};
use crate::{
    app::{app, lang, text},
    later, t,
    ui::{Table, Text, words},
};

/// Opens the listing of a connection. It follows the run.
pub fn list_queue(id: &Id) {
    let id = id.clone();
    later!(|id: Id| {
        let (app, named) = (app(), id.clone());
        app.selection.set(vec![id.clone()]);
        let title = move || words::name_of(&named);
        app.show_wide_dialog(title, move || listing(id.clone()));
    });
}

fn listing(id: Id) -> AnyView {
    app().listing.set(true);
    on_cleanup(|| app().listing.set(false));
    let counted = id.clone();
    let summary = Text::from(move || {
        let (shown, queued) =
            detail(&counted).map_or((0, 0), |it| (it.listing.len(), it.status.queued.count));
        t!("list-summary", shown = shown, queued = queued)
    });
    let rows = move || {
        let listing = detail(&id).map(|it| it.listing).unwrap_or_default();
        listing.iter().map(row).collect()
    };
    let columns = [
        "list-position",
        "list-id",
        "list-size",
        "list-age",
        "list-lineage",
        "list-penalty",
        "list-node",
    ];
    let columns = columns[..shown_columns()]
        .iter()
        .map(|key| text(key))
        .collect();
    view! {
        <div class="stack listing">
            <p>{summary}</p>
            <Table label=text("act-list") columns figures_from=2 rows />
        </div>
    }
    .into_any()
}

fn row(file: &ListedFlowFile) -> Vec<AnyView> {
    let id = format!("{:08x}", file.key as u32);
    let cells = [
        file.position.to_string(),
        if file.urgent {
            t!("list-urgent", id = id)
        } else {
            id
        },
        lang().size(file.size),
        span(file.age),
        span(file.lineage_duration),
        if file.penalty_left > 0 {
            span(file.penalty_left)
        } else {
            "—".into()
        },
        (file.node + 1).to_string(),
    ];
    let shown = cells.into_iter().take(shown_columns());
    shown.map(IntoAny::into_any).collect()
}

/// The last is the node.
fn shown_columns() -> usize {
    6 + usize::from(is_cluster())
}
