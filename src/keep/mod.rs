//! Keeping work: the scenario file, the share link, embeds, autosave and the list of recent work.

mod address;
mod autosave;
mod embed;
mod handout;
mod listing;
mod opening;
mod recent;
mod share;
mod shelf;

pub use embed::site;
use headroom_flow::file;
use leptos::prelude::*;
pub use listing::show as hand_out_list;
pub use opening::{Resumed, keep_speed, open_link, resume};
pub use recent::recent_item;

use crate::{
    app::{app, text},
    later, t,
    ui::{Button, Icon, Look, Tone, commit_typing, download, file_stem, when},
};

const SAVE: Icon = Icon::line("M4 3.5h9.5l3 3v10h-13v-13zM6.5 3.5v4h6v-4M6.5 16.5v-5h7v5");

/// The header's Save and Share, and the warning when autosave fails.
#[component]
pub fn KeepActions() -> AnyView {
    let warning = || {
        let label = text("keep-unsaved");
        view! {
            <span class="keep-unsaved">
                <Button look=Look::Quiet icon=Icon::WARNING label on_press=recent::show />
            </span>
        }
        .into_any()
    };
    view! {
        {when(|| shelf::trouble().is_some(), warning)}
        <Button look=Look::Quiet icon=SAVE label=text("keep-save") on_press=save />
        <Button look=Look::Quiet icon=Icon::SHARE label=text("share-title") on_press=|| later!(|| share::show()) />
    }
    .into_any()
}

/// Downloads the scenario file.
pub fn save() {
    if !commit_typing() {
        app().notify(Tone::Warning, t!("keep-field-left-out"));
    }
    let text = file::write(&crate::lesson::handed_out());
    let name = format!("{}.{}", file_stem(), file::EXTENSION);
    download(&name, "application/json", text.as_bytes());
    autosave::note_filed();
}
