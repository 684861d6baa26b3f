//! A JSON object written straight to text. It keeps NiFi's order of keys, and adds little code.

use std::fmt::{Display, Write};

use headroom_sim::Amount;
use headroom_text::Lang;

#[derive(Default)]
pub(super) struct Object(String);

impl Object {
    /// A number, a flag or finished JSON.
    pub fn raw(&mut self, key: &str, value: &dyn Display) -> &mut Self {
        let lead = if self.0.is_empty() { '{' } else { ',' };
        write!(self.0, "{lead}\"{key}\":{value}").ok();
        self
    }

    pub fn text(&mut self, key: &str, value: &str) -> &mut Self {
        self.raw(key, &serde_json::to_string(value).unwrap_or_default())
    }

    pub fn list(&mut self, key: &str, items: &[String]) -> &mut Self {
        self.raw(key, &format_args!("[{}]", items.join(",")))
    }

    /// `flowFilesIn`, `bytesIn` and `input`, for the `suffix` "In" and the `key` "input".
    pub fn amount(&mut self, suffix: &str, key: &str, amount: Amount) -> &mut Self {
        self.raw(&format!("flowFiles{suffix}"), &amount.count)
            .raw(&format!("bytes{suffix}"), &amount.bytes)
            .text(key, &Lang::En.pair(amount.count, amount.bytes))
    }

    pub fn queued(&mut self, queued: Amount) -> &mut Self {
        self.amount("Queued", "queued", queued)
            .text("queuedSize", &Lang::En.size(queued.bytes))
            .text("queuedCount", &Lang::En.count(queued.count))
    }

    pub fn end(&mut self) -> String {
        std::mem::take(&mut self.0) + "}"
    }
}
