//! A flow from far away: thousands of shapes in a dozen calls, one for each colour.

use headroom_engine::protocol::RunStatus;
use headroom_forecast::Measure;
use kurbo::{Point, Rect};

use super::{brush::Brush, connections::filled, fullest, looks_full};
use crate::{Colour, Connection, Detail, Node, Shape, Stroke, describe::percent};

/// Rectangles by colour, in the order in which the colours are to be painted.
struct Layers(Vec<(Colour, Vec<Rect>)>);

impl Layers {
    fn new(colours: &[Colour]) -> Self {
        Self(colours.iter().map(|&it| (it, Vec::new())).collect())
    }

    fn add(&mut self, rect: Rect, colour: Colour) {
        match self.0.iter_mut().find(|it| it.0 == colour) {
            Some((_, rects)) => rects.push(rect),
            None => self.0.push((colour, vec![rect])),
        }
    }

    fn paint(self, brush: &mut Brush) {
        for (colour, rects) in self.0 {
            brush.painter.rects(&rects, colour);
        }
    }
}

pub(super) fn paint(brush: &mut Brush, nodes: &[&Node], connections: &[&Connection]) {
    let (picture, theme) = (brush.picture, brush.theme);
    let notes = nodes.iter().take_while(|it| it.shape == Shape::Label);
    brush
        .painter
        .rects(&notes.map(|it| it.rect).collect::<Vec<_>>(), theme.note);

    let mut layers = Layers::new(&[
        theme.edge,
        theme.track,
        theme.green,
        theme.yellow,
        theme.red,
    ]);
    for node in nodes.iter().filter(|it| it.shape != Shape::Label) {
        let status = picture
            .frame
            .filter(|_| node.is_component())
            .and_then(|it| it.component(node.index));
        let colour = match status.map(|it| it.run_status) {
            _ if picture.is_held(node) => theme.red,
            Some(RunStatus::Invalid) => theme.invalid,
            Some(RunStatus::Stopped | RunStatus::Disabled) => theme.track,
            _ => theme.edge,
        };
        layers.add(node.rect, colour);
    }

    let pixel = brush.pixels(1.0);
    let two_bars = brush.camera.scale > 0.07;
    let mut lines: [Vec<&[Point]>; 2] = Default::default();
    for connection in connections {
        let queue = picture.connection(connection.index);
        lines[usize::from(looks_full(&queue))].push(&connection.points);
        if two_bars {
            for measure in Measure::ALL {
                let track = connection.bar(measure, Detail::Outline);
                layers.add(track, theme.track);
                if let Some(percent @ 1..) = percent(&queue, measure) {
                    layers.add(filled(track, percent), theme.bar(percent));
                }
            }
        } else if let Some(percent @ 1..) = fullest(&queue) {
            let track = connection.label_at(Detail::Outline);
            layers.add(filled(track, percent), theme.bar(percent));
        }
    }
    for (lines, colour) in lines.iter().zip([theme.muted, theme.red]) {
        brush.painter.lines(lines, Stroke::solid(colour, pixel));
    }
    layers.paint(brush);
}
