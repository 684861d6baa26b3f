use headroom_figure::{Figure, Options};

use crate::support::*;

/// Plays for so many seconds of the viewer's time, at ten frames a second.
fn watch(reader: &mut Reader, seconds: std::ops::Range<u32>) {
    for frame in 10 * seconds.start..10 * seconds.end {
        reader.0.tick(f64::from(frame) * 100.0, false);
        reader.settle();
    }
}

#[test]
fn it_stops_at_its_end_and_plays_again_from_its_start() {
    let mut it = open(r#"speed="10" start="30" until="1 min""#);
    watch(&mut it, 0..2);
    assert_near(it.seconds() as i64, 50, 1);
    watch(&mut it, 2..9);
    assert_eq!((it.seconds(), it.0.is_playing()), (60, false));
    it.0.play();
    assert_eq!(it.settle().seconds(), 30);
}

#[test]
fn a_loop_keeps_the_fields_and_forgets_the_actions() {
    let mut it = open(r#"speed="30" until="60" loop controls="write.concurrentTasks write.stop""#);
    it.slide(0, "2").at(0, 10).press(1);
    watch(&mut it, 0..3);
    assert_near(it.status("to-write", "flowFilesQueued"), 50 * 50, 10);
    watch(&mut it, 3..6);
    assert!((20..60).contains(&it.seconds()), "{}", it.seconds());
    assert!(it.status("to-write", "flowFilesQueued") < 10);
}

#[test]
fn a_field_holds_from_time_0_and_reset_takes_all_back() {
    let mut it = open(r#"view="chart" start="300" controls="write.concurrentTasks""#);
    let (status, chart) = (it.0.status(), it.0.report(600.0, false).chart);
    assert_near(it.status("to-write", "flowFilesQueued"), 5_000, 10);
    assert!(it.slide(0, "2").status("to-write", "flowFilesQueued") < 10);
    assert!(it.0.report(600.0, false).chart.unwrap()[0].contains("Before the change"));
    it.at(9, 0).0.reset();
    assert_eq!(
        (it.settle().0.status(), it.0.report(600.0, false).chart),
        (status, chart)
    );
}

#[test]
fn less_motion_means_paused_unless_the_author_says_otherwise() {
    let plays = |autoplay: Option<&str>| {
        let options =
            Options::read(&|name| autoplay.filter(|_| name == "autoplay").map(Into::into));
        let figure = Figure::open(
            options.unwrap(),
            &public("scenarios/throttle.json"),
            false,
            true,
        );
        figure.unwrap().is_playing()
    };
    assert_eq!([None, Some(""), Some("0")].map(plays), [false, true, false]);
}
