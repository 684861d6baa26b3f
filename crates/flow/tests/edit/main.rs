mod changes;
mod groups;
mod limits;
mod random;

use std::sync::Arc;

use headroom_flow::{
    Action, Document, Entry, Id, Index, Kind, Period, Point, RunState,
    edit::{Command, Part, Refusal, UndoStack, can_leave, can_reach},
    problems,
};

fn line() -> Document {
    let mut flow = Document::new("Line");
    flow.add_processor("a", "GenerateFlowFile");
    flow.add_processor("b", "UpdateAttribute");
    flow.add_processor("c", "PutFile");
    flow.connect("ab", "a", "success", "b");
    flow.connect("bc", "b", "success", "c");
    flow
}

fn at(x: f64, y: f64) -> Point {
    Point { x, y }
}

fn ids(names: &[&str]) -> Vec<Id> {
    names.iter().map(|&name| name.into()).collect()
}

fn connect(source: &str, relationship: &str, destination: &str) -> Command {
    Command::Connect {
        group: "root".into(),
        source: source.into(),
        destination: destination.into(),
        relationships: vec![relationship.into()],
        bends: Vec::new(),
    }
}

fn empty(seconds: u64, target: &Id) -> Entry {
    Entry {
        at: Period::from_secs(seconds),
        target: target.clone(),
        action: Action::Empty,
    }
}

#[test]
fn connecting_a_relationship_ends_its_auto_termination() {
    let edited = line().edit(&connect("c", "failure", "b")).unwrap();
    let sink = edited.document.component(&"c".into()).unwrap();
    assert_eq!(
        sink.processor.as_ref().unwrap().auto_terminated,
        ["success"]
    );
    let made = edited.document.connection(&edited.created[0]).unwrap();
    assert_eq!(made.object_threshold, 10_000);
}

#[test]
fn a_connection_that_nifi_would_not_draw_is_refused() {
    let refusal = |command| line().edit(&command).unwrap_err();
    assert_eq!(
        refusal(connect("a", "matched", "c")),
        Refusal::NoRelationship
    );
    assert_eq!(
        refusal(connect("c", "failure", "c")),
        Refusal::LoopNeedsBends
    );
    assert_eq!(refusal(connect("a", "success", "gone")), Refusal::Missing);

    let port = Command::Add {
        part: Part::InputPort,
        name: "in".into(),
        group: "root".into(),
        position: at(0.0, 0.0),
    };
    let into_port = Command::Several(vec![port, connect("a", "success", "port-1")]);
    assert_eq!(refusal(into_port), Refusal::BadDestination);
}

#[test]
fn deleting_takes_connections_and_their_script_entries_along() {
    let mut flow = line();
    flow.schedule(empty(1, &"ab".into()));
    flow.schedule(empty(2, &"bc".into()));
    let left = flow.edit(&Command::Delete(ids(&["a"]))).unwrap().document;
    assert_eq!(left.connections.len(), 1);
    assert_eq!(left.script, [empty(2, &"bc".into())]);
}

#[test]
fn bends_move_only_with_both_ends() {
    let mut flow = line();
    flow.connection_mut(&"ab".into()).unwrap().bends = vec![at(1.0, 1.0)];
    flow.connection_mut(&"bc".into()).unwrap().bends = vec![at(2.0, 2.0)];
    let moved = flow
        .edit(&Command::Move {
            ids: ids(&["a", "b"]),
            by: at(8.0, 16.0),
        })
        .unwrap();
    assert_eq!(moved.document.components[1].position, at(8.0, 264.0));
    assert_eq!(moved.document.connections[0].bends, [at(9.0, 17.0)]);
    assert_eq!(moved.document.connections[1].bends, [at(2.0, 2.0)]);
}

#[test]
fn a_paste_has_new_ids_and_the_connections_between_what_was_copied() {
    let flow = line();
    let clip = Box::new(flow.copy(&ids(&["a", "b"])));
    let pasted = flow
        .edit(&Command::Paste {
            clip,
            group: "root".into(),
            by: at(400.0, 0.0),
        })
        .unwrap();
    assert_eq!(pasted.created, ids(&["processor-1", "processor-2"]));
    let connections = &pasted.document.connections;
    assert_eq!(connections.len(), 3);
    assert_eq!(
        [
            connections[2].source.clone(),
            connections[2].destination.clone()
        ],
        *pasted.created
    );
    assert_eq!(pasted.document.components[4].position, at(400.0, 248.0));
}

#[test]
fn a_drag_is_one_step_and_a_cancelled_or_empty_one_is_none() {
    let first = Arc::new(line());
    let mut stack = UndoStack::new(first.clone());
    let nudge = |stack: &mut UndoStack, x| {
        let command = Command::Move {
            ids: ids(&["a"]),
            by: at(x, 0.0),
        };
        stack.record(Arc::new(stack.present().edit(&command).unwrap().document));
    };
    stack.begin_drag();
    nudge(&mut stack, 8.0);
    stack.cancel_drag();
    nudge(&mut stack, 0.0);
    assert!(!stack.can_undo());

    stack.begin_drag();
    nudge(&mut stack, 8.0);
    nudge(&mut stack, 8.0);
    stack.end_drag();
    assert!(stack.undo() && !stack.can_undo());
    assert_eq!(*stack.present(), first);
    assert!(stack.redo());
    assert_eq!(stack.present().components[0].position.x, 16.0);
}
