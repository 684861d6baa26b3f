//! The Export menu, and the dialog for NiFi.

use headroom_flow::{Action, Entry, file};
use headroom_nifi::task::{Answer, Task};
use leptos::prelude::*;

use super::{perform, set_aside};
use crate::{
    app::{app, text},
    ui::{Button, CopyBox, Icon, Look, Note, Tone, download, file_stem},
};

/// Of the flow as it is configured at the playhead.
pub async fn for_nifi() {
    let document = app().configured.get_untracked();
    let imported = document.is_imported();
    let task = Task::Export {
        document: file::compact(&document),
        in_nifi: file::compact(&app().document.get_untracked().in_nifi()),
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
                {imported.then(|| settings(changes.clone()))}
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

fn settings(changes: String) -> AnyView {
    let rows = changes.lines().count().clamp(2, 12) as u32;
    let list = match changes.is_empty() {
        true => view! { <p>{text("export-no-changes")}</p> }.into_any(),
        false => view! { <CopyBox label=text("export-changes") text=changes rows /> }.into_any(),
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
        {list}
        <h3>{text("export-stand-in")}</h3>
    }
    .into_any()
}
