//! Hand-ins and assignments, held to a lesson of the course or else to their own rules.
#![no_main]

use std::sync::LazyLock;

use headroom_class::{Class, documents};
use headroom_engine::goals::Grading;
use headroom_flow::{Document, file, lesson::Handout};
use headroom_text::Lang;

static LESSON: LazyLock<Document> = LazyLock::new(|| {
    file::read(include_str!("../../public/lessons/cluster.json")).expect("the lesson is sound")
});

headroom_fuzz::target!(|text: &str| {
    let mut class = Class::default();
    class.originals.course.push(LESSON.clone());
    class.add("text", text);
    // A lesson is also set as an assignment, which a learner hands in untouched.
    let lessons = documents("", text).into_iter().flat_map(|it| it.1);
    for lesson in lessons.filter(|it| it.lesson.is_some() && it.attempt().is_none()) {
        let assignment = lesson.handed_out(Handout::Assignment);
        let mut questions = assignment.lesson.iter().flat_map(|it| it.questions());
        assert!(questions.all(|(_, it)| it.key().is_none()));
        class.add_own(&lesson);
        class.add("untouched", &file::compact(&assignment.begun_by("Anna")));
    }
    let count = class.count() + class.unread.len();
    for replay in class.replays() {
        let verdicts = Grading::new(&replay.document).advance(4 * headroom_fuzz::BUDGET);
        class.judge(&replay, verdicts.ok_or_else(|| "too long".into()));
    }
    class.json(Lang::Ru);
    assert_eq!(class.csv(Lang::En).lines().count(), 1 + count);
});
