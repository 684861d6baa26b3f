//! Formulas in braces, such as `{rate * 60}`, by which text and checks follow a learner's variant.

use std::collections::BTreeMap;

/// A variable's number, by its name.
pub type Values = BTreeMap<String, f64>;

/// Longer text in braces is no formula. This also bounds the depth of brackets.
const MAX_LENGTH: usize = 200;

pub(super) fn rounded(number: f64, places: usize) -> f64 {
    let rounded = format!("{number:.places$}").parse().unwrap_or(number);
    // Turns -0 into 0.
    rounded + 0.0
}

pub(super) fn is_name_part(char: char) -> bool {
    char.is_alphanumeric() || char == '_'
}

/// The text with each formula replaced by what `show` makes of its value, and whether all could be
/// worked out. NiFi's `${…}` and `#{…}`, and Markdown's code, are left alone.
pub(super) fn fill(text: &str, values: &Values, show: &dyn Fn(f64) -> String) -> (String, bool) {
    let (mut filled, mut is_whole, mut in_code) = (String::new(), true, false);
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('{') {
        filled += before;
        in_code ^= before.matches('`').count() % 2 == 1;
        let end = after.bytes().take(MAX_LENGTH).position(|it| it == b'}');
        let end = end.filter(|_| !in_code && !before.ends_with(['$', '#']));
        match end.and_then(|end| Some((end, evaluate(&after[..end], values)?))) {
            Some((end, value)) => {
                filled += &show(value);
                rest = &after[end + 1..];
            }
            None => {
                is_whole &= end.is_none();
                filled.push('{');
                rest = after;
            }
        }
    }
    (filled + rest, is_whole)
}

fn evaluate(formula: &str, values: &Values) -> Option<f64> {
    let mut reader = Reader(formula, values);
    let value = reader.sum()?;
    (reader.0.trim().is_empty() && value.is_finite()).then_some(value)
}

struct Reader<'a>(&'a str, &'a Values);

impl Reader<'_> {
    fn take(&mut self, sign: char) -> bool {
        let rest = self.0.trim_start().strip_prefix(sign);
        rest.map(|rest| self.0 = rest).is_some()
    }

    fn sum(&mut self) -> Option<f64> {
        let mut value = self.product()?;
        loop {
            if self.take('+') {
                value += self.product()?;
            } else if self.take('-') {
                value -= self.product()?;
            } else {
                return Some(value);
            }
        }
    }

    fn product(&mut self) -> Option<f64> {
        let mut value = self.factor()?;
        loop {
            if self.take('*') {
                value *= self.factor()?;
            } else if self.take('/') {
                value /= self.factor()?;
            } else {
                return Some(value);
            }
        }
    }

    fn factor(&mut self) -> Option<f64> {
        if self.take('-') {
            return Some(-self.factor()?);
        }
        let text = self.0.trim_start();
        let end = text.find(|it| !is_name_part(it) && it != '.');
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        self.0 = rest;
        if !self.take('(') {
            return self.1.get(word).copied().or_else(|| word.parse().ok());
        }
        let inner = self.sum().filter(|_| self.take(')'))?;
        // 0.1 * 30 is a hair above 3, and must not be rounded up to 4.
        let settled = rounded(inner, 9);
        match word {
            "" => Some(inner),
            "round" => Some(settled.round()),
            "ceil" => Some(settled.ceil()),
            "floor" => Some(settled.floor()),
            _ => None,
        }
    }
}
