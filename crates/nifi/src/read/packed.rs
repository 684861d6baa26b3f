//! Taking files out of zips and gzips, within one limit for them all.

use std::{
    borrow::Cow,
    io::{Cursor, Read},
};

use super::{ReadError, decode};

/// The most that a file may hold once it is unpacked.
pub const MAX_BYTES: usize = 256 << 20;

/// A history for each processor and connection of a large flow.
pub const MAX_FILES: usize = 20_000;

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// A zip of one file is read as that file, as a gzip is. Any other zip is a folder.
pub fn is_zipped_folder(bytes: &[u8]) -> bool {
    let count = |zip: Zip| zip.file_names().flatten().filter(|it| is_file(it)).count();
    is_zip(bytes) && open_zip(bytes).map(count) != Ok(1)
}

/// A tar, a 7z, a RAR, or a zip packed too deep. Parts of a tar would pass for text.
pub(super) fn is_archive(bytes: &[u8]) -> bool {
    let is_tar = matches!(bytes.get(257..263), Some(b"ustar\0" | b"ustar ")) && bytes[99] == 0;
    is_tar || is_zip(bytes) || bytes.starts_with(b"7z\xbc\xaf") || bytes.starts_with(b"Rar!\x1a")
}

type Zip<'a> = zip::ZipArchive<Cursor<&'a [u8]>>;

fn open_zip(bytes: &[u8]) -> Result<Zip<'_>, ReadError> {
    if bytes.len() > MAX_BYTES {
        return Err(ReadError::TooLarge);
    }
    Zip::new(Cursor::new(bytes)).map_err(|_| ReadError::BrokenZip)
}

fn is_file(path: &str) -> bool {
    !path.ends_with(['/', '\\']) && !is_litter(path)
}

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

/// What an editor, git or a file manager leaves in a folder.
pub fn is_litter(path: &str) -> bool {
    path.split(['/', '\\']).any(|part| {
        (part.starts_with('.') && !matches!(part, "." | ".."))
            || matches!(part, "__MACOSX" | "Thumbs.db" | "desktop.ini")
    })
}

/// The bytes, inflated if they are gzipped or alone in a zip, unless they are more than `limit`.
pub fn unpack(bytes: &[u8], limit: usize) -> Result<Cow<'_, [u8]>, ReadError> {
    let mut room = Room {
        bytes: limit,
        ..Room::default()
    };
    if is_zip(bytes) && !is_zipped_folder(bytes) {
        let (_, only) = room.unzip(bytes)?.pop().ok_or(ReadError::Empty)?;
        return only.map(Cow::from);
    }
    room.unpack(bytes)
}

/// A file's path, with its text or why that could not be had.
type Text = (String, Result<String, ReadError>);

/// The text of each named file, and of each file in a zip. One that is damaged stops no other.
pub fn texts<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Vec<Text> {
    let mut room = Room::default();
    // A learning platform zips what was handed in, which may be a zip itself.
    let read = |(name, bytes)| room.texts(name, bytes, 2);
    files.into_iter().flat_map(read).collect()
}

fn text(bytes: &[u8]) -> Result<String, ReadError> {
    match is_archive(bytes) {
        true => Err(ReadError::Archive),
        false => Ok(decode(bytes).into()),
    }
}

/// How much more may be unpacked. What turns out to be damaged has used its share too.
pub(super) struct Room {
    bytes: usize,
    files: usize,
}

impl Default for Room {
    fn default() -> Self {
        Self {
            bytes: MAX_BYTES,
            files: MAX_FILES,
        }
    }
}

type Unzipped = Vec<(String, Result<Vec<u8>, ReadError>)>;

impl Room {
    /// A file that stands by itself.
    pub(super) fn unpack<'a>(&mut self, bytes: &'a [u8]) -> Result<Cow<'a, [u8]>, ReadError> {
        self.count(1)?;
        if is_gzip(bytes) && bytes.len() <= self.bytes {
            return self.gunzip(bytes).map(Cow::from);
        }
        self.spend(bytes.len()).map(|()| bytes.into())
    }

    /// The files of a zip by their paths, each inflated if it is gzipped.
    pub(super) fn unzip(&mut self, bytes: &[u8]) -> Result<Unzipped, ReadError> {
        let mut zip = open_zip(bytes)?;
        self.count(zip.len())?;
        let mut files = Vec::new();
        for at in 0..zip.len() {
            let entry = zip.by_index(at).map_err(|_| ReadError::BrokenZip)?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            if !is_file(&name) {
                continue;
            }
            let content = match self.drain(entry, ReadError::BrokenZip) {
                Ok(packed) if is_gzip(&packed) => self.gunzip(&packed),
                content => content,
            };
            if content == Err(ReadError::TooLarge) {
                return Err(ReadError::TooLarge);
            }
            files.push((name, content));
        }
        Ok(files)
    }

    fn texts(&mut self, name: &str, bytes: &[u8], depth: u8) -> Vec<Text> {
        let whole = |text| vec![(name.into(), text)];
        if !is_zip(bytes) || depth == 0 {
            return whole(self.unpack(bytes).and_then(|it| text(&it)));
        }
        let files = match self.unzip(bytes) {
            Ok(files) if files.is_empty() => return whole(Err(ReadError::Empty)),
            Ok(files) => files,
            Err(error) => return whole(Err(error)),
        };
        // The parts of a spreadsheet or a written document are one file to whoever sent it.
        if (files.iter()).any(|it| matches!(&*it.0, "[Content_Types].xml" | "mimetype")) {
            let parts = files.into_iter().map(|it| Ok(decode(&it.1?).into_owned()));
            return whole(parts.collect());
        }
        let mut texts = Vec::new();
        for (path, content) in files {
            let path = format!("{name}/{path}");
            match content {
                Ok(inner) if is_zip(&inner) => texts.extend(self.texts(&path, &inner, depth - 1)),
                content => texts.push((path, content.and_then(|it| text(&it)))),
            }
        }
        texts
    }

    fn gunzip(&mut self, bytes: &[u8]) -> Result<Vec<u8>, ReadError> {
        let decoder = flate2::bufread::MultiGzDecoder::new(bytes);
        self.drain(decoder, ReadError::BrokenGzip)
    }

    /// The size that a zip or a gzip declares may be false, so it is what comes out that counts.
    fn drain(&mut self, packed: impl Read, damage: ReadError) -> Result<Vec<u8>, ReadError> {
        let mut bytes = Vec::new();
        let outcome = packed.take(self.bytes as u64 + 1).read_to_end(&mut bytes);
        self.spend(bytes.len())?;
        outcome.map(|_| bytes).map_err(|_| damage)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), ReadError> {
        let left = self.bytes.checked_sub(bytes);
        self.bytes = left.unwrap_or(0);
        left.map(drop).ok_or(ReadError::TooLarge)
    }

    fn count(&mut self, files: usize) -> Result<(), ReadError> {
        let left = self.files.checked_sub(files);
        self.files = left.unwrap_or(0);
        left.map(drop).ok_or(ReadError::TooManyFiles)
    }
}
