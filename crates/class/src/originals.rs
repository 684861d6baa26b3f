//! The lessons that hand-ins are held to.

use headroom_flow::{Document, lesson::Lesson};
use headroom_text::Lang;

#[derive(Clone, Debug, Default)]
pub struct Originals {
    /// The trainer's own.
    pub own: Vec<Document>,
    /// Every edition of the course that the hand-ins may need.
    pub course: Vec<Document>,
    /// Work on any other lesson than the trainer's is refused.
    pub only_own: bool,
}

impl Originals {
    /// The original of the lesson that a hand-in claims to be of. Of several that go by its name,
    /// it is the one that the work keeps to, or else the nearest.
    pub(crate) fn of(&self, hand_in: &Document) -> Option<&Document> {
        let claimed = hand_in.lesson.as_deref()?;
        let same_id = |it: &Lesson| it.id == claimed.id;
        // A lesson of the course does not become unknown, and so unchecked, by a change of its id.
        let same_title = |it: &Lesson| {
            let mut codes = Lang::ALL.iter().map(|lang| lang.code());
            codes.any(|code| it.title.get(code) == claimed.title.get(code))
        };
        let mut named = having(&self.own, &same_id);
        if named.is_empty() && self.only_own {
            return self.own.first();
        }
        for test in [&same_id as &dyn Fn(&Lesson) -> bool, &same_title] {
            if named.is_empty() {
                named = having(&self.course, test);
            }
        }
        named.into_iter().max_by_key(|it| {
            let edition = it.lesson.as_ref().map(|it| it.edition);
            (
                edition == Some(claimed.edition),
                hand_in.keeps_to(it).is_ok(),
            )
        })
    }
}

fn having<'a>(all: &'a [Document], test: &dyn Fn(&Lesson) -> bool) -> Vec<&'a Document> {
    let passes = |it: &&Document| it.lesson.as_deref().is_some_and(test);
    all.iter().filter(passes).collect()
}
