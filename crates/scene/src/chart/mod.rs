//! A chart as plain data, which becomes SVG, CSV or the values under a pointer.

mod axis;
mod drawing;
mod queue;

use std::fmt::Write;

pub use axis::{Axis, Unit};
pub use drawing::Layout;
use headroom_text::Lang;
pub use queue::{Subject, curve, queue_chart};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    /// Later ones are drawn over earlier ones.
    pub series: Vec<Series>,
    /// Marked by an upright line.
    pub playhead: Option<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    pub mark: Mark,
    pub ink: Ink,
    /// In order of x.
    pub points: Vec<Point>,
}

/// `y` and `high` differ only in a band.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Line,
    Dashed,
    Dotted,
    Dots,
    /// A line with a dot on each point.
    Beads,
    Diamonds,
    /// The area from `y` up to `high`.
    Band,
    /// The whole height, from the first x to the last.
    Stretch,
}

/// A colour by its role, so that it can follow the theme.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Main,
    Forecast,
    Limit,
    /// For a ghost, and for what stands in the background.
    Faint,
    Text,
}

impl Series {
    pub fn new(name: String, mark: Mark, ink: Ink, points: &[(f64, f64)]) -> Self {
        let points = points
            .iter()
            .map(|&(x, y)| Point { x, y, high: y })
            .collect();
        Self {
            name,
            mark,
            ink,
            points,
        }
    }

    /// Each point is an x, a low and a high.
    pub fn band(name: String, ink: Ink, points: &[(f64, f64, f64)]) -> Self {
        let points = points
            .iter()
            .map(|&(x, y, high)| Point { x, y, high })
            .collect();
        Self {
            name,
            mark: Mark::Band,
            ink,
            points,
        }
    }

    /// Its value at `x`. A separate point counts if it is within `reach`.
    pub fn at(&self, x: f64, reach: f64) -> Option<Point> {
        let next = self.points.partition_point(|point| point.x < x);
        let around = [next.checked_sub(1), Some(next)].map(|at| self.points.get(at?).copied());
        match (self.mark, around) {
            (Mark::Stretch, _) => None,
            (Mark::Line | Mark::Dashed | Mark::Dotted | Mark::Band, [Some(a), Some(b)]) => {
                let between = |a_value: f64, b_value: f64| {
                    a_value + (b_value - a_value) * (x - a.x) / (b.x - a.x)
                };
                Some(Point {
                    x,
                    y: between(a.y, b.y),
                    high: between(a.high, b.high),
                })
            }
            (mark, around) => {
                let reach = if matches!(mark, Mark::Dots | Mark::Diamonds | Mark::Beads) {
                    reach
                } else {
                    0.0
                };
                let near = around
                    .into_iter()
                    .flatten()
                    .filter(|point| (point.x - x).abs() <= reach);
                near.min_by(|a, b| (a.x - x).abs().total_cmp(&(b.x - x).abs()))
            }
        }
    }
}

impl Chart {
    /// The x under a pointer at `left` pixels, drawn to a separate point if one is near.
    pub fn x_at(&self, layout: &Layout, left: f64) -> f64 {
        let beaded = self.series.iter().any(|series| series.mark == Mark::Beads);
        let x = layout.x_at(left);
        let reach = if beaded {
            f64::INFINITY
        } else {
            layout.x_at(left + 4.0) - layout.x_at(left - 4.0)
        };
        let separate = self
            .series
            .iter()
            .filter(|it| matches!(it.mark, Mark::Dots | Mark::Diamonds | Mark::Beads));
        separate
            .filter_map(|series| series.at(x, reach))
            .next()
            .map_or(x, |point| point.x)
    }

    /// Each series that has a value at `x`, with that value as people read it.
    pub fn values_at(&self, lang: Lang, x: f64) -> Vec<(String, String)> {
        let value = |series: &Series| {
            let Point { y, high, .. } = series.at(x, 0.0)?;
            let (low, high) = (self.y.label(lang, y), self.y.label(lang, high));
            Some((
                series.name.clone(),
                if low == high {
                    low
                } else {
                    format!("{low} – {high}")
                },
            ))
        };
        self.series.iter().rev().filter_map(value).collect()
    }

    /// A row for each point, in the units of the axes: seconds, FlowFiles, bytes.
    pub fn csv(&self) -> String {
        let (x, y) = (self.x.unit.column(), self.y.unit.column());
        let mut csv = format!(
            "\u{feff}series,{},{y},{y}_high\r\n",
            if x == y { "x" } else { x }
        );
        for series in &self.series {
            let name = headroom_text::csv_text(&series.name);
            let plain = |value: f64| ((value * 1e6).round() / 1e6).to_string();
            for point in &series.points {
                let y = if series.mark == Mark::Stretch {
                    String::new()
                } else {
                    plain(point.y)
                };
                let high = if series.mark == Mark::Band {
                    plain(point.high)
                } else {
                    String::new()
                };
                write!(csv, "{name},{},{y},{high}\r\n", plain(point.x)).ok();
            }
        }
        csv
    }
}
