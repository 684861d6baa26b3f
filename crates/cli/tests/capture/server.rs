//! A stand-in for NiFi on a loopback port, which keeps every request that it gets.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpListener,
    sync::{Arc, Mutex},
};

use rcgen::{BasicConstraints, CertificateParams, IsCa, KeyPair};
use rustls::{
    RootCertStore, ServerConfig, ServerConnection, StreamOwned,
    pki_types::{CertificateDer, PrivateKeyDer},
    server::WebPkiClientVerifier,
};

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub method: String,
    /// What follows `/nifi-api/`.
    pub path: String,
    pub authorization: Option<String>,
    pub body: String,
}

/// A whole response. An empty one hangs up.
pub type Response = Vec<u8>;

pub fn response(code: u16, headers: &str, body: impl AsRef<[u8]>) -> Response {
    let length = body.as_ref().len();
    let head = format!("HTTP/1.1 {code} -\r\n{headers}Content-Length: {length}\r\n\r\n");
    [head.as_bytes(), body.as_ref()].concat()
}

pub struct Identity {
    pub certificate: rcgen::Certificate,
    pub key: KeyPair,
}

impl Identity {
    pub fn self_signed(name: &str, change: impl FnOnce(&mut CertificateParams)) -> Self {
        let mut params = CertificateParams::new([name.to_owned()]).unwrap();
        change(&mut params);
        let key = KeyPair::generate().unwrap();
        let certificate = params.self_signed(&key).unwrap();
        Self { certificate, key }
    }

    /// As NiFi makes one on its first start: an authority that is its own server.
    pub fn like_nifis(name: &str) -> Self {
        Self::self_signed(name, as_authority)
    }

    /// `client` is the one certificate that it takes, and then requires.
    pub fn server(&self, client: Option<&CertificateDer<'static>>) -> Option<Arc<ServerConfig>> {
        #[allow(deprecated, reason = "it is the command's own provider")]
        let provider = Arc::new(rustls::crypto::ring::default_provider());
        let verifier = client.map_or_else(WebPkiClientVerifier::no_client_auth, |client| {
            let mut roots = RootCertStore::empty();
            roots.add(client.clone()).unwrap();
            WebPkiClientVerifier::builder_with_provider(roots.into(), provider.clone())
                .build()
                .unwrap()
        });
        let key = PrivateKeyDer::try_from(self.key.serialize_der()).unwrap();
        let config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_client_cert_verifier(verifier)
            .with_single_cert(vec![self.certificate.der().clone()], key);
        Some(config.unwrap().into())
    }
}

pub fn as_authority(params: &mut CertificateParams) {
    params.is_ca = IsCa::Ca(BasicConstraints::Unconstrained);
}

pub struct Server {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    /// `answer` is also told how often that path was asked for before.
    pub fn start(
        tls: Option<Arc<ServerConfig>>,
        answer: impl Fn(&Request, usize) -> Response + Send + 'static,
    ) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let url = format!("{scheme}://{}", listener.local_addr().unwrap());
        let requests = Arc::<Mutex<Vec<Request>>>::default();
        let log = requests.clone();
        let answer = move |request: Request| {
            let mut log = log.lock().unwrap();
            let before = log.iter().filter(|it| it.path == request.path).count();
            log.push(request.clone());
            answer(&request, before)
        };
        std::thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                socket.set_nodelay(true).unwrap();
                match tls.clone().map(ServerConnection::new) {
                    Some(session) => serve(StreamOwned::new(session.unwrap(), socket), &answer),
                    None => serve(socket, &answer),
                };
            }
        });
        Self { url, requests }
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

fn serve(stream: impl Read + Write, answer: &impl Fn(Request) -> Response) -> Option<()> {
    let mut stream = BufReader::new(stream);
    loop {
        let lines = (&mut stream).lines().map_while(Result::ok);
        let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        let header = |name: &str| {
            let mut pairs = head.iter().filter_map(|line| line.split_once(": "));
            Some(
                pairs
                    .find(|it| it.0.eq_ignore_ascii_case(name))?
                    .1
                    .to_owned(),
            )
        };
        let mut body = vec![0; header("content-length").map_or(0, |it| it.parse().unwrap())];
        stream.read_exact(&mut body).ok()?;
        let mut words = head.first()?.split(' ');
        let response = answer(Request {
            method: words.next()?.into(),
            path: words.next()?.trim_start_matches("/nifi-api/").into(),
            authorization: header("authorization"),
            body: String::from_utf8(body).ok()?,
        });
        if response.is_empty() {
            return None;
        }
        stream.get_mut().write_all(&response).ok()?;
        stream.get_mut().flush().ok()?;
    }
}
