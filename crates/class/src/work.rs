//! One learner's marked work, as people read it.

use std::time::Duration;

use headroom_engine::{
    Names,
    goals::{Marks, Verdict, describe, scope},
};
use headroom_flow::{
    Action, Document, Entry, Id, Index, RunState,
    fields::Key,
    lesson::{Answer, Forbidden, Lesson, Touch},
};
use headroom_scene::field_words::field_label;
use headroom_text::{Lang, is_steering, tr};

#[derive(Clone, Debug)]
pub struct Work {
    /// The file or the line that it came from.
    pub source: String,
    /// It was held to an original, and not to the rules that it brought with it.
    pub verified: bool,
    pub marks: Marks,
    pub(crate) hand_in: Document,
}

/// What a learner did with one control.
#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub target: Id,
    pub touch: Touch,
    pub field: Key,
    /// Its part of the flow, and its field.
    pub label: String,
    /// What was checked and then given up, oldest first.
    pub earlier: Vec<String>,
    /// What was handed in. There is nothing if they went back to the lesson's own.
    pub last: Vec<String>,
}

impl Setting {
    /// "10000 → 1000"
    pub fn values(&self, lang: Lang) -> String {
        let last = match self.last.is_empty() {
            true => lang.text("class-taken-back"),
            false => self.last.join(", "),
        };
        [&self.earlier[..], &[last]].concat().join(" → ")
    }
}

impl Work {
    /// The original, in this learner's variant.
    pub fn lesson(&self) -> &Lesson {
        (self.marks.replay.lesson.as_deref()).expect("marks are of a lesson")
    }

    /// The learner's name, or else where the work came from.
    pub fn name(&self) -> String {
        let name = Some(&self.marks.learner).filter(|it| !it.is_empty());
        name.unwrap_or(&self.source).replace(is_steering, " ")
    }

    /// There is none for an assignment without the trainer's file, which alone has the answers.
    pub fn score(&self) -> Option<u8> {
        (self.lesson().has_key() || self.marks.refused.is_some()).then_some(self.marks.score)
    }

    pub fn right_answers(&self) -> usize {
        self.marks.questions.iter().filter(|it| it.right).count()
    }

    /// Why it counts for nothing, if it does.
    pub fn refusal(&self, lang: Lang) -> Option<String> {
        let forbidden = self.marks.refused.as_ref()?;
        let id = match forbidden {
            Forbidden::Locked(id) | Forbidden::OutOfRange(id, ..) | Forbidden::WrongTime(id) => {
                id.as_str()
            }
            _ => "",
        };
        let key = format!("forbidden-{}", forbidden.code());
        Some(tr!(lang, &key, id = id))
    }

    pub fn step_title(&self, step: usize, lang: Lang) -> String {
        match self.lesson().steps[step].title.get(lang.code()) {
            "" => tr!(lang, "lesson-step", number = step + 1),
            title => title.into(),
        }
    }

    /// The words of a choice, or a number with its unit.
    pub fn answer(&self, step: usize, answer: Answer, lang: Lang) -> String {
        let question = self.lesson().steps[step].question.as_ref();
        let words = question.and_then(|question| match answer {
            Answer::Choice(id) => question.choice(id),
            Answer::Number { .. } => question.number.as_ref().map(|it| &it.unit),
        });
        let words = words.map_or("", |it| it.get(lang.code()));
        match answer {
            Answer::Choice(_) => words.into(),
            Answer::Number { number } => format!("{number} {words}").trim_end().into(),
        }
    }

    fn names(&self, lang: Lang) -> Names {
        Names::new(lang, &self.marks.replay, &Index::new(&self.marks.replay))
    }

    /// Whether each check of a goal passed, and its sentence.
    pub fn checks(&self, verdict: &Verdict, lang: Lang) -> Vec<(bool, String)> {
        let (goal, names) = (&self.lesson().steps[verdict.step].goal, self.names(lang));
        let checks = goal.iter().flat_map(|it| &it.checks).zip(&verdict.readings);
        let sentence = |check, reading| {
            let read = describe(lang, check, reading);
            match scope(lang, check, &names.of(&check.of)) {
                scope if scope.is_empty() => read,
                scope => format!("{read} · {scope}"),
            }
        };
        (checks.map(|(check, &it)| (check.passes(it), sentence(check, it)))).collect()
    }

    /// Each control that the learner used, in the order of first use.
    pub fn settings(&self, lang: Lang) -> Vec<Setting> {
        let attempt = self.hand_in.attempt().into_iter();
        let tried = attempt.flat_map(|(_, it)| &it.progress.tried);
        let changes = self.marks.changes.iter();
        let all = (tried.map(|it| (it, false))).chain(changes.map(|it| (it, true)));
        let (mut settings, names) = (Vec::<Setting>::new(), self.names(lang));
        for (entry, is_last) in all {
            let Some((touch, field)) = Touch::of(&entry.action) else {
                continue;
            };
            let own =
                |it: &Setting| (&it.target, it.touch, &it.field) == (&entry.target, touch, &field);
            let at = settings.iter().position(own).unwrap_or(settings.len());
            if at == settings.len() {
                let name = names.of(&entry.target);
                let label = match self.marks.replay.field(&entry.target, &field) {
                    Some(it) if touch == Touch::Field => {
                        format!("{name} · {}", field_label(lang, &it))
                    }
                    _ => name,
                };
                settings.push(Setting {
                    target: entry.target.clone(),
                    touch,
                    field,
                    label,
                    earlier: Vec::new(),
                    last: Vec::new(),
                });
            }
            let (setting, value) = (&mut settings[at], self.value(entry, lang));
            match is_last {
                true => setting.last.push(value),
                false => setting.earlier.push(value),
            }
        }
        for it in &mut settings {
            while it.earlier.pop_if(|tried| it.last.contains(tried)).is_some() {}
        }
        settings
    }

    fn value(&self, entry: &Entry, lang: Lang) -> String {
        let value = match &entry.action {
            Action::Set { value, .. } => value.clone(),
            Action::State(RunState::Running) => lang.text("lesson-start"),
            Action::State(_) => lang.text("lesson-stop"),
            Action::RunOnce => lang.text("touch-runOnce"),
            _ => lang.text("touch-empty"),
        };
        if entry.at <= self.lesson().handover {
            return value;
        }
        let time = lang.clock(Duration::from_nanos(entry.at.nanos()));
        tr!(lang, "class-value-at", value = value, time = time)
    }

    /// The settings on one line.
    pub fn tried(&self, lang: Lang) -> String {
        let line = |it: &Setting| format!("{}: {}", it.label, it.values(lang));
        Vec::from_iter(self.settings(lang).iter().map(line)).join("; ")
    }
}
