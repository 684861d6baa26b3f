//! Actions and views whose code is in a part that may still have to be fetched.

use std::cell::Cell;

use futures::future::LocalBoxFuture;
use leptos::{prelude::*, task::spawn_local};

use super::{Button, Live, Look, Note, Tone, live, words};
use crate::{
    app::{app, text},
    host::Failure,
    t,
};

type Coming<T> = LocalBoxFuture<'static, Result<T, Failure>>;

/// Runs the body as [`in_part!`](crate::in_part) does, or tells the user why it cannot.
#[macro_export]
macro_rules! later {
    ($($all:tt)*) => {
        $crate::ui::run_later(Box::pin($crate::in_part!($($all)*)))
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
    spawn_local(async {
        count_awaited(1);
        action.await.inspect_err(report_missing_part).ok();
        count_awaited(-1);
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
