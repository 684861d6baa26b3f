//! Writing to the terminal.

use std::io::{self, ErrorKind, IsTerminal, Write};

use headroom_text::is_steering;

use crate::Failure;

/// Prints a line. A reader that has had enough, such as `head`, is no error.
///
/// What could steer the terminal is written as JSON would escape it, so JSON keeps its meaning.
pub fn print(text: &str) -> Result<(), Failure> {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        match letter != '\n' && is_steering(letter) {
            true => safe += &format!("\\u{:04x}", u32::from(letter)),
            false => safe.push(letter),
        }
    }
    write((safe + "\n").as_bytes())
}

/// Prints a file exactly, unless that would be to a terminal.
pub fn print_bytes(bytes: &[u8]) -> Result<(), Failure> {
    match io::stdout().is_terminal() {
        true => print(
            &headroom_nifi::decode(bytes)
                .replace('\r', "")
                .replace('\t', "  "),
        ),
        false => write(bytes),
    }
}

fn write(bytes: &[u8]) -> Result<(), Failure> {
    let mut output = io::stdout().lock();
    match output.write_all(bytes).and_then(|()| output.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Failure(error.to_string())),
        _ => Ok(()),
    }
}

pub fn warn(message: &str) {
    message
        .lines()
        .for_each(|line| eprintln!("headroom: {}", plain(line)));
}

/// Names come from files, and must not be able to steer the terminal.
pub fn plain(text: &str) -> String {
    text.replace(is_steering, " ")
}

/// Aligns rows under their heading, which is the first. `figures` are the columns to set right.
pub fn table(rows: &[Vec<String>], figures: std::ops::Range<usize>) -> String {
    const WIDEST: usize = 60;
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column| {
        rows.iter()
            .filter_map(|row| row.get(column))
            .map(|cell: &String| cell.chars().count())
            .max()
    };
    let widths: Vec<usize> = (0..columns)
        .map(|column| width(column).unwrap_or(0).min(WIDEST))
        .collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter()
                .zip(&widths)
                .enumerate()
                .map(|(column, (cell, &width))| match figures.contains(&column) {
                    true => format!("{:>width$}", plain(cell)),
                    false => format!("{:<width$}", plain(cell)),
                });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
