//! What the targets share: a sample flow, what is asked of an accepted document, and a mutator.

use std::sync::{Arc, LazyLock};

use headroom_diagnosis::{Diagnosis, Length, Words};
use headroom_engine::Names;
use headroom_flow::{Document, Index, file};
use headroom_nifi::{export, read_flow};
use headroom_rest::{StatusReply, metrics};
use headroom_scene::{Picture, Scene, Theme, svg};
use headroom_sim::{History, Simulation, Time};
use headroom_text::Lang;

/// The events that one run may take.
pub const BUDGET: u64 = 500;

pub static SAMPLE: LazyLock<Document> = LazyLock::new(|| {
    let definition = include_bytes!("../crates/nifi/tests/fixtures/orders.json");
    read_flow(definition).expect("the sample is sound").document
});

/// It is saved and opened again, run, diagnosed, drawn and exported.
pub fn exercise(document: &Document) {
    let saved = file::read(&file::compact(document));
    assert_eq!(saved.as_ref(), Ok(document));

    let mut simulation = Simulation::new(document);
    simulation.advance(Time::from_secs(400), BUDGET, &mut History::default());
    StatusReply::new(&simulation, &|_, _| None).of_group(0);
    metrics(&simulation, &|_, _| None);

    let index = &Index::new(document);
    let words = Words {
        lang: Lang::Ru,
        document,
        index,
        names: &Names::new(Lang::Ru, document, index),
    };
    let report = Diagnosis::new(document.clone(), Length::Exactly(Time::from_secs(5))).work(BUDGET);
    for finding in &report.findings {
        words.message(finding);
    }

    let scene = Scene::of_root(Arc::new(document.clone()));
    svg(&Picture::still(&scene, None, Lang::En, &Theme::LIGHT));
    read_flow(export(document).json.as_bytes()).expect("an export can be imported");
}

const EXTREMES: &str = "|0|1|-1|2|0.5|1000|1e-9|1e-320|1e9|1e308|-1e308|NaN|inf|null|true|\
    999999999|2147483647|4294967296|9223372036854775807|18446744073709551615|\
    0 sec|1 ns|365000 days|99999999999999999999999999999999999 weeks|0 B|1 B|900 TB|99999999999 TB|\
    0 0 0 31 2 ?|#{x}|${x}|Я🚰";

/// Changed bytes seldom get past the syntax of JSON or XML. So three times in four, one value is
/// replaced by an extreme one or by another from the same input.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let is_mark = |byte: &u8| b"\"<>{}[]:,;=\t\n".contains(byte);
    let mut pieces: Vec<&[u8]> = data[..size]
        .chunk_by(|a, b| is_mark(a) == is_mark(b))
        .collect();
    let is_value = |&at: &usize| {
        let is_key = pieces.get(at + 1).is_some_and(|it| it.starts_with(b"\":"));
        !is_mark(&pieces[at][0]) && !pieces[at].trim_ascii().is_empty() && !is_key
    };
    let values: Vec<usize> = (0..pieces.len()).filter(is_value).collect();
    if values.is_empty() || seed.is_multiple_of(4) {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    }

    let mut random = fastrand::Rng::with_seed(seed.into());
    let [at, other] = [(); 2].map(|()| values[random.usize(..values.len())]);
    let extremes: Vec<&str> = EXTREMES.split('|').collect();
    pieces[at] = match random.bool() {
        true => pieces[other],
        false => extremes[random.usize(..extremes.len())].as_bytes(),
    };
    let mutated = pieces.concat();
    let size = mutated.len().min(max_size);
    data[..size].copy_from_slice(&mutated[..size]);
    size
}

/// A fuzz target that uses [`mutate`].
#[macro_export]
macro_rules! target {
    ($($closure:tt)*) => {
        libfuzzer_sys::fuzz_target!($($closure)*);
        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::mutate(data, size, max_size, seed)
        });
    };
}
