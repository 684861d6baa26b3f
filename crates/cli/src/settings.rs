//! `--properties` and `--set`.

use std::path::{Path, PathBuf};

use headroom_flow::Document;
use headroom_nifi::{
    analytics::properties::{MAX_PROPERTIES, Properties, PropertyError, set},
    decode,
};
use headroom_text::{Lang, tr};

use crate::{Failure, input::read_bytes};

#[derive(clap::Args)]
pub struct SettingArgs {
    /// A nifi.properties file; only the keys about queues and analytics are read
    #[arg(long, value_name = "PATH")]
    properties: Option<PathBuf>,
    /// A key of nifi.properties; may repeat, and outranks --properties
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
}

pub fn apply_properties(
    properties: &Properties,
    path: &Path,
    document: &mut Document,
    lang: Lang,
) -> Result<(), Failure> {
    properties.apply(document, &[]).map_err(|errors| {
        let in_file =
            |error: &PropertyError| format!("{}: {}", path.display(), error.message(lang));
        Failure(errors.iter().map(in_file).collect::<Vec<_>>().join("\n"))
    })
}

impl SettingArgs {
    pub fn apply(&self, document: &mut Document, lang: Lang) -> Result<(), Failure> {
        if let Some(path) = &self.properties {
            let in_file = |message: String| format!("{}: {message}", path.display());
            let bytes = read_bytes(path, lang)?;
            if bytes.len() > MAX_PROPERTIES {
                let limit = MAX_PROPERTIES >> 20;
                return Err(Failure(in_file(tr!(lang, "read-too-large", limit = limit))));
            }
            let properties = Properties::read(&decode(&bytes));
            if properties.kept.is_empty() {
                return Err(Failure(in_file(tr!(lang, "properties-none"))));
            }
            apply_properties(&properties, path, document, lang)?;
        }
        for pair in &self.set {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            set(document, key, value, &[]).map_err(|error| {
                let error = PropertyError {
                    line: 0,
                    key: key.into(),
                    error,
                };
                Failure(format!("--set {}", error.message(lang)))
            })?;
        }
        Ok(())
    }
}
