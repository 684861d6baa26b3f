//! `headroom grade`: marks one hand-in, or a whole class.

mod report;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Mutex,
    thread,
};

use headroom_class::{Cause, Class};
use headroom_engine::goals::grade;
use headroom_flow::{Document, lesson::Forbidden};
use headroom_nifi::{read_flow, texts};
use headroom_text::{Lang, tr};

use crate::{
    Failure, Outcome, course,
    input::{entries, name_of, read_bytes, read_with},
    output::{print, print_bytes, warn},
};

#[derive(clap::Args)]
pub struct Args {
    /// Learners' links, files that hold links or saved work, or folders or zips of them; - reads standard input
    #[arg(value_name = "HAND-IN", required = true)]
    hand_ins: Vec<PathBuf>,
    /// Your own lesson, as a file or a link, to hold the learners to; may repeat [default: the course's]
    #[arg(long, value_name = "FILE")]
    lesson: Vec<PathBuf>,
    /// Print the marks, the answers and the values as JSON
    #[arg(long)]
    json: bool,
    /// Print a row for each hand-in as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn run(args: Args, lang: Lang) -> Outcome {
    let mut class = Class::default();
    for path in &args.lesson {
        class.add_own(&own_lesson(path, lang)?);
    }
    match args.lesson.is_empty() {
        true => (class.originals.course).extend(course::editions()),
        false => class.originals.only_own = true,
    }
    for path in &args.hand_ins {
        match path.is_dir() {
            true => add_folder(&mut class, path, &args.lesson, lang),
            false => add_file(&mut class, path, lang),
        }
    }
    replay(&mut class);

    let is_one = matches!(&args.hand_ins[..], [path] if !path.is_dir())
        && class.count() + class.unread.len() == 1;
    let sheets = class.sheets();
    let rows = || sheets.iter().flat_map(|it| &it.rows);
    match (is_one, rows().next()) {
        _ if args.csv => print_bytes(class.csv(lang).as_bytes())?,
        (false, _) if args.json => print(&class.json(lang).to_string())?,
        (_, None) => {}
        (true, Some(row)) if args.json => print(&row.json(lang).to_string())?,
        (true, Some(row)) => print(&report::one(row.work, lang))?,
        (false, _) => print(&report::class(&sheets, lang))?,
    }

    let is_altered = |it: &Option<_>| *it == Some(Forbidden::LessonAltered);
    if rows().any(|it| !it.work.verified) {
        warn(&lang.text("grade-unverified"));
    } else if args.lesson.is_empty() && rows().any(|it| is_altered(&it.work.marks.refused)) {
        warn(&lang.text("grade-give-lesson"));
    }
    for it in &class.unread {
        match it.cause.message(lang) {
            message if matches!(it.cause, Cause::Other(_)) => warn(&message),
            message => warn(&format!("{}: {message}", it.source)),
        }
    }
    Ok(ExitCode::from(match class.unread.is_empty() {
        true => u8::from(rows().any(|it| !it.work.marks.passed)),
        false => 2,
    }))
}

fn add_file(class: &mut Class, path: &Path, lang: Lang) {
    let bytes = match read_bytes(path, lang) {
        Ok(bytes) => bytes,
        Err(Failure(why)) => return class.reject(name_of(path), Cause::Other(why)),
    };
    for (source, text) in texts([(&*name_of(path), &*bytes)]) {
        match text {
            Ok(text) => class.add(&source, &text),
            // As in a failure to read, the sentence names the file.
            Err(error) => {
                let why = format!("{source}: {}", error.message(lang));
                class.reject(source, Cause::Other(why));
            }
        }
    }
}

/// The trainer's own `lessons` may lie among the hand-ins.
fn add_folder(class: &mut Class, folder: &Path, lessons: &[PathBuf], lang: Lang) {
    let lessons: Vec<_> = lessons.iter().flat_map(|it| it.canonicalize()).collect();
    let is_lesson = |path: &Path| path.canonicalize().is_ok_and(|it| lessons.contains(&it));
    let before = class.count() + class.unread.len();
    for entry in entries(folder) {
        match entry {
            Ok(it) if !it.file_type().is_file() || is_lesson(it.path()) => {}
            Ok(it) => add_file(class, it.path(), lang),
            Err(it) => class.reject(
                name_of(it.path().unwrap_or(folder)),
                Cause::Other(it.to_string()),
            ),
        }
    }
    if class.count() + class.unread.len() == before {
        class.reject(name_of(folder), Cause::Nothing);
    }
}

/// On every core.
fn replay(class: &mut Class) {
    let (replays, class) = (Mutex::new(class.replays()), Mutex::new(class));
    let next = || replays.lock().ok()?.pop();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(replay) = next() {
                    let verdicts = grade(&replay.document);
                    let mut class = class.lock().expect("no thread panics while it marks");
                    class.judge(&replay, Ok(verdicts));
                }
            });
        }
    });
}

fn own_lesson(path: &Path, lang: Lang) -> Result<Document, Failure> {
    let document = read_with(path, lang, read_flow)?.document;
    let missing = || Failure(tr!(lang, "grade-no-original", path = name_of(path)));
    document.lesson.as_ref().ok_or_else(missing)?;
    Ok(document)
}
