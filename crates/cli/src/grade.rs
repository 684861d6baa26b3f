//! `headroom grade`: replays a learner's link, and says which goals it meets.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use headroom_diagnosis::Words;
use headroom_engine::Names;
use headroom_engine::goals::{Verdict, describe, grade, scope};
use headroom_flow::{
    Document, Index, file,
    lesson::{Forbidden, Lesson},
};
use headroom_nifi::read_flow;
use headroom_text::{Lang, tr};
use serde_json::{Value, json};

use crate::{
    Failure, Outcome,
    input::read_with,
    output::{plain, print, warn},
};

const COURSE: &[&str] = include!(concat!(env!("OUT_DIR"), "/course.rs"));

#[derive(clap::Args)]
pub struct Args {
    /// A learner's link, or a file that holds it or their saved scenario; - reads standard input
    #[arg(value_name = "LINK")]
    link: PathBuf,
    /// Your own lesson, as a file or a link, to hold the learner to [default: the course's]
    #[arg(long, value_name = "FILE")]
    lesson: Option<PathBuf>,
    /// Print the goals and the score as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, lang: Lang) -> Outcome {
    let document = open(&args.link, lang)?;
    let no_lesson = || Failure(lang.text("grade-no-lesson"));
    let (lesson, attempt) = document.attempt().ok_or_else(no_lesson)?;
    let original = match &args.lesson {
        Some(path) => Some(own_lesson(path, lang)?),
        None => of_course(lesson),
    };
    let kept = document.keeps_to(original.as_ref().unwrap_or(&document));
    let refusal = kept.err().map(|it| (it.code(), reason(&it, lang)));
    // The goals named are the original's, whatever the link says that they are.
    let rules = original.as_ref().and_then(|it| it.lesson.as_deref());
    let rules = rules.unwrap_or(lesson);
    let unmet = |(step, _)| Verdict {
        step,
        met: false,
        readings: Vec::new(),
    };
    let verdicts = match refusal {
        None => grade(&document),
        Some(_) => rules.goals().map(unmet).collect(),
    };

    let met = verdicts.iter().filter(|it| it.met).count();
    let passed = refusal.is_none() && met == verdicts.len();
    let (right, asked) = rules.right_answers(&attempt.progress);
    let score = (refusal.as_ref()).map_or(rules.score(&attempt.progress, met), |_| 0);
    let index = &Index::new(&document);
    let words = Words {
        lang,
        document: &document,
        index,
        names: &Names::new(lang, &document, index),
    };
    let goals = verdicts.iter().map(|it| Graded::new(rules, it, &words));
    if args.json {
        let report = json!({
            "lesson": rules.id,
            "verified": original.is_some(),
            "refused": refusal.map(|(code, message)| json!({"code": code, "message": message})),
            "goals": goals.map(|it| it.as_json()).collect::<Value>(),
            "answers": {"right": right, "asked": asked},
            "score": score,
            "passed": passed,
        });
        print(&report.to_string())?;
    } else {
        let mut lines = vec![rules.title.get(lang.code()).to_owned()];
        lines.extend(goals.flat_map(|it| it.for_people(lang)));
        let score = lang.percent(score.into());
        lines.push(match refusal {
            Some((_, reason)) => tr!(lang, "grade-refused", reason = reason),
            None => tr!(
                lang,
                "grade-score",
                right = right,
                asked = asked,
                score = score
            ),
        });
        lines.iter().try_for_each(|line| print(&plain(line)))?;
    }
    if original.is_none() {
        warn(&lang.text("grade-unverified"));
    }
    Ok(ExitCode::from(u8::from(!passed)))
}

fn open(source: &Path, lang: Lang) -> Result<Document, Failure> {
    Ok(read_with(source, lang, read_flow)?.document)
}

fn own_lesson(path: &Path, lang: Lang) -> Result<Document, Failure> {
    let document = open(path, lang)?;
    let missing = || {
        Failure(tr!(
            lang,
            "grade-no-original",
            path = path.display().to_string()
        ))
    };
    document.lesson.as_ref().ok_or_else(missing)?;
    Ok(document)
}

/// The lesson of the course that this one claims to be, by its id or by its title.
fn of_course(claimed: &Lesson) -> Option<Document> {
    let same_title =
        |it: &Lesson, lang: &Lang| it.title.get(lang.code()) == claimed.title.get(lang.code());
    let same =
        |it: &Lesson| it.id == claimed.id || Lang::ALL.iter().any(|lang| same_title(it, lang));
    let mut course = COURSE.iter().filter_map(|text| file::read(text).ok());
    course.find(|it| it.lesson.as_deref().is_some_and(same))
}

fn reason(forbidden: &Forbidden, lang: Lang) -> String {
    let id = match forbidden {
        Forbidden::Locked(id) | Forbidden::OutOfRange(id, ..) | Forbidden::WrongTime(id) => {
            id.as_str()
        }
        _ => "",
    };
    tr!(lang, &format!("forbidden-{}", forbidden.code()), id = id)
}

/// A goal's verdict in words.
struct Graded<'a> {
    verdict: &'a Verdict,
    title: String,
    /// Whether each check passed, and its sentence.
    checks: Vec<(bool, String)>,
}

impl<'a> Graded<'a> {
    fn new(lesson: &'a Lesson, verdict: &'a Verdict, words: &Words) -> Self {
        let step = &lesson.steps[verdict.step];
        let checks = step.goal.iter().flat_map(|goal| &goal.checks);
        let checks = checks.zip(&verdict.readings).map(|(check, &reading)| {
            let mut sentence = describe(words.lang, check, reading);
            let scope = scope(words.lang, check, &words.name(&check.of));
            if !scope.is_empty() {
                sentence = format!("{sentence} · {scope}");
            }
            (check.passes(reading), sentence)
        });
        Self {
            verdict,
            title: match step.title.get(words.lang.code()) {
                "" => tr!(words.lang, "lesson-step", number = verdict.step + 1),
                title => title.into(),
            },
            checks: checks.collect(),
        }
    }

    fn as_json(&self) -> Value {
        let checks = self.checks.iter().zip(&self.verdict.readings);
        let checks = checks.map(
            |((met, message), reading)| json!({"met": met, "reading": reading, "message": message}),
        );
        json!({
            "step": self.verdict.step + 1,
            "title": self.title,
            "met": self.verdict.met,
            "checks": checks.collect::<Value>(),
        })
    }

    fn for_people(&self, lang: Lang) -> Vec<String> {
        let word = |met| lang.text(if met { "lesson-met" } else { "lesson-unmet" });
        let head = format!("[{}] {}", word(self.verdict.met), self.title);
        let checks = self.checks.iter();
        let checks = checks.map(|(met, sentence)| format!("  [{}] {sentence}", word(*met)));
        [head].into_iter().chain(checks).collect()
    }
}
