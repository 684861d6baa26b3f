//! A figure's run: its playhead, and what readers and host pages change.

use std::sync::Arc;

use headroom_engine::{
    Names, Run,
    forecasts::Forecasts,
    protocol::{END, Stop, edit_time},
};
use headroom_flow::{Document, Entry, Id, Index, Time, file, link::Link};
use headroom_scene::{Camera, Marks, Picture, Theme};
use headroom_tab::Pace;
use headroom_text::{Lang, tr};

use crate::{
    Options, View, calls,
    controls::{Control, Shown},
    plot::{Plot, Search},
    stage::{Setting, Stage},
};

/// The simulation events of one slice of work: a few milliseconds.
const BUDGET: u64 = 30_000;
const CHECKPOINT_BYTES: usize = 4 << 20;
/// How long a loop stays at its end, in milliseconds of the viewer's time.
const REST: f64 = 2_500.0;
/// After a longer gap than this, in milliseconds, the dots go on from where they were.
const LONGEST_STEP: f64 = 100.0;
/// Until the element has measured itself.
const FIRST_WIDTH: f64 = 640.0;

pub struct Figure {
    pub(crate) options: Options,
    /// The flow that it began with, and that flow with the fields that were set since.
    first: Document,
    tuned: Document,
    /// Of `tuned` and the actions that were taken.
    pub(crate) run: Run,
    forecasts: Forecasts,
    index: Arc<Index>,
    pub(crate) names: Names,
    controls: Vec<Control>,

    pub(crate) stages: Vec<Stage>,
    /// The run's revision, and how much of its script was done, when the stages were laid out.
    laid_out: Option<(u64, usize)>,
    /// The connection that `of` names, or that the search has found.
    centre: Option<Id>,
    search: Option<Search>,
    pub(crate) plot: Option<Plot>,
    pub(crate) marks: Marks,

    start: Time,
    playhead: Time,
    pub(crate) playing: bool,
    pace: Pace,
    /// On the viewer's clock: the last tick, and since when a loop has stood at its end.
    ticked: f64,
    ended: Option<f64>,
    /// The connection that has outgrown the simulation.
    pub(crate) runaway: Option<usize>,
}

impl Figure {
    /// `source` is a scenario's text or, with `is_link`, a share link. A viewer who asks for less
    /// motion gets it paused, unless its author said otherwise.
    pub fn open(options: Options, source: &str, is_link: bool, calm: bool) -> Result<Self, String> {
        let lang = options.lang;
        let read = match is_link {
            true => Link::read(source).map(|it| (it.document, it.playhead.into())),
            false => file::read(source).map(|it| (it, Time::ZERO)),
        };
        let (document, playhead) =
            read.map_err(|error| error.describe(&|key, args| lang.text_of(key, args)))?;
        let first = Document {
            lesson: None,
            ..document.translated(lang.code()).into_owned()
        };
        let control = |text| Control::read(lang, &first, text);
        let controls = options.controls.split_whitespace().map(control);
        let controls = controls.collect::<Result<_, _>>()?;

        let run = Run::new(first.clone());
        let index = Arc::new(run.index().clone());
        let of = options
            .of
            .as_ref()
            .map(|id| connection(lang, &run, id.as_str()));
        let (of, charts) = (of.transpose()?, options.views.contains(&View::Chart));
        if charts && first.connections.is_empty() {
            return Err(lang.text("figure-no-queue"));
        }
        let setting = Setting {
            document: &Arc::new(first.clone()),
            index: &index,
            centre: options.of.as_ref(),
        };
        let pictures = options.views.iter().filter(|&&it| it != View::Chart);
        let stages = Vec::from_iter(pictures.map(|&it| Stage::new(it, &setting, FIRST_WIDTH)));
        let is_partial = |it: &Stage| {
            it.scene
                .pipes
                .as_ref()
                .is_some_and(|it| it.excerpt.is_partial)
        };
        let searches = of.is_none()
            && !first.connections.is_empty()
            && (charts || stages.iter().any(is_partial));

        let start = (options.start.unwrap_or(playhead)).min(options.until.unwrap_or(END));
        let mut figure = Self {
            names: Names::new(lang, &first, &index),
            search: searches.then(|| Search::new(&run, options.until)),
            tuned: first.clone(),
            first,
            run,
            forecasts: Forecasts::default(),
            index,
            controls,
            stages,
            laid_out: None,
            centre: None,
            plot: None,
            marks: Marks::default(),
            start,
            playhead: start,
            playing: options.autoplay.unwrap_or(!calm),
            pace: Pace::new(),
            ticked: 0.0,
            ended: None,
            runaway: None,
            options,
        };
        of.inspect(|&at| figure.centre_on(at));
        figure.reset();
        Ok(figure)
    }

    fn centre_on(&mut self, connection: usize) {
        let id = self.first.connections[connection].id.clone();
        self.plot_of(&id);
        (self.centre, self.laid_out) = (Some(id), None);
    }

    /// Has the chart, if there is one, show this if it is a connection.
    fn plot_of(&mut self, id: &Id) {
        if let Some(&at) = self.index.connections.get(id)
            && self.options.views.contains(&View::Chart)
            && self.plot.as_ref().is_none_or(|it| it.connection != at)
        {
            self.plot = Some(Plot::new(at, self.names.of(id)));
        }
    }

    pub fn lang(&self) -> Lang {
        self.options.lang
    }

    pub fn views(&self) -> &[View] {
        &self.options.views
    }

    pub fn controls(&self) -> Vec<Shown> {
        let shown = |it: &Control| it.shown(self.lang(), &self.tuned, &self.names);
        self.controls.iter().map(shown).collect()
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    fn end(&self) -> Time {
        self.options.until.unwrap_or(END)
    }

    /// From its end it starts again.
    pub fn play(&mut self) {
        if self.playhead >= self.end() {
            self.rewind();
        }
        self.playing = true;
        self.pace.interrupt();
    }

    pub fn pause(&mut self) {
        self.playing = false;
    }

    pub fn set_speed(&mut self, speed: f64) {
        self.options.speed = speed;
    }

    pub fn seek(&mut self, to: Time) {
        (self.playhead, self.ended) = (to.min(self.end()), None);
        self.pace.interrupt();
    }

    /// It holds from time 0.
    pub fn set(&mut self, id: &str, field: &str, text: &str) -> Result<(), String> {
        let set = |document| calls::set(self.options.lang, document, id, field, text);
        let (tuned, acted) = (set(&self.tuned)?, set(self.run.document())?);
        self.tuned = tuned;
        self.run.change(acted);
        self.laid_out = None;
        Ok(())
    }

    /// It happens at the playhead.
    pub fn act(&mut self, id: &str, word: &str) -> Result<(), String> {
        let mut document = self.run.document().clone();
        let entry = Entry {
            at: edit_time(self.playhead),
            target: id.into(),
            action: calls::action(self.lang(), &document, id, word)?,
        };
        self.playhead = entry.time();
        document.schedule(entry);
        self.run.change(document);
        Ok(())
    }

    /// The chart follows a selected connection.
    pub fn select(&mut self, id: Option<&str>) -> Result<(), String> {
        let id = id.map(|id| calls::known(self.lang(), &self.first, id));
        let id = id.transpose()?;
        if let Some(shown) = id.clone().or(self.centre.clone()) {
            self.plot_of(&shown);
        }
        self.marks.selected = Vec::from_iter(id);
        self.laid_out = None;
        Ok(())
    }

    /// Back to the flow, the selection and the time that it began with.
    pub fn reset(&mut self) {
        self.tuned = self.first.clone();
        self.centre.clone().inspect(|it| self.plot_of(it));
        // `of` names the chart if there is one, and else the forecast to pin.
        let pinned = self.options.of.clone().filter(|_| self.plot.is_none());
        self.marks.selected = Vec::from_iter(pinned);
        self.laid_out = None;
        self.rewind();
    }

    /// Forgets the actions, and keeps the fields.
    fn rewind(&mut self) {
        self.run.change(self.tuned.clone());
        self.seek(self.start);
    }

    /// Plays on to a moment of the viewer's clock, in milliseconds. `calm` keeps the dots in place.
    pub fn tick(&mut self, wall: f64, calm: bool) {
        let passed = (wall - std::mem::replace(&mut self.ticked, wall)).clamp(0.0, LONGEST_STEP);
        if !self.playing || self.run.now() != self.playhead || self.search.is_some() {
            return;
        }
        if self.playhead >= self.end() {
            self.playing = self.options.loops;
            if wall - *self.ended.get_or_insert(wall) >= REST {
                self.rewind();
            }
            return;
        }
        let (from, stride) = (self.playhead, self.pace.stride(wall, self.options.speed));
        self.playhead = (from + stride).min(self.end());
        self.go();
        // A flow that is too heavy for its speed plays more slowly.
        self.playhead = self.run.now();
        self.observe();
        self.pace.strode(stride, self.playhead - from);
        for stage in &mut self.stages {
            stage.motion.pass(passed / 1e3, calm);
        }
    }

    /// Does a slice of what is left to do, and says whether the pictures and the curve are up to date.
    pub fn work(&mut self) -> bool {
        if let Some(search) = &mut self.search {
            if let Some(connection) = search.advance(BUDGET) {
                self.search = None;
                self.centre_on(connection);
            }
            return false;
        }
        if !self.go() {
            return false;
        }
        self.observe();
        // The settings of a forecast leave the curve as it is.
        let is_changed = *self.run.document()
            != Document {
                settings: self.run.document().settings.clone(),
                ..self.first.clone()
            };
        let source = (&self.run, &mut self.forecasts);
        let until = self.options.until;
        (self.plot.as_mut()).is_none_or(|it| it.follow(source, until, is_changed, BUDGET))
    }

    /// Takes the run toward the playhead, and says whether it is there.
    fn go(&mut self) -> bool {
        self.run.limit_checkpoints(CHECKPOINT_BYTES);
        self.runaway = None;
        let mut budget = BUDGET;
        match self.run.seek(self.playhead, &mut budget) {
            Stop::OutOfBudget => return false,
            Stop::Runaway(connection) => {
                (self.playhead, self.playing) = (self.run.now(), false);
                self.runaway = Some(connection);
            }
            _ => {}
        }
        true
    }

    /// Brings the pictures to the run's moment.
    fn observe(&mut self) {
        let script = &self.run.document().script;
        let done = script.partition_point(|it| it.time() <= self.run.now());
        if self.laid_out.replace((self.run.revision(), done)) != Some((self.run.revision(), done)) {
            self.lay_out(None);
        }
        for stage in &mut self.stages {
            stage.observe(&self.run, &mut self.forecasts);
        }
    }

    /// `resized` is a view with its new width.
    fn lay_out(&mut self, resized: Option<(View, f64)>) {
        let setting = Setting {
            document: &Arc::new(self.run.document().at(self.run.now())),
            index: &self.index,
            centre: self.marks.selected.first().or(self.centre.as_ref()),
        };
        for stage in &mut self.stages {
            let width = resized.filter(|it| it.0 == stage.view).map(|it| it.1);
            stage.lay_out(&setting, width.unwrap_or(stage.camera.screen.width));
        }
    }

    /// Lays a picture out for a width in pixels, and gives the height that it takes.
    pub fn resize(&mut self, view: View, width: f64) -> f64 {
        let stage = |it: &Self| {
            it.stage(view)
                .map(|it| it.camera.screen)
                .unwrap_or_default()
        };
        if stage(self).width != width {
            self.lay_out(Some((view, width)));
        }
        stage(self).height
    }

    fn stage(&self, view: View) -> Option<&Stage> {
        self.stages.iter().find(|it| it.view == view)
    }

    pub fn paint(&self, view: View, dark: bool, painter: &mut dyn FnMut(&Picture, &Camera)) {
        let theme = if dark { Theme::DARK } else { Theme::LIGHT };
        let without_grid = Theme {
            grid: theme.background,
            ..theme
        };
        if let Some(stage) = self.stage(view) {
            painter(
                &stage.picture(self.lang(), &without_grid, &self.marks),
                &stage.camera,
            );
        }
    }

    /// NiFi's recursive process-group status reply.
    pub fn status(&self) -> String {
        self.forecasts.status_reply(&self.run, 0)
    }

    /// NiFi's statistics reply for a connection, or what it says while prediction is off.
    pub fn statistics(&self, id: &str) -> Result<String, String> {
        let at = connection(self.lang(), &self.run, id)?;
        let reply = self.forecasts.statistics_reply(&self.run, at);
        reply.ok_or_else(|| headroom_rest::analytics_off(id))
    }
}

fn connection(lang: Lang, run: &Run, id: &str) -> Result<usize, String> {
    let found = run.index().connections.get(&Id::from(id)).copied();
    found.ok_or_else(|| tr!(lang, "forecast-no-connection", id = id))
}
