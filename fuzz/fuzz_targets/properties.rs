//! `nifi.properties`, in and out.
#![no_main]

use headroom_nifi::analytics::properties::{Properties, write};

headroom_fuzz::target!(|bytes: &[u8]| {
    let mut document = headroom_fuzz::SAMPLE.clone();
    if Properties::read(&headroom_nifi::decode(bytes))
        .apply(&mut document, &[])
        .is_ok()
    {
        Properties::read(&write(&document))
            .apply(&mut document, &[])
            .expect("what was written can be read");
        headroom_fuzz::exercise(&document);
    }
});
