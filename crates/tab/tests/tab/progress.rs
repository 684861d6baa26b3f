use headroom_flow::{Document, file, lesson::Progress};
use headroom_tab::progress::{Standing, taken_up};

fn at_step(step: usize) -> Document {
    let text = include_str!("../../../../public/lessons/fast-and-slow.json");
    let mut progress = Progress::default();
    progress.go_to(step);
    file::read(text).unwrap().begun().with_progress(progress)
}

#[test]
fn an_attempt_that_goes_on_from_what_is_kept_is_ones_own() {
    let kept = at_step(2).bookmark();
    assert_eq!(taken_up(&at_step(0), kept.as_deref()), at_step(2));
    assert!(Standing::of(&at_step(2), kept).is_own());
    assert!(Standing::of(&at_step(0), None).is_own());
    assert!(Standing::of(&at_step(0), Some("of another lesson".into())).is_own());
}

#[test]
fn any_other_attempt_stands_apart_for_good() {
    for (step, kept) in [(3, Some(1)), (1, Some(3)), (0, Some(1)), (3, None)] {
        let kept = kept.and_then(|it| at_step(it).bookmark());
        let standing = Standing::of(&at_step(step), kept.clone());
        assert_eq!(standing.beside(kept), Standing::Apart);
    }
}

#[test]
fn a_tab_is_overtaken_once_another_has_written() {
    for seen in [None, at_step(1).bookmark()] {
        let standing = Standing::Own(seen.clone());
        assert!(standing.clone().beside(seen).is_own());
        assert!(standing.clone().beside(None).is_own());
        assert_eq!(standing.beside(at_step(3).bookmark()), Standing::Overtaken);
    }
}
