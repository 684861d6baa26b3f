use headroom_scene::{Rect, Size, beside, clearest};

#[test]
fn a_tooltip_covers_its_subject_nowhere_on_a_phones_canvas() {
    let window = Rect::new(0.0, 0.0, 390.0, 844.0);
    let (canvas, size) = (Rect::new(0.0, 100.0, 390.0, 330.0), Size::new(366.0, 210.0));
    for x in (0..290).step_by(29) {
        for y in (100..310).step_by(7) {
            let subject = Rect::from_origin_size((f64::from(x), f64::from(y)), (100.0, 20.0));
            let tip = Rect::from_origin_size(beside(subject, size, &[canvas, window]), size);
            assert!(
                !tip.overlaps(subject) && window.contains_rect(tip),
                "{subject:?}"
            );
        }
    }
}

#[test]
fn a_tooltip_stays_on_the_canvas_where_either_side_has_room() {
    let rooms = [
        Rect::new(0.0, 0.0, 1000.0, 300.0),
        Rect::new(0.0, 0.0, 1440.0, 900.0),
    ];
    let at = |x| {
        beside(
            Rect::new(x, 250.0, x + 200.0, 290.0),
            Size::new(300.0, 200.0),
            &rooms,
        )
    };
    assert_eq!(at(100.0), (306.0, 100.0).into());
    assert_eq!(at(700.0), (394.0, 100.0).into());
}

#[test]
fn a_notice_leaves_its_place_only_for_its_subject() {
    let places = [
        Rect::new(0.0, 500.0, 300.0, 580.0),
        Rect::new(0.0, 50.0, 300.0, 130.0),
    ];
    let (low, middle) = (
        Rect::new(200.0, 480.0, 500.0, 560.0),
        Rect::new(0.0, 200.0, 90.0, 300.0),
    );
    assert_eq!(clearest(places, &[middle]), Some(places[0]));
    assert_eq!(clearest(places, &[middle, low]), Some(places[1]));
}
