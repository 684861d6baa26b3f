//! Telling a file by its content, and handing it to its reader.

mod capture;
mod details;
mod error;
mod json;
mod packed;
mod saved;
mod status;
mod tree;
mod xml;

use std::borrow::Cow;

use headroom_flow::{
    Document, Format, file,
    link::{Link, MODEL_VERSION, is_link},
};
use headroom_workload::reply::Reply;

pub use capture::{CaptureReader, Captured, Skipped, read_capture};
pub use details::Detail;
pub use error::{ReadError, value_message};
pub use packed::{
    MAX_BYTES, MAX_FILES, is_gzip, is_litter, is_zip, is_zipped_folder, texts, unpack,
};
pub(crate) use saved::body;
pub(crate) use tree::Node;

use crate::{
    Imported, Report,
    analytics::{
        is_table,
        properties::{MAX_PROPERTIES, Properties},
    },
    import::import,
};

#[derive(Debug)]
pub enum File {
    Flow(Box<Imported>),
    Status(Reply),
    Properties(Properties),
    /// Any other reply that a capture holds.
    Detail(Detail),
    /// Queue sizes from a table or a monitoring tool, which [`crate::analytics::read_histories`] reads.
    History,
    /// A zip.
    Capture(Box<Captured>),
}

/// Reads a scenario or its link, any NiFi flow file, a reply or `nifi.properties`, gzipped or not, or a zip of
/// a capture.
pub fn read(bytes: &[u8]) -> Result<File, ReadError> {
    if is_zipped_folder(bytes) {
        Ok(File::Capture(Box::new(read_capture(bytes)?)))
    } else {
        read_unpacked(&unpack(bytes, MAX_BYTES)?)
    }
}

/// The tree of a JSON file, unless PowerShell has cut it off.
pub(crate) fn json_tree(text: &str) -> Result<Node<'_>, ReadError> {
    Some(json::parse(text)?)
        .filter(|tree| !saved::is_cut_off(tree))
        .ok_or(ReadError::PowerShell)
}

fn read_unpacked(bytes: &[u8]) -> Result<File, ReadError> {
    if bytes.starts_with(b"Flows\0") {
        return Err(ReadError::OldSnapshot);
    } else if packed::is_archive(bytes) {
        return Err(ReadError::Archive);
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = body(&text)?;
    let tree = match text.trim_start().chars().next() {
        None => return Err(ReadError::Empty),
        // Names would be garbled. A properties file is Latin-1, and none of its text is kept.
        Some('{' | '<') if malformed => return Err(ReadError::NotText),
        Some('{') if file::is_scenario(&text) => return Ok(scenario(file::read(&text)?, None)),
        Some('{') => json_tree(&text)?,
        Some('<') => xml::parse(&text)?,
        Some(_) if text.lines().any(is_minifi_heading) => return Err(ReadError::MinifiYaml),
        Some(_) if text.len() <= MAX_PROPERTIES && text.split(['\n', '\r']).any(is_property) => {
            return Ok(File::Properties(Properties::read(&text)));
        }
        Some(_) if is_link(&text) => {
            let link = Link::read(&text)?;
            let other_model = Some(link.model).filter(|it| it != MODEL_VERSION);
            return Ok(scenario(link.document, other_model));
        }
        Some(_) if is_table(&text) => return Ok(File::History),
        Some(_) => return Err(ReadError::Unknown),
    };
    // nipyapi hands out the status without its wrapper, or inside the group that it is of.
    let bare = [Some(&tree), tree.get("status")].into_iter().flatten();
    let mut bare = bare.filter(|it| it.get("aggregateSnapshot").is_some_and(is_group_snapshot));
    if let Some(status) = tree.get("processGroupStatus").or(bare.next()) {
        return status::reply(status).map(File::Status);
    } else if let Some(detail) = Detail::of(&tree) {
        return Ok(File::Detail(detail));
    } else if tree.get("statusHistory|aggregateSnapshots").is_some()
        || tree
            .get("data")
            .is_some_and(|it| it.get("resultType").is_some())
    {
        return Ok(File::History);
    }
    let (format, file, root) = recognise(&tree).ok_or(ReadError::Unknown)?;
    Ok(File::Flow(Box::new(import(format, &tree, file, root)?)))
}

fn is_group_snapshot(snapshot: &Node) -> bool {
    let lists = "connectionStatusSnapshots|processorStatusSnapshots|processGroupStatusSnapshots";
    snapshot.get(lists).is_some()
}

/// As [`read`], for a file that has to be a flow.
pub fn read_flow(bytes: &[u8]) -> Result<Imported, ReadError> {
    match read(bytes)? {
        File::Flow(imported) => Ok(*imported),
        File::Capture(captured) => captured.flow(),
        _ => Err(ReadError::NotAFlow),
    }
}

pub fn read_status(bytes: &[u8]) -> Result<Reply, ReadError> {
    match read(bytes) {
        Ok(File::Status(reply)) => Ok(reply),
        Ok(_) | Err(ReadError::Unknown) => Err(ReadError::NotAStatus),
        Err(error) => Err(error),
    }
}

/// UTF-8, or UTF-16 with its byte order mark. What cannot be read is replaced.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn is_minifi_heading(line: &str) -> bool {
    let key = line.split_once(':').map_or("", |it| it.0);
    ["MiNiFi Config Version", "Flow Controller"]
        .iter()
        .any(|it| it.eq_ignore_ascii_case(key))
}

fn is_property(line: &str) -> bool {
    line.trim_start()
        .get(..5)
        .is_some_and(|start| start.eq_ignore_ascii_case("nifi."))
}

/// The format, the node that holds what belongs to the whole file, and the root group.
fn recognise<'n, 'a>(tree: &'n Node<'a>) -> Option<(Format, &'n Node<'a>, &'n Node<'a>)> {
    let snapshot = tree.get("header").and(tree.get("content"));
    let definition = tree.get("versionedFlowSnapshot").unwrap_or(tree);
    let copy = tree.get("copyResponse").unwrap_or(tree);
    Some(if tree.name == "template" {
        (Format::Template, tree, tree.get("snippet")?)
    } else if tree.name == "flowController" {
        (Format::FlowXml, tree, tree.get("rootGroup")?)
    } else if let Some(content) = snapshot {
        let file = content.get("flowSnapshot").unwrap_or(content);
        (
            Format::Snapshot,
            file,
            file.get("flowContents").unwrap_or(file),
        )
    } else if let Some(root) = definition.get("flowContents") {
        (Format::Definition, definition, root)
    } else if let Some(root) = tree.get("rootGroup") {
        (Format::FlowJson, tree, root)
    } else {
        let lists =
            "processors|processGroups|funnels|labels|inputPorts|outputPorts|remoteProcessGroups";
        copy.get(lists)?.get("identifier")?;
        (Format::Copy, copy, copy)
    })
}

fn scenario(document: Document, other_model: Option<String>) -> File {
    File::Flow(Box::new(Imported {
        report: Report {
            other_model,
            ..Report::new(Format::Scenario, &document)
        },
        document,
    }))
}
