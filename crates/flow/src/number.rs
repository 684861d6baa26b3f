//! Numbers as people type them: `5 000`, `1.5`, `.5` and `1e3`.

use crate::{ValueError, cells::ungrouped};

/// Digits that stand further from the point than this are too many or too few to matter.
const MOST_DIGITS: usize = 40;
/// With more, a fraction times a week in nanoseconds would overflow.
const MOST_DECIMALS: usize = 18;

/// A number that is not negative, as its digits before and after the point.
pub(crate) struct Decimal {
    whole: String,
    fraction: String,
    exponent: i32,
}

impl Decimal {
    /// Reads the number that a text begins with, and returns what follows it.
    pub fn split(text: &str) -> Result<(Self, &str), ValueError> {
        let text = match text.trim() {
            "" => return Err(ValueError::Empty),
            text if text.starts_with('-') => return Err(ValueError::Negative),
            text if text.contains(',') => return Err(ValueError::Comma),
            text => text.strip_prefix('+').unwrap_or(text),
        };
        let (digits, rest) = leading(text, |it| it == '.' || it.is_whitespace());
        let digits = digits.trim_end();
        let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
        let whole = ungrouped(whole, ' ').unwrap_or_else(|| whole.into());
        let all = [&whole, fraction].concat();
        if all.is_empty() || !all.bytes().all(|it| it.is_ascii_digit()) {
            return Err(ValueError::NotANumber);
        }
        let exponent = rest.strip_prefix(['e', 'E']).and_then(|rest| {
            let (exponent, rest) = leading(rest, |it| it == '-' || it == '+');
            Some((exponent.parse().ok()?, rest))
        });
        let (exponent, rest) = exponent.unwrap_or((0, rest));
        let fraction = fraction.into();
        Ok((
            Self {
                whole,
                fraction,
                exponent,
            },
            rest,
        ))
    }

    /// Reads a text that is a number and nothing else.
    pub fn read(text: &str) -> Result<Self, ValueError> {
        match Self::split(text)? {
            (number, "") => Ok(number),
            _ => Err(ValueError::NotANumber),
        }
    }

    /// The digits before and after the point, once the exponent has moved it.
    fn parts(&self) -> (String, String) {
        let zeros = "0".repeat((self.exponent.unsigned_abs() as usize).min(MOST_DIGITS));
        let mut digits = [&zeros, &self.whole, &self.fraction, &zeros]
            .map(String::as_str)
            .concat();
        let shift = if self.exponent < 0 {
            0
        } else {
            2 * zeros.len()
        };
        let fraction = digits.split_off(self.whole.len() + shift);
        (digits, fraction)
    }

    /// The exact product, rounded down, or else the largest number there is.
    pub fn times(&self, scale: u128) -> u128 {
        let value = |digits: &str| {
            digits.bytes().fold(0u128, |sum, digit| {
                (sum.saturating_mul(10)).saturating_add(u128::from(digit - b'0'))
            })
        };
        let (whole, mut fraction) = self.parts();
        fraction.truncate(MOST_DECIMALS);
        let rest = value(&fraction) * scale / 10u128.pow(fraction.len() as u32);
        value(&whole).saturating_mul(scale).saturating_add(rest)
    }

    pub fn is_whole(&self) -> bool {
        self.parts().1.bytes().all(|it| it == b'0')
    }

    /// The nearest float, which may be infinite.
    pub fn float(&self) -> f64 {
        let text = format!("0{}.{}e{}", self.whole, self.fraction, self.exponent);
        text.parse().expect("these are digits")
    }
}

/// Splits a text after the digits, and the characters that `also` takes, with which it begins.
fn leading(text: &str, also: fn(char) -> bool) -> (&str, &str) {
    let end = text.find(|it: char| !it.is_ascii_digit() && !also(it));
    text.split_at(end.unwrap_or(text.len()))
}
