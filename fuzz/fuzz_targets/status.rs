//! Status replies, and the calibration that they drive.
#![no_main]

use headroom_nifi::read_status;
use headroom_workload::{Mismatch, calibrate};

headroom_fuzz::target!(|bytes: &[u8]| {
    if let Ok(reply) = read_status(bytes) {
        match calibrate(&headroom_fuzz::SAMPLE, &reply.into()) {
            Ok(calibrated) => headroom_fuzz::exercise(&calibrated),
            Err(error) => assert_eq!(error, Mismatch::OtherFlow),
        }
    }
});
