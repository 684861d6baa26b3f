//! `headroom capture`: saving what a NiFi says about a flow. It makes one request at a time.

mod client;
mod histories;
mod target;
mod tls;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
    process::ExitCode,
};

use headroom_nifi::{
    File, MAX_BYTES,
    calls::{Call, api_root, group_in, is_plain_id},
};
use headroom_text::{Lang, tr};
use headroom_workload::reply::Reply;

use crate::{
    Failure, Outcome,
    output::{print, warn},
};
use client::{Client, Trouble};
use target::Target;

/// As many ids as fit a request's first line behind any proxy.
const GROUPS_A_REQUEST: usize = 80;
const MOST_BULLETIN_REQUESTS: usize = 25;
/// After so many histories in a row have failed, NiFi is left in peace.
const MOST_FAILURES: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// NiFi's address, with or without /nifi or /nifi-api
    #[arg(value_name = "URL")]
    url: String,
    /// The id of the process group [default: the one in URL, or root]
    #[arg(long, value_name = "ID")]
    group: Option<String>,
    /// A new folder, or a zip if it ends in .zip
    #[arg(long, value_name = "PATH")]
    out: PathBuf,
    /// Sign in as this user; the password is NIFI_PASSWORD, or is asked for
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    /// Ask for an access token [default: use NIFI_TOKEN, if it is set]
    #[arg(long, conflicts_with = "user")]
    ask_token: bool,
    /// A client certificate, in PEM
    #[arg(long, value_name = "PATH")]
    cert: Option<PathBuf>,
    /// Its private key, in PEM [default: in the certificate's file]
    #[arg(long, value_name = "PATH", requires = "cert")]
    key: Option<PathBuf>,
    /// NiFi's own certificate or its authority's, in PEM [default: the system's authorities]
    #[arg(long, value_name = "PATH")]
    ca_file: Option<PathBuf>,
    /// The most status histories to ask for: those of the fullest queues and the busiest steps
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u16).range(..=10_000))]
    histories: u16,
}

pub fn run(args: Args, lang: Lang) -> Outcome {
    let api = api_root(&args.url).ok_or_else(|| Failure(tr!(lang, "capturing-bad-url")))?;
    let group = (args.group.as_deref().or(group_in(&args.url))).unwrap_or("root");
    let path = args.out.display().to_string();
    if !is_plain_id(group) {
        return Err(Failure(tr!(lang, "capturing-bad-group", id = group)));
    } else if !target::is_free(&args.out) {
        return Err(Failure(tr!(lang, "capturing-exists", path = &path)));
    }
    let client = Client::sign_in(&api, &args, lang)?;

    warn(&tr!(lang, "capturing-from", address = &api));
    let call = Call::Status(group);
    let refuse =
        |trouble: Trouble| Failure(format!("{}: {}", call.address(&api), trouble.message(lang)));
    let (reply, status) = match client.get(call).map_err(refuse)? {
        (reply, Ok(File::Status(status))) => (reply, status),
        (_, other) => {
            let error = other.err().unwrap_or(headroom_nifi::ReadError::Unknown);
            return Err(refuse(Trouble::Content(error)));
        }
    };
    let write = || {
        let mut saving = Saving {
            client,
            target: Target::create(&args.out)?,
            files: 0,
            bytes: 0,
            lang,
        };
        saving.keep("status.json", &reply)?;
        saving.parts(group, &status)?;
        saving.histories(&status, args.histories.into())?;
        saving.target.finish()?;
        io::Result::Ok(tr!(
            lang,
            "capturing-done",
            name = crate::output::plain(&status.groups[0].name),
            files = saving.files,
            path = &path
        ))
    };
    print(&write().map_err(|error| {
        Failure(tr!(
            lang,
            "capturing-cannot-write",
            path = &path,
            cause = error.to_string()
        ))
    })?)?;
    Ok(ExitCode::SUCCESS)
}

struct Saving {
    client: Client,
    target: Target,
    files: usize,
    bytes: usize,
    lang: Lang,
}

impl Saving {
    /// False if the capture would be too large to open with it.
    fn keep(&mut self, name: &str, reply: &[u8]) -> io::Result<bool> {
        let fits = self.bytes + reply.len() <= MAX_BYTES;
        if fits {
            self.target.add(name, reply)?;
            self.files += 1;
            self.bytes += reply.len();
        } else {
            let limit = MAX_BYTES >> 20;
            warn(&tr!(
                self.lang,
                "capturing-full",
                name = name,
                limit = limit
            ));
        }
        Ok(fits)
    }

    fn parts(&mut self, group: &str, status: &Reply) -> io::Result<()> {
        let ids = status.groups.iter().map(|it| &*it.id);
        let groups: Vec<&str> = ids.filter(|id| is_plain_id(id)).collect();
        // Older versions know `root` in some calls only.
        let own = Some(&*status.groups[0].id).filter(|id| is_plain_id(id));
        self.part("flow", Call::Definition(own.unwrap_or(group)), "flow.json")?;
        self.part("diagnostics", Call::Diagnostics, "diagnostics.json")?;
        self.part("config", Call::Configuration, "config.json")?;
        self.part("about", Call::About, "about.json")?;
        let batches = groups.chunks(GROUPS_A_REQUEST);
        if batches.len() > MOST_BULLETIN_REQUESTS {
            let count = GROUPS_A_REQUEST * MOST_BULLETIN_REQUESTS;
            warn(&tr!(self.lang, "capturing-some-bulletins", count = count));
        }
        for (at, batch) in batches.take(MOST_BULLETIN_REQUESTS).enumerate() {
            let name = match at {
                0 => "bulletins.json".into(),
                _ => format!("bulletins-{}.json", at + 1),
            };
            if !self.part("bulletins", Call::Bulletins(batch), &name)? {
                break;
            }
        }
        Ok(())
    }

    /// Says what the capture lacks without it, and goes on.
    fn part(&mut self, part: &str, call: Call, name: &str) -> io::Result<bool> {
        let lang = self.lang;
        match self.client.get(call) {
            Ok((reply, _)) => return self.keep(name, &reply),
            Err(Trouble::Status(403, _)) => warn(&format!(
                "{} {}",
                lang.text(&format!("capturing-lacks-{part}")),
                lang.text(&format!("capturing-policy-{part}"))
            )),
            Err(trouble) => warn(&format!(
                "{} {}",
                lang.text(&format!("capturing-lacks-{part}")),
                trouble.message(lang)
            )),
        }
        Ok(false)
    }

    fn histories(&mut self, status: &Reply, most: usize) -> io::Result<()> {
        let lang = self.lang;
        let all = histories::by_interest(status);
        let chosen = &all[..all.len().min(most)];
        let (mut saved, mut failures, mut trouble) = (0, 0, None);
        for (at, (id, call)) in chosen.iter().enumerate() {
            progress(at, chosen.len(), lang);
            match self.client.get(*call) {
                Ok((reply, _)) if self.keep(&format!("history/{id}.json"), &reply)? => {
                    (saved, failures) = (saved + 1, 0);
                }
                Ok(_) => break,
                Err(last) => {
                    // One that was deleted, or may not be read, says nothing of the next.
                    failures += usize::from(!matches!(last, Trouble::Status(403 | 404, _)));
                    trouble = Some(last);
                }
            }
            if failures == MOST_FAILURES {
                break;
            }
        }
        if let Some(trouble) = trouble {
            let (count, cause) = (chosen.len() - saved, trouble.message(lang));
            warn(&tr!(
                lang,
                "capturing-lacks-histories",
                count = count,
                cause = cause
            ));
        }
        if chosen.len() < all.len() {
            warn(&tr!(
                lang,
                "capturing-some-histories",
                count = chosen.len(),
                of = all.len()
            ));
        }
        Ok(())
    }
}

/// A terminal gets one line that is written over, and a log a line for every fifty.
fn progress(done: usize, of: usize, lang: Lang) {
    let line = tr!(lang, "capturing-progress", at = done + 1, of = of);
    if io::stderr().is_terminal() {
        eprint!(
            "headroom: {line}{}",
            if done + 1 == of { "\n" } else { "\r" }
        );
    } else if (done + 1).is_multiple_of(50) {
        warn(&line);
    }
}
