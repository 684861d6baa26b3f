//! The Export menu, and the dialog for NiFi.

use headroom_flow::{Action, Entry, Format, file};
use headroom_nifi::task::{Answer, Task};
use leptos::prelude::*;

use super::{own, perform, set_aside};
use crate::{
    app::{app, text},
    ui::{Button, CopyBox, Icon, Look, Note, Tone, download, file_stem},
};

/// Of the flow as it is configured at the playhead.
pub async fn for_nifi() {
    let document = app().configured.get_untracked();
    let imported = document.is_imported();
    let is_json = (document.source.as_ref())
        .is_some_and(|it| !matches!(it.format, Format::Template | Format::FlowXml));
    let flows = (
        file::compact(&document),
        file::compact(&app().document.get_untracked().in_nifi()),
    );
    let task = Task::Export {
        document: flows.0.clone(),
        in_nifi: flows.1.clone(),
    };
    let (definition, omissions, changes) = match perform(task, &[]).await {
        Ok(Answer::Exported {
            definition,
            omissions,
            changes,
        }) => (definition, omissions, changes.join("\n")),
        outcome => return app().notify(Tone::Error, outcome.err().unwrap_or_default()),
    };
    app().show_wide_dialog(text("export-nifi-title"), move || {
        let definition = definition.clone();
        let on_press = move || download(&format!("{}.nifi.json", file_stem()), "application/json", definition.as_bytes());
        let omissions: Vec<AnyView> = omissions.iter().map(|it| view! { <li>{it.clone()}</li> }.into_any()).collect();
        view! {
            <div class="stack files">
                {imported.then(|| settings(changes.clone(), is_json.then(|| flows.clone())))}
                <p>{text("export-definition-help")}</p>
                <ul class="omissions">{omissions}</ul>
                <div class="row">
                    <Button look=if imported { Look::Plain } else { Look::Primary } icon=Icon::EXPORT label=text("export-download") on_press />
                </div>
            </div>
        }
        .into_any()
    });
}

pub(super) fn list(changes: String) -> AnyView {
    let rows = changes.lines().count().clamp(2, 12) as u32;
    view! { <CopyBox label=text("export-changes") text=changes rows /> }.into_any()
}

/// `flows` are the changed flow and NiFi's, if they came from a file that can be rewritten.
fn settings(changes: String, flows: Option<(String, String)>) -> AnyView {
    let body = match flows {
        _ if changes.is_empty() => view! { <p>{text("export-no-changes")}</p> }.into_any(),
        Some((document, in_nifi)) => own::view(document, in_nifi, changes),
        None => list(changes),
    };
    let (document, now) = (app().document.get_untracked(), app().time.get_untracked());
    let is_later = |it: &Entry| it.time() > now && matches!(it.action, Action::Set { .. });
    let later = (document.script.iter().any(is_later))
        .then(|| view! { <Note tone=Tone::Warning>{text("export-later")}</Note> }.into_any());
    view! {
        <h3>{text("export-changes")}</h3>
        <p class="help">{text("export-changes-help")}</p>
        {later}
        {set_aside::note()}
        {body}
        <h3>{text("export-stand-in")}</h3>
    }
    .into_any()
}
