//! Builds, serves, tests and measures Headroom, installing the tools that it lacks.

#![allow(clippy::disallowed_types, reason = "it times the checks")]

mod browsers;
mod checks;
mod licences;
mod package;
mod shell;
mod site;
mod tools;

use std::{env, path::Path, process::ExitCode};

use shell::{Result, Run, command};
use site::Site;

const USAGE: &str = "\
cargo xtask serve [TRUNK OPTIONS]   run the app, and rebuild it on each change
cargo xtask dist                    write the static site to dist/, and print a first visit's size
cargo xtask package                 write an archive of the command, the site and the manual
cargo xtask test [PART...]          run every check, or some of: format lint rust browser
cargo xtask bench [PART...]         measure; `bench list` names the parts
cargo xtask fmt [FILE...]           format Rust, JavaScript, CSS and HTML, or only those web files

For a quick turn, on a development build in target/site:
cargo xtask build                   build it
cargo xtask e2e [PLAYWRIGHT ARGS]   build it and run browser tests: `e2e canvas -g zoom`
cargo xtask shot FILE.png [OPTIONS] build it and take a screenshot; `shot --help` lists the options
    --release    use the release build in dist/ instead
    --no-build   use the last build as it is";

fn main() -> ExitCode {
    match run(env::args().skip(1).collect()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(mut args: Vec<String>) -> Result {
    if args.is_empty() {
        return Err(USAGE.into());
    }
    env::set_current_dir(shell::root())?;
    match args.remove(0).as_str() {
        "serve" => site::serve(&args),
        "dist" => Site::Release.build(),
        "package" => package::write(),
        "test" => checks::run(&args),
        "bench" => {
            tools::node_packages()?;
            tools::node_packages_of(Path::new("benches/peers"))?;
            let mut bench = command("node");
            let bench = bench.arg("benches/run.js").args(&args);
            bench.env("CHROMIUM", browsers::chromium()?).run()
        }
        "fmt" => checks::format(&args),
        "build" => prepare(&mut args).map(drop),
        "e2e" => checks::in_browser(prepare(&mut args)?, &args),
        "shot" => {
            let site = prepare(&mut args)?;
            let mut node = command("node");
            browsers::point_at(site, node.arg("tests/support/shot.js").args(&args))?.run()
        }
        _ => Err(USAGE.into()),
    }
}

/// Takes the build options out of the arguments, and builds the site that they ask for.
fn prepare(args: &mut Vec<String>) -> Result<Site> {
    let mut take = |flag| args.extract_if(.., |arg| arg == flag).count() > 0;
    let site = match take("--release") {
        true => Site::Release,
        false => Site::Development,
    };
    if !take("--no-build") && !args.iter().any(|arg| arg == "--help") {
        site.build()?;
    }
    Ok(site)
}
