//! `headroom capture` against a server of the test's own, and captures as the `FILE` of a command.

mod server;

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::{Value, json};
use server::{Identity, Request, Response, Server, as_authority, response};

const TOKEN: &str = "eyJ.PLANTED-token.sig";
const PASSWORD: &str = "PLANTED pass&word=";

/// A folder to run the command in.
struct Desk(PathBuf);

struct Ran {
    code: i32,
    output: String,
    errors: String,
}

impl Desk {
    fn new(name: &str) -> Self {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join("capture")
            .join(name);
        _ = fs::remove_dir_all(&path);
        fs::create_dir_all(&path).unwrap();
        Self(path)
    }

    fn trusting(name: &str, identity: &Identity) -> Self {
        let desk = Self::new(name);
        fs::write(desk.0.join("ca.pem"), identity.certificate.pem()).unwrap();
        desk
    }

    /// It has no other environment, so no proxy either.
    fn run(&self, line: &str, environment: &[(&str, &str)]) -> Ran {
        let output = Command::new(env!("CARGO_BIN_EXE_headroom"))
            .current_dir(&self.0)
            .env_clear()
            .envs(environment.iter().copied())
            .args(line.split(' '))
            .output()
            .unwrap();
        let ran = Ran {
            code: output.status.code().unwrap(),
            output: String::from_utf8(output.stdout).unwrap(),
            errors: String::from_utf8(output.stderr).unwrap(),
        };
        assert!(!ran.errors.contains("PLANTED"), "{}", ran.errors);
        ran
    }

    fn files(&self, folder: &str) -> Vec<(String, Vec<u8>)> {
        let root = self.0.join(folder);
        let entries = walkdir::WalkDir::new(&root)
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let file = |it: walkdir::DirEntry| {
            let name = it.path().strip_prefix(&root).unwrap().to_string_lossy();
            Some((name.replace('\\', "/"), fs::read(it.path()).ok()?))
        };
        entries.filter_map(file).collect()
    }
}

impl Ran {
    #[track_caller]
    fn expect(&self, code: i32, words: &[&str]) {
        let is_right = self.code == code && words.iter().all(|it| self.errors.contains(it));
        assert!(is_right, "exit {}: {}", self.code, self.errors);
    }
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../nifi/tests/fixtures")
            .join(name),
    )
    .unwrap()
}

/// The file of a capture that answers a path.
fn file_of(path: &str) -> Option<String> {
    let (path, query) = path.split_once('?').unwrap_or((path, ""));
    Some(match (&path.split('/').collect::<Vec<_>>()[..], query) {
        (["process-groups", _, "download"], "includeReferencedServices=true") => "flow.json".into(),
        (["flow", "process-groups", _, "status"], "recursive=true&nodewise=true") => {
            "status.json".into()
        }
        (["system-diagnostics"], _) => "diagnostics.json".into(),
        (["controller", "config"], _) => "config.json".into(),
        (["flow", "about"], _) => "about.json".into(),
        (["flow", "bulletin-board"], _) => "bulletins.json".into(),
        (
            [
                "flow",
                "processors" | "connections",
                id,
                "status",
                "history",
            ],
            _,
        ) => format!("history/{id}.json"),
        _ => return None,
    })
}

fn orders(request: &Request) -> Response {
    let reply = match file_of(&request.path).as_deref() {
        None => return response(404, "", ""),
        Some("flow.json") => return response(200, "", fixture("orders.json")),
        Some("status.json") => return response(200, "", fixture("orders.status.json")),
        Some("diagnostics.json") => json!({ "systemDiagnostics": { "aggregateSnapshot": {} } }),
        Some("config.json") => json!({ "component": { "maxTimerDrivenThreadCount": 10 } }),
        Some("about.json") => json!({ "about": { "version": "2.8.0" } }),
        Some("bulletins.json") => json!({ "bulletinBoard": {} }),
        Some(name) => {
            json!({ "statusHistory": { "componentDetails": { "Id": name, "Type": "-" } } })
        }
    };
    response(200, "", reply.to_string())
}

fn secured(request: &Request, _: usize) -> Response {
    match &*request.path {
        "access/token" if request.body == "username=ann&password=PLANTED+pass%26word%3D" => {
            response(201, "", TOKEN)
        }
        "access/token" => response(400, "", &request.body),
        _ if request.authorization == Some(format!("Bearer {TOKEN}")) => orders(request),
        _ => response(401, "", "Unauthorized"),
    }
}

#[test]
fn a_password_or_a_token_gives_a_capture_that_runs_as_its_files_do() {
    let identity = Identity::like_nifis("127.0.0.1");
    let server = Server::start(identity.server(None), secured);
    let desk = Desk::trusting("signed-in", &identity);
    let capture = |rest: &str, environment: &[(&str, &str)]| {
        desk.run(
            &format!("capture {}/nifi/ --ca-file ca.pem {rest}", server.url),
            environment,
        )
    };
    capture("--out a", &[]).expect(2, &["401", "--user"]);
    capture("--out a --user ann", &[("NIFI_PASSWORD", "PLANTED-wrong")])
        .expect(2, &["did not accept"]);
    assert!(!desk.0.join("a").exists());
    capture("--out a --user ann", &[("NIFI_PASSWORD", PASSWORD)]).expect(0, &[]);
    capture("--out b.zip", &[("NIFI_TOKEN", TOKEN)]).expect(0, &[]);
    capture("--out a", &[("NIFI_TOKEN", TOKEN)]).expect(2, &["exists already"]);

    let requests = server.requests();
    assert!(
        requests
            .iter()
            .all(|it| it.method == "GET" || it.path == "access/token")
    );
    let files = desk.files("a");
    assert!(files.contains(&("flow.json".into(), fixture("orders.json"))));
    assert!(
        files
            .iter()
            .all(|(_, bytes)| !String::from_utf8_lossy(bytes).contains(TOKEN))
    );

    let run = |what: &str| {
        let ran = desk.run(&format!("run {what} --for 10s --json"), &[]);
        assert!(
            ran.code == 0 && !ran.errors.contains("left out"),
            "{}",
            ran.errors
        );
        ran.output
    };
    let whole = run("a");
    assert_eq!(whole, run("b.zip"));
    assert_eq!(whole, run("a/flow.json --capture b.zip"));
    assert_ne!(whole, run("a/flow.json"));
}

#[test]
fn only_a_trusted_certificate_in_date_and_of_that_name_gets_a_request() {
    let good = Identity::like_nifis("127.0.0.1");
    let expired = Identity::self_signed("127.0.0.1", |params| {
        as_authority(params);
        params.not_after = rcgen::date_time_ymd(2001, 1, 1);
    });
    let misnamed = Identity::like_nifis("nifi.invalid");
    let twin = Identity::like_nifis("127.0.0.1");
    for (served, trusted, cause) in [
        (&twin, &good, "--ca-file"),
        (&expired, &expired, "expired"),
        (&misnamed, &misnamed, "nifi.invalid"),
    ] {
        let server = Server::start(served.server(None), secured);
        let line = format!("capture {} --ca-file ca.pem --out a", server.url);
        let ran = Desk::trusting("untrusted", trusted).run(&line, &[("NIFI_TOKEN", TOKEN)]);
        ran.expect(2, &[cause]);
        assert!(server.requests().is_empty());
    }
}

#[test]
fn a_client_certificate_signs_in() {
    let identity = Identity::self_signed("127.0.0.1", |_| {});
    let user = Identity::self_signed("ann", |_| {});
    let tls = identity.server(Some(user.certificate.der()));
    let server = Server::start(tls, |request, _| orders(request));
    let desk = Desk::trusting("certificate", &identity);
    fs::write(desk.0.join("ann.pem"), user.certificate.pem()).unwrap();
    fs::write(desk.0.join("ann.key"), user.key.serialize_pem()).unwrap();
    fs::write(desk.0.join("other.key"), identity.key.serialize_pem()).unwrap();
    let capture = |rest| {
        desk.run(
            &format!("capture {} --ca-file ca.pem --out a{rest}", server.url),
            &[],
        )
    };
    capture("").expect(2, &[]);
    capture(" --cert ann.key").expect(2, &["no certificate in PEM"]);
    capture(" --cert ann.pem").expect(2, &["--key"]);
    capture(" --cert ann.pem --key other.key").expect(2, &["does not belong"]);
    assert!(server.requests().is_empty());
    capture(" --cert ann.pem --key ann.key").expect(0, &[]);
}

#[test]
fn a_secret_follows_no_redirect_and_goes_over_no_plain_connection() {
    let identity = Identity::like_nifis("127.0.0.1");
    let elsewhere = Server::start(identity.server(None), secured);
    let to = format!("Location: {}/login?state=PLANTED\r\n", elsewhere.url);
    let server = Server::start(identity.server(None), move |_, _| response(307, &to, ""));
    let plain = Server::start(None, secured);
    let desk = Desk::trusting("redirect", &identity);
    let secrets = [("NIFI_TOKEN", TOKEN), ("NIFI_PASSWORD", PASSWORD)];
    let capture = |url: &str, rest| {
        desk.run(
            &format!("capture {url} --ca-file ca.pem --out a{rest}"),
            &secrets,
        )
    };
    for rest in ["", " --user ann"] {
        capture(&server.url, rest).expect(2, &["redirect", &elsewhere.url]);
        capture(&plain.url, rest).expect(2, &["only to an https address"]);
    }
    capture(&server.url.replace("://", "://ann:PLANTED@"), "").expect(2, &["no user name"]);
    assert_eq!(server.requests().len(), 2);
    assert!(elsewhere.requests().is_empty() && plain.requests().is_empty());
}

#[test]
fn a_passing_failure_is_tried_again_and_a_lasting_one_is_named() {
    let server = Server::start(None, |request, before| {
        match (file_of(&request.path).unwrap().as_str(), before) {
            ("status.json", 0) => Vec::new(),
            ("status.json", 1) | ("about.json", _) => response(503, "Retry-After: 0\r\n", ""),
            ("diagnostics.json", _) => response(403, "", ""),
            ("config.json", _) => response(200, "", "<!DOCTYPE html><title>Sign in</title>"),
            (name, _) if name.starts_with("history") => response(401, "", ""),
            _ => orders(request),
        }
    });
    let desk = Desk::new("failures");
    let causes = [
        "view system diagnostics",
        "login page",
        "status 503",
        "Histories that were not read",
    ];
    desk.run(&format!("capture {} --out a", server.url), &[])
        .expect(0, &causes);
    let names: Vec<String> = desk.files("a").into_iter().map(|it| it.0).collect();
    assert_eq!(names, ["bulletins.json", "flow.json", "status.json"]);
    let asked = |part| {
        server
            .requests()
            .iter()
            .filter(|it| it.path.contains(part))
            .count()
    };
    assert_eq!(
        ["recursive", "about", "diagnostics", "history"].map(asked),
        [3, 3, 1, 3]
    );
}

#[test]
fn a_canvas_of_thousands_takes_a_bounded_number_of_requests() {
    let group = |at: u64| {
        let connection =
            json!({ "id": format!("c{at}"), "flowFilesQueued": u64::from(at == 2_345) });
        json!({ "processGroupStatusSnapshot": {
            "id": format!("g{at}"), "connectionStatusSnapshots": [{ "connectionStatusSnapshot": connection }],
        } })
    };
    let groups: Value = (0..3_000).map(group).collect();
    let status = json!({ "processGroupStatus": { "aggregateSnapshot": { "id": "top", "processGroupStatusSnapshots": groups } } });
    let server = Server::start(None, move |request, _| {
        match request.path.contains("recursive") {
            true => response(200, "", status.to_string()),
            false => orders(request),
        }
    });
    let line = format!(
        "capture {}/nifi/#/process-groups/top --out a.zip",
        server.url
    );
    let said = [
        "History 150 of 200",
        "200 of 3,000 components",
        "first 2,000 groups",
    ];
    Desk::new("large").run(&line, &[]).expect(0, &said);
    let requests = server.requests();
    assert_eq!(requests.len(), 5 + 25 + 200);
    assert!(requests[0].path.starts_with("flow/process-groups/top/"));
    assert!(
        requests[5]
            .path
            .starts_with("flow/bulletin-board?groupId=top%7Cg0%7Cg1%7C")
    );
    assert_eq!(requests[30].path, "flow/connections/c2345/status/history");
}

#[headroom_shared::test]
fn a_replay_of_each_recording_is_saved_whole_and_read_whole() {
    let identity = Identity::like_nifis("127.0.0.1");
    let flows =
        ["works", "faults"].map(|it| headroom_shared::entries(&format!("nifi/observed/{it}")));
    for flow in flows.concat() {
        let recorded = flow.join("06min");
        let folder = recorded.clone();
        // NiFi compresses what it may.
        let server = Server::start(identity.server(None), move |request, _| {
            let name = file_of(&request.path).unwrap();
            match fs::read(folder.join(format!("{name}.gz"))) {
                Ok(packed) => response(200, "Content-Encoding: gzip\r\n", packed),
                Err(_) => fs::read(folder.join(name))
                    .map_or(response(404, "", ""), |it| response(200, "", it)),
            }
        });
        let desk = Desk::trusting("replay", &identity);
        for out in ["a", "a.zip"] {
            desk.run(
                &format!("capture {} --ca-file ca.pem --out {out}", server.url),
                &[],
            )
            .expect(0, &[]);
        }
        let unpacked = |(name, bytes): (String, Vec<u8>)| match name.strip_suffix(".gz") {
            Some(name) => {
                let mut plain = Vec::new();
                flate2::read::GzDecoder::new(&*bytes)
                    .read_to_end(&mut plain)
                    .unwrap();
                (name.into(), plain)
            }
            None => (name, bytes),
        };
        let expected: Vec<_> = Desk(recorded).files("").into_iter().map(unpacked).collect();
        assert!(desk.files("a") == expected, "{}", flow.display());

        let captured =
            headroom_nifi::read_capture(&fs::read(desk.0.join("a.zip")).unwrap()).unwrap();
        let it = captured.capture;
        assert_eq!(captured.skipped, []);
        assert_eq!(
            it.processors.len() + it.connections.len(),
            expected.len() - 6
        );
        let recorded = expected.iter().map(|it| {
            String::from_utf8_lossy(&it.1)
                .matches("statusMetrics")
                .count()
        });
        let steps = it.processors.iter().map(|it| it.snapshots.len());
        let queues = it.connections.iter().map(|it| it.snapshots.len());
        assert_eq!(steps.chain(queues).sum::<usize>(), recorded.sum::<usize>());
        assert!(it.status.is_recursive() && it.threads.is_some());
        assert_eq!(it.diagnostics.unwrap().total.cores, Some(2));
    }
}
