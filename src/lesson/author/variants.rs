//! The fields that differ from learner to learner, and the solution that is tried on them.

use headroom_flow::{
    Action, Id,
    fields::{Field, Key},
    lesson::{Touch, Variable},
};
use leptos::prelude::*;

use super::{
    Review,
    form::{Form, Place},
    step::{target, touch_title},
    write,
};
use crate::{
    app::{app, lang, text},
    lesson::{parts::line, state::lesson},
    t,
    ui::{Icon, Section, words::field_label},
};

pub fn view(review: Review) -> AnyView {
    let rows = move || {
        let mut form = Form::new(Place::default());
        form.rows.push(line("help", text("author-variants-help")));
        form.lesson_list(|it| it.variables.len(), variable);
        form.adder("author-vary", |it| it.variables.len(), offers, add);
        form.rows
            .push(line("lesson-verdict", text("author-solution")));
        form.rows.push(line("help", text("author-solution-help")));
        form.lesson_list(|it| it.solution.len(), change);
        let review = review.clone();
        form.rows
            .push(line("help", (move || outcome(&review)).into()));
        form.rows.into_any()
    };
    view! { <Section title=text("author-variants") folded=true>{untrack(&rows)}</Section> }
        .into_any()
}

fn outcome(review: &Review) -> String {
    let lesson = lesson();
    match review.tried.get() {
        _ if lesson.solution.is_empty() || lesson.goals().count() == 0 => String::new(),
        None => t!("lesson-checking"),
        Some(tried) if !tried.defects.is_empty() => tried.warnings(lang(), &lesson).join(" "),
        Some(_) if lesson.variables.is_empty() => t!("trial-solved"),
        Some(tried) => t!(
            "trial-sound",
            part = tried.count,
            whole = lesson.variant_count()
        ),
    }
}

/// The amounts of the selected part.
fn fields() -> Vec<Field> {
    let fields = app().document.get().fields(&target()).into_iter();
    fields.filter(|it| it.magnitude.is_some()).collect()
}

fn offers() -> Vec<String> {
    fields().iter().map(|it| field_label(lang(), it)).collect()
}

fn add(at: usize) -> Option<()> {
    let (field, known) = (fields().into_iter().nth(at)?, lesson());
    let is_free = |name: &String| known.variables.iter().all(|it| it.name != *name);
    let mut variable = Variable {
        name: ('a'..='z').map(String::from).find(is_free)?,
        target: target(),
        field: field.key(),
        min: field.value,
        ..Variable::default()
    };
    variable.max = variable.text(2.0 * variable.number(&variable.min).unwrap_or_default());
    write(&|it| it.variables.push(variable.clone()));
    Some(())
}

fn titled(form: &mut Form, of: impl Fn() -> Option<(Id, Touch, Key)> + Send + Sync + 'static) {
    let title = move || of().map_or(String::new(), |it| touch_title(&it.0, it.1, &it.2));
    form.rows.push(line("lesson-verdict", title.into()));
}

fn variable(form: &mut Form) {
    let at = form.at.item;
    titled(form, move || {
        let it = lesson().variables.get(at)?.clone();
        Some((it.target, Touch::Field, it.field))
    });
    form.value("author-variable-name", |it, at| {
        Some(&mut it.variables.get_mut(at.item)?.name)
    });
    form.value("author-variable-min", |it, at| {
        Some(&mut it.variables.get_mut(at.item)?.min)
    });
    form.value("author-variable-max", |it, at| {
        Some(&mut it.variables.get_mut(at.item)?.max)
    });
    form.value("author-variable-step", |it, at| {
        Some(&mut it.variables.get_mut(at.item)?.step)
    });
    form.action("author-remove", Icon::DELETE, |it, at| {
        it.variables.remove(at.item);
        Some(())
    });
}

fn change(form: &mut Form) {
    let at = form.at.item;
    let own = move || {
        let it = lesson().solution.get(at)?.clone();
        let (touch, field) = Touch::of(&it.action)?;
        Some((it.target, touch, field))
    };
    titled(form, own);
    if own().is_some_and(|it| it.1 == Touch::Field) {
        form.value("author-solution-value", |it, at| {
            match &mut it.solution.get_mut(at.item)?.action {
                Action::Set { value, .. } => Some(value),
                _ => None,
            }
        });
    }
    form.action("author-remove", Icon::DELETE, |it, at| {
        it.solution.remove(at.item);
        Some(())
    });
}
