//! Long tables, a page at a time.

use leptos::prelude::*;

use super::{Icon, IconButton, Source, Text, when};
use crate::{app::text, t};

const PAGE: usize = 15;

/// The rows to show out of `count`, and the buttons that turn the page.
pub fn pager(count: Source<usize>) -> (Source<std::ops::Range<usize>>, AnyView) {
    let (page, total) = (RwSignal::new(0_usize), count.clone());
    let range = Source::from(move || {
        let count = total.get();
        let start = page.get().min(count.saturating_sub(1) / PAGE) * PAGE;
        start..count.min(start + PAGE)
    });
    let state = StoredValue::new((range.clone(), count));
    let now = move || {
        state
            .try_with_value(|(range, count)| (range.get(), count.get()))
            .unwrap_or_default()
    };
    let buttons = move || {
        view! {
            <div class="row pager">
                <IconButton icon=Icon::LEFT label=text("files-previous") disabled=move || now().0.start == 0 on_press=move || page.set(now().0.start.saturating_sub(1) / PAGE) />
                <span class="help">{Text::from(move || t!("files-page", first = now().0.start + 1, last = now().0.end, count = now().1))}</span>
                <IconButton icon=Icon::RIGHT label=text("files-next") disabled=move || now().0.end == now().1 on_press=move || page.set(now().0.end / PAGE) />
            </div>
        }
        .into_any()
    };
    (range, when(move || now().1 > PAGE, buttons))
}
