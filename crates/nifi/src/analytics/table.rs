//! Reads a CSV table of time and queue size, as a spreadsheet or a monitoring tool saves one.

use headroom_flow::{
    Bytes,
    cells::{Marks, is_time, mentions, time_unit},
    fields::Value,
};
use headroom_forecast::{Millis, Reading, Sample};

use super::{
    history::{HistoryError, MOST_ROWS, Recorded},
    times::{self, TimeError},
};

/// Columns past these are not looked at.
const MOST_COLUMNS: usize = 64;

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
            .take(MOST_COLUMNS)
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
    let start = &text[..text.floor_char_boundary(8192)];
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

pub(super) fn looks_like_one(text: &str) -> bool {
    delimiter(text).is_some_and(|(_, rows)| 3 * rows >= text.lines().take(30).count())
}

/// Where each figure is. The arrays are level, input and output.
#[derive(Default)]
struct Columns {
    time: usize,
    /// The seconds in a bare number.
    unit: f64,
    count: [Option<usize>; 3],
    bytes: [Option<usize>; 3],
}

impl Columns {
    fn find(headings: &[&Row], rows: &[Row]) -> Result<Self, HistoryError> {
        let sampled = &rows[..rows.len().min(50)];
        let width = sampled.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        // A row of units may stand under the names.
        let name = |at| {
            headings
                .iter()
                .map(|row| row.cell(at))
                .collect::<Vec<_>>()
                .join(" ")
        };
        let names: Vec<String> = (0..width).map(|at| name(at).to_lowercase()).collect();
        let any = |at: usize, is: fn(&str) -> bool| sampled.iter().any(|row| is(row.cell(at)));
        let has = |at: usize, words: &str| mentions(&names[at], words);
        let filled = || (0..width).filter(|&at| any(at, |cell| !cell.is_empty()));
        let time = filled().find(|&at| is_time(&names[at])).or(filled().next());
        let time = time.ok_or(HistoryError::NoColumns)?;
        let mut columns = Self {
            time,
            unit: time_unit(&names[time]),
            ..Self::default()
        };
        let mut unnamed = Vec::new();
        let numeric = |at| any(at, |cell| cell.starts_with(char::is_numeric));
        for at in filled().filter(|&at| at != time && numeric(at) && !has(at, "duration")) {
            let part = match () {
                () if has(at, "input|flowfilesin|bytesin| in (") => 1,
                () if has(at, "output|flowfilesout|bytesout| out (") => 2,
                () => 0,
            };
            if has(at, "byte|байт") || any(at, |cell| cell.parse::<Bytes>().is_ok()) {
                columns.bytes[part].get_or_insert(at);
            } else if part > 0 || has(at, "count|queue|flowfile|колич|очеред") {
                // Beside a count, a second "queue size" is in bytes.
                let taken = part == 0 && columns.count[0].is_some() && has(at, "size|размер");
                let measure = if taken {
                    &mut columns.bytes
                } else {
                    &mut columns.count
                };
                measure[part].get_or_insert(at);
            } else if at > time || filled().count() == 2 {
                unnamed.push(at);
            }
        }
        if columns.count[0].or(columns.bytes[0]).is_none() {
            columns.count[0] = Some(*unnamed.first().ok_or(HistoryError::NoColumns)?);
            columns.bytes[0] = unnamed
                .get(1)
                .copied()
                .filter(|&at| headings.is_empty() || has(at, "size"));
        } else if let [only] = unnamed[..] {
            columns.count[0].get_or_insert(only);
        }
        Ok(columns)
    }
}

pub(super) fn read(text: &str) -> Result<Recorded, HistoryError> {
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
    let columns = Columns::find(&above[named..].iter().collect::<Vec<_>>(), rows)?;
    // Totals and notes may follow the last row, and a heading may be repeated among them.
    let dated = |row: &Row| row.cell(columns.time).starts_with(char::is_numeric);
    let rows = &rows[..=rows.iter().rposition(dated).unwrap_or(0)];
    let rows: Vec<&Row> = rows
        .iter()
        .filter(|row| dated(row) || row.has_figure())
        .collect();
    if rows.is_empty() {
        return Err(HistoryError::NoSnapshots);
    }

    let mut samples = Vec::with_capacity(rows.len());
    for (row, timestamp) in rows.iter().zip(timestamps(&rows, &columns)?) {
        // A monitoring tool leaves a cell empty where it has no figure.
        let mut figures = columns.count.into_iter().chain(columns.bytes).flatten();
        if figures.all(|at| !row.cell(at).is_empty()) {
            let (count, bytes) = (reading(row, columns.count)?, reading(row, columns.bytes)?);
            samples.push((
                row.line,
                Sample {
                    timestamp,
                    count,
                    bytes,
                },
            ));
        }
    }
    samples.sort_by_key(|(_, sample)| sample.timestamp);
    samples.dedup_by_key(|(_, sample)| *sample);
    if let Some(pair) = samples
        .windows(2)
        .find(|w| w[0].1.timestamp == w[1].1.timestamp)
    {
        return Err(HistoryError::RepeatedTime { line: pair[1].0 });
    }
    Ok(Recorded {
        samples: samples.into_iter().map(|(_, sample)| sample).collect(),
        levels_only: columns.count.contains(&None),
        ..Recorded::default()
    })
}

fn timestamps(rows: &[&Row], columns: &Columns) -> Result<Vec<Millis>, HistoryError> {
    let cells: Vec<&str> = rows.iter().map(|row| row.cell(columns.time)).collect();
    times::read(&cells, columns.unit).map_err(|error| match error {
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

fn reading(row: &Row, columns: [Option<usize>; 3]) -> Result<Reading, HistoryError> {
    let [queued, input, output] =
        columns.map(|column| match column.map_or("", |at| row.cell(at)) {
            "" => Ok(0),
            text => amount(text).ok_or_else(|| HistoryError::BadNumber {
                line: row.line,
                text: brief(text),
            }),
        });
    Ok(Reading {
        queued: queued?,
        input: input?,
        output: output?,
    })
}

/// `1200`, `1,200`, `1 200`, `1200.0`, `1.2e3` or `1.5 MB`. `1.200` could be two things.
fn amount(text: &str) -> Option<u64> {
    let mut count = 0_u64;
    if count.read(text).is_ok() {
        return Some(count);
    }
    let marks = Marks::of(&mut [text].into_iter());
    match marks.read(text) {
        Ok(_) if marks == Marks::Unknown && text.contains('.') => None,
        Ok(number) => Some((number + 0.5) as u64),
        Err(_) => text.parse::<Bytes>().ok().map(|size| size.0),
    }
}

fn brief(text: &str) -> String {
    text.chars().take(40).collect()
}
