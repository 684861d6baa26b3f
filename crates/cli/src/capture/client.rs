//! Asking one NiFi: signing in, trying again, and why a call failed.

use std::{env, io::Read, thread::sleep, time::Duration};

use headroom_nifi::{File, MAX_BYTES, ReadError, calls::Call, read};
use headroom_text::{Lang, tr};
use rustls::CertificateError;
use ureq::{
    Agent, Body,
    http::Response,
    unversioned::{
        resolver::DefaultResolver,
        transport::{ConnectProxyConnector, Connector, TcpConnector},
    },
};

use super::{Args, tls::Tls};
use crate::Failure;

const TOKEN: &str = "NIFI_TOKEN";
const PASSWORD: &str = "NIFI_PASSWORD";
/// Before each further try, unless NiFi says how long to wait.
const PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(2)];
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// Why a call gave no reply. It holds nothing of a response's body, which may echo the request.
pub enum Trouble {
    Status(u16, Option<Duration>),
    /// To this address, without its query.
    Redirect(String),
    Network(ureq::Error),
    Content(ReadError),
}

impl Trouble {
    fn is_passing(&self) -> bool {
        match self {
            // A cluster answers 409 while a node joins, and 500 when one is too slow.
            Self::Status(code, _) => matches!(code, 408 | 409 | 429 | 500 | 502..=504),
            Self::Network(ureq::Error::Io(_)) => self.tls().is_none(),
            Self::Network(error) => matches!(error, ureq::Error::Timeout(_)),
            Self::Redirect(_) | Self::Content(_) => false,
        }
    }

    fn tls(&self) -> Option<&rustls::Error> {
        match self {
            Self::Network(ureq::Error::Io(error)) => error.get_ref()?.downcast_ref(),
            _ => None,
        }
    }

    pub fn message(&self, lang: Lang) -> String {
        use rustls::Error::{AlertReceived, InvalidCertificate, InvalidMessage};
        let because = |key, cause: String| tr!(lang, key, cause = cause);
        match (self, self.tls()) {
            (
                _,
                Some(InvalidCertificate(
                    CertificateError::UnknownIssuer | CertificateError::BadSignature,
                )),
            ) => {
                tr!(lang, "capturing-untrusted")
            }
            (_, Some(InvalidCertificate(error))) => {
                because("capturing-bad-certificate", error.to_string())
            }
            (_, Some(AlertReceived(alert))) => {
                because("capturing-tls-refused", format!("{alert:?}"))
            }
            (_, Some(InvalidMessage(_))) => tr!(lang, "capturing-not-tls"),
            (Self::Status(401, _), _) => tr!(lang, "capturing-sign-in"),
            (Self::Status(403, _), _) => tr!(lang, "capturing-forbidden"),
            (Self::Status(404, _), _) => tr!(lang, "capturing-not-found"),
            (Self::Status(code, _), _) => because("capturing-status", code.to_string()),
            (Self::Redirect(to), _) => tr!(lang, "capturing-redirect", to = to),
            (Self::Network(error), _) => because("capturing-network", error.to_string()),
            (Self::Content(ReadError::WebPage | ReadError::Unknown), _) => {
                tr!(lang, "capturing-not-nifi")
            }
            (Self::Content(error), _) => error.message(lang),
        }
    }
}

pub struct Client {
    agent: Agent,
    api: String,
    authorization: Option<String>,
}

impl Client {
    pub fn sign_in(api: &str, args: &Args, lang: Lang) -> Result<Self, Failure> {
        let config = Agent::config_builder()
            // So no secret can reach any other address than the one that was given.
            .max_redirects(0)
            .http_status_as_error(false)
            .user_agent(concat!("headroom/", env!("CARGO_PKG_VERSION")))
            .timeout_connect(Some(Duration::from_secs(15)))
            .timeout_global(Some(Duration::from_secs(120)))
            .build();
        let connector = ConnectProxyConnector::default()
            .chain(TcpConnector::default())
            .chain(Tls::new(args, lang)?);
        let mut client = Self {
            agent: Agent::with_parts(config, connector, DefaultResolver::default()),
            api: api.into(),
            authorization: None,
        };
        let has_token = args.ask_token || variable(TOKEN).is_some();
        if (has_token || args.user.is_some() || args.cert.is_some()) && !api.starts_with("https:") {
            return Err(Failure(tr!(lang, "capturing-needs-https")));
        }
        let token = match &args.user {
            Some(user) => {
                let prompt = tr!(lang, "capturing-password", user = user);
                let password =
                    variable(PASSWORD).map_or_else(|| ask(&prompt, PASSWORD, lang), Ok)?;
                Some(client.token(user, &password, lang)?)
            }
            None if args.ask_token => Some(ask(&tr!(lang, "capturing-token"), TOKEN, lang)?),
            None => variable(TOKEN),
        };
        if let Some(token) = token {
            let token = token.trim().trim_start_matches("Bearer ");
            if token.is_empty() || !token.bytes().all(|it| it.is_ascii_graphic()) {
                return Err(Failure(tr!(lang, "capturing-bad-token")));
            }
            client.authorization = Some(format!("Bearer {token}"));
        }
        Ok(client)
    }

    /// The only call that is not a GET. It is tried once, so that no account gets locked.
    fn token(&self, user: &str, password: &str, lang: Lang) -> Result<String, Failure> {
        let request = self.agent.post(format!("{}/access/token", self.api));
        let cause = match body(request.send_form([("username", user), ("password", password)])) {
            Ok(token) => return Ok(String::from_utf8_lossy(&token).into()),
            Err(Trouble::Status(400 | 401, _)) => tr!(lang, "capturing-wrong-password"),
            Err(Trouble::Status(409, _)) => tr!(lang, "capturing-no-passwords"),
            Err(trouble) => trouble.message(lang),
        };
        Err(Failure(format!("{}: {cause}", self.api)))
    }

    /// The reply as NiFi wrote it, and as it reads.
    pub fn get(&self, call: Call) -> Result<(Vec<u8>, Result<File, ReadError>), Trouble> {
        let mut pauses = PAUSES.into_iter();
        let bytes = loop {
            let mut request = self.agent.get(call.address(&self.api));
            if let Some(authorization) = &self.authorization {
                request = request.header("Authorization", authorization);
            }
            match (body(request.call()), pauses.next()) {
                (Err(trouble), Some(usual)) if trouble.is_passing() => sleep(match trouble {
                    Trouble::Status(_, Some(asked)) => asked.min(LONGEST_PAUSE),
                    _ => usual,
                }),
                (outcome, _) => break outcome?,
            }
        };
        match read(&bytes) {
            // A gateway may answer 200 with its login page.
            Err(error) if !bytes.trim_ascii_start().starts_with(b"{") => {
                Err(Trouble::Content(error))
            }
            file => Ok((bytes, file)),
        }
    }
}

fn body(response: Result<Response<Body>, ureq::Error>) -> Result<Vec<u8>, Trouble> {
    let response = response.map_err(Trouble::Network)?;
    let header = |name| response.headers().get(name)?.to_str().ok();
    if response.status().is_redirection() {
        let to = header("Location").and_then(|it| it.split(['?', '#', ';']).next());
        return Err(Trouble::Redirect(to.unwrap_or_default().into()));
    } else if !response.status().is_success() {
        let pause = header("Retry-After").and_then(|it| it.parse().ok());
        return Err(Trouble::Status(
            response.status().as_u16(),
            pause.map(Duration::from_secs),
        ));
    }
    let mut bytes = Vec::new();
    (response.into_body().into_reader())
        .take(MAX_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| Trouble::Network(error.into()))?;
    match bytes.len() > MAX_BYTES {
        true => Err(Trouble::Content(ReadError::TooLarge)),
        false => Ok(bytes),
    }
}

fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}

fn ask(prompt: &str, variable: &str, lang: Lang) -> Result<String, Failure> {
    rpassword::prompt_password(format!("{prompt} "))
        .map_err(|_| Failure(tr!(lang, "capturing-no-terminal", variable = variable)))
}
