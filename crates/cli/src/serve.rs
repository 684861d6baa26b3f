//! `headroom serve`: a running simulation behind NiFi's read-only REST paths.

use std::{
    net::Ipv4Addr,
    time::{Duration, Instant},
};

use headroom_engine::{
    Run,
    forecasts::{Forecasts, history_reply},
    protocol::Stop,
};
use headroom_flow::{Id, Time};
use headroom_rest::analytics_off;
use headroom_text::{Lang, tr};
use percent_encoding::percent_decode_str;
use tiny_http::{Header, Method, Request, Response, Server};

use crate::{
    Failure, Outcome,
    load::FlowArgs,
    output::{print, warn},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    flow: FlowArgs,
    /// Simulated seconds in a real one
    #[arg(long, value_name = "N", default_value = "1", value_parser = speed)]
    speed: f64,
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.trim_end_matches('x').parse().ok();
    speed
        .filter(|speed: &f64| *speed > 0.0 && speed.is_finite())
        .ok_or("a number above 0")
}

/// The events simulated between two looks for a request: some tens of milliseconds.
const SLICE: u64 = 200_000;
const IDLE: Duration = Duration::from_millis(200);

const JSON: &str = "application/json";
const TEXT: &str = "text/plain; charset=utf-8";
const METRICS: &str = "text/plain; version=0.0.4; charset=utf-8";

pub fn run(args: Args, lang: Lang) -> Outcome {
    let mut run = Run::new(args.flow.load(lang)?);
    // Time only moves forward here.
    run.limit_checkpoints(0);
    let server = Server::http((Ipv4Addr::LOCALHOST, args.port)).map_err(|error| {
        Failure(tr!(
            lang,
            "serve-cannot-listen",
            port = args.port.to_string(),
            cause = error.to_string()
        ))
    })?;
    print(&tr!(
        lang,
        "serve-listening",
        address = format!("http://{}/nifi-api", server.server_addr())
    ))?;

    let (forecasts, started) = (Forecasts::default(), Instant::now());
    let mut stop = Stop::Reached;
    loop {
        let wait = if stop == Stop::OutOfBudget {
            Duration::ZERO
        } else {
            IDLE
        };
        let request = server
            .recv_timeout(wait)
            .map_err(|error| Failure(error.to_string()))?;
        if !matches!(stop, Stop::Runaway(_)) {
            let due = Time::from_secs_f64(started.elapsed().as_secs_f64() * args.speed);
            stop = run.seek(due, &mut { SLICE });
            if let Stop::Runaway(at) = stop {
                let time = lang.clock(run.now().into());
                let queue = run.document().queue_name(run.index(), at);
                warn(&tr!(lang, "cli-runaway", time = time, queue = queue));
            }
        }
        if let Some(request) = request {
            let (status, kind, body) = match answer(&request, &run, &forecasts) {
                Ok((kind, body)) => (200, kind, body),
                Err((status, message)) => (status, TEXT, message),
            };
            let mut response = Response::from_string(body).with_status_code(status);
            for (name, value) in [
                ("Content-Type", kind),
                ("X-Content-Type-Options", "nosniff"),
            ] {
                response
                    .add_header(Header::from_bytes(name, value).expect("the headers are ASCII"));
            }
            // A client that is slow to read must not stop the clock or the other clients.
            std::thread::spawn(move || request.respond(response));
        }
    }
}

/// A web page can point a name of its own at 127.0.0.1, and would then be allowed to read.
fn is_for_this_machine(request: &Request) -> bool {
    let mut hosts = request
        .headers()
        .iter()
        .filter(|header| header.field.equiv("Host"));
    hosts.all(|host| {
        let host = host.value.as_str();
        let name = host.rsplit_once(':').map_or(host, |(name, _)| name);
        name.eq_ignore_ascii_case("localhost") || name.parse::<Ipv4Addr>().is_ok()
    })
}

/// Like NiFi's, an error is a status and a line of English text.
fn answer(
    request: &Request,
    run: &Run,
    forecasts: &Forecasts,
) -> Result<(&'static str, String), (u16, String)> {
    if !is_for_this_machine(request) {
        return Err((421, "Use 127.0.0.1 or localhost as the host.".into()));
    }
    if ![Method::Get, Method::Head].contains(request.method()) {
        return Err((405, "This server is read-only.".into()));
    }
    let path = request.url().split('?').next().unwrap_or_default();
    let parts = path.split('/').filter(|part| !part.is_empty());
    let parts: Vec<_> = parts
        .map(|part| percent_decode_str(part).decode_utf8_lossy())
        .collect();
    let parts: Vec<&str> = parts.iter().map(|part| &**part).collect();
    let connection = |id: &str| {
        let found = run.index().connections.get(&Id::from(id)).copied();
        found.ok_or((404, format!("Unable to find connection with id '{id}'.")))
    };
    let json = match parts
        .strip_prefix(&["nifi-api", "flow"])
        .unwrap_or_default()
    {
        ["metrics", "prometheus"] => return Ok((METRICS, forecasts.metrics(run))),
        ["connections", id, "status"] => forecasts.connection_reply(run, connection(id)?),
        ["connections", id, "status", "history"] => history_reply(run, connection(id)?),
        ["connections", id, "statistics"] => forecasts
            .statistics_reply(run, connection(id)?)
            .ok_or((404, analytics_off(id)))?,
        ["process-groups", id, "status"] => {
            let found = run
                .index()
                .groups
                .get(&Id::from(*id))
                .copied()
                .or((*id == "root").then_some(0));
            let group = found.ok_or((404, format!("Unable to locate group with id '{id}'.")))?;
            forecasts.status_reply(run, group)
        }
        _ => return Err((404, "The specified resource could not be found.".into())),
    };
    Ok((JSON, json))
}
