//! Lists the lessons of the course, in all their editions, so that `headroom grade` has the originals.

use std::{env, fs, io, path::Path};

const LESSONS: &str = "../../public/lessons";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={LESSONS}");
    let mut list = String::new();
    let earlier = fs::read_dir(Path::new(LESSONS).join("earlier"))?;
    for file in fs::read_dir(LESSONS)?.chain(earlier) {
        let path = file?.path().canonicalize()?;
        if path.extension().is_some_and(|it| it == "json") {
            list += &format!("include_str!({path:?}),");
        }
    }
    let out = env::var("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("course.rs"), format!("&[{list}]"))
}
