//! NiFi's gestures, for a mouse, a pen and fingers, as a state machine that knows no browser.

mod drag;

use headroom_flow::{Id, edit::Command};
use kurbo::Point;

use crate::{Camera, Hit, Scene, Shape, Sketch, Zone, snap, stored};
use drag::Drag;

const DOUBLE_TAP_MILLIS: f64 = 400.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    pub id: i32,
    /// On the screen.
    pub at: Point,
    pub touch: bool,
    /// Adds to the selection, and turns snapping off.
    pub shift: bool,
    /// The middle button, which pans wherever it is pressed.
    pub pans: bool,
    pub millis: f64,
}

impl Pointer {
    /// How far it may slip before a tap becomes a drag.
    fn slack(&self) -> f64 {
        if self.touch { 10.0 } else { 4.0 }
    }
}

/// What a gesture acts on.
pub struct Surroundings<'a> {
    pub scene: &'a Scene,
    pub camera: &'a mut Camera,
    pub selection: &'a [Id],
    pub editable: bool,
}

impl Surroundings<'_> {
    fn hit(&self, pointer: &Pointer) -> Option<Hit> {
        let hit = |handles| {
            self.scene
                .hit(self.camera, pointer.at, handles, pointer.touch)
        };
        let selected = match self.selection {
            [only] if self.editable => Some(only),
            _ => None,
        };
        let first = hit(selected)?;
        // A mouse brings out the connector of whatever it is over.
        match first.zone {
            Zone::Body | Zone::Marks if self.editable && !pointer.touch => hit(Some(&first.id)),
            _ => Some(first),
        }
    }
}

/// What the user has asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    Select(Vec<Id>),
    /// Enter it if it is a group, and else configure it.
    Open(Id),
    Edit(Command),
    /// Between two boxes. The ports and relationships are still to be chosen.
    Connect {
        from: Id,
        to: Id,
    },
    Reconnect {
        connection: Id,
        to: Id,
    },
    /// Boxes were dropped on a group. Their place inside is still to be found.
    MoveInto {
        ids: Vec<Id>,
        group: Id,
    },
}

#[derive(Clone, Debug, Default)]
enum State {
    #[default]
    Idle,
    /// It is not yet known whether this is a tap or a drag.
    Pressed(Pointer, Option<Hit>),
    Panning(Pointer),
    Pinching([Pointer; 2]),
    Dragging(Pointer, Drag),
}

#[derive(Clone, Debug, Default)]
pub struct Gestures {
    state: State,
    last_tap: Option<(Pointer, Hit)>,
    /// What a mouse is over, or what a finger last tapped.
    pub pointed: Option<Hit>,
    /// Whether the last pointer was a finger.
    pub touch: bool,
    /// The edit that the drag under way would make, to be shown until it is dropped.
    pub preview: Option<Command>,
    pub sketch: Option<Sketch>,
}

impl Gestures {
    pub fn is_idle(&self) -> bool {
        matches!(self.state, State::Idle)
    }

    /// Whether it is doing more than pan, which an embed leaves to the page around it.
    pub fn needs_fingers(&self) -> bool {
        matches!(self.state, State::Pinching(_) | State::Dragging(..))
    }

    /// The press under way, while it has not moved.
    pub fn held_still(&self) -> Option<Pointer> {
        match &self.state {
            State::Pressed(pointer, _) => Some(*pointer),
            _ => None,
        }
    }

    /// The box or connection whose handles should show.
    pub fn handles(&self, scene: &Scene, selection: &[Id]) -> Option<Id> {
        let is_box = |id: &Id| scene.node(id).is_some_and(|it| it.shape != Shape::Label);
        let hovered = self
            .pointed
            .as_ref()
            .map(|it| &it.id)
            .filter(|id| !self.touch && is_box(id));
        let selected = match selection {
            [only] if !is_box(only) || (self.touch && self.preview.is_none()) => Some(only),
            _ => None,
        };
        hovered.or(selected).cloned()
    }

    pub fn press(&mut self, around: &Surroundings, pointer: Pointer) {
        self.touch = pointer.touch;
        let first = match &self.state {
            State::Pressed(first, _) | State::Panning(first) | State::Dragging(first, _) => {
                Some(*first)
            }
            State::Pinching(_) => return,
            State::Idle => None,
        };
        (self.preview, self.sketch) = (None, None);
        self.state = match first {
            Some(first) if first.id != pointer.id && first.touch && pointer.touch => {
                State::Pinching([first, pointer])
            }
            _ if pointer.pans => State::Panning(pointer),
            _ => State::Pressed(pointer, around.hit(&pointer)),
        };
    }

    pub fn glide(&mut self, around: &mut Surroundings, pointer: Pointer) -> Option<Intent> {
        let mut intent = None;
        if let State::Pressed(start, hit) = &self.state
            && start.id == pointer.id
            && start.at.distance(pointer.at) > start.slack()
        {
            (self.pointed, self.last_tap) = (None, None);
            let drag = Drag::begin(around, start, hit.as_ref());
            intent = drag.as_ref().and_then(|it| it.selects(around.selection));
            self.state = drag.map_or(State::Panning(*start), |it| State::Dragging(*start, it));
        }
        match &mut self.state {
            State::Idle if !pointer.touch => {
                (self.touch, self.pointed) = (false, around.hit(&pointer))
            }
            State::Panning(last) if last.id == pointer.id => {
                around.camera.offset += pointer.at - last.at;
                *last = pointer;
            }
            State::Pinching(fingers) => {
                let span =
                    |[a, b]: [Pointer; 2]| (a.at.midpoint(b.at), a.at.distance(b.at).max(1.0));
                let (from, before) = span(*fingers);
                *fingers = fingers.map(|it| if it.id == pointer.id { pointer } else { it });
                let (to, after) = span(*fingers);
                around.camera.offset += to - from;
                around.camera.zoom(after / before, to);
            }
            State::Dragging(last, drag) if last.id == pointer.id => {
                *last = pointer;
                (self.preview, self.sketch) = drag.show(around, &pointer);
            }
            _ => {}
        }
        intent
    }

    pub fn release(&mut self, around: &Surroundings, pointer: Pointer) -> Option<Intent> {
        let preview = self.preview.take();
        self.sketch = None;
        match std::mem::take(&mut self.state) {
            State::Pressed(start, hit) => self.tap(around, start, hit),
            State::Dragging(_, drag) => drag.drop(around, &pointer).or(preview.map(Intent::Edit)),
            State::Pinching(fingers) => {
                let left = fingers.into_iter().find(|it| it.id != pointer.id);
                self.state = left.map_or(State::Idle, State::Panning);
                None
            }
            State::Idle | State::Panning(_) => None,
        }
    }

    /// Gives up the gesture under way, which then changes nothing.
    pub fn cancel(&mut self) {
        *self = Self {
            touch: self.touch,
            ..Self::default()
        };
    }

    fn tap(&mut self, around: &Surroundings, pointer: Pointer, hit: Option<Hit>) -> Option<Intent> {
        self.pointed = hit.clone();
        let earlier = self.last_tap.take().filter(|(earlier, _)| {
            pointer.millis - earlier.millis < DOUBLE_TAP_MILLIS
                && earlier.at.distance(pointer.at) < 2.0 * pointer.slack()
        });
        let Some(hit) = hit else {
            return (!pointer.shift).then(|| Intent::Select(Vec::new()));
        };
        if pointer.shift {
            let mut ids: Vec<Id> = around
                .selection
                .iter()
                .filter(|id| **id != hit.id)
                .cloned()
                .collect();
            ids.extend((ids.len() == around.selection.len()).then_some(hit.id));
            return Some(Intent::Select(ids));
        }
        // The first tap may have brought out a handle, so it is the one that says what was meant.
        if let Some((_, first)) = earlier.filter(|it| it.1.id == hit.id) {
            return double_tap(around, first, around.camera.to_flow(pointer.at));
        }
        self.last_tap = Some((pointer, hit.clone()));
        Some(Intent::Select(vec![hit.id]))
    }
}

fn double_tap(around: &Surroundings, hit: Hit, at: Point) -> Option<Intent> {
    let command = match hit.zone {
        Zone::Line(segment) if around.editable => around
            .scene
            .connection(&hit.id)?
            .with_bend(segment, snap(at)),
        Zone::Bend(bend) => around.scene.connection(&hit.id)?.without_bend(bend),
        _ => return Some(Intent::Open(hit.id)),
    };
    Some(Intent::Edit(command))
}

impl crate::Connection {
    fn bent(&self, bends: &[Point], label_bend: usize) -> Command {
        let bends = bends.iter().copied().map(stored).collect();
        Command::Bend {
            connection: self.id.clone(),
            bends,
            label_index: label_bend as u32,
        }
    }

    /// The command that adds a bend to a segment. The label stays on its own bend.
    pub fn with_bend(&self, segment: usize, at: Point) -> Command {
        let mut bends = self.bends().to_vec();
        bends.insert(segment.min(bends.len()), at);
        self.bent(
            &bends,
            self.label_bend
                .map_or(0, |it| it + usize::from(segment <= it)),
        )
    }

    fn without_bend(&self, bend: usize) -> Command {
        let bends = self.bends().iter().enumerate().filter(|it| it.0 != bend);
        let label = self.label_bend.map_or(0, |it| it - usize::from(bend < it));
        self.bent(&bends.map(|it| *it.1).collect::<Vec<_>>(), label)
    }
}
