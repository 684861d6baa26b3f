//! The one-file page and the SCORM package.

use headroom_scene::escape;
use leptos::{prelude::*, task::spawn_local};

use super::Recipe;
use crate::{
    app::{app, text},
    host::{Failure, asset, files},
    t,
    ui::{Button, Icon, Text, download, file_stem, words},
};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Html,
    Scorm,
}

pub fn buttons(recipe: RwSignal<Recipe>) -> AnyView {
    let busy = RwSignal::new(false);
    let problem = RwSignal::new(String::new());
    let button = |format, label| {
        let on_press = move || {
            if busy.get_untracked() {
                return;
            }
            busy.set(true);
            let recipe = recipe.get_untracked();
            spawn_local(async move {
                let failure = export(&recipe, format).await.err();
                let own = |detail: &str| t!("embed-export-failed", detail = detail);
                let message = failure.map(|it| words::failure(&it, &own));
                problem.try_set(message.unwrap_or_default());
                busy.try_set(false);
            });
        };
        view! { <Button icon=Icon::EXPORT label=text(label) on_press /> }.into_any()
    };
    let status = Text::from(move || match busy.get() {
        true => t!("embed-exporting"),
        false => problem.get(),
    });
    view! {
        <h3>{text("embed-files")}</h3>
        <p class="help">{text("embed-files-about")}</p>
        <div class="row">
            {button(Format::Html, "embed-html")}
            {button(Format::Scorm, "embed-scorm")}
            <span class="help" role="status">{status}</span>
        </div>
    }
    .into_any()
}

async fn export(recipe: &Recipe, format: Format) -> Result<(), Failure> {
    let stem = file_stem();
    let is_lesson = app().document.read_untracked().lesson.is_some();
    let scorm = match format {
        Format::Html => "",
        Format::Scorm if is_lesson => r#" data-scorm="lesson""#,
        Format::Scorm => r#" data-scorm="flow""#,
    };
    let (title, query, link) = (escape(&recipe.title), escape(&recipe.query()), &recipe.link);
    let page = String::from_utf8_lossy(&asset("one-file.html").await?)
        .replacen("<title>Headroom", &format!("<title>{title} · Headroom"), 1)
        .replacen(
            "<html",
            &format!(r#"<html data-options="{query}" data-link="{link}"{scorm}"#),
            1,
        );

    match format {
        Format::Html => download(&format!("{stem}.html"), "text/html", page.as_bytes()),
        Format::Scorm => {
            let request = format!("scorm {}", recipe.title);
            let package = files(&request, page.as_bytes()).await?;
            download(&format!("{stem}-scorm.zip"), "application/zip", &package);
        }
    }
    Ok(())
}
