//! A table's column of times: numbers, periods, times of day or dates.

use chrono::{DateTime, NaiveDateTime, NaiveTime, Timelike};
use headroom_flow::{Period, cells::Marks};
use headroom_forecast::Millis;

use super::history::LATEST;

const DAY: f64 = 86_400_000.0;

pub(super) enum TimeError {
    /// In the row at this index.
    Unreadable(usize),
    AmbiguousDate,
}

const DATES: [&str; 7] = [
    "%d %b %Y ",
    "%Y-%m-%dT",
    "%Y-%m-%d ",
    "%Y/%m/%d ",
    "%d.%m.%Y ",
    "%m/%d/%Y ",
    "%d/%m/%Y ",
];
const CLOCKS: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];

/// A date in one order of day and month. Without a zone it is taken as UTC.
fn date(text: &str, order: &str) -> Option<f64> {
    let text = text.trim_end_matches(" UTC");
    let local = |clock| NaiveDateTime::parse_from_str(text, &format!("{order}{clock}")).ok();
    let zoned = || {
        text.parse::<DateTime<chrono::FixedOffset>>()
            .ok()
            .map(|time| time.naive_utc())
    };
    Some(
        CLOCKS
            .into_iter()
            .find_map(local)
            .or_else(zoned)?
            .and_utc()
            .timestamp_millis() as f64,
    )
}

/// The time of a snapshot in a reply. NiFi writes milliseconds, but a script in between may have
/// made seconds or a date of them.
pub(crate) fn instant(text: &str) -> Option<Millis> {
    let millis = match text.parse::<f64>() {
        Ok(seconds) if (1e9..1e11).contains(&seconds) => seconds * 1e3,
        Ok(millis) => millis,
        Err(_) => date(text, DATES[1]).or_else(|| date(text, DATES[2]))?,
    };
    Some(millis.clamp(0.0, LATEST) as Millis)
}

/// One way of reading must fit the whole column. `unit` is the seconds in a bare number.
pub(super) fn read(cells: &[&str], unit: f64) -> Result<Vec<Millis>, TimeError> {
    let all = |read: &dyn Fn(&str) -> Option<f64>| -> Result<Vec<f64>, usize> {
        let time = |at: usize| {
            read(cells[at])
                .filter(|time| (0.0..=LATEST).contains(time))
                .ok_or(at)
        };
        (0..cells.len()).map(time).collect()
    };
    let marks = Marks::of(&mut cells.iter().copied());
    let number = |text: &str| marks.read(text).ok();
    // From 1973 on, an instant in milliseconds is larger than any in seconds.
    let epoch_millis = number(cells[0]).is_some_and(|first| first > 1e11);
    let unit = if epoch_millis { 1.0 } else { unit * 1e3 };
    let clock = |text: &str| {
        let time = CLOCKS
            .into_iter()
            .find_map(|clock| NaiveTime::parse_from_str(text, clock).ok())?;
        Some(f64::from(time.num_seconds_from_midnight()) * 1e3 + f64::from(time.nanosecond()) / 1e6)
    };

    let mut readings = vec![
        all(&|text| Some(number(text)? * unit)).map(from_spreadsheet),
        all(&|text| Some(text.parse::<Period>().ok()?.millis() as f64)),
        all(&clock).map(past_midnight),
    ];
    readings.extend(DATES.map(|order| all(&|text| date(text, order))));
    let mut fitting = readings.iter().flatten();
    let Some(times) = fitting.next() else {
        let stops = readings.iter().filter_map(|it| it.as_ref().err().copied());
        return Err(TimeError::Unreadable(stops.max().unwrap_or(0)));
    };
    if fitting.any(|other| other != times) {
        return Err(TimeError::AmbiguousDate);
    }
    Ok(times.iter().map(|time| (time + 0.5) as Millis).collect())
}

/// Times of day start again at midnight.
fn past_midnight(mut times: Vec<f64>) -> Vec<f64> {
    for at in 1..times.len() {
        times[at] += DAY * ((times[at - 1] - times[at]) / DAY).round();
    }
    times
}

/// A spreadsheet's dates are days since 1899. Read as seconds, they would be under one apart.
fn from_spreadsheet(mut times: Vec<f64>) -> Vec<f64> {
    const UNIX_EPOCH: f64 = 25_569.0;
    let close = times
        .windows(2)
        .any(|w| w[0] != w[1] && (w[1] - w[0]).abs() < 100.0);
    if close && times.iter().all(|time| (36_526e3..73_051e3).contains(time)) {
        times
            .iter_mut()
            .for_each(|time| *time = ((*time / 1e3 - UNIX_EPOCH) * 86_400.0).round() * 1e3);
    }
    times
}
