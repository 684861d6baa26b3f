//! `hand-ins` holds links that the first release made, when every lesson was in its edition 0.

use std::fs;

use headroom_engine::goals::mark;
use headroom_flow::link::Link;

use crate::support::*;

#[test]
fn every_earlier_edition_is_kept() {
    let mut kept = 0;
    for name in names() {
        for edition in 0..original(&name).lesson.unwrap().edition {
            let lesson = original(&format!("earlier/{name}.{edition}"))
                .lesson
                .unwrap();
            assert_eq!((&lesson.id, lesson.edition), (&name, edition));
            kept += 1;
        }
    }
    assert_eq!(
        fs::read_dir(folder().join("earlier")).unwrap().count(),
        kept
    );
}

#[test]
fn work_handed_in_with_the_first_release_keeps_the_score_that_it_gave() {
    for (name, score) in [
        ("fast-and-slow", 83),
        ("two-thresholds", 80),
        ("upstream", 83),
        ("soft-limit", 80),
        ("emptied-queue", 100),
        ("failure-loops", 83),
        ("merge-trap", 60),
        ("on-call", 100),
    ] {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/course/hand-ins");
        let link = fs::read_to_string(format!("{folder}/{name}.txt")).unwrap();
        let hand_in = Link::read(link.trim()).unwrap().document;
        let mut master = original(name);
        if master.lesson.as_ref().unwrap().edition > 0 {
            master = original(&format!("earlier/{name}.0"));
        }
        let marks = mark(&hand_in, &master).unwrap();
        assert_eq!((marks.refused, marks.score), (None, score), "{name}");
    }
}
