//! Actions and views whose code is in a part that may still have to be fetched.

use std::{cell::Cell, rc::Rc};

use futures::future::{self, LocalBoxFuture, TryFutureExt};
use leptos::{ev, prelude::*, task::spawn_local};

use super::{Button, Live, Look, Note, Tone, live, words};
use crate::{
    app::{app, text},
    host::Failure,
    in_part, t,
};

type Coming<T> = LocalBoxFuture<'static, Result<T, Failure>>;

/// Does what the user asked for once the `tools` part has come, or says why it cannot.
#[macro_export]
macro_rules! later {
    ($($all:tt)*) => {
        $crate::ui::run_later(Box::pin($crate::in_part!(tools, $($all)*)))
    };
}

/// The view that a function of a part builds.
#[macro_export]
macro_rules! later_view {
    ($part:ident, $view:expr) => {
        $crate::ui::view_later(|| {
            Box::pin($crate::in_part!($part, || -> $crate::ui::Live {
                $view.into()
            }))
        })
    };
}

pub fn missing_part(failure: &Failure) -> String {
    words::failure(failure, &|detail| t!("site-not-loaded", detail = detail))
}

pub fn report_missing_part(failure: &Failure) {
    app().notify(Tone::Error, untrack(|| missing_part(failure)));
}

pub fn run_later(action: Coming<()>) {
    // Escape gives up a dialog that is on its way. The canvas keeps `keydown` to itself.
    let wanted = Rc::new(Cell::new(true));
    let keys = window_event_listener(ev::keyup, {
        let wanted = wanted.clone();
        move |event| wanted.set(wanted.get() && event.key() != "Escape")
    });
    spawn_local(async move {
        count_awaited(1);
        let fetched = in_part!(tools, || ()).await;
        keys.remove();
        count_awaited(-1);
        if wanted.get() {
            let done = future::ready(fetched).and_then(|()| action).await;
            done.inspect_err(report_missing_part).ok();
        }
    });
}

/// The pointer shows that a press was taken, while its code is on the way.
fn count_awaited(change: i32) {
    thread_local! {
        static AWAITED: Cell<i32> = const { Cell::new(0) };
    }
    AWAITED.set(AWAITED.get() + change);
    if let Some(body) = document().body() {
        (body.toggle_attribute_with_force("data-awaiting", AWAITED.get() > 0)).ok();
    }
}

pub fn view_later(fetch: fn() -> Coming<Live>) -> AnyView {
    let fetched = ArcRwSignal::new(None);
    let shown = fetched.clone();
    let load = move || {
        let fetched = fetched.clone();
        fetched.set(None);
        spawn_local(async move { fetched.set(Some(fetch().await)) });
    };
    load();
    live(move || match shown.get() {
        Some(Ok(view)) => untrack(|| view.get()),
        Some(Err(failure)) => {
            let (load, message) = (load.clone(), missing_part(&failure));
            view! {
                <Note tone=Tone::Error>
                    {message} " " <Button look=Look::Link label=text("site-retry") on_press=load />
                </Note>
            }
            .into_any()
        }
        None => view! { <progress class="coming" aria-label=text("site-loading")></progress> }
            .into_any(),
    })
}
