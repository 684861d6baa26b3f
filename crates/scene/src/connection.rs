//! The line and the label of a connection (`ConnectionManager`).

use headroom_flow::{self as flow, Id};
use headroom_forecast::Measure;
use kurbo::{Point, Rect, Size, Vec2};

use crate::{Detail, Node, Scene, Shape, on_canvas, pipes::Tank, stored};

pub(crate) const LABEL_WIDTH: f64 = 240.0;
pub(crate) const ROW_HEIGHT: f64 = 19.0;
const BAR_LENGTH: f64 = LABEL_WIDTH / 2.0 - 17.0;

/// Further out, a label has one large figure above two thick bars.
const SUMMARY_HEIGHT: f64 = 60.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Connection {
    pub id: Id,
    /// In the document's connections.
    pub index: usize,
    /// In the scene's nodes.
    pub from: usize,
    pub to: usize,
    /// From the edge of one box, through the bends, to the edge of the other.
    pub points: Vec<Point>,
    /// The bend on which the label sits.
    pub label_bend: Option<usize>,
    pub label: Rect,
    /// Around the line and the label.
    pub bounds: Rect,
    /// In the pipes view, what stands in place of the label.
    pub tank: Option<Box<Tank>>,
}

/// Where the ray from the centre of a box toward a point leaves the box.
pub(crate) fn edge_toward(rect: Rect, point: Point) -> Point {
    let ray = point - rect.center();
    let reach = (ray.x.abs() / rect.width()).max(ray.y.abs() / rect.height()) * 2.0;
    if reach > 0.0 {
        rect.center() + ray / reach
    } else {
        point
    }
}

pub(crate) fn loop_bends(rect: Rect) -> [Point; 2] {
    [-25.0, 25.0].map(|dy| Point::new(rect.x1 + LABEL_WIDTH / 2.0 + 5.0, rect.center().y + dy))
}

impl Connection {
    pub(crate) fn new(
        index: usize,
        connection: &flow::Connection,
        nodes: &[Node],
        from: usize,
        to: usize,
    ) -> Self {
        let (source, destination) = (nodes[from].rect, nodes[to].rect);
        let mut points = vec![source.center()];
        points.extend(connection.bends.iter().copied().map(on_canvas));
        if from == to && connection.bends.is_empty() {
            points.extend(loop_bends(source));
        }
        points.push(destination.center());
        let last = points.len() - 1;
        (points[0], points[last]) = (
            edge_toward(source, points[1]),
            edge_toward(destination, points[last - 1]),
        );

        let label_bend = (last > 1).then(|| (connection.label_index as usize).min(last - 2));
        let centre = label_bend.map_or(points[0].midpoint(points[1]), |bend| points[bend + 1]);
        let named =
            !connection.name.is_empty() || connection.relationships.iter().any(|it| !it.is_empty());
        let through_port = |at: usize| nodes[at].shape == Shape::Group;
        let rows = 1 + u8::from(named) + u8::from(through_port(from)) + u8::from(through_port(to));
        let size = Size::new(LABEL_WIDTH, ROW_HEIGHT * f64::from(rows) + 3.0);
        let label = Rect::from_origin_size((centre - size.to_vec2() / 2.0).round(), size);
        let bounds = points.iter().fold(label, |all, &it| all.union_pt(it));
        Self {
            id: connection.id.clone(),
            index,
            from,
            to,
            points,
            label_bend,
            label,
            bounds,
            tank: None,
        }
    }

    pub fn bends(&self) -> &[Point] {
        &self.points[1..self.points.len() - 1]
    }

    pub fn end(&self) -> Point {
        self.points[self.points.len() - 1]
    }

    /// The label as it is drawn.
    pub fn label_at(&self, detail: Detail) -> Rect {
        match detail {
            _ if self.tank.is_some() => self.label,
            Detail::Full => self.label,
            _ => Rect::from_center_size(self.label.center(), (LABEL_WIDTH, SUMMARY_HEIGHT)),
        }
    }

    /// The track of the count bar, on the left, or of the size bar.
    pub fn bar(&self, measure: Measure, detail: Detail) -> Rect {
        if let Some(tank) = &self.tank {
            return tank.bars[usize::from(measure == Measure::Bytes)];
        }
        let label = self.label_at(detail);
        let x = label.x0
            + if measure == Measure::Count {
                6.0
            } else {
                LABEL_WIDTH / 2.0 + 11.0
            };
        let (above, height) = match detail {
            Detail::Full => (4.0, 3.0),
            Detail::Summary => (17.0, 12.0),
            Detail::Outline => (50.0, 40.0),
        };
        Rect::from_origin_size((x, label.y1 - above), (BAR_LENGTH, height))
    }

    /// The line up to the label, and the line on from it to `end`.
    pub(crate) fn halves(&self, end: Point) -> [Vec<Point>; 2] {
        let (before, after) = self.bends().split_at(self.label_bend.unwrap_or(0));
        let middle = after
            .first()
            .copied()
            .unwrap_or(self.points[0].midpoint(self.end()));
        let after = after.get(1..).unwrap_or_default();
        [
            [&self.points[..1], before, &[middle]].concat(),
            [&[middle], after, &[end]].concat(),
        ]
    }
}

impl Scene {
    /// The bends that keep a new line between two boxes clear of the boxes and of other labels.
    pub fn bends_between(&self, from: &Node, to: &Node) -> Vec<flow::Point> {
        let taken = |centre: Point| {
            let place = Rect::from_center_size(centre, (LABEL_WIDTH, 2.0 * ROW_HEIGHT));
            self.items()
                .any(|(id, rect)| *id != from.id && *id != to.id && rect.overlaps(place))
        };
        let (start, end) = (
            edge_toward(from.rect, to.rect.center()),
            edge_toward(to.rect, from.rect.center()),
        );
        let (bends, step) = if from.id == to.id {
            (loop_bends(from.rect).to_vec(), Vec2::new(0.0, 72.0))
        } else if !taken(start.midpoint(end)) {
            return Vec::new();
        } else if (end.y - start.y).abs() >= (end.x - start.x).abs() {
            (
                vec![start.midpoint(end)],
                Vec2::new(LABEL_WIDTH + 24.0, 0.0),
            )
        } else {
            (vec![start.midpoint(end)], Vec2::new(0.0, 72.0))
        };
        let mut shifts = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0]
            .into_iter()
            .map(|it| step * it);
        let shift = shifts.find(|&it| !taken(bends[0] + it)).unwrap_or(step);
        bends.into_iter().map(|it| stored(it + shift)).collect()
    }
}
