//! One group's canvas, laid out with NiFi's sizes.

use std::{collections::BTreeMap, sync::Arc};

use headroom_flow::{self as flow, Document, Id, Index, Kind, edit::Part};
use kurbo::{Point, Rect, Size, Vec2};

use crate::{Connection, pipes::Pipes};

/// NiFi's step for moving things.
const GRID_STEP: f64 = 8.0;

pub fn on_canvas(point: flow::Point) -> Point {
    Point::new(point.x, point.y)
}

/// A point as a document holds it.
pub fn stored(point: Point) -> flow::Point {
    flow::Point {
        x: point.x,
        y: point.y,
    }
}

pub fn snap(point: Point) -> Point {
    ((point.to_vec2() / GRID_STEP).round() * GRID_STEP).to_point()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Processor,
    Funnel,
    Port,
    /// A port that faces another system.
    PublicPort,
    Group,
    Label,
}

impl Shape {
    pub fn of(part: &Part) -> Self {
        match part {
            Part::Processor(_) => Self::Processor,
            Part::Funnel => Self::Funnel,
            Part::InputPort | Part::OutputPort => Self::Port,
            Part::Group => Self::Group,
            Part::Label => Self::Label,
        }
    }

    pub(crate) fn of_component(component: &flow::Component) -> Self {
        match (component.kind, &component.processor) {
            (Kind::Processor, _) => Self::Processor,
            (Kind::Funnel, _) => Self::Funnel,
            (_, None) => Self::Port,
            (_, Some(_)) => Self::PublicPort,
        }
    }

    /// For a label, its size when it is new.
    pub fn size(self) -> Size {
        Size::from(match self {
            Self::Processor => (352.0, 128.0),
            Self::Funnel => (48.0, 48.0),
            Self::Port => (240.0, 48.0),
            Self::PublicPort => (240.0, 80.0),
            Self::Group => (384.0, 176.0),
            Self::Label => (240.0, 64.0),
        })
    }
}

/// A box on the canvas.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub id: Id,
    pub shape: Shape,
    /// In the document's groups, labels or components, as its shape says.
    pub index: usize,
    pub rect: Rect,
    /// Whether a connection on this canvas can start at it, and end at it.
    pub gives: bool,
    pub takes: bool,
}

impl Node {
    /// Whether a connection can be drawn from this box to that one.
    pub fn can_lead_to(&self, other: &Self) -> bool {
        let may_loop = matches!(self.shape, Shape::Processor | Shape::Group);
        self.gives && other.takes && (self.id != other.id || may_loop)
    }

    /// The smallest area that holds them all.
    pub fn around<'a>(nodes: impl IntoIterator<Item = &'a Self>) -> Option<Rect> {
        nodes
            .into_iter()
            .map(|it| it.rect)
            .reduce(|all, it| all.union(it))
    }

    pub fn can_change_group(&self) -> bool {
        !matches!(self.shape, Shape::Port | Shape::PublicPort)
    }

    pub fn is_component(&self) -> bool {
        !matches!(self.shape, Shape::Group | Shape::Label)
    }
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub document: Arc<Document>,
    pub index: Arc<Index>,
    pub group: Id,
    /// From the bottom up: labels come first.
    pub nodes: Vec<Node>,
    pub connections: Vec<Connection>,
    /// Around all of it.
    pub bounds: Rect,
    /// Only in the pipes view.
    pub pipes: Option<Pipes>,
}

impl Scene {
    pub fn of_root(document: Arc<Document>) -> Self {
        let root = document.root().id.clone();
        Self::new(document.clone(), Arc::new(Index::new(&document)), &root)
    }

    /// An unknown group stands for the root.
    pub fn new(document: Arc<Document>, index: Arc<Index>, group: &Id) -> Self {
        let group = document.group(group).unwrap_or(document.root()).id.clone();
        let mut nodes = Vec::new();
        let mut add = |id: &Id, shape, index, position, size: Size| {
            let rect = Rect::from_origin_size(on_canvas(position), size);
            nodes.push(Node {
                id: id.clone(),
                shape,
                index,
                rect,
                gives: false,
                takes: false,
            });
            nodes.len() - 1
        };
        for (at, it) in document
            .labels
            .iter()
            .enumerate()
            .filter(|it| it.1.group == group)
        {
            add(
                &it.id,
                Shape::Label,
                at,
                it.position,
                Size::new(it.width.max(1.0), it.height.max(1.0)),
            );
        }
        let mut children = BTreeMap::new();
        for (at, it) in document.groups.iter().enumerate() {
            if it.parent.as_ref() == Some(&group) {
                children.insert(
                    it.id.clone(),
                    add(&it.id, Shape::Group, at, it.position, Shape::Group.size()),
                );
            }
        }
        // For each component, the box that stands for it: its own, or its group's.
        let mut boxes = Vec::with_capacity(document.components.len());
        for (at, it) in document.components.iter().enumerate() {
            let shape = Shape::of_component(it);
            boxes.push(match it.group == group {
                true => Some(add(&it.id, shape, at, it.position, shape.size())),
                false => children.get(&it.group).copied(),
            });
        }
        for (it, node) in document.components.iter().zip(&boxes) {
            if let Some(node) = node.map(|at| &mut nodes[at]) {
                let own = node.is_component();
                node.gives |= (it.kind == Kind::OutputPort) != own;
                node.takes |= (it.kind == Kind::InputPort) != own;
            }
        }

        let mut connections = Vec::new();
        for (at, it) in document
            .connections
            .iter()
            .enumerate()
            .filter(|it| it.1.group == group)
        {
            let (source, destination) = index.ends[at];
            if let (Some(from), Some(to)) = (boxes[source], boxes[destination]) {
                connections.push(Connection::new(at, it, &nodes, from, to));
            }
        }
        let connections = in_order(&connections, &|it| {
            (document.connections[it.index].z_index.into(), 0)
        });

        let areas = nodes
            .iter()
            .map(|it| it.rect)
            .chain(connections.iter().map(|it| it.bounds));
        let bounds = areas.reduce(|all, it| all.union(it)).unwrap_or_default();
        Self {
            document,
            index,
            group,
            nodes,
            connections,
            bounds,
            pipes: None,
        }
    }

    /// The same canvas of a document that differs only in its layout.
    pub fn rearranged(&self, document: Document) -> Self {
        Self::new(Arc::new(document), self.index.clone(), &self.group)
    }

    pub fn node(&self, id: &Id) -> Option<&Node> {
        self.nodes.iter().find(|it| it.id == *id)
    }

    pub fn connection(&self, id: &Id) -> Option<&Connection> {
        self.connections.iter().find(|it| it.id == *id)
    }

    /// A box, or the label of a connection.
    pub fn rect_of(&self, id: &Id) -> Option<Rect> {
        self.items().find(|it| it.0 == id).map(|it| it.1)
    }

    /// Every box and connection, with the area by which it is picked.
    pub fn items(&self) -> impl Iterator<Item = (&Id, Rect)> {
        let boxes = self.nodes.iter().map(|it| (&it.id, it.rect));
        boxes
            .chain(self.connections.iter().map(|it| (&it.id, it.label)))
            .chain(self.limits())
    }

    /// The top left corner of a free place for a new box: below `after`, or else around `centre`.
    pub fn free_spot(&self, size: Size, after: Option<&Id>, centre: Point) -> Point {
        // Leaves room for the label of a connection between the two.
        const GAP: f64 = 120.0;
        let centre = match after.and_then(|id| self.node(id)) {
            Some(node) => Point::new(node.rect.center().x, node.rect.y1 + GAP + size.height / 2.0),
            None => centre,
        };
        let mut spot = Rect::from_center_size(centre, size);
        while let Some((_, taken)) = self
            .items()
            .find(|it| it.1.overlaps(spot.inflate(16.0, 16.0)))
        {
            spot = spot + Vec2::new(0.0, taken.y1 + GAP - spot.y0);
        }
        snap(spot.origin())
    }
}

/// A stable sort by two whole numbers.
pub(crate) fn in_order<T: Clone>(items: &[T], key: &dyn Fn(&T) -> (i64, i64)) -> Vec<T> {
    let mut keys: Vec<_> = items.iter().map(key).zip(0_usize..).collect();
    keys.sort_unstable();
    keys.into_iter().map(|(_, at)| items[at].clone()).collect()
}

/// Ids for quick look-up, in the kind of map that the page is already compiled with.
pub(crate) fn set_of(ids: &[Id]) -> BTreeMap<Id, usize> {
    let mut set = BTreeMap::new();
    for id in ids {
        set.insert(id.clone(), 0);
    }
    set
}
