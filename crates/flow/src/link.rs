//! The share link: a whole run in the fragment of an address, which no server receives.
//!
//! The fragment is `run/<format>/<model>/<playhead in seconds>/<payload>`. The payload is base64url
//! of a zlib stream that holds the scenario on one line, and on a second the run it is compared with.
//! It comes last, so that a link cut off anywhere is noticed.

use base64::{
    Engine,
    alphabet::URL_SAFE,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};
use miniz_oxide::{
    deflate::compress_to_vec_zlib,
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};

use crate::{
    Document, FORMAT_VERSION, Period,
    file::{self, OpenError},
};

/// Raised whenever the same document may run differently. The simulator's stored digests enforce it.
pub const MODEL_VERSION: &str = "3";

/// Chat and mail programs may cut a longer address.
pub const SAFE_LENGTH: usize = 2_000;

/// A longer address is not offered, since not every browser takes it.
pub const MAX_LENGTH: usize = 32_000;

/// The most bytes that a payload may inflate to.
pub const MAX_INFLATED: usize = 64 << 20;

const PREFIX: &str = "run/";

/// A cut can fall inside a byte.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

/// What a link holds.
#[derive(Clone, Debug, PartialEq)]
pub struct Link {
    pub document: Document,
    /// The earlier run that this one is compared with.
    pub ghost: Option<Document>,
    pub playhead: Period,
    /// The [`MODEL_VERSION`] that made it. The first links have `0.1.0`.
    pub model: String,
}

/// Whether an address, or a fragment alone, is meant as a link to a run.
pub fn is_link(address: &str) -> bool {
    body(address, PREFIX).is_some()
}

pub(crate) fn body<'a>(address: &'a str, prefix: &str) -> Option<&'a str> {
    let fragment = address.split_once('#').map_or(address, |(_, rest)| rest);
    fragment.trim_start().strip_prefix(prefix)
}

impl Link {
    pub fn new(document: Document, playhead: Period) -> Self {
        Self {
            document,
            ghost: None,
            playhead,
            model: MODEL_VERSION.into(),
        }
    }

    /// What follows the `#`.
    pub fn fragment(&self) -> String {
        let mut text = file::compact(&self.document);
        if let Some(ghost) = &self.ghost {
            text.extend(["\n", &file::compact(ghost)]);
        }
        let payload = deflate(&text);
        let nanos = self.playhead.nanos();
        let seconds = format!("{}.{:09}", nanos / 1_000_000_000, nanos % 1_000_000_000);
        let seconds = seconds.trim_end_matches('0').trim_end_matches('.');
        let model = &self.model;
        format!("{PREFIX}{FORMAT_VERSION}/{model}/{seconds}/{payload}")
    }

    /// Reads a whole address, or its fragment with or without the `#`.
    pub fn read(address: &str) -> Result<Self, OpenError> {
        let body = unwrapped(body(address, PREFIX).ok_or(OpenError::NotALink)?);
        let parts: Vec<_> = body.splitn(4, '/').collect();
        let format = parts[0].parse::<u64>();
        if let Ok(format) = format
            && format > FORMAT_VERSION.into()
        {
            return Err(OpenError::Newer(format));
        }
        let [_, model, seconds, payload] = parts[..] else {
            return Err(OpenError::LinkCutOff);
        };
        let (Ok(1..), Ok(playhead), ..=32) = (format, format!("{seconds} s").parse(), model.len())
        else {
            return Err(OpenError::LinkDamaged);
        };

        let text = inflate(payload)?;
        let mut documents = text.lines().map(file::read);
        Ok(Self {
            document: documents.next().ok_or(OpenError::LinkDamaged)??,
            ghost: documents.next().transpose()?,
            playhead,
            model: model.into(),
        })
    }
}

/// Mail programs wrap long lines, and browsers then escape the breaks.
pub(crate) fn unwrapped(body: &str) -> String {
    let mut body = body.to_owned();
    for gap in ["%20", "%0A", "%0D"] {
        body = body.replace(gap, "");
    }
    body.retain(|char| !char.is_whitespace());
    body
}

pub(crate) fn deflate(text: &str) -> String {
    // So much can only be for autosave, where speed counts for more than size.
    let level = if text.len() > 1 << 20 { 1 } else { 6 };
    BASE64.encode(compress_to_vec_zlib(text.as_bytes(), level))
}

pub(crate) fn inflate(payload: &str) -> Result<String, OpenError> {
    // A link in a sentence picks up the bracket or the full stop after it.
    let foreign = |char: char| !char.is_ascii_alphanumeric() && char != '-' && char != '_';
    let length = payload.find(foreign).unwrap_or(payload.len());
    let whole_bytes = &payload[..length - usize::from(length % 4 == 1)];
    let deflated = BASE64
        .decode(whole_bytes)
        .map_err(|_| OpenError::LinkDamaged)?;
    match decompress_to_vec_zlib_with_limit(&deflated, MAX_INFLATED) {
        Ok(bytes) => String::from_utf8(bytes).map_err(|_| OpenError::LinkDamaged),
        Err(error) => Err(match error.status {
            TINFLStatus::FailedCannotMakeProgress | TINFLStatus::NeedsMoreInput => {
                OpenError::LinkCutOff
            }
            TINFLStatus::HasMoreOutput => OpenError::LinkTooLarge,
            _ => OpenError::LinkDamaged,
        }),
    }
}
