//! Questions to the engine about forecasts.

use std::sync::Arc;

use gloo_timers::future::TimeoutFuture;
use headroom_engine::{
    forecasts::{Inspection, Reply, Request},
    protocol,
};
use leptos::prelude::*;

use super::hosted;
use crate::{
    app::app,
    t,
    ui::{Source, keep_asking},
};

pub(super) async fn ask(request: Request) -> Option<Reply> {
    match app().ask(protocol::Request::Forecasts(request)).await {
        protocol::Reply::Forecasts(reply) => Some(reply),
        _ => None,
    }
}

/// The latest answer to a request, which is put again whenever a signal that it reads changes.
/// While the flow plays, the engine is left to it for several times as long as an answer took.
pub(super) fn follow(request: impl Into<Source<Request>>) -> RwSignal<Option<Arc<Reply>>> {
    fn erased(request: Source<Request>) -> RwSignal<Option<Arc<Reply>>> {
        let reply = RwSignal::new(None);
        let next = StoredValue::new(None);
        let track = move || {
            hosted::track();
            next.set_value(Some(request.get()));
        };
        keep_asking(track, move || async move {
            while let Some(request) = next.try_update_value(Option::take).flatten() {
                let began = js_sys::Date::now();
                let answer = ask(request.clone()).await;
                if matches!(&answer, Some(Reply::Inspection(it)) if it.unfinished) {
                    next.try_update_value(|next| _ = next.get_or_insert(request));
                }
                reply.try_set(answer.map(Arc::new));
                hosted::serve();
                if untrack(|| app().is_advancing()) {
                    let rest = 4.0 * (js_sys::Date::now() - began);
                    TimeoutFuture::new(rest.min(5_000.0) as u32).await;
                }
            }
        });
        reply
    }
    erased(request.into())
}

/// The same, for a request that an [`Inspection`] answers.
pub(super) fn inspection(request: Source<Request>) -> Memo<Option<Arc<Inspection>>> {
    let reply = follow(request);
    let read = move |_: Option<&_>| match reply.get().as_deref() {
        Some(Reply::Inspection(it)) => Some(Arc::new((**it).clone())),
        _ => None,
    };
    Memo::new_with_compare(read, |_, _| true)
}

async fn json(request: Request, id: &str) -> Result<String, String> {
    match ask(request).await {
        Some(Reply::Json(Some(json))) => Ok(json),
        Some(_) => Err(headroom_rest::analytics_off(id)),
        None => Err(t!("forecast-no-connection", id = id)),
    }
}

/// NiFi's statistics reply, once a host page's model has had its say.
pub async fn statistics(id: &str) -> Result<String, String> {
    let request = || Request::Statistics(id.into());
    if hosted::any() {
        hosted::exchange().await;
        ask(request()).await;
        hosted::exchange().await;
    }
    json(request(), id).await
}

/// NiFi's status history reply.
pub async fn history(id: &str) -> Result<String, String> {
    json(Request::History(id.into()), id).await
}
