//! Fitting a flow to the screen, clear of the buttons that float over it.

use headroom_flow::Id;
use kurbo::{Insets, Point, Rect};

use crate::{Camera, Connection, Detail, Scene, Shape};

/// The top one leaves room for the badges above the first box.
pub const MARGINS: Insets = Insets::new(16.0, 28.0, 16.0, 12.0);

/// How far a box's badges and rings reach on the screen. Less than the margins.
const REACH: Insets = Insets::new(8.0, 26.0, 8.0, 4.0);

/// Further out than this, the counts of queues are too small to follow.
const READABLE: f64 = 0.23;
/// A part of a flow is shown no closer than this, so that its neighbours show too.
const CLOSE_ENOUGH: f64 = 0.42;

/// From this far out, a box has room for two whole lines of its name.
const WHOLE_NAMES: f64 = 1.0 / 3.0;
/// A flow of so few boxes is told by its shape, and opens whole on any screen.
const FEW_BOXES: usize = 8;

/// What an empty canvas shows: room for three processors.
const BLANK: Rect = Rect::new(0.0, 0.0, 352.0, 620.0);

/// The parts of the screen that are covered.
#[derive(Clone, Copy, Debug)]
pub struct Covers {
    pub top_left: Rect,
    pub bottom_right: Rect,
}

impl Covers {
    /// Each way of passing them: behind, beside, or below the one and above the other.
    fn margins(self, camera: &Camera) -> impl Iterator<Item = Insets> {
        let (near, far) = (self.top_left, self.bottom_right);
        let (right, bottom) = (camera.screen.width - far.x0, camera.screen.height - far.y0);
        let firsts = [(0.0, 0.0), (0.0, near.y1), (near.x1, 0.0)];
        firsts.into_iter().flat_map(move |(left, top)| {
            [(0.0, 0.0), (right, 0.0), (0.0, bottom)].map(|(right, bottom)| {
                let Insets { x0, y0, x1, y1 } = MARGINS;
                Insets::new(x0 + left, y0 + top, x1 + right, y1 + bottom)
            })
        })
    }

    fn hide(self, on_screen: Rect) -> bool {
        let covers = [self.top_left, self.bottom_right];
        (covers.iter()).any(|it| !it.is_zero_area() && it.overlaps(on_screen))
    }
}

impl Camera {
    /// Shows the whole scene or, where that would be too small to read, the part in `focus`.
    pub fn frame(&mut self, scene: &Scene, focus: &[Id], covers: Covers) {
        if scene.pipes.is_some() {
            return self.fit_pipes(scene, covers);
        }
        let labels = scene.connections.iter().map(largest_label);
        let items: Vec<Rect> = scene.nodes.iter().map(|it| it.rect).chain(labels).collect();
        let whole = if items.is_empty() {
            BLANK
        } else {
            scene.bounds
        };
        *self = self.fitted(whole, &items, covers);

        let part: Vec<Rect> = focus.iter().flat_map(|id| around(scene, id)).collect();
        let area = part.iter().copied().reduce(|all, it| all.union(it));
        if let Some(area) = area.filter(|_| self.scale < READABLE) {
            *self = self.fitted(area, &part, covers);
            let centre = self.to_screen(area.center());
            self.zoom((CLOSE_ENOUGH / self.scale).min(1.0), centre);
        }
    }

    /// The same for a first look. A large flow without a focus opens at its top, close enough to read.
    pub fn open(&mut self, scene: &Scene, focus: &[Id], covers: Covers) {
        if scene.pipes.is_some() {
            return self.open_pipes(scene, focus, covers);
        }
        self.frame(scene, focus, covers);
        let boxes = scene.nodes.iter().filter(|it| it.shape != Shape::Label);
        let is_large = boxes.clone().count() > FEW_BOXES && self.scale < READABLE;
        let place = |it: &Rect| (it.y0, it.x0);
        let first =
            (boxes.map(|it| it.rect)).reduce(|a, b| if place(&b) < place(&a) { b } else { a });
        let Some(first) = first.filter(|_| is_large && focus.is_empty()) else {
            return;
        };
        let y0 = MARGINS.y0 + covers.top_left.y1;
        let room = self.screen.to_rect() - Insets { y0, ..MARGINS };
        self.scale = (room.width() / scene.bounds.width()).clamp(WHOLE_NAMES, CLOSE_ENOUGH);
        // Around the first box, but with no more empty canvas at one side than the flow leaves.
        let half = (room.width() / self.scale).min(scene.bounds.width()) / 2.0;
        let middle = (first.center().x.min(scene.bounds.x1 - half)).max(scene.bounds.x0 + half);
        self.offset +=
            Point::new(room.center().x, room.y0) - self.to_screen((middle, first.y0).into());
    }

    /// Where a box or a label is on the screen, with its badges and rings.
    pub fn marked_on_screen(&self, item: Rect) -> Rect {
        self.rect_on_screen(item) + REACH
    }

    /// The closest view of an area in which none of its items is covered.
    fn fitted(self, area: Rect, items: &[Rect], covers: Covers) -> Self {
        let within = |margins| {
            let mut camera = self;
            camera.fit(area, margins);
            camera
        };
        let is_clear = |it: &Self| {
            !items
                .iter()
                .any(|&item| covers.hide(it.marked_on_screen(item)))
        };
        let clear = covers.margins(&self).map(within).filter(is_clear);
        // Beside the toolbar a flow is off centre, which a slightly closer view is not worth.
        let middle = self.screen.width / 2.0;
        let merit = |it: &Self| {
            it.scale * (1.0 - 0.3 * (it.to_screen(area.center()).x - middle).abs() / middle)
        };
        let closest = clear.reduce(|best, it| if merit(&it) > merit(&best) { it } else { best });
        closest.unwrap_or_else(|| within(MARGINS))
    }
}

/// From afar a label grows, so that its count can be read.
fn largest_label(connection: &Connection) -> Rect {
    connection.label.union(connection.label_at(Detail::Summary))
}

/// A box, or a connection's label with the box that it holds back.
fn around(scene: &Scene, id: &Id) -> Vec<Rect> {
    match scene.connection(id) {
        Some(connection) => vec![largest_label(connection), scene.nodes[connection.from].rect],
        None => scene.rect_of(id).into_iter().collect(),
    }
}
