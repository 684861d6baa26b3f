//! Reading an expression. All that either library takes is read, and a little more.

use super::{Cron, CronDialect, DayRule, LAST_YEAR, Span, Values};
use crate::ValueError;

const MAX_LENGTH: usize = 1_000;

/// Spring's shorthands.
const MACROS: [(&str, &str); 7] = [
    ("@YEARLY", "0 0 0 1 1 *"),
    ("@ANNUALLY", "0 0 0 1 1 *"),
    ("@MONTHLY", "0 0 0 1 * *"),
    ("@WEEKLY", "0 0 0 * * SUN"),
    ("@DAILY", "0 0 0 * * *"),
    ("@MIDNIGHT", "0 0 0 * * *"),
    ("@HOURLY", "0 0 * * * *"),
];
const MONTHS: &str =
    "JANUARY FEBRUARY MARCH APRIL MAY JUNE JULY AUGUST SEPTEMBER OCTOBER NOVEMBER DECEMBER";
const FROM_SUNDAY: &str = "SUNDAY MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY";
const FROM_MONDAY: &str = "MONDAY TUESDAY WEDNESDAY THURSDAY FRIDAY SATURDAY SUNDAY";

/// What one field of an expression may hold.
#[derive(Clone, Copy)]
struct Field {
    least: u32,
    most: u32,
    /// The names of the values from 1 on.
    names: &'static str,
    quartz: bool,
}

impl Cron {
    pub fn parse(expression: &str, dialect: CronDialect) -> Result<Self, ValueError> {
        let text = expression.trim().to_ascii_uppercase();
        let shorthand = MACROS.iter().find(|it| it.0 == text);
        let text = shorthand.map_or(text.as_str(), |it| it.1);
        let cron = (text.len() < MAX_LENGTH).then(|| read(text, dialect == CronDialect::Quartz));
        cron.flatten().ok_or(ValueError::NotACron)
    }
}

fn read(text: &str, quartz: bool) -> Option<Cron> {
    let field = |least, most, names| Field {
        least,
        most,
        names,
        quartz,
    };
    let texts: Vec<&str> = text.split_whitespace().collect();
    let ([seconds, minutes, hours, dates, months, weekdays], rest) = texts.split_first_chunk()?;
    let years = match rest {
        [] => Vec::new(),
        // Quartz looks no further than the year.
        [years, more @ ..] if quartz && more.iter().all(|it| ["*", "?"].contains(it)) => {
            field(1_970, LAST_YEAR, "").years(years)?
        }
        _ => return None,
    };
    let week = field(1, 7, if quartz { FROM_SUNDAY } else { FROM_MONDAY });
    Some(Cron {
        seconds: field(0, 59, "").values(seconds)?,
        minutes: field(0, 59, "").values(minutes)?,
        hours: field(0, 23, "").values(hours)?,
        days_of_month: list(dates, |item| field(1, 31, "").day_of_month(item))?,
        days_of_week: list(weekdays, |item| week.day_of_week(item))?,
        months: field(1, 12, MONTHS).values(months)?,
        years,
    })
}

fn list<T>(text: &str, item: impl Fn(&str) -> Option<T>) -> Option<Vec<T>> {
    let items = text.split(',').filter(|it| !it.is_empty());
    let items: Vec<T> = items.map(item).collect::<Option<_>>()?;
    (!items.is_empty()).then_some(items)
}

impl Field {
    fn is_spring_week(self) -> bool {
        self.names == FROM_MONDAY
    }

    /// A number, or three or more letters of a name.
    fn value(self, text: &str) -> Option<u32> {
        let mut names = (1..).zip(self.names.split_whitespace());
        let named = names.find(|(_, name)| text.len() >= 3 && name.starts_with(text));
        let value = named.map(|it| it.0).or(text.parse().ok())?;
        let least = if self.is_spring_week() { 0 } else { self.least };
        (least..=self.most).contains(&value).then_some(value)
    }

    /// Where Quartz lets a 0 through in a field that starts at 1, it wraps round to the last value.
    fn wrapping_value(self, text: &str) -> Option<u32> {
        let wraps = self.quartz && self.least == 1 && text == "0";
        wraps.then_some(self.most).or(self.value(text))
    }

    /// Its end is before its start if it wraps round.
    fn span(self, item: &str) -> Option<Span> {
        let (range, step) = match item.split_once('/') {
            Some((range, step)) => (range, Some(step.parse::<u32>().ok()?)),
            None => (item, None),
        };
        // Quartz does not look for a step after a name.
        let named = range.starts_with(|it: char| it.is_ascii_alphabetic());
        let step = step.filter(|_| !(self.quartz && named));
        let (first, last) = match range.split_once('-') {
            _ if ["*", "?", ""].contains(&range) => (self.least, self.most),
            // Nor for a range after more than three letters.
            Some((first, last)) if self.quartz && named && first.len() > 3 => {
                self.value(last)?;
                (self.value(first)?, self.value(first)?)
            }
            Some((first, last)) => match self.value(first)? {
                7 if self.is_spring_week() => (0, self.value(last)?),
                first => (first, self.wrapping_value(last)?),
            },
            None => {
                let first = self.value(range)?;
                (first, step.map_or(first, |_| self.most))
            }
        };
        // To Quartz, a step of 0 goes nowhere from a number, and is 1 after `*`.
        let (last, step) = match step {
            Some(0) if !self.quartz => return None,
            Some(0) if range.starts_with(|it: char| it.is_ascii_digit()) => (first, 1),
            step => (last, step.unwrap_or(1).max(1)),
        };
        (self.quartz || first <= last).then_some(Span { first, last, step })
    }

    fn values(self, text: &str) -> Option<Values> {
        let size = self.most - self.least + 1;
        let spans = list(text, |item| self.span(item))?;
        let values = spans.into_iter().flat_map(|Span { first, last, step }| {
            let last = if last < first { last + size } else { last };
            (first..=last).step_by(step as usize)
        });
        let wrapped = values.map(|it| if it > self.most { it - size } else { it });
        Some(Values(wrapped.fold(0, |bits, value| bits | 1 << value)))
    }

    fn years(self, text: &str) -> Option<Vec<Span>> {
        if text == "*" {
            return Some(Vec::new());
        }
        // Quartz takes a year of any size, which then never comes.
        list(text, |item| {
            let any = Self { least: 0, ..self };
            let span = self.span(item).or_else(|| any.span(item))?;
            (span.first <= span.last).then_some(span)
        })
    }

    fn day_of_month(self, item: &str) -> Option<DayRule> {
        let workday = item.strip_suffix('W');
        let Some(offset) = workday.unwrap_or(item).strip_prefix('L') else {
            return match workday {
                Some(day) => self.value(day).map(DayRule::WorkdayNear),
                None => self.values(item).map(DayRule::Dates),
            };
        };
        let days = match offset {
            "" => 0,
            _ => offset.strip_prefix('-')?.parse().ok()?,
        };
        Some(match workday {
            Some(_) => DayRule::WorkdayNearLast(days),
            None => DayRule::BeforeLast(days),
        })
    }

    fn day_of_week(self, item: &str) -> Option<DayRule> {
        let from_sunday = |value: u32| (value - u32::from(self.quartz)) % 7;
        if let Some((day, week)) = item.split_once('#') {
            let week = week.parse().ok().filter(|&it| it > 0)?;
            return Some(DayRule::Nth(from_sunday(self.wrapping_value(day)?), week));
        }
        let values = match item.strip_suffix('L') {
            // The last day of the week.
            Some("") if self.quartz => self.values("SAT")?,
            Some(day) => return self.value(day).map(from_sunday).map(DayRule::Last),
            None => self.values(item)?,
        };
        let weekdays = values.from(0).map(from_sunday);
        let bits = weekdays.fold(0, |bits, weekday| bits | 1 << weekday);
        Some(DayRule::Weekdays(Values(bits)))
    }
}
