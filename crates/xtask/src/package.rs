//! The archive that runs without the source: the command, the static site and the manual.

use std::{env::consts, fs, path::Path};

use crate::{
    licences::{self, Product},
    shell::{Result, Run, command, say},
    site::Site,
};

const FOLDER: &str = "target/package";

pub fn write() -> Result {
    Site::Release.build()?;
    command("cargo build --release --locked --target-dir target -p headroom-cli").run()?;

    let version = env!("CARGO_PKG_VERSION");
    let name = format!("headroom-{version}-{}-{}", consts::ARCH, consts::OS);
    let staging = Path::new(FOLDER).join(&name);
    if staging.exists() {
        fs::remove_dir_all(&staging)?;
    }
    let program = format!("headroom{}", consts::EXE_SUFFIX);
    for (from, to) in [
        (Site::Release.folder(), "site"),
        ("public/scenarios", "public/scenarios"),
        ("public/scenario.schema.json", "public/scenario.schema.json"),
        (&format!("target/release/{program}"), &program),
    ] {
        copy(Path::new(from), &staging.join(to))?;
    }
    for text in ["ARCHITECTURE.md", "CHANGELOG.md", "LICENSE", "docs"] {
        copy(Path::new(text), &staging.join(text))?;
    }
    // The archive holds the article as it is built, and not its source.
    let readme = fs::read_to_string("README.md")?;
    let readme = readme.replace("(public/explained)", "(site/explained/index.html)");
    fs::write(staging.join("README.md"), readme)?;
    // The site has a list of its own, as it is copied to a server without the rest.
    for (product, folder) in [(Product::Command, "."), (Product::Site, "site")] {
        let path = staging.join(folder).join(licences::FILE);
        fs::write(path, licences::text(product)?)?;
    }

    let archive = format!("{name}.tar.gz");
    let mut tar = command("tar -czf");
    tar.args([&archive, &name]).current_dir(FOLDER).run()?;
    say(&format!("Wrote {FOLDER}/{archive}"));
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result {
    if from.is_file() {
        fs::copy(from, to)?;
        return Ok(());
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}
