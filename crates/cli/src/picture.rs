//! `headroom export --to svg`: one moment of a run as a picture.

use std::sync::Arc;

use headroom_engine::{
    Engine,
    protocol::{Frame, Reply, Request, Seek, View},
};
use headroom_flow::{Document, Index};
use headroom_scene::{
    Picture, Scene, Theme,
    pipes::{Room, excerpt, jam},
    svg,
};
use headroom_text::Lang;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Drawing {
    /// The root group as NiFi draws it
    Nifi,
    /// Queues as tanks. Of a large flow, the jam with its neighbours
    Pipes,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Colours {
    Light,
    Dark,
}

#[derive(clap::Args)]
pub struct PictureArgs {
    /// How --to svg draws the flow
    #[arg(long, default_value = "nifi", ignore_case = true)]
    view: Drawing,
    /// The width that --view pipes lays the flow out for
    #[arg(long, value_name = "PIXELS", default_value_t = 1200, value_parser = clap::value_parser!(u16).range(320..=10_000))]
    width: u16,
    /// The colours of --to svg
    #[arg(long, default_value = "light", ignore_case = true)]
    theme: Colours,
}

impl PictureArgs {
    /// `document` is configured as at the moment of the frame.
    pub fn draw(
        &self,
        document: Document,
        (mut engine, mut frame): (Engine, Box<Frame>),
        lang: Lang,
    ) -> String {
        let document = Arc::new(document);
        let scene = match self.view {
            Drawing::Nifi => Scene::of_root(document),
            Drawing::Pipes => {
                let (index, root) = (Index::new(&document), document.root().id.clone());
                let centre = jam(&document, &index, &root, &frame);
                let shown = excerpt(&document, &index, &root, centre.as_ref());
                let seek = Seek {
                    to: frame.now,
                    budget: 1,
                    fill_after: None,
                    view: View {
                        pipes: Some(shown.clone()),
                        ..View::default()
                    },
                };
                if let Reply::Frame(fuller) = engine.handle(Request::Seek(seek)) {
                    frame = fuller;
                }
                let room = Room {
                    width: self.width.into(),
                    height: None,
                };
                Scene::pipes(document, Arc::new(index), &root, shown, room)
            }
        };
        let theme = match self.theme {
            Colours::Light => &Theme::LIGHT,
            Colours::Dark => &Theme::DARK,
        };
        svg(&Picture::still(&scene, Some(&frame), lang, theme))
    }
}
