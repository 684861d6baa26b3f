//! A table of arrival rates, as pasted from a spreadsheet.

use std::{fmt, str::FromStr};

use crate::{
    Period, ValueError,
    cells::{Marks, Unread, is_time, mentions, time_unit},
};

const MAX_ROWS: usize = 100_000;
const MAX_COLUMNS: usize = 50;

/// The comma comes last, as it is also in numbers.
const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];

/// Rates in FlowFiles a second, each from its time until the next row's. The rate before the first is 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RateTable(Vec<(Period, f64)>);

impl RateTable {
    pub fn rows(&self) -> &[(Period, f64)] {
        &self.0
    }
}

fn cells(line: &str) -> Vec<&str> {
    let line = line.trim_matches(' ');
    // A spreadsheet quotes a whole line that it took for one cell.
    let whole = line.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    let line = whole.filter(|it| !it.contains('"')).unwrap_or(line);
    let mut cells = Vec::new();
    match SEPARATORS.into_iter().find(|&it| line.trim().contains(it)) {
        Some(separator) => {
            let mut quoted = false;
            let ends_cell = |letter| {
                quoted ^= letter == '"';
                letter == separator && !quoted
            };
            cells.extend(line.split(ends_cell).take(MAX_COLUMNS));
        }
        None => cells.extend(<[&str; 2]>::from(
            line.rsplit_once(' ').unwrap_or((line, "")),
        )),
    }
    for cell in &mut cells {
        *cell = cell.trim().trim_matches('"').trim();
    }
    cells
}

/// Where the two figures of a row are, and the seconds in the unit of each.
struct Columns {
    time: (usize, f64),
    rate: (usize, f64),
    /// A row that has figures past these may have a decimal comma that was taken for a separator.
    named: usize,
}

impl Columns {
    /// `heading` is the last line above the first row that has several cells. It may be a title.
    fn new(heading: &str, row: &[&str]) -> Self {
        let first = row.iter().take_while(|it| it.is_empty()).count();
        let heading = heading.to_lowercase();
        let names = cells(&heading);
        let name = |at: usize| names.get(at).copied().unwrap_or_default();
        let is_rate = |&at: &usize| mentions(name(at), "rate|per |/|count|flowfile|скорост");
        let all = first..names.len();
        let time = all.clone().find(|at| is_time(name(*at)) && !is_rate(at));
        let rate = all.filter(|&at| at != time.unwrap_or(first)).find(is_rate);
        let time = time.filter(|at| rate.is_some() || at + 1 < row.len());
        let time = time.unwrap_or(first);
        let rate = rate.unwrap_or(time + 1);
        // `per 5 min` is a unit, and `5 min average` is not.
        let per = ["per ", "per_", "/", " в "]
            .iter()
            .find_map(|it| name(rate).rsplit_once(it));
        let per = per.map(|(_, unit)| unit.trim()).unwrap_or_default();
        let every = per.split(|it: char| !it.is_ascii_digit()).next();
        let every = every.and_then(|it| it.parse::<f64>().ok()).unwrap_or(1.0);
        Self {
            time: (time, time_unit(name(time))),
            rate: (rate, every.max(1.0) * time_unit(per)),
            named: names.len().max(first + 2),
        }
    }

    fn figures<'a>(&self, cells: &[&'a str]) -> [&'a str; 2] {
        [self.time.0, self.rate.0].map(|at| cells.get(at).copied().unwrap_or_default())
    }

    fn row(&self, cells: &[&str], marks: Marks) -> Result<(Period, f64), Unread> {
        let [time, rate] = self.figures(cells);
        let rate = marks.read(rate)? / self.rate.1;
        let time = match marks.read(time) {
            Ok(number) => Some(Period::from_nanos(
                (number * self.time.1 * 1e9 + 0.5) as u64,
            )),
            Err(Unread::Unclear) => return Err(Unread::Unclear),
            Err(Unread::NotANumber) => written_time(time),
        };
        let stray = cells.iter().skip(self.named).any(|it| is_figure(it));
        time.zip((rate <= 1e9 && !stray).then_some(rate))
            .ok_or(Unread::NotANumber)
    }
}

fn is_figure(cell: &str) -> bool {
    cell.chars()
        .find(|it| it.is_alphanumeric())
        .is_some_and(char::is_numeric)
}

/// A period such as `5 mins`, or a clock reading such as `01:30` (hours and minutes).
fn written_time(cell: &str) -> Option<Period> {
    if !cell.contains(':') {
        let number = cell.trim_end_matches(char::is_alphabetic).trim_end();
        return match Marks::of(&mut [number].into_iter()) {
            Marks::Comma => cell.replace(',', ".").parse().ok(),
            _ => cell.parse().ok(),
        };
    }
    let mut parts = cell.split(':');
    let mut seconds = 0;
    for (part, scale) in parts.by_ref().take(3).zip([3_600, 60, 1]) {
        seconds += u64::from(part.parse::<u32>().ok()?) * scale;
    }
    parts.next().is_none().then_some(Period::from_secs(seconds))
}

impl FromStr for RateTable {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let lines = text.split(['\n', '\r']).zip(1..);
        let mut lines = lines
            .filter(|(line, _)| line.contains(char::is_alphanumeric))
            .peekable();
        // Titles and headings come before the first row, and begin with a word.
        let mut heading = "";
        while let Some((line, _)) = lines.next_if(|(line, _)| !is_figure(line)) {
            heading = if line.contains(SEPARATORS) {
                line
            } else {
                heading
            };
        }
        let lines: Vec<(&str, u32)> = lines.take(MAX_ROWS + 1).collect();
        let columns = match lines.first() {
            None if text.trim().is_empty() => return Ok(Self::default()),
            None => return Err(ValueError::Line(1)),
            Some(_) if lines.len() > MAX_ROWS => return Err(ValueError::TooLarge(MAX_ROWS as f64)),
            Some((line, _)) => Columns::new(heading, &cells(line)),
        };

        let marks = Marks::of(
            &mut lines
                .iter()
                .flat_map(|(line, _)| columns.figures(&cells(line))),
        );
        let mut rows: Vec<(Period, f64)> = Vec::new();
        for (line, number) in lines {
            match columns.row(&cells(line), marks) {
                Ok(row) if rows.last().is_none_or(|last| last.0 < row.0) => rows.push(row),
                Err(Unread::Unclear) => return Err(ValueError::UnclearNumber(number)),
                _ => return Err(ValueError::Line(number)),
            }
        }
        Ok(Self(rows))
    }
}

impl fmt::Display for RateTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0
            .iter()
            .try_for_each(|(time, rate)| writeln!(out, "{time}, {rate}"))
    }
}

stored_as_text!(RateTable, { "type": "string", "description": "Lines of time and rate" });
