//! A step's question: its choices, and the marking of the answer.

use headroom_flow::lesson::{Answer, Question, Step};
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::{
    learner,
    parts::{block, line, news, note, outcome, scroll_to},
    prose::prose,
    state::{has_reached, lesson, progress},
};
use crate::{
    app::text,
    ui::{Flag, Source, Text, Tone, live},
};

/// The question, and the place where its answer is marked.
pub fn views(at: usize, step: &Step) -> Option<(AnyView, AnyView)> {
    let asked = step.question.as_ref()?;
    let answer = Source::from(move || lesson().answer(at)).settled();
    let marked = marked(at, step, answer.clone());
    Some((
        question(at, asked, &answer, &marked),
        marking(asked, answer, marked),
    ))
}

/// Brings the open question into view, and the keyboard to its first choice.
pub fn show() -> Option<()> {
    let question = document().query_selector(".lesson-question").ok()??;
    let first = question.query_selector(".choice").ok()??;
    first.unchecked_into::<HtmlElement>().focus().ok();
    scroll_to(&question)
}

/// Whether the answer has been marked: once it is given and the run has shown the outcome.
fn marked(at: usize, step: &Step, answer: Source<Option<Answer>>) -> Flag {
    let reached = has_reached(step.run_to.unwrap_or_default());
    let before = answer.get().is_some() && at < progress().reached;
    let marked = ArcMemo::new(move |was: Option<&bool>| {
        *was.unwrap_or(&before) || (answer.get().is_some() && reached.get())
    });
    Flag::from(move || marked.get())
}

fn question(at: usize, it: &Question, answer: &Source<Option<Answer>>, marked: &Flag) -> AnyView {
    let (right, step) = (it.answer, untrack(lesson).step_id(at));
    let mut parts = vec![prose(&it.text)];
    for (choice, words) in it.options() {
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
            <button type="button" class="choice" data-mark=mark aria-pressed=pressed aria-disabled=closed on:click=choose>
                {prose(words)}
            </button>
        };
        parts.push(choice.into_any());
    }
    block("lesson-question", parts)
}

fn marking(question: &Question, answer: Source<Option<Answer>>, marked: Flag) -> AnyView {
    let question = question.clone();
    outcome(live(move || {
        let (tone, key) = match answer.get().filter(|_| marked.get()) {
            Some(given) if question.is_right(given) => (Tone::Success, "lesson-right"),
            Some(_) => (Tone::Warning, "lesson-wrong"),
            None => return ().into_any(),
        };
        let verdict = line("lesson-verdict", text(key));
        news(note(tone, vec![verdict, prose(&question.explanation)]))
    }))
}
