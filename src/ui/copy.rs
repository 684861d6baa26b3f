//! Text to take away.

use leptos::{html, prelude::*, task::spawn_local};
use wasm_bindgen_futures::JsFuture;

use super::{Button, Icon, Look, Text};
use crate::{app::text as message, t};

/// Read-only text with a Copy button. Where the clipboard is refused, the text is left selected.
#[component]
pub fn CopyBox(
    #[prop(into)] label: Text,
    #[prop(into)] text: Text,
    #[prop(default = 3)] rows: u32,
) -> AnyView {
    let text = text.settled();
    let area = NodeRef::<html::Textarea>::new();
    // The text that was to be copied, and whether it was.
    let outcome = RwSignal::new(None::<(String, bool)>);
    let select = move || area.get_untracked().inspect(|area| area.select());
    let copy = move || {
        let text = select().map(|area| area.value()).unwrap_or_default();
        spawn_local(async move {
            // There is none on a page served without TLS.
            let clipboard = window().navigator().clipboard();
            let copied = !clipboard.is_undefined()
                && JsFuture::from(clipboard.write_text(&text)).await.is_ok();
            outcome.try_set(Some((text, copied)));
        });
    };
    let shown = text.clone();
    let status = Text::from(
        move || match outcome.get().filter(|it| it.0 == shown.get()) {
            Some((_, true)) => t!("keep-copied"),
            Some((_, false)) => t!("keep-copy-refused"),
            None => String::new(),
        },
    );
    view! {
        <div class="copy-box">
            <textarea
                readonly
                spellcheck="false"
                rows=rows.to_string()
                aria-label=label
                node_ref=area
                prop:value=move || text.get()
                on:focus=move |_| _ = select()
            ></textarea>
            <div class="row">
                <Button look=Look::Primary icon=Icon::COPY label=message("keep-copy") on_press=copy />
                <span class="help" role="status">{status}</span>
            </div>
        </div>
    }
    .into_any()
}
