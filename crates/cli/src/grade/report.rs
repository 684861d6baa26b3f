//! Marks as people read them in a terminal.

use headroom_class::{Column, Row, Sheet, Task, Work};
use headroom_text::{Lang, tr};

use crate::output::{plain, table};

fn score(work: &Work, lang: Lang) -> String {
    (work.score()).map_or("?".into(), |it| lang.percent(it.into()))
}

pub fn one(work: &Work, lang: Lang) -> String {
    let word = |met| lang.text(if met { "lesson-met" } else { "lesson-unmet" });
    let mut lines = vec![work.lesson().title.get(lang.code()).to_owned()];
    lines.extend((!work.marks.learner.is_empty()).then(|| work.name()));
    for verdict in &work.marks.goals {
        let title = work.step_title(verdict.step, lang);
        lines.push(format!("[{}] {title}", word(verdict.met)));
        let checks = work.checks(verdict, lang).into_iter();
        lines.extend(checks.map(|(met, sentence)| format!("  [{}] {sentence}", word(met))));
    }
    lines.push(match work.refusal(lang) {
        Some(reason) => tr!(lang, "grade-refused", reason = reason),
        None if work.score().is_none() => lang.text("class-no-key"),
        None => tr!(
            lang,
            "grade-score",
            right = work.right_answers(),
            asked = work.marks.questions.len(),
            score = score(work, lang)
        ),
    });
    Vec::from_iter(lines.iter().map(|it| plain(it))).join("\n")
}

pub fn class(sheets: &[Sheet], lang: Lang) -> String {
    Vec::from_iter(sheets.iter().map(|it| sheet(it, lang))).join("\n\n")
}

fn sheet(sheet: &Sheet, lang: Lang) -> String {
    let mut heads = vec![lang.text("class-learner"), lang.text("class-score")];
    heads.extend(sheet.columns.iter().map(|&it| sheet.heading(it, lang)));
    heads.push(lang.text("class-values"));
    let mut rows = vec![heads];
    rows.extend(sheet.rows.iter().map(|it| row(it, &sheet.columns, lang)));

    let (first, learners) = (sheet.first(), sheet.counted().count());
    let mut lines = vec![
        plain(first.lesson().title.get(lang.code())),
        tr!(
            lang,
            "class-passed",
            part = sheet.passed(),
            whole = learners
        ),
        table(&rows, 1..2),
    ];
    for &column in sheet.columns.iter().filter(|it| it.task == Task::Question) {
        let wrong = sheet.wrong_answers(column, lang);
        let title = plain(&first.step_title(column.step, lang));
        let heading = format!("\n{} · {title}", sheet.heading(column, lang));
        lines.extend((!wrong.is_empty()).then_some(heading));
        for it in wrong {
            let count = tr!(
                lang,
                "lesson-part",
                part = it.learners.len(),
                whole = learners
            );
            lines.push(format!("  ✗ {count}: {}", plain(&it.words)));
        }
    }
    lines.join("\n")
}

fn row(row: &Row, columns: &[Column], lang: Lang) -> Vec<String> {
    let work = row.work;
    let name = match row.hand_ins {
        1 => work.name(),
        count => format!("{} (×{count})", work.name()),
    };
    let mut cells = vec![name, score(work, lang)];
    cells.extend(columns.iter().map(|it| match it.mark(work) {
        Some(true) => "✓".into(),
        Some(false) => "✗".into(),
        None => "–".into(),
    }));
    cells.push(match work.refusal(lang) {
        Some(reason) => tr!(lang, "grade-refused", reason = reason),
        None => work.tried(lang),
    });
    cells
}
