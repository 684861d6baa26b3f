//! `headroom export`: a flow in another form.

use std::{path::PathBuf, process::ExitCode};

use headroom_flow::{Time, file};
use headroom_nifi::{changes, export, read_flow};
use headroom_text::{Lang, tr};

use crate::{
    Outcome,
    input::{period, read_with},
    load::FlowArgs,
    output::{plain, print, warn},
    picture::PictureArgs,
    run::advance,
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Form {
    /// A NiFi 2.x flow definition of stock processors that run at the flow's rates
    Nifi,
    /// A Headroom scenario
    Scenario,
    /// A picture of the root group
    Svg,
    /// The settings to change in NiFi: those changed since the import, or that differ from --since
    Changes,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    flow: FlowArgs,
    #[arg(long, value_name = "FORM", ignore_case = true)]
    to: Form,
    /// The moment to export, for every form but a scenario [default: the start; for changes, the end]
    #[arg(long, value_name = "TIME")]
    at: Option<String>,
    /// The flow as it is in NiFi, for --to changes
    #[arg(long, value_name = "FILE")]
    since: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureArgs,
}

pub fn run(args: Args, lang: Lang) -> Outcome {
    let at = args
        .at
        .map(|text| period("--at", &text, lang))
        .transpose()?;
    let document = args.flow.load(lang)?;
    let configured = |otherwise| document.at(at.unwrap_or(otherwise));
    print(&match args.to {
        Form::Scenario => file::write(&document).trim_end().into(),
        Form::Nifi => {
            let exported = export(&configured(Time::ZERO));
            exported
                .omissions
                .iter()
                .for_each(|it| warn(&it.message(lang)));
            exported.json
        }
        Form::Svg => {
            let shown = advance(&document, at.unwrap_or_default(), lang)?;
            args.picture.draw(configured(Time::ZERO), shown, lang)
        }
        Form::Changes => {
            let original = args
                .since
                .map(|path| read_with(&path, lang, read_flow))
                .transpose()?;
            let original = original.map_or_else(|| document.in_nifi(), |it| it.document);
            match changes(&original, &configured(Time::NEVER), lang)
                .iter()
                .map(|it| plain(it))
                .collect::<Vec<_>>()
            {
                lines if lines.is_empty() => tr!(lang, "export-no-changes"),
                lines => lines.join("\n"),
            }
        }
    })?;
    Ok(ExitCode::SUCCESS)
}
