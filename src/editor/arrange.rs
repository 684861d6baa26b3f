//! Automatic layout, worked out in a worker.

use headroom_scene::arrange::Arrangement;
use leptos::{prelude::*, task::spawn_local};

use super::situation::Situation;
use crate::{app::app, canvas::stage, host, t, ui::Tone};

pub(super) fn run(it: &Situation) {
    let (arrangement, opened) = (Arrangement::of(&it.scene), app().opened.get_untracked());
    spawn_local(async move {
        let reply = host::files("arrange", &arrangement.request()).await;
        let app = app();
        let failed = |_: &str| t!("editor-arrange-failed");
        let Ok(reply) = reply.inspect_err(|it| app.report(it, &failed)) else {
            return;
        };
        match arrangement.command(&reply) {
            // Another flow may have been opened meanwhile, and may use the same ids.
            Some(_) if app.opened.get_untracked() != opened => {}
            Some(command) => {
                app.edit(command).ok();
                stage().fit();
                app.announce(untrack(|| t!("editor-arranged")));
            }
            None => app.notify(Tone::Error, failed("")),
        }
    });
}
