//! The files of a capture, with a zero byte between them: loose, and in a zip.
#![no_main]

use std::io::{Cursor, Write};

use headroom_nifi::{CaptureReader, read_capture};

headroom_fuzz::target!(|bytes: &[u8]| {
    let mut loose = CaptureReader::default();
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (at, file) in bytes.split(|&byte| byte == 0).take(20).enumerate() {
        if headroom_nifi::is_zip(file) || loose.add(&at.to_string(), file).is_err() {
            return;
        }
        zip.start_file(at.to_string(), zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(file).unwrap();
    }
    let loose = loose.finish();
    let zipped = read_capture(zip.finish().unwrap().get_ref());
    assert_eq!(format!("{loose:?}"), format!("{zipped:?}"));
    if let Ok(captured) = loose {
        let flow = captured
            .capture
            .definition
            .as_ref()
            .unwrap_or(&headroom_fuzz::SAMPLE);
        if let Ok(measured) = headroom_workload::calibrate(flow, &captured.capture) {
            headroom_fuzz::exercise(&measured);
        }
    }
});
