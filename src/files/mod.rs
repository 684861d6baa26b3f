//! Files in and out: opening a flow, its import report, real rates, and export to NiFi.

mod addresses;
mod assumptions;
mod export;
mod folders;
mod gestures;
mod learnt;
mod offered;
mod opening;
mod own;
mod rates;
mod report;
mod set_aside;
mod stopped;

use std::{cell::RefCell, sync::Arc};

pub use assumptions::{assumed_note, correct_button};
pub use export::for_nifi;
pub use gestures::{Drops, click, paste_dialog, pick, pick_folder};
use headroom_flow::{Document, file};
use headroom_nifi::{
    Report,
    task::{Answer, Task},
};
use leptos::prelude::*;
pub use offered::bytes_of;
pub use opening::{open, texts_of};

use crate::{
    app::{app, text},
    host, later, t,
    ui::{Tab, Tabs, words},
};

/// With the value of `App::opened` that it belongs to.
type OfOpenFlow<T> = RefCell<Option<(u32, T)>>;

thread_local! {
    /// The last import's report, with the value of `App::opened` that it belongs to.
    static REPORT: ArcRwSignal<Option<(u32, Arc<Report>)>> = ArcRwSignal::new(None);
    /// The file that the flow came from, and its capture's bulletins as source and text. They can
    /// hold secrets and data, so they stay out of the document and last only as long as the page.
    static ORIGINAL: OfOpenFlow<Arc<[u8]>> = const { RefCell::new(None) };
    static BULLETINS: OfOpenFlow<Vec<(String, String)>> = const { RefCell::new(None) };
}

fn import_report() -> Option<Arc<Report>> {
    let (opened, report) = REPORT.with(|it| it.get())?;
    (opened == app().opened.get()).then_some(report)
}

pub fn has_report() -> bool {
    import_report().is_some()
}

/// Has a worker do a task. An error is a sentence.
async fn perform(task: Task, file: &[u8]) -> Result<Answer, String> {
    let mut request = postcard::to_allocvec(&task).unwrap_or_default();
    request.extend_from_slice(file);
    let lang = app().lang.get_untracked();
    let reply = host::files(&format!("nifi {}", lang.code()), &request).await;
    match reply.map(|bytes| postcard::from_bytes(&bytes)) {
        Ok(Ok(Answer::Refused(sentence))) => Err(sentence),
        Ok(Ok(answer)) => Ok(answer),
        Ok(Err(error)) => Err(t!("files-failed", detail = error.to_string())),
        Err(failure) => Err(words::failure(&failure, &|it| {
            t!("files-failed", detail = it)
        })),
    }
}

fn parse(json: &str) -> Result<Document, String> {
    file::read(json).map_err(|error| words::open_error(&error))
}

/// Opens the dialog about the flow's figures at `report`, `assumptions` or `rates`.
pub fn show(tab: &'static str) {
    later!(|tab: &'static str| {
        app().show_wide_dialog(text("files-title"), move || {
            let mut tabs = vec![
                Tab::new("assumptions", text("files-assumptions"), assumptions::view),
                Tab::new("rates", text("files-rates"), rates::view),
            ];
            if let Some(report) = import_report() {
                tabs.insert(
                    0,
                    Tab::new("report", text("files-report"), move || {
                        report::view(&report)
                    }),
                );
            }
            view! { <div class="files"><Tabs tabs current=RwSignal::new(tab) /></div> }.into_any()
        });
    });
}
