//! The round values that a slider steps through.

use super::{Field, Input, Name};
use crate::{Bytes, Period, lesson::magnitude};

/// How many times smaller and larger than its own value a field goes, unless a range is given.
const REACH: f64 = 20.0;
/// The most steps of an evenly divided range.
const STEPS: f64 = 100.0;
/// Ten round values for each power of ten, in tenths.
const DECADE: [u32; 10] = [10, 12, 15, 20, 25, 30, 40, 50, 60, 80];
const SIXTY: [u32; 13] = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 40, 50];

/// Positions run from 0 to [`Slider::last`].
#[derive(Clone, Debug, PartialEq)]
pub struct Slider {
    /// Each value as a count, bytes or seconds, and as it is typed. "No limit" is infinite.
    stops: Vec<(f64, String)>,
}

impl Slider {
    /// The ends are written as the field is, and either may be empty. The field's own value is
    /// always a stop. There is no slider for what is not an amount, or for a range with no room.
    pub fn new(field: &Field, from: &str, to: &str) -> Option<Self> {
        let is_amount = matches!(
            field.input,
            Input::Count | Input::Number | Input::Size | Input::Period
        );
        if !is_amount || field.spec.name == Name::Seed {
            return None;
        }
        let end = |text: &str| match text.trim() {
            "" => Some(None),
            text => magnitude(text).map(Some),
        };
        let (from, to) = match (end(from)?, end(to)?, usual_range(field)) {
            (Some(from), Some(to), _) => (from, to),
            (Some(from), None, usual) => (from, usual.1.max(from * REACH)),
            (None, Some(to), usual) => (usual.0.min(to / REACH), to),
            (None, None, usual) => usual,
        };
        let (from, to) = (from.max(field.spec.min), to.min(field.spec.max));
        let is_whole = matches!(field.input, Input::Count | Input::Size);
        let values = [from, to].into_iter().chain(between(field.input, from, to));
        let mut stops: Vec<_> = values
            .filter(|&it| (from..=to).contains(&it) && !(is_whole && it.fract() != 0.0))
            .filter(|&it| it > 0.0 || !zero_is_off(field.spec.name))
            .map(|it| (it, show(field.input, it)))
            .collect();
        stops.insert(0, (amount(field), field.value.clone()));
        stops.sort_by(|one, other| one.0.total_cmp(&other.0));
        stops.dedup_by_key(|it| it.0);
        (from < to && stops.len() > 1).then_some(Self { stops })
    }

    /// The same for a range such as `1..8`, `..4 GB` or nothing.
    pub fn within(field: &Field, range: &str) -> Option<Self> {
        let (from, to) = Self::ends(range)?;
        Self::new(field, from, to)
    }

    /// The two sides of `1..8`.
    pub fn ends(range: &str) -> Option<(&str, &str)> {
        match range.trim() {
            "" => Some(("", "")),
            range => (range.split_once("..")).map(|(from, to)| (from.trim(), to.trim())),
        }
    }

    pub fn last(&self) -> usize {
        self.stops.len() - 1
    }

    /// As it would be typed.
    pub fn value(&self, position: usize) -> &str {
        &self.stops[position.min(self.last())].1
    }

    /// The stop that is nearest to a field's value.
    pub fn position(&self, field: &Field) -> usize {
        self.nearest(amount(field))
    }

    pub fn nearest(&self, amount: f64) -> usize {
        let above = (self.stops.partition_point(|it| it.0 < amount)).min(self.last());
        let below = above.saturating_sub(1);
        match amount - self.stops[below].0 < self.stops[above].0 - amount {
            true => below,
            false => above,
        }
    }
}

fn zero_is_off(name: Name) -> bool {
    matches!(
        name,
        Name::ObjectThreshold | Name::SizeThreshold | Name::Expiration
    )
}

/// A limit that is off or unset is more than any.
fn amount(field: &Field) -> f64 {
    let amount = (field.magnitude).filter(|&it| it != 0.0 || !zero_is_off(field.spec.name));
    amount.unwrap_or(f64::INFINITY)
}

fn usual_range(field: &Field) -> (f64, f64) {
    let own = Some(amount(field)).filter(|it| it.is_finite() && *it > 0.0);
    let up_to = |most: f64| (1.0, most.max(2.0 * own.unwrap_or_default()));
    let (from, to) = match (field.spec.name, field.input, own) {
        _ if field.spec.max <= 2.0 => return (field.spec.min, field.spec.max),
        (Name::ScoreThreshold, ..) if own.is_none_or(|it| it <= 1.0) => return (0.0, 1.0),
        (Name::ConcurrentTasks | Name::MaxConcurrentTasks | Name::Nodes, ..) => return up_to(10.0),
        (Name::Threads | Name::Cores, ..) => return up_to(64.0),
        (_, _, Some(own)) => (own / REACH, own * REACH),
        (Name::Expiration, ..) => (1.0, 3_600.0),
        (_, Input::Period, _) => (0.0, 600.0),
        (Name::SizeThreshold, ..) => (Bytes::MB.0 as f64, 10.0 * Bytes::GB.0 as f64),
        (_, Input::Size, _) => (Bytes::KB.0 as f64, Bytes::GB.0 as f64),
        (Name::ObjectThreshold, ..) => (10.0, 100_000.0),
        _ => (1.0, 1_000.0),
    };
    let round = ladder(field.input);
    let below = round.iter().rfind(|&&it| it <= from);
    let above = round.iter().find(|&&it| it >= to);
    (*below.unwrap_or(&from), *above.unwrap_or(&to))
}

/// Even steps over a short range, and steps that grow with the value over a long one.
fn between(input: Input, from: f64, to: f64) -> Vec<f64> {
    let is_short = to <= REACH * from || (to <= STEPS && (from == 0.0 || input == Input::Count));
    if !is_short || !matches!(input, Input::Count | Input::Number) {
        let least = if from > 0.0 { from } else { to / 1e5 };
        return ladder(input)
            .into_iter()
            .filter(|&it| it >= least)
            .collect();
    }
    let least = if input == Input::Count { 0 } else { -6 };
    let mut steps = (least..18).flat_map(|power| [1, 2, 5].map(|digit| (digit, power)));
    let step = steps.find(|&(digit, power)| decimal(digit, power) * STEPS >= to - from);
    let (digit, power) = step.unwrap_or((1, 18));
    let first = (from / decimal(digit, power)) as u64;
    let multiples = (0..=STEPS as u64 + 1).map(|it| first.saturating_add(it).saturating_mul(digit));
    multiples.map(|it| decimal(it, power)).collect()
}

/// All the round values of a kind, in order.
fn ladder(input: Input) -> Vec<f64> {
    let decades = |powers: std::ops::Range<i32>| {
        powers.flat_map(|power| DECADE.map(|tenths| decimal(tenths.into(), power - 1)))
    };
    let sixty = |unit: f64| SIXTY.map(|it| f64::from(it) * unit);
    match input {
        Input::Count => decades(0..13).filter(|it| it.fract() == 0.0).collect(),
        Input::Size => (0..5)
            .flat_map(|power| decades(0..3).map(move |it| it * (1_u64 << (10 * power)) as f64))
            .filter(|it| it.fract() == 0.0)
            .collect(),
        Input::Period => decades(-5..0)
            .chain(sixty(1.0))
            .chain(sixty(60.0))
            .chain([1, 2, 3, 4, 6, 8, 12, 24, 48, 96, 168].map(|it| f64::from(it) * 3_600.0))
            .collect(),
        _ => decades(-4..13).collect(),
    }
}

/// `digits` times a power of ten, without the stray last digit that multiplying would leave.
fn decimal(digits: u64, power: i32) -> f64 {
    format!("{digits}e{power}").parse().unwrap_or_default()
}

fn show(input: Input, amount: f64) -> String {
    match input {
        Input::Size => Bytes(amount as u64).to_string(),
        Input::Period => Period::about(amount).to_string(),
        _ => amount.to_string(),
    }
}
