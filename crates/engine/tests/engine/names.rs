use headroom_engine::Names;
use headroom_flow::{Document, Index, edit::Command};
use headroom_text::Lang;

use crate::support::*;

/// Two lines of `Read -> Write`, the first above the second.
fn twins() -> Document {
    let mut document = Document::new("Twins");
    for line in ["1", "2"] {
        let (read, write) = (format!("read {line}"), format!("write {line}"));
        add(&mut document, &read, "GetFile", &[("name", "Read")]);
        add(&mut document, &write, "PutFile", &[("name", "Write")]);
        document.connect(line, &read, "success", &write);
    }
    document
}

fn names<const N: usize>(document: &Document, ids: [&str; N]) -> [String; N] {
    let names = Names::new(Lang::En, document, &Index::new(document));
    ids.map(|id| names.of(&id.into()))
}

#[test]
fn namesakes_on_one_canvas_are_numbered_from_the_top() {
    let mut document = twins();
    assert_eq!(
        names(&document, ["read 1", "2"]),
        ["Read #1", "Read #2 → Write #2"]
    );
    document.component_mut(&"read 2".into()).unwrap().position.y = -500.0;
    assert_eq!(
        names(&document, ["read 1", "2"]),
        ["Read #2", "Read #1 → Write #2"]
    );
}

#[test]
fn namesakes_in_other_groups_carry_the_name_of_theirs() {
    let group = Command::Group {
        ids: vec!["read 2".into(), "write 2".into()],
        name: "Orders".into(),
    };
    assert_eq!(
        names(
            &twins().edit(&group).unwrap().document,
            ["read 1", "read 2", "1", "2"]
        ),
        [
            "Read",
            "Read (Orders)",
            "Read → Write",
            "Read → Write (Orders)"
        ]
    );
}

#[test]
fn connections_are_told_apart_by_their_ends_or_their_relationships() {
    let mut document = overloaded();
    step(&mut document, "log", "1 ms");
    document.connect("good", "sink", "success", "log");
    document.connect("bad", "sink", "failure", "log");
    assert_eq!(
        names(&document, ["queue", "good", "bad"]),
        [
            "source → sink",
            "sink → log (success)",
            "sink → log (failure)"
        ]
    );
    for id in ["queue", "good"] {
        set(&mut document, id, &[("name", "ok")]);
    }
    assert_eq!(
        names(&document, ["queue", "good"]),
        ["ok (source → sink)", "ok (sink → log)"]
    );
    set(&mut document, "queue", &[("name", "sink")]);
    assert_eq!(names(&document, ["queue"]), ["sink (source → sink)"]);
}
