//! Automatic layout, in layers from the sources down. The page runs it in a worker.
//!
//! The label of each connection is laid out as a box of its own, so that none covers another.

mod layers;

use headroom_flow::edit::Command;
use kurbo::{Point, Rect, Vec2};
pub use layers::handle;
use layers::{Graph, Layout, SPACING};

use crate::{
    Node, Scene, Shape,
    connection::{LABEL_WIDTH, loop_bends},
    snap, stored,
};

/// From one self-loop of a processor to the next.
const LOOP_STEP: f64 = 72.0;

/// A layout that has been asked for.
pub struct Arrangement {
    scene: Scene,
    /// For each node, how many self-loops stand to its right.
    loops: Vec<u32>,
}

impl Arrangement {
    pub fn of(scene: &Scene) -> Self {
        let mut loops = vec![0; scene.nodes.len()];
        for connection in scene.connections.iter().filter(|it| it.from == it.to) {
            loops[connection.from] += 1;
        }
        Self {
            scene: scene.clone(),
            loops,
        }
    }

    fn notes(&self) -> usize {
        self.scene
            .nodes
            .partition_point(|it| it.shape == Shape::Label)
    }

    /// The bytes for [`handle`].
    pub fn request(&self) -> Vec<u8> {
        let (scene, notes, mut graph) = (&self.scene, self.notes(), Graph::default());
        for (node, &loops) in scene.nodes.iter().zip(&self.loops).skip(notes) {
            let beside = if loops > 0 {
                2.0 * (LABEL_WIDTH + 8.0)
            } else {
                0.0
            };
            graph.sizes.push((
                node.rect.width() + beside,
                node.rect.height().max(LOOP_STEP * f64::from(loops)),
            ));
        }
        let backward = backward_connections(scene);
        for (connection, backward) in scene
            .connections
            .iter()
            .zip(backward)
            .filter(|it| it.0.from != it.0.to)
        {
            let label = graph.sizes.len() as u32;
            let [from, to] = if backward {
                [connection.to, connection.from]
            } else {
                [connection.from, connection.to]
            };
            graph.sizes.push(connection.label.size().into());
            graph
                .edges
                .extend([((from - notes) as u32, label), (label, (to - notes) as u32)]);
        }
        postcard::to_allocvec(&graph).expect("every length is known")
    }

    /// The command for what [`handle`] answered. The flow keeps its top left corner.
    pub fn command(&self, reply: &[u8]) -> Option<Command> {
        let (scene, notes) = (&self.scene, self.notes());
        let layout: Layout = postcard::from_bytes(reply).ok()?;
        let corner = Node::around(&scene.nodes[notes..])?.origin();
        let place = |it: (f64, f64)| snap(corner + Vec2::from(it));
        let (mut centres, mut ways) = (
            layout.centres.into_iter().map(place),
            layout.ways.into_iter(),
        );

        let mut nodes: Vec<Node> = scene.nodes.clone();
        for node in &mut nodes[notes..] {
            node.rect = node.rect + (centres.next()? - node.rect.center());
        }
        let (mut bends, mut looped) = (Vec::new(), vec![0; nodes.len()]);
        for (connection, backward) in scene.connections.iter().zip(backward_connections(scene)) {
            let (from, to) = (nodes[connection.from].rect, nodes[connection.to].rect);
            let (points, label) = if connection.from == connection.to {
                let step = f64::from(looped[connection.from])
                    - f64::from(self.loops[connection.from] - 1) / 2.0;
                looped[connection.from] += 1;
                (
                    loop_bends(from)
                        .map(|it| it + Vec2::new(0.0, LOOP_STEP * step))
                        .to_vec(),
                    0,
                )
            } else {
                let label = centres.next()?;
                let (above, below) = (ways.next()?.into_iter(), ways.next()?.into_iter());
                let mut way: Vec<Point> = above
                    .map(place)
                    .chain([label])
                    .chain(below.map(place))
                    .collect();
                if backward {
                    way.reverse();
                }
                fewest_bends(from, &way, label, to)
            };
            bends.push((
                connection.id.clone(),
                points.into_iter().map(stored).collect(),
                label,
            ));
        }

        // Labels were notes about places that are gone, so they gather beside the flow.
        let mut spot = Point::new(corner.x + layout.width + 2.0 * SPACING, corner.y);
        for note in &mut nodes[..notes] {
            note.rect = note.rect.with_origin(snap(spot));
            spot.y += note.rect.height() + SPACING / 2.0;
        }
        let boxes = nodes
            .iter()
            .map(|it| (it.id.clone(), stored(it.rect.origin())));
        Some(Command::Place {
            boxes: boxes.collect(),
            bends,
        })
    }
}

/// The points of a way at which it turns or has its label, and which of them has the label.
fn fewest_bends(from: Rect, way: &[Point], label: Point, to: Rect) -> (Vec<Point>, u32) {
    let whole = [&[from.center()], way, &[to.center()]].concat();
    let turns = |it: &&[Point]| it[1] == label || it[0].x != it[1].x || it[1].x != it[2].x;
    let bends: Vec<Point> = whole.windows(3).filter(turns).map(|it| it[1]).collect();
    let middle = Point::new(from.center().x, (from.y1 + to.y0) / 2.0);
    if whole.iter().all(|it| it.x == middle.x) && middle.distance(label) <= 8.0 {
        return (Vec::new(), 0);
    }
    let at = bends.iter().position(|it| *it == label).unwrap_or(0);
    (bends, at as u32)
}

/// The connections that close a loop on the way down from the sources, such as a retry. They point up.
fn backward_connections(scene: &Scene) -> Vec<bool> {
    let mut outputs = vec![Vec::new(); scene.nodes.len()];
    let mut fed = vec![false; scene.nodes.len()];
    for (at, connection) in scene
        .connections
        .iter()
        .enumerate()
        .rev()
        .filter(|it| it.1.from != it.1.to)
    {
        outputs[connection.from].push(at);
        fed[connection.to] = true;
    }
    let mut backward = vec![false; scene.connections.len()];
    let (mut seen, mut on_way) = (vec![false; fed.len()], vec![false; fed.len()]);
    for start in (0..fed.len()).filter(|&it| !fed[it]).chain(0..fed.len()) {
        let mut way = vec![start];
        while let Some(&node) = way.last() {
            (seen[node], on_way[node]) = (true, true);
            let Some(connection) = outputs[node].pop() else {
                on_way[node] = false;
                way.pop();
                continue;
            };
            let next = scene.connections[connection].to;
            backward[connection] = on_way[next];
            way.extend((!seen[next]).then_some(next));
        }
    }
    backward
}
