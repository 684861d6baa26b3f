use headroom_figure::{Figure, Options, View, controls::offered};
use headroom_flow::{Period, file, link::Link};
use headroom_text::Lang;

use crate::support::*;

#[test]
fn each_mistake_is_named() {
    for (tag, words) in [
        (r#"view="pipes tanks""#, "no view “tanks”"),
        (r#"until="soon""#, "“soon” is not a time"),
        (r#"of="write""#, "no connection with the id “write”"),
        (
            r#"controls="writer.start""#,
            "“writer.start” is not a control",
        ),
        (r#"controls="write.tasks""#, "“write” has no field “tasks”"),
        (
            r#"controls="write.empty""#,
            "“empty” does not apply to “write”",
        ),
        (
            r#"controls="write.name""#,
            "“write.name” cannot be a control",
        ),
        (
            r#"controls="write.concurrentTasks:8..1""#,
            "from less to more",
        ),
        (r#"lang="ru-RU" view="tanks""#, "Вида «tanks» нет"),
    ] {
        let error = try_open(&attributes(tag)).err().unwrap();
        assert!(error.contains(words), "{tag}: {error}");
    }
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut it = open(r#"start="60""#);
    let before = it.0.status();
    let refusals = [
        (it.0.set("write", "concurrentTasks", "many"), "not a number"),
        (it.0.set("nobody", "concurrentTasks", "2"), "“nobody”"),
        (it.0.act("write", "explode"), "no action “explode”"),
        (it.0.act("to-write", "stop"), "does not apply"),
        (it.0.select(Some("nobody")), "“nobody”"),
    ];
    for (refusal, words) in refusals {
        assert!(refusal.as_ref().unwrap_err().contains(words), "{refusal:?}");
    }
    assert_eq!(it.settle().0.status(), before);
}

#[test]
fn a_control_suits_its_field() {
    let it = open(
        r#"controls="write.concurrentTasks:1..8 root.nifi.analytics.predict.enabled
            read.arrivalPattern to-write.empty""#,
    );
    let controls = it.0.controls();
    let kinds = Vec::from_iter(controls.iter().map(|it| it.kind));
    assert_eq!(kinds, ["slider", "switch", "choice", "button"]);
    let stops = Vec::from_iter(controls[0].values.iter().map(|it| it[0].as_str()));
    assert_eq!(stops, ["1", "2", "3", "4", "5", "6", "7", "8"]);
}

#[test]
fn every_control_that_the_builder_offers_can_be_read() {
    let document = file::read(&public("scenarios/starved-merge.json")).unwrap();
    let owners = (document.components.iter().map(|it| &it.id))
        .chain(document.connections.iter().map(|it| &it.id))
        .chain([&document.root().id]);
    let words = Vec::from_iter(
        owners
            .flat_map(|id| offered(Lang::En, &document, id))
            .map(|it| it.0),
    );
    assert!(
        words
            .iter()
            .any(|it| it.ends_with(".property:Minimum_Number_of_Entries"))
    );
    let it = open(&format!(
        r#"scenario="starved-merge" controls="{}""#,
        words.join(" ")
    ));
    assert_eq!(it.0.controls().len(), words.len());
}

#[test]
fn a_chart_is_of_the_first_queue_to_fill_unless_another_is_named() {
    let title = |tag| open(tag).0.report(600.0, false).chart.unwrap()[1].clone();
    assert!(title(r#"view="chart""#).starts_with("Convert to records → Write to database"));
    assert!(title(r#"view="chart" of="to-convert""#).starts_with("Read orders → Convert"));
}

#[test]
fn a_chart_follows_the_selection_until_a_reset() {
    let title = |it: &mut Reader| it.settle().0.report(600.0, false).chart.unwrap()[1].clone();
    let mut it = open(r#"view="chart""#);
    it.0.select(Some("to-convert")).unwrap();
    assert!(title(&mut it).starts_with("Read orders"));
    it.0.reset();
    assert!(title(&mut it).starts_with("Convert to records"));
}

#[test]
fn a_link_opens_at_its_moment() {
    let document = file::read(&public("scenarios/throttle.json")).unwrap();
    let link = format!(
        "https://example.org/#{}",
        Link::new(document, Period::from_secs(90)).fragment()
    );
    let figure = Figure::open(Options::read(&|_| None).unwrap(), &link, true, false);
    assert_eq!(Reader(figure.unwrap()).settle().seconds(), 90);
}

#[test]
fn a_picture_keeps_within_its_width() {
    let mut it = open(r#"view="pipes nifi""#);
    for width in [286.0, 900.0] {
        let heights = [View::Pipes, View::Nifi].map(|view| it.0.resize(view, width));
        for (items, height) in it.0.report(width, false).items.iter().zip(heights) {
            assert!(items.len() >= 5);
            for [left, top, across, down] in items.iter().map(|it| it.place) {
                assert!(
                    left >= 0.0 && left + across <= width && top >= 0.0 && top + down <= height
                );
            }
        }
    }
}
