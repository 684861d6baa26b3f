//! The dialog in which a trainer puts lessons together, and hands them out as one.

use headroom_flow::{Document, file, lesson::MAX_LESSONS, link::Link};
use leptos::{html, prelude::*, task::spawn_local};
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlInputElement};

use super::{embed, handout, share};
use crate::{
    app::{app, learning, text},
    host::bundled,
    lesson::COURSE,
    t,
    ui::{Button, Icon, IconButton, Note, Select, TextBox, Tone, live, when, words},
};

/// No lesson that fits a list is larger.
const MAX_FILE: f64 = 16e6;

thread_local! {
    /// The title and the lessons. They outlast the dialog, so that the next lesson can be written.
    static DRAFT: (ArcRwSignal<String>, ArcRwSignal<Vec<Document>>) = Default::default();
}

fn title() -> ArcRwSignal<String> {
    DRAFT.with(|it| it.0.clone())
}

fn lessons() -> ArcRwSignal<Vec<Document>> {
    DRAFT.with(|it| it.1.clone())
}

fn name(document: &Document) -> String {
    learning::title_of(document).unwrap_or_else(|| t!("lesson-untitled"))
}

pub fn show() {
    app().show_wide_dialog(text("list-make"), view);
}

/// A lesson that is there already is replaced, as it may have been edited since.
fn add(document: &Document) -> Result<(), String> {
    let id = |it: &Document| it.lesson.as_ref().map(|it| it.id.clone());
    let own = id(document).ok_or_else(|| t!("list-no-lesson"))?;
    let lessons = lessons();
    let mut all = lessons.write();
    match all.iter().position(|it| id(it).as_ref() == Some(&own)) {
        Some(at) => all[at] = document.unattempted(),
        None if all.len() < MAX_LESSONS => all.push(document.unattempted()),
        None => return Err(t!("list-too-long", count = MAX_LESSONS)),
    }
    Ok(())
}

async fn add_file(picked: &File) -> Result<(), String> {
    if picked.size() > MAX_FILE {
        return Err(t!("list-no-lesson"));
    }
    let content = JsFuture::from(picked.text()).await.ok();
    let content = content.and_then(|it| it.as_string()).unwrap_or_default();
    let document = match Link::read(&content) {
        Ok(link) => link.document,
        Err(_) => file::read(&content).map_err(|error| words::open_error(&error))?,
    };
    add(&document)
}

fn view() -> AnyView {
    let (value, on_set) = (|| title().get(), |text| title().set(text));
    let rows = live(|| {
        let all = lessons().get();
        let rows = all
            .iter()
            .enumerate()
            .map(|(at, it)| row(at, it, all.len()));
        rows.collect::<Vec<_>>().into_any()
    });
    let has_own = || lessons().read().iter().any(handout::is_master);
    view! {
        <div class="list-maker">
            <div class="stack">
                <TextBox label=text("list-name") value wide=true on_set />
                <ol>{rows}</ol>
                {adders()}
            </div>
            <div class="stack">{when(has_own, handout::choice)} {live(offer)}</div>
        </div>
    }
    .into_any()
}

fn row(at: usize, document: &Document, count: usize) -> AnyView {
    let swap = |with: usize| move || lessons().write().swap(at, with);
    let remove = move || drop(lessons().write().remove(at));
    let name = name(document);
    view! {
        <li>
            <span>{format!("{}. {name}", at + 1)}</span>
            <IconButton icon=Icon::UP label=t!("list-up", name = &name) disabled=at == 0 on_press=swap(at.saturating_sub(1)) />
            <IconButton icon=Icon::DOWN label=t!("list-down", name = &name) disabled=at + 1 == count on_press=swap(at + 1) />
            <IconButton icon=Icon::DELETE label=t!("list-remove", name = &name) on_press=remove />
        </li>
    }
    .into_any()
}

fn adders() -> AnyView {
    let (course, problems) = (RwSignal::new(Vec::new()), RwSignal::new(Vec::new()));
    spawn_local(async move {
        for name in COURSE {
            match bundled("lessons", name).await {
                Ok(document) => course.try_update(|it| it.push(document)),
                Err(_) => problems
                    .try_set(vec![t!("lesson-missing", name = name)])
                    .map(drop),
            };
        }
    });
    // The first line's value changes with each lesson that is added, which brings the list back to it.
    let none = || format!("none of {}", lessons().read().len());
    let choices = move || {
        let all = course.get().into_iter().enumerate();
        let all = all.filter(|it| !lessons().read().contains(&it.1));
        let all = all.map(|(at, it)| (at.to_string(), format!("{}. {}", at + 1, name(&it))));
        [(none(), t!("list-choose"))]
            .into_iter()
            .chain(all)
            .collect::<Vec<_>>()
    };
    let added = move |document: &Document| problems.set(add(document).err().into_iter().collect());
    let on_set = move |at: String| {
        let document = at
            .parse()
            .ok()
            .and_then(|at: usize| course.get_untracked().into_iter().nth(at));
        document.iter().for_each(added);
    };
    let picker = NodeRef::<html::Input>::new();
    let picked = move |event| {
        let input: HtmlInputElement = event_target(&event);
        let files = Vec::from_iter((0..).map_while(|at| input.files()?.get(at)));
        input.set_value("");
        spawn_local(async move {
            let mut refused = Vec::new();
            for file in files {
                refused.extend(
                    add_file(&file)
                        .await
                        .err()
                        .map(|it| format!("{}: {it}", file.name())),
                );
            }
            problems.try_set(refused);
        });
    };
    let open = app().document.get_untracked();
    let add_open = open.lesson.is_some().then(|| {
        view! { <Button icon=Icon::PLUS label=text("list-add-open") on_press=move || added(&open) /> }
    });
    let pick = move || picker.get_untracked().into_iter().for_each(|it| it.click());
    let told = live(move || {
        let note = |problem: String| view! { <Note tone=Tone::Warning>{problem}</Note> };
        Vec::from_iter(problems.get().into_iter().map(note)).into_any()
    });
    view! {
        <Select label=text("list-add-course") value=none choices wide=true on_set />
        <div class="row">
            {add_open}
            <Button icon=Icon::OPEN label=text("list-add-files") on_press=pick />
            <input type="file" multiple hidden node_ref=picker on:change=picked />
        </div>
        <div class="stack" role="alert">{told}</div>
    }
    .into_any()
}

fn offer() -> AnyView {
    let (title, lessons) = (title().get(), lessons().get());
    if lessons.is_empty() {
        return view! { <p class="help">{text("list-empty")}</p> }.into_any();
    }
    let own = lessons.iter().filter(|it| handout::is_master(it));
    let warnings = Vec::from_iter(own.cloned().map(handout::warnings));
    let copies = lessons.iter().map(|it| handout::copy(it, false)).collect();
    let fragment = handout::fragment(title.clone(), copies);
    let link = live(move || match fragment.get() {
        Some(fragment) => share::offer(text("list-about"), &fragment, None),
        None => ().into_any(),
    });
    let title = if title.trim().is_empty() {
        t!("list-title")
    } else {
        title
    };
    view! { {warnings} {link} {embed::list_files(title, lessons)} }.into_any()
}
