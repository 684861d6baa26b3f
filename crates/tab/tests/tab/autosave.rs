use std::{
    cell::{Cell, RefCell},
    cmp::Reverse,
    collections::BTreeMap,
    sync::Arc,
};

use headroom_flow::{Document, Time, link::Link};
use headroom_tab::{
    Work,
    autosave::{Autosave, Content, Origin, Shelf},
};

/// A browser's storage, and a clock that moves on with each write.
#[derive(Default)]
struct Browser {
    storage: RefCell<BTreeMap<String, String>>,
    keys: Cell<u32>,
    clock: Cell<u64>,
}

impl Shelf for Browser {
    fn get(&self, key: &str) -> Option<Work> {
        Work::read(key, self.storage.borrow().get(key)?)
    }

    fn all(&self) -> Vec<Work> {
        let storage = self.storage.borrow();
        let mut all: Vec<_> = storage.keys().filter_map(|key| self.get(key)).collect();
        all.sort_by_key(|it| Reverse(it.changed));
        all
    }

    fn put(&self, work: Work) {
        self.clock.update(|it| it + 1);
        let text = work.text();
        self.storage.borrow_mut().insert(work.key, text);
    }

    fn new_key(&self) -> String {
        self.keys.replace(self.keys.get() + 1).to_string()
    }

    fn now(&self) -> u64 {
        self.clock.get()
    }

    fn name(&self, document: &Document) -> String {
        format!("Version {}", document.seed)
    }
}

/// Versions of one flow differ in their seed.
fn version(seed: u32) -> Content {
    let document = Arc::new(Document {
        seed,
        ..(*crate::slow_database()).clone()
    });
    let ghost = None;
    Content { document, ghost }
}

fn seed_of(work: &Work) -> u32 {
    Link::read(&work.packed).unwrap().document.seed
}

impl Browser {
    fn tab(&self, origin: Origin) -> Autosave {
        let seed = match &origin {
            Origin::Shelf(work) => seed_of(work),
            _ => 0,
        };
        let mut tab = Autosave::default();
        tab.open(version(seed), origin, self);
        tab
    }

    /// A tab that has edited an example into version 1, and another that has returned to that.
    fn two_tabs(&self) -> (Autosave, Autosave) {
        let mut writer = self.tab(Origin::Replaceable);
        self.edit(&mut writer, 1, &mut Autosave::default());
        (writer, self.tab(Origin::Shelf(self.all().remove(0))))
    }

    fn edit(&self, tab: &mut Autosave, seed: u32, other: &mut Autosave) {
        tab.observe(version(seed), Time::ZERO, self.now());
        tab.save(self);
        other.notice_write(tab.key().unwrap(), self);
    }

    /// The latest first.
    fn versions(&self) -> Vec<u32> {
        self.all().iter().map(seed_of).collect()
    }
}

#[test]
fn an_example_is_saved_once_it_is_edited_under_the_key_it_had_from_the_start() {
    let browser = Browser::default();
    let mut tab = browser.tab(Origin::Replaceable);
    let key = tab.key().unwrap().to_owned();
    tab.observe(version(0), Time::from_secs(90), 0);
    tab.save(&browser);
    assert_eq!(browser.versions(), [0; 0]);

    tab.observe(version(1), Time::from_secs(95), 0);
    tab.save(&browser);
    let work = browser.get(&key).unwrap();
    assert_eq!((seed_of(&work), work.playhead), (1, Time::from_secs(95)));
    assert_eq!(work.name, "Version 1");
}

#[test]
fn a_file_is_saved_at_once_and_listed_once() {
    let browser = Browser::default();
    for _ in 0..2 {
        browser.tab(Origin::File).save(&browser);
    }
    assert_eq!(browser.versions(), [0]);
}

#[test]
fn an_edit_is_saved_sooner_than_a_move_of_the_playhead() {
    let (browser, first) = (Browser::default(), version(0));
    let mut tab = Autosave::default();
    tab.open(first.clone(), Origin::Replaceable, &browser);
    assert_eq!(tab.observe(first, Time::from_secs(1), 0), None);

    let second = version(1);
    assert_eq!(tab.observe(second.clone(), Time::ZERO, 1_000), Some(1_000));
    tab.save(&browser);
    let mut play = |now| tab.observe(second.clone(), Time::from_millis(now), now);
    assert_eq!([play(2_000), play(2_016)], [Some(5_000), None]);
    assert_eq!(tab.observe(version(2), Time::ZERO, 2_100), Some(2_300));
}

#[test]
fn a_tab_that_only_looked_leaves_no_stale_copy() {
    let browser = Browser::default();
    let (mut writer, mut reader) = browser.two_tabs();
    browser.edit(&mut writer, 2, &mut reader);
    reader.observe(version(1), Time::from_secs(30), browser.now());
    [writer, reader].iter_mut().for_each(|it| it.save(&browser));
    assert_eq!(browser.versions(), [2]);
}

#[test]
fn a_tab_that_edits_what_has_moved_on_keeps_both() {
    let browser = Browser::default();
    let (mut writer, mut reader) = browser.two_tabs();
    browser.edit(&mut writer, 2, &mut reader);
    browser.edit(&mut reader, 3, &mut writer);
    assert_eq!(browser.versions(), [3, 2]);
    browser.edit(&mut writer, 4, &mut reader);
    assert_eq!(browser.versions(), [4, 3]);
}

#[test]
fn edits_that_another_tab_writes_over_are_kept_as_the_older_work() {
    let browser = Browser::default();
    let (mut writer, mut reader) = browser.two_tabs();
    browser.edit(&mut reader, 2, &mut writer);
    writer.save(&browser);
    assert_eq!(browser.versions(), [2, 1]);
    assert_ne!(writer.key(), reader.key());
}

#[test]
fn playing_old_work_does_not_make_it_the_latest() {
    let browser = Browser::default();
    let (_, mut reader) = browser.two_tabs();
    browser.edit(&mut browser.tab(Origin::File), 2, &mut reader);
    reader.observe(version(1), Time::from_secs(30), browser.now());
    reader.save(&browser);
    assert_eq!(browser.versions(), [2, 1]);
    assert_eq!(browser.all()[1].playhead, Time::from_secs(30));
}

#[test]
fn removed_work_stays_away_until_it_is_edited() {
    let browser = Browser::default();
    let (mut writer, mut reader) = browser.two_tabs();
    browser.storage.borrow_mut().clear();
    writer.observe(version(1), Time::from_secs(30), browser.now());
    writer.save(&browser);
    assert_eq!(browser.versions(), [0; 0]);
    browser.edit(&mut reader, 2, &mut Autosave::default());
    assert_eq!(browser.versions(), [2]);
}

#[test]
fn opening_another_flow_saves_the_last_edit_and_names_it() {
    let browser = Browser::default();
    let mut tab = browser.tab(Origin::Replaceable);
    assert_eq!(tab.open(version(5), Origin::Replaceable, &browser), None);
    tab.observe(version(6), Time::ZERO, 0);
    let left = tab.open(version(7), Origin::Replaceable, &browser);
    assert_eq!(
        (left.as_ref().map(seed_of), browser.versions()),
        (Some(6), vec![6])
    );
}

#[test]
fn stored_work_keeps_its_form() {
    let work = Work::read(
        "key",
        "1700000000000 90250000000 run/1/0.1.0/0/eJw A slow one",
    )
    .unwrap();
    assert_eq!(
        (work.changed, work.playhead),
        (1_700_000_000_000, Time::from_millis(90_250))
    );
    assert_eq!(
        (&*work.packed, &*work.name),
        ("run/1/0.1.0/0/eJw", "A slow one")
    );
}
