//! What a fix changes, and what came of it.

use headroom_flow::{
    Origin, RunState,
    fields::{Key, Name},
    types::FRAGMENT_IDENTIFIER,
};
use headroom_text::{Lang, tr};

use super::Words;
use crate::{Cause, Caveat, Fix, Outcome, Setting};

impl Words<'_> {
    /// A property goes by its key, and other fields keep NiFi's English name beside their own.
    fn field(&self, key: &Key) -> String {
        let label = |lang: Lang| lang.text(&format!("field-{key}"));
        match key.name {
            Name::Property => key.item.clone(),
            _ if self.lang == Lang::En => label(Lang::En),
            _ => format!("{} ({})", label(self.lang), label(Lang::En)),
        }
    }

    fn value(&self, text: &str) -> String {
        let choice = || {
            self.lang
                .lookup(&format!("choice-{}", text.replace('_', "-")), &[])
        };
        match text.parse() {
            Ok(count) => self.lang.count(count),
            _ if text.is_empty() => self.lang.text("fix-unset"),
            _ if text == "split" => FRAGMENT_IDENTIFIER.into(),
            _ => choice().unwrap_or_else(|| text.into()),
        }
    }

    /// Settings of one owner.
    fn settings(&self, settings: &[Setting]) -> String {
        let (lang, Setting { owner, field, .. }) = (self.lang, &settings[0]);
        let name = self.quoted(owner);
        let list = |each: &dyn Fn(&Key, &Setting) -> String| {
            let told = settings
                .iter()
                .filter_map(|it| Some(each(it.field.as_ref()?, it)));
            told.collect::<Vec<_>>().join(", ")
        };
        let Some(field) = field else {
            return match self.document.component(owner).map(|it| it.state) {
                Some(RunState::Disabled) => tr!(lang, "fix-enable", name = name),
                _ => tr!(lang, "fix-start", name = name),
            };
        };
        if field.name == Name::Speed {
            return tr!(lang, "fix-node", node = &field.item);
        } else if field.name == Name::Terminate {
            let relationships = list(&|key, _| tr!(lang, "diagnosis-quoted", name = &key.item));
            return tr!(
                lang,
                "fix-terminate",
                name = name,
                relationships = relationships
            );
        }
        let changes = list(&|key, it| {
            let is_guess = key.name == Name::Threads
                && self.document.cluster_origins().threads == Origin::Assumed;
            tr!(
                lang,
                if is_guess {
                    "fix-change-assumed"
                } else {
                    "fix-change"
                },
                field = self.field(key),
                from = self.value(&it.from),
                to = self.value(&it.to)
            )
        });
        match *owner == self.document.root().id {
            true => tr!(lang, "fix-set-global", changes = changes),
            false => tr!(lang, "fix-set", name = name, changes = changes),
        }
    }

    /// What to change.
    pub fn change(&self, fix: &Fix) -> String {
        if let Some((queue, entries)) = &fix.new_merge {
            return tr!(
                self.lang,
                "fix-new-merge",
                name = self.quoted(queue),
                count = self.lang.count(*entries)
            );
        }
        let by_owner = fix
            .settings
            .chunk_by(|one, other| one.owner == other.owner && other.field.is_some());
        by_owner
            .map(|it| self.settings(it))
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// What came of it, and what that assumes.
    pub fn effect(&self, fix: &Fix) -> String {
        let assumptions = fix.assumes.iter().map(|it| self.statement(it));
        let sentences: Vec<_> = [self.outcome(fix)].into_iter().chain(assumptions).collect();
        sentences.join(" ")
    }

    /// What came of it. Only a fix that assumes nothing is said to work.
    pub fn outcome(&self, fix: &Fix) -> String {
        let (lang, sure) = (self.lang, usize::from(fix.assumes.is_empty()));
        let works = tr!(lang, "fix-works", sure = sure);
        let removes = tr!(lang, "fix-removes", sure = sure);
        let mut sentences = vec![match &fix.outcome {
            Outcome::Cures(_) if fix.still_lost.is_some() => {
                tr!(lang, "fix-stems-loss", works = works)
            }
            Outcome::Cures(_) if fix.for_harm => tr!(lang, "fix-ends-harm", works = works),
            Outcome::NoHelp if fix.for_harm => lang.text("fix-harm-goes-on"),
            Outcome::NoHelp if let Some(lost) = fix.still_lost => {
                tr!(lang, "fix-still-lost", count = lang.count(lost))
            }
            Outcome::Cures(Some(0..1_000_000_000)) => tr!(lang, "fix-cures", works = works),
            Outcome::Cures(Some(after)) => tr!(
                lang,
                "fix-cures-after",
                works = works,
                time = self.span(*after)
            ),
            Outcome::Cures(None) => tr!(lang, "fix-cures-slowly", works = works),
            Outcome::MovesTo(next) if *next == self.document.root().id => {
                tr!(lang, "fix-moves-threads", removes = removes)
            }
            Outcome::MovesTo(next) => tr!(
                lang,
                "fix-moves",
                removes = removes,
                name = self.quoted(next)
            ),
            Outcome::Meets(Cause::TooFewCores) => lang.text("fix-meets-cores"),
            Outcome::Meets(Cause::TooFewPartitions) => lang.text("fix-meets-partitions"),
            Outcome::Meets(_) => lang.text("fix-meets-server"),
            Outcome::BuysTime(time) => tr!(lang, "fix-buys-time", time = self.span(*time)),
            Outcome::NoHelp => lang.text("fix-no-help"),
        }];
        let (before, after) = fix.rates;
        if after > before * 1.02 {
            sentences.push(tr!(
                lang,
                "fix-rates",
                before = lang.rate(before),
                after = lang.rate(after)
            ));
        }
        sentences.extend(fix.caveat.filter(|_| fix.outcome.works()).map(|it| {
            lang.text(match it {
                Caveat::NoLimit => "fix-no-limit",
                Caveat::CanRecur => "fix-can-recur",
                Caveat::StillWaits => "fix-still-waits",
                Caveat::InMemory => "fix-in-memory",
                Caveat::DropsFailures => "fix-drops-failures",
            })
        }));
        sentences.extend((fix.discards && fix.outcome.works()).then(|| lang.text("fix-discards")));
        sentences.join(" ")
    }
}
