//! The lessons of the course, which the command has built in.

use headroom_flow::{Document, file, lesson::List};
use headroom_text::{Lang, tr};

const COURSE: &[&str] = include!(concat!(env!("OUT_DIR"), "/course.rs"));

/// Each of them in every edition.
pub fn editions() -> impl Iterator<Item = Document> {
    COURSE.iter().flat_map(|it| file::read(it))
}

/// The scenario file of a link that holds a lesson as its difference from one of the course.
pub fn linked(link: &str, lang: Lang) -> Result<String, String> {
    let sentence = |error: file::OpenError| error.describe(&|key, args| lang.text_of(key, args));
    let list = List::read(link).map_err(sentence)?;
    let [item] = &list.items[..] else {
        return Err(lang.text("list-is-several"));
    };
    let base = editions().find(|it| it.lesson.as_ref().map(|it| it.as_edition()) == item.of);
    if let (Some(of), None) = (&item.of, &base) {
        return Err(tr!(lang, "list-edition-missing", name = &of.id));
    }
    Ok(file::compact(
        &item.document(base.as_ref()).map_err(sentence)?,
    ))
}
