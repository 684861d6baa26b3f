//! CRON expressions in NiFi's two dialects, read in UTC.

use chrono::{DateTime, Datelike, NaiveDate};
use croner::{
    Weekday, YEAR_UPPER_LIMIT,
    parser::{CronParser, Seconds, Year},
};

use crate::ValueError;

/// Within so many years, every date falls on every day of the week.
const CALENDAR_CYCLE: usize = 41;

choice! {
    /// Which library NiFi parses CRON with.
    CronDialect {
        /// NiFi 2.x: six fields, and Sunday is 0 or 7.
        Spring = "SPRING",
        /// NiFi 1.x: an optional year, and Sunday is 1.
        Quartz = "QUARTZ",
    }
}

/// A parsed expression.
#[derive(Clone, Debug)]
pub struct Cron(croner::Cron);

impl Cron {
    pub fn parse(expression: &str, dialect: CronDialect) -> Result<Self, ValueError> {
        let quartz = dialect == CronDialect::Quartz;
        CronParser::builder()
            .seconds(Seconds::Required)
            .year(if quartz {
                Year::Optional
            } else {
                Year::Disallowed
            })
            .alternative_weekdays(quartz)
            .dom_and_dow(true)
            .sloppy_ranges(true)
            .build()
            .parse(expression.trim())
            .map(Self)
            .map_err(|_| ValueError::NotACron)
    }

    /// The first firing later than `second`. Both count from the Unix epoch.
    pub fn next_after(&self, second: i64) -> Option<i64> {
        let from = DateTime::from_timestamp(second, 0)?.naive_utc();
        if !self.has_day_from(from.year()) {
            return None;
        }
        let next = self.0.find_next_occurrence(&from, false).ok()?;
        Some(next.and_utc().timestamp())
    }

    /// People switch a schedule off with `0 0 0 31 2 ?`, for which the library searches millennia.
    fn has_day_from(&self, year: i32) -> bool {
        let pattern = &self.0.pattern;
        let has_day = |year, month| {
            (1..=31)
                .filter_map(|day| NaiveDate::from_ymd_opt(year, month, day))
                .any(|date| {
                    let weekday =
                        Weekday::from_days_from_sunday(date.weekday().num_days_from_sunday());
                    pattern
                        .day_match(year, month, date.day(), weekday)
                        .unwrap_or(false)
                })
        };
        let months = || (1..=12).filter(|&it| pattern.month_match(it).unwrap_or(false));
        (year..YEAR_UPPER_LIMIT)
            .filter(|&it| pattern.year_match(it).unwrap_or(false))
            .take(CALENDAR_CYCLE)
            .any(|year| months().any(|month| has_day(year, month)))
    }
}
