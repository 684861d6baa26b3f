//! The folder or zip that a capture is written to.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use zip::{ZipWriter, write::SimpleFileOptions};

pub enum Target {
    Folder(PathBuf),
    Zip(Box<ZipWriter<fs::File>>),
}

/// Two captures in one folder would be read as one, so nothing is written over or added to.
pub fn is_free(path: &Path) -> bool {
    let is_empty = fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
    !path.exists() || (is_empty && !is_zip(path))
}

fn is_zip(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

/// A definition can hold addresses and a bulletin can quote data, so only the user may read them.
fn create(path: &Path) -> io::Result<fs::File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

impl Target {
    pub fn create(path: &Path) -> io::Result<Self> {
        Ok(match is_zip(path) {
            true => Self::Zip(Box::new(ZipWriter::new(create(path)?))),
            false => Self::Folder(path.into()),
        })
    }

    pub fn add(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Folder(path) => create(&path.join(name))?.write_all(bytes),
            Self::Zip(zip) => {
                zip.start_file(name, SimpleFileOptions::default().unix_permissions(0o600))?;
                zip.write_all(bytes)
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        if let Self::Zip(zip) = self {
            zip.finish()?;
        }
        Ok(())
    }
}
