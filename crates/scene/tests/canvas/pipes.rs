use std::sync::Arc;

use headroom_engine::protocol::{
    Activity, Amount, ComponentFrame, ConnectionFrame, Contents, Frame, PipesFrame, TankFrame,
};
use headroom_flow::{Document, Id, Index, LimitKind};
use headroom_forecast::Measure;
use headroom_scene::{
    Camera, Covers, Picture, Rect, Scene, Size, Theme, Zone,
    pipes::{Room, excerpt, jam},
    svg,
};
use headroom_text::Lang;

use crate::line;

fn laid_out(flow: &Document, width: f64, height: Option<f64>) -> Scene {
    let (index, root) = (Index::new(flow), flow.root().id.clone());
    let shown = excerpt(flow, &index, &root, None);
    Scene::pipes(
        Arc::new(flow.clone()),
        Arc::new(index),
        &root,
        shown,
        Room { width, height },
    )
}

/// Processors `p0`, `p1` and so on, joined by `c0`, `c1` and so on.
fn joined(count: usize, ends: impl IntoIterator<Item = (usize, usize)>) -> Document {
    let mut flow = Document::new("Flow");
    for at in 0..count {
        let kind = if at == 0 {
            "ConsumeKafka"
        } else {
            "UpdateAttribute"
        };
        flow.add_processor(&format!("p{at}"), kind);
    }
    for (at, (from, to)) in ends.into_iter().enumerate() {
        flow.connect(
            &format!("c{at}"),
            &format!("p{from}"),
            "success",
            &format!("p{to}"),
        );
    }
    flow
}

fn chain(count: usize) -> Document {
    joined(count, (1..count).map(|it| (it - 1, it)))
}

#[test]
fn it_runs_across_a_wide_screen_and_down_a_phone() {
    let wide = laid_out(&line(), 1200.0, None);
    let [first, second] = [0, 1].map(|it| wide.nodes[it].rect);
    assert!(first.y0 == second.y0 && first.x1 < second.x0);

    for width in [320.0, 390.0] {
        let narrow = laid_out(&line(), width, None);
        let [first, second] = [0, 1].map(|it| narrow.nodes[it].rect);
        assert!(first.x0 == second.x0 && first.y1 < second.y0);
        let camera = narrow.camera_for(width);
        assert_eq!(
            (camera.scale, camera.screen.height),
            (1.0, narrow.bounds.height())
        );
    }
}

#[test]
fn three_processors_and_their_lag_are_whole_on_a_low_phone() {
    // What a first visit leaves of 390 by 664.
    let screen = Size::new(390.0, 390.0);
    let scene = laid_out(&chain(3), screen.width - 8.0, Some(screen.height));
    let mut camera = Camera {
        screen,
        ..Camera::default()
    };
    let covers = Covers {
        top_left: Rect::ZERO,
        bottom_right: Rect::ZERO,
    };
    camera.open(&scene, &["c0".into(), "c1".into()], covers);
    assert_eq!(scene.fixtures().len(), 1);
    assert!(
        camera
            .visible()
            .inflate(1.0, 1.0)
            .contains_rect(scene.bounds)
    );
    assert!(camera.scale > 0.7, "{}", camera.scale);
}

#[test]
fn a_dozen_processors_fit_a_laptop_and_stay_legible() {
    let mut camera = Camera {
        screen: Size::new(1400.0, 720.0),
        ..Camera::default()
    };
    let covers = Covers {
        top_left: Rect::ZERO,
        bottom_right: Rect::ZERO,
    };
    let room = camera.room(covers);
    let scene = laid_out(&chain(12), room.width, room.height);
    camera.frame(&scene, &[], covers);
    assert_eq!(scene.nodes.len(), 12);
    assert!(
        camera
            .visible()
            .inflate(0.1, 0.1)
            .contains_rect(scene.bounds)
    );
    assert!(camera.scale > 0.75, "{}", camera.scale);
}

#[test]
fn whatever_the_loops_and_branches_nothing_overlaps_and_no_pipe_runs_through_anything() {
    let mut seed = 1_u64;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % limit
    };
    for case in 0..300 {
        let count = 1 + below(12);
        let ends: Vec<_> = (0..below(2 * count))
            .map(|_| (below(count), below(count)))
            .collect();
        let width = [320.0, 390.0, 768.0, 1440.0][case % 4];
        let scene = laid_out(
            &joined(count, ends.clone()),
            width,
            (case % 3 == 0).then_some(700.0),
        );
        let items: Vec<_> = scene.items().collect();
        assert_eq!(items.len(), count + ends.len());
        for (at, (id, rect)) in items.iter().enumerate() {
            assert!(scene.bounds.contains_rect(*rect), "{ends:?}: {id:?}");
            assert!(
                !items[..at].iter().any(|it| it.1.overlaps(*rect)),
                "{ends:?}: {id:?}"
            );
        }
        for connection in &scene.connections {
            let [from, to] = [connection.from, connection.to].map(|it| &scene.nodes[it]);
            assert!(from.rect.contains(connection.points[0]) && to.rect.contains(connection.end()));
            let others = items
                .iter()
                .filter(|it| ![&from.id, &to.id, &connection.id].contains(&it.0));
            for (id, rect) in others {
                let crosses = |it: &[_]| Rect::from_points(it[0], it[1]).overlaps(*rect);
                assert!(
                    !connection.points.windows(2).any(crosses),
                    "{ends:?}: {id:?}"
                );
            }
        }
    }
}

#[test]
fn a_pool_is_drawn_once_and_joined_to_each_of_its_users() {
    let mut flow = line();
    flow.add_limit("pool", LimitKind::Pool, &["b", "c"]);
    for width in [320.0, 1200.0] {
        let scene = laid_out(&flow, width, None);
        let ([pool], camera) = (scene.fixtures(), scene.camera_for(width)) else {
            panic!("{:?}", scene.fixtures());
        };
        for (pipe, user) in pool.pipes.iter().zip(&scene.nodes[1..]) {
            assert!(user.rect.contains(pipe[0]) && pool.rect.contains(pipe[pipe.len() - 1]));
        }
        let hit = scene.hit(&camera, camera.to_screen(pool.rect.center()), None, false);
        assert_eq!(
            (pool.pipes.len(), hit.map(|it| it.id)),
            (2, Some("pool".into()))
        );
    }
}

#[test]
fn of_a_large_flow_it_shows_the_head_of_the_jam_with_its_neighbours() {
    let flow = chain(200);
    let (index, root) = (Index::new(&flow), flow.root().id.clone());
    let frame = Frame {
        full: vec![98, 99, 100],
        ..Frame::default()
    };
    let centre = jam(&flow, &index, &root, &frame);
    assert_eq!(centre, Some(Id::from("c100")));
    let shown = excerpt(&flow, &index, &root, centre.as_ref());
    assert_eq!(shown.components, [98, 99, 100, 101, 102, 103]);
    assert!(shown.is_partial);
}

#[test]
fn a_tank_and_each_of_its_bars_answer_a_pointer() {
    for width in [320.0, 1200.0] {
        let scene = laid_out(&line(), width, None);
        let (camera, tank) = (
            scene.camera_for(width),
            scene.connections[0].tank.as_ref().unwrap(),
        );
        for (rect, zone) in [
            (tank.vessel, Zone::Label),
            (tank.bars[0], Zone::Bar(Measure::Count)),
            (tank.bars[1], Zone::Bar(Measure::Bytes)),
        ] {
            let hit = scene
                .hit(&camera, camera.to_screen(rect.center()), None, false)
                .unwrap();
            assert_eq!((hit.id.as_str(), hit.zone), ("ab", zone));
        }
    }
}

/// `ab` holds so much, and has 50 a second coming in and 33.3 going out.
fn holding(count: u64, bytes: u64, full: bool) -> Frame {
    let queued = Amount { count, bytes };
    let contents = Contents {
        queued,
        full,
        ..Contents::default()
    };
    let tank = TankFrame {
        entering: 50.0,
        leaving: 33.3,
        nodes: vec![contents],
        ..TankFrame::default()
    };
    Frame {
        connections: vec![ConnectionFrame {
            queued,
            full,
            ..ConnectionFrame::default()
        }],
        components: vec![ComponentFrame {
            activity: if full {
                Activity::Held
            } else {
                Activity::Working
            },
            ..ComponentFrame::default()
        }],
        pipes: PipesFrame {
            tanks: vec![tank],
            ..PipesFrame::default()
        },
        ..Frame::default()
    }
}

#[test]
fn a_tank_is_measured_by_the_threshold_that_it_will_reach_first() {
    let scene = laid_out(&line(), 1200.0, None);
    let drawn = |frame| {
        svg(&Picture::still(
            &scene,
            Some(&frame),
            Lang::En,
            &Theme::LIGHT,
        ))
    };
    let small = drawn(holding(1_500, 1_500 << 10, false));
    assert!(small.contains(">1,500</tspan> of 10,000<") && !small.contains("of 1 GB"));
    assert!(small.contains(">50/s<") && small.contains(">33/s<"));
    let large = drawn(holding(10, 500 << 20, false));
    assert!(large.contains(">500 MB</tspan> of 1 GB<") && large.contains(">10 FlowFiles<"));
    let both = drawn(holding(8_000, 400 << 20, false));
    assert!(both.contains(">8,000</tspan> of 10,000<") && both.contains(">400 MB of 1 GB<"));
    assert!(drawn(holding(50_000, 0, true)).contains(">×5<"));
}

#[test]
fn a_screen_reader_hears_the_rates_too() {
    let (scene, frame) = (laid_out(&line(), 1200.0, None), holding(1_500, 0, false));
    let picture = Picture::still(&scene, Some(&frame), Lang::En, &Theme::LIGHT);
    let heard = picture.describe_connection(&scene.connections[0]);
    assert!(heard.ends_with("50/s in, 33/s out; Filling"), "{heard}");
}
