//! CRON expressions in NiFi's two dialects, read in UTC.
//!
//! The rules are those of Quartz's and Spring's `CronExpression`, of which no library has both.

mod parse;
mod write;

use chrono::{DateTime, Datelike, NaiveDate};

const DAY: i64 = 86_400;
/// Within so many years, every date falls on every day of the week.
const CALENDAR_CYCLE: usize = 41;
const LAST_YEAR: u32 = 9_999;

choice! {
    /// Which library NiFi parses CRON with.
    CronDialect {
        /// NiFi 2.x: six fields, and Sunday is 0 or 7.
        Spring = "SPRING",
        /// NiFi 1.x: an optional year, ranges that wrap round, and Sunday is 1.
        Quartz = "QUARTZ",
    }
}

/// A parsed expression.
#[derive(Clone, Debug, PartialEq)]
pub struct Cron {
    seconds: Values,
    minutes: Values,
    hours: Values,
    /// A date has to meet one rule of each of the two lists.
    days_of_month: Vec<DayRule>,
    days_of_week: Vec<DayRule>,
    months: Values,
    /// With none, every year.
    years: Vec<Span>,
}

/// A set of numbers below 64, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Values(u64);

/// `first-last/step`.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Span {
    first: u32,
    last: u32,
    step: u32,
}

/// Days of the week count from Sunday, which is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
enum DayRule {
    Dates(Values),
    /// `L` and `L-3`.
    BeforeLast(u32),
    /// `15W`: the nearest Monday to Friday within the month.
    WorkdayNear(u32),
    /// `LW` and `L-3W`.
    WorkdayNearLast(u32),
    Weekdays(Values),
    /// `FRIL`.
    Last(u32),
    /// `FRI#2`.
    Nth(u32, u32),
}

impl Values {
    fn has(self, value: u32) -> bool {
        self.0 >> value & 1 == 1
    }

    fn from(self, least: u32) -> impl Iterator<Item = u32> {
        (least..u64::BITS).filter(move |&value| self.has(value))
    }
}

impl Span {
    fn has(self, value: u32) -> bool {
        (self.first..=self.last).contains(&value) && (value - self.first).is_multiple_of(self.step)
    }
}

impl DayRule {
    fn holds(self, date: NaiveDate) -> bool {
        let (day, length) = (date.day(), u32::from(date.num_days_in_month()));
        let weekday = date.weekday().num_days_from_sunday();
        let is_workday_near = |wanted: u32| {
            (1..=length).contains(&wanted)
                && day
                    == match (weekday + 35 + wanted - day) % 7 {
                        6 if wanted == 1 => 3,
                        6 => wanted - 1,
                        0 if wanted == length => wanted - 2,
                        0 => wanted + 1,
                        _ => wanted,
                    }
        };
        match self {
            Self::Dates(dates) => dates.has(day),
            Self::BeforeLast(days) => length - day == days,
            Self::WorkdayNear(wanted) => is_workday_near(wanted),
            Self::WorkdayNearLast(days) => is_workday_near(length.saturating_sub(days)),
            Self::Weekdays(weekdays) => weekdays.has(weekday),
            Self::Last(wanted) => weekday == wanted && day + 7 > length,
            Self::Nth(wanted, week) => weekday == wanted && day.div_ceil(7) == week,
        }
    }
}

impl Cron {
    /// The first firing later than `second`. Both count from the Unix epoch.
    pub fn next_after(&self, second: i64) -> Option<i64> {
        let from = second.checked_add(1)?;
        let today = DateTime::from_timestamp(from, 0)?.date_naive();
        self.dates_from(today).find_map(|date| {
            let days = (date - today).num_days();
            let earliest = if days == 0 { from.rem_euclid(DAY) } else { 0 };
            let time = self.time_from(earliest as u32)?;
            Some((from.div_euclid(DAY) + days) * DAY + i64::from(time))
        })
    }

    /// It ends, as people switch a schedule off with `0 0 0 31 2 ?`.
    fn dates_from(&self, first: NaiveDate) -> impl Iterator<Item = NaiveDate> {
        let first_year = u32::try_from(first.year()).unwrap_or(0);
        let months = (first_year..=LAST_YEAR)
            .filter(|&year| self.years.is_empty() || self.years.iter().any(|it| it.has(year)))
            .take(CALENDAR_CYCLE)
            .flat_map(move |year| {
                let least = if year == first_year { first.month() } else { 1 };
                self.months.from(least).map(move |month| (year, month))
            });
        let dates = months.flat_map(move |(year, month)| {
            let is_first = (year, month) == (first_year, first.month());
            let days = if is_first { first.day() } else { 1 }..=31;
            days.filter_map(move |day| NaiveDate::from_ymd_opt(year as i32, month, day))
        });
        dates.filter(|&date| {
            [&self.days_of_month, &self.days_of_week]
                .iter()
                .all(|rules| rules.iter().any(|rule| rule.holds(date)))
        })
    }

    /// The first firing of a day at or after a second of it.
    fn time_from(&self, earliest: u32) -> Option<u32> {
        let hours = self.hours.from(earliest / 3_600).map(|hour| hour * 3_600);
        let mut minutes = hours.flat_map(|start| {
            let minutes = self.minutes.from(earliest.saturating_sub(start) / 60);
            minutes.map(move |minute| start + minute * 60)
        });
        minutes.find_map(|start| {
            let second = self.seconds.from(earliest.saturating_sub(start)).next()?;
            Some(start + second)
        })
    }
}
