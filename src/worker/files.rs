//! Reading and writing NiFi's files, with errors in the language that the request names.

use headroom_nifi::{
    analytics::read_histories,
    task::{Answer, Task},
};
use headroom_text::Lang;

pub fn history(lang: &str, bytes: &[u8]) -> Vec<u8> {
    let lang = Lang::from_code(lang).unwrap_or_default();
    let answer = read_histories(bytes).map_err(|error| error.message(lang));
    postcard::to_allocvec(&answer).unwrap_or_default()
}

/// A [`Task`], and after it the bytes of its file.
pub fn nifi(lang: &str, bytes: &[u8]) -> Vec<u8> {
    let answer = match postcard::take_from_bytes::<Task>(bytes) {
        Ok((task, file)) => task.perform(file, Lang::from_code(lang).unwrap_or_default()),
        Err(error) => Answer::Refused(error.to_string()),
    };
    postcard::to_allocvec(&answer).unwrap_or_default()
}
