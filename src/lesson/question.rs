//! A step's question: its choices, and the marking of the answer.

use headroom_flow::lesson::{Answer, Number, Question, Step, learner_key};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::{
    learner,
    parts::{block, entry, line, news, note, outcome, said, scroll_to},
    prose::prose,
    state::{has_reached, lesson, progress},
};
use crate::{
    app::{lang, text},
    host::{recall, remember},
    t,
    ui::{Flag, Source, Text, Tone, focus_soon, live},
};

/// The question, and the place where its answer is marked.
pub fn views(at: usize, step: &Step) -> Option<(AnyView, AnyView)> {
    let asked = step.question.as_ref()?;
    let answer = Source::from(move || lesson().answer(at)).settled();
    let marked = marked(at, step, answer.clone());
    let mut parts = vec![prose(&asked.text)];
    let step = untrack(lesson).step_id(at);
    match &asked.number {
        Some(it) => parts.push(number(step, it, answer.clone())),
        None => parts.extend(choices(step, asked, &answer, &marked)),
    }
    Some((
        block("lesson-question", parts),
        marking(asked, answer, marked),
    ))
}

/// What this learner's order of choices follows from: their name, or else this browser.
fn seed() -> String {
    thread_local! {
        static OWN: String = recall("shuffle").unwrap_or_else(|| {
            let seed = js_sys::Math::random().to_string();
            remember("shuffle", &seed);
            seed
        });
    }
    let lesson = lesson();
    match &lesson.attempt {
        Some(attempt) if !lesson.variables.is_empty() => learner_key(&attempt.learner),
        _ => OWN.with(String::clone),
    }
}

/// Brings the open question into view, and the keyboard to its first choice or its box.
pub fn show() -> Option<()> {
    let question = document().query_selector(".lesson-question").ok()??;
    let first = question.query_selector(".choice, input").ok()??;
    first.unchecked_into::<HtmlElement>().focus().ok();
    scroll_to(&question)
}

/// Whether the answer has been marked: once it is given and the run has shown the outcome. An
/// assignment marks none.
fn marked(at: usize, step: &Step, answer: Source<Option<Answer>>) -> Flag {
    if untrack(lesson).is_assignment() {
        return false.into();
    }
    let reached = has_reached(step.run_to.unwrap_or_default());
    let before = answer.get().is_some() && at < progress().reached;
    let marked = ArcMemo::new(move |was: Option<&bool>| {
        *was.unwrap_or(&before) || (answer.get().is_some() && reached.get())
    });
    Flag::from(move || marked.get())
}

fn choices(
    step: u32,
    it: &Question,
    answer: &Source<Option<Answer>>,
    marked: &Flag,
) -> Vec<AnyView> {
    let (right, mut parts) = (it.answer, Vec::new());
    for (choice, words) in it.shuffled(&untrack(seed)) {
        let (given, marked) = (answer.clone(), marked.clone());
        let mark = Text::from(move || match (marked.get(), Some(choice) == right) {
            (true, true) => "right".into(),
            (true, false) if given.get() == Some(Answer::Choice(choice)) => "wrong".into(),
            _ => String::new(),
        });
        let (chosen, closed) = (answer.clone(), answer.clone());
        let pressed =
            Text::from(move || (chosen.get() == Some(Answer::Choice(choice))).to_string());
        let closed = Text::from(move || closed.get().is_some().to_string());
        let choose = move |_| learner::update(&|progress| progress.choose(step, choice));
        let choice = view! {
            <button type="button" class="choice" data-choice=choice.to_string() data-mark=mark aria-pressed=pressed aria-disabled=closed on:click=choose>
                {prose(words)}
            </button>
        };
        parts.push(choice.into_any());
    }
    parts
}

/// A number with as many places as it needs, and its unit, in the sentence of this key.
fn amount(key: &'static str, number: f64, asked: &Number) -> AnyView {
    let unit = said(&asked.unit);
    let exact = format!("{number:.6}");
    let places = exact
        .trim_end_matches('0')
        .split('.')
        .nth(1)
        .map_or(0, str::len);
    let sentence = move || {
        t!(
            key,
            number = lang().number(number, places),
            unit = unit.get()
        )
    };
    line("", sentence.into())
}

fn number(step: u32, asked: &Number, answer: Source<Option<Answer>>) -> AnyView {
    let asked = asked.clone();
    let read = |typed: &str| Number::read(typed, untrack(lang).code());
    live(move || {
        if let Some(Answer::Number { number }) = answer.get() {
            return amount("question-given", number, &asked);
        }
        let (unit, tolerance) = (said(&asked.unit), asked.tolerance.clone());
        let label = move || match unit.get() {
            unit if unit.is_empty() => t!("question-number"),
            unit => t!("question-number-in", unit = unit),
        };
        let help = move || match tolerance.as_str() {
            "" => String::new(),
            tolerance => t!("question-within", tolerance = tolerance),
        };
        let check = move |typed: &str| read(typed).is_none().then(|| t!("question-not-a-number"));
        let give = move |typed: String| {
            if let Some(number) = read(&typed) {
                learner::update(&|progress| progress.give(step, Answer::Number { number }));
                focus_soon(".lesson-foot .task, .lesson-foot .on".into());
            }
        };
        entry(
            label.into(),
            help.into(),
            text("question-send"),
            check,
            give.into(),
        )
    })
}

fn marking(question: &Question, answer: Source<Option<Answer>>, marked: Flag) -> AnyView {
    let (question, is_assignment) = (question.clone(), untrack(lesson).is_assignment());
    outcome(live(move || {
        let (tone, key) = match answer.get() {
            Some(_) if is_assignment => return line("help", text("question-recorded")),
            Some(given) if marked.get() && question.is_right(given) => {
                (Tone::Success, "lesson-right")
            }
            Some(_) if marked.get() => (Tone::Warning, "lesson-wrong"),
            _ => return ().into_any(),
        };
        let mut parts = vec![line("lesson-verdict", text(key))];
        let number = question.number.as_ref();
        parts.extend(number.and_then(|it| Some(amount("question-key", it.key()?.0, it))));
        parts.push(prose(&question.explanation));
        news(note(tone, parts))
    }))
}
