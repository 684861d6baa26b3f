//! Zips, whole or damaged.
#![no_main]

headroom_fuzz::target!(|bytes: &[u8]| {
    if let Ok(captured) = headroom_nifi::read_capture(bytes) {
        assert!(captured.original.len() <= headroom_nifi::MAX_BYTES);
    }
});
