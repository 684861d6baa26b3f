//! The dialogs that schedule or edit an entry, and that go to a typed moment.

use headroom_engine::protocol::SECOND;
use headroom_flow::{
    Id, Period, Time, ValueError,
    edit::Command,
    fields::{Field, Input, Value},
};
use leptos::prelude::*;

use super::{
    sketch::{Sketch, What},
    words::{clock, length_complaint, part_choices, read_time, time_complaint},
};
use crate::{
    app::{app, lang, text},
    later, t,
    ui::{Draft, Select, Setter, Text, TextBox, form, live, when, words},
};

/// The most that [`headroom_flow::Document::check`] lets an incident multiply by.
const MAX_FACTOR: f64 = 1e6;

/// Opens the dialog for an incident at the playhead, at `target` if it can have one.
pub fn schedule_incident(target: Option<Id>) {
    later!(|target: Option<Id>| {
        let at = Period::from_secs(app().heading().nanos().div_ceil(SECOND));
        let sketch = Sketch::new(at, target.unwrap_or_default());
        app().show_timed_dialog(text("timeline-add"), move || body(sketch.clone(), None));
    });
}

pub(super) fn edit(index: usize) {
    later!(|index: usize| {
        if let Some(sketch) = app()
            .document
            .get_untracked()
            .script
            .get(index)
            .map(Sketch::of)
        {
            let body = move || body(sketch.clone(), Some(index));
            app().show_timed_dialog(text("entry-edit"), body);
        }
    });
}

pub(super) fn go_to() {
    later!(|| {
        app().show_dialog(text("timeline-go-to"), || {
            let time = RwSignal::new(app().time.get_untracked());
            let go = move || {
                app().seek(time.get_untracked());
                app().close_dialog();
            };
            let on_set =
                move |text: String| time.set(read_time(&text).map_or(Time::ZERO, Time::from));
            let field = time_box(Text::from(move || clock(time.get())), on_set.into());
            form(field, text("timeline-go"), false.into(), go.into())
        });
    });
}

fn time_box(value: Text, on_set: Setter) -> AnyView {
    let (label, help) = (text("entry-time"), text("entry-time-help"));
    view! { <TextBox label help value check=time_complaint on_set /> }.into_any()
}

type Editor = Draft<Sketch>;

fn body(sketch: Sketch, index: Option<usize>) -> AnyView {
    let editor = Draft::new(sketch, |it| {
        it.settle(&app().document.get(), &app().group.get())
    });
    if index.is_none() {
        editor.change(|_, _| {}).set(String::new());
    }
    let time = time_box(
        editor.read(|it| clock(it.at.into())),
        editor.change(|it, text| it.at = read_time(&text).unwrap_or(it.at)),
    );
    let kinds = || {
        let choice = |(_, code): (What, &str)| (code.into(), t!(&format!("what-{code}")));
        Vec::from(What::ALL.map(choice))
    };
    let set_kind = editor.change(|it, code| {
        let chosen = What::ALL.iter().find(|what| what.1 == code);
        it.what = chosen.map_or(it.what, |what| what.0);
    });
    let targets = editor.read(|it| {
        let document = app().document.get();
        part_choices(&document, &it.targets(&document, &app().group.get()))
    });
    let lacking = editor.read(|it| it.target == Id::default());
    let fields = view! {
        {time}
        <Select
            wide=true
            label=text("entry-what")
            help=editor.read(|it| t!(&format!("what-{}-help", it.what.code())))
            value=editor.read(|it| it.what.code().to_owned())
            choices=kinds
            on_set=set_kind
        />
        <Select
            wide=true
            label=text("entry-where")
            help=editor.read(|it| match it.target == Id::default() {
                true => t!("entry-nowhere"),
                false => String::new(),
            })
            value=editor.read(|it| it.target.to_string())
            choices=targets
            disabled=lacking.clone()
            on_set=editor.change(|it, id| it.target = id.as_str().into())
        />
        {when(editor.read(|it| matches!(it.what, What::SlowDown | What::Burst)), move || factor(editor))}
        {when(
            editor.read(|it| matches!(it.what, What::Outage | What::SlowDown | What::Burst)),
            move || lasting(editor),
        )}
        {when(editor.read(|it| it.what == What::Set), move || setting(editor))}
    };
    let save = move || {
        let Some(entry) = untrack(|| editor.get()).map(|it| it.entry()) else {
            return;
        };
        let command = match index {
            Some(index) => Command::Reschedule(index, entry),
            None => Command::Schedule(entry),
        };
        app().close_dialog();
        app().edit(command).ok();
    };
    let label = text(index.map_or("entry-schedule", |_| "entry-apply"));
    form(fields.into_any(), label, lacking, save.into())
}

fn read_factor(text: &str) -> Result<f64, ValueError> {
    let mut factor = 0.0;
    factor.read(text)?;
    match factor <= MAX_FACTOR {
        true => Ok(factor),
        false => Err(ValueError::TooLarge(MAX_FACTOR)),
    }
}

fn factor(editor: Editor) -> AnyView {
    let check = |text: &str| {
        Some(words::value_error(
            lang(),
            read_factor(text).err()?,
            Input::Number,
        ))
    };
    view! {
        <TextBox
            label=text("entry-factor")
            value=editor.read(|it| it.factor.to_string())
            check
            on_set=editor.change(|it, text| it.factor = read_factor(&text).unwrap_or(it.factor))
        />
    }
    .into_any()
}

fn lasting(editor: Editor) -> AnyView {
    view! {
        <TextBox
            label=text("entry-length")
            help=text("entry-length-help")
            value=editor.read(|it| it.lasting.map(|it| it.to_string()).unwrap_or_default())
            check=|text: &str| length_complaint(text).filter(|_| !text.trim().is_empty())
            on_set=editor.change(|it, text| it.lasting = read_time(&text))
        />
    }
    .into_any()
}

fn chosen_field(sketch: &Sketch) -> Option<Field> {
    let mut fields = sketch.fields(&app().document.get()).into_iter();
    fields.find(|it| it.key() == sketch.field)
}

fn setting(editor: Editor) -> AnyView {
    let choices = editor.read(|it| {
        let choice = |field: &Field| (field.key().to_string(), words::field_label(lang(), field));
        it.fields(&app().document.get())
            .iter()
            .map(choice)
            .collect()
    });
    let on_set = editor.change(|it, key| {
        it.field = key.as_str().into();
        it.value = chosen_field(it).map(|it| it.value).unwrap_or_default();
    });
    let help = editor.read(|it| {
        let help = |field| words::field_help(lang(), &app().document.get(), &it.target, &field);
        chosen_field(it).map(help).unwrap_or_default()
    });
    let input = editor.read(|it| chosen_field(it).map(|it| it.input));
    let (label, value) = (
        text("entry-setting"),
        editor.read(|it| it.field.to_string()),
    );
    view! {
        <Select wide=true label help value choices on_set />
        {live(move || {
            let input = input.get().unwrap_or(Input::Text);
            untrack(|| new_value(editor, input))
        })}
    }
    .into_any()
}

fn new_value(editor: Editor, input: Input) -> AnyView {
    let (label, value) = (text("entry-value"), editor.read(|it| it.value.clone()));
    let on_set = editor.change(|it, text| it.value = text);
    let names = match input {
        Input::Choice(names) => names,
        Input::Flag => &["true", "false"],
        _ => {
            let check = move |text: &str| {
                let checked = editor.get()?.check_value(&app().document.get(), text);
                Some(words::value_error(lang(), checked.err()?, input))
            };
            let multiline = input == Input::Lines;
            return view! { <TextBox label value multiline check on_set /> }.into_any();
        }
    };
    let choice = |name: &&str| (name.to_string(), words::choice(lang(), name));
    let choices = move || names.iter().map(choice).collect();
    view! { <Select wide=true label value choices on_set /> }.into_any()
}
