//! Finding or installing the browsers that the tests drive.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    shell::{self, Result, Run, command, say},
    site::Site,
    tools,
};

const CHROMIUM_NAMES: [&str; 4] = ["chromium", "google-chrome", "chromium-browser", "chrome"];
const CHROMIUM_PLACES: [&str; 3] = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
];
/// A Linux build of Chromium inside an npm package, for those who cannot use apt.
const CHROMIUM_PACKAGE: &str = "@sparticuz/chromium@147.0.0";
const GECKODRIVER: &str = "0.37.1";
const MKDOCS: &str = "1.6.1";

/// Tells a test or script which site to open, and with which browser.
pub fn point_at(site: Site, command: &mut Command) -> Result<&mut Command> {
    tools::node_packages()?;
    Ok(command
        .env("HEADROOM_SITE", site.folder())
        .env("CHROMIUM", chromium()?))
}

/// Adds Firefox and WebKit where they can be had. Their tests say that they were skipped without.
pub fn add_engines(command: &mut Command) {
    let firefox = given("FIREFOX", &["firefox-esr", "firefox"]);
    if let Some(firefox) = firefox.or_else(|| from_apt("firefox-esr", "firefox-esr")) {
        match given("GECKODRIVER", &["geckodriver"]).map_or_else(install_geckodriver, Ok) {
            Ok(driver) => _ = command.env("FIREFOX", firefox).env("GECKODRIVER", driver),
            Err(error) => say(&format!("Going on without Firefox: {error}")),
        }
    }
    let webkit = given("WEBKIT_DRIVER", &["WebKitWebDriver"]);
    if let Some(driver) = webkit.or_else(|| from_apt("webkit2gtk-driver", "WebKitWebDriver"))
        // WebKitGTK has no headless mode.
        && let Some(screen) = shell::find("Xvfb").or_else(|| from_apt("xvfb", "Xvfb"))
    {
        command.env("WEBKIT_DRIVER", driver).env("XVFB", screen);
    }
}

/// Debian has no package of it. conda-forge's takes seconds, and building it minutes.
fn install_geckodriver() -> Result<PathBuf> {
    if shell::find("micromamba").is_none() {
        return tools::cargo_tool("geckodriver", "geckodriver", GECKODRIVER, "");
    }
    let folder = tools::cached(&format!("geckodriver-conda-{GECKODRIVER}"), &|folder| {
        command("micromamba create --yes --quiet --channel conda-forge --prefix")
            .arg(folder.join("env"))
            .arg(format!("geckodriver={GECKODRIVER}"))
            .run()
    })?;
    Ok(folder.join("env/bin/geckodriver"))
}

/// The program that a variable names, or else the first of these on `PATH`.
fn given(variable: &str, names: &[&str]) -> Option<PathBuf> {
    let named = env::var_os(variable).map(PathBuf::from);
    named.or_else(|| names.iter().copied().find_map(shell::find))
}

/// Adds MkDocs where it can be had. Its test says that it was skipped without.
pub fn add_mkdocs(command: &mut Command) {
    match tools::cached(&format!("mkdocs-{MKDOCS}"), &install_mkdocs) {
        Ok(folder) => _ = command.env("MKDOCS", folder.join("bin/mkdocs")),
        Err(error) => say(&format!("Going on without MkDocs: {error}")),
    }
}

fn install_mkdocs(folder: &Path) -> Result {
    command("python3 -m venv").arg(folder).run()?;
    let mut pip = shell::program(folder.join("bin/pip"));
    pip.args(["install", "--quiet", "--disable-pip-version-check"]);
    pip.arg(format!("mkdocs=={MKDOCS}")).run()
}

pub fn chromium() -> Result<PathBuf> {
    let installed = given("CHROMIUM", &CHROMIUM_NAMES)
        .or_else(|| {
            CHROMIUM_PLACES
                .map(PathBuf::from)
                .into_iter()
                .find(|it| it.exists())
        })
        .or_else(|| from_apt("chromium", "chromium"));
    match installed {
        Some(path) => Ok(path),
        None if cfg!(target_os = "linux") => {
            Ok(tools::cached("chromium-147", &unpack_chromium)?.join("launch"))
        }
        None => Err("install Chrome or Chromium, or set CHROMIUM to its path".into()),
    }
}

/// Installs the package of a program, where apt can do so without a password.
fn from_apt(package: &str, program: &str) -> Option<PathBuf> {
    shell::find("apt-get")?;
    if command("id -u").answer()? != "0" {
        return None;
    }
    say(&format!("Installing {package} with apt"));
    command("apt-get update -qq").run().ok()?;
    let mut install = command("apt-get install -qq -y --no-install-recommends");
    install.env("DEBIAN_FRONTEND", "noninteractive");
    install.args([package, "fonts-liberation"]).run().ok()?;
    shell::find(program)
}

fn unpack_chromium(folder: &Path) -> Result {
    let mut npm = command("npm install --ignore-scripts --no-audit --no-fund --prefix");
    npm.arg(folder).arg(CHROMIUM_PACKAGE).run()?;
    command("node scripts/unpack-chromium.js").arg(folder).run()
}
