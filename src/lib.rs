//! Headroom's page.

pub mod app;
pub mod canvas;
pub mod charts;
pub mod diagnosis;
pub mod editor;
pub mod files;
pub mod forecast;
pub mod host;
pub mod keep;
pub mod lesson;
mod page;
pub mod panels;
pub mod timeline;
pub mod ui;
pub mod whatif;
pub mod worker;

pub async fn mount() {
    let speaking = app::load_language().await;
    leptos::mount::mount_to_body(page::root);
    speaking.inspect_err(ui::report_missing_part).ok();
}
