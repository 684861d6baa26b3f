//! The speeds of playback that are offered, in simulated seconds a second.

use leptos::prelude::*;

use super::{app, lang};
use crate::t;

pub const SPEEDS: [f64; 8] = [1.0, 5.0, 10.0, 30.0, 60.0, 300.0, 3_600.0, f64::INFINITY];

/// The usual speeds, and the present one if a link or a host page set another, each written as a
/// value and with its label.
pub fn speed_choices(write: fn(f64) -> String) -> Vec<(String, String)> {
    let (mut speeds, speed) = (SPEEDS.to_vec(), app().speed.get());
    if !speeds.contains(&speed) {
        speeds.insert(speeds.partition_point(|it| *it < speed), speed);
    }
    let label = |speed: f64| match speed.is_finite() {
        true => format!("{}×", lang().number(speed, 2)),
        false => t!("play-fastest"),
    };
    speeds
        .into_iter()
        .map(|it| (write(it), label(it)))
        .collect()
}
