//! Writing an expression as Spring takes it.

use super::{Cron, DayRule, Values};

impl Cron {
    /// The expression for NiFi 2.x, which has no years, and no `L-3W`.
    pub fn to_spring(&self) -> String {
        let days = |rules: &[DayRule], every: &str| {
            let items: Vec<String> = rules.iter().map(|rule| rule.to_spring()).collect();
            if items.iter().any(|it| it == "*") {
                every.into()
            } else {
                items.join(",")
            }
        };
        let weekdays = days(&self.days_of_week, "?");
        [
            self.seconds.to_spring(0, 59),
            self.minutes.to_spring(0, 59),
            self.hours.to_spring(0, 23),
            days(&self.days_of_month, if weekdays == "?" { "*" } else { "?" }),
            self.months.to_spring(1, 12),
            weekdays,
        ]
        .join(" ")
    }

    /// Whether [`Self::to_spring`] fires at the same times.
    pub fn fits_spring(&self) -> bool {
        let shifted = |rule: &DayRule| matches!(rule, DayRule::WorkdayNearLast(1..));
        self.years.is_empty() && !self.days_of_month.iter().any(shifted)
    }
}

impl DayRule {
    fn to_spring(self) -> String {
        match self {
            Self::Dates(dates) => dates.to_spring(1, 31),
            Self::BeforeLast(0) => "L".into(),
            Self::WorkdayNearLast(0) => "LW".into(),
            Self::BeforeLast(days) | Self::WorkdayNearLast(days) => format!("L-{days}"),
            Self::WorkdayNear(day) => format!("{day}W"),
            // A step from 0 would take in 7, which is Sunday again.
            Self::Weekdays(weekdays) if weekdays.0 != 0x7f => weekdays.ranges(),
            Self::Weekdays(_) => "*".into(),
            Self::Last(weekday) => format!("{weekday}L"),
            Self::Nth(weekday, week) => format!("{weekday}#{week}"),
        }
    }
}

impl Values {
    fn to_spring(self, least: u32, most: u32) -> String {
        let values: Vec<u32> = self.from(0).collect();
        let steps = |first: u32, step: u32| (first..=most).step_by(step as usize).eq(self.from(0));
        match values[..] {
            _ if steps(least, 1) => "*".into(),
            [first, second, _, ..] if second > first + 1 && steps(first, second - first) => {
                format!("{first}/{}", second - first)
            }
            _ => self.ranges(),
        }
    }

    fn ranges(self) -> String {
        let values: Vec<u32> = self.from(0).collect();
        let ranges = values.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
            [first, .., last] => format!("{first}-{last}"),
            _ => run[0].to_string(),
        });
        ranges.collect::<Vec<_>>().join(",")
    }
}
