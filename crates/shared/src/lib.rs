//! For tests that read the folder named by `HEADROOM_SHARED`, which is not part of the project.
//!
//! Mark such a test `#[headroom_shared::test]`, so that it shows as ignored without the folder.
//! With the folder, whatever the test asks for must be there.

use std::{
    fs,
    path::{Path, PathBuf},
};

pub use headroom_shared_attribute::{nifi_test, test};

/// A file, or a folder that holds something. A relative `HEADROOM_SHARED` starts at the repository.
pub fn path(name: &str) -> PathBuf {
    let folder = option_env!("HEADROOM_SHARED").filter(|it| !it.is_empty());
    let folder = folder.expect("HEADROOM_SHARED is not set: mark this `#[headroom_shared::test]`");
    let repository = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let path = repository.join(folder).join(name);
    let holds_something = path.is_file() || !list(&path).is_empty();
    assert!(holds_something, "{folder} holds no {name}");
    path
}

/// What a folder holds, by name. It is never empty.
pub fn entries(folder: &str) -> Vec<PathBuf> {
    let entries = list(&path(folder));
    assert!(!entries.is_empty(), "{folder} is not a folder");
    entries
}

fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}
