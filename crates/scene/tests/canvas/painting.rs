use headroom_engine::protocol::{Activity, ComponentFrame, ConnectionFrame, Frame};
use headroom_flow::{Document, edit::Command};
use headroom_forecast::Measure;
use headroom_scene::{
    Camera, Colour, Detail, Painter, Picture, Point, Rect, Stroke, Text, Theme, icons::Icon, svg,
};
use headroom_text::Lang;

use crate::{line, scene};

fn frame(count: Option<u8>, bytes: Option<u8>) -> Frame {
    let queue = ConnectionFrame {
        percent_count: count,
        percent_bytes: bytes,
        ..ConnectionFrame::default()
    };
    Frame {
        connections: vec![queue],
        ..Frame::default()
    }
}

fn exported(flow: &Document, frame: &Frame) -> String {
    svg(&Picture::still(
        &scene(flow),
        Some(frame),
        Lang::En,
        &Theme::LIGHT,
    ))
}

#[test]
fn a_connection_has_nifis_geometry() {
    let scene = scene(&line());
    let connection = &scene.connections[0];
    assert_eq!(
        connection.points,
        [Point::new(176.0, 128.0), Point::new(176.0, 248.0)]
    );
    assert_eq!(connection.label, Rect::new(56.0, 168.0, 296.0, 209.0));
    assert_eq!(
        connection.bar(Measure::Count, Detail::Full),
        Rect::new(62.0, 205.0, 165.0, 208.0)
    );
    assert_eq!(
        connection.bar(Measure::Bytes, Detail::Full),
        Rect::new(187.0, 205.0, 290.0, 208.0)
    );
}

#[test]
fn a_connection_into_a_group_ends_at_its_box_and_names_the_port() {
    let flow = line()
        .edit(&Command::Group {
            ids: vec!["b".into()],
            name: "Middle".into(),
        })
        .unwrap()
        .document;
    let scene = scene(&flow);
    assert_eq!(
        scene.nodes[scene.connections[0].to].rect,
        Rect::new(0.0, 248.0, 384.0, 424.0)
    );
    assert_eq!(scene.connections[0].label.height(), 3.0 * 19.0 + 3.0);
    assert!(exported(&flow, &Frame::default()).contains(">in 1<"));
}

#[test]
fn a_bar_changes_colour_after_60_and_after_85_percent() {
    for (percent, width, colour) in [
        (60, 61.8, "#31975b"),
        (61, 62.83, "#ffcc00"),
        (85, 87.55, "#ffcc00"),
        (86, 88.58, "#ba554a"),
    ] {
        let fill = format!(r#"<rect x="62" y="205" width="{width}" height="3" fill="{colour}"/>"#);
        assert!(
            exported(&line(), &frame(Some(percent), None)).contains(&fill),
            "{fill}"
        );
    }
}

#[test]
fn the_line_turns_red_when_either_bar_is_at_100() {
    let is_red = |count, bytes| {
        exported(&line(), &frame(count, bytes)).contains(r##"stroke="#ba554a" stroke-width="2""##)
    };
    assert!(!is_red(Some(99), Some(99)));
    assert!(is_red(Some(100), None) && is_red(Some(0), Some(100)));
}

#[test]
fn a_held_processor_says_so_in_words() {
    let held = ComponentFrame {
        activity: Activity::Held,
        held_by: Some(0),
        lost: 7,
        ..ComponentFrame::default()
    };
    let frame = Frame {
        components: vec![held],
        ..Frame::default()
    };
    assert_eq!(
        exported(&line(), &frame)
            .matches("Held by back pressure")
            .count(),
        1
    );
    let scene = scene(&line());
    let notes =
        Picture::still(&scene, Some(&frame), Lang::En, &Theme::LIGHT).notes(&scene.nodes[0]);
    assert_eq!(
        notes[..2],
        ["Held by back pressure: the queue to b is full", "7 lost"]
    );
}

#[test]
fn names_stay_text_in_an_svg() {
    let mut flow = line();
    flow.set(&"a".into(), &"name".into(), "<b>\"Ёж\" & 🦔")
        .unwrap();
    flow.set(&"root".into(), &"name".into(), "</title><script>")
        .unwrap();
    let svg = exported(&flow, &Frame::default());
    assert!(svg.contains("&lt;b&gt;&quot;Ёж&quot; &amp; 🦔"));
    assert!(!svg.contains("<script>"));
}

#[derive(Default)]
struct Tally {
    calls: usize,
    texts: Vec<(String, f64)>,
}

impl Painter for Tally {
    fn rects(&mut self, _: &[Rect], _: Colour) {
        self.calls += 1;
    }
    fn lines(&mut self, _: &[&[Point]], _: Stroke) {
        self.calls += 1;
    }
    fn polygon(&mut self, _: &[Point], _: Colour) {
        self.calls += 1;
    }
    fn icon(&mut self, _: Icon, _: Point, _: f64, _: Colour) {
        self.calls += 1;
    }
    fn text(&mut self, text: &Text) {
        self.texts
            .push((format!("{}{}", text.bold, text.plain), text.size));
    }
    fn advance(&mut self, _: char, _: bool) -> f64 {
        0.5
    }
}

fn tally(flow: &Document, area: Rect, scale: f64) -> Tally {
    let mut tally = Tally::default();
    Picture::still(&scene(flow), None, Lang::En, &Theme::LIGHT)
        .paint(&mut tally, &Camera::framing(area, scale));
    tally
}

#[test]
fn a_large_flow_costs_only_what_is_in_view_and_a_dozen_calls_from_afar() {
    let mut flow = line();
    for number in 0..1_000 {
        flow.add_processor(&number.to_string(), "LogAttribute");
    }
    let top = Rect::new(0.0, 0.0, 400.0, 600.0);
    assert_eq!(tally(&flow, top, 1.0).calls, tally(&line(), top, 1.0).calls);
    let far = tally(&flow, scene(&flow).bounds, 0.01);
    assert!(far.calls <= 12 && far.texts.is_empty());
}

#[test]
fn names_stay_readable_when_zoomed_out() {
    for scale in [0.2, 0.4, 0.69, 0.7] {
        let texts = tally(&line(), scene(&line()).bounds, scale).texts;
        let (_, size) = texts.iter().find(|it| it.0 == "a").unwrap();
        assert!(size * scale > 9.5, "{size} at {scale}");
    }
}

#[test]
fn a_narrow_badge_drops_its_words_and_keeps_its_figure() {
    let source = ComponentFrame {
        waiting_outside: 7_001,
        ..ComponentFrame::default()
    };
    let frame = Frame {
        components: vec![source],
        ..Frame::default()
    };
    let scene = scene(&line());
    let picture = Picture::still(&scene, Some(&frame), Lang::En, &Theme::LIGHT);
    let badge = |scale| {
        let mut painter = Tally::default();
        picture.paint(&mut painter, &Camera::framing(scene.sheet(), scale));
        painter
            .texts
            .into_iter()
            .map(|it| it.0)
            .find(|it| it.contains("7,001"))
    };
    assert_eq!(badge(1.0).unwrap(), "7,001 waiting outside");
    assert_eq!(badge(0.25).unwrap(), "7,001");
}

#[test]
fn a_long_name_keeps_its_end_from_afar_and_in_a_picture() {
    let (mut flow, name) = (line(), "Fetch the nightly patching manifest PROD");
    flow.set(&"a".into(), &"name".into(), name).unwrap();
    for scale in [0.35, 1.0] {
        let texts = tally(&flow, scene(&flow).sheet(), scale).texts;
        let words: Vec<_> = texts.into_iter().map(|it| it.0).collect();
        assert!(words.join(" ").contains(name), "{scale}: {words:?}");
    }
}
