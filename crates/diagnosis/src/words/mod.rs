//! A report in sentences, the same for the page and the command line.

mod findings;
mod fixes;
mod outlook;

use std::time::Duration;

use headroom_flow::{Document, Id, Index, Problem};
use headroom_text::{Lang, tr};

use headroom_engine::Names;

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
        self.names.of(id)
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
