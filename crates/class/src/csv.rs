//! The class as one table for a spreadsheet.

use headroom_text::{Lang, csv_text};

use crate::{Class, Column, Sheet, Task};

const HEADS: &str = "name,lesson,score,passed,hand_ins,best,verified,source,problem,values";

fn columns(sheet: &Sheet, task: Task) -> Vec<Column> {
    Vec::from_iter(sheet.columns.iter().copied().filter(|it| it.task == task))
}

fn flag(flag: Option<bool>) -> String {
    flag.map_or(String::new(), |it| u8::from(it).to_string())
}

impl Class {
    /// A row for each hand-in, and for each thing that could not be read. Questions and goals are
    /// numbered within their lesson. The byte order mark is what tells Excel that it is UTF-8.
    pub fn csv(&self, lang: Lang) -> String {
        let sheets = self.sheets();
        let most = |task| (sheets.iter().map(|it| columns(it, task).len()).max()).unwrap_or(0);
        let mut heads: Vec<String> = HEADS.split(',').map(Into::into).collect();
        for number in 1..=most(Task::Question) {
            heads.extend([format!("question_{number}"), format!("answer_{number}")]);
        }
        let first_goal = heads.len();
        heads.extend((1..=most(Task::Goal)).map(|number| format!("goal_{number}")));

        let mut rows = Vec::new();
        for sheet in &sheets {
            for row in &sheet.rows {
                let work = row.work;
                let mut cells = vec![
                    csv_text(&work.marks.learner),
                    csv_text(work.lesson().title.get(lang.code())),
                    work.score().map_or(String::new(), |it| it.to_string()),
                    flag(Some(work.marks.passed)),
                    row.hand_ins.to_string(),
                    flag(Some(row.counts)),
                    flag(Some(work.verified)),
                    csv_text(&work.source),
                    csv_text(&work.refusal(lang).unwrap_or_default()),
                    csv_text(&work.tried(lang)),
                ];
                for it in columns(sheet, Task::Question) {
                    let answer = it
                        .given(work)
                        .map(|given| work.answer(it.step, given, lang));
                    cells.extend([flag(it.mark(work)), csv_text(&answer.unwrap_or_default())]);
                }
                cells.resize(first_goal, String::new());
                cells.extend((columns(sheet, Task::Goal).iter()).map(|it| flag(it.mark(work))));
                rows.push(cells);
            }
        }
        for it in &self.unread {
            let cell = |head: &String| match head.as_str() {
                "source" => csv_text(&it.source),
                "problem" => csv_text(&it.cause.message(lang)),
                _ => String::new(),
            };
            rows.push(heads.iter().map(cell).collect());
        }
        let line = |mut cells: Vec<String>| {
            cells.resize(heads.len(), String::new());
            cells.join(",") + "\r\n"
        };
        let lines: String = [heads.clone()].into_iter().chain(rows).map(line).collect();
        format!("\u{feff}{lines}")
    }
}
