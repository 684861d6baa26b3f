//! The one-file page and the SCORM package.

use headroom_flow::{
    Document, Period,
    lesson::{Item, List},
    link::Link,
};
use headroom_scene::escape;
use leptos::{prelude::*, task::spawn_local};

use super::Recipe;
use crate::{
    app::{app, learning, text},
    host::{Failure, asset, files},
    keep::handout,
    t,
    ui::{Button, Icon, Note, Source, Text, download, stem_of, when, words},
};

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Html,
    Scorm,
}

/// What goes into a file.
#[derive(Clone)]
struct Contents {
    title: String,
    query: String,
    /// The fragment that opens a flow. It is empty where the query or the lessons say what opens.
    link: String,
    /// As the author has them.
    lessons: Vec<Document>,
}

pub fn buttons(recipe: RwSignal<Recipe>) -> AnyView {
    let contents = move || {
        let (recipe, open) = (recipe.get(), app().document.get());
        Contents {
            query: recipe.query(),
            lessons: Vec::from_iter(open.lesson.is_some().then(|| open.unattempted())),
            title: recipe.title,
            link: recipe.link,
        }
    };
    offer("embed-files-about", contents.into())
}

pub fn list_files(title: String, lessons: Vec<Document>) -> AnyView {
    if super::site().is_none() {
        return ().into_any();
    }
    let contents = Contents {
        title,
        query: "panels=controls,timeline,inspector".into(),
        link: String::new(),
        lessons,
    };
    offer("list-files-about", (move || contents.clone()).into())
}

fn offer(about: &'static str, contents: Source<Contents>) -> AnyView {
    let busy = RwSignal::new(false);
    let problem = RwSignal::new(String::new());
    let button = |format, label| {
        let contents = contents.clone();
        let on_press = move || {
            if busy.get_untracked() {
                return;
            }
            busy.set(true);
            let contents = untrack(|| contents.get());
            spawn_local(async move {
                let failure = export(&contents, format).await.err();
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
    let buttons = vec![
        button(Format::Html, "embed-html"),
        button(Format::Scorm, "embed-scorm"),
    ];
    let has_assignment = move || {
        contents
            .get()
            .copies(Format::Html)
            .iter()
            .any(is_assignment)
    };
    view! {
        <h3>{text("embed-files")}</h3>
        <p class="help">{text(about)}</p>
        <div class="row">{buttons} <span class="help" role="status">{status}</span></div>
        {when(has_assignment, || view! { <Note>{text("handout-scorm")}</Note> }.into_any())}
    }
    .into_any()
}

fn is_assignment(document: &Document) -> bool {
    (document.lesson.as_ref()).is_some_and(|it| it.is_assignment())
}

impl Contents {
    fn copies(&self, format: Format) -> Vec<Document> {
        let copy = |it| handout::copy(it, format == Format::Scorm);
        self.lessons.iter().map(copy).collect()
    }

    /// A file has room for whole lessons, and so need not hold those that they were made from.
    fn fragment(&self, copies: &[Document]) -> String {
        match copies {
            [] => self.link.clone(),
            [only] => Link::new(only.clone(), Period::ZERO).fragment(),
            several => {
                let items = several.iter().map(|it| Item::new(it, None)).collect();
                let title = self.title.clone();
                List { title, items }.fragment()
            }
        }
    }
}

/// Takes out of the page each packed file whose path begins so. `scripts/finish-site.js` packs them.
fn leave_out(page: &mut String, path: &str) -> Option<()> {
    loop {
        let start = page.find(&format!("\"{path}"))?;
        let (closing_quote, _) = page[start..].match_indices('"').nth(3)?;
        let end = start + closing_quote + 1;
        page.replace_range(start..end + usize::from(page[end..].starts_with(',')), "");
    }
}

async fn export(contents: &Contents, format: Format) -> Result<(), Failure> {
    let copies = untrack(|| contents.copies(format));
    let assignments = copies.iter().filter(|it| is_assignment(it));
    let lessons = assignments.filter_map(|it| it.lesson.as_ref());
    // Someone's copy of an assignment has no right answers to put into a package.
    if format == Format::Scorm && !lessons.clone().all(|it| it.has_key()) {
        return Err(Failure::Stopped(t!("handout-no-key")));
    }
    let mut page = String::from_utf8_lossy(&asset("one-file.html").await?).into_owned();
    for base in lessons.filter_map(|it| it.based_on.as_ref()) {
        for folder in ["lessons", "lessons/earlier"] {
            leave_out(&mut page, &format!("{folder}/{}.", base.id));
        }
    }
    let scorm = match format {
        Format::Html => "",
        Format::Scorm if copies.is_empty() => r#" data-scorm="flow""#,
        Format::Scorm => r#" data-scorm="lesson""#,
    };
    let (title, query) = (escape(&contents.title), escape(&contents.query));
    let link = contents.fragment(&copies);
    let page = page
        .replacen("<title>Headroom", &format!("<title>{title} · Headroom"), 1)
        .replacen(
            "<html",
            &format!(r#"<html data-options="{query}" data-link="{link}"{scorm}"#),
            1,
        );

    let stem = stem_of(&contents.title);
    match format {
        Format::Html => download(&format!("{stem}.html"), "text/html", page.as_bytes()),
        Format::Scorm => {
            let name = |it| learning::title_of(it).unwrap_or_else(|| contents.title.clone());
            let mut titles = vec![contents.title.clone()];
            titles.extend(copies.iter().map(name));
            let titles = Vec::from_iter(titles.iter().map(|it| it.replace('\n', " ")));
            let package = files(&format!("scorm {}", titles.join("\n")), page.as_bytes()).await?;
            download(&format!("{stem}-scorm.zip"), "application/zip", &package);
        }
    }
    Ok(())
}
