//! One picture of the flow, as pipes or as NiFi draws it.

use std::sync::Arc;

use headroom_engine::{
    Run,
    forecasts::Forecasts,
    frame,
    protocol::{self, Frame},
};
use headroom_flow::{Document, Id, Index};
use headroom_scene::{
    Camera, Marks, Motion, Picture, Scene, Theme,
    pipes::{Room, excerpt},
};
use headroom_text::Lang;

use crate::View;

/// NiFi's view of a long flow is made smaller, to be no taller than this.
const TALLEST: f64 = 720.0;

pub(crate) struct Stage {
    pub view: View,
    pub scene: Scene,
    pub camera: Camera,
    pub frame: Frame,
    pub motion: Motion,
}

/// What a stage is laid out from.
pub(crate) struct Setting<'a> {
    /// As it is configured at the playhead.
    pub document: &'a Arc<Document>,
    pub index: &'a Arc<Index>,
    /// What to show of a flow that cannot be shown whole.
    pub centre: Option<&'a Id>,
}

impl Stage {
    pub fn new(view: View, setting: &Setting, width: f64) -> Self {
        let (document, index) = (setting.document.clone(), setting.index.clone());
        let root = document.root().id.clone();
        let (scene, camera) = if view == View::Pipes {
            let shown = excerpt(&document, &index, &root, setting.centre);
            let room = Room {
                width,
                height: None,
            };
            let scene = Scene::pipes(document, index, &root, shown, room);
            let camera = scene.camera_for(width);
            (scene, camera)
        } else {
            let centre = setting.centre.and_then(|id| document.connection(id));
            let group = centre.map_or(root, |it| it.group.clone());
            let scene = Scene::new(document, index, &group);
            let area = scene.bounds.inflate(12.0, 26.0);
            let scale = (width / area.width()).min(TALLEST / area.height());
            let camera = Camera::across(area, scale.min(1.0), width);
            (scene, camera)
        };
        Self {
            view,
            scene,
            camera,
            frame: Frame::default(),
            motion: Motion::default(),
        }
    }

    /// The figures and the dots stay as they are.
    pub fn lay_out(&mut self, setting: &Setting, width: f64) {
        let Self { scene, camera, .. } = Self::new(self.view, setting, width);
        (self.scene, self.camera) = (scene, camera);
    }

    pub fn observe(&mut self, run: &Run, forecasts: &mut Forecasts) {
        let view = protocol::View {
            group: self.scene.group.clone(),
            pipes: self.scene.pipes.as_ref().map(|it| it.excerpt.clone()),
            ..protocol::View::default()
        };
        self.frame = frame(run, &view, &mut |at| forecasts.of(run, at));
        self.motion.observe(&self.frame);
    }

    pub fn picture<'a>(&'a self, lang: Lang, theme: &'a Theme, marks: &'a Marks) -> Picture<'a> {
        Picture {
            marks: Some(marks),
            motion: Some(&self.motion),
            ..Picture::still(&self.scene, Some(&self.frame), lang, theme)
        }
    }
}
