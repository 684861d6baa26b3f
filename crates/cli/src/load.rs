//! The flow and the options that every command on a flow shares.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use headroom_flow::{Action, Document, Id, MAX_NODES, Period};
use headroom_nifi::{MAX_BYTES, ReadError, Remark, Report, calibrate, read_status, value_message};
use headroom_text::{Lang, tr};

use crate::{Failure, output::warn};

/// How many of a list a warning names.
const MOST_NAMED: usize = 10;

/// Ten years. The simulation's clock goes further, but nobody would wait for it.
const LONGEST_RUN: Period = Period::from_secs(3_653 * 86_400);

#[derive(clap::Args)]
pub struct FlowArgs {
    /// A Headroom scenario or any NiFi flow file; - reads standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The seed of all random draws [default: the scenario's, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The number of nodes in the cluster [default: the scenario's, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_NODES as i64))]
    nodes: Option<u8>,
    /// NiFi's recursive status reply: sets rates, run states and queue levels at time 0
    #[arg(long, value_name = "REPLY.json")]
    status: Option<PathBuf>,
    #[command(flatten)]
    settings: crate::settings::SettingArgs,
}

impl FlowArgs {
    pub fn load(&self, lang: Lang) -> Result<Document, Failure> {
        let mut imported = read_with(&self.file, lang, headroom_nifi::read_flow)?;
        let document: &mut Document = &mut imported.document;
        warn_of_losses(&imported.report, lang);
        warn_of_idle_changes(document, lang);
        document.seed = self.seed.unwrap_or(document.seed);
        self.settings.apply(document, lang)?;
        self.resize(document, lang)?;
        if let Some(path) = &self.status {
            let calibrated = read_with(path, lang, |bytes| {
                calibrate(document, &read_status(bytes)?)
            })?;
            let (ours, theirs) = (calibrated.unmatched.len(), calibrated.strangers.len());
            if ours > 0 {
                warn(&tr!(
                    lang,
                    "cli-unmatched",
                    count = ours,
                    ids = some_of(calibrated.unmatched.iter().map(Id::as_str))
                ));
            }
            if theirs > 0 {
                warn(&tr!(
                    lang,
                    "cli-strangers",
                    count = theirs,
                    names = some_of(calibrated.strangers.iter().map(String::as_str))
                ));
            }
            *document = calibrated.document;
            // The option outranks the nodes of a nodewise reply.
            self.resize(document, lang)?;
        }
        Ok(imported.document)
    }

    fn resize(&self, document: &mut Document, lang: Lang) -> Result<(), Failure> {
        let Some(nodes) = self.nodes else {
            return Ok(());
        };
        let root = document.root().id.clone();
        document
            .set(&root, "nodes", &nodes.to_string())
            .map_err(|error| Failure(format!("--nodes {nodes}: {}", value_message(lang, error))))
    }
}

/// The page has a whole import report. Here, only what the file said and the run lacks is named.
fn warn_of_losses(report: &Report, lang: Lang) {
    use Remark::*;
    for remark in [
        UnresolvedProperty,
        UnresolvedSchedule,
        Stub,
        LooseConnection,
        UnknownPrioritizer,
    ] {
        let notes = report.notes.iter().filter(|it| it.remark == remark);
        let places: Vec<String> = notes
            .map(|it| format!("{} {}", it.owner, it.detail).trim_end().into())
            .collect();
        if !places.is_empty() {
            let what = lang.text(&format!("remark-{}", remark.code()));
            let some = some_of(places.iter().map(String::as_str));
            warn(&format!("{what} ({}): {some}", places.len()));
        }
    }
}

/// A script that was written by hand may misspell a field or a value.
fn warn_of_idle_changes(document: &Document, lang: Lang) {
    let mut changed = document.clone();
    let idle = document
        .script
        .iter()
        .filter_map(|entry| match &entry.action {
            Action::Set { field, .. } => Some((entry, field, changed.try_apply(entry).err()?)),
            _ => None,
        });
    for (entry, field, error) in idle.take(MOST_NAMED) {
        warn(&tr!(
            lang,
            "cli-idle-change",
            time = entry.at.to_string(),
            id = entry.target.as_str(),
            field = field,
            cause = value_message(lang, error)
        ));
    }
}

fn some_of<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let shown: Vec<&str> = names.by_ref().take(MOST_NAMED).collect();
    shown.join(", ") + if names.next().is_some() { ", …" } else { "" }
}

/// Reads a file, or as much of it as shows that it is past the limit.
pub fn read_bytes(path: &Path, lang: Lang) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let mut read = |input: &mut dyn Read| input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    let outcome = match path.to_str() {
        Some("-") => read(&mut io::stdin()),
        _ => fs::File::open(path).and_then(|mut file| read(&mut file)),
    };
    outcome.map_err(|error| {
        Failure(tr!(
            lang,
            "cli-cannot-open",
            path = path.display().to_string(),
            cause = error.to_string()
        ))
    })?;
    Ok(bytes)
}

pub fn read_with<T>(
    path: &Path,
    lang: Lang,
    reader: impl FnOnce(&[u8]) -> Result<T, ReadError>,
) -> Result<T, Failure> {
    let bytes = Some(read_bytes(path, lang)?).filter(|it| it.len() <= MAX_BYTES);
    bytes
        .map_or(Err(ReadError::TooLarge), |it| reader(&it))
        .map_err(|error| Failure(format!("{}: {}", path.display(), error.message(lang))))
}

/// The value of `--for` or `--at`, in nanoseconds.
pub fn period(option: &str, text: &str, lang: Lang) -> Result<u64, Failure> {
    let cause = match text.parse::<Period>() {
        Ok(period) if period <= LONGEST_RUN => return Ok(period.nanos()),
        Ok(_) => tr!(lang, "value-too-large", limit = LONGEST_RUN.to_string()),
        Err(error) => value_message(lang, error),
    };
    Err(Failure(format!("{option} {text}: {cause}")))
}
