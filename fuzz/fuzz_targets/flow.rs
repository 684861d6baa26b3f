//! Scenarios, and NiFi's flow files in every format.
#![no_main]

headroom_fuzz::target!(|bytes: &[u8]| {
    match headroom_nifi::read_flow(bytes) {
        Ok(imported) => headroom_fuzz::exercise(&imported.document),
        Err(error) => drop(error.message(headroom_text::Lang::Ru)),
    }
});
