//! A reply as people save it: finding the JSON in it, or saying what was saved in its place.

use std::borrow::Cow;

use super::{Node, ReadError};

/// How much may stand before a reply: the headers of a few responses, or a viewer's buttons.
const LONGEST_PREFACE: usize = 32 << 10;

/// The file without what `curl -i` or a browser's viewer put round it. Its lines keep their numbers.
pub(crate) fn body(text: &str) -> Result<Cow<'_, str>, ReadError> {
    let mut rest = text.trim_start();
    let mut status = None;
    // A proxy and each redirect add a response of their own.
    while let Some(code) = status_code(rest) {
        status = Some(code);
        let headers = rest.split_inclusive('\n');
        let length = headers.take_while(|it| !it.trim().is_empty()).map(str::len);
        rest = rest[length.sum()..].trim_start();
    }
    match status {
        Some(401 | 403) => return Err(ReadError::NotAllowed),
        Some(code @ 300..) => return Err(ReadError::HttpStatus(code)),
        _ => {}
    }
    let start = rest[..rest.floor_char_boundary(LONGEST_PREFACE)].to_lowercase();
    if is_web_page(&start) {
        return viewed(rest).map(Cow::from).ok_or(match is_denial(&start) {
            true => ReadError::NotAllowed,
            false => ReadError::WebPage,
        });
    } else if start.starts_with("{'") {
        return Err(ReadError::PythonPrint);
    } else if !start.starts_with(['{', '[', '<']) {
        match json_line(rest) {
            Some(at) => rest = &rest[at..],
            None => misprint(&start).map_or(Ok(()), Err)?,
        }
    }
    let preface = &text[..text.len() - rest.len()];
    // A block of code, as it is copied from a ticket or a chat.
    let fenced = rest.trim_end().strip_suffix("```");
    let rest = fenced.filter(|_| preface.contains("```")).unwrap_or(rest);
    Ok(match preface.trim() {
        "" => text.into(),
        _ => ("\n".repeat(preface.matches('\n').count()) + rest).into(),
    })
}

/// From `HTTP/1.1 200 OK`.
fn status_code(text: &str) -> Option<u16> {
    let code = text.strip_prefix("HTTP/")?.split_whitespace().nth(1)?;
    code.parse().ok()
}

fn is_web_page(start: &str) -> bool {
    let opening = ["<!doctype html", "<html"];
    // A page may begin with a comment, such as a licence or where it was saved from.
    let after_comment = start
        .strip_prefix("<!--")
        .and_then(|it| it.split_once("-->"));
    let start = after_comment.map_or(start, |(_, rest)| rest.trim_start());
    opening.iter().any(|it| start.starts_with(it))
}

/// A browser shows a reply in a `<pre>`, and "Save page" keeps that.
fn viewed(page: &str) -> Option<String> {
    let (_, inside) = page.split_once("<pre")?.1.split_once('>')?;
    let json = inside.split_once("</pre>")?.0.trim_start();
    let entity = |name: &str| match name {
        "nbsp" => Some("\u{a0}"),
        name => quick_xml::escape::resolve_xml_entity(name),
    };
    let json = quick_xml::escape::unescape_with(json, entity).ok()?;
    json.starts_with('{').then(|| json.into_owned())
}

/// Where JSON begins, after lines such as a viewer's "Pretty-print" or the command that was typed.
fn json_line(text: &str) -> Option<usize> {
    let start = &text[..text.floor_char_boundary(LONGEST_PREFACE)];
    let opens = |at: &usize| text[at + 1..].trim_start().starts_with('"');
    start.match_indices("\n{").map(|(at, _)| at + 1).find(opens)
}

/// NiFi's and Jetty's words for a 401 or a 403.
fn is_denial(start: &str) -> bool {
    let words = [
        "unauthorized",
        "http error 403",
        "contact the system administrator",
        "access is denied",
        "authentication credentials",
        "authentication is required",
        "anonymous authentication",
        "access token",
        "session expired",
    ];
    words.iter().any(|it| start.contains(it))
}

/// Text that some tool printed where the reply was wanted.
fn misprint(start: &str) -> Option<ReadError> {
    let first = start.split_whitespace().next()?;
    let reply = matches!(
        first,
        "processgroupstatus" | "statushistory" | "flowcontents" | "systemdiagnostics"
    );
    if (first == "statuscode" && start.contains("rawcontent")) || (reply && start.contains("@{")) {
        Some(ReadError::PowerShell)
    } else if reply {
        Some(ReadError::ViewerTree)
    } else {
        (start.lines().count() <= 3 && is_denial(start)).then_some(ReadError::NotAllowed)
    }
}

/// Past its `-Depth`, `ConvertTo-Json` writes an object as `@{…}` and a list as a run of blanks.
pub(super) fn is_cut_off(node: &Node) -> bool {
    let name = &*node.name;
    let is_snapshot = name.ends_with("Snapshot") || name.ends_with("Snapshots");
    let is_object = is_snapshot
        || matches!(
            name,
            "processors"
                | "connections"
                | "processGroups"
                | "position"
                | "source"
                | "properties"
                | "statusMetrics"
                | "bulletins"
                | "bulletin"
        );
    let is_text = node.value.starts_with("@{") || node.value.starts_with("System.");
    (is_object && is_text)
        || (name.ends_with("Snapshots") && node.children.is_empty())
        || (!super::tree::is_named_by_user(name) && node.children.iter().any(is_cut_off))
}
