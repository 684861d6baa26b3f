//! When a change takes effect, and what goes with it.

use headroom_flow::{
    Action, Document, Entry, Incident, Period, Regression, RunState, ValueError,
    edit::{Command, Refusal},
    fields::Name,
};

use crate::{at, ids, line};

fn set(field: &str, value: &str) -> Action {
    Action::Set {
        field: field.into(),
        value: value.into(),
    }
}

fn change(
    flow: &Document,
    seconds: u64,
    target: &str,
    action: Action,
) -> Result<Document, Refusal> {
    let (at, target) = (Period::from_secs(seconds), target.into());
    Ok(flow.edit(&Command::Change { at, target, action })?.document)
}

fn after(flow: Document, seconds: u64, target: &str, actions: &[Action]) -> Document {
    (actions.iter()).fold(flow, |flow, it| {
        change(&flow, seconds, target, it.clone()).unwrap()
    })
}

fn value(flow: &Document, owner: &str, key: &str) -> String {
    flow.field(&owner.into(), &key.into()).unwrap().value
}

#[test]
fn a_change_is_timed_once_the_run_has_moved_unless_it_cannot_be() {
    let tasks = [set("concurrentTasks", "2")];
    let (early, late) = (after(line(), 0, "c", &tasks), after(line(), 5, "c", &tasks));
    assert_eq!(
        (value(&early, "c", "concurrentTasks"), early.script.len()),
        ("2".into(), 0)
    );
    assert_eq!(
        (value(&late, "c", "concurrentTasks"), late.script.len()),
        ("1".into(), 1)
    );
    let backlog = after(line(), 5, "ab", &[set("backlogCount", "9")]);
    assert_eq!(
        (value(&backlog, "ab", "backlogCount"), backlog.script.len()),
        ("9".into(), 0)
    );
}

#[test]
fn changes_at_one_moment_leave_one_entry_or_none() {
    let tasks = ["2", "3", "1"].map(|it| set("concurrentTasks", it));
    assert_eq!(
        after(line(), 5, "c", &tasks[..2]).script[..]
            .iter()
            .map(|it| &it.action)
            .collect::<Vec<_>>(),
        [&tasks[1]]
    );
    assert_eq!(after(line(), 5, "c", &tasks), line());
    let times = ["9 ms", &value(&line(), "c", "serviceTime")].map(|it| set("serviceTime", it));
    assert_eq!(after(line(), 5, "c", &times), line());
    let states = [RunState::Stopped, RunState::Running].map(Action::State);
    assert_eq!(after(line(), 5, "c", &states), line());
}

#[test]
fn an_entry_at_time_0_does_not_undo_a_change_made_there() {
    let mut flow = line();
    for (target, action) in [
        ("root", Action::State(RunState::Stopped)),
        ("c", set("concurrentTasks", "5")),
    ] {
        flow.schedule(Entry {
            at: Period::ZERO,
            target: target.into(),
            action,
        });
    }
    let flow = after(
        flow,
        0,
        "c",
        &[
            Action::State(RunState::Running),
            set("concurrentTasks", "2"),
        ],
    );
    let start = flow.at(Period::ZERO);
    assert_eq!(
        start.component(&"c".into()).unwrap().state,
        RunState::Running
    );
    assert_eq!(value(&start, "c", "concurrentTasks"), "2");
}

#[test]
fn what_is_cut_and_pasted_keeps_its_timeline() {
    let outage = Action::Incident {
        incident: Incident::Outage,
        lasting: None,
    };
    let flow = after(line(), 60, "c", std::slice::from_ref(&outage));
    let flow = after(flow, 30, "bc", &[Action::Empty]);
    let flow = after(flow, 45, "root", &[set("threads", "3")]);
    let all = ids(&["a", "b", "c"]);
    let paste = Command::Paste {
        clip: flow.copy(&all).into(),
        group: "root".into(),
        by: at(0.0, 0.0),
    };
    let flow = flow
        .edit(&Command::Several(vec![Command::Delete(all), paste]))
        .unwrap()
        .document;
    let told = flow.script.iter().map(|it| (&it.target, &it.action));
    assert_eq!(
        Vec::from_iter(told),
        [
            (&flow.connections[1].id, &Action::Empty),
            (&"root".into(), &set("threads", "3")),
            (&flow.components[2].id, &outage)
        ]
    );
}

#[test]
fn the_choice_of_a_model_follows_its_name_and_its_removal() {
    const MODEL: &str = "nifi.analytics.connection.model.implementation";
    let declare = |flow: &Document, name: Option<&str>| {
        let named = |name| {
            serde_json::from_value::<Regression>(
                serde_json::json!({ "name": name, "features": ["time"] }),
            )
        };
        let command = Command::Declare(0, name.map(|it| named(it).unwrap()));
        flow.edit(&command).unwrap().document
    };
    let chosen = after(
        declare(&line(), Some("Mine")),
        60,
        "root",
        &[set(MODEL, "Mine")],
    );
    let model = |flow: Document| flow.at(Period::from_secs(61)).settings.model;
    assert_eq!(model(declare(&chosen, Some("Ours"))), "Ours");
    assert_eq!(model(declare(&chosen, None)), "OrdinaryLeastSquares");
}

fn router() -> Document {
    let mut flow = line();
    flow.add_processor("route", "RouteOnAttribute");
    flow.connect("in", "a", "success", "route");
    flow.connect("x", "route", "x", "b");
    flow.connect("y", "route", "y", "c");
    flow
}

fn shares(flow: &Document) -> [String; 3] {
    ["x", "y", "unmatched"].map(|it| value(flow, "route", &format!("share:{it}")))
}

#[test]
fn the_other_shares_follow_one_that_is_set() {
    let flow = after(router(), 0, "route", &[set("share:y", "25%")]);
    assert_eq!(shares(&flow), ["0.75", "0.25", "0"]);
    let flow = after(flow, 0, "route", &[set("share:unmatched", "0.2")]);
    assert_eq!(shares(&flow), ["0.6", "0.2", "0.2"]);
    assert_eq!(
        change(&flow, 0, "route", set("share:x", "30")),
        Err(Refusal::Value(ValueError::NotAFraction))
    );
}

#[test]
fn shares_typed_from_the_top_stay_as_they_were_typed() {
    let keys = |flow: &Document| {
        let fields = flow.fields(&"route".into()).into_iter();
        Vec::from_iter(fields.filter(|it| it.spec.name == Name::Share))
    };
    let typed = ["0.6", "0.1", "0.3"];
    let sets = Vec::from_iter(
        keys(&router())
            .iter()
            .zip(typed)
            .map(|(it, to)| set(&it.key().to_string(), to)),
    );
    let flow = after(router(), 0, "route", &sets);
    assert_eq!(
        Vec::from_iter(keys(&flow).into_iter().map(|it| it.value)),
        typed
    );
}

#[test]
fn copies_have_to_be_asked_for() {
    let flow = after(
        router(),
        0,
        "route",
        &[set("copies", "true"), set("share:y", "3")],
    );
    assert_eq!(shares(&flow), ["1", "3", "0"]);
    assert_eq!(
        shares(&after(flow, 0, "route", &[set("copies", "false")])),
        ["0.25", "0.75", "0"]
    );
}
