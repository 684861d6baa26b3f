//! The fields that say where a router's FlowFiles go.

use super::{Input, Name, Section, Spec, Value, Visitor};
use crate::{Figure, ValueError, Workload};

/// Shares are kept to a millionth, so their sum can be off by a few of those.
const STEPS: f64 = 1e6;
const WHOLE: f64 = 1.0 + 10.0 / STEPS;

const fn spec(name: Name) -> Spec {
    Spec::new(Section::Workload, name).of(Figure::Routing)
}

/// DistributeLoad's weights, which stand each by itself.
pub(super) fn weights(it: &mut Workload, before: &[(String, f64)], to: &mut Visitor) {
    let mut after = before.to_vec();
    for (name, weight) in &mut after {
        to.item(spec(Name::Weight).range(0.0, 1_000.0), name, weight);
    }
    keep(it, before, after);
}

/// Unless copies have been asked for, the shares add up to 1, and so setting one moves the others.
pub(super) fn shares(it: &mut Workload, before: &[(String, f64)], to: &mut Visitor) {
    let mut after = before.to_vec();
    let copied = it.copies || sum(before) > WHOLE;
    for (name, share) in &mut after {
        match copied {
            true => to.item(spec(Name::Share).range(0.0, 1_000.0), name, share),
            false => to.item(
                spec(Name::Share).range(0.0, 1.0),
                name,
                &mut Fraction(share),
            ),
        }
    }
    let mut copies = copied;
    to.field(Spec::new(Section::Workload, Name::Copies), &mut copies);
    let set = (before.iter().zip(&after)).position(|(was, is)| was != is);

    match set {
        Some(at) if !copied => {
            // Those below give way first, so that a column typed from the top stays as it was typed.
            let left = 1.0 - after[at].1;
            let (above, rest) = after.split_at_mut(at);
            let below = &mut rest[1..];
            let room = if below.is_empty() {
                0.0
            } else {
                (left - sum(above)).max(0.0)
            };
            scale(below, room);
            scale(above, left - room);
        }
        None if copied && !copies => scale(&mut after, 1.0),
        _ => {}
    }
    if set.is_some() || copies != copied {
        it.copies = copies;
    }
    keep(it, before, after);
}

fn keep(it: &mut Workload, before: &[(String, f64)], after: Vec<(String, f64)>) {
    if after != before {
        it.shares = after.into_iter().collect();
    }
}

fn sum(shares: &[(String, f64)]) -> f64 {
    shares.iter().map(|it| it.1).sum()
}

/// Makes them add up to `whole`, in their proportions. If they have none, the first gets it all.
fn scale(shares: &mut [(String, f64)], whole: f64) {
    let sum = sum(shares);
    let mut left = (whole * STEPS).round();
    for (_, share) in shares.iter_mut().filter(|_| sum > 0.0) {
        let steps = (*share / sum * whole * STEPS).round().min(left);
        (*share, left) = (steps / STEPS, left - steps);
    }
    if let Some((_, first)) = shares.first_mut().filter(|_| sum == 0.0) {
        *first = left / STEPS;
    }
}

/// A part of 1, which may be typed as a percentage.
pub(super) struct Fraction<'a>(pub &'a mut f64);

impl Value for Fraction<'_> {
    fn input(&self) -> Input {
        Input::Number
    }

    fn show(&self) -> String {
        self.0.show()
    }

    fn read(&mut self, text: &str) -> Result<(), ValueError> {
        let percent = text.trim().strip_suffix('%');
        let mut number = 0.0;
        number.read(percent.unwrap_or(text))?;
        let fraction = percent.map_or(number, |_| (number * STEPS).round() / (100.0 * STEPS));
        if fraction > 1.0 {
            return Err(ValueError::NotAFraction);
        }
        *self.0 = fraction;
        Ok(())
    }

    fn magnitude(&self) -> Option<f64> {
        Some(*self.0)
    }
}
