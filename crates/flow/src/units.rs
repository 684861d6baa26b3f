//! Sizes and periods in NiFi's syntax (`DataUnit`, `DurationFormat`).

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::number::Decimal;

/// Why a typed value was refused.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ValueError {
    Empty,
    NotANumber,
    NotWhole,
    /// A share above 1, most likely meant as a percentage.
    NotAFraction,
    Negative,
    /// `1,5` could be one and a half or a slip for fifteen. NiFi reads `1,5 GB` as 5 GB.
    Comma,
    SizeUnit,
    PeriodUnit,
    NotAChoice,
    NotACron,
    /// In the field's own unit: a count, bytes or seconds.
    TooSmall(f64),
    TooLarge(f64),
    /// The line of a table of rates, from 1.
    Line(u32),
    /// On this line of a table, a number such as `1,500` could be read in two ways.
    UnclearNumber(u32),
    NoSuchField,
}

impl ValueError {
    /// A stable word; the catalogues hold its sentence under `value-<code>`.
    pub fn code(self) -> &'static str {
        match self {
            Self::Empty => "empty",
            Self::NotANumber => "not-a-number",
            Self::NotWhole => "not-whole",
            Self::NotAFraction => "not-a-fraction",
            Self::Negative => "negative",
            Self::Comma => "comma",
            Self::SizeUnit => "size-unit",
            Self::PeriodUnit => "period-unit",
            Self::NotAChoice => "not-a-choice",
            Self::NotACron => "not-a-cron",
            Self::TooSmall(_) => "too-small",
            Self::TooLarge(_) => "too-large",
            Self::Line(_) => "line",
            Self::UnclearNumber(_) => "unclear-number",
            Self::NoSuchField => "no-such-field",
        }
    }

    /// The figure that its sentence names as `limit`, or 0.
    pub fn limit(self) -> f64 {
        match self {
            Self::TooSmall(limit) | Self::TooLarge(limit) => limit,
            Self::Line(line) | Self::UnclearNumber(line) => line.into(),
            _ => 0.0,
        }
    }
}

/// A data size. Units are powers of 1024.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bytes(pub u64);

/// A length of time, or a moment counted from the start of the run.
///
/// It is wider than the simulation's clock because `365000 days` is a real schedule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Period(u128);

/// A unit's size and its spellings. The first is the one written; the second, its plural.
type Unit = (u128, &'static [&'static str]);

const SIZE_UNITS: &[Unit] = &[
    (1 << 40, &["TB", "TB"]),
    (1 << 30, &["GB", "GB"]),
    (1 << 20, &["MB", "MB"]),
    (1 << 10, &["KB", "KB"]),
    (1, &["B", "B", "byte", "bytes"]),
];

const SECOND: u128 = 1_000_000_000;
const PERIOD_UNITS: &[Unit] = &[
    (604_800 * SECOND, &["week", "weeks", "w", "wk", "wks"]),
    (86_400 * SECOND, &["day", "days", "d"]),
    (3_600 * SECOND, &["hour", "hours", "h", "hr", "hrs"]),
    (60 * SECOND, &["min", "mins", "m", "minute", "minutes"]),
    (SECOND, &["sec", "sec", "s", "secs", "second", "seconds"]),
    (
        1_000_000,
        &["ms", "ms", "milli", "millis", "millisecond", "milliseconds"],
    ),
    (
        1,
        &["ns", "ns", "nano", "nanos", "nanosecond", "nanoseconds"],
    ),
];

impl Bytes {
    pub const KB: Self = Self(1 << 10);
    pub const MB: Self = Self(1 << 20);
    pub const GB: Self = Self(1 << 30);
}

impl Period {
    pub const ZERO: Self = Self(0);

    pub const fn from_nanos(nanos: u64) -> Self {
        Self(nanos as u128)
    }

    pub const fn from_micros(micros: u64) -> Self {
        Self(micros as u128 * 1_000)
    }

    pub const fn from_millis(millis: u64) -> Self {
        Self(millis as u128 * 1_000_000)
    }

    pub const fn from_secs(secs: u64) -> Self {
        Self(secs as u128 * SECOND)
    }

    /// To the microsecond, which is past what can be measured and reads well.
    pub fn about(secs: f64) -> Self {
        Self::from_micros((secs * 1e6 + 0.5) as u64)
    }

    /// Reads a period as a clock shows it: `01:30:00`, or `2 d 03:00:00`, where `day` may stand for
    /// the `d`. `5:30` could be hours or minutes, and is refused.
    pub fn from_clock(text: &str, day: &str) -> Option<Self> {
        let text = text.trim();
        let (days, time) = text.rsplit_once(char::is_whitespace).unwrap_or(("0", text));
        let (days, unit) = Decimal::split(days).ok()?;
        let is_day = ["", "d", "day", "days", day].contains(&unit.trim());
        let [hours, minutes, seconds] = time.split(':').collect::<Vec<_>>()[..] else {
            return None;
        };
        let part = |text, unit| Some(Decimal::read(text).ok()?.times(unit));
        let below_sixty = |text, unit| part(text, unit).filter(|it| *it < 60 * unit);
        let parts = [
            days.times(86_400 * SECOND),
            part(hours, 3_600 * SECOND)?,
            below_sixty(minutes, 60 * SECOND)?,
            below_sixty(seconds, SECOND)?,
        ];
        is_day.then(|| Self(parts.into_iter().fold(0, u128::saturating_add)))
    }

    /// Saturates at about 584 years.
    pub fn nanos(self) -> u64 {
        u64::try_from(self.0).unwrap_or(u64::MAX)
    }

    pub fn millis(self) -> u64 {
        self.nanos() / 1_000_000
    }

    pub fn secs(self) -> f64 {
        self.nanos() as f64 / 1e9
    }
}

/// Reads a number and a unit exactly, cutting off what is less than the smallest unit.
fn read(text: &str, units: &[Unit], bad_unit: ValueError) -> Result<u128, ValueError> {
    let (number, unit) = Decimal::split(text)?;
    let (scale, _) = units
        .iter()
        .find(|(_, names)| crate::choice::position(names, unit).is_ok())
        .ok_or(bad_unit)?;
    Ok(number.times(*scale))
}

/// Writes `value` in `unit` if that is exact with the given number of decimals.
fn exact(value: u128, (scale, names): &Unit, decimals: u32) -> Option<String> {
    let steps = 10u128.pow(decimals);
    let rest = value % scale * steps;
    rest.is_multiple_of(*scale).then(|| {
        let number = format!("{}.{:02$}", value / scale, rest / scale, decimals as usize);
        let number = number.trim_end_matches('0').trim_end_matches('.');
        format!("{number} {}", names[usize::from(value != *scale)])
    })
}

impl FromStr for Bytes {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let bytes = read(text, SIZE_UNITS, ValueError::SizeUnit)?;
        Ok(Self(u64::try_from(bytes).unwrap_or(u64::MAX)))
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = u128::from(self.0);
        let mut units = SIZE_UNITS.iter().filter(|unit| unit.0 <= bytes.max(1));
        out.write_str(
            &units
                .find_map(|unit| exact(bytes, unit, 2))
                .unwrap_or_default(),
        )
    }
}

impl FromStr for Period {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        read(text, PERIOD_UNITS, ValueError::PeriodUnit).map(Self)
    }
}

impl fmt::Display for Period {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [_, whole_units @ .., secs, millis, _] = PERIOD_UNITS else {
            return Err(fmt::Error);
        };
        let text = match self.0 {
            0 => exact(0, secs, 0),
            1..SECOND => exact(self.0, millis, 6),
            nanos => whole_units
                .iter()
                .find_map(|unit| exact(nanos, unit, 0))
                .or_else(|| exact(nanos, secs, 9)),
        };
        out.write_str(&text.unwrap_or_default())
    }
}

stored_as_text!(Bytes, { "type": "string", "description": "A size, such as \"1.5 GB\"" });
stored_as_text!(Period, { "type": "string", "description": "A period, such as \"30 sec\"" });
