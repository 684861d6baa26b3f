//! Building the static site with Trunk.

use crate::{
    shell::{Result, Run, say},
    tools,
};

#[derive(Clone, Copy)]
pub enum Site {
    Release,
    Development,
}

impl Site {
    pub fn folder(self) -> &'static str {
        match self {
            Site::Release => "dist",
            Site::Development => "target/site",
        }
    }

    pub fn build(self) -> Result {
        let mut trunk = tools::trunk()?;
        say(&format!("Building {}/", self.folder()));
        trunk.args(["--log", "warn", "build", "--dist", self.folder()]);
        if matches!(self, Site::Release) {
            trunk.arg("--release");
        }
        trunk.run()
    }
}

pub fn serve(options: &[String]) -> Result {
    let mut trunk = tools::trunk()?;
    trunk
        .args(["serve", "--dist", "target/served"])
        .args(options)
        .run()
}
