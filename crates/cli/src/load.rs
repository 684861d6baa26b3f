//! The flow and the options that every command on a flow shares.

use std::path::PathBuf;

use headroom_flow::{Document, MAX_NODES, fields::Name};
use headroom_nifi::{read_status, value_message};
use headroom_text::Lang;
use headroom_workload::calibrate;

use crate::{Failure, cautions, input::read_with};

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
        cautions::losses(&imported.report, lang);
        cautions::idle_changes(document, lang);
        document.seed = self.seed.unwrap_or(document.seed);
        self.settings.apply(document, lang)?;
        self.resize(document, lang)?;
        if let Some(path) = &self.status {
            let calibrated = read_with(path, lang, |bytes| {
                Ok(calibrate(document, &read_status(bytes)?)?)
            })?;
            cautions::unmatched(&calibrated, lang);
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
            .set(&root, &Name::Nodes.key(), &nodes.to_string())
            .map_err(|error| Failure(format!("--nodes {nodes}: {}", value_message(lang, error))))
    }
}
