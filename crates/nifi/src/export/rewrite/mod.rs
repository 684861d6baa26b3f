//! Writing changes into the user's own file, in which only those values then differ.

mod settings;
mod splice;

use std::collections::BTreeMap;

use headroom_flow::{
    Attribute, Difference, Document, Format, Id, What,
    fields::{Field, Name, Section},
};
use headroom_text::{Lang, tr};
use serde::{Deserialize, Serialize};

use super::changes::described;
use crate::{
    MAX_BYTES, ReadError, decode,
    read::{body, unpack},
    read_flow,
};
use settings::Writer;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Rewritten {
    /// There is none for XML or a scenario, and then all changes are to be made by hand.
    pub definition: Option<Vec<u8>>,
    /// A line for each change.
    pub written: Vec<String>,
    pub by_hand: Vec<String>,
}

/// Why a change is left to the user.
#[derive(Clone, Copy)]
enum Obstacle {
    NoPlace,
    NotInFile,
    NoKey,
    Expression,
    Attribute,
}

/// What to know of a change that was written.
enum Caution {
    /// It went into this parameter.
    Parameter(String),
    /// It took the place of this reference, since the parameter is not its alone.
    Unlinked(String),
    Start,
}

/// Makes in `original` the changes that lead from `before` to `after`. Parts are found by id, so
/// the file may be a later download of the same flow.
pub fn rewrite(
    original: &[u8],
    before: &Document,
    after: &Document,
    lang: Lang,
) -> Result<Rewritten, ReadError> {
    let bytes = unpack(original, MAX_BYTES)?;
    let flow = read_flow(&bytes)?.document;
    let changes = described(before, after, lang);
    let format = flow.source.as_ref().map(|it| it.format);
    if matches!(
        format,
        None | Some(Format::Scenario | Format::Template | Format::FlowXml)
    ) {
        let by_hand = changes.into_iter().map(|it| it.1).collect();
        return Ok(Rewritten {
            by_hand,
            ..Rewritten::default()
        });
    }
    if !before
        .components
        .iter()
        .any(|it| flow.component(&it.id).is_some())
    {
        return Err(ReadError::OtherFile);
    }
    let saved = decode(&bytes);
    let text = body(&saved)?;
    let text = if text == saved {
        &text
    } else {
        text.trim_start()
    };

    // A value that does not read back as it was meant, such as a File Size beside a Custom Text,
    // would do nothing in NiFi either.
    let mut obstacles = BTreeMap::new();
    let (tried, _) = write(text, &flow, &changes, &mut obstacles);
    let read_back = read_flow(tried.as_bytes())?.document;
    for (at, (change, _)) in changes.iter().enumerate() {
        if let What::Set { field, .. } = &change.what
            && read_back
                .field(&change.owner, &field.key())
                .map_or(!is_of_relationship(field), |it| it.value != field.value)
        {
            obstacles.entry(at).or_insert(Obstacle::NoPlace);
        }
    }
    let (text, cautions) = write(text, &flow, &changes, &mut obstacles);

    let mut rewritten = Rewritten {
        definition: Some(encode_as(&bytes, &text)),
        ..Rewritten::default()
    };
    for (at, (_, line)) in changes.into_iter().enumerate() {
        let (list, remark) = match obstacles.get(&at) {
            Some(obstacle) => (&mut rewritten.by_hand, obstacle.message(lang)),
            None => (
                &mut rewritten.written,
                cautions.get(&at).map(|it| it.message(lang)),
            ),
        };
        list.push(match remark {
            Some(remark) => format!("{}. {remark}", line.trim_end_matches('.')),
            None => line,
        });
    }
    Ok(rewritten)
}

/// A file does not name a relationship that is neither connected, terminated nor retried.
fn is_of_relationship(field: &Field) -> bool {
    field.spec.section == Section::Relationships
}

/// The attribute that the changes have a connection partition by. Only NiFi's own have a known name.
fn attribute(changes: &[(Difference, String)], owner: &Id) -> Option<&'static str> {
    changes.iter().find_map(|(change, _)| match &change.what {
        What::Set { field, .. }
            if change.owner == *owner && field.spec.name == Name::PartitioningAttribute =>
        {
            field.value.parse::<Attribute>().ok()?.in_nifi()
        }
        _ => None,
    })
}

/// Skips the changes that have an obstacle, and adds those that it meets.
fn write(
    text: &str,
    flow: &Document,
    changes: &[(Difference, String)],
    obstacles: &mut BTreeMap<usize, Obstacle>,
) -> (String, BTreeMap<usize, Caution>) {
    let (mut writer, mut cautions) = (Writer::new(text, flow), BTreeMap::new());
    for (at, (change, _)) in changes.iter().enumerate() {
        let outcome = match &change.what {
            _ if obstacles.contains_key(&at) => continue,
            What::Set { field, .. } => {
                writer.field(&change.owner, field, attribute(changes, &change.owner))
            }
            What::State { from, to } => writer.state(&change.owner, *from, *to),
            _ => Err(Obstacle::NoPlace),
        };
        match outcome {
            Ok(caution) => cautions.extend(caution.map(|it| (at, it))),
            Err(obstacle) => drop(obstacles.insert(at, obstacle)),
        }
    }
    (writer.json.finish(), cautions)
}

/// With the byte order mark, and in the encoding, that `like` has.
fn encode_as(like: &[u8], text: &str) -> Vec<u8> {
    let marked = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match like {
        [0xff, 0xfe, ..] => marked().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => marked().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => ["\u{feff}", text].concat().into(),
        _ => text.into(),
    }
}

impl Obstacle {
    fn message(self, lang: Lang) -> Option<String> {
        Some(match self {
            Self::NoPlace => return None,
            Self::NotInFile => tr!(lang, "rewrite-not-in-file"),
            Self::NoKey => tr!(lang, "rewrite-no-key"),
            Self::Expression => tr!(lang, "rewrite-expression"),
            Self::Attribute => tr!(lang, "rewrite-attribute"),
        })
    }
}

impl Caution {
    fn message(&self, lang: Lang) -> String {
        match self {
            Self::Parameter(name) => tr!(lang, "rewrite-parameter", name = name),
            Self::Unlinked(reference) => tr!(lang, "rewrite-unlinked", reference = reference),
            Self::Start => tr!(lang, "rewrite-start"),
        }
    }
}
