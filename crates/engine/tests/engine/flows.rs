//! Small flows to test with. The diagnosis's tests use them too.

use headroom_engine::protocol::SECOND;
use headroom_flow::{Action, Document, Entry, Period};

pub const MINUTE: u64 = 60 * SECOND;

pub fn set(document: &mut Document, owner: &str, fields: &[(&str, &str)]) {
    for (key, value) in fields {
        let outcome = document.set(&owner.into(), &(*key).into(), value);
        assert_eq!(outcome, Ok(()), "{owner} {key}");
    }
}

/// Its time does not depend on records or bytes, unless `fields` say so.
pub fn add(document: &mut Document, name: &str, kind: &str, fields: &[(&str, &str)]) {
    document.add_processor(name, kind);
    set(
        document,
        name,
        &[("recordTime", "0 sec"), ("megabyteTime", "0 sec")],
    );
    set(document, name, fields);
}

/// Makes `batch` FlowFiles of 1 KB a second, taking no time over it.
pub fn generator(document: &mut Document, name: &str, batch: u64) {
    let batch = batch.to_string();
    let fields = [
        ("runSchedule", "1 sec"),
        ("property:Batch Size", &batch),
        ("property:File Size", "1 KB"),
        ("serviceTime", "0 sec"),
        ("taskTime", "0 sec"),
    ];
    add(document, name, "GenerateFlowFile", &fields);
}

pub fn step(document: &mut Document, name: &str, time: &str) {
    add(
        document,
        name,
        "PutDatabaseRecord",
        &[("serviceTime", time), ("taskTime", "0 sec")],
    );
}

/// `source -> queue -> sink`: 20 a second into a sink that takes 10, with a threshold of 1,000.
pub fn overloaded() -> Document {
    let mut document = Document::new("Overloaded");
    generator(&mut document, "source", 20);
    step(&mut document, "sink", "100 ms");
    document.connect("queue", "source", "success", "sink");
    set(&mut document, "queue", &[("objectThreshold", "1000")]);
    document
}

pub fn timed(at: u64, target: &str, field: &str, value: &str) -> Entry {
    Entry {
        at: Period::from_nanos(at),
        target: target.into(),
        action: Action::Set {
            field: field.into(),
            value: value.into(),
        },
    }
}

/// Adds `source n -> queue n -> sink n`, with `rate` random arrivals a second, of 1 KB each. They keep
/// a task of the sink busy for `load` of its time.
pub fn chain(document: &mut Document, number: usize, rate: f64, load: f64) {
    let [source, queue, sink] = ["source", "queue", "sink"].map(|it| format!("{it} {number}"));
    let arrivals = [
        ("arrivalRate", &*rate.to_string()),
        ("randomArrivals", "true"),
        ("serviceTime", "0.001 ms"),
        ("taskTime", "0 sec"),
        ("yieldDuration", "10 ms"),
        ("size", "1 KB"),
    ];
    add(document, &source, "ConsumeJMS", &arrivals);
    step(document, &sink, &format!("{:.6} sec", load / rate));
    document.connect(&queue, &source, "success", &sink);
    set(document, &queue, &[("objectThreshold", "100")]);
}
