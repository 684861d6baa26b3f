//! Which part of a flow is on the screen, and how large.

use kurbo::{Insets, Point, Rect, Size, Vec2};

const MAX_SCALE: f64 = 8.0;
pub(crate) const MIN_SCALE: f64 = 1e-4;

/// A small flow is fitted no larger than this.
const MAX_FITTED_SCALE: f64 = 1.15;

/// How much is drawn. Text stays large enough to read, so there is less of it further out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Boxes, lines and bars.
    Outline,
    /// Also names, states and queued counts.
    Summary,
    /// All that NiFi shows.
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Screen pixels to one of the flow.
    pub scale: f64,
    /// Where on the screen the flow's origin is.
    pub offset: Vec2,
    pub screen: Size,
    /// How much larger than usual the page's type is. A fit may grow by as much.
    pub type_size: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            scale: 1.0,
            offset: Vec2::ZERO,
            screen: Size::ZERO,
            type_size: 1.0,
        }
    }
}

impl Camera {
    /// One that shows exactly this area at a scale.
    pub fn framing(area: Rect, scale: f64) -> Self {
        Self {
            scale,
            offset: -area.origin().to_vec2() * scale,
            screen: area.size() * scale,
            ..Self::default()
        }
    }

    /// The same, in the middle of a screen of that width.
    pub fn across(area: Rect, scale: f64, width: f64) -> Self {
        let mut camera = Self::framing(area, scale);
        camera.offset.x += (width - camera.screen.width) / 2.0;
        camera.screen = (width, camera.screen.height.ceil()).into();
        camera
    }

    pub fn detail(&self) -> Detail {
        match self.scale {
            0.7.. => Detail::Full,
            0.15.. => Detail::Summary,
            _ => Detail::Outline,
        }
    }

    /// Whether the dots that move along connections are large enough to draw.
    pub fn shows_movement(&self) -> bool {
        self.scale > 0.3
    }

    pub fn to_screen(&self, point: Point) -> Point {
        (point.to_vec2() * self.scale + self.offset).to_point()
    }

    pub fn to_flow(&self, point: Point) -> Point {
        ((point.to_vec2() - self.offset) / self.scale).to_point()
    }

    pub fn rect_on_screen(&self, rect: Rect) -> Rect {
        rect.scale_from_origin(self.scale) + self.offset
    }

    pub fn visible(&self) -> Rect {
        Rect::from_origin_size(self.to_flow(Point::ZERO), self.screen / self.scale)
    }

    /// Zooms while the flow stays still under a point of the screen.
    pub fn zoom(&mut self, factor: f64, around: Point) {
        let anchor = self.to_flow(around);
        self.scale = (self.scale * factor).clamp(MIN_SCALE, MAX_SCALE);
        self.offset += around - self.to_screen(anchor);
    }

    pub fn centre_on(&mut self, point: Point) {
        self.offset += self.screen.to_rect().center() - self.to_screen(point);
    }

    /// Shows all of an area, clear of the screen's margins.
    pub fn fit(&mut self, area: Rect, margins: Insets) {
        let room = self.screen.to_rect() - margins;
        let scale =
            (room.width() / area.width().max(1.0)).min(room.height() / area.height().max(1.0));
        self.scale = scale.clamp(MIN_SCALE, MAX_FITTED_SCALE * self.type_size);
        self.offset += room.center() - self.to_screen(area.center());
    }

    /// Pans as little as it takes to bring an area clear of the screen's margins.
    pub fn show(&mut self, area: Rect, margins: Insets) {
        let (room, area) = (self.screen.to_rect() - margins, self.rect_on_screen(area));
        self.offset.x += (room.x1 - area.x1).min(0.0).max(room.x0 - area.x0);
        self.offset.y += (room.y1 - area.y1).min(0.0).max(room.y0 - area.y0);
    }
}
