//! Telling the user things: notices, dialogs and what a screen reader says.

use std::time::Duration;

use leptos::prelude::*;

use super::App;
use crate::{
    host::Failure,
    ui::{Dialog, Live, Notice, Text, Tone, words},
};

const MOST_NOTICES: usize = 3;
const NOTICE_LIFE: Duration = Duration::from_secs(8);
const OFFER_LIFE: Duration = Duration::from_secs(20);

impl App {
    pub fn notify(self, tone: Tone, message: String) {
        self.post(Notice::new(tone, message));
    }

    /// Tells of a failure, in the words of [`words::failure`].
    pub fn report(self, failure: &Failure, own: &dyn Fn(&str) -> String) {
        self.notify(Tone::Error, untrack(|| words::failure(failure, own)));
    }

    /// An error stays until it is dismissed, and so does a warning that offers a way out.
    pub fn post(self, notice: Notice) {
        let (id, offers) = (notice.id, notice.offer.is_some());
        let life = match notice.tone {
            Tone::Error => None,
            Tone::Warning if offers => None,
            _ if offers => Some(OFFER_LIFE),
            _ => Some(NOTICE_LIFE),
        };
        life.inspect(|&life| set_timeout(move || self.dismiss(id), life));
        let mut notices = self.notices.write();
        notices.retain(|it| it.message != notice.message);
        if notices.len() == MOST_NOTICES {
            notices.remove(0);
        }
        notices.push(notice);
    }

    pub fn dismiss(self, notice: usize) {
        self.notices.write().retain(|it| it.id != notice);
    }

    /// Has a screen reader say something that is shown only on the canvas.
    pub fn announce(self, message: String) {
        self.announcement.set(message);
    }

    pub fn show_dialog(self, title: impl Into<Text>, body: impl Into<Live>) {
        self.dialog.set(Some(dialog(title.into(), body.into())));
    }

    pub fn show_wide_dialog(self, title: impl Into<Text>, body: impl Into<Live>) {
        self.dialog.set(Some(Dialog {
            wide: true,
            ..dialog(title.into(), body.into())
        }));
    }

    /// For a dialog that offers a moment of the run, which must not pass while it is filled in.
    pub fn show_timed_dialog(self, title: impl Into<Text>, body: impl Into<Live>) {
        self.dialog.set(Some(Dialog {
            holds_clock: true,
            ..dialog(title.into(), body.into())
        }));
    }

    pub fn close_dialog(self) {
        self.dialog.set(None);
    }
}

fn dialog(title: Text, body: Live) -> Dialog {
    Dialog {
        title,
        wide: false,
        holds_clock: false,
        body,
    }
}
