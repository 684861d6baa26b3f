//! A report in sentences, the same for the page and the command line.

mod findings;
mod fixes;
mod outlook;

use std::time::Duration;

use headroom_engine::Names;
use headroom_flow::{Document, Id, Index, Problem};
use headroom_text::{Arg, Lang, tr};

use crate::{Kind, Statement};

/// A sentence names no more than this, and counts the rest.
const MAX_NAMES: usize = 4;

pub struct Words<'a> {
    pub lang: Lang,
    /// As the script leaves it.
    pub document: &'a Document,
    pub index: &'a Index,
    pub names: &'a Names,
}

impl Words<'_> {
    pub fn name(&self, id: &Id) -> String {
        let limit = self.document.limit(id).filter(|it| !it.name.is_empty());
        limit.map_or_else(|| self.names.of(id), |it| it.name.clone())
    }

    pub fn statement<K: Kind>(&self, it: &Statement<K>) -> String {
        let key = format!("{}-{}", K::PREFIX, it.kind.code());
        self.sentence(&key, &it.about, [it.has, it.needs, it.seconds])
    }

    fn sentence(&self, key: &str, about: &Id, [has, needs, seconds]: [f64; 3]) -> String {
        let mut args = self.figures(has, needs);
        args.extend([
            ("name", self.quoted(about).into()),
            ("time", self.span((seconds * 1e9) as u64).into()),
            // A step that is small enough to take back.
            ("next", self.lang.count(needs.min(has * 2.0) as u64).into()),
        ]);
        self.lang.text_with(key, &args)
    }

    /// Two figures in each form in which a sentence may want them.
    fn figures(&self, has: f64, needs: f64) -> Vec<(&'static str, Arg<'static>)> {
        let lang = self.lang;
        let count = |it: f64| lang.count(libm::round(it) as u64);
        let share = |it: f64| match it * 100.0 {
            percent if percent > 0.0 && percent < 1.0 => format!("<{}", lang.percent(1.0)),
            percent => lang.percent(libm::round(percent)),
        };
        let forms = [
            ("has", count(has)),
            ("needs", count(needs)),
            ("hasMean", lang.number(has, 1)),
            ("needsMean", lang.number(needs, 1)),
            ("hasRate", lang.rate(has)),
            ("needsRate", lang.rate(needs)),
            ("hasShare", share(has)),
            ("needsShare", share(needs)),
            ("hasSize", lang.size(has as u64)),
            ("needsSize", lang.size(needs as u64)),
            ("hasTime", self.span((has * 1e9) as u64)),
        ];
        forms.map(|(name, text)| (name, text.into())).into()
    }

    fn quoted(&self, id: &Id) -> String {
        tr!(self.lang, "diagnosis-quoted", name = self.name(id))
    }

    fn list(&self, ids: &[Id]) -> String {
        let named: Vec<_> = ids
            .iter()
            .take(MAX_NAMES)
            .map(|it| self.quoted(it))
            .collect();
        match ids.len() - named.len() {
            0 => named.join(", "),
            more => tr!(
                self.lang,
                "diagnosis-and-more",
                names = named.join(", "),
                count = more
            ),
        }
    }

    fn span(&self, nanos: u64) -> String {
        self.lang.duration(Duration::from_nanos(nanos))
    }
}

/// Why a component is invalid.
pub fn problem(lang: Lang, problem: &Problem) -> String {
    let name = match problem {
        Problem::LooseRelationship(name) | Problem::BadProperty(name) => name,
        _ => "",
    };
    tr!(lang, &format!("problem-{}", problem.code()), name = name)
}
