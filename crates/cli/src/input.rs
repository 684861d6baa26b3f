//! Files and times as the command line gives them.

use std::{
    fs,
    io::{self, Read},
    path::Path,
};

use headroom_engine::protocol::END;
use headroom_flow::{Period, Time};
use headroom_nifi::{MAX_BYTES, ReadError, value_message};
use headroom_text::{Lang, tr};

use crate::Failure;

/// Reads a file, or as much of it as shows that it is past the limit.
pub fn read_bytes(path: &Path, lang: Lang) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let mut read = |input: &mut dyn Read| input.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    let outcome = match path.to_str() {
        Some("-") => read(&mut io::stdin()),
        _ => fs::File::open(path).and_then(|mut file| read(&mut file)),
    };
    outcome.map_err(|error| {
        Failure(tr!(
            lang,
            "cli-cannot-open",
            path = path.display().to_string(),
            cause = error.to_string()
        ))
    })?;
    Ok(bytes)
}

pub fn read_with<T>(
    path: &Path,
    lang: Lang,
    reader: impl FnOnce(&[u8]) -> Result<T, ReadError>,
) -> Result<T, Failure> {
    let bytes = Some(read_bytes(path, lang)?).filter(|it| it.len() <= MAX_BYTES);
    bytes
        .map_or(Err(ReadError::TooLarge), |it| reader(&it))
        .map_err(|error| Failure(format!("{}: {}", path.display(), error.message(lang))))
}

/// The value of `--for` or `--at`.
pub fn period(option: &str, text: &str, lang: Lang) -> Result<Time, Failure> {
    let cause = match text.parse::<Period>() {
        Ok(period) if Time::from(period) <= END => return Ok(period.into()),
        Ok(_) => tr!(
            lang,
            "value-too-large",
            limit = Period::from(END).to_string()
        ),
        Err(error) => value_message(lang, error),
    };
    Err(Failure(format!("{option} {text}: {cause}")))
}
