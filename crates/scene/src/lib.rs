//! What to draw, as plain data: the geometry of a flow, how it is painted, and what a pointer hits.
//!
//! A [`Scene`] lays out one group. A [`Picture`] paints it through a [`Painter`], of which the
//! page's canvas is one and [`svg`] is another.

#![allow(clippy::disallowed_methods, reason = "drawing never affects a run")]

pub mod arrange;
mod camera;
pub mod chart;
mod connection;
mod describe;
pub mod field_words;
pub mod forecast_words;
mod framing;
pub mod gesture;
mod hit;
pub mod icons;
mod motion;
mod navigate;
mod paint;
mod painter;
pub mod pipes;
mod placing;
mod scene;
mod svg;
mod theme;

pub use camera::{Camera, Detail};
pub use connection::Connection;
pub use describe::pressure_title;
pub use framing::{Covers, MARGINS};
pub use hit::{Hit, Zone};
pub use kurbo::{Insets, Point, Rect, Size, Vec2};
pub use motion::Motion;
pub use paint::{Marks, Picture, Severity, Sketch};
pub use painter::{Align, Dash, FONT_FAMILY, Painter, Stroke, Text};
pub use placing::{beside, clearest};
pub use scene::{Node, Scene, Shape, on_canvas, snap, stored};
pub use svg::{escape, svg};
pub use theme::{Colour, Theme};
