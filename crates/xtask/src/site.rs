//! Building the static site with Trunk.

use std::fs;

use crate::{
    shell::{Result, Run, say},
    tools,
};

/// `index.html` without the second module. Trunk wants it beside the original.
const QUICK_PAGE: &str = ".index.quick.html";

#[derive(Clone, Copy)]
pub enum Site {
    Release,
    /// Unoptimised, and without the module of importers and exporters unless `files` is set.
    Development {
        files: bool,
    },
}

impl Site {
    pub fn folder(self) -> &'static str {
        match self {
            Site::Release => "dist",
            Site::Development { .. } => "target/site",
        }
    }

    pub fn build(self) -> Result {
        let mut trunk = tools::trunk()?;
        say(&format!("Building {}/", self.folder()));
        trunk.args(["--log", "warn", "build", "--dist", self.folder()]);
        match self {
            Site::Release => trunk.arg("--release"),
            Site::Development { files: true } => &mut trunk,
            Site::Development { files: false } => {
                let page = fs::read_to_string("index.html")?;
                let skipped = r#"data-bin="files" data-trunk-skip"#;
                fs::write(QUICK_PAGE, page.replace(r#"data-bin="files""#, skipped))?;
                trunk.arg(QUICK_PAGE)
            }
        }
        .run()
    }
}

pub fn serve(options: &[String]) -> Result {
    let mut trunk = tools::trunk()?;
    trunk
        .args(["serve", "--dist", "target/served"])
        .args(options)
        .run()
}
