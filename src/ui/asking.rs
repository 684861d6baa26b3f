//! Questions to a worker that follow the page.

use leptos::{prelude::*, task::spawn_local};

/// Fetches again whenever a signal that `track` reads has changed, but never twice at once.
pub fn keep_asking<F: Future<Output = ()>>(
    track: impl Fn() + 'static,
    fetch: impl Fn() -> F + Copy + 'static,
) {
    let (busy, stale) = (StoredValue::new(false), StoredValue::new(false));
    Effect::new(move || {
        track();
        stale.set_value(true);
        if !std::mem::replace(&mut *busy.write_value(), true) {
            spawn_local(async move {
                while stale.try_update_value(std::mem::take) == Some(true) {
                    fetch().await;
                }
                busy.try_set_value(false);
            });
        }
    });
}
