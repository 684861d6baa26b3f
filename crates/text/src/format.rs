//! Figures as people read them. Counts, sizes and Tasks/Time follow NiFi's `FormatUtils`.

use std::time::Duration;

use crate::{Lang, tr};

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

const SIZE_UNITS: [(u64, &str); 4] = [
    (1 << 40, "unit-terabytes"),
    (1 << 30, "unit-gigabytes"),
    (1 << 20, "unit-megabytes"),
    (1 << 10, "unit-kilobytes"),
];

const TIME_UNITS: [(u64, &str); 4] = [
    (DAY, "unit-days"),
    (HOUR, "unit-hours"),
    (MINUTE, "unit-minutes"),
    (1, "unit-seconds"),
];

const RATE_UNITS: [(u64, &str); 4] = [
    (1, "unit-per-second"),
    (MINUTE, "unit-per-minute"),
    (HOUR, "unit-per-hour"),
    (DAY, "unit-per-day"),
];

impl Lang {
    /// `10,000`
    pub fn count(self, count: u64) -> String {
        self.grouped(&count.to_string())
    }

    /// `1,234.5`, with at most that many decimals and no trailing zeros.
    pub fn number(self, value: f64, decimals: usize) -> String {
        if !value.is_finite() {
            return "—".to_owned();
        }
        let digits = format!("{:.decimals$}", value.abs());
        let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
        let fraction = fraction.trim_end_matches('0');

        let mut text = self.grouped(whole);
        if !fraction.is_empty() {
            text.push(self.separators().1);
            text.push_str(fraction);
        }
        if value < 0.0 && text != "0" {
            text.insert(0, '-');
        }
        text
    }

    /// `1.5 KB`. As in NiFi, a unit is used only strictly above one of it: 1024 is `1,024 bytes`.
    pub fn size(self, bytes: u64) -> String {
        self.size_from(bytes, 1, &|it| self.number(it, 2))
    }

    /// `1 GB` and `391 MB`, where NiFi has `1,024 MB` and `390.63 MB`.
    pub fn brief_size(self, bytes: u64) -> String {
        self.size_from(bytes, 0, &|it| self.brief(it))
    }

    /// In the largest unit that `bytes` exceeds by `margin`.
    fn size_from(self, bytes: u64, margin: u64, digits: &dyn Fn(f64) -> String) -> String {
        match SIZE_UNITS
            .into_iter()
            .find(|(unit, _)| bytes >= unit + margin)
        {
            Some((unit, key)) => tr!(self, key, n = digits(bytes as f64 / unit as f64)),
            None => tr!(self, "unit-bytes", n = bytes),
        }
    }

    /// `10,000 (9.77 MB)`, as in Queued, In and Out.
    pub fn pair(self, count: u64, bytes: u64) -> String {
        format!("{} ({})", self.count(count), self.size(bytes))
    }

    /// `0 bytes / 1.5 KB`
    pub fn read_write(self, read: u64, written: u64) -> String {
        format!("{} / {}", self.size(read), self.size(written))
    }

    /// `1,234 / 00:00:01.250`
    pub fn tasks_time(self, tasks: u64, time: Duration) -> String {
        let (tasks, clock) = (self.count(tasks), hours_minutes_seconds(time.as_secs()));
        format!("{tasks} / {clock}.{:03}", time.subsec_millis())
    }

    /// `00:05:30`, and `2 d 03:00:00` after the first day.
    pub fn clock(self, elapsed: Duration) -> String {
        let seconds = elapsed.as_secs();
        let time = hours_minutes_seconds(seconds % DAY);
        match seconds / DAY {
            0 => time,
            days => format!("{} {time}", tr!(self, "unit-days", n = days)),
        }
    }

    /// `250 ms`, `1.5 s`, `2 min 30 s`, `3 d 4 h`: rounded to the two largest units.
    pub fn duration(self, span: Duration) -> String {
        let seconds = span.as_secs_f64();
        if seconds > 0.0 && seconds < 0.9995 {
            return tr!(self, "unit-milliseconds", n = self.brief(seconds * 1e3));
        }
        if seconds < 10.0 {
            return tr!(self, "unit-seconds", n = self.brief(seconds));
        }

        let precision = match span.as_secs() {
            DAY.. => HOUR,
            HOUR.. => MINUTE,
            _ => 1,
        };
        let mut left = ((seconds / precision as f64).round() as u64).saturating_mul(precision);
        let mut parts = Vec::new();
        for (unit, key) in TIME_UNITS {
            if left >= unit {
                parts.push(tr!(self, key, n = left / unit));
                left %= unit;
            }
        }
        parts.join(" ")
    }

    /// `1,250/s`, or `30/min` and so on for less than one a second.
    pub fn rate(self, per_second: f64) -> String {
        let reaches_one = |(unit, _): &(u64, &str)| per_second.abs() * *unit as f64 >= 0.9995;
        let (unit, key) = match RATE_UNITS.into_iter().find(reaches_one) {
            Some(unit) => unit,
            None if per_second == 0.0 => RATE_UNITS[0],
            None => RATE_UNITS[RATE_UNITS.len() - 1],
        };
        tr!(self, key, n = self.brief(per_second * unit as f64))
    }

    /// `61%` for 61, with at most one decimal.
    pub fn percent(self, percent: f64) -> String {
        tr!(self, "unit-percent", n = self.number(percent, 1))
    }

    /// About three significant digits, without dropping any whole ones.
    pub fn brief(self, value: f64) -> String {
        let decimals = match value.abs() {
            100.0.. => 0,
            10.0.. => 1,
            0.1.. => 2,
            _ => 4,
        };
        self.number(value, decimals)
    }

    /// The marks between thousands and before decimals.
    fn separators(self) -> (char, char) {
        match self {
            Lang::En => (',', '.'),
            Lang::Ru => ('\u{a0}', ','),
        }
    }

    fn grouped(self, digits: &str) -> String {
        let mut text = String::with_capacity(digits.len() * 2);
        for (index, digit) in digits.chars().enumerate() {
            if index > 0 && (digits.len() - index).is_multiple_of(3) {
                text.push(self.separators().0);
            }
            text.push(digit);
        }
        text
    }
}

fn hours_minutes_seconds(seconds: u64) -> String {
    let (hours, minutes) = (seconds / HOUR, seconds % HOUR / MINUTE);
    format!("{hours:02}:{minutes:02}:{:02}", seconds % MINUTE)
}
