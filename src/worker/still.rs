//! A flow as SVG, which the build keeps for `index.html` to show while the module loads.

use headroom_engine::{Run, frame, protocol::View};
use headroom_flow::{Document, Index, file, lesson::Stage};
use headroom_scene::{
    Picture, Scene, Theme,
    pipes::{Room, excerpt},
    svg,
};
use headroom_text::Lang;

/// The details are the theme and, for the pipes view, a width. A lesson may prefer NiFi's view.
pub fn picture(details: &str, file: &[u8]) -> Vec<u8> {
    let document = file::read(&String::from_utf8_lossy(file)).expect("the site's own file opens");
    let (theme, width) = details.split_once(' ').unwrap_or((details, ""));
    let theme = match theme {
        "dark" => &Theme::DARK,
        _ => &Theme::LIGHT,
    };
    let stage = (document.lesson.as_ref()).and_then(|it| it.steps.first()?.view);
    match width.parse() {
        Ok(width) if stage != Some(Stage::Nifi) => as_pipes(document, theme, width),
        _ => {
            let scene = Scene::of_root(document.into());
            svg(&Picture::still(&scene, None, Lang::En, theme))
        }
    }
    .into_bytes()
}

fn as_pipes(document: Document, theme: &'static Theme, width: f64) -> String {
    let (index, root) = (Index::new(&document), document.root().id.clone());
    let shown = excerpt(&document, &index, &root, None);
    let view = View {
        pipes: Some(shown.clone()),
        ..View::default()
    };
    let frame = frame(&Run::new(document.clone()), &view, &mut |_| None);
    let room = Room {
        width,
        height: None,
    };
    let scene = Scene::pipes(document.into(), index.into(), &root, shown, room);
    svg(&Picture::still(&scene, Some(&frame), Lang::En, theme))
}
