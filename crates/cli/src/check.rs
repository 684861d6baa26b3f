//! `headroom check`: why a flow is stuck, when it fills and what to change.

use std::process::ExitCode;

use headroom_diagnosis::{
    Diagnosis, Finding, Fix, Kind, Length, Outcome as Effect, Report, Severity, Stage, Words,
};
use headroom_engine::Names;
use headroom_flow::{Document, Index};
use headroom_nifi::Counts;
use headroom_text::Lang;
use serde_json::{Value, json};

use crate::{
    Failure, Outcome,
    input::period,
    load::FlowArgs,
    output::{plain, print, table},
    slow_run::{SLICE, SlowRunNotice},
};

const WIDTH: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    flow: FlowArgs,
    /// How long a run to judge it by [default: 1 hour, or less for a very busy flow]
    #[arg(long = "for", value_name = "TIME")]
    length: Option<String>,
    /// Print the counts and the findings as JSON
    #[arg(long)]
    json: bool,
}

/// How long a diagnosis runs, from the value of `--for`.
pub fn run_length(given: Option<&str>, lang: Lang) -> Result<Length, Failure> {
    match given {
        Some(text) => period("--for", text, lang).map(Length::Exactly),
        None => Ok(Length::Usual),
    }
}

pub fn diagnose(document: &Document, length: Length, lang: Lang) -> Report {
    let is_given = matches!(length, Length::Exactly(_));
    let mut diagnosis = Diagnosis::new(document.clone(), length);
    let mut notice = SlowRunNotice::start();
    loop {
        match diagnosis.work(SLICE) {
            report if report.stage == Stage::Finished => return report,
            // Without --for, the diagnosis limits its own work.
            report if is_given => notice.check(report.ran, report.length, lang),
            _ => {}
        }
    }
}

pub fn run(args: Args, lang: Lang) -> Outcome {
    let length = run_length(args.length.as_deref(), lang)?;
    let document = args.flow.load(lang)?;
    let report = diagnose(&document, length, lang);
    let index = &Index::new(&document);
    let words = Words {
        lang,
        document: &document.at(report.ran),
        index,
        names: &Names::new(lang, &document, index),
    };
    print(&match args.json {
        true => as_json(&report, &words).to_string(),
        false => for_people(&report, &words),
    })?;
    let failed = report
        .findings
        .iter()
        .any(|it| it.severity == Severity::Error);
    Ok(if failed {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    })
}

fn as_json(report: &Report, words: &Words) -> Value {
    let fix = |fix: &Fix| {
        let settings = fix
            .settings
            .iter()
            .map(|it| json!({"id": it.owner, "field": it.code(), "from": it.from, "to": it.to}));
        let assumes = (fix.assumes.iter()).map(
            |it| json!({"code": it.kind.code(), "id": it.about, "message": words.statement(it)}),
        );
        json!({
            "settings": settings.collect::<Value>(),
            "outcome": match fix.outcome {
                Effect::Cures(_) => "cures",
                Effect::MovesTo(_) | Effect::Meets(_) => "moves",
                Effect::BuysTime(_) => "buys-time",
                Effect::NoHelp => "no-help",
            },
            "message": format!("{} {}", words.change(fix), words.effect(fix)),
            "assumes": assumes.collect::<Value>(),
        })
    };
    let finding = |it: &Finding| {
        json!({
            "code": it.cause.code(),
            "severity": it.severity.code(),
            "components": it.components().collect::<Vec<_>>(),
            "message": words.message(it),
            "seen": it.is_seen(),
            "assumed": it.assumed,
            "fixes": it.fixes.iter().map(fix).collect::<Value>(),
        })
    };
    let fills = report.fillings.iter().map(|it| {
        json!({
            "connection": it.connection,
            "millis": it.at.millis(),
            "earliestMillis": it.earliest.millis(),
            "latestMillis": it.latest.millis(),
            "projected": it.at > report.ran,
        })
    });
    let omitted = (report.omitted.iter())
        .map(|it| json!({"code": it.kind.code(), "message": words.statement(it)}));
    json!({
        "counts": Counts::of(words.document),
        "findings": report.findings.iter().map(finding).collect::<Value>(),
        "fills": fills.collect::<Value>(),
        "headroom": report.headroom.as_ref().map(|it| json!({"factor": it.factor, "limit": it.limit})),
        "omitted": omitted.collect::<Value>(),
        "ranMillis": report.ran.millis(),
    })
}

/// Breaks a paragraph into lines, the first after `lead` and the rest under its end.
fn wrap(lead: &str, text: &str) -> String {
    let options = textwrap::Options::new(WIDTH)
        .initial_indent(lead)
        .break_words(false);
    textwrap::fill(
        &plain(text),
        options.subsequent_indent(&" ".repeat(lead.len())),
    )
}

fn for_people(report: &Report, words: &Words) -> String {
    let lang = words.lang;
    let mut parts = vec![plain(&format!(
        "{}: {}",
        words.document.root().name,
        words.summary(report)
    ))];
    for finding in &report.findings {
        let (severity, code) = (words.severity(finding.severity), finding.cause.code());
        let mut lines = vec![plain(&format!(
            "{severity} [{code}] {}",
            words.title(finding)
        ))];
        if finding.is_seen() {
            let (label, evidence) = (lang.text("diagnosis-seen"), words.evidence(finding));
            lines.push(wrap("  ", &format!("{label}: {evidence}")));
        }
        lines.push(wrap("  ", &words.explanation(finding)));
        for fix in &finding.fixes {
            lines.push(wrap(
                "  - ",
                &format!("{} {}", words.change(fix), words.outcome(fix)),
            ));
            lines.extend(
                fix.assumes
                    .iter()
                    .map(|it| wrap("    ", &words.statement(it))),
            );
        }
        parts.push(lines.join("\n"));
    }
    if !report.fillings.is_empty() {
        let mut rows = vec![vec![
            lang.text("diagnosis-queue"),
            lang.text("diagnosis-full-after"),
        ]];
        rows.extend(
            report
                .fillings
                .iter()
                .map(|it| vec![words.name(&it.connection), words.filling(it, report)]),
        );
        let help = words.fillings_help(report);
        parts.push(format!("{}\n{}", table(&rows, 0..0), wrap("", &help)));
    }
    parts.extend(
        report
            .headroom
            .iter()
            .map(|it| wrap("", &words.headroom(it))),
    );
    if !report.omitted.is_empty() {
        let mut lines = vec![format!("{}:", lang.text("diagnosis-omitted"))];
        lines.extend(
            report
                .omitted
                .iter()
                .map(|it| wrap("  - ", &words.statement(it))),
        );
        parts.push(lines.join("\n"));
    }
    parts.push(wrap("", &words.basis(report)));
    parts.join("\n\n")
}
