//! Learners by questions and goals, for each lesson.

use std::{cmp::Reverse, collections::BTreeMap};

use headroom_flow::lesson::{Answer, learner_key};
use headroom_text::{Lang, tr};

use crate::{Class, Work};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    Question,
    Goal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Column {
    /// From 0.
    pub step: usize,
    pub task: Task,
}

pub struct Row<'a> {
    pub work: &'a Work,
    /// How many hand-ins there are under this name.
    pub hand_ins: usize,
    /// It is the learner's best, and so the one that the totals count.
    pub counts: bool,
}

pub struct Sheet<'a> {
    pub columns: Vec<Column>,
    /// By name, and a learner's best first. There is at least one.
    pub rows: Vec<Row<'a>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WrongAnswer {
    pub answer: Answer,
    pub words: String,
    pub learners: Vec<String>,
}

impl Column {
    fn all(work: &Work) -> Vec<Self> {
        let questions = (work.marks.questions.iter()).map(|it| (it.step, Task::Question));
        let goals = work.marks.goals.iter().map(|it| (it.step, Task::Goal));
        let mut all = Vec::from_iter(
            questions
                .chain(goals)
                .map(|(step, task)| Self { step, task }),
        );
        all.sort();
        all
    }

    /// Right or met. There is no mark for refused work, a skipped question or one without its key.
    pub fn mark(self, work: &Work) -> Option<bool> {
        let marks = Some(&work.marks).filter(|it| it.refused.is_none())?;
        match self.task {
            Task::Goal => Some(marks.goals.iter().find(|it| it.step == self.step)?.met),
            Task::Question => {
                let marked = marks.questions.iter().find(|it| it.step == self.step)?;
                marked.given.and(marked.key).map(|_| marked.right)
            }
        }
    }

    /// The learner's answer, if this is a question and they gave one.
    pub fn given(self, work: &Work) -> Option<Answer> {
        let marked = work.marks.questions.iter().find(|it| it.step == self.step);
        marked.filter(|_| self.task == Task::Question)?.given
    }
}

impl Class {
    /// One for each edition of each lesson. Their order is not that in which the work came.
    pub fn sheets(&self) -> Vec<Sheet<'_>> {
        let mut lessons = BTreeMap::<_, Vec<&Work>>::new();
        for work in &self.marked {
            let lesson = work.lesson();
            let key = (
                !work.verified,
                &lesson.id,
                lesson.edition,
                Column::all(work),
            );
            lessons.entry(key).or_default().push(work);
        }
        let sheets = lessons.into_iter();
        (sheets.map(|((.., columns), works)| Sheet::new(columns, works))).collect()
    }
}

impl<'a> Sheet<'a> {
    fn new(columns: Vec<Column>, works: Vec<&'a Work>) -> Self {
        let mut learners = BTreeMap::<_, Vec<&Work>>::new();
        for (at, work) in works.into_iter().enumerate() {
            // Work without a name is nobody else's.
            let key = learner_key(&work.marks.learner);
            let unnamed = key.is_empty().then_some(at);
            learners.entry((key, unnamed)).or_default().push(work);
        }
        let mut learners: Vec<_> = learners.into_values().collect();
        for works in &mut learners {
            works.sort_by_key(|it| (Reverse((it.marks.passed, it.marks.score)), &it.source));
        }
        learners.sort_by_cached_key(|it| it[0].name().to_lowercase());
        let mut rows = Vec::new();
        for works in learners {
            rows.extend(works.iter().enumerate().map(|(at, work)| Row {
                work,
                hand_ins: works.len(),
                counts: at == 0,
            }));
        }
        Self { columns, rows }
    }

    /// Its lesson gives the sheet its words.
    pub fn first(&self) -> &'a Work {
        self.rows[0].work
    }

    /// "Q2" for the second question.
    pub fn heading(&self, column: Column, lang: Lang) -> String {
        let so_far = |it: &&Column| it.task == column.task && it.step <= column.step;
        let key = match column.task {
            Task::Question => "class-question",
            Task::Goal => "class-goal",
        };
        tr!(
            lang,
            key,
            number = self.columns.iter().filter(so_far).count()
        )
    }

    /// The best work of each learner.
    pub fn counted(&self) -> impl Iterator<Item = &'a Work> {
        self.rows.iter().filter(|it| it.counts).map(|it| it.work)
    }

    pub fn passed(&self) -> usize {
        self.counted().filter(|it| it.marks.passed).count()
    }

    /// How many learners have it right.
    pub fn right(&self, column: Column) -> usize {
        let is_right = |it: &&Work| column.mark(it) == Some(true);
        self.counted().filter(is_right).count()
    }

    /// The commonest first.
    pub fn wrong_answers(&self, column: Column, lang: Lang) -> Vec<WrongAnswer> {
        let mut all = Vec::<WrongAnswer>::new();
        for work in self.counted().filter(|it| column.mark(it) == Some(false)) {
            let Some(answer) = column.given(work) else {
                continue;
            };
            match all.iter_mut().find(|it| it.answer == answer) {
                Some(same) => same.learners.push(work.name()),
                None => all.push(WrongAnswer {
                    answer,
                    words: work.answer(column.step, answer, lang),
                    learners: vec![work.name()],
                }),
            }
        }
        all.sort_by_key(|it| Reverse(it.learners.len()));
        all
    }
}
