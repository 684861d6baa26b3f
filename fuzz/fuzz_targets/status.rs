//! Status replies, and the calibration that they drive.
#![no_main]

use headroom_nifi::{ReadError, read_status};
use headroom_workload::{calibrate};

headroom_fuzz::target!(|bytes: &[u8]| {
    if let Ok(reply) = read_status(bytes) {
        match calibrate(&headroom_fuzz::SAMPLE, &reply) {
            Ok(calibrated) => headroom_fuzz::exercise(&calibrated.document),
            Err(error) => assert_eq!(error, ReadError::OtherFlow),
        }
    }
});
