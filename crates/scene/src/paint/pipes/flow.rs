//! Pipes, what moves in them, and the gates that shut them.

use headroom_engine::protocol::Activity;
use kurbo::{CubicBez, ParamCurve, Point, Vec2};

use super::{super::brush::Brush, super::brush::font, tank::threshold_height};
use crate::{
    Align, Dash, Node, Stroke,
    pipes::{FixtureKind, Pipes, layout::GATE_ROOM},
};

const THINNEST: f64 = 4.0;
const DOT_SPACING: f64 = 15.0;

/// The width of a pipe. Those of one picture are in proportion, and all grow slowly with the fastest.
pub(super) fn bore(brush: &Brush, rate: f64) -> f64 {
    let picture = brush.picture;
    let queues = picture
        .scene
        .connections
        .iter()
        .flat_map(|it| picture.rates(it.index));
    let sources = picture
        .scene
        .nodes
        .iter()
        .map(|it| picture.arriving(it.index));
    let fastest = queues.chain(sources).fold(f64::MIN_POSITIVE, f64::max);
    let widest = (15.0 + 4.0 * (1.0 + fastest).log10()).min(23.0);
    (widest * rate / fastest).max(THINNEST)
}

/// The line of a pipe, its rate, and how far its dots have moved.
struct Stream {
    line: Vec<Point>,
    rate: f64,
    travelled: f64,
}

pub(super) fn pipes(brush: &mut Brush, pipes: &Pipes) {
    let (picture, theme) = (brush.picture, brush.theme);
    let travelled = |connection: usize, end: usize| {
        let streams = picture.motion.and_then(|it| it.of(connection));
        streams.map_or(0.0, |it| it[end].travelled)
    };
    let mut streams = Vec::new();
    for connection in &picture.scene.connections {
        let lines = connection.tank.iter().flat_map(|it| &it.pipes);
        streams.extend(lines.enumerate().map(|(end, line)| Stream {
            line: line.clone(),
            rate: picture.rates(connection.index)[end],
            travelled: travelled(connection.index, end),
        }));
    }
    for fixture in &pipes.fixtures {
        if let FixtureKind::Limit(_) = fixture.kind {
            let calls: Vec<&[Point]> = fixture.pipes.iter().map(Vec::as_slice).collect();
            brush
                .painter
                .lines(&calls, Stroke::solid(theme.working, 2.0));
        }
        if let FixtureKind::Outside(source) = fixture.kind {
            let (line, cell) = (fixture.pipes[0].clone(), fixture.cell);
            let entrance = match pipes.down {
                true => Point::new(line[0].x, cell.y0 + 10.0),
                false => Point::new(cell.x0 + 10.0, line[0].y),
            };
            let arriving = picture.arriving(source);
            streams.push(Stream {
                line: vec![entrance, line[0]],
                rate: arriving,
                travelled: picture.motion.map_or(0.0, |it| it.steady()),
            });
            let output = picture.scene.index.outputs[source].first();
            streams.push(Stream {
                line,
                // One FlowFile may hold many arrivals, so the output is only a stand-in.
                rate: if picture.is_behind(source) {
                    picture.output_rate(source)
                } else {
                    arriving
                },
                travelled: output.map_or(0.0, |&it| travelled(it, 0)),
            });
        }
    }

    // Where pipes share a stretch, the widest is the one that shows.
    streams.sort_by(|a, b| a.rate.total_cmp(&b.rate));
    for Stream {
        line,
        rate,
        travelled,
    } in streams
    {
        let width = bore(brush, rate);
        let fill = if rate > 0.0 { theme.water } else { theme.track };
        brush.painter.lines(&[&line], Stroke::solid(fill, width));
        if rate > 0.0 {
            let dash = Dash {
                length: 0.01,
                gap: DOT_SPACING,
                shift: travelled % DOT_SPACING,
            };
            let dots = Stroke {
                dash: Some(dash),
                ..Stroke::solid(theme.blue, (width * 0.4).clamp(3.0, 7.0))
            };
            brush.painter.lines(&[&line], dots);
        }
    }
    picture
        .scene
        .nodes
        .iter()
        .for_each(|it| inlet(brush, it, pipes));
}

/// One pixel along the flow, and one across it: up, or to the left.
fn directions(down: bool) -> (Vec2, Vec2) {
    match down {
        true => (Vec2::new(0.0, 1.0), Vec2::new(-1.0, 0.0)),
        false => (Vec2::new(1.0, 0.0), Vec2::new(0.0, -1.0)),
    }
}

/// Where the pipes enter a box, and where they leave it.
fn openings(pipes: &Pipes, node: &Node) -> [Point; 2] {
    let place = (pipes.excerpt.components).partition_point(|&it| it < node.index);
    let (rect, middle) = (node.rect, pipes.junctions[place]);
    match pipes.down {
        true => [Point::new(middle.x, rect.y0), Point::new(middle.x, rect.y1)],
        false => [Point::new(rect.x0, middle.y), Point::new(rect.x1, middle.y)],
    }
}

/// An arrowhead says which way the flow runs while nothing moves. A count says what is not shown.
fn inlet(brush: &mut Brush, node: &Node, pipes: &Pipes) {
    let (scene, theme, down) = (brush.picture.scene, brush.theme, pipes.down);
    let ([entrance, exit], (along, aside)) = (openings(pipes, node), directions(down));
    let unshown = scene.unshown(node.index);
    if scene.index.inputs[node.index].len() > unshown[0] {
        let base = entrance - along * 10.0;
        let corners = [entrance - along, base + aside * 6.0, base - aside * 6.0];
        brush.painter.polygon(&corners, theme.blue);
    }
    let (side, align) = match down {
        true => (aside * -64.0, [Align::Start; 2]),
        false => (
            aside * -(node.rect.height() / 2.0 + 10.0),
            [Align::Start, Align::End],
        ),
    };
    let reach = if down { 9.0 } else { 0.0 };
    let ends = [
        (entrance - along * reach, "pipes-more-in"),
        (exit + along * reach, "pipes-more-out"),
    ];
    for (((at, key), count), align) in ends.into_iter().zip(unshown).zip(align) {
        if count > 0 {
            let text = headroom_text::tr!(brush.lang, key, count = count);
            brush.write(
                "",
                &text,
                at + side + Vec2::new(0.0, 4.0),
                align,
                font(11.0, theme.muted),
            );
        }
    }
}

/// It stands open, or is shut and tied to the threshold that shut it. While a queue hovers at its
/// threshold the gate opens and shuts many times a second, and is drawn ajar.
pub(super) fn gate(brush: &mut Brush, node: &Node, pipes: &Pipes) {
    let (picture, theme, down) = (brush.picture, brush.theme, pipes.down);
    if picture.scene.index.outputs[node.index].len() == picture.scene.unshown(node.index)[1] {
        return;
    }
    let (figures, (along, aside)) = (picture.component(node.index), directions(down));
    let centre = openings(pipes, node)[1] + along * (GATE_ROOM / 2.0);
    let rate = picture.output_rate(node.index);
    let half = bore(brush, rate) / 2.0;
    let held = figures.activity == Activity::Held;
    let (opening, stroke) = match held {
        true if rate > 0.0 => (5.5, Stroke::solid(theme.red, 7.0)),
        true => (0.0, Stroke::solid(theme.red, 7.0)),
        false => (half + 4.0, Stroke::solid(theme.edge, 4.0)),
    };
    let reach = if held {
        half.max(8.0) + 8.0
    } else {
        opening + 5.0
    };
    for side in [aside, -aside] {
        brush.segment(centre + side * opening, centre + side * reach, stroke);
    }

    let outputs = picture.scene.connections.iter().filter(|it| {
        let holds = figures.held_by == Some(it.index) || picture.connection(it.index).full;
        held && holds && picture.scene.nodes[it.from].index == node.index
    });
    for vessel in outputs.filter_map(|it| Some(it.tank.as_ref()?.vessel)) {
        let end = Point::new(vessel.x0 - 5.0, threshold_height(vessel));
        let side = if end.y > centre.y && !down {
            -aside
        } else {
            aside
        };
        let start = centre + side * (reach + 3.0);
        let pulls = match down {
            true => [
                Point::new(end.x - 12.0, start.y),
                Point::new(end.x - 12.0, end.y),
            ],
            false => [Point::new(start.x, end.y), Point::new(start.x, end.y)],
        };
        let curve = CubicBez::new(start, pulls[0], pulls[1], end);
        let points: Vec<_> = (0..=24)
            .map(|it| curve.eval(f64::from(it) / 24.0))
            .collect();
        brush
            .painter
            .lines(&[&points], Stroke::dashed(theme.red, 1.8, 3.0, 4.5));
    }
}
