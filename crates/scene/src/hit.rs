//! What is under a pointer.

use headroom_flow::Id;
use headroom_forecast::Measure;
use kurbo::{Line, ParamCurveNearest, Point, Rect};

use crate::{Camera, Connection, Detail, Node, Scene, Shape};

#[derive(Clone, Debug, PartialEq)]
pub struct Hit {
    pub id: Id,
    pub zone: Zone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zone {
    Body,
    /// The part of a box that shows its state and badges.
    Marks,
    /// The handle from which a connection is drawn.
    Connector,
    /// The handle that resizes a label.
    Corner,
    /// The segment of a line that begins at this point.
    Line(usize),
    Label,
    Bar(Measure),
    Bend(usize),
    End,
}

/// The centre and the radius of a box's connector, in the flow's units. A mouse brings it out in
/// the middle, as in NiFi. For a finger it stays out, so it hangs below and leaves the name clear.
pub(crate) fn connector(node: &Node, camera: &Camera, touch: bool) -> (Point, f64) {
    let (middle, radius) = (
        node.rect.center(),
        (15.0 / camera.scale).min(node.rect.height() * 0.3),
    );
    match touch {
        true => (Point::new(middle.x, node.rect.y1 + radius * 0.5), radius),
        false => (middle, radius),
    }
}

impl Scene {
    /// `handles` is the box or connection whose handles are showing. A finger reaches further.
    pub fn hit(
        &self,
        camera: &Camera,
        on_screen: Point,
        handles: Option<&Id>,
        touch: bool,
    ) -> Option<Hit> {
        let at = camera.to_flow(on_screen);
        let reach = if touch { 20.0 } else { 8.0 } / camera.scale;
        let hit = |id: &Id, zone| {
            Some(Hit {
                id: id.clone(),
                zone,
            })
        };
        let detail = camera.detail();

        if let Some(id) = handles.filter(|_| detail > Detail::Outline) {
            let zone = match (self.connection(id), self.node(id)) {
                (Some(connection), _) => connection_handle(connection, at, reach),
                (_, Some(node)) => node_handle(node, camera, at, reach, touch),
                _ => None,
            };
            if let Some(zone) = zone {
                return hit(id, zone);
            }
        }
        for connection in self.connections.iter().rev() {
            if let Some(tank) = &connection.tank {
                let is_on =
                    |&it: &Measure| connection.bar(it, detail).inflate(3.0, 9.0).contains(at);
                match Measure::ALL.into_iter().find(is_on) {
                    Some(measure) => return hit(&connection.id, Zone::Bar(measure)),
                    None if tank.vessel.union(tank.words).contains(at) => {
                        return hit(&connection.id, Zone::Label);
                    }
                    None => continue,
                }
            }
            let label = connection.label_at(detail);
            // The bars are thin, so each answers for its half of the lowest row and a little below.
            if Rect::new(label.x0, label.y1 - 22.0, label.x1, label.y1 + 4.0).contains(at) {
                let measure = if at.x < label.center().x {
                    Measure::Count
                } else {
                    Measure::Bytes
                };
                return hit(&connection.id, Zone::Bar(measure));
            }
            if label.contains(at) {
                return hit(&connection.id, Zone::Label);
            }
        }
        if let Some((id, _)) = self.limits().find(|it| it.1.contains(at)) {
            return hit(id, Zone::Body);
        }
        let node = self.nodes.iter().rev().find(|it| it.rect.contains(at));
        if let Some(node) = node.filter(|it| it.shape != Shape::Label) {
            let marks =
                self.pipes.is_some() || (at.y < node.rect.y0 + 50.0 && detail > Detail::Outline);
            return hit(&node.id, if marks { Zone::Marks } else { Zone::Body });
        }
        for connection in self
            .connections
            .iter()
            .rev()
            .filter(|it| it.bounds.inflate(reach, reach).contains(at))
        {
            let near = |ends: &[Point]| {
                Line::new(ends[0], ends[1]).nearest(at, 0.0).distance_sq <= reach * reach
            };
            if let Some(segment) = connection.points.windows(2).position(near) {
                return hit(&connection.id, Zone::Line(segment));
            }
        }
        hit(&node?.id, Zone::Body)
    }

    /// The boxes and connections that lie wholly inside an area.
    pub fn inside(&self, area: Rect) -> Vec<Id> {
        self.items()
            .filter(|it| area.contains_rect(it.1))
            .map(|it| it.0.clone())
            .collect()
    }
}

fn connection_handle(connection: &Connection, at: Point, reach: f64) -> Option<Zone> {
    if connection.end().distance(at) <= reach {
        return Some(Zone::End);
    }
    connection
        .bends()
        .iter()
        .position(|it| it.distance(at) <= reach)
        .map(Zone::Bend)
}

fn node_handle(node: &Node, camera: &Camera, at: Point, reach: f64, touch: bool) -> Option<Zone> {
    if node.shape == Shape::Label {
        let corner = Point::new(node.rect.x1, node.rect.y1);
        return (corner.distance(at) <= reach * 1.5).then_some(Zone::Corner);
    }
    let (centre, radius) = connector(node, camera, touch);
    let radius = radius.max(reach.min(node.rect.height() * 0.4));
    (node.gives && centre.distance(at) <= radius).then_some(Zone::Connector)
}
