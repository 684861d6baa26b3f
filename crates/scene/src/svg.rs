//! A picture as an SVG file.

use headroom_text::is_steering;
use kurbo::{Point, Rect};

use crate::{
    Align, Camera, Colour, FONT_FAMILY, Painter, Picture, Stroke, Text,
    icons::{GRID, Icon, LINE_WIDTH},
};

/// Makes any text safe as XML content or as a quoted attribute.
pub fn escape(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter {
            '&' => safe.push_str("&amp;"),
            '<' => safe.push_str("&lt;"),
            '>' => safe.push_str("&gt;"),
            '"' => safe.push_str("&quot;"),
            '\'' => safe.push_str("&#39;"),
            // XML has no way to write most of these.
            '\0'..='\x1f' | '\u{fffe}' | '\u{ffff}' => safe.push(' '),
            _ if is_steering(letter) => safe += &format!("&#{};", u32::from(letter)),
            _ => safe.push(letter),
        }
    }
    safe
}

/// The whole canvas in full detail.
pub fn svg(picture: &Picture) -> String {
    let area = picture.scene.sheet();
    let (x, y, width, height) = (area.x0, area.y0, area.width(), area.height());
    let title = picture
        .scene
        .document
        .group(&picture.scene.group)
        .map(|it| escape(&it.name));
    let mut svg = Svg(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"{x} {y} {width} {height}\" font-family=\"{FONT_FAMILY}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{}</title>\n",
        title.unwrap_or_default()
    ));
    picture.paint(&mut svg, &Camera::framing(area, 1.0));
    svg.0 + "</svg>\n"
}

struct Svg(String);

/// Editors of SVG mostly lack CSS's colours with opacity.
fn paint(attribute: &str, colour: Colour) -> String {
    match colour.opacity() {
        1.0 => format!("{attribute}=\"{colour}\""),
        opacity => format!(
            "{attribute}=\"{}\" {attribute}-opacity=\"{opacity:.2}\"",
            colour.alpha(0xff)
        ),
    }
}

fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

fn path(points: &[Point]) -> String {
    let steps = points.iter().enumerate().map(|(at, it)| {
        format!(
            "{}{} {}",
            if at == 0 { 'M' } else { 'L' },
            short(it.x),
            short(it.y)
        )
    });
    steps.collect()
}

impl Painter for Svg {
    fn rects(&mut self, rects: &[Rect], colour: Colour) {
        for it in rects {
            let [x, y, width, height] = [it.x0, it.y0, it.width(), it.height()].map(short);
            let fill = paint("fill", colour);
            self.0 += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" {fill}/>\n"
            );
        }
    }

    fn lines(&mut self, lines: &[&[Point]], stroke: Stroke) {
        let path: String = lines.iter().map(|it| path(it)).collect();
        let dash = stroke
            .dash
            .map(|it| format!(" stroke-dasharray=\"{} {}\"", it.length, it.gap));
        let (colour, width, dash) = (
            paint("stroke", stroke.colour),
            stroke.width,
            dash.unwrap_or_default(),
        );
        self.0 += &format!(
            "<path d=\"{path}\" fill=\"none\" {colour} stroke-width=\"{width}\"{dash}/>\n"
        );
    }

    fn polygon(&mut self, corners: &[Point], colour: Colour) {
        self.0 += &format!(
            "<path d=\"{}z\" {}/>\n",
            path(corners),
            paint("fill", colour)
        );
    }

    fn icon(&mut self, icon: Icon, corner: Point, size: f64, colour: Colour) {
        let look = match icon.solid {
            true => paint("fill", colour),
            false => format!(
                "fill=\"none\" stroke-width=\"{LINE_WIDTH}\" {}",
                paint("stroke", colour)
            ),
        };
        let [x, y, scale] = [corner.x, corner.y, size / GRID].map(short);
        self.0 += &format!(
            "<path d=\"{}\" transform=\"translate({x} {y}) scale({scale})\" {look}/>\n",
            icon.path
        );
    }

    fn text(&mut self, text: &Text) {
        let anchor = match text.align {
            Align::Start => "",
            Align::Middle => " text-anchor=\"middle\"",
            Align::End => " text-anchor=\"end\"",
        };
        let bold = match text.bold {
            "" => String::new(),
            bold => format!("<tspan font-weight=\"600\">{}</tspan>", escape(bold)),
        };
        let [x, y, size] = [text.at.x, text.at.y, text.size].map(short);
        let (fill, plain) = (paint("fill", text.colour), escape(text.plain));
        self.0 += &format!(
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {fill}{anchor}>{bold}{plain}</text>\n"
        );
    }

    /// The reader's font is unknown, so these are generous widths for a sans-serif.
    fn advance(&mut self, letter: char, bold: bool) -> f64 {
        let width = match letter {
            'i' | 'j' | 'l' | 'I' | ' ' | '\u{a0}' | '.' | ',' | ':' => 0.28,
            'f' | 'r' | 't' | '(' | ')' | '/' | '-' => 0.38,
            'm' | 'w' | 'M' | 'W' | '%' | '…' | 'ж' | 'ш' | 'щ' | 'ю' => 0.88,
            '\u{2e80}'.. => 1.1,
            _ if letter.is_uppercase() => 0.7,
            _ => 0.6,
        };
        if bold { width * 1.05 } else { width }
    }
}
