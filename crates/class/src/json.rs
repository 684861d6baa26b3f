//! Marks for programs. `docs/teaching.md` lists the keys.

use headroom_engine::goals::{Marked, Verdict};
use headroom_flow::lesson::{Answer, Touch};
use headroom_text::Lang;
use serde_json::{Value, json};

use crate::{Class, Column, Row, Setting, Sheet, Task, Unread, Work, WrongAnswer};

fn answer(answer: Answer, words: &str) -> Value {
    match answer {
        Answer::Choice(id) => json!({"choice": id, "text": words}),
        Answer::Number { number } => json!({"number": number, "text": words}),
    }
}

impl Row<'_> {
    pub fn json(&self, lang: Lang) -> Value {
        let (work, marks) = (self.work, &self.work.marks);
        let question = |it: &Marked| {
            let said = |said| answer(said, &work.answer(it.step, said, lang));
            json!({
                "step": it.step + 1,
                "title": work.step_title(it.step, lang),
                "given": it.given.map(said),
                "key": it.key.map(said),
                "right": it.key.map(|_| it.right),
            })
        };
        let setting = |it: Setting| {
            json!({
                "target": it.target,
                "touch": it.touch,
                "field": (it.touch == Touch::Field).then_some(&it.field),
                "label": it.label,
                "value": (!it.last.is_empty()).then(|| it.last.join(", ")),
                "tried": it.earlier,
            })
        };
        let refused = marks.refused.as_ref().zip(work.refusal(lang));
        json!({
            "lesson": work.lesson().id,
            "learner": marks.learner,
            "source": work.source,
            "handIns": self.hand_ins,
            "best": self.counts,
            "verified": work.verified,
            "refused": refused.map(|(it, message)| json!({"code": it.code(), "message": message})),
            "variant": marks.variant,
            "goals": Value::from_iter(marks.goals.iter().map(|it| goal(work, it, lang))),
            "answers": {"right": work.right_answers(), "asked": marks.questions.len()},
            "questions": Value::from_iter(marks.questions.iter().map(question)),
            "values": Value::from_iter(work.settings(lang).into_iter().map(setting)),
            "changes": marks.changes,
            "score": work.score(),
            "passed": marks.passed,
        })
    }
}

fn goal(work: &Work, verdict: &Verdict, lang: Lang) -> Value {
    let checks = work
        .checks(verdict, lang)
        .into_iter()
        .zip(&verdict.readings);
    let checks = checks.map(
        |((met, message), reading)| json!({"met": met, "reading": reading, "message": message}),
    );
    json!({
        "step": verdict.step + 1,
        "title": work.step_title(verdict.step, lang),
        "met": verdict.met,
        "checks": Value::from_iter(checks),
    })
}

fn totals(sheet: &Sheet, lang: Lang) -> Value {
    let wrong =
        |it: WrongAnswer| json!({"answer": answer(it.answer, &it.words), "learners": it.learners});
    let column = |&it: &Column| {
        let (step, right) = (it.step + 1, sheet.right(it));
        let wrong = Value::from_iter(sheet.wrong_answers(it, lang).into_iter().map(wrong));
        match it.task {
            Task::Question => json!({"step": step, "right": right, "wrong": wrong}),
            Task::Goal => json!({"step": step, "met": right}),
        }
    };
    let all = |task| {
        Value::from_iter(
            sheet
                .columns
                .iter()
                .filter(|it| it.task == task)
                .map(column),
        )
    };
    json!({
        "lesson": sheet.first().lesson().id,
        "learners": sheet.counted().count(),
        "passed": sheet.passed(),
        "questions": all(Task::Question),
        "goals": all(Task::Goal),
    })
}

impl Class {
    pub fn json(&self, lang: Lang) -> Value {
        let sheets = self.sheets();
        let rows = sheets.iter().flat_map(|it| &it.rows);
        let unread = |it: &Unread| json!({"source": it.source, "message": it.cause.message(lang)});
        json!({
            "handIns": Value::from_iter(rows.map(|it| it.json(lang))),
            "lessons": Value::from_iter(sheets.iter().map(|it| totals(it, lang))),
            "unread": Value::from_iter(self.unread.iter().map(unread)),
        })
    }
}
