//! What is drawn over a flow: selection, a lesson's highlight, findings, handles and gestures.

use headroom_flow::Id;
use kurbo::{Point, Rect};

use super::{
    Severity, Sketch,
    brush::{Brush, ring},
    connections::arrowhead,
};
use crate::{
    Colour, Connection, Detail, Node, Shape, Stroke, hit::connector, icons, scene::set_of,
};

fn items<'a>(
    nodes: &'a [&Node],
    connections: &'a [&Connection],
    detail: Detail,
) -> impl Iterator<Item = (&'a Id, Rect)> {
    let boxes = nodes.iter().map(|it| (&it.id, it.rect));
    boxes.chain(
        connections
            .iter()
            .map(move |it| (&it.id, it.label_at(detail))),
    )
}

/// These go under the boxes, so that they strike through no badge.
pub(super) fn rings(brush: &mut Brush, nodes: &[&Node], connections: &[&Connection]) {
    let Some(marks) = brush.picture.marks else {
        return;
    };
    let (theme, detail, pixel) = (brush.theme, brush.camera.detail(), brush.pixels(1.0));
    let scene = brush.picture.scene;
    let items = || items(nodes, connections, detail).chain(scene.limits());
    if let Some((_, rect)) = marks
        .cursor
        .as_ref()
        .and_then(|id| items().find(|it| it.0 == id))
    {
        dashed_frame(brush, rect.inflate(9.0 * pixel, 9.0 * pixel), theme.ink);
    }
    if scene.pipes.is_some() {
        // They keep within the gap between a tank and its words, at any zoom.
        for (ids, out, width, colour) in [
            (&marks.highlighted, 2.5, 6.0, theme.highlight.alpha(0x50)),
            (&marks.highlighted, 4.5, 2.5, theme.highlight),
            (&marks.selected, 3.0, 2.5, theme.blue),
        ] {
            for (_, rect) in items().filter(|it| ids.contains(it.0)) {
                let outline = super::pipes::rounded(rect.inflate(out, out), 9.0 + out);
                (brush.painter).lines(&[&outline], Stroke::solid(colour, width));
            }
        }
        return;
    }
    // The rings leave a gap, so that the red edge of back pressure still shows. From afar they
    // are tighter, or those of neighbours would run together.
    let tight = (brush.camera.scale / 0.7).clamp(0.4, 1.0);
    for (ids, gap, width, colour) in [
        (
            &marks.highlighted,
            3.0,
            5.0 * tight,
            theme.highlight.alpha(0x40),
        ),
        (&marks.highlighted, 8.0, 2.0, theme.highlight),
        (&marks.selected, 3.0, 2.0, theme.blue),
    ] {
        if ids.is_empty() {
            continue;
        }
        let ids = set_of(ids);
        let gap = if detail == Detail::Outline {
            0.0
        } else {
            gap * tight * pixel
        };
        let chosen = items().filter(|it| ids.contains_key(it.0));
        let rings: Vec<Rect> = chosen
            .flat_map(|it| ring(it.1.inflate(gap, gap), width * pixel))
            .collect();
        brush.painter.rects(&rings, colour);
    }
}

pub(super) fn paint(brush: &mut Brush, nodes: &[&Node], connections: &[&Connection]) {
    let Some(marks) = brush.picture.marks else {
        return;
    };
    let (scene, detail) = (brush.picture.scene, brush.camera.detail());
    if !marks.findings.is_empty() {
        for (id, rect) in items(nodes, connections, detail).chain(scene.limits()) {
            let Some(&severity) = marks.findings.get(id) else {
                continue;
            };
            // A tank has words right above it or beside it.
            let is_tank = scene.pipes.is_some() && scene.connection(id).is_some();
            let inward = if is_tank { 7.0 } else { 0.0 };
            finding(
                brush,
                severity,
                Point::new(rect.x1 - inward, rect.y0 + inward),
            );
        }
    }
    if let Some(id) = marks.handles.as_ref().filter(|_| detail > Detail::Outline) {
        scene
            .node(id)
            .inspect(|it| node_handle(brush, it, marks.touch));
        scene
            .connection(id)
            .inspect(|it| connection_handles(brush, it));
    }
    marks.sketch.as_ref().inspect(|it| sketch(brush, it));
}

fn finding(brush: &mut Brush, severity: Severity, corner: Point) {
    let (icon, colour) = match severity {
        Severity::Error => (icons::ERROR, brush.theme.red),
        Severity::Warning => (icons::WARNING, brush.theme.invalid),
        Severity::Info => (icons::INFO, brush.theme.blue),
    };
    let size = brush.pixels(12.0).max(20.0);
    if brush.camera.detail() > Detail::Outline {
        brush.disc(corner, size * 0.62, brush.theme.background);
        brush.icon(icon, corner, size, colour);
    } else if severity != Severity::Info {
        brush.fill(
            Rect::from_center_size(corner, (size / 3.0, size / 3.0)),
            colour,
        );
    }
}

fn dashed(brush: &Brush, colour: Colour, width: f64) -> Stroke {
    let [width, length, gap] = [width, 4.0, 5.0].map(|it| brush.pixels(it));
    Stroke::dashed(colour, width, length, gap)
}

fn dashed_frame(brush: &mut Brush, Rect { x0, y0, x1, y1 }: Rect, colour: Colour) {
    let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1), (x0, y0)].map(Point::from);
    brush.painter.lines(&[&corners], dashed(brush, colour, 1.5));
}

fn handle(brush: &mut Brush, centre: Point, colour: Colour) {
    let side = brush.pixels(8.0);
    let rect = Rect::from_center_size(centre, (side, side));
    brush.fill(rect, colour);
    brush.ring(rect, brush.pixels(1.0), brush.theme.ink);
}

fn node_handle(brush: &mut Brush, node: &Node, touch: bool) {
    let theme = brush.theme;
    if node.shape == Shape::Label {
        handle(brush, Point::new(node.rect.x1, node.rect.y1), theme.blue);
    } else if node.gives {
        let (centre, radius) = connector(node, brush.camera, touch);
        brush.disc(centre, radius, theme.accent);
        brush.icon(icons::CONNECT, centre, radius * 1.4, theme.surface);
    }
}

fn connection_handles(brush: &mut Brush, connection: &Connection) {
    for &bend in connection.bends() {
        handle(brush, bend, brush.theme.yellow);
    }
    handle(brush, connection.points[0], brush.theme.red);
    handle(brush, connection.end(), brush.theme.blue);
}

fn sketch(brush: &mut Brush, sketch: &Sketch) {
    let theme = brush.theme;
    match *sketch {
        Sketch::Band(rect) | Sketch::Ghost(rect) => {
            brush.fill(rect, theme.blue.alpha(0x20));
            dashed_frame(brush, rect, theme.blue);
        }
        Sketch::Wire { from, to, target } => {
            let colour = if target.is_some() {
                theme.green
            } else {
                theme.red
            };
            target.inspect(|&it| brush.ring(it, brush.pixels(3.0), colour));
            brush
                .painter
                .lines(&[&[from, to]], dashed(brush, colour, 2.5));
            arrowhead(brush, from, to, brush.pixels(13.0), colour);
        }
    }
}
