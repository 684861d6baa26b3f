//! The painter for a `<canvas>`.
//!
//! It works out device pixels itself, so that edges are sharp at any zoom, and it skips every
//! change of state that it can, since each call crosses from WASM to JavaScript.

use headroom_scene::{
    Align, Camera, Colour, FONT_FAMILY, Painter, Picture, Point, Rect, Stroke, Text,
    icons::{GRID, Icon, LINE_WIDTH},
};
use js_sys::Array;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, Path2d};

/// Latin and Cyrillic letters are measured once each. The others are rare enough to measure each time.
const MEASURED_LETTERS: usize = 0x500;
const MEASURING_SIZE: f64 = 100.0;

/// What the context is set to.
#[derive(Default)]
struct State {
    fill: Option<Colour>,
    stroke: Option<Colour>,
    font: Option<(f64, bool)>,
    dashed: bool,
}

pub struct Surface {
    canvas: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
    /// From the flow to device pixels.
    device: Camera,
    state: State,
    advances: Vec<[f32; 2]>,
    paths: Vec<(Icon, Path2d)>,
}

impl Surface {
    pub fn new(canvas: HtmlCanvasElement) -> Option<Self> {
        let context = canvas.get_context("2d").ok()??.unchecked_into();
        let advances = vec![[0.0; 2]; MEASURED_LETTERS];
        Some(Self {
            canvas,
            context,
            device: Camera::default(),
            state: State::default(),
            advances,
            paths: Vec::new(),
        })
    }

    /// Paints what a camera sees, with so many device pixels to each of its own.
    pub fn show(&mut self, picture: &Picture, camera: &Camera, density: f64) {
        let screen = (camera.screen * density).round();
        let size = (screen.width as u32, screen.height as u32);
        if size != (self.canvas.width(), self.canvas.height()) {
            self.canvas.set_width(size.0);
            self.canvas.set_height(size.1);
        }
        self.device = Camera {
            scale: camera.scale * density,
            offset: camera.offset * density,
            screen,
            ..*camera
        };
        // A context forgets its state when it is resized or lost.
        self.state = State {
            dashed: true,
            ..State::default()
        };
        self.context.set_line_cap("round");
        self.context.set_line_join("round");
        picture.paint(self, camera);
    }

    fn set_fill(&mut self, colour: Colour) {
        if self.state.fill.replace(colour) != Some(colour) {
            self.context.set_fill_style_str(&colour.to_string());
        }
    }

    fn set_stroke(&mut self, stroke: Stroke, scale: f64) {
        if self.state.stroke.replace(stroke.colour) != Some(stroke.colour) {
            self.context
                .set_stroke_style_str(&stroke.colour.to_string());
        }
        self.context.set_line_width(stroke.width * scale);
        if std::mem::replace(&mut self.state.dashed, stroke.dash.is_some()) || self.state.dashed {
            let lengths = stroke.dash.iter().flat_map(|it| [it.length, it.gap]);
            self.context
                .set_line_dash(
                    &lengths
                        .map(|it| JsValue::from(it * scale))
                        .collect::<Array>(),
                )
                .ok();
            self.context
                .set_line_dash_offset(stroke.dash.map_or(0.0, |it| -it.shift * scale));
        }
    }

    fn set_font(&mut self, size: f64, bold: bool) {
        if self.state.font.replace((size, bold)) != Some((size, bold)) {
            let weight = if bold { 600 } else { 400 };
            self.context
                .set_font(&format!("{weight} {size}px {FONT_FAMILY}"));
        }
    }

    fn trace(&self, points: &[Point]) {
        let mut points = points.iter().map(|&it| self.device.to_screen(it));
        points.next().inspect(|it| self.context.move_to(it.x, it.y));
        points.for_each(|it| self.context.line_to(it.x, it.y));
    }
}

impl Painter for Surface {
    fn rects(&mut self, rects: &[Rect], colour: Colour) {
        self.set_fill(colour);
        for &rect in rects {
            let rect = self.device.rect_on_screen(rect).round();
            self.context.fill_rect(
                rect.x0,
                rect.y0,
                rect.width().max(1.0),
                rect.height().max(1.0),
            );
        }
    }

    fn lines(&mut self, lines: &[&[Point]], stroke: Stroke) {
        self.set_stroke(stroke, self.device.scale);
        self.context.begin_path();
        lines.iter().for_each(|it| self.trace(it));
        self.context.stroke();
    }

    fn polygon(&mut self, corners: &[Point], colour: Colour) {
        self.set_fill(colour);
        self.context.begin_path();
        self.trace(corners);
        self.context.fill();
    }

    fn icon(&mut self, icon: Icon, corner: Point, size: f64, colour: Colour) {
        match icon.solid {
            true => self.set_fill(colour),
            false => self.set_stroke(Stroke::solid(colour, LINE_WIDTH), 1.0),
        }
        if self.paths.iter().all(|it| it.0 != icon) {
            self.paths
                .extend(Path2d::new_with_path_string(icon.path).map(|path| (icon, path)));
        }
        let Some((_, path)) = self.paths.iter().find(|it| it.0 == icon) else {
            return;
        };
        let (corner, scale) = (
            self.device.to_screen(corner),
            size / GRID * self.device.scale,
        );
        self.context
            .set_transform(scale, 0.0, 0.0, scale, corner.x, corner.y)
            .ok();
        match icon.solid {
            true => self.context.fill_with_path_2d(path),
            false => self.context.stroke_with_path(path),
        }
        self.context.reset_transform().ok();
    }

    fn text(&mut self, text: &Text) {
        // Sizes in steps let the browser reuse its drawn letters during a zoom.
        let size = (text.size * self.device.scale * 4.0 + 0.01).floor() / 4.0;
        let mut at = self.device.to_screen(text.at);
        if text.align != Align::Start {
            let width = (self.width(text.bold, true) + self.width(text.plain, false)) * size;
            at.x -= if text.align == Align::End {
                width
            } else {
                width / 2.0
            };
        }
        self.set_fill(text.colour);
        for (part, bold) in [(text.bold, true), (text.plain, false)] {
            if !part.is_empty() {
                let width = if bold {
                    self.width(part, bold) * size
                } else {
                    0.0
                };
                self.set_font(size, bold);
                self.context
                    .fill_text(part, at.x.round(), at.y.round())
                    .ok();
                at.x += width;
            }
        }
    }

    fn advance(&mut self, letter: char, bold: bool) -> f64 {
        let known = self
            .advances
            .get(letter as usize)
            .map(|it| it[usize::from(bold)]);
        if let Some(advance) = known.filter(|&it| it > 0.0) {
            return advance.into();
        }
        self.set_font(MEASURING_SIZE, bold);
        let measured = self.context.measure_text(letter.encode_utf8(&mut [0; 4]));
        let advance = measured.map_or(0.6, |it| it.width() / MEASURING_SIZE);
        if let Some(known) = self.advances.get_mut(letter as usize) {
            known[usize::from(bold)] = advance as f32;
        }
        advance
    }
}
