//! Reads a CSV table of time and queue size, as a spreadsheet or a monitoring tool saves one.

use std::collections::{BTreeMap, BTreeSet};

use headroom_flow::{
    Bytes,
    cells::{Marks, is_time, time_unit},
    fields::Value,
};
use headroom_forecast::Millis;

use super::{
    headings::{Column, identify, measured},
    history::{HistoryError, MOST_QUEUES, MOST_ROWS, Recorded, millionths},
    series::{Figure, Series, histories},
    times::{self, TimeError},
};

/// A count and a size for each queue, and the times.
const MOST_COLUMNS: usize = 2 * MOST_QUEUES + 1;

struct Row {
    line: usize,
    cells: csv::StringRecord,
}

impl Row {
    /// Titles, headings, notes and totals do not have two cells that begin with a digit.
    fn is_data(&self) -> bool {
        self.cells
            .iter()
            .filter(|cell| cell.starts_with(|c: char| c.is_ascii_digit()))
            .count()
            >= 2
    }

    /// A row with a figure but no time is a slip, which must not pass for a heading.
    fn has_figure(&self) -> bool {
        self.cells.iter().any(|cell| amount(cell).is_some())
    }

    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }
}

fn split(text: &str, delimiter: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true);
    let records = reader.from_reader(text.as_bytes()).into_records().flatten();
    let (mut counted, mut line) = (0, 1);
    let rows = records.map(|record| {
        // The reader's position is that of the blank lines before a record.
        let at = record
            .position()
            .map_or(0, |position| position.byte() as usize);
        let at = at
            + text.as_bytes()[at..]
                .iter()
                .take_while(|byte| b"\r\n".contains(byte))
                .count();
        line += text.as_bytes()[counted..at]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        counted = at;
        let cells = record
            .iter()
            .take(MOST_COLUMNS + 1)
            .map(|cell| cell.trim().trim_matches('"'));
        Row {
            line,
            cells: cells.collect(),
        }
    });
    rows.filter(|row| row.cells.iter().any(|cell| !cell.is_empty()))
        .take(MOST_ROWS + 1)
        .collect()
}

/// The delimiter that gives the most rows of data. A comma comes last, as it is also in numbers.
fn delimiter(text: &str) -> Option<(u8, usize)> {
    // The headings of many labelled series are long.
    let first = text.find('\n').unwrap_or(0);
    let start = &text[..text.floor_char_boundary(first + 8192)];
    let rows = |delimiter| {
        split(start, delimiter)
            .iter()
            .filter(|row| row.is_data())
            .count()
    };
    let counts = b",|\t;".map(|delimiter| (delimiter, rows(delimiter)));
    let most = counts.iter().map(|&(_, rows)| rows).max()?;
    counts
        .into_iter()
        .rfind(|&(_, rows)| rows > 0 && 2 * rows > most)
}

/// Whether text that is neither JSON nor XML is meant as a table of queue sizes.
pub(crate) fn is_table(text: &str) -> bool {
    delimiter(text).is_some_and(|(_, rows)| 3 * rows >= text.lines().take(30).count())
}

/// The rows that are looked at to tell what a column holds.
const SAMPLED: usize = 50;

/// The rows of one queue, or of all if each has a column.
struct Part<'a> {
    name: &'a str,
    rows: Vec<(&'a Row, Millis)>,
}

/// Grafana's "Series to rows" repeats each time, and names the queue in a column of text.
fn parts<'a>(rows: Vec<(&'a Row, Millis)>, texts: &[usize]) -> Result<Vec<Part<'a>>, HistoryError> {
    let times: BTreeSet<Millis> = rows.iter().map(|it| it.1).collect();
    let varies = |&&at: &&usize| rows.iter().any(|it| it.0.cell(at) != rows[0].0.cell(at));
    let naming = texts
        .iter()
        .find(varies)
        .filter(|_| 3 * times.len() <= 2 * rows.len());
    let Some(&at) = naming else {
        return Ok(vec![Part { name: "", rows }]);
    };
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for row in rows {
        parts.entry(row.0.cell(at)).or_default().push(row);
    }
    if parts.len() > MOST_QUEUES {
        return Err(HistoryError::TooLarge);
    }
    Ok(parts
        .into_iter()
        .map(|(name, rows)| Part { name, rows })
        .collect())
}

fn values(
    rows: &[(&Row, Millis)],
    at: usize,
    figure: Figure,
) -> Result<BTreeMap<Millis, u64>, HistoryError> {
    let mut values = BTreeMap::new();
    let marks = Marks::of(
        &mut rows
            .iter()
            .map(|it| it.0.cell(at).trim_end_matches(['%', ' '])),
    );
    // A monitoring tool leaves a cell empty where it has no figure.
    let is_gap = |text: &str| matches!(text, "" | "null" | "NaN" | "undefined");
    for &(row, time) in rows.iter().filter(|it| !is_gap(it.0.cell(at))) {
        let (line, text) = (row.line, row.cell(at));
        let value = match figure {
            Figure::Percent => marks
                .read(text.trim_end_matches(['%', ' ']))
                .ok()
                .map(millionths),
            _ => amount(text),
        };
        let value = value.ok_or_else(|| HistoryError::BadNumber {
            line,
            text: brief(text),
        })?;
        if values
            .insert(time, value)
            .is_some_and(|other| other != value)
        {
            return Err(HistoryError::RepeatedTime { line });
        }
    }
    Ok(values)
}

pub(super) fn read(text: &str) -> Result<Vec<Recorded>, HistoryError> {
    let rows = split(text, delimiter(text).ok_or(HistoryError::NoColumns)?.0);
    if rows.len() > MOST_ROWS {
        return Err(HistoryError::TooLarge);
    }
    let filled = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let begins = |row: &Row| {
        row.is_data() || (row.cell(0).starts_with(char::is_numeric) && row.cells.len() > 1)
    };
    let first = rows
        .iter()
        .position(begins)
        .ok_or(HistoryError::NoSnapshots)?;
    let slip = first >= 2 && rows[first - 1].has_figure() && filled(&rows[first - 2]) >= 2;
    let (above, rows) = rows.split_at(first - usize::from(slip));
    let widest = above.iter().map(filled).max().unwrap_or(0).max(2);
    let named = above
        .iter()
        .position(|row| filled(row) == widest)
        .unwrap_or(above.len());
    let width = rows
        .iter()
        .take(SAMPLED)
        .map(|row| row.cells.len())
        .max()
        .unwrap_or(0);
    if width > MOST_COLUMNS {
        return Err(HistoryError::TooLarge);
    }
    // A row of units may stand under the names.
    let heading = |at| {
        above[named..]
            .iter()
            .map(|row| row.cell(at))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let headings: Vec<String> = (0..width).map(heading).collect();
    // A queue that was made later has figures only further down.
    let cells = |at| {
        rows.iter()
            .map(move |row| row.cell(at))
            .filter(|it| !it.is_empty())
            .take(SAMPLED)
    };
    let filled: Vec<usize> = (0..width)
        .filter(|&at| cells(at).next().is_some())
        .collect();
    let time = filled
        .iter()
        .find(|&&at| is_time(&headings[at].to_lowercase()));
    let time = *time.or(filled.first()).ok_or(HistoryError::NoColumns)?;
    let (figures, texts): (Vec<usize>, Vec<usize>) = (filled.iter())
        .filter(|&&at| at != time)
        .partition(|&&at| cells(at).any(|cell| cell.starts_with(char::is_numeric)));

    // Totals and notes may follow the last row, and a heading may be repeated among them.
    let dated = |row: &Row| row.cell(time).starts_with(char::is_numeric);
    let rows = &rows[..=rows.iter().rposition(dated).unwrap_or(0)];
    let rows: Vec<&Row> = rows
        .iter()
        .filter(|row| dated(row) || row.has_figure())
        .collect();
    if rows.is_empty() {
        return Err(HistoryError::NoSnapshots);
    }
    let times = timestamps(&rows, time, time_unit(&headings[time].to_lowercase()))?;
    let parts = parts(rows.into_iter().zip(times).collect(), &texts)?;
    if figures.is_empty() {
        return Err(HistoryError::NoColumns);
    } else if parts.len() * figures.len() > MOST_COLUMNS {
        return Err(HistoryError::TooLarge);
    }

    let places = || {
        parts
            .iter()
            .flat_map(|part| figures.iter().map(move |&at| (part, at)))
    };
    let column = |(part, at): (&Part, usize)| {
        let mut cells = part.rows.iter().take(SAMPLED).map(|it| it.0.cell(at));
        Column {
            heading: match figures.len() == 1
                && !part.name.is_empty()
                && measured(&headings[at].to_lowercase()).is_none()
            {
                true => part.name.into(),
                false => format!("{} {}", part.name, headings[at]),
            },
            has_percents: cells.clone().any(|cell| cell.ends_with('%')),
            has_sizes: cells.any(|cell| size(cell).is_some()),
            is_leading: at < time,
        }
    };
    let mut series = Vec::new();
    for ((part, at), known) in places().zip(identify(&places().map(column).collect::<Vec<_>>())) {
        if let Some((queue, gauge)) = known {
            let values = values(&part.rows, at, gauge.1)?;
            series.push(Series {
                queue,
                gauge,
                values,
            });
        }
    }
    histories(&series)
}

fn timestamps(rows: &[&Row], column: usize, unit: f64) -> Result<Vec<Millis>, HistoryError> {
    let cells: Vec<&str> = rows.iter().map(|row| row.cell(column)).collect();
    times::read(&cells, unit).map_err(|error| match error {
        TimeError::Unreadable(at) => HistoryError::BadTime {
            line: rows[at].line,
            text: brief(cells[at]),
        },
        TimeError::AmbiguousDate => HistoryError::AmbiguousDate {
            line: rows[0].line,
            text: brief(cells[0]),
        },
    })
}

/// `1200`, `1,200`, `1 200`, `1200.0`, `1.2e3`, `1.2 K` or `1.5 MB`. `1.200` could be two things.
fn amount(text: &str) -> Option<u64> {
    let mut count = 0_u64;
    if count.read(text).is_ok() {
        return Some(count);
    }
    let marks = Marks::of(&mut [text].into_iter());
    match marks.read(text) {
        Ok(_) if marks == Marks::Unknown && text.contains('.') => None,
        Ok(number) => Some((number + 0.5) as u64),
        Err(_) => size(text).or_else(|| shortened(text)),
    }
}

/// Grafana writes `MiB` where NiFi writes `MB`.
fn size(text: &str) -> Option<u64> {
    text.replace("iB", "B")
        .parse::<Bytes>()
        .ok()
        .map(|size| size.0)
}

/// A count in Grafana's unit "short".
fn shortened(text: &str) -> Option<u64> {
    let units = [("K", 1e3), ("Mil", 1e6), ("Bil", 1e9)];
    let (number, unit) = units
        .iter()
        .find_map(|it| Some((text.strip_suffix(it.0)?, it.1)))?;
    let number = number.trim().parse::<f64>().ok().filter(|it| *it >= 0.0)?;
    Some((number * unit).round() as u64)
}

fn brief(text: &str) -> String {
    text.chars().take(40).collect()
}
