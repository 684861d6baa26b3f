//! One lesson's results: learners by questions and goals, and what went wrong most.

use headroom_class::{Column, Row, Sheet, Task, Work};
use headroom_flow::lesson::{Forbidden, Words};
use leptos::prelude::*;

use crate::{
    app::{lang, text},
    lesson::{
        parts::{block, heading, line, link, note, said},
        prose::prose,
    },
    t,
    ui::{Icon, Table, Text, Tone},
};

pub fn view(sheet: &Sheet) -> AnyView {
    let (first, learners) = (sheet.first(), sheet.counted().count());
    let passed = t!("class-passed", part = sheet.passed(), whole = learners);
    let title = said(&first.lesson().title);
    let mut parts = vec![block(
        "class-head",
        vec![heading(title.clone()), line("help", passed.into())],
    )];
    parts.extend(doubt(sheet).map(|key| {
        let choose = link(text("class-choose-lesson"), super::pick_lesson.into());
        note(Tone::Warning, vec![line("", text(key)), choose])
    }));
    let twice = sheet.rows.iter().filter(|it| it.counts && it.hand_ins > 1);
    let twice = Vec::from_iter(twice.map(|it| it.work.name())).join(", ");
    if !twice.is_empty() {
        parts.push(note(
            Tone::Info,
            vec![line("", t!("class-twice", names = twice).into())],
        ));
    }
    let tasks = sheet.columns.iter().map(|&it| task(sheet, it, learners));
    parts.push(block("class-tasks", tasks.collect()));
    parts.push(table(sheet, title));
    block("stack class-sheet", parts)
}

/// Why the trainer's own file is needed, if it is.
fn doubt(sheet: &Sheet) -> Option<&'static str> {
    let is_altered = |it: &Row| it.work.marks.refused == Some(Forbidden::LessonAltered);
    match sheet.first() {
        first if !first.lesson().has_key() => Some("class-no-key"),
        first if !first.verified => Some("class-unverified"),
        _ => sheet
            .rows
            .iter()
            .all(is_altered)
            .then_some("class-other-lesson"),
    }
}

/// How the class did on a question or a goal.
fn task(sheet: &Sheet, column: Column, learners: usize) -> AnyView {
    let (first, right) = (sheet.first(), sheet.right(column));
    let step = &first.lesson().steps[column.step];
    let (words, key) = match column.task {
        Task::Question => (step.question.as_ref().map(|it| &it.text), "class-right"),
        Task::Goal => (step.goal.as_ref().map(|it| &it.text), "class-met"),
    };
    let title = format!(
        "{} · {}",
        sheet.heading(column, lang()),
        first.step_title(column.step, lang())
    );
    let mut parts = vec![line("lesson-verdict", title.into())];
    parts.extend(words.map(prose));
    if column.task == Task::Goal || first.lesson().has_key() {
        let share = format!("{}%", 100 * right / learners);
        parts.push(
            view! { <div class="class-share"><span style:width=share></span></div> }.into_any(),
        );
        parts.push(line("help", t!(key, part = right, whole = learners).into()));
    }
    for it in sheet.wrong_answers(column, lang()).into_iter().take(3) {
        let count = t!("class-wrong-count", count = it.learners.len());
        let words = Words {
            en: it.words,
            ..Words::default()
        };
        let parts_of_it = vec![line("class-count", count.into()), prose(&words)];
        parts.push(block("class-wrong", parts_of_it));
    }
    block("class-task", parts)
}

fn table(sheet: &Sheet, label: Text) -> AnyView {
    let headings = Vec::from_iter(sheet.columns.iter().map(|&it| sheet.heading(it, lang())));
    let mut columns = vec![text("class-learner"), text("class-score")];
    columns.extend(headings.into_iter().map(Text::from));
    columns.push(text("class-values"));
    let own = |it: &Row| (it.work.clone(), it.hand_ins, it.counts);
    let (works, tasks) = (
        Vec::from_iter(sheet.rows.iter().map(own)),
        sheet.columns.clone(),
    );
    let rows = move || {
        let row = |(work, hand_ins, counts): &(Work, usize, bool)| {
            let score = (work.score()).map_or("?".into(), |it| lang().percent(it.into()));
            let mut cells = vec![learner(work, *hand_ins, *counts), score.into_any()];
            cells.extend(tasks.iter().map(|&it| cell(work, it)));
            cells.push(values(work));
            cells
        };
        Vec::from_iter(works.iter().map(row))
    };
    view! { <Table label columns figures_from=usize::MAX rows /> }.into_any()
}

fn learner(work: &Work, hand_ins: usize, counts: bool) -> AnyView {
    let name = Text::from(work.name());
    let mut parts = vec![match work.marks.refused {
        Some(_) => line("", name),
        None => {
            let work = work.clone();
            link(name, (move || super::replay(&work)).into())
        }
    }];
    if hand_ins > 1 {
        let key = if counts { "class-best" } else { "class-other" };
        parts.push(line("help", t!(key, source = &work.source).into()));
    }
    block("class-learner", parts)
}

fn cell(work: &Work, column: Column) -> AnyView {
    let given = (column.given(work)).map(|it| work.answer(column.step, it, lang()));
    let (class, icon, key) = match (column.task, column.mark(work)) {
        (Task::Question, Some(true)) => ("class-mark right", Icon::CHECK, "lesson-right"),
        (Task::Question, Some(false)) => ("class-mark wrong", Icon::CLOSE, "class-wrong"),
        (Task::Goal, Some(true)) => ("class-mark right", Icon::CHECK, "lesson-met"),
        (Task::Goal, Some(false)) => ("class-mark wrong", Icon::CLOSE, "lesson-unmet"),
        (_, None) => ("class-mark", Icon::MINUS, "class-unmarked"),
    };
    let goal =
        (work.marks.goals.iter()).find(|it| column.task == Task::Goal && it.step == column.step);
    let checks = goal.into_iter().flat_map(|it| work.checks(it, lang()));
    let lines = [t!(key)]
        .into_iter()
        .chain(given)
        .chain(checks.map(|it| it.1));
    let said = Vec::from_iter(lines).join("\n");
    view! { <span class=class role="img" title=said.clone() aria-label=said>{icon.view()}</span> }
        .into_any()
}

fn values(work: &Work) -> AnyView {
    if let Some(reason) = work.refusal(lang()) {
        return line("class-refused", t!("grade-refused", reason = reason).into());
    }
    let settings = work.settings(lang()).into_iter().map(|it| {
        let (label, values) = (format!("{}: ", it.label), it.values(lang()));
        view! { <p><span class="help">{label}</span> {values}</p> }.into_any()
    });
    block("class-values", settings.collect())
}
