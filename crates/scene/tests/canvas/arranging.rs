use headroom_flow::{Document, Point, edit::Command};
use headroom_scene::{
    Scene,
    arrange::{Arrangement, handle},
};

use crate::{line, scene};

fn arranged(mut flow: Document) -> Scene {
    let heap = flow
        .components
        .iter()
        .map(|it| (it.id.clone(), Point::default()))
        .collect();
    flow = flow
        .edit(&Command::Place {
            boxes: heap,
            bends: Vec::new(),
        })
        .unwrap()
        .document;
    let arrangement = Arrangement::of(&scene(&flow));
    let command = arrangement
        .command(&handle(&arrangement.request()))
        .unwrap();
    scene(&flow.edit(&command).unwrap().document)
}

#[test]
fn a_line_becomes_a_column_without_bends() {
    let scene = arranged(line());
    assert!(scene.nodes.iter().all(|it| it.rect.x0 == 0.0));
    assert!(scene.nodes.is_sorted_by(|a, b| a.rect.y1 < b.rect.y0));
    assert!(scene.connections.iter().all(|it| it.bends().is_empty()));
}

#[test]
fn loops_branches_and_loose_boxes_end_up_clear_of_each_other_with_the_source_on_top() {
    let mut flow = line();
    flow.add_processor("d", "LogAttribute");
    flow.add_processor("alone", "LogAttribute");
    flow.connect("retry", "c", "failure", "b");
    flow.connect("again", "c", "failure", "c");
    flow.connect("once more", "c", "success", "c");
    flow.connect("twin", "a", "success", "b");
    flow.connect("branch", "b", "success", "d");
    let scene = arranged(flow);
    let items: Vec<_> = scene.items().collect();
    for (at, (id, rect)) in items.iter().enumerate() {
        for (other, other_rect) in &items[..at] {
            assert!(!rect.overlaps(*other_rect), "{id} covers {other}");
        }
    }
    assert!(scene.nodes[..3].is_sorted_by(|a, b| a.rect.y1 < b.rect.y0));
}

#[test]
fn a_line_that_skips_boxes_goes_around_them() {
    let mut flow = line();
    flow.add_processor("d", "PutFile");
    flow.connect("cd", "c", "success", "d");
    flow.connect("back", "d", "failure", "b");
    flow.connect("ahead", "a", "success", "d");
    let scene = arranged(flow);
    for connection in &scene.connections {
        let steps = |ends: &[_]| {
            (0..100)
                .map(|it| headroom_scene::Point::lerp(ends[0], ends[1], f64::from(it) / 100.0))
                .collect::<Vec<_>>()
        };
        let way: Vec<_> = connection.points.windows(2).flat_map(steps).collect();
        for node in &scene.nodes {
            let inside = node.rect.inflate(-1.0, -1.0);
            assert!(
                !way.iter().any(|it| inside.contains(*it)),
                "{} crosses {}",
                connection.id,
                node.id
            );
        }
    }
}
