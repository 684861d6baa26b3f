//! Rows of a form, each bound to one value of the lesson.

use headroom_flow::{
    fields::{Input, Value},
    lesson::{Check, Control, Goal, Lesson, Question, Step, Words},
};
use headroom_text::Lang;
use leptos::prelude::*;

use super::{step::target, write};
use crate::{
    app::{lang, text},
    lesson::{
        parts::{block, button, line, link, news, note},
        state::lesson,
    },
    t,
    ui::{
        Checkbox, Flag, Handler, Icon, Live, Look, Section, Select, Setter, Source, Text, TextBox,
        Tone, live,
        words::{name_of, value_error},
    },
};

/// A step, and an item of one of its lists.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub step: usize,
    pub item: usize,
}

impl Place {
    pub fn step(self, lesson: &mut Lesson) -> Option<&mut Step> {
        lesson.steps.get_mut(self.step)
    }

    pub fn question(self, lesson: &mut Lesson) -> Option<&mut Question> {
        self.step(lesson)?.question.as_mut()
    }

    pub fn control(self, lesson: &mut Lesson) -> Option<&mut Control> {
        self.step(lesson)?.controls.get_mut(self.item)
    }

    pub fn goal(self, lesson: &mut Lesson) -> Option<&mut Goal> {
        self.step(lesson)?.goal.as_mut()
    }

    pub fn check(self, lesson: &mut Lesson) -> Option<&mut Check> {
        self.goal(lesson)?.checks.get_mut(self.item)
    }
}

/// Finds a part of the lesson. Plain functions, so that one row serves every field.
type Lens<T> = for<'a> fn(&'a mut Lesson, Place) -> Option<&'a mut T>;
type Change = fn(&mut Lesson, Place) -> Option<()>;

pub struct Form {
    pub at: Place,
    pub rows: Vec<AnyView>,
}

fn copy() -> Lesson {
    (*lesson()).clone()
}

/// A row's help is under its key with `-help`, if it has any.
fn help(key: &'static str) -> Text {
    Text::from(move || {
        lang()
            .lookup(&format!("{key}-help"), &[])
            .unwrap_or_default()
    })
}

pub fn section(key: &'static str, body: impl Into<Live>) -> AnyView {
    fn erased(key: &'static str, body: Live) -> AnyView {
        view! { <Section title=text(key)>{body.get()}</Section> }.into_any()
    }
    erased(key, body.into())
}

impl Form {
    pub fn new(at: Place) -> Self {
        Self {
            at,
            rows: Vec::new(),
        }
    }

    /// Text in the page's language. That of the other language is its placeholder.
    pub fn words(&mut self, key: &'static str, lens: Lens<Words>) {
        self.text(key, lens, false);
    }

    pub fn markdown(&mut self, key: &'static str, lens: Lens<Words>) {
        self.text(key, lens, true);
    }

    fn text(&mut self, key: &'static str, lens: Lens<Words>, multiline: bool) {
        let at = self.at;
        let words = move || lens(&mut copy(), at).cloned().unwrap_or_default();
        let value = move || words().get_mut(lang().code()).clone();
        let placeholder = move || words().get(lang().code()).to_owned();
        let on_set = move |typed: String| {
            let code = untrack(lang).code();
            write(&|it| _ = lens(it, at).map(|it| it.rewrite(code, &typed)));
        };
        let (label, help) = (text(key), help(key));
        let row = view! { <TextBox label help value placeholder wide=true multiline on_set /> };
        let outdated = Source::from(move || words().outdated).settled();
        let reminder = live(move || {
            let Some(language) = outdated.get().and_then(|it| Lang::from_code(it.name())) else {
                return ().into_any();
            };
            let confirm = move || write(&|it| _ = lens(it, at).map(|it| it.outdated = None));
            let told = move || t!("author-outdated", language = language.own_name());
            let parts = vec![
                line("", told.into()),
                link(text("author-still-right"), confirm.into()),
            ];
            block("author-outdated", vec![note(Tone::Warning, parts)])
        });
        self.rows.extend([row.into_any(), reminder]);
    }

    fn bind(&self, lens: Lens<dyn Value>) -> (Text, Setter) {
        let at = self.at;
        let value = move || {
            lens(&mut copy(), at)
                .map(|it| it.show())
                .unwrap_or_default()
        };
        let set = move |typed: String| write(&|it| _ = lens(it, at).map(|it| it.read(&typed)));
        (value.into(), set.into())
    }

    /// A flag, or anything that is typed.
    pub fn value(&mut self, key: &'static str, lens: Lens<dyn Value>) {
        let (at, (value, on_set)) = (self.at, self.bind(lens));
        let input = lens(&mut untrack(copy), at).map_or(Input::Text, |it| it.input());
        if input == Input::Flag {
            let checked = Flag::from(move || value.get() == "true");
            let now = checked.clone();
            return self.flag(
                key,
                checked,
                (move || on_set.set((!now.get()).to_string())).into(),
            );
        }
        let check = move |typed: &str| {
            let error = lens(&mut untrack(copy), at)?.read(typed).err()?;
            Some(value_error(lang(), error, input))
        };
        let row = view! { <TextBox label=text(key) help=help(key) value check on_set /> };
        self.rows.push(row.into_any());
    }

    pub fn flag(&mut self, key: &'static str, checked: Flag, on_toggle: Handler) {
        let row = view! { <Checkbox label=text(key) help=help(key) checked on_toggle /> };
        self.rows.push(row.into_any());
    }

    pub fn choice(&mut self, key: &'static str, lens: Lens<dyn Value>, choices: Choices) {
        let (value, on_set) = self.bind(lens);
        self.select(key, value, choices, on_set);
    }

    pub fn select(&mut self, key: &'static str, value: Text, choices: Choices, on_set: Setter) {
        let row =
            view! { <Select label=text(key) help=help(key) value choices wide=true on_set /> };
        self.rows.push(row.into_any());
    }

    pub fn action(&mut self, key: &'static str, icon: Icon, change: Change) {
        let at = self.at;
        let press = move || write(&|lesson| _ = change(lesson, at));
        let button = button(Look::Plain, icon, text(key), false.into(), press.into());
        self.rows.push(block("row", vec![button]));
    }

    /// A box of rows for each item of a list, built again only when its length changes.
    pub fn list(&mut self, count: fn(&Step) -> Option<usize>, item: fn(&mut Self)) {
        let step = self.at.step;
        let count = Source::from(move || lesson().steps.get(step).and_then(count).unwrap_or(0));
        self.boxes(count, item);
    }

    /// The same for a list of the whole lesson.
    pub fn lesson_list(&mut self, count: fn(&Lesson) -> usize, item: fn(&mut Self)) {
        self.boxes((move || count(&lesson())).into(), item);
    }

    /// A choice among what the selected part of the flow `offers`, which adds to a list of `count` items.
    pub fn adder(
        &mut self,
        key: &'static str,
        count: impl Fn(&Lesson) -> usize + Copy + Send + Sync + 'static,
        offers: fn() -> Vec<String>,
        add: impl Fn(usize) -> Option<()> + Send + Sync + 'static,
    ) {
        // The first line's value changes with each item that is added, which brings the choice back to it.
        let none = move || format!("none of {}", count(&lesson()));
        let choices = move || {
            let first = t!("author-allow-on", name = name_of(&target()));
            let offers = offers().into_iter().enumerate();
            let offers = offers.map(|(at, label)| (at.to_string(), label));
            [(none(), first)].into_iter().chain(offers).collect()
        };
        let chosen = move |at: String| _ = untrack(|| add(at.parse().ok()?));
        self.select(key, none.into(), choices.into(), chosen.into());
    }

    fn boxes(&mut self, count: Source<usize>, item: fn(&mut Self)) {
        let (step, count) = (self.at.step, count.settled());
        let one = move |at| {
            let mut form = Self::new(Place { step, item: at });
            untrack(|| item(&mut form));
            block("author-item", form.rows)
        };
        let listed = StoredValue::new(usize::MAX);
        let all = move || {
            let before = std::mem::replace(&mut *listed.write_value(), count.get());
            let shown = |at| if at < before { one(at) } else { news(one(at)) };
            (0..count.get()).map(shown).collect::<Vec<_>>().into_any()
        };
        self.rows.push(live(all));
    }
}

/// Values with their labels.
pub type Choices = Source<Vec<(String, String)>>;
