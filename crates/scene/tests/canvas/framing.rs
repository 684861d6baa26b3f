use std::sync::Arc;

use headroom_flow::{Document, Id, file};
use headroom_scene::{Camera, Covers, Rect, Size};

use crate::{line, scene};

const ZOOM_BAR: Size = Size::new(42.0, 114.0);

/// The view of a flow on a screen with a small menu and the zoom buttons, and where those are.
fn framed(flow: &Document, screen: Size, focus: &[Id]) -> (Camera, Rect) {
    let zoom = Rect::from_origin_size((screen - ZOOM_BAR).to_vec2().to_point(), ZOOM_BAR);
    let covers = Covers {
        top_left: Rect::new(8.0, 8.0, 50.0, 50.0),
        bottom_right: zoom,
    };
    let mut camera = Camera {
        screen,
        ..Camera::default()
    };
    camera.frame(&scene(flow), focus, covers);
    (camera, zoom)
}

#[test]
fn the_zoom_buttons_cover_nothing_on_any_screen() {
    let flow = file::read(include_str!(
        "../../../../public/scenarios/locked-loop.json"
    ))
    .unwrap();
    let scene = scene(&flow);
    for width in (280..700).step_by(30) {
        for height in (200..700).step_by(10) {
            let (camera, zoom) = framed(&flow, Size::new(width.into(), height.into()), &[]);
            assert!(camera.visible().contains_rect(scene.bounds));
            let labels = scene
                .connections
                .iter()
                .map(|it| it.label_at(camera.detail()));
            for rect in scene.nodes.iter().map(|it| it.rect).chain(labels) {
                let covered = camera.rect_on_screen(rect).overlaps(zoom);
                assert!(!covered, "{rect:?} at {width} by {height}");
            }
        }
    }
}

#[test]
fn buttons_that_cover_nothing_take_no_room() {
    // The line is 624 high, and the margins take 40.
    let (camera, _) = framed(&line(), Size::new(1000.0, 664.0), &[]);
    assert_eq!(camera.scale, 1.0);
}

#[test]
fn a_focus_counts_only_where_the_whole_is_too_small_to_read() {
    let (flow, focus) = (line(), ["bc".into()]);
    let (roomy, low) = (Size::new(390.0, 500.0), Size::new(390.0, 160.0));
    assert_eq!(framed(&flow, roomy, &focus), framed(&flow, roomy, &[]));

    let (whole, close) = (framed(&flow, low, &[]).0, framed(&flow, low, &focus).0);
    assert!(close.scale > 2.0 * whole.scale);
    for id in ["b", "bc"] {
        let rect = scene(&flow).rect_of(&id.into()).unwrap();
        assert!(close.visible().contains_rect(rect), "{id}");
    }
}

#[test]
fn a_large_flow_opens_at_its_first_box_with_names_that_can_be_read() {
    let screen = Size::new(1000.0, 700.0);
    let covers = Covers {
        top_left: Rect::new(8.0, 8.0, 340.0, 50.0),
        bottom_right: Rect::ZERO,
    };
    let opened = |flow: &Document| {
        let mut camera = Camera {
            screen,
            ..Camera::default()
        };
        camera.open(&scene(flow), &[], covers);
        camera
    };
    for columns in [1, 5, 40] {
        let mut flow = Document::new("Large");
        for at in 0..40 {
            flow.add_processor(&format!("p{at}"), "UpdateAttribute");
            let placed = Arc::make_mut(flow.components.last_mut().unwrap());
            placed.position.x = -900.0 * f64::from(at % columns);
            placed.position.y = 600.0 * f64::from(at / columns) + f64::from(at);
        }
        let camera = opened(&flow);
        let first = camera.rect_on_screen(scene(&flow).rect_of(&"p0".into()).unwrap());
        assert!(first.width() > 115.0, "{columns}: {first:?}");
        assert!(
            Rect::new(0.0, 50.0, 1000.0, 200.0).contains_rect(first),
            "{columns}: {first:?}"
        );
    }
    assert!(
        opened(&line())
            .visible()
            .contains_rect(scene(&line()).bounds)
    );
}
