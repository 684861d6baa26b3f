//! What Notify has counted and Wait has not used (`WaitNotifyProtocol`). The whole cluster shares it.

use std::collections::BTreeMap;

/// A cache forgets too. Ours keeps at least this many of the latest identifiers.
const KEPT: usize = 50_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Hash)]
struct Signal {
    count: u64,
    /// FlowFiles that counts already used up have yet to release.
    releasable: u64,
}

/// The signals under one word, by the value of the Release Signal Identifier.
#[derive(Clone, Debug, Default, Hash)]
pub(crate) struct Signals {
    latest: BTreeMap<u32, Signal>,
    earlier: BTreeMap<u32, Signal>,
}

impl Signals {
    fn change<T>(&mut self, identifier: u32, change: impl FnOnce(&mut Signal) -> T) -> T {
        let stored = self
            .latest
            .remove(&identifier)
            .or_else(|| self.earlier.remove(&identifier));
        let mut signal = stored.unwrap_or_default();
        let result = change(&mut signal);
        if signal != Signal::default() {
            if self.latest.len() >= KEPT {
                self.earlier = std::mem::take(&mut self.latest);
            }
            self.latest.insert(identifier, signal);
        }
        result
    }

    /// A `delta` of 0 resets the count.
    pub fn notify(&mut self, identifier: u32, delta: u64) {
        self.change(identifier, |signal| {
            signal.count = if delta == 0 {
                0
            } else {
                signal.count.saturating_add(delta)
            };
        });
    }

    /// How many `candidates` pass. Each `target` counts release `each` of them. If that is 0, reaching
    /// the target releases them all and uses nothing up.
    pub fn release(&mut self, identifier: u32, target: u64, each: u64, candidates: u64) -> u64 {
        self.change(identifier, |signal| {
            if each == 0 {
                return if signal.count >= target {
                    candidates
                } else {
                    0
                };
            }
            if signal.releasable < candidates {
                let earned = (signal.count / target).saturating_mul(each);
                signal.releasable = signal.releasable.saturating_add(earned);
                signal.count %= target;
            }
            let released = signal.releasable.min(candidates);
            signal.releasable -= released;
            released
        })
    }

    /// Whether a FlowFile would be released.
    pub fn has_come(&self, identifier: u32, target: u64) -> bool {
        let signal = self
            .latest
            .get(&identifier)
            .or_else(|| self.earlier.get(&identifier));
        signal.is_some_and(|it| it.count >= target || it.releasable > 0)
    }

    pub fn memory(&self) -> usize {
        (self.latest.len() + self.earlier.len()) * 2 * size_of::<Signal>()
    }
}
