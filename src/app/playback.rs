//! Moving the playhead.

use std::time::Duration;

use headroom_engine::protocol::{END, Frame, SECOND, Stop};
use headroom_flow::Time;
use headroom_tab::client::FILL_SEARCH;
use leptos::prelude::*;

use super::{App, client, lang};
use crate::{
    host::Failure,
    t,
    ui::{Notice, Tone, words},
};

impl App {
    pub fn play(self) {
        self.playing.set(true);
        client::resume();
        client::refresh();
    }

    /// Also gives up a long seek, where it has got to.
    pub fn pause(self) {
        self.stand_still();
        match self.frame.get_untracked() {
            Some(frame) if self.catching_up.get_untracked() => self.seek(frame.now),
            _ => client::refresh(),
        }
    }

    pub fn is_moving(self) -> bool {
        self.playing.get() || self.catching_up.get()
    }

    /// Playback is on, and does not wait for an embed to come into sight, a dialog or a slider.
    pub fn is_advancing(self) -> bool {
        self.playing.get() && !self.is_held()
    }

    fn is_held(self) -> bool {
        self.off_screen.get()
            || self.is_sliding()
            || (self.dialog.read().as_ref()).is_some_and(|it| it.holds_clock)
    }

    pub fn toggle_play(self) {
        match untrack(|| self.is_moving()) {
            true => self.pause(),
            false => self.play(),
        }
    }

    /// What a second of playback would cover, from a second to a minute.
    pub fn step_length(self) -> u64 {
        self.speed.get().clamp(1.0, 60.0) as u64 * SECOND
    }

    /// Pauses at the next multiple of [`App::step_length`].
    pub fn step(self) {
        let length = untrack(|| self.step_length());
        self.stand_still();
        self.seek(self.time.get_untracked().next_multiple(length));
    }

    /// Pauses at time 0. The script stays.
    pub fn reset(self) {
        self.stand_still();
        self.seek(Time::ZERO);
    }

    /// Moves the playhead, back or ahead. Playback, if it is on, goes on from there.
    pub fn seek(self, time: Time) {
        self.time.set(time.min(END));
        client::redirect(None);
    }

    /// Pauses at the moment when the next queue fills.
    pub fn run_until_full(self) {
        self.stand_still();
        client::redirect(Some(self.time.get_untracked()));
    }

    fn stand_still(self) {
        self.playing.set(false);
        self.speed_reached.set(None);
    }

    pub(super) fn played_to(self, now: Time, measured: Option<f64>) {
        self.time.set(now);
        if let Some(speed) = measured.filter(|_| self.playing.get_untracked()) {
            let short = speed < 0.85 * self.speed.get_untracked();
            self.speed_reached.set(short.then_some(speed));
        }
        if now >= END {
            self.stand_still();
        }
    }

    /// The engine has answered a seek, or a search for a full queue.
    pub(super) fn sought(self, frame: &Frame, searching: bool) {
        let unfinished = frame.stop == Stop::OutOfBudget;
        if self.catching_up.get_untracked() != unfinished {
            self.catching_up.set(unfinished);
        }
        if (searching || !unfinished) && self.time.get_untracked() != frame.now {
            self.time.set(frame.now);
        }
        let document = self.document.get_untracked();
        match frame.stop {
            Stop::Filled(connection) => self.reveal(&document.connections[connection].id),
            Stop::Reached if searching => {
                let span = lang().duration(Duration::from_nanos(FILL_SEARCH));
                self.notify(Tone::Info, t!("play-nothing-fills", span = span));
            }
            _ => {}
        }
    }

    pub(super) fn ran_away(self, connection: usize) {
        self.stand_still();
        let document = self.document.get_untracked();
        let id = document.connections[connection].id.clone();
        let name = words::name_of(&id);
        let notice = Notice::new(Tone::Error, t!("play-runaway", name = name)).about([id.clone()]);
        self.post(notice.offering(t!("play-show"), move || self.reveal(&id)));
    }

    pub(super) fn engine_failed(self, failure: &Failure) {
        self.stand_still();
        self.catching_up.set(false);
        let own = |detail: &str| t!("play-engine-failed", detail = detail);
        let notice = Notice::new(Tone::Error, words::failure(failure, &own));
        self.post(notice.offering(t!("play-again"), move || self.play()));
    }

    /// Keeps frames in step with what is looked at.
    pub(super) fn follow_view(self) {
        Effect::new(move || {
            self.group.track();
            self.selection.track();
            self.listing.track();
            self.excerpt.track();
            client::refresh();
        });
        Effect::new(move || {
            if !self.is_held() {
                client::resume();
            }
        });
    }
}
