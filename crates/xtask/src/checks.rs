//! Everything that CI checks.

use std::{thread, time::Instant};

use crate::{
    browsers,
    shell::{Result, Run, command, say},
    site::Site,
    tools::{self, WASM, node_tool},
};

const PARTS: [&str; 4] = ["format", "lint", "rust", "browser"];

/// Packages that are no members of the workspace.
const APART: [&str; 2] = ["benches/native/Cargo.toml", "fuzz/Cargo.toml"];

/// Runs the named parts, or all. A failure does not stop the rest, so one run shows every fault.
pub fn run(names: &[String]) -> Result {
    if let Some(name) = names.iter().find(|name| !PARTS.contains(&name.as_str())) {
        return Err(format!("`{name}` is not one of: {}", PARTS.join(" ")).into());
    }
    let wanted = |part: &str| names.is_empty() || names.iter().any(|it| it == part);

    // Before the site's build starts, so that the two never install the same thing at once.
    tools::wasm_target()?;
    tools::cargo_component("fmt", "rustfmt")?;
    tools::cargo_component("clippy", "clippy")?;
    tools::node_packages()?;
    // Much of that build uses one core, so it runs beside the other checks.
    let mut site = wanted("browser").then(|| thread::spawn(|| Site::Release.build()));

    let mut failures = Vec::new();
    for part in PARTS.into_iter().filter(|part| wanted(part)) {
        say(&format!("Checking: {part}"));
        let started = Instant::now();
        let result = match part {
            "format" => check_format(),
            "lint" => lint(),
            "rust" => command("cargo test --workspace --all-features --no-fail-fast").run(),
            _ => (site.take().and_then(|build| build.join().ok()))
                .unwrap_or(Err("the site's build panicked".into()))
                .and_then(|()| in_browser(Site::Release, &[])),
        };
        let verdict = if result.is_ok() { "passed" } else { "FAILED" };
        let seconds = started.elapsed().as_secs();
        say(&format!("{part} {verdict} in {seconds} s"));
        failures.extend(result.err().map(|error| format!("{part}: {error}")));
    }
    match failures.is_empty() {
        true => Ok(()),
        false => Err(failures.join("\n").into()),
    }
}

pub fn format(files: &[String]) -> Result {
    let mut prettier = node_tool("prettier --write --log-level warn")?;
    if files.is_empty() {
        tools::cargo_component("fmt", "rustfmt")?;
        rustfmt(&[])?;
        prettier.arg(".");
    }
    prettier.args(files).run()
}

pub fn in_browser(site: Site, args: &[String]) -> Result {
    let mut playwright = node_tool("playwright test")?;
    let wanted = |name| args.is_empty() || args.iter().any(|arg| arg.contains(name));
    if wanted("embed") {
        browsers::add_mkdocs(&mut playwright);
    }
    if wanted("engines") {
        browsers::add_engines(&mut playwright);
    }
    browsers::point_at(site, playwright.args(args))?.run()
}

fn rustfmt(options: &[&str]) -> Result {
    let run = |manifest| {
        command("cargo fmt --all --manifest-path")
            .arg(manifest)
            .args(options)
            .run()
    };
    let results: Vec<_> = ["Cargo.toml"].into_iter().chain(APART).map(run).collect();
    results.into_iter().collect()
}

fn check_format() -> Result {
    rustfmt(&["--check"]).and(node_tool("prettier --check .")?.run())
}

/// All crates are linted natively, and those that the page uses for the browser too.
fn lint() -> Result {
    let clippy = |options: &[&str]| {
        let mut clippy = command("cargo clippy --all-targets --keep-going");
        clippy.args(options).args(["--", "-D", "warnings"]).run()
    };
    [
        node_tool("eslint --max-warnings 0")?.run(),
        node_tool("tsc")?.run(),
        clippy(&["--workspace", "--all-features"]),
        clippy(&["--target", WASM]),
    ]
    .into_iter()
    .chain(APART.map(|manifest| clippy(&["--target-dir", "target", "--manifest-path", manifest])))
    .collect()
}
