//! A piece of work as the browser stores it.

use headroom_flow::Time;

#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    pub key: String,
    /// When it was last edited, in milliseconds since the Unix epoch.
    pub changed: u64,
    pub playhead: Time,
    pub name: String,
    /// The run as a link's fragment, which is about a tenth of the size of its file.
    pub packed: String,
}

impl Work {
    /// What is stored under its key.
    pub fn text(&self) -> String {
        let (changed, playhead) = (self.changed, self.playhead.nanos());
        format!("{changed} {playhead} {} {}", self.packed, self.name)
    }

    pub fn read(key: &str, text: &str) -> Option<Self> {
        let mut parts = text.splitn(4, ' ');
        Some(Self {
            key: key.into(),
            changed: parts.next()?.parse().ok()?,
            playhead: Time::from_nanos(parts.next()?.parse().ok()?),
            packed: parts.next()?.into(),
            name: parts.next()?.into(),
        })
    }
}
