//! The state of the canvas: all that is outside the document and that only it needs.

use std::{borrow::Cow, cell::OnceCell, collections::BTreeMap, sync::Arc};

use headroom_engine::protocol::Frame;
use headroom_flow::Id;
use headroom_scene::{
    Camera, Covers, Insets, MARGINS, Marks, Picture, Point, Rect, Scene, Severity, Size, Theme,
    gesture::Gestures, pipes::Room,
};
use leptos::{html, prelude::*};

use super::rect_in_window;
use crate::app::{Control, app};

const ZOOM_STEP: f64 = 1.2;

#[derive(Clone, Copy)]
pub(crate) struct Stage {
    pub element: NodeRef<html::Div>,
    /// The toolbar and the breadcrumb.
    pub bars: NodeRef<html::Div>,
    pub zoom_bar: NodeRef<html::Div>,
    pub scene: Memo<Arc<Scene>>,
    /// The scene as the drag under way would leave it.
    pub shown: Memo<Arc<Scene>>,
    pub camera: RwSignal<Camera>,
    /// What the pipes view lays itself out in.
    room: RwSignal<Room>,
    /// The area that was fitted. While neither it nor the camera changes, the fit follows the window.
    fitted: StoredValue<Option<Rect>>,
    /// The user has asked for the whole flow, however small that makes it.
    whole: StoredValue<bool>,
    /// Where the canvas was in the window when it last changed its size.
    last_corner: StoredValue<Point>,
    pub gestures: RwSignal<Gestures>,
    /// A diagnosis reports many times, and seldom marks anything new.
    findings: Memo<BTreeMap<Id, Severity>>,
    pub highlighted: RwSignal<Vec<Id>>,
    /// What a fit shows where the whole flow would be too small. Writing it fits anew.
    pub subject: RwSignal<Vec<Id>>,
    /// Where the keyboard is, while it is what the user last used on the canvas.
    pub cursor: RwSignal<Option<Id>>,
    /// Taps add to the selection, as they do with Shift.
    pub multiple: RwSignal<bool>,
    /// The wheel has just been turned over an embed without Ctrl.
    pub wheel_hint: RwSignal<bool>,
}

pub(crate) fn stage() -> Stage {
    thread_local! {
        static STAGE: OnceCell<Stage> = const { OnceCell::new() };
    }
    STAGE.with(|stage| *stage.get_or_init(Stage::new))
}

impl Stage {
    fn new() -> Self {
        let app = app();
        let gestures = RwSignal::new(Gestures::default());
        let room = RwSignal::new(Room::default());
        let scene = move |_: Option<&_>| {
            let (document, index, group) = (app.configured.get(), app.index.get(), app.group.get());
            let document = match document.translated(app.lang.get().code()) {
                Cow::Owned(translated) => Arc::new(translated),
                Cow::Borrowed(_) => document.clone(),
            };
            Arc::new(match app.excerpt.get() {
                Some(excerpt) => Scene::pipes(document, index, &group, excerpt, room.get()),
                None => Scene::new(document, index, &group),
            })
        };
        let scene = Memo::new_with_compare(scene, |_, _| true);
        let preview = Memo::new(move |_| gestures.read().preview.clone());
        let shown = move |_: Option<&_>| {
            let scene: Arc<Scene> = scene.get();
            let edited = preview
                .read()
                .as_ref()
                .and_then(|it| scene.document.edit(it).ok());
            edited.map_or(scene.clone(), |it| Arc::new(scene.rearranged(it.document)))
        };
        Self {
            element: NodeRef::new(),
            bars: NodeRef::new(),
            zoom_bar: NodeRef::new(),
            scene,
            shown: Memo::new_with_compare(shown, |_, _| true),
            camera: RwSignal::new(Camera::default()),
            room,
            fitted: StoredValue::new(None),
            whole: StoredValue::new(false),
            last_corner: StoredValue::new(Point::ZERO),
            gestures,
            findings: Memo::new(|_| crate::diagnosis::marks()),
            highlighted: RwSignal::new(Vec::new()),
            subject: RwSignal::new(Vec::new()),
            cursor: RwSignal::new(None),
            multiple: RwSignal::new(false),
            wheel_hint: RwSignal::new(false),
        }
    }

    /// Fits each flow and group that is opened, and goes to whatever is revealed.
    pub(super) fn follow_app(self) {
        let app = app();
        Effect::new(move |before: Option<(u32, Id, Option<Id>)>| {
            let now = (app.opened.get(), app.group.get(), app.revealed.get());
            let moved = before
                .as_ref()
                .is_none_or(|it| (it.0, &it.1) != (now.0, &now.1));
            untrack(|| {
                if moved {
                    self.gestures.write().cancel();
                    self.whole.set_value(false);
                    self.refit();
                }
                let fresh = !moved || before.is_none_or(|it| it.2 != now.2);
                now.2
                    .as_ref()
                    .filter(|_| fresh)
                    .inspect(|id| self.go_to(id));
            });
            now
        });
        Effect::new(move || {
            self.subject.track();
            untrack(|| self.refit());
        });
        // The pipes view is fitted whenever it is laid out anew, and NiFi's on the way back to it.
        let layout = Memo::new(move |_| {
            let scene = self.scene.read();
            (scene.pipes.as_ref()).map(|it| (it.excerpt.clone(), scene.bounds))
        });
        Effect::new(move || {
            layout.with(|_| ());
            self.camera.write().type_size = app.type_size();
            untrack(|| {
                self.gestures.write().cancel();
                self.refit();
                app.selected().inspect(|id| self.show(id));
            });
        });
    }

    /// Boxes are added, joined and moved only in NiFi's view.
    pub fn editable(self) -> bool {
        app().allows(&Control::Edit) && !app().pipes.get() && !app().intro.get()
    }

    pub fn theme(self) -> &'static Theme {
        if app().dark.get() {
            &Theme::DARK
        } else {
            &Theme::LIGHT
        }
    }

    /// The flow alone, with the figures of a frame.
    pub fn picture<'a>(self, scene: &'a Scene, frame: &'a Option<Arc<Frame>>) -> Picture<'a> {
        Picture::still(scene, frame.as_deref(), app().lang.get(), self.theme())
    }

    /// The marks of the diagnosis, and no others.
    pub fn findings(self) -> Marks {
        Marks {
            findings: self.findings.get(),
            ..Marks::default()
        }
    }

    pub fn focus(self) {
        self.element.get_untracked().inspect(|it| _ = it.focus());
    }

    /// Where the canvas is in the window.
    pub fn corner(self) -> Point {
        (self.element.get_untracked()).map_or(Point::ZERO, |it| rect_in_window(&it).origin())
    }

    pub(super) fn covers(self) -> Covers {
        let covered = |bar: NodeRef<html::Div>| {
            let rect = bar.get_untracked().map(|it| rect_in_window(&it));
            let shown = rect.filter(|it| !it.is_zero_area());
            shown.map_or(Rect::ZERO, |it| it - self.corner().to_vec2())
        };
        Covers {
            top_left: covered(self.bars),
            bottom_right: covered(self.zoom_bar),
        }
    }

    /// Changes the camera on the user's behalf.
    pub fn steer(self, change: &mut dyn FnMut(&mut Camera)) {
        let mut camera = self.camera.get_untracked();
        change(&mut camera);
        if camera != self.camera.get_untracked() {
            camera.confine(&self.scene.read_untracked(), self.covers());
        }
        if camera != self.camera.get_untracked() {
            self.fitted.set_value(None);
            self.camera.set(camera);
        }
    }

    pub fn zoom(self, steps: i32) {
        self.steer(&mut |camera| {
            camera.zoom(ZOOM_STEP.powi(steps), camera.screen.to_rect().center())
        });
    }

    /// Shows the whole flow.
    pub fn fit(self) {
        self.subject.write_untracked().clear();
        self.whole.set_value(true);
        self.refit();
    }

    fn refit(self) {
        let room =
            (self.camera.read_untracked()).room_for(&self.subject.read_untracked(), self.covers());
        if room != self.room.get_untracked() {
            self.room.set(room);
        }
        let (scene, subject) = (self.scene.get_untracked(), self.subject.get_untracked());
        match self.whole.get_value() {
            true => self.camera.write().frame(&scene, &subject, self.covers()),
            false => self.camera.write().open(&scene, &subject, self.covers()),
        }
        self.fitted.set_value(Some(scene.bounds));
    }

    pub(super) fn resize(self, size: Size) {
        let first = std::mem::replace(&mut self.camera.write().screen, size).is_zero_area();
        let before = std::mem::replace(&mut *self.last_corner.write_value(), self.corner());
        if app().pipes.get() {
            self.refit();
            return drop(app().selected().inspect(|id| self.show(id)));
        }
        if first || self.fitted.get_value() == Some(self.scene.get_untracked().bounds) {
            return self.refit();
        }
        // When a panel beside it comes or goes, the flow stays where it is in the window.
        self.camera.write().offset += before - self.corner();
        app().selected().inspect(|id| self.show(id));
    }

    /// Brings something into view with as little movement as it takes.
    pub fn show(self, id: &Id) {
        let scene = self.scene.get_untracked();
        let Some(rect) = scene.rect_of(id) else {
            return;
        };
        self.steer(&mut |camera| {
            if !camera.visible().contains_rect(rect) {
                let y0 = MARGINS.y0 + self.covers().top_left.y1;
                camera.show(rect, Insets { y0, ..MARGINS });
            }
        });
    }

    /// The same, and close enough to read.
    pub fn go_to(self, id: &Id) {
        if let Some(rect) = self
            .scene
            .get_untracked()
            .rect_of(id)
            .filter(|_| self.camera.get_untracked().scale < 0.25)
        {
            self.steer(&mut |camera| {
                camera.scale = 0.75;
                camera.centre_on(rect.center());
            });
        }
        self.show(id);
    }

    /// Puts the keyboard's cursor on something.
    pub fn point_at(self, id: &Id, select: bool) {
        if select {
            app().selection.set(vec![id.clone()]);
        }
        self.gestures.write().cancel();
        self.go_to(id);
        self.cursor.set(Some(id.clone()));
    }

    /// Shows the canvas of a group. On the way out, the group that was left is selected.
    pub fn enter(self, group: &Id) {
        let (app, left) = (app(), app().group.get_untracked());
        let document = app.document.get_untracked();
        let outward = document
            .group(&left)
            .is_some_and(|it| it.parent.as_ref() == Some(group));
        let left = outward.then_some(left);
        if self.cursor.read_untracked().is_some() {
            self.cursor.set(left.clone());
        }
        app.selection.set(left.into_iter().collect());
        app.group.set(group.clone());
        document
            .group(group)
            .inspect(|it| app.announce(it.name.clone()));
    }
}
