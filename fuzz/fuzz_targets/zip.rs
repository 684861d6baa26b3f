//! Zips, whole or damaged, as captures and as a class's hand-ins.
#![no_main]

use headroom_nifi::{MAX_BYTES, MAX_FILES, read_capture, texts};

headroom_fuzz::target!(|bytes: &[u8]| {
    if let Ok(captured) = read_capture(bytes) {
        assert!(captured.original.len() <= MAX_BYTES);
    }
    let texts = texts([("all.zip", bytes)]);
    assert!((1..=MAX_FILES).contains(&texts.len()), "it is answered for");
    for (path, text) in texts {
        headroom_class::documents(&path, &text.unwrap_or_default());
    }
});
