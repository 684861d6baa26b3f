use std::fs;

use headroom_figure::{Figure, Options};
use headroom_flow::Time;
use headroom_tab::scenarios::folder;
use serde_json::Value;

pub type Attributes = Vec<(String, String)>;

pub fn public(path: &str) -> String {
    fs::read_to_string(format!("../../public/{path}")).unwrap()
}

/// Of a tag as Prettier writes it. One without a value is empty.
pub fn attributes(tag: &str) -> Attributes {
    let mut parts = tag.split('"');
    let mut found = Vec::new();
    while let Some(names) = parts.next() {
        for name in names.split_whitespace() {
            found.push(match name.strip_suffix('=') {
                Some(name) => (name.into(), parts.next().unwrap().into()),
                None => (name.into(), String::new()),
            });
        }
    }
    found
}

pub fn try_open(attributes: &Attributes) -> Result<Reader, String> {
    let get = |name: &str| Some(attributes.iter().rfind(|it| it.0 == name)?.1.clone());
    let name = get("scenario").unwrap_or("slow-database".into());
    let source = public(&format!("{}/{name}.json", folder(&name)));
    let mut reader = Reader(Figure::open(Options::read(&get)?, &source, false, false)?);
    reader.settle();
    Ok(reader)
}

pub fn open(tag: &str) -> Reader {
    try_open(&attributes(tag)).unwrap()
}

pub struct Reader(pub Figure);

impl Reader {
    pub fn settle(&mut self) -> &mut Self {
        while !self.0.work() {}
        self
    }

    pub fn at(&mut self, minutes: u64, seconds: u64) -> &mut Self {
        self.0.seek(Time::from_secs(60 * minutes + seconds));
        self.settle();
        assert_eq!(
            self.seconds(),
            60 * minutes + seconds,
            "the figure ends before that"
        );
        self
    }

    pub fn seconds(&self) -> u64 {
        self.0.report(600.0, false).millis / 1_000
    }

    /// Moves the slider at that place to a value, which must be one of its stops.
    pub fn slide(&mut self, at: usize, value: &str) -> &mut Self {
        let control = self.0.controls().remove(at);
        assert!(
            control.values.iter().any(|it| it[0] == value),
            "{control:?}"
        );
        self.0.set(&control.id, &control.key, value).unwrap();
        self.settle()
    }

    /// Flips a switch, or presses a button.
    pub fn press(&mut self, at: usize) -> &mut Self {
        let control = self.0.controls().remove(at);
        match control.kind {
            "button" => self.0.act(&control.id, &control.key),
            _ => self
                .0
                .set(&control.id, &control.key, ["true", "false"][control.at]),
        }
        .unwrap();
        self.settle()
    }

    pub fn full(&self) -> Vec<String> {
        let full = self.0.report(600.0, false).full;
        full.into_iter().map(|[id, _]| id).collect()
    }

    /// A figure of a connection in NiFi's status reply.
    pub fn status(&self, id: &str, key: &str) -> i64 {
        let reply: Value = serde_json::from_str(&self.0.status()).unwrap();
        let all = &reply["processGroupStatus"]["aggregateSnapshot"]["connectionStatusSnapshots"];
        let own = all.as_array().unwrap().iter().find(|it| it["id"] == id);
        own.unwrap()["connectionStatusSnapshot"][key]
            .as_i64()
            .unwrap()
    }

    pub fn queued(&self) -> i64 {
        self.status("queue", "flowFilesQueued")
    }

    pub fn predicted(&self, key: &str) -> i64 {
        let reply: Value = serde_json::from_str(&self.0.statistics("queue").unwrap()).unwrap();
        reply["connectionStatistics"]["aggregateSnapshot"][key]
            .as_i64()
            .unwrap()
    }

    pub fn pinned(&self) -> String {
        self.0.report(600.0, false).pinned.concat().join("\n")
    }
}

#[track_caller]
pub fn assert_near(value: i64, expected: i64, within: u64) {
    assert!(
        value.abs_diff(expected) <= within,
        "{value}, not {expected}"
    );
}
