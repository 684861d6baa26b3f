//! The few things that a surface must be able to draw. All coordinates are those of the flow.

use kurbo::{Point, Rect};

use crate::{Colour, icons::Icon};

pub const FONT_FAMILY: &str = "Inter, system-ui, 'Segoe UI', Roboto, Arial, sans-serif";

/// A line with round ends and joins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub colour: Colour,
    pub width: f64,
    pub dash: Option<Dash>,
}

impl Stroke {
    pub fn solid(colour: Colour, width: f64) -> Self {
        Self {
            colour,
            width,
            dash: None,
        }
    }

    pub fn dashed(colour: Colour, width: f64, length: f64, gap: f64) -> Self {
        let shift = 0.0;
        Self {
            dash: Some(Dash { length, gap, shift }),
            ..Self::solid(colour, width)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dash {
    pub length: f64,
    pub gap: f64,
    /// How far the dashes have moved along the line.
    pub shift: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Start,
    Middle,
    End,
}

/// One line: a bold part and then a plain one, either of which may be empty.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Text<'a> {
    pub bold: &'a str,
    pub plain: &'a str,
    /// On the baseline.
    pub at: Point,
    pub size: f64,
    pub colour: Colour,
    pub align: Align,
}

pub trait Painter {
    /// Fills rectangles, with sharp edges and never thinner than a pixel.
    fn rects(&mut self, rects: &[Rect], colour: Colour);
    fn lines(&mut self, lines: &[&[Point]], stroke: Stroke);
    fn polygon(&mut self, corners: &[Point], colour: Colour);
    fn icon(&mut self, icon: Icon, corner: Point, size: f64, colour: Colour);
    fn text(&mut self, text: &Text);
    /// The width of a letter at a font size of 1.
    fn advance(&mut self, letter: char, bold: bool) -> f64;

    /// The same for a text.
    fn width(&mut self, text: &str, bold: bool) -> f64 {
        text.chars().map(|it| self.advance(it, bold)).sum()
    }
}
