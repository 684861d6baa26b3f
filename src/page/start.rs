//! What a visit opens.

use headroom_flow::Document;
use leptos::{prelude::*, task::spawn_local};

use super::{api, intro, layout};
use crate::{
    app::{SCENARIOS, app},
    host::options,
    keep::{self, Resumed},
    t,
};

/// The whole page.
pub fn root() -> AnyView {
    let app = app();
    app.start();
    crate::diagnosis::follow_document();
    spawn_local(async move {
        let resumed = keep::resume();
        let opens_list = crate::lesson::follow_address(resumed.is_some()).await;
        match resumed {
            None if opens_list => api::begin(false),
            // The address's options were for the visit that this work began with.
            Some(Resumed::Work) => {}
            // A link is about its moment, so it waits there.
            Some(Resumed::Link) => api::begin(options().embed),
            Some(Resumed::Scenario(name)) if app.open_scenario(name).await => app.play(),
            None if options().waits => app.open(Document::new(&t!("scenario-untitled"))),
            None | Some(Resumed::Scenario(_)) => {
                open_bundled().await;
                api::begin(true);
                if options().is_bare && app.scenario.get_untracked().is_some() {
                    intro::begin();
                }
            }
        }
        keep::keep_speed();
        api::ready().await;
    });
    layout::page()
}

async fn open_bundled() {
    let app = app();
    if let Some(name) = &options().lesson
        && crate::lesson::open(name).await
    {
        return;
    }
    let named = options().scenario.as_deref();
    if let Some(name) = named
        && app.open_scenario(name).await
    {
        return;
    }
    // Opening clears the notices, and these say why it is not what was asked for.
    let notices = app.notices.get_untracked();
    if !app.open_scenario(SCENARIOS[0].name).await {
        app.open(Document::new(&t!("scenario-untitled")));
    }
    notices.into_iter().for_each(|notice| app.post(notice));
}
