//! Building the static site with Trunk.

use std::fs;

use crate::{
    shell::{Result, Run, say},
    tools,
};

/// `index.html` without the modules that are not wanted. Trunk wants it beside the original.
const QUICK_PAGE: &str = ".index.quick.html";

#[derive(Clone, Copy)]
pub enum Site {
    Release,
    /// Unoptimised, with the modules of importers and of figures only if they are asked for.
    Development {
        files: bool,
        figures: bool,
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
            Site::Development { files, figures } => {
                let mut page = fs::read_to_string("index.html")?;
                for (module, is_wanted) in [("files", files), ("figure", figures)] {
                    let named = format!(r#"data-bin="{module}""#);
                    if !is_wanted {
                        page = page.replace(&named, &format!("{named} data-trunk-skip"));
                    }
                }
                fs::write(QUICK_PAGE, page)?;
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
