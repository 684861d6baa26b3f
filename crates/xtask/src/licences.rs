//! The licences of the crates that are compiled into the command and the site.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    fs,
    path::Path,
};

use serde_json::Value;

use crate::{
    shell::{self, Result, Run, command},
    tools::WASM,
};

pub const FILE: &str = "THIRD-PARTY-LICENSES.txt";

#[derive(Clone, Copy)]
pub enum Product {
    Command,
    Site,
}

/// A line for each crate, and then each text of a licence once, with the crates that carry it.
pub fn text(product: Product) -> Result<String> {
    let (options, platform) = match product {
        Product::Command => ("-p headroom-cli", "host-tuple"),
        Product::Site => ("-p headroom-app -p headroom-figure", WASM),
    };
    let cargo = |line: String| {
        let answer = command(&line).current_dir(shell::root()).answer();
        answer.ok_or(format!("`{line}` failed"))
    };
    // Only `tree` knows which optional dependencies one package's features turn on.
    let edges = "--edges normal,no-proc-macro --prefix none";
    let tree = cargo(format!(
        "cargo tree --locked {edges} --target {platform} {options}"
    ))?;
    let used = BTreeSet::from_iter(tree.lines().map(|it| it.trim_end_matches(" (*)")));
    let metadata = "cargo metadata --locked --format-version 1 --filter-platform";
    let metadata: Value = serde_json::from_str(&cargo(format!("{metadata} {platform}"))?)?;

    let mut list = String::from(
        "This program holds the Rust standard library (MIT OR Apache-2.0) and these crates.\n\n",
    );
    let mut texts = BTreeMap::<String, BTreeSet<String>>::new();
    for package in metadata["packages"].as_array().ok_or("no packages")? {
        let field = |key: &str| package[key].as_str().unwrap_or_default();
        let name = format!("{} v{}", field("name"), field("version"));
        // The tree has a path after each of our own crates, so they match nothing.
        if !used.contains(&*name) {
            continue;
        }
        let licence = package["license"].as_str();
        let licence = licence.ok_or(format!("{name} names no licence"))?;
        writeln!(list, "{name}: {licence}  {}", field("repository"))?;
        for text in notices(&Path::new(field("manifest_path")).with_file_name(""))? {
            texts.entry(text).or_default().insert(name.clone());
        }
    }
    for (text, names) in texts {
        let (rule, names) = ("=".repeat(80), Vec::from_iter(names).join(", "));
        writeln!(list, "\n{rule}\n{names}\n{rule}\n\n{text}")?;
    }
    Ok(list)
}

fn notices(folder: &Path) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_notice = ["LICEN", "COPY", "NOTICE"].map(|it| name.starts_with(it));
        if is_notice.contains(&true) && entry.path().is_file() {
            let text = String::from_utf8_lossy(&fs::read(entry.path())?).replace('\r', "");
            texts.push(text.trim_matches('\n').into());
        }
    }
    Ok(texts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_product_lists_what_it_holds_and_no_tool() {
        let [command, site] = [Product::Command, Product::Site].map(|it| text(it).unwrap());
        let lists = |name| [&command, &site].map(|it| it.contains(&format!("\n{name} v")));
        assert_eq!(lists("clap"), [true, false]);
        assert_eq!(lists("leptos"), [false, true]);
        assert_eq!(lists("zip"), [true, true]);
        assert_eq!(lists("proptest"), [false, false]);
        assert_eq!(lists("headroom-flow"), [false, false]);
        assert!(site.contains("Permission is hereby granted, free of charge"));
    }
}
