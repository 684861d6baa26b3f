//! The form of one step.

use headroom_flow::{
    Id, Period,
    fields::{Key, Name},
    lesson::{
        Check, Choice, Control, Gauge, Goal, Lesson, Number, Question, Stage, Subject, Touch, Words,
    },
};
use leptos::prelude::*;

use super::{
    form::{Choices, Form, Place, section},
    new_id, write,
};
use crate::{
    app::{app, lang, text},
    lesson::{
        goal::reading,
        parts::{block, line},
        state::{lesson, verdict},
    },
    t,
    ui::{
        Icon, live,
        words::{field_label, name_of},
    },
};

/// How long a new goal's run is.
const FIRST_LENGTH: Period = Period::from_secs(600);

pub fn view(step: usize) -> AnyView {
    let part = |key, build: fn(&mut Form)| {
        section(key, move || {
            let mut form = Form::new(Place { step, item: 0 });
            untrack(|| build(&mut form));
            form.rows.into_any()
        })
    };
    let parts = vec![
        part("author-step", story),
        part("author-question", question),
        part("author-controls", controls),
        part("lesson-goal", goal),
    ];
    parts.into_any()
}

fn name(id: &Id) -> String {
    name_of(id)
}

/// The parts of the flow that suit `subject`, after a choice of none.
fn parts(subject: Subject) -> Vec<(String, String)> {
    let flow = app().document.get();
    let components = flow
        .components
        .iter()
        .filter(|_| subject != Subject::Connection);
    let connections = flow
        .connections
        .iter()
        .filter(|_| subject != Subject::Component);
    let ids = components
        .map(|it| &it.id)
        .chain(connections.map(|it| &it.id));
    let mut choices = vec![(String::new(), t!("field-unset"))];
    choices.extend(ids.map(|id| (id.to_string(), name(id))));
    choices
}

fn story(form: &mut Form) {
    let step = form.at.step;
    form.words("author-step-title", |it, at| Some(&mut at.step(it)?.title));
    form.markdown("author-text", |it, at| Some(&mut at.step(it)?.text));
    let views = Choices::from(|| {
        let view = |it: &Stage| (it.to_string(), t!(&format!("author-view-{it}")));
        let any = (String::new(), t!("author-view-any"));
        [any]
            .into_iter()
            .chain(Stage::ALL.iter().map(view))
            .collect()
    });
    form.choice("author-view", |it, at| Some(&mut at.step(it)?.view), views);
    let queues = Choices::from(|| parts(Subject::Connection));
    form.choice(
        "author-queue",
        |it, at| Some(&mut at.step(it)?.queue),
        queues,
    );
    form.action("author-highlight", Icon::FIT, |it, at| {
        at.step(it)?.highlight = app().selection.get_untracked();
        Some(())
    });
    let ringed = move || match lesson().steps.get(step).map(|it| &it.highlight[..]) {
        None | Some([]) => t!("author-highlight-none"),
        Some(ids) => ids.iter().map(name).collect::<Vec<_>>().join("; "),
    };
    form.rows.push(line("help", ringed.into()));
    let all = Choices::from(|| {
        let root = app().document.read().root().id.to_string();
        [parts(Subject::Flow), vec![(root, t!("author-whole-flow"))]].concat()
    });
    form.choice(
        "author-select",
        |it, at| Some(&mut at.step(it)?.select),
        all,
    );
    form.value("author-forecast", |it, at| {
        Some(&mut at.step(it)?.show_forecast)
    });
    form.value("author-at", |it, at| Some(&mut at.step(it)?.at));
    form.value("author-run-to", |it, at| Some(&mut at.step(it)?.run_to));
}

fn question(form: &mut Form) {
    form.list(
        |step| Some(step.question.is_none().into()),
        |form| {
            form.action("author-add-question", Icon::PLUS, |it, at| {
                let question = at.step(it)?.question.insert(Question::default());
                question.choices.resize_with(2, new_choice);
                question.answer = question.choices[0].id;
                Some(())
            });
            form.action("author-add-number", Icon::PLUS, |it, at| {
                let question = at.step(it)?.question.insert(Question::default());
                question.number.insert(Number::default()).tolerance = "5%".into();
                Some(())
            });
        },
    );
    form.list(
        |step| Some(step.question.is_some().into()),
        |form| {
            form.markdown("author-question", |it, at| Some(&mut at.question(it)?.text));
            form.list(|step| Some(step.question.as_ref()?.choices.len()), choice);
            form.list(
                |step| Some(step.question.as_ref()?.number.is_none().into()),
                |form| {
                    form.action("author-add-choice", Icon::PLUS, |it, at| {
                        at.question(it).map(|it| it.choices.push(new_choice()))
                    })
                },
            );
            form.list(
                |step| Some(step.question.as_ref()?.number.is_some().into()),
                number,
            );
            form.markdown("author-explanation", |it, at| {
                Some(&mut at.question(it)?.explanation)
            });
            form.action("author-remove-question", Icon::DELETE, |it, at| {
                at.step(it)?.question.take().map(drop)
            });
        },
    );
}

fn number(form: &mut Form) {
    form.value("author-number", |it, at| {
        Some(&mut at.question(it)?.number.as_mut()?.value)
    });
    form.value("author-tolerance", |it, at| {
        Some(&mut at.question(it)?.number.as_mut()?.tolerance)
    });
    form.words("author-unit", |it, at| {
        Some(&mut at.question(it)?.number.as_mut()?.unit)
    });
}

fn new_choice() -> Choice {
    Choice {
        id: new_id(),
        ..Choice::default()
    }
}

fn choice(form: &mut Form) {
    let at = form.at;
    form.words("author-choice", |it, at| {
        Some(&mut at.question(it)?.choices.get_mut(at.item)?.text)
    });
    let is_right = move || {
        let lesson = lesson();
        let question = lesson.steps.get(at.step)?.question.as_ref()?;
        Some(question.answer? == question.options().nth(at.item)?.0)
    };
    let toggle = move || {
        let was_right = untrack(is_right) == Some(true);
        let tick = |it: &mut Question| it.answer = it.choices[at.item].id.filter(|_| !was_right);
        write(&|it| _ = at.question(it).map(tick));
    };
    let checked = move || is_right() == Some(true);
    form.flag("author-right", checked.into(), toggle.into());
    form.action("author-remove", Icon::DELETE, |it, at| {
        at.question(it).map(|it| drop(it.choices.remove(at.item)))
    });
}

/// What is selected on the canvas, or else the flow's settings.
pub fn target() -> Id {
    (app().selected()).unwrap_or_else(|| app().document.read().root().id.clone())
}

/// Everything that can be done to a part of the flow, as controls with their names.
fn offers(target: &Id) -> Vec<(Control, String)> {
    let flow = app().document.get();
    let offer = |touch: Touch, field: Key, label| {
        let live = touch != Touch::Field;
        let target = target.clone();
        (
            Control {
                target,
                touch,
                field,
                live,
                ..Control::default()
            },
            label,
        )
    };
    let touches: &[_] = match (flow.component(target), flow.connection(target)) {
        (Some(_), _) => &[Touch::State, Touch::RunOnce],
        (_, Some(_)) => &[Touch::Empty],
        _ => &[],
    };
    let deeds = touches
        .iter()
        .map(|&it| offer(it, Key::default(), t!(&format!("touch-{it}"))));
    let fields = flow.fields(target).into_iter();
    let fields = fields.filter(|it| it.spec.name != Name::Name);
    let fields = fields.map(|it| offer(Touch::Field, it.key(), field_label(lang(), &it)));
    deeds.chain(fields).collect()
}

fn controls(form: &mut Form) {
    let at = form.at;
    form.list(|step| Some(step.controls.len()), control);
    let count = move |it: &Lesson| it.steps.get(at.step).map_or(0, |it| it.controls.len());
    let labels = || offers(&target()).into_iter().map(|it| it.1).collect();
    form.adder("author-allow", count, labels, move |chosen| {
        let (control, _) = offers(&target()).into_iter().nth(chosen)?;
        write(&|it| _ = at.step(it).map(|it| it.controls.push(control.clone())));
        Some(())
    });
    form.value("author-hide-controls", |it, at| {
        Some(&mut at.step(it)?.hide_controls)
    });
}

/// The part of the flow, and what is done to it.
pub fn touch_title(target: &Id, touch: Touch, field: &Key) -> String {
    let same = |it: &(Control, String)| (it.0.touch, &it.0.field) == (touch, field);
    let label = offers(target).into_iter().find(same);
    let label = label.map_or(field.to_string(), |it| it.1);
    format!("{}: {label}", name(target))
}

fn control(form: &mut Form) {
    let at = form.at;
    let own = move || lesson().steps.get(at.step)?.controls.get(at.item).cloned();
    let title = move || {
        let own = own().unwrap_or_default();
        touch_title(&own.target, own.touch, &own.field)
    };
    form.rows.push(line("lesson-verdict", title.into()));
    if own().is_some_and(|it| it.touch == Touch::Field) {
        form.value("author-min", |it, at| Some(&mut at.control(it)?.min));
        form.value("author-max", |it, at| Some(&mut at.control(it)?.max));
        form.value("author-slider", |it, at| Some(&mut at.control(it)?.slider));
    }
    form.value("author-live", |it, at| Some(&mut at.control(it)?.live));
    form.action("author-remove", Icon::DELETE, |it, at| {
        at.step(it).map(|it| drop(it.controls.remove(at.item)))
    });
}

fn goal(form: &mut Form) {
    form.list(
        |step| Some(step.goal.is_none().into()),
        |form| {
            form.action("author-add-goal", Icon::PLUS, |it, at| {
                let goal = at.step(it)?.goal.insert(Goal::default());
                goal.until = FIRST_LENGTH;
                goal.checks.push(Check::default());
                Some(())
            })
        },
    );
    form.list(
        |step| Some(step.goal.is_some().into()),
        |form| {
            form.markdown("author-goal", |it, at| Some(&mut at.goal(it)?.text));
            form.value("author-until", |it, at| Some(&mut at.goal(it)?.until));
            form.list(|step| Some(step.goal.as_ref()?.checks.len()), check);
            form.action("author-add-check", Icon::PLUS, |it, at| {
                at.goal(it).map(|it| it.checks.push(Check::default()))
            });
            form.list(|step| Some(step.goal.as_ref()?.hints.len()), hint);
            form.action("author-add-hint", Icon::PLUS, |it, at| {
                at.goal(it).map(|it| it.hints.push(Words::default()))
            });
            form.markdown("author-lesson-learnt", |it, at| {
                Some(&mut at.goal(it)?.explanation)
            });
            form.action("author-remove-goal", Icon::DELETE, |it, at| {
                at.step(it)?.goal.take().map(drop)
            });
        },
    );
}

fn check(form: &mut Form) {
    let at = form.at;
    let own = move || {
        lesson()
            .steps
            .get(at.step)?
            .goal
            .as_ref()?
            .checks
            .get(at.item)
            .cloned()
    };
    let gauges = || {
        let gauge = |it: &Gauge| (it.to_string(), t!(&format!("gauge-{it}")));
        Gauge::ALL.iter().map(gauge).collect()
    };
    form.choice(
        "author-gauge",
        |it, at| Some(&mut at.check(it)?.gauge),
        gauges.into(),
    );
    let subjects = move || match own().unwrap_or_default().gauge.subject() {
        Subject::Flow => vec![(String::new(), t!("author-whole-flow"))],
        subject => parts(subject),
    };
    form.choice(
        "author-of",
        |it, at| Some(&mut at.check(it)?.of),
        subjects.into(),
    );
    form.value("author-from", |it, at| Some(&mut at.check(it)?.from));
    form.value("author-to", |it, at| Some(&mut at.check(it)?.to));
    form.value("author-min", |it, at| Some(&mut at.check(it)?.min));
    form.value("author-max", |it, at| Some(&mut at.check(it)?.max));
    let untouched = live(move || {
        let figure = verdict(at.step).and_then(|it| *it.readings.get(at.item)?);
        // The reading is of the flow as it stands, so a formula takes that flow's values.
        let filled = lesson().filled(&lesson().values_in(&app().document.get()));
        let check = filled
            .goals()
            .find(|it| it.0 == at.step)
            .and_then(|it| it.1.checks.get(at.item));
        reading(&check.cloned().unwrap_or_default(), figure)
    });
    form.rows.push(block(
        "",
        vec![line("help", text("author-untouched")), untouched],
    ));
    form.action("author-remove", Icon::DELETE, |it, at| {
        at.goal(it).map(|it| drop(it.checks.remove(at.item)))
    });
}

fn hint(form: &mut Form) {
    form.markdown("author-hint", |it, at| at.goal(it)?.hints.get_mut(at.item));
    form.action("author-remove", Icon::DELETE, |it, at| {
        at.goal(it).map(|it| drop(it.hints.remove(at.item)))
    });
}
