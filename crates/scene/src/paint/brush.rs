//! The strokes that boxes and labels are made of.

use std::borrow::Cow;

use headroom_engine::protocol::RunStatus;
use headroom_text::Lang;
use kurbo::{Point, Rect, Vec2};

use super::Picture;
use crate::{
    Align, Camera, Colour, Detail, Painter, Stroke, Text, Theme,
    icons::{self, Icon},
};

/// The size and colour of some text.
#[derive(Clone, Copy)]
pub(super) struct Font {
    pub size: f64,
    pub colour: Colour,
}

pub(super) fn font(size: f64, colour: Colour) -> Font {
    Font { size, colour }
}

/// A small rounded label with an icon.
pub(super) struct Pill<'a> {
    pub icon: Option<Icon>,
    pub text: &'a str,
    pub fill: Colour,
    pub height: f64,
}

impl Pill<'_> {
    /// The size of its text, the room at each end, and the room for its icon.
    fn measures(&self) -> (f64, f64, f64) {
        let lead = self.icon.map_or(0.0, |_| self.height * 0.85);
        (self.height * 0.7, self.height * 0.42, lead)
    }
}

pub(super) struct Brush<'a> {
    pub painter: &'a mut dyn Painter,
    pub picture: &'a Picture<'a>,
    pub theme: &'a Theme,
    pub lang: Lang,
    pub camera: &'a Camera,
}

impl<'a> Brush<'a> {
    pub fn new(painter: &'a mut dyn Painter, picture: &'a Picture, camera: &'a Camera) -> Self {
        Self {
            painter,
            picture,
            theme: picture.theme,
            lang: picture.lang,
            camera,
        }
    }

    /// A length on the screen, in the flow's units.
    pub fn pixels(&self, length: f64) -> f64 {
        length / self.camera.scale
    }

    pub fn fill(&mut self, rect: Rect, colour: Colour) {
        self.painter.rects(&[rect], colour);
    }

    /// A frame just outside a rectangle.
    pub fn ring(&mut self, rect: Rect, width: f64, colour: Colour) {
        self.painter.rects(&ring(rect, width), colour);
    }

    pub fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        self.painter.lines(
            &[&[centre, centre + Vec2::new(0.01, 0.0)]],
            Stroke::solid(colour, radius * 2.0),
        );
    }

    /// A box with a shadow or, under back pressure, a red edge and glow. A real blur is too slow.
    pub fn card(&mut self, rect: Rect, edge: Option<Colour>, alarmed: bool) {
        let pixel = self.pixels(self.camera.scale.round().max(1.0));
        let (glow, edge, width) = match alarmed {
            true => (self.theme.red.alpha(0x30), self.theme.red, 2.0 * pixel),
            false => (
                Colour::rgb(0).alpha(0x0e),
                edge.unwrap_or(self.theme.edge),
                pixel,
            ),
        };
        if alarmed || self.camera.detail() == Detail::Full {
            self.ring(rect + Vec2::new(0.0, pixel), width + 2.0 * pixel, glow);
        }
        self.fill(rect.inflate(width, width), edge);
        self.fill(rect, self.theme.surface);
    }

    pub fn width(&mut self, text: &str, size: f64, bold: bool) -> f64 {
        self.painter.width(text, bold) * size
    }

    /// How many bytes of a text fit in a width.
    fn fitting(&mut self, text: &str, size: f64, bold: bool, width: f64) -> usize {
        let mut used = 0.0;
        let beyond = text.char_indices().find(|&(_, letter)| {
            used += self.painter.advance(letter, bold) * size;
            used > width + 0.01
        });
        beyond.map_or(text.len(), |it| it.0)
    }

    /// A text that fits a width, with an ellipsis if it had to be cut.
    pub fn cut<'t>(&mut self, text: &'t str, size: f64, bold: bool, width: f64) -> Cow<'t, str> {
        if self.fitting(text, size, bold, width) == text.len() {
            return text.into();
        }
        let room = width - self.width("…", size, bold);
        match self.fitting(text, size, bold, room) {
            0 => "".into(),
            end => format!("{}…", text[..end].trim_end()).into(),
        }
    }

    /// At most so many lines, broken between words where possible. The last is cut.
    pub fn wrap(
        &mut self,
        text: &str,
        size: f64,
        bold: bool,
        width: f64,
        most: usize,
    ) -> Vec<String> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            while lines.len() < most {
                let end = self.fitting(rest, size, bold, width);
                if end == rest.len() || end == 0 || lines.len() + 1 == most {
                    lines.push(self.cut(rest, size, bold, width).into_owned());
                    break;
                }
                // The names of processors are mostly words run together, each with a capital.
                let space = if rest[end..].starts_with(' ') {
                    Some(end)
                } else {
                    rest[..end].rfind(' ')
                };
                let end = space
                    .or(rest[..end].rfind(char::is_uppercase))
                    .filter(|&it| it > 0)
                    .unwrap_or(end);
                lines.push(rest[..end].into());
                rest = rest[end..].trim_start();
            }
        }
        lines
    }

    pub fn write(
        &mut self,
        bold: &str,
        plain: &str,
        at: Point,
        align: Align,
        Font { size, colour }: Font,
    ) {
        if !bold.is_empty() || !plain.is_empty() {
            self.painter.text(&Text {
                bold,
                plain,
                at,
                size,
                colour,
                align,
            });
        }
    }

    /// A line that starts at a point and is cut to a width.
    pub fn line(&mut self, bold: &str, plain: &str, at: Point, width: f64, font: Font) {
        let bold = self.cut(bold, font.size, true, width);
        let left = width - self.width(&bold, font.size, true);
        let plain = self.cut(plain, font.size, false, left);
        self.write(&bold, &plain, at, Align::Start, font);
    }

    pub fn icon(&mut self, icon: Icon, centre: Point, size: f64, colour: Colour) {
        self.painter
            .icon(icon, centre - Vec2::new(size, size) / 2.0, size, colour);
    }

    pub fn run_status(&mut self, status: RunStatus, centre: Point, size: f64) {
        let (icon, colour) = status_icon(status, self.theme);
        self.icon(icon, centre, size, colour);
    }

    /// The same pill, with a briefer text if its own does not fit.
    pub fn shortened<'t>(&mut self, pill: Pill<'t>, brief: &'t str, width: f64) -> Pill<'t> {
        let fits = self.pill_width(&pill) <= width;
        let text = if fits { pill.text } else { brief };
        Pill { text, ..pill }
    }

    fn pill_width(&mut self, pill: &Pill) -> f64 {
        let (size, pad, lead) = pill.measures();
        (self.width(pill.text, size, true) + lead + 2.0 * pad).max(pill.height + 0.01)
    }

    /// `at` is halfway up it, at the side that `align` says.
    pub fn pill(&mut self, pill: &Pill, at: Point, align: Align, most: f64) {
        let (height, ink) = (pill.height, pill.fill.contrasting());
        let (size, pad, lead) = pill.measures();
        let text = self.cut(pill.text, size, true, most - lead - 2.0 * pad);
        let width = self.pill_width(&Pill {
            text: &text,
            ..*pill
        });
        let left = at.x - width * [0.0, 0.5, 1.0][align as usize];
        let ends = [
            Point::new(left + height / 2.0, at.y),
            Point::new(left + width - height / 2.0, at.y),
        ];
        self.painter
            .lines(&[&ends], Stroke::solid(pill.fill, height));
        if let Some(icon) = pill.icon {
            self.icon(icon, Point::new(left + pad + size / 2.0, at.y), size, ink);
        }
        let start = Point::new(left + pad + lead, at.y + size * 0.36);
        self.write(&text, "", start, Align::Start, font(size, ink));
    }
}

pub(super) fn ring(rect: Rect, width: f64) -> [Rect; 4] {
    let outer = rect.inflate(width, width);
    [
        Rect {
            y1: rect.y0,
            ..outer
        },
        Rect {
            y0: rect.y1,
            ..outer
        },
        Rect {
            x0: outer.x0,
            x1: rect.x0,
            ..rect
        },
        Rect {
            x0: rect.x1,
            x1: outer.x1,
            ..rect
        },
    ]
}

pub(super) fn status_icon(status: RunStatus, theme: &Theme) -> (Icon, Colour) {
    match status {
        RunStatus::Running => (icons::RUNNING, theme.green),
        RunStatus::Stopped => (icons::STOPPED, theme.stopped),
        RunStatus::Disabled => (icons::DISABLED, theme.accent),
        RunStatus::Invalid => (icons::WARNING, theme.invalid),
    }
}
