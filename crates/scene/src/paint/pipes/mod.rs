//! Painting the pipes view.

mod card;
mod fixture;
mod flow;
mod tank;

use kurbo::{Point, Rect};

use super::{
    brush::{Brush, font},
    overlay,
};
use crate::{
    Align, Colour, Stroke, Theme,
    pipes::{Pipes, layout::bend, reading::Mood},
};

pub(super) fn paint(brush: &mut Brush, pipes: &Pipes) {
    let scene = brush.picture.scene;
    let nodes: Vec<_> = scene.nodes.iter().collect();
    let connections: Vec<_> = scene.connections.iter().collect();
    flow::pipes(brush, pipes);
    overlay::rings(brush, &nodes, &connections);
    (pipes.fixtures.iter()).for_each(|it| fixture::paint(brush, it, pipes.down));
    (connections.iter()).for_each(|it| tank::paint(brush, it, pipes.down));
    for node in &nodes {
        flow::gate(brush, node, pipes);
        card::paint(brush, node);
    }
    overlay::paint(brush, &nodes, &connections);
}

fn ink(theme: &Theme, mood: Mood) -> Colour {
    match mood {
        Mood::Calm => theme.muted,
        Mood::Active => theme.working,
        Mood::Wary => theme.wary,
        Mood::Alarmed => theme.red,
    }
}

/// The outline of a rectangle with round corners. It ends where it begins.
pub(super) fn rounded(Rect { x0, y0, x1, y1 }: Rect, radius: f64) -> Vec<Point> {
    let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0), (x1, y0)].map(Point::from);
    let radius = radius.min((x1 - x0).min(y1 - y0) / 2.0);
    let bends = corners.windows(3);
    let mut points: Vec<_> = bends
        .flat_map(|it| bend(it[0], it[1], it[2], radius))
        .collect();
    points.push(points[0]);
    points
}

impl Brush<'_> {
    fn rounded(&mut self, rect: Rect, radius: f64, colour: Colour) {
        self.painter.polygon(&rounded(rect, radius), colour);
    }

    fn panel(&mut self, rect: Rect, radius: f64, fill: Colour, edge: Stroke) {
        let outline = rounded(rect, radius);
        self.painter.polygon(&outline, fill);
        self.painter.lines(&[&outline], edge);
    }

    fn segment(&mut self, from: impl Into<Point>, to: impl Into<Point>, stroke: Stroke) {
        self.painter.lines(&[&[from.into(), to.into()]], stroke);
    }

    /// Adds a text to some lines, broken to a width.
    fn add_lines(&mut self, lines: &mut Vec<Line>, line: Line, width: f64, most: usize) {
        let Line { size, bold, .. } = line;
        // A slightly smaller line reads better than a broken one, and a small one than a cut one.
        let needed = self.width(&line.text, size, bold);
        if needed * if most > 1 { 0.88 } else { 0.76 } <= width {
            let size = size * (width / needed).min(1.0);
            return lines.push(Line { size, ..line });
        }
        let broken = self.wrap(&line.text, size, bold, width, most);
        lines.extend(broken.into_iter().map(|text| Line { text, ..line }));
    }

    /// Writes lines down from a point, and returns where they end.
    fn write_lines(&mut self, lines: &[Line], mut at: Point, align: Align) -> f64 {
        for line in lines {
            let (bold, plain) = if line.bold {
                (&*line.text, "")
            } else {
                ("", &*line.text)
            };
            let baseline = Point::new(at.x, at.y + line.size);
            self.write(bold, plain, baseline, align, font(line.size, line.colour));
            at.y += line.height();
        }
        at.y
    }
}

struct Line {
    text: String,
    size: f64,
    bold: bool,
    colour: Colour,
}

impl Line {
    fn bold(text: impl Into<String>, size: f64, colour: Colour) -> Self {
        Self {
            text: text.into(),
            size,
            bold: true,
            colour,
        }
    }

    fn plain(text: impl Into<String>, size: f64, colour: Colour) -> Self {
        Self {
            bold: false,
            ..Self::bold(text, size, colour)
        }
    }

    fn height(&self) -> f64 {
        self.size * 1.25
    }
}

fn height(lines: &[Line]) -> f64 {
    lines.iter().map(Line::height).sum()
}
