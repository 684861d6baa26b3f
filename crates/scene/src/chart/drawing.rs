//! Lays a chart out and writes it as SVG.

use std::fmt::Write;

use headroom_text::Lang;

use super::{Chart, Ink, Mark, Point, Series};
use crate::{FONT_FAMILY, escape};

const ROW: f64 = 17.0;
/// The width of a letter, a little over the average, since text is not measured here.
const LETTER: f64 = 6.3;
const CYRILLIC_LETTER: f64 = 7.1;

/// Where a chart's parts are, in pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub width: f64,
    pub height: f64,
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
    x: (f64, f64),
    y: (f64, f64),
    log: bool,
    y_ticks: Vec<(f64, String)>,
    /// Where each series' entry in the legend starts. None for one that is not listed.
    legend: Vec<Option<(f64, f64)>>,
}

fn width_of(text: &str) -> f64 {
    let width = |it: char| match it {
        'Ѐ'..='ӿ' => CYRILLIC_LETTER,
        _ => LETTER,
    };
    text.chars().map(width).sum()
}

impl Layout {
    fn scale(&self, x: f64) -> f64 {
        if self.log { x.ln() } else { x }
    }

    pub fn left_of(&self, x: f64) -> f64 {
        let (from, to) = (self.scale(self.x.0), self.scale(self.x.1));
        self.left + (self.right - self.left) * (self.scale(x) - from) / (to - from)
    }

    pub(super) fn x_at(&self, left: f64) -> f64 {
        let (from, to) = (self.scale(self.x.0), self.scale(self.x.1));
        let x =
            from + (to - from) * ((left - self.left) / (self.right - self.left)).clamp(0.0, 1.0);
        if self.log { x.exp() } else { x }
    }

    fn top_of(&self, y: f64) -> f64 {
        self.bottom - (self.bottom - self.top) * (y - self.y.0) / (self.y.1 - self.y.0)
    }
}

/// The five inks, then the grid and the background.
fn palette(dark: bool) -> [&'static str; 7] {
    match dark {
        false => [
            "#0a6466", "#b45c00", "#a53a30", "#69757c", "#1f2629", "#dde2e5", "#ffffff",
        ],
        true => [
            "#7ccbcb", "#f0b25a", "#f4837c", "#a0a9ad", "#e6e8e9", "#3d4143", "#232526",
        ],
    }
}

impl Chart {
    /// `height` is that of the plot. The axes and the legend add to it.
    pub fn layout(&self, lang: Lang, width: f64, height: f64) -> Layout {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let x = self.x.range.unwrap_or_else(|| {
            points().fold((f64::MAX, f64::MIN), |(from, to), point| {
                (from.min(point.x), to.max(point.x))
            })
        });
        let x = match x {
            (from, to) if from < to => (from, to),
            (from, to) if from == to && from > 0.0 => (from / 2.0, to * 1.5),
            _ => (f64::from(u8::from(self.x.log)), 10.0),
        };
        let most = height / 34.0;
        let y = self
            .y
            .range
            .filter(|(from, to)| from < to)
            .unwrap_or_else(|| {
                let shown = points()
                    .filter(|point| (x.0..=x.1).contains(&point.x) && point.high.is_finite());
                let highest = Some(shown.fold(0.0, |highest, point| point.high.max(highest)))
                    .filter(|&it| it > 0.0);
                let step = self.y.step(highest.unwrap_or(1.0), most);
                (0.0, (highest.unwrap_or(1.0) / step).ceil() * step)
            });
        let y_ticks = self.y.ticks_in(lang, y, most.ceil());
        let left = y_ticks
            .iter()
            .map(|(_, label)| width_of(label))
            .fold(12.0, f64::max)
            + 8.0;

        let top = ROW + 7.0;
        let (mut across, mut down) = (0.0, top + height + 2.0 * ROW + 4.0);
        down += if self.x.name.is_empty() {
            0.0
        } else {
            ROW - 3.0
        };
        let entry = |(at, series): (usize, &Series)| {
            let needs = 24.0 + width_of(&series.name);
            let goes_on = at > 0 && self.series[at - 1].name == series.name;
            if series.name.is_empty() || series.points.is_empty() || goes_on {
                return None;
            } else if across > 0.0 && across + needs > width {
                (across, down) = (0.0, down + ROW);
            }
            across += needs + 8.0;
            Some((across - needs - 8.0, down))
        };
        let legend = self.series.iter().enumerate().map(entry).collect();
        Layout {
            width,
            height: down + 6.0,
            left,
            right: width - 4.0,
            top,
            bottom: top + height,
            x,
            y,
            log: self.x.log,
            y_ticks,
            legend,
        }
    }

    /// A picture to save: with its title, a margin and a background.
    pub fn svg_file(&self, lang: Lang, dark: bool) -> String {
        let layout = self.layout(lang, 760.0, 320.0);
        let ([.., text, _, paper], height) = (palette(dark), layout.height + 60.0);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"800\" height=\"{height}\" font-family=\"{}\">\
             <title>{title}</title><rect width=\"100%\" height=\"100%\" fill=\"{paper}\"/>\
             <text x=\"20\" y=\"28\" font-size=\"15\" font-weight=\"600\" fill=\"{text}\">{title}</text>\
             <g transform=\"translate(20 42)\">{}</g></svg>\n",
            escape(FONT_FAMILY),
            self.svg(lang, &layout, dark),
            title = escape(&self.title),
        )
    }

    /// The chart alone, for a page.
    pub fn svg(&self, lang: Lang, layout: &Layout, dark: bool) -> String {
        let Layout {
            width,
            height,
            left,
            right,
            top,
            bottom,
            ..
        } = *layout;
        let palette = palette(dark);
        let (faint, grid) = (palette[Ink::Faint as usize], palette[5]);
        let mut svg = format!(
            r#"<svg viewBox="0 0 {width} {height}" width="{width}" height="{height}" font-size="11" fill="{}">"#,
            palette[Ink::Text as usize]
        );
        let mut labels = String::new();
        let mut label = |x: f64, y: f64, anchor: &str, text: &str| {
            write!(
                labels,
                r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#,
                escape(text)
            )
            .ok();
        };
        let rule = |svg: &mut String, path: String, colour: &str| {
            write!(
                svg,
                r#"<path d="{path}" stroke="{colour}" shape-rendering="crispEdges"/>"#
            )
            .ok();
        };

        label(0.0, 11.0, "start", &self.y.name);
        label(right, bottom + 2.0 * ROW - 3.0, "end", &self.x.name);
        for (y, text) in &layout.y_ticks {
            let y = layout.top_of(*y);
            rule(&mut svg, format!("M{left:.1} {y:.1}H{right}"), grid);
            label(left - 6.0, y + 4.0, "end", text);
        }
        rule(&mut svg, format!("M{left:.1} {bottom}H{right}"), faint);
        let mut free_from = f64::MIN;
        for (x, text) in self.x.ticks_in(lang, layout.x, (right - left) / 62.0) {
            let (x, half) = (layout.left_of(x), width_of(&text) / 2.0);
            rule(&mut svg, format!("M{x:.1} {bottom}v4"), faint);
            let middle = x.min(width - half).max(half);
            if middle - half >= free_from {
                label(middle, bottom + ROW, "middle", &text);
                free_from = middle + half + 4.0;
            }
        }

        // An inner picture clips what runs out of the plot.
        let frame = [
            left - 3.0,
            top - 4.0,
            right - left + 6.0,
            bottom - top + 8.0,
        ];
        let [x, y, across, down] = frame;
        write!(svg, r#"<svg x="{x}" y="{y}" width="{across}" height="{down}" viewBox="{x} {y} {across} {down}">"#).ok();
        for series in &self.series {
            let place = |point: &Point| match series.mark {
                Mark::Stretch => Point {
                    x: layout.left_of(point.x).clamp(left, right),
                    y: bottom,
                    high: top,
                },
                _ => Point {
                    x: layout.left_of(point.x),
                    y: layout.top_of(point.y),
                    high: layout.top_of(point.high),
                },
            };
            let placed = series
                .points
                .iter()
                .map(place)
                .filter(|it| (it.x + it.y + it.high).is_finite());
            mark(&mut svg, series, &placed.collect::<Vec<_>>(), palette);
        }
        if let Some(x) = self.playhead {
            rule(
                &mut svg,
                format!("M{:.1} {top}V{bottom}", layout.left_of(x)),
                faint,
            );
        }
        svg.push_str("</svg>");

        for (series, place) in self.series.iter().zip(&layout.legend) {
            let Some((x, y)) = *place else { continue };
            let sample = |x: f64| match series.mark {
                Mark::Band | Mark::Stretch => Point {
                    x,
                    y: y + 1.0,
                    high: y - 9.0,
                },
                _ => Point {
                    x,
                    y: y - 4.0,
                    high: y - 4.0,
                },
            };
            match series.mark {
                Mark::Dots | Mark::Diamonds => mark(&mut svg, series, &[sample(x + 10.0)], palette),
                _ => mark(
                    &mut svg,
                    series,
                    &[sample(x + 2.0), sample(x + 19.0)],
                    palette,
                ),
            }
            label(x + 24.0, y, "start", &series.name);
        }
        svg + &labels + "</svg>"
    }
}

/// Draws points that are already in pixels.
fn mark(svg: &mut String, series: &Series, points: &[Point], palette: [&str; 7]) {
    let (colour, paper) = (palette[series.ink as usize], palette[6]);
    let mut line = String::new();
    let mut to = |x: f64, y: f64| {
        _ = write!(
            line,
            "{}{x:.1} {y:.1}",
            if line.is_empty() { 'M' } else { 'L' }
        )
    };
    points.iter().for_each(|point| to(point.x, point.y));
    let style = match series.mark {
        Mark::Band | Mark::Stretch => {
            points
                .iter()
                .rev()
                .for_each(|point| to(point.x, point.high));
            Some(format!(r#"fill="{colour}" fill-opacity="0.16""#))
        }
        Mark::Dots | Mark::Diamonds => None,
        stroked => Some(format!(
            r#"fill="none" stroke="{colour}" stroke-width="1.75" stroke-linejoin="round" stroke-dasharray="{}""#,
            match stroked {
                Mark::Dashed => "6 4",
                Mark::Dotted => "2 2.5",
                _ => "none",
            }
        )),
    };
    if let Some(style) = style.filter(|_| !points.is_empty()) {
        write!(svg, r#"<path d="{line}" {style}/>"#).ok();
    }
    // Crowded dots would hide the line under them.
    let radius = if points.len() > 60 { 1.5 } else { 3.0 };
    for Point { x, y, .. } in points {
        match series.mark {
            Mark::Dots | Mark::Beads => write!(
                svg,
                r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" fill="{colour}"/>"#
            ),
            Mark::Diamonds => write!(
                svg,
                r#"<path d="M{x:.1} {y:.1}m-6 0l6-6 6 6-6 6z" fill="{colour}" stroke="{paper}"/>"#
            ),
            _ => break,
        }
        .ok();
    }
}
