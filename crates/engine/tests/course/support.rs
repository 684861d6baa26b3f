use std::{fs, ops::RangeInclusive, path::PathBuf};

use headroom_engine::{
    Run,
    forecasts::Forecasts,
    goals::grade,
    protocol::{ComponentStatus, ConnectionStatus, SECOND, Stop},
};
use headroom_flow::{Action, Document, Period, Time, file, lesson::Progress};
use headroom_forecast::Outlook;

pub const MB: u64 = 1 << 20;

/// A target, a field and its value.
pub type Setting<'a> = (&'a str, &'a str, &'a str);

pub fn folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../public/lessons")
}

/// Of the lessons as they are now.
pub fn names() -> Vec<String> {
    let name = |file: std::io::Result<fs::DirEntry>| {
        let name = file.unwrap().file_name();
        Some(name.to_str()?.strip_suffix(".json")?.to_owned())
    };
    fs::read_dir(folder()).unwrap().filter_map(name).collect()
}

pub fn original(name: &str) -> Document {
    file::read(&fs::read_to_string(folder().join(format!("{name}.json"))).unwrap()).unwrap()
}

/// An attempt with every step open.
pub fn lesson(name: &str) -> Document {
    let document = original(name).begun();
    let mut progress = Progress::default();
    progress.go_to(document.lesson.as_ref().unwrap().steps.len());
    document.with_progress(progress)
}

pub fn set(field: &str, value: &str) -> Action {
    let (field, value) = (field.into(), value.into());
    Action::Set { field, value }
}

pub fn act(document: &Document, target: &str, action: Action) -> Document {
    let changed = document.change_as_learner(&target.into(), action, Period::ZERO);
    changed.unwrap()
}

pub fn with(document: &Document, settings: &[Setting]) -> Document {
    let change =
        |document, (target, field, value): &Setting| act(&document, target, set(field, value));
    settings.iter().fold(document.clone(), change)
}

pub fn passes(document: &Document) -> bool {
    let verdicts = grade(document);
    !verdicts.is_empty() && verdicts.iter().all(|it| it.met)
}

/// What each check of the last goal reads.
pub fn readings(document: &Document) -> Vec<f64> {
    let readings = grade(document).pop().unwrap().readings;
    readings.into_iter().map(Option::unwrap).collect()
}

/// The solution passes, while doing nothing and each wrong fix fail. Returns the solved lesson.
#[track_caller]
pub fn only(name: &str, solution: &[Setting], wrong: &[&[Setting]]) -> Document {
    let start = lesson(name);
    assert!(grade(&start).iter().all(|it| !it.met), "doing nothing");
    for fix in wrong {
        assert!(!passes(&with(&start, fix)), "{fix:?}");
    }
    let solved = with(&start, solution);
    assert!(passes(&solved), "{:?}", grade(&solved));
    assert_eq!(solved.keeps_to(&original(name)), Ok(()));
    solved
}

#[track_caller]
pub fn within<T: PartialOrd + std::fmt::Debug>(value: T, range: RangeInclusive<T>) {
    assert!(range.contains(&value), "{value:?} is not in {range:?}");
}

pub struct Watch(pub Run);

impl Watch {
    pub fn new(document: &Document) -> Self {
        Self(Run::new(document.clone()))
    }

    pub fn at(&mut self, minutes: u64, seconds: u64) -> &mut Self {
        let mut budget = u64::MAX;
        let stop = self.0.seek(
            Time::from_nanos((minutes * 60 + seconds) * SECOND),
            &mut budget,
        );
        assert_eq!(stop, Stop::Reached);
        self
    }

    fn connection(&self, id: &str) -> usize {
        self.0.index().connections[&id.into()]
    }

    pub fn queue(&self, id: &str) -> ConnectionStatus {
        self.0.simulation().connection(self.connection(id), None)
    }

    pub fn count(&self, id: &str) -> u64 {
        self.queue(id).queued.count
    }

    pub fn by_node(&self, id: &str) -> Vec<u64> {
        let queue = |node| {
            self.0
                .simulation()
                .connection(self.connection(id), Some(node))
        };
        let nodes = 0..self.0.document().cluster.nodes.len();
        nodes.map(|node| queue(node).queued.count).collect()
    }

    pub fn listed(&self, id: &str) -> usize {
        self.0.simulation().list_queue(self.connection(id)).len()
    }

    pub fn processor(&self, id: &str) -> ComponentStatus {
        let index = self.0.index().components[&id.into()];
        self.0.simulation().component(index, None)
    }

    pub fn taken(&self, id: &str) -> u64 {
        self.processor(id).total.input.count
    }

    pub fn delivered(&self) -> u64 {
        self.0.simulation().totals().delivered.count
    }

    pub fn lag(&self, id: &str) -> u64 {
        self.processor(id).outside.unwrap().waiting
    }

    /// The second at which a queue first filled.
    pub fn filled(&self, id: &str) -> Option<u64> {
        let first = self
            .0
            .fills()
            .iter()
            .find(|it| it.connection == self.connection(id));
        first.map(|it| it.time.whole_secs())
    }

    /// The forecast of the first connection's count.
    pub fn outlook(&self) -> Outlook {
        Forecasts::default().of(&self.0, 0).unwrap().outlooks.count
    }
}
