//! Painting a scene with the figures of one moment.

mod boxes;
mod brush;
mod connections;
mod figures;
mod group;
mod outline;
mod overlay;
mod pipes;
mod summary;

use std::collections::BTreeMap;

use headroom_engine::protocol::{
    Activity, ComponentFrame, ConnectionFrame, Frame, GroupFrame, RunStatus,
};
pub use headroom_flow::Severity;
use headroom_flow::{Id, RunState};
use headroom_text::Lang;
use kurbo::{Point, Rect};

use crate::{Camera, Connection, Detail, Motion, Node, Painter, Scene, Shape, Theme};
use brush::Brush;

const GRID_SPACING: f64 = 14.0;

/// How far a box's badges and rings reach beyond it.
const OVERHANG: f64 = 64.0;

/// What a gesture under way shows.
#[derive(Clone, Debug, PartialEq)]
pub enum Sketch {
    /// The area being selected.
    Band(Rect),
    /// A connection being drawn, and the box that would take it.
    Wire {
        from: Point,
        to: Point,
        target: Option<Rect>,
    },
    /// Where a new box would go.
    Ghost(Rect),
}

/// What is drawn over a flow without being part of it.
#[derive(Clone, Debug, Default)]
pub struct Marks {
    pub selected: Vec<Id>,
    pub highlighted: Vec<Id>,
    pub findings: BTreeMap<Id, Severity>,
    /// The box or connection whose handles show.
    pub handles: Option<Id>,
    /// They are for a finger.
    pub touch: bool,
    /// Where the keyboard is.
    pub cursor: Option<Id>,
    pub sketch: Option<Sketch>,
}

#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub scene: &'a Scene,
    /// Without one, every figure is zero.
    pub frame: Option<&'a Frame>,
    pub lang: Lang,
    pub theme: &'a Theme,
    pub marks: Option<&'a Marks>,
    pub motion: Option<&'a Motion>,
}

impl Scene {
    /// The area of an exported picture.
    pub fn sheet(&self) -> Rect {
        let margin = if self.pipes.is_some() {
            (0.0, 0.0)
        } else {
            (32.0, 40.0)
        };
        self.bounds.inflate(margin.0, margin.1).expand()
    }
}

impl<'a> Picture<'a> {
    /// The flow alone, as it is exported.
    pub fn still(scene: &'a Scene, frame: Option<&'a Frame>, lang: Lang, theme: &'a Theme) -> Self {
        Self {
            scene,
            frame,
            lang,
            theme,
            marks: None,
            motion: None,
        }
    }

    /// Paints what a camera sees.
    pub fn paint(&self, painter: &mut dyn Painter, camera: &Camera) {
        let mut brush = Brush::new(painter, self, camera);
        brush.fill(camera.visible(), self.theme.background);
        if let Some(layout) = &self.scene.pipes {
            return pipes::paint(&mut brush, layout);
        }
        if self.marks.is_some() && camera.detail() > Detail::Outline {
            grid(&mut brush, camera);
        }
        let view = camera.visible().inflate(OVERHANG, OVERHANG);
        let nodes: Vec<&Node> = self
            .scene
            .nodes
            .iter()
            .filter(|it| it.rect.overlaps(view))
            .collect();
        let connections: Vec<&Connection> = self
            .scene
            .connections
            .iter()
            .filter(|it| it.bounds.overlaps(view))
            .collect();

        if camera.detail() == Detail::Outline {
            outline::paint(&mut brush, &nodes, &connections);
            overlay::rings(&mut brush, &nodes, &connections);
        } else {
            let (labels, boxes) =
                nodes.split_at(nodes.partition_point(|it| it.shape == Shape::Label));
            labels.iter().for_each(|it| boxes::label(&mut brush, it));
            overlay::rings(&mut brush, &nodes, &connections);
            connections::lines(&mut brush, &connections);
            boxes.iter().for_each(|it| boxes::paint(&mut brush, it));
            for connection in connections.iter().filter(|it| it.label.overlaps(view)) {
                connections::label(&mut brush, connection);
            }
        }
        overlay::paint(&mut brush, &nodes, &connections);
    }

    /// The figures of the component at an index.
    pub fn component(&self, index: usize) -> ComponentFrame {
        self.frame
            .and_then(|it| it.component(index))
            .copied()
            .unwrap_or_else(|| {
                let (run_status, activity) = match self.scene.document.components[index].state {
                    RunState::Running => (RunStatus::Running, Activity::Starved),
                    RunState::Stopped => (RunStatus::Stopped, Activity::Stopped),
                    RunState::Disabled => (RunStatus::Disabled, Activity::Disabled),
                };
                ComponentFrame {
                    index,
                    run_status,
                    activity,
                    ..ComponentFrame::default()
                }
            })
    }

    pub fn connection(&self, index: usize) -> ConnectionFrame {
        self.frame
            .and_then(|it| it.connection(index))
            .copied()
            .unwrap_or_else(|| {
                let connection = &self.scene.document.connections[index];
                ConnectionFrame {
                    index,
                    percent_count: (connection.object_threshold > 0).then_some(0),
                    percent_bytes: (connection.size_threshold.0 > 0).then_some(0),
                    ..ConnectionFrame::default()
                }
            })
    }

    pub fn group(&self, index: usize) -> GroupFrame {
        self.frame
            .and_then(|it| it.group(index))
            .copied()
            .unwrap_or_default()
    }

    /// Whether back pressure holds it or, for a group, something in it.
    pub fn is_held(&self, node: &Node) -> bool {
        match node.shape {
            Shape::Label => false,
            Shape::Group => self.group(node.index).held > 0,
            _ => self
                .frame
                .and_then(|it| it.component(node.index))
                .is_some_and(|it| it.activity == Activity::Held),
        }
    }
}

/// The higher of a queue's two bars.
pub(crate) fn fullest(queue: &ConnectionFrame) -> Option<u8> {
    queue.percent_count.max(queue.percent_bytes)
}

/// NiFi gives a connection its red look at 100% on either bar, slightly before back pressure begins.
fn looks_full(queue: &ConnectionFrame) -> bool {
    queue.full || fullest(queue) == Some(100)
}

fn grid(brush: &mut Brush, camera: &Camera) {
    let mut spacing = GRID_SPACING;
    while spacing * camera.scale < 9.0 {
        spacing *= 4.0;
    }
    let view = camera.visible();
    let along = |from: f64, to: f64| {
        ((from / spacing).ceil() as i64..=(to / spacing) as i64).map(|it| it as f64 * spacing)
    };
    let thin = brush.pixels(1.0);
    let upright = along(view.x0, view.x1).map(|x| Rect::new(x, view.y0, x + thin, view.y1));
    let level = along(view.y0, view.y1).map(|y| Rect::new(view.x0, y, view.x1, y + thin));
    let lines: Vec<Rect> = upright.chain(level).collect();
    brush.painter.rects(&lines, brush.theme.grid);
}
