//! Where to put what floats over the canvas, so that it does not cover what it speaks of.

use kurbo::{Point, Rect, Size};

/// Between a tooltip and its subject.
const GAP: f64 = 6.0;

/// The first of the places that covers least of the subjects.
pub fn clearest(places: impl IntoIterator<Item = Rect>, subjects: &[Rect]) -> Option<Rect> {
    let covered = |place: &Rect| {
        let parts = subjects.iter().map(|it| it.intersect(*place).area());
        parts.sum::<f64>()
    };
    (places.into_iter()).min_by(|one, other| covered(one).total_cmp(&covered(other)))
}

/// The corner of a tooltip: to the right of its subject, to the left, below or above, in the first
/// room that has the space. It is never cut off by the last room.
pub fn beside(subject: Rect, size: Size, rooms: &[Rect]) -> Point {
    let around = subject.inflate(GAP, GAP);
    let sides = [
        (around.x1, subject.y0),
        (around.x0 - size.width, subject.y0),
        (subject.x0, around.y1),
        (subject.x0, around.y0 - size.height),
    ];
    let holds = |room: &Rect| room.size().max(size) == room.size();
    let rooms = rooms.iter().filter(|it| holds(it)).chain(rooms.last());
    let places = rooms.flat_map(|room| {
        sides.map(|(x, y)| {
            let x = x.min(room.x1 - size.width).max(room.x0);
            let y = y.min(room.y1 - size.height).max(room.y0);
            Rect::from_origin_size((x, y), size)
        })
    });
    clearest(places, &[around]).map_or(subject.origin(), |it| it.origin())
}
