//! A SCORM 1.2 package around the one-file page.

use std::io::{Cursor, Write};

use headroom_scene::escape;
use zip::{ZipWriter, result::ZipResult, write::SimpleFileOptions};

/// `titles` has that of the package on its first line, and then that of each lesson.
pub fn package(titles: &str, page: &[u8]) -> Vec<u8> {
    let write = || -> ZipResult<_> {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let manifest = manifest(titles);
        for (name, bytes) in [
            ("imsmanifest.xml", manifest.as_bytes()),
            ("index.html", page),
        ] {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    write().expect("writing to memory cannot fail")
}

/// Each lesson is an item with a launch of its own, so that the LMS keeps a score for each.
fn manifest(titles: &str) -> String {
    // The schema allows a title of 200 characters.
    let fitted = |title: &str| escape(&title.chars().take(200).collect::<String>());
    let mut titles = titles.split('\n').map(fitted);
    let title = titles.next().unwrap_or_default();
    let mut lessons: Vec<_> = titles.collect();
    if lessons.is_empty() {
        lessons.push(title.clone());
    }
    let (mut items, mut resources) = (String::new(), String::new());
    for (number, title) in (1..).zip(lessons) {
        let (suffix, query) = match number {
            1 => Default::default(),
            _ => (format!("-{number}"), format!("?item={number}")),
        };
        items += &format!(
            r#"
      <item identifier="lesson{suffix}" identifierref="page{suffix}" isvisible="true">
        <title>{title}</title>
      </item>"#
        );
        resources += &format!(
            r#"
    <resource identifier="page{suffix}" type="webcontent" adlcp:scormtype="sco" href="index.html{query}">
      <file href="index.html"/>
    </resource>"#
        );
    }
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="headroom" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>{items}
    </organization>
  </organizations>
  <resources>{resources}
  </resources>
</manifest>
"#
    )
}
