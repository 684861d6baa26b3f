//! The page's state, and the few calls by which it changes.
//!
//! A gesture becomes a command, the command a new document, and the engine's answer a frame.

mod client;
mod editing;
mod focus;
mod held_key;
pub mod learning;
mod messages;
mod playback;
mod preferences;
mod scenarios;
mod sliding;
mod speeds;

use std::{cell::OnceCell, sync::Arc};

pub use editing::Control;
pub use focus::keep_focus_in_inspector;
use headroom_engine::protocol::{Excerpt, Frame};
use headroom_flow::{Document, Id, Index, Period, Time, edit::UndoStack};
use headroom_scene::pipes::excerpt;
use headroom_tab::options::USUAL_SPEED;
pub use headroom_tab::scenarios::{SCENARIOS, Scenario};
use headroom_text::Lang;
use leptos::{prelude::*, reactive::diagnostics::SpecialNonReactiveZone};
pub use preferences::load_language;
pub use speeds::{SPEEDS, speed_choices};

use crate::{
    host::{Panel, Theme, options},
    ui::{Dialog, Notice, Popup, Text},
};

/// Only what is an `RwSignal` and says so is for others to write.
#[derive(Clone, Copy)]
pub struct App {
    pub history: RwSignal<UndoStack>,
    /// The flow as it starts, with its script.
    pub document: Memo<Arc<Document>>,
    /// The flow as the script has left it at the playhead.
    pub configured: Memo<Arc<Document>>,
    pub index: Memo<Arc<Index>>,
    /// How many documents have been opened.
    pub opened: RwSignal<u32>,
    /// The bundled scenario that the document began as.
    pub scenario: RwSignal<Option<&'static Scenario>>,
    taking_lesson: Memo<bool>,
    /// The learner whose work is replayed. Write it after opening that work, to make it read-only.
    pub replay_of: RwSignal<Option<String>>,

    /// Write it to select.
    pub selection: RwSignal<Vec<Id>>,
    /// The group on the canvas. Write it to enter one.
    pub group: RwSignal<Id>,
    /// What the canvas was last asked to bring into view.
    pub revealed: RwSignal<Option<Id>>,
    /// Write it to choose the pipes view, or NiFi's.
    pub pipes: RwSignal<bool>,
    /// What the pipes view shows the neighbours of, in a flow too large to show whole.
    pub centre: RwSignal<Option<Id>>,
    /// What the pipes view shows, while it is chosen.
    pub excerpt: Memo<Option<Excerpt>>,
    /// Write it to put a queue's forecast in the centre, over the flow.
    pub chart: RwSignal<bool>,
    /// Write it to draw a queue's whole curve under the flow. It is also the queue of `chart`.
    pub curve: RwSignal<Option<Id>>,
    /// The page is the few controls of a first visit, until the editor or another flow is opened.
    pub intro: RwSignal<bool>,
    slide: RwSignal<Option<sliding::Slide>>,
    /// Whether frames list the queue of the selected connection.
    pub listing: RwSignal<bool>,

    /// Its indexes are always those of `document`.
    pub frame: RwSignal<Option<Arc<Frame>>>,
    /// The same, but changing only a few times a second: for figures that people read.
    pub figures: RwSignal<Option<Arc<Frame>>>,
    /// The playhead.
    pub time: RwSignal<Time>,
    pub playing: RwSignal<bool>,
    /// The engine is taking more than one slice to reach the playhead.
    pub catching_up: RwSignal<bool>,
    /// Simulated seconds a second, or infinity. Write it to change the speed.
    pub speed: RwSignal<f64>,
    /// The speed achieved, while that is less than was asked for.
    pub speed_reached: RwSignal<Option<f64>>,
    /// Write it to hold playback while an embed is out of sight.
    pub off_screen: RwSignal<bool>,

    pub lang: RwSignal<Lang>,
    /// `None` follows the system.
    pub theme: RwSignal<Option<Theme>>,
    pub dark: Memo<bool>,
    pub projector: RwSignal<bool>,
    pub inspector_open: RwSignal<bool>,
    /// The key of the inspector's tab. Write it to choose one.
    pub tab: RwSignal<&'static str>,

    pub(crate) notices: RwSignal<Vec<Notice>>,
    pub(crate) announcement: RwSignal<String>,
    pub(crate) dialog: RwSignal<Option<Dialog>>,
    pub(crate) menu: RwSignal<Option<Popup>>,
    pub(crate) toggled_sections: StoredValue<Vec<String>>,
}

thread_local! {
    static APP: OnceCell<App> = const { OnceCell::new() };
}

/// The page's one [`App`]. Unlike a Leptos context, it is also there in handlers and after an `await`.
pub fn app() -> App {
    APP.with(|app| *app.get_or_init(App::new))
}

/// A message in the page's language: `t!("key", count = 5)`. A view that reads it follows the language.
#[macro_export]
macro_rules! t {
    ($($arguments:tt)*) => {
        headroom_text::tr!($crate::app::lang(), $($arguments)*)
    };
}

/// The page's language. A view that reads it follows it.
pub fn lang() -> Lang {
    // Handlers and tasks read it too, and have no need to follow it.
    let _quiet = SpecialNonReactiveZone::enter();
    app().lang.get()
}

/// A message without arguments, for a child, an attribute or a prop.
pub fn text(key: &'static str) -> Text {
    Text::from(move || lang().text(key))
}

impl App {
    fn new() -> Self {
        let blank = Arc::new(Document::new(""));
        let group = RwSignal::new(blank.root().id.clone());
        let history = RwSignal::new(UndoStack::new(blank));
        let time = RwSignal::new(Time::ZERO);

        let replaced = |old: Option<&Arc<Document>>, new: Option<&Arc<Document>>| {
            old.map(Arc::as_ptr) != new.map(Arc::as_ptr)
        };
        let document = Memo::new_with_compare(move |_| history.read().present().clone(), replaced);
        let applied = Memo::new(move |_| {
            let (script, time) = (&document.read().script, Period::from(time.get()));
            let done = &script[..script.partition_point(|entry| entry.at <= time)];
            done.last().map(|entry| entry.at)
        });
        let configured = move |_: Option<&_>| match (document.get(), applied.get()) {
            (document, Some(time)) => Arc::new(document.at(time)),
            (document, None) => document,
        };
        let index = move |_: Option<&_>| Arc::new(Index::new(&document.read()));
        let index = Memo::new_with_compare(index, |_, _| true);
        let (pipes, centre) = (RwSignal::new(options().pipes), RwSignal::new(None));
        let shown = move || {
            excerpt(
                &document.read(),
                &index.read(),
                &group.read(),
                centre.read().as_ref(),
            )
        };
        let theme = RwSignal::new(preferences::theme());

        Self {
            history,
            document,
            configured: Memo::new_with_compare(configured, replaced),
            index,
            opened: RwSignal::new(0),
            scenario: RwSignal::new(None),
            replay_of: RwSignal::new(None),
            taking_lesson: Memo::new(move |_| document.read().attempt().is_some()),
            selection: RwSignal::new(Vec::new()),
            group,
            revealed: RwSignal::new(None),
            pipes,
            centre,
            excerpt: Memo::new(move |_| pipes.get().then(shown)),
            chart: RwSignal::new(false),
            curve: RwSignal::new(None),
            intro: RwSignal::new(false),
            slide: RwSignal::new(None),
            listing: RwSignal::new(false),
            frame: RwSignal::new(None),
            figures: RwSignal::new(None),
            time,
            playing: RwSignal::new(false),
            catching_up: RwSignal::new(false),
            speed: RwSignal::new(USUAL_SPEED),
            speed_reached: RwSignal::new(None),
            off_screen: RwSignal::new(false),
            lang: RwSignal::new(preferences::lang()),
            theme,
            dark: preferences::dark(theme),
            projector: RwSignal::new(options().projector),
            inspector_open: RwSignal::new(!focus::is_narrow()),
            tab: RwSignal::new(""),
            notices: RwSignal::new(Vec::new()),
            announcement: RwSignal::new(String::new()),
            dialog: RwSignal::new(None),
            menu: RwSignal::new(None),
            toggled_sections: StoredValue::new(Vec::new()),
        }
    }

    /// Starts the engine, and what follows the state by itself.
    pub fn start(self) {
        client::warm_up();
        held_key::listen();
        self.follow_preferences();
        self.follow_view();
        // In a projector's type the inspector would take two fifths of the screen from the flow.
        Effect::new(move || {
            if self.projector.get()
                && options().shows(Panel::Header)
                && focus::is_narrow_for_projector()
            {
                self.inspector_open.set(false);
            }
        });
    }

    /// What the open flow is called, in the page's language.
    pub fn title(self) -> String {
        let title = learning::title().or_else(|| Some(self.untouched_scenario()?.title(lang())));
        title.unwrap_or_else(|| self.document.read().root().name.clone())
    }

    /// How much larger than usual the page's type is. `base.css` has the same figure.
    pub fn type_size(self) -> f64 {
        if self.projector.get() { 1.375 } else { 1.0 }
    }

    /// The selection, if it is one thing.
    pub fn selected(self) -> Option<Id> {
        match &self.selection.read()[..] {
            [only] => Some(only.clone()),
            _ => None,
        }
    }

    /// Selects something, enters the group that it is in, and has the canvas bring it into view.
    pub fn reveal(self, id: &Id) {
        let document = self.document.get_untracked();
        if document.limit(id).is_some() {
            return self.selection.set(vec![id.clone()]);
        }
        let home = (document.component(id).map(|it| &it.group))
            .or(document.connection(id).map(|it| &it.group))
            .or(document.group(id).and_then(|it| it.parent.as_ref()))
            .and_then(|it| document.group(it));
        let Some(home) = home else {
            return self.selection.set(Vec::new());
        };
        // A remote group has no canvas of its own.
        let shown = home.parent.as_ref().filter(|_| home.remote);
        let shown = shown.unwrap_or(&home.id);
        if *self.group.read_untracked() != *shown {
            self.group.set(shown.clone());
        }
        self.selection.set(vec![id.clone()]);
        self.revealed.set(Some(id.clone()));
    }

    /// Opens the inspector, unless it would be a sheet over the rest.
    pub fn open_inspector_beside(self) {
        if !focus::is_narrow() {
            self.inspector_open.set(true);
        }
    }

    /// Opens the inspector at the diagnosis of the whole flow.
    pub fn show_diagnosis(self) {
        self.selection.set(Vec::new());
        self.tab.set("diagnosis");
        self.inspector_open.set(true);
    }

    /// Opens the settings of what is selected, and moves the focus there.
    pub fn configure(self) {
        self.tab.set("settings");
        self.inspector_open.set(true);
        request_animation_frame(focus::focus_inspector);
    }
}
