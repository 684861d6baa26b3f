//! `headroom fix`: the user's own definition, with the best fix written in.

use std::process::ExitCode;

use headroom_diagnosis::{Length, Omission, Outcome as Effect, Severity, Statement, Words};
use headroom_engine::Names;
use headroom_flow::{Document, Index, Period};
use headroom_nifi::{is_gzip, rewrite};
use headroom_text::{Lang, tr};

use crate::{
    Failure, Outcome,
    check::{diagnose, run_length},
    load::FlowArgs,
    output::{print, print_bytes, warn},
};

/// A fix may only move the jam to the next step, which then gets a fix of its own.
const MOST_ROUNDS: usize = 4;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    flow: FlowArgs,
    /// How long a run to judge it by [default: as for check]
    #[arg(long = "for", value_name = "TIME")]
    length: Option<String>,
}

/// The flow with the fixes made, and sentences about them.
struct Plan {
    fixed: Document,
    /// The same fixes as entries of the script, which keeps them apart from what NiFi has.
    tried: Document,
    fixes: Vec<String>,
    /// Some fix ends its fault, and does not only move it.
    cures: bool,
    /// The faults that no setting is expected to cure.
    remaining: Vec<String>,
    /// The errors that the rounds did not get to.
    unfinished: Vec<String>,
}

pub fn run(args: Args, lang: Lang) -> Outcome {
    let length = run_length(args.length.as_deref(), lang)?;
    let loaded = args.flow.open(lang)?;
    let plan = Plan::of(&loaded.document, length, lang);
    if !plan.remaining.is_empty() && !plan.cures {
        list(tr!(lang, "fix-no-cure"), &plan.remaining);
        return Ok(ExitCode::FAILURE);
    }
    let rewritten = rewrite(&loaded.original, &loaded.document, &plan.fixed, lang)
        .map_err(|error| Failure(error.message(lang)))?;

    plan.fixes.iter().for_each(|it| warn(it));
    if plan.fixes.is_empty() {
        warn(&tr!(lang, "fix-nothing"));
    }
    list(tr!(lang, "fix-remains"), &plan.remaining);
    list(tr!(lang, "fix-unfinished"), &plan.unfinished);
    match rewritten.definition {
        Some(definition) => {
            list(tr!(lang, "rewrite-written") + ":", &rewritten.written);
            list(tr!(lang, "rewrite-by-hand") + ":", &rewritten.by_hand);
            if is_gzip(&loaded.original) {
                warn(&tr!(lang, "fix-unpacked"));
            }
            print_bytes(&definition)?;
        }
        None if rewritten.by_hand.is_empty() => {}
        None => {
            warn(&tr!(lang, "fix-list-only"));
            print(&rewritten.by_hand.join("\n"))?;
        }
    }
    Ok(
        match plan.remaining.is_empty() && plan.unfinished.is_empty() {
            true => ExitCode::SUCCESS,
            false => ExitCode::FAILURE,
        },
    )
}

fn list(title: String, lines: &[String]) {
    if !lines.is_empty() {
        warn(&title);
        lines.iter().for_each(|line| warn(&format!("- {line}")));
    }
}

impl Plan {
    fn of(flow: &Document, length: Length, lang: Lang) -> Self {
        let mut plan = Self {
            fixed: flow.clone(),
            tried: flow.clone(),
            fixes: Vec::new(),
            cures: false,
            remaining: Vec::new(),
            unfinished: Vec::new(),
        };
        for round in 0..=MOST_ROUNDS {
            if !plan.round(round == MOST_ROUNDS, length, lang) {
                break;
            }
        }
        plan
    }

    /// Makes the best fix of each fault. Says whether there may be more to fix then.
    fn round(&mut self, only_looks: bool, length: Length, lang: Lang) -> bool {
        let report = diagnose(&self.tried, length, lang);
        let (document, index) = (&self.tried.at(report.ran), &Index::new(&self.fixed));
        let names = &Names::new(lang, document, index);
        let words = Words {
            lang,
            document,
            index,
            names,
        };
        self.remaining.clear();
        let (mut made, mut goes_on) = (Vec::new(), false);
        for (finding, fix) in report.best_fixes() {
            let Some(fix) = fix else {
                let merge = finding.new_merge().map(|it| {
                    let by_hand = tr!(lang, "fix-merge-by-hand");
                    format!(" {} {} {by_hand}", words.change(it), words.effect(it))
                });
                let is_untried = |it: &Statement<Omission>| it.kind == Omission::FixesTooMany;
                match finding.fixes.is_empty()
                    && only_looks
                    && report.omitted.iter().any(is_untried)
                {
                    true => &mut self.unfinished,
                    false => &mut self.remaining,
                }
                .push(words.message(finding) + &merge.unwrap_or_default());
                continue;
            };
            if only_looks {
                let is_error = finding.severity == Severity::Error;
                self.unfinished
                    .extend(is_error.then(|| words.message(finding)));
                continue;
            }
            // Each was tried alone, so of two that set one field the second waits for the next round.
            let fields = || fix.settings.iter().map(|it| (&it.owner, &it.field));
            if fields().any(|it| made.contains(&it)) {
                goes_on = true;
                continue;
            }
            made.extend(fields());
            for setting in &fix.settings {
                let entry = setting.entry(Period::ZERO);
                self.fixed.apply(&entry);
                self.tried.schedule(entry);
            }
            self.fixes.push(format!(
                "{}. {} {}",
                words.title(finding),
                words.change(fix),
                words.effect(fix)
            ));
            match fix.outcome {
                Effect::Cures(_) => self.cures = true,
                _ => goes_on = true,
            }
        }
        // What has no fix may only not have had its turn, or may go with another fault.
        goes_on || !(made.is_empty() || self.remaining.is_empty())
    }
}
