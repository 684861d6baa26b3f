//! The flow and the options that every command on a flow shares.

use std::path::PathBuf;

use headroom_flow::{Document, MAX_NODES, fields::Name};
use headroom_nifi::{Captured, Imported, is_zipped_folder, read_capture, read_flow, value_message};
use headroom_text::Lang;
use headroom_workload::calibrate;

use crate::{
    Failure, cautions,
    input::{open_capture, read_whole, refusal},
    settings::apply_properties,
};

#[derive(clap::Args)]
pub struct FlowArgs {
    /// A Headroom scenario, any NiFi flow file, or a capture as a folder or a zip; - reads standard input
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The seed of all random draws [default: the scenario's, or 1]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    /// The number of nodes in the cluster [default: the capture's or the scenario's, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_NODES as i64))]
    nodes: Option<u8>,
    /// The Maximum Timer Driven Thread Count [default: the capture's or the file's, or 10]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    threads: Option<u16>,
    /// The cores of each node [default: the capture's or the scenario's, or 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    cores: Option<u16>,
    /// NiFi's recursive status reply: sets rates, run states and queue levels at time 0
    #[arg(long, value_name = "REPLY.json")]
    status: Option<PathBuf>,
    /// A capture of the flow, as a folder or a zip; may repeat, oldest first
    #[arg(long, value_name = "PATH")]
    capture: Vec<PathBuf>,
    #[command(flatten)]
    settings: crate::settings::SettingArgs,
}

/// A flow ready to run, and what it was made from.
pub struct Loaded {
    pub document: Document,
    /// The bytes of `FILE`, or of its definition if it is a capture.
    pub original: Vec<u8>,
}

impl FlowArgs {
    pub fn load(&self, lang: Lang) -> Result<Document, Failure> {
        Ok(self.open(lang)?.document)
    }

    pub fn open(&self, lang: Lang) -> Result<Loaded, Failure> {
        let (imported, original, own) = self.flow(lang)?;
        let mut document = imported.document;
        cautions::losses(&imported.report, lang);
        cautions::idle_changes(&document, lang);

        let mut captured = Vec::new();
        for path in &self.capture {
            let earlier = open_capture(path, lang)?;
            earlier.flow().map_err(|it| refusal(path, it, lang))?;
            captured.push((path, earlier));
        }
        captured.extend(own.map(|it| (&self.file, it)));
        if let Some(path) = &self.status {
            captured.push((path, open_capture(path, lang)?));
        }
        for (path, it) in &captured {
            cautions::skipped(path, &it.skipped, lang);
            if let Some(properties) = &it.properties {
                apply_properties(properties, path, &mut document, lang)?;
            }
        }

        if let Some((_, newest)) = captured.last() {
            cautions::bulletins(&newest.capture, lang);
        }

        document.seed = self.seed.unwrap_or(document.seed);
        self.settings.apply(&mut document, lang)?;
        self.enter_cluster(&mut document, lang)?;
        for (path, it) in &captured {
            document = calibrate(&document, &it.capture).map_err(|it| refusal(path, it, lang))?;
        }
        if let Some(newest) = document
            .measurements
            .last()
            .filter(|_| !captured.is_empty())
        {
            cautions::measurement(newest, lang);
        }
        Ok(Loaded { document, original })
    }

    /// The flow in `FILE`, its bytes, and the capture that it is a part of.
    fn flow(&self, lang: Lang) -> Result<(Imported, Vec<u8>, Option<Captured>), Failure> {
        let refuse = |error| refusal(&self.file, error, lang);
        let mut captured = if self.file.is_dir() {
            open_capture(&self.file, lang)?
        } else {
            let bytes = read_whole(&self.file, lang)?;
            if !is_zipped_folder(&bytes) {
                return Ok((read_flow(&bytes).map_err(refuse)?, bytes, None));
            }
            read_capture(&bytes).map_err(refuse)?
        };
        let original = std::mem::take(&mut captured.original);
        Ok((captured.flow().map_err(refuse)?, original, Some(captured)))
    }

    /// These say what NiFi has, so they outrank what a capture says.
    fn enter_cluster(&self, document: &mut Document, lang: Lang) -> Result<(), Failure> {
        let root = document.root().id.clone();
        for (name, count) in [
            (Name::Nodes, self.nodes.map(u16::from)),
            (Name::Threads, self.threads),
            (Name::Cores, self.cores),
        ] {
            if let Some(count) = count {
                let refuse =
                    |error| Failure(format!("--{name} {count}: {}", value_message(lang, error)));
                (document.correct(&root, &name.key(), &count.to_string())).map_err(refuse)?;
            }
        }
        Ok(())
    }
}
