//! Reading the options that the page's address and a figure's attributes share.

/// In simulated seconds a second, for a flow that has no speed of its own.
pub const USUAL_SPEED: f64 = 10.0;

/// Anything is yes that does not say no, so that an attribute needs no value.
pub fn flag(text: &str) -> bool {
    !["0", "false", "no", "off"].contains(&text.to_ascii_lowercase().as_str())
}

/// Simulated seconds a second. Infinite for as fast as possible.
pub fn speed(text: &str) -> Option<f64> {
    match text.to_ascii_lowercase().as_str() {
        "max" => Some(f64::INFINITY),
        number => (number.trim_end_matches('x').parse().ok()).filter(|it| *it > 0.0),
    }
}
