//! Every bundled flow, exported, on the NiFi 2.x that `HEADROOM_NIFI_URL` names.
//!
//! Each is uploaded under the root group, started, and removed again. The calls go through curl, so
//! `CURL_CA_BUNDLE` names a certificate to trust. `HEADROOM_NIFI_TOKEN` is a bearer token.

use std::{
    env, fs,
    io::Write,
    path::Path,
    process::{Command, Stdio},
    time::Duration,
};

use headroom_flow::file;
use headroom_nifi::export;
use serde_json::{Value, json};

use crate::support::find;

/// NiFi validates, starts, stops and empties in the background. We ask so many times, so far apart.
const ATTEMPTS: u32 = 240;
const PAUSE: Duration = Duration::from_millis(250);

type Outcome<T = Value> = Result<T, String>;

fn call(method: &str, path: &str, arguments: &[&str]) -> Outcome {
    let url = env::var("HEADROOM_NIFI_URL").unwrap();
    let url = url.trim_end_matches('/').trim_end_matches("/nifi-api");
    let url = format!("{}/nifi-api/{path}", url.trim_end_matches("/nifi"));
    let mut curl = Command::new("curl")
        .args(["--silent", "--show-error", "--fail-with-body"])
        .args(["--max-time", "60", "--header", "@-", "--request", method])
        .args(arguments)
        .args(["--url", &url])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .expect("curl is installed");
    // On standard input, other users of the machine cannot see it.
    let token = env::var("HEADROOM_NIFI_TOKEN").map(|it| format!("Authorization: Bearer {it}"));
    writeln!(curl.stdin.take().unwrap(), "{}", token.unwrap_or_default()).unwrap();
    let output = curl.wait_with_output().unwrap();
    let reply = serde_json::from_slice(&output.stdout).ok();
    reply.filter(|_| output.status.success()).ok_or_else(|| {
        let [error, body] = [&output.stderr, &output.stdout].map(|it| String::from_utf8_lossy(it));
        format!("{method} {path}: {error}{body}")
    })
}

/// The first reply of which `holds` is true.
fn wait_for(path: &str, what: &str, holds: impl Fn(&Value) -> bool) -> Outcome {
    for _ in 0..ATTEMPTS {
        let reply = call("GET", path, &[])?;
        if holds(&reply) {
            return Ok(reply);
        }
        std::thread::sleep(PAUSE);
    }
    Err(format!("it is still not {what}"))
}

fn upload(name: &str, definition: &str) -> Outcome<String> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("upload.json");
    fs::write(&path, definition).unwrap();
    let fields = [
        &format!("groupName=Headroom test: {name}"),
        "positionX=0",
        "positionY=0",
        "clientId=headroom",
        &format!("file=@\"{}\"", path.display()),
    ];
    let form = fields.map(|field| ["--form", field]).concat();
    let group = call("POST", "process-groups/root/process-groups/upload", &form)?;
    Ok(group["id"].as_str().ok_or("no group was made")?.into())
}

fn schedule(group: &str, state: &str) -> Outcome {
    let body = json!({ "id": group, "state": state }).to_string();
    let arguments = [
        "--header",
        "Content-Type: application/json",
        "--data",
        &body,
    ];
    call("PUT", &format!("flow/process-groups/{group}"), &arguments)
}

fn validate_and_start(group: &str, processors: usize) -> Outcome<()> {
    let path = format!("process-groups/{group}/processors?includeDescendantGroups=true");
    let settled = |reply: &Value| !find(reply, "validationStatus").contains(&&json!("VALIDATING"));
    let reply = wait_for(&path, "validated", settled)?;
    let found = reply["processors"].as_array().map_or(0, Vec::len);
    if found != processors {
        return Err(format!("NiFi has {found} of its {processors} processors"));
    }
    let errors = find(&reply, "validationErrors");
    let errors: Vec<_> = errors.iter().filter_map(|it| it.get(0)).collect();
    if !errors.is_empty() {
        return Err(format!("it is invalid: {}", json!(errors)));
    }
    schedule(group, "RUNNING")?;
    let running = |reply: &Value| !find(reply, "state").contains(&&json!("STOPPED"));
    wait_for(&path, "running", running).map(drop)
}

/// NiFi removes a group only once it is at rest and its queues are empty.
fn remove(group: &str) -> Outcome<()> {
    let path = format!("process-groups/{group}");
    schedule(group, "STOPPED")?;
    let idle = |reply: &Value| reply["status"]["aggregateSnapshot"]["activeThreadCount"] == 0;
    let version = wait_for(&path, "stopped", idle)?["revision"]["version"].take();
    let requests = format!("{path}/empty-all-connections-requests");
    let id = call("POST", &requests, &[])?["dropRequest"]["id"].take();
    let request = format!("{requests}/{}", id.as_str().unwrap_or_default());
    wait_for(&request, "empty", |it| {
        it["dropRequest"]["finished"] == true
    })?;
    call("DELETE", &request, &[])?;
    let path = format!("{path}?version={version}&clientId=headroom");
    call("DELETE", &path, &[]).map(drop)
}

#[headroom_shared::nifi_test]
fn nifi_takes_and_starts_every_bundled_export() {
    let public = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../public");
    let folders = ["scenarios", "lessons"].map(|it| fs::read_dir(public.join(it)).unwrap());
    let mut faults = Vec::new();
    let entries = folders.into_iter().flatten().map(Result::unwrap);
    for entry in entries.filter(|it| it.path().is_file()) {
        let name = entry.file_name().display().to_string();
        let document = file::read(&fs::read_to_string(entry.path()).unwrap()).unwrap();
        let definition = export(&document).json;
        let processors = find(&definition.parse().unwrap(), "schedulingPeriod").len();
        let outcome = upload(&name, &definition).and_then(|group| {
            // It is removed whether or not it started.
            validate_and_start(&group, processors).and(remove(&group))
        });
        faults.extend(outcome.err().map(|cause| format!("{name}: {cause}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
