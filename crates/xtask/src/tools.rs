//! The build tools, installed from package registries into a cache that all checkouts share.

use std::{
    env,
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::Command,
};

use crate::shell::{self, Result, Run, command, say};

const TRUNK: &str = "0.21.14";
/// Must equal the version of the `wasm-bindgen` crate.
const WASM_BINDGEN: &str = "0.2.132";
/// Must suit the version of the `wasm_split_helpers` crate.
const WASM_SPLIT: &str = "0.2.4";
pub const WASM: &str = "wasm32-unknown-unknown";

/// The cache's folder of that name, filled by `install` on first use.
pub fn cached(name: &str, install: &dyn Fn(&Path) -> Result) -> Result<PathBuf> {
    let cache = (env::var_os("HEADROOM_CACHE").map(PathBuf::from))
        .or_else(|| Some(PathBuf::from(env::var_os("XDG_CACHE_HOME")?).join("headroom")))
        .or_else(|| Some(env::home_dir()?.join(".cache/headroom")))
        .ok_or("set HEADROOM_CACHE to a folder for tools")?;
    let folder = std::path::absolute(cache.join(name))?;
    fs::create_dir_all(&folder)?;

    // Another checkout may be installing the same thing.
    let lock = File::create(folder.join(".lock"))?;
    lock.lock()?;
    let mark = folder.join(".installed");
    if !mark.exists() {
        say(&format!("Installing {name} into {}", cache.display()));
        install(&folder)?;
        File::create(mark)?;
    }
    Ok(folder)
}

pub fn wasm_target() -> Result {
    let libraries = command("rustc --print target-libdir --target")
        .arg(WASM)
        .answer();
    if libraries.is_some_and(|folder| Path::new(&folder).exists()) {
        return Ok(());
    }
    say("Installing Rust's WebAssembly target");
    command("rustup target add").arg(WASM).run()
}

/// Makes sure of `cargo fmt` or `cargo clippy`, which a minimal Rust lacks.
pub fn cargo_component(subcommand: &str, component: &str) -> Result {
    if command("cargo")
        .args([subcommand, "--version"])
        .answer()
        .is_some()
    {
        return Ok(());
    }
    say(&format!("Installing {component}"));
    command("rustup component add").arg(component).run()
}

/// A program at exactly that version: from `PATH` if it is there, else built from its crate.
pub fn cargo_tool(package: &str, program: &str, version: &str, features: &str) -> Result<PathBuf> {
    let found = command(program).arg("--version").answer();
    if found.is_some_and(|text| text.split(' ').any(|word| word == version)) {
        return Ok(shell::find(program).ok_or("the program left PATH")?);
    }
    let folder = cached(&format!("{package}-{version}"), &|folder| {
        command("cargo install --locked")
            .args([
                package,
                "--version",
                version,
                "--features",
                features,
                "--root",
            ])
            .arg(folder)
            // These tools run for seconds, and take minutes to optimise fully.
            .env("CARGO_PROFILE_RELEASE_LTO", "off")
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1")
            .env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16")
            .run()
    })?;
    Ok(folder.join("bin").join(program))
}

/// Trunk, with wasm-bindgen, wasm-split and wasm-opt on its `PATH` so that it downloads nothing.
pub fn trunk() -> Result<Command> {
    wasm_target()?;
    node_packages()?;
    let bindgen = cargo_tool("wasm-bindgen-cli", "wasm-bindgen", WASM_BINDGEN, "")?;
    let split = cargo_tool(
        "wasm_split_cli_support",
        "wasm-split-cli",
        WASM_SPLIT,
        "build-binary",
    )?;
    let mut folders = vec![shell::root().join("node_modules/.bin")];
    folders.extend(
        [bindgen, split]
            .iter()
            .filter_map(|it| Some(it.parent()?.to_owned())),
    );
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap_or_default()));

    let mut trunk = shell::program(cargo_tool("trunk", "trunk", TRUNK, "")?);
    trunk.env("PATH", env::join_paths(folders)?);
    trunk.env("TRUNK_SKIP_VERSION_CHECK", "true");
    trunk.env("RUST_LIB_BACKTRACE", "0");
    // Trunk refuses the usual NO_COLOR=1.
    if env::var_os("NO_COLOR").is_some() {
        trunk.env("NO_COLOR", "true");
    }
    Ok(trunk)
}

pub fn node_packages() -> Result {
    node_packages_of(Path::new("."))
}

/// Gives the folder a `node_modules` that matches its lock file.
pub fn node_packages_of(project: &Path) -> Result {
    shell::find("npm").ok_or("Node.js 20.19 or later is needed, with npm")?;
    let link = project.join("node_modules");
    // A real folder is the work of someone's own `npm install`, and theirs to keep up.
    if link.is_dir() && !link.is_symlink() {
        return Ok(());
    }
    if cfg!(windows) {
        return npm_ci(project);
    }

    let mut hasher = DefaultHasher::new();
    fs::read(project.join("package-lock.json"))?.hash(&mut hasher);
    let packages = cached(&format!("npm-{:016x}", hasher.finish()), &|folder| {
        for file in ["package.json", "package-lock.json"] {
            fs::copy(project.join(file), folder.join(file))?;
        }
        npm_ci(folder)
    })?
    .join("node_modules");

    if fs::read_link(&link).ok().as_ref() != Some(&packages) {
        if link.is_symlink() {
            fs::remove_file(&link)?;
        }
        #[cfg(unix)]
        std::os::unix::fs::symlink(packages, link)?;
    }
    Ok(())
}

fn npm_ci(folder: &Path) -> Result {
    let mut npm = command("npm ci --ignore-scripts --no-audit --no-fund --loglevel=error");
    npm.current_dir(folder).run()
}

/// A program from `node_modules`, with its arguments.
pub fn node_tool(line: &str) -> Result<Command> {
    node_packages()?;
    Ok(command(&format!("npm exec --no -- {line}")))
}
