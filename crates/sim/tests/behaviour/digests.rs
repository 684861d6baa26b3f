//! A link must replay exactly, or else say that it was made by another version of the model.
//!
//! `digests.txt` has a line for each bundled flow: its file, the model's version, a checksum of the
//! file, and the digest of its run. `HEADROOM_REFRESH=1` rewrites it.

use std::{fs, path::Path};

use headroom_flow::{file, link::MODEL_VERSION};

use crate::plant::Plant;

/// Long enough for every bundled script to have begun.
const SECONDS: f64 = 900.5;

fn checksum(text: &str) -> u64 {
    let bytes = text.bytes().filter(|it| !it.is_ascii_whitespace());
    bytes.fold(0, |sum: u64, byte| {
        sum.wrapping_mul(257).wrapping_add(byte.into())
    })
}

fn lines(public: &Path) -> Vec<String> {
    let mut lines = Vec::new();
    for folder in ["scenarios", "lessons"] {
        for entry in fs::read_dir(public.join(folder))
            .unwrap()
            .map(Result::unwrap)
            .filter(|it| it.path().is_file())
        {
            let (name, text) = (entry.file_name(), fs::read_to_string(entry.path()).unwrap());
            let digest = Plant(file::read(&text).unwrap())
                .run(SECONDS)
                .simulation
                .digest();
            let (name, checksum) = (name.display(), checksum(&text));
            lines.push(format!(
                "{folder}/{name} {MODEL_VERSION} {checksum:016x} {digest:016x}"
            ));
        }
    }
    lines.sort();
    lines
}

#[test]
fn the_bundled_flows_run_as_they_did_under_this_model_version() {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let path = here.join("tests/digests.txt");
    let stored = fs::read_to_string(&path).unwrap_or_default();
    let lines = lines(&here.join("../../public"));

    for line in &lines {
        let (given, _) = line.rsplit_once(' ').unwrap();
        let earlier = stored.lines().find(|it| it.starts_with(given));
        assert!(
            earlier.is_none_or(|it| it == line),
            "{given}: the same file runs differently. Raise MODEL_VERSION, and refresh the digests"
        );
    }
    if std::env::var_os("HEADROOM_REFRESH").is_some() {
        return fs::write(path, lines.join("\n") + "\n").unwrap();
    }
    let stored: Vec<_> = stored.lines().collect();
    assert_eq!(lines, stored, "run this test with HEADROOM_REFRESH=1");
}
