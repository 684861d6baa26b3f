//! The `headroom` command. Each subcommand is a file with its `Args` and a `run`.

#![allow(
    clippy::disallowed_types,
    reason = "the clock paces a run, and never enters it"
)]

mod capture;
mod cautions;
mod check;
mod course;
mod export;
mod fix;
mod grade;
mod input;
mod load;
mod output;
mod picture;
mod predict;
mod run;
mod serve;
mod settings;
mod slow_run;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use headroom_text::Lang;

/// A back pressure simulator for Apache NiFi
#[derive(Parser)]
#[command(name = "headroom", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// The language of messages and tables: en or ru
    #[arg(long, global = true, default_value = "en", value_parser = language)]
    lang: Lang,
}

#[derive(Subcommand)]
enum Command {
    /// Run a flow and print its status at the end
    Run(run::Args),
    /// Convert a flow to a NiFi definition, a scenario or a picture
    Export(export::Args),
    /// Say why a flow is stuck, when it fills and what to change
    Check(check::Args),
    /// Print the flow's own definition with the best fix written in
    Fix(fix::Args),
    /// Save a running NiFi's replies about a flow, with calls that only read
    Capture(capture::Args),
    /// Mark one learner's hand-in, or a whole class
    Grade(grade::Args),
    /// Forecast a real connection from its recorded history
    Predict(predict::Args),
    /// Run a flow behind NiFi's read-only REST paths
    Serve(serve::Args),
}

/// Bad input, as a sentence for the user. It ends the command with exit code 2.
pub struct Failure(pub String);

/// `ExitCode::FAILURE` is for a finding of severity `error`, or a failed goal.
pub type Outcome = Result<ExitCode, Failure>;

fn language(code: &str) -> Result<Lang, &'static str> {
    Lang::from_code(code).ok_or("en, ru")
}

fn main() -> ExitCode {
    let Cli { command, lang } = Cli::parse();
    let outcome = match command {
        Command::Run(args) => run::run(args, lang),
        Command::Export(args) => export::run(args, lang),
        Command::Grade(args) => grade::run(args, lang),
        Command::Check(args) => check::run(args, lang),
        Command::Capture(args) => capture::run(args, lang),
        Command::Fix(args) => fix::run(args, lang),
        Command::Predict(args) => predict::run(args, lang),
        Command::Serve(args) => serve::run(args, lang),
    };
    outcome.unwrap_or_else(|Failure(message)| {
        output::warn(&message);
        ExitCode::from(2)
    })
}
