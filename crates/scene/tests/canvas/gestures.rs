use headroom_flow::{Document, Id};
use headroom_scene::{
    Camera, Point, Vec2,
    gesture::{Gestures, Intent, Pointer, Surroundings},
};

use crate::{line, scene};

/// Someone at a canvas whose screen and flow coordinates are the same until they pan.
struct User {
    flow: Document,
    camera: Camera,
    gestures: Gestures,
    selection: Vec<Id>,
    editable: bool,
    hand: Pointer,
    /// What only the page can carry out.
    asked: Option<Intent>,
}

impl User {
    fn new() -> Self {
        Self {
            flow: line(),
            camera: Camera::default(),
            gestures: Gestures::default(),
            selection: Vec::new(),
            editable: true,
            hand: Pointer::default(),
            asked: None,
        }
    }

    fn act(
        &mut self,
        (x, y): (i32, i32),
        act: impl Fn(&mut Gestures, &mut Surroundings, Pointer) -> Option<Intent>,
    ) -> &mut Self {
        let scene = scene(&self.flow);
        let mut around = Surroundings {
            scene: &scene,
            camera: &mut self.camera,
            selection: &self.selection,
            editable: self.editable,
        };
        self.hand.millis += 50.0;
        let pointer = Pointer {
            at: Point::new(x.into(), y.into()),
            ..self.hand
        };
        match act(&mut self.gestures, &mut around, pointer) {
            Some(Intent::Select(ids)) => self.selection = ids,
            Some(Intent::Edit(command)) => self.flow = self.flow.edit(&command).unwrap().document,
            Some(other) => self.asked = Some(other),
            None => {}
        }
        self
    }

    fn press(&mut self, at: (i32, i32)) -> &mut Self {
        self.act(at, |it, around, pointer| {
            it.press(around, pointer);
            None
        })
    }

    fn glide(&mut self, at: (i32, i32)) -> &mut Self {
        self.act(at, Gestures::glide)
    }

    fn release(&mut self, at: (i32, i32)) -> &mut Self {
        self.act(at, |it, around, pointer| it.release(around, pointer))
    }

    fn click(&mut self, at: (i32, i32)) -> &mut Self {
        self.press(at).release(at)
    }

    fn drag(&mut self, from: (i32, i32), to: (i32, i32)) -> &mut Self {
        self.press(from).glide(to).release(to)
    }

    fn pause(&mut self) -> &mut Self {
        self.hand.millis += 1_000.0;
        self
    }

    fn selected(&self) -> Vec<&str> {
        self.selection.iter().map(Id::as_str).collect()
    }

    fn position(&self, component: usize) -> (f64, f64) {
        let it = self.flow.components[component].position;
        (it.x, it.y)
    }

    fn bends(&self) -> Vec<(f64, f64)> {
        self.flow.connections[0]
            .bends
            .iter()
            .map(|it| (it.x, it.y))
            .collect()
    }
}

#[test]
fn clicks_select_and_shift_adds_or_removes() {
    let mut user = User::new();
    assert_eq!(user.click((20, 100)).selected(), ["a"]);
    user.hand.shift = true;
    assert_eq!(user.click((100, 175)).selected(), ["a", "ab"]);
    assert_eq!(user.click((20, 100)).selected(), ["ab"]);
    user.hand.shift = false;
    assert!(user.click((600, 0)).selected().is_empty());
}

#[test]
fn the_background_pans_and_with_shift_selects_what_is_wholly_inside() {
    let mut user = User::new();
    user.hand.shift = true;
    assert_eq!(user.drag((-10, -10), (400, 300)).selected(), ["a", "ab"]);
    user.hand.shift = false;
    assert_eq!(
        user.drag((500, 0), (530, 40)).camera.offset,
        Vec2::new(30.0, 40.0)
    );
}

#[test]
fn a_box_moves_in_steps_of_eight_or_freely_with_shift() {
    let mut user = User::new();
    assert_eq!(user.drag((20, 100), (41, 97)).position(0), (24.0, 0.0));
    user.press((40, 100)).hand.shift = true;
    assert_eq!(
        user.glide((61, 97)).release((61, 97)).position(0),
        (45.0, -3.0)
    );
    assert_eq!(user.position(1), (0.0, 248.0));
}

#[test]
fn a_cancelled_drag_changes_nothing() {
    let mut user = User::new();
    user.press((20, 100)).glide((200, 100));
    assert!(user.gestures.preview.is_some());
    user.gestures.cancel();
    assert_eq!(user.release((200, 100)).flow, line());
}

#[test]
fn the_middle_of_a_box_draws_a_connection_to_where_it_is_dropped() {
    let mut user = User::new();
    assert_eq!(user.drag((176, 64), (600, 64)).asked, None);
    assert_eq!(user.drag((176, 64), (186, 64)).asked, None);
    let connect = |to: &str| {
        Some(Intent::Connect {
            from: "a".into(),
            to: to.into(),
        })
    };
    assert_eq!(user.drag((176, 64), (20, 520)).asked, connect("c"));
    assert_eq!(user.drag((176, 64), (330, 64)).asked, connect("a"));
}

#[test]
fn the_end_of_a_selected_connection_moves_to_another_box() {
    let asked = User::new()
        .click((100, 175))
        .drag((176, 248), (20, 520))
        .asked
        .clone();
    assert_eq!(
        asked,
        Some(Intent::Reconnect {
            connection: "ab".into(),
            to: "c".into()
        })
    );
}

#[test]
fn double_clicks_open_a_box_and_add_and_remove_bends() {
    let mut user = User::new();
    assert_eq!(user.click((20, 100)).pause().click((20, 100)).asked, None);
    assert_eq!(user.click((20, 100)).asked, Some(Intent::Open("a".into())));
    assert_eq!(
        user.click((177, 145)).click((177, 145)).bends(),
        [(176.0, 144.0)]
    );
    assert_eq!(user.drag((176, 144), (500, 190)).bends(), [(504.0, 192.0)]);
    assert!(user.click((504, 192)).click((504, 192)).bends().is_empty());
}

#[test]
fn a_locked_canvas_only_pans_and_selects() {
    let mut user = User::new();
    user.editable = false;
    user.click((177, 145))
        .click((177, 145))
        .drag((176, 64), (176, 300));
    assert_eq!(user.flow, line());
    assert_eq!(user.camera.offset, Vec2::new(0.0, 236.0));
}

#[test]
fn a_finger_moves_only_what_is_selected() {
    let mut user = User::new();
    user.hand.touch = true;
    assert_eq!(user.drag((20, 100), (52, 100)).position(0), (0.0, 0.0));
    assert_eq!(
        user.click((52, 100)).drag((52, 100), (84, 100)).position(0),
        (32.0, 0.0)
    );
}

#[test]
fn two_fingers_zoom_around_what_is_between_them() {
    let mut user = User::new();
    user.hand.touch = true;
    user.press((100, 100)).hand.id = 1;
    user.press((200, 100)).glide((300, 100));
    assert_eq!(user.camera.scale, 2.0);
    assert_eq!(
        user.camera.to_flow(Point::new(100.0, 100.0)),
        Point::new(100.0, 100.0)
    );
    assert!(user.release((300, 100)).selected().is_empty());
}

#[test]
fn arrow_keys_walk_along_a_line() {
    let scene = scene(&line());
    let down = |id: &Id| scene.neighbour(id, Vec2::new(0.0, 1.0));
    let walked: Vec<Id> = std::iter::successors(Some("a".into()), down).collect();
    assert_eq!(walked, ["a", "ab", "b", "bc", "c"].map(Id::from));
    assert_eq!(walked, scene.reading_order());
}

#[test]
fn a_box_that_is_dropped_on_a_group_goes_into_it() {
    let mut user = User::new();
    let (ids, name) = (vec!["c".into()], "Last".into());
    let group = headroom_flow::edit::Command::Group { ids, name };
    user.flow = user.flow.edit(&group).unwrap().document;
    assert!(
        user.press((20, 100))
            .glide((100, 600))
            .gestures
            .sketch
            .is_some()
    );
    let (ids, group) = (vec!["a".into()], "group-1".into());
    assert_eq!(
        user.release((100, 600)).asked,
        Some(Intent::MoveInto { ids, group })
    );
    assert_eq!(user.position(0), (0.0, 0.0));
}
