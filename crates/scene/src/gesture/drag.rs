//! What a drag does, by where it began.

use headroom_flow::{Id, edit::Command};
use kurbo::{Point, Rect, Vec2};

use super::{Intent, Pointer, Surroundings};
use crate::{Hit, Shape, Sketch, Zone, connection::edge_toward, snap, stored};

/// Points are in the flow, so that zooming in the middle of a drag does no harm.
#[derive(Clone, Debug)]
pub(super) enum Drag {
    /// A selection of what lies between this corner and the pointer.
    Band(Point),
    /// `corner` is that of the box that was grabbed, and `grip` leads from it to the pointer.
    Boxes {
        ids: Vec<Id>,
        corner: Point,
        grip: Vec2,
    },
    /// From a box: a new connection, or the end of an old one.
    Wire {
        from: Id,
        connection: Option<Id>,
    },
    /// A bend, which is made if the line has none.
    Bend {
        connection: Id,
        bend: usize,
        grip: Vec2,
    },
    /// The label of a connection, from one bend to another.
    Label(Id),
    Resize(Id),
}

impl Drag {
    /// There is none where the drag should pan.
    pub fn begin(around: &Surroundings, start: &Pointer, hit: Option<&Hit>) -> Option<Self> {
        let at = around.camera.to_flow(start.at);
        let Some(Hit { id, zone }) = hit.cloned() else {
            return start.shift.then_some(Self::Band(at));
        };
        let selected = around.selection.contains(&id);
        // Boxes can fill a small screen, so a finger pans unless it is on something selected.
        if !around.editable || (start.touch && !selected) {
            return None;
        }
        let connection = around.scene.connection(&id);
        Some(match zone {
            Zone::Connector => Self::Wire {
                from: id,
                connection: None,
            },
            Zone::End => Self::Wire {
                from: around.scene.nodes[connection?.from].id.clone(),
                connection: Some(id),
            },
            Zone::Corner => Self::Resize(id),
            Zone::Bend(bend) => Self::Bend {
                grip: at - connection?.bends().get(bend).copied()?,
                connection: id,
                bend,
            },
            Zone::Label | Zone::Bar(_) if connection?.bends().len() >= 2 => Self::Label(id),
            Zone::Label | Zone::Bar(_) => Self::Bend {
                grip: at - connection?.label.center(),
                connection: id,
                bend: 0,
            },
            Zone::Line(_) => return None,
            Zone::Body | Zone::Marks => {
                let corner = around.scene.node(&id)?.rect.origin();
                let mut ids = if selected || start.shift {
                    around.selection.to_vec()
                } else {
                    Vec::new()
                };
                ids.extend((!selected).then_some(id));
                Self::Boxes {
                    ids,
                    corner,
                    grip: at - corner,
                }
            }
        })
    }

    /// Moving something selects it.
    pub fn selects(&self, selection: &[Id]) -> Option<Intent> {
        let ids = match self {
            Self::Boxes { ids, .. } => ids.clone(),
            Self::Bend { connection, .. } | Self::Label(connection) => vec![connection.clone()],
            _ => return None,
        };
        (ids != selection).then_some(Intent::Select(ids))
    }

    pub fn show(
        &self,
        around: &Surroundings,
        pointer: &Pointer,
    ) -> (Option<Command>, Option<Sketch>) {
        let at = around.camera.to_flow(pointer.at);
        match self {
            Self::Band(corner) => (None, Some(Sketch::Band(Rect::from_points(*corner, at)))),
            Self::Wire { from, .. } => (None, wire(around, from, at)),
            Self::Boxes { ids, .. } => {
                let taker = group_under(around, ids, at).map(|it| it.rect.inflate(12.0, 12.0));
                (
                    self.edit(around, at, pointer.shift),
                    taker.map(Sketch::Ghost),
                )
            }
            _ => (self.edit(around, at, pointer.shift), None),
        }
    }

    fn edit(&self, around: &Surroundings, at: Point, freely: bool) -> Option<Command> {
        let place = |point: Point| if freely { point.round() } else { snap(point) };
        Some(match self {
            Self::Boxes { ids, corner, grip } => Command::Move {
                ids: ids.clone(),
                by: stored((place(at - *grip) - *corner).to_point()),
            },
            Self::Bend {
                connection: id,
                bend,
                grip,
            } => {
                let connection = around.scene.connection(id)?;
                let mut bends = connection.bends().to_vec();
                bends.resize(bends.len().max(1), at);
                *bends.get_mut(*bend)? = place(at - *grip);
                connection.bent(&bends, connection.label_bend.unwrap_or(0))
            }
            Self::Label(id) => {
                let connection = around.scene.connection(id)?;
                let distances = connection
                    .bends()
                    .iter()
                    .map(|it| it.distance(at))
                    .enumerate();
                connection.bent(
                    connection.bends(),
                    distances.min_by(|a, b| a.1.total_cmp(&b.1))?.0,
                )
            }
            Self::Resize(label) => {
                let size = place(at) - around.scene.node(label)?.rect.origin();
                Command::Resize {
                    label: label.clone(),
                    width: size.x,
                    height: size.y,
                }
            }
            Self::Band(_) | Self::Wire { .. } => return None,
        })
    }

    /// Ends a drag that is not an edit by itself.
    pub fn drop(self, around: &Surroundings, pointer: &Pointer) -> Option<Intent> {
        let at = around.camera.to_flow(pointer.at);
        match self {
            Self::Band(corner) => {
                let mut ids = around.scene.inside(Rect::from_points(corner, at));
                let inside = crate::scene::set_of(&ids);
                ids.extend(
                    around
                        .selection
                        .iter()
                        .filter(|id| !inside.contains_key(id))
                        .cloned(),
                );
                Some(Intent::Select(ids))
            }
            Self::Wire { from, connection } => {
                let to = target(around, &from, at)?.id.clone();
                Some(match connection {
                    Some(connection) => Intent::Reconnect { connection, to },
                    None => Intent::Connect { from, to },
                })
            }
            Self::Boxes { ids, .. } => {
                let group = group_under(around, &ids, at)?.id.clone();
                Some(Intent::MoveInto { ids, group })
            }
            _ => None,
        }
    }
}

/// The group that would take boxes if they were dropped here. Ports never leave their own.
fn group_under<'a>(around: &Surroundings<'a>, ids: &[Id], at: Point) -> Option<&'a crate::Node> {
    let scene = around.scene;
    let takes = |it: &&crate::Node| {
        it.shape == Shape::Group && it.rect.contains(at) && !scene.document.groups[it.index].remote
    };
    let group = scene
        .nodes
        .iter()
        .rev()
        .filter(takes)
        .find(|it| !ids.contains(&it.id))?;
    let is_free = |id| scene.node(id).is_some_and(crate::Node::can_change_group);
    ids.iter().any(is_free).then_some(group)
}

/// The box at which a line would end if it were dropped here.
fn target<'a>(around: &Surroundings<'a>, from: &Id, at: Point) -> Option<&'a crate::Node> {
    let under = around
        .scene
        .nodes
        .iter()
        .rev()
        .find(|it| it.rect.contains(at))?;
    // A line that has barely left its handle is a slip, not a self-loop.
    let slip = under.id == *from && under.rect.center().distance(at) < under.rect.height() / 4.0;
    (around.scene.node(from)?.can_lead_to(under) && !slip).then_some(under)
}

fn wire(around: &Surroundings, from: &Id, at: Point) -> Option<Sketch> {
    let source = around.scene.node(from)?.rect;
    let target = target(around, from, at).map(|it| it.rect);
    let to = target
        .filter(|it| *it != source)
        .map_or(at, |it| edge_toward(it, source.center()));
    let from = if source.contains(to) {
        source.center()
    } else {
        edge_toward(source, to)
    };
    Some(Sketch::Wire { from, to, target })
}
