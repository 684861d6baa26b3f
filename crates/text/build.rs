//! Joins each language's catalogue files into one, so that a new area needs no wiring, and writes
//! the part of it that figures use.

use std::{env, fs, io, path::Path};

/// How the keys begin that a figure can show.
const IN_FIGURES: &str = "activity- canvas- choice- damage- editor-empty editor-run-once editor-start editor-stop \
    field- figure- forecast- kind- limit- name- open- pipes- play- queue-full reason- \
    scenario-missing unit- value- why-";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=locales");
    let out = env::var("OUT_DIR").expect("Cargo sets OUT_DIR");
    for language in fs::read_dir("locales")? {
        let language = language?;
        if language.path().is_dir() {
            let target = Path::new(&out).join(language.file_name());
            let whole = join(&language.path())?;
            fs::write(target.with_extension("figures.ftl"), for_figures(&whole))?;
            fs::write(target.with_extension("ftl"), whole)?;
        }
    }
    Ok(())
}

fn for_figures(whole: &str) -> String {
    let mut is_wanted = false;
    let lines = whole.split_inclusive('\n').filter(|line| {
        // Any other line goes on with the message before it.
        if line.starts_with(|it: char| it.is_ascii_alphabetic()) {
            is_wanted = IN_FIGURES.split(' ').any(|it| line.starts_with(it));
        }
        is_wanted
    });
    lines.collect()
}

/// Comments are left out: every visitor downloads the result.
fn join(folder: &Path) -> io::Result<String> {
    let mut files = fs::read_dir(folder)?
        .map(|entry| Ok(entry?.path()))
        .collect::<io::Result<Vec<_>>>()?;
    files.retain(|path| path.extension().is_some_and(|it| it == "ftl"));
    files.sort();

    let mut joined = String::new();
    for file in files {
        for line in fs::read_to_string(file)?.lines() {
            if !line.starts_with('#') {
                joined.push_str(line);
                joined.push('\n');
            }
        }
    }
    Ok(joined)
}
