//! Fitting the pipes view to a screen.

use headroom_flow::Id;
use kurbo::Insets;

use super::{
    Room,
    choice::{LOW, PHONE_WIDTH, is_legible},
};
use crate::{Camera, Covers, Scene, camera::MIN_SCALE};

/// The pipes view is shown no larger than this.
const LARGEST_PIPES: f64 = 1.4;

impl Covers {
    fn above_pipes(self) -> Insets {
        Insets::new(4.0, self.top_left.y1, 4.0, 0.0)
    }
}

impl Camera {
    /// Shows all of the pipes view.
    pub(crate) fn fit_pipes(&mut self, scene: &Scene, covers: Covers) {
        let (room, bounds) = (self.screen.to_rect() - covers.above_pipes(), scene.bounds);
        let scale = (room.width() / bounds.width()).min(room.height() / bounds.height());
        self.scale = scale.clamp(MIN_SCALE, LARGEST_PIPES * self.type_size);
        self.confine(scene, covers);
    }

    /// The same for a first look. Where it would be too small to read it fills the width, and is
    /// scrolled to its beginning or to the part in `focus`.
    pub(crate) fn open_pipes(&mut self, scene: &Scene, focus: &[Id], covers: Covers) {
        let (margins, bounds) = (covers.above_pipes(), scene.bounds);
        let room = self.screen.to_rect() - margins;
        self.fit_pipes(scene, covers);
        let scale = self.scale / self.type_size;
        if is_legible(scale, room.height(), self.prefers(focus)) {
            return;
        }
        self.scale = (room.width() / bounds.width()).clamp(MIN_SCALE, self.type_size);
        self.offset += room.origin() - self.to_screen(bounds.origin());
        for rect in focus.iter().filter_map(|id| scene.rect_of(id)) {
            let spare = room.height() / self.scale - rect.height();
            self.show(rect.inflate(0.0, (spare / 2.0).clamp(0.0, 64.0)), margins);
        }
        self.confine(scene, covers);
    }

    /// Keeps the pipes view from being moved out of sight. Where it has room to spare it is centred.
    pub fn confine(&mut self, scene: &Scene, covers: Covers) {
        if scene.pipes.is_some() {
            let room = self.screen.to_rect() - covers.above_pipes();
            let shown = self.rect_on_screen(scene.bounds);
            let shift = |start: f64, end: f64| match start > end {
                true => 0_f64.clamp(end, start),
                false => f64::midpoint(start, end),
            };
            self.offset.x += shift(room.x0 - shown.x0, room.x1 - shown.x1);
            self.offset.y += shift(room.y0 - shown.y0, room.y1 - shown.y1);
        }
    }

    /// On a phone, the part in focus at a size that can be read is worth more than the whole.
    fn prefers(&self, focus: &[Id]) -> bool {
        !focus.is_empty() && self.screen.width < PHONE_WIDTH * self.type_size
    }

    /// The room for a first look at `focus`. With no height, the view goes down and is scrolled.
    pub fn room_for(&self, focus: &[Id], covers: Covers) -> Room {
        let room = self.room(covers);
        let is_enough = |height: &f64| !self.prefers(focus) || *height >= LOW;
        Room {
            height: room.height.filter(is_enough),
            ..room
        }
    }

    /// What the pipes view has to lay itself out in.
    pub fn room(&self, covers: Covers) -> Room {
        let size = (self.screen.to_rect() - covers.above_pipes()).size() / self.type_size;
        Room {
            width: size.width,
            height: Some(size.height.max(1.0)),
        }
    }
}
