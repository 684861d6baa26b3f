//! TLS that can trust NiFi's self-signed certificate.
//!
//! That certificate is marked as an authority, which rustls's own verifier refuses in a server.
//! ureq takes no other verifier, so its last link, from rustls to the socket, is here too.

use std::{
    fmt,
    io::{Read, Write},
    path::Path,
    sync::Arc,
};

use headroom_text::{Lang, tr};
use rustls::{
    CertificateError, ClientConfig, ClientConnection, DigitallySignedStruct, RootCertStore,
    SignatureScheme, StreamOwned,
    client::{
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
        verify_server_cert_signed_by_trust_anchor, verify_server_name,
    },
    crypto::{WebPkiSupportedAlgorithms, ring, verify_tls12_signature, verify_tls13_signature},
    pki_types::{CertificateDer, PrivateKeyDer, ServerName, UnixTime, pem::PemObject},
    server::ParsedCertificate,
};
use ureq::unversioned::transport::{
    Buffers, ConnectionDetails, Connector, Either, LazyBuffers, NextTimeout, Transport,
    TransportAdapter,
};

use super::Args;
use crate::{Failure, input::read_bytes};

#[derive(Debug)]
pub struct Tls(Arc<ClientConfig>);

impl Tls {
    pub fn new(args: &Args, lang: Lang) -> Result<Self, Failure> {
        let trusted = match &args.ca_file {
            Some(path) => certificates(path, lang)?,
            None => rustls_native_certs::load_native_certs().certs,
        };
        #[allow(
            deprecated,
            reason = "ring has no post-quantum key exchange, but is far lighter to build than aws-lc"
        )]
        let provider = Arc::new(ring::default_provider());
        let mut roots = RootCertStore::empty();
        roots.add_parsable_certificates(trusted.iter().cloned());
        let verifier = Verifier {
            trusted,
            roots,
            algorithms: provider.signature_verification_algorithms,
        };
        let builder = ClientConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .expect("ring has the default versions")
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(verifier));
        let Some(certificate) = &args.cert else {
            return Ok(Self(Arc::new(builder.with_no_client_auth())));
        };
        let chain = certificates(certificate, lang)?;
        let path = args.key.as_ref().unwrap_or(certificate);
        let refuse = |key| Failure(tr!(lang, key, path = path.display().to_string()));
        let key = PrivateKeyDer::from_pem_slice(&read_bytes(path, lang)?)
            .map_err(|_| refuse("capturing-no-key"))?;
        let config = builder.with_client_auth_cert(chain, key);
        Ok(Self(Arc::new(
            config.map_err(|_| refuse("capturing-other-key"))?,
        )))
    }
}

fn certificates(path: &Path, lang: Lang) -> Result<Vec<CertificateDer<'static>>, Failure> {
    let all: Result<Vec<_>, _> = CertificateDer::pem_slice_iter(&read_bytes(path, lang)?).collect();
    all.ok().filter(|all| !all.is_empty()).ok_or_else(|| {
        let path = path.display().to_string();
        Failure(tr!(lang, "capturing-no-certificate", path = path))
    })
}

#[derive(Debug)]
struct Verifier {
    trusted: Vec<CertificateDer<'static>>,
    roots: RootCertStore,
    algorithms: WebPkiSupportedAlgorithms,
}

impl ServerCertVerifier for Verifier {
    fn verify_server_cert(
        &self,
        own: &CertificateDer<'_>,
        chain: &[CertificateDer<'_>],
        name: &ServerName<'_>,
        _: &[u8],
        now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        let parsed = ParsedCertificate::try_from(own)?;
        let all = self.algorithms.all;
        match verify_server_cert_signed_by_trust_anchor(&parsed, &self.roots, chain, now, all) {
            // Its dates have been checked by then. It passes only if it is itself trusted.
            Err(rustls::Error::InvalidCertificate(CertificateError::Other(error)))
                if error.0.downcast_ref() == Some(&webpki::Error::CaUsedAsEndEntity) =>
            {
                if !self.trusted.contains(own) {
                    return Err(CertificateError::UnknownIssuer.into());
                }
            }
            outcome => outcome?,
        }
        verify_server_name(&parsed, name)?;
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls12_signature(message, certificate, signature, &self.algorithms)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer<'_>,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        verify_tls13_signature(message, certificate, signature, &self.algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.algorithms.supported_schemes()
    }
}

impl<Socket: Transport> Connector<Socket> for Tls {
    type Out = Either<Socket, Encrypted<Socket>>;

    fn connect(
        &self,
        details: &ConnectionDetails,
        socket: Option<Socket>,
    ) -> Result<Option<Self::Out>, ureq::Error> {
        let socket = socket.ok_or(ureq::Error::ConnectionFailed)?;
        if !details.needs_tls() {
            return Ok(Some(Either::A(socket)));
        }
        let host = details.uri.host().unwrap_or_default();
        let name = ServerName::try_from(host.trim_matches(['[', ']']).to_owned())
            .map_err(|_| ureq::Error::HostNotFound)?;
        let session = ClientConnection::new(self.0.clone(), name).map_err(std::io::Error::other)?;
        let socket = TransportAdapter::new(socket, details.current_time.clone());
        let mut stream = StreamOwned::new(session, socket);
        stream.sock.set_timeout(details.timeout);
        stream.conn.complete_io(&mut stream.sock)?;
        let config = details.config;
        Ok(Some(Either::B(Encrypted {
            stream: Box::new(stream),
            buffers: LazyBuffers::new(config.input_buffer_size(), config.output_buffer_size()),
        })))
    }
}

pub struct Encrypted<Socket: Transport> {
    stream: Box<StreamOwned<ClientConnection, TransportAdapter<Socket>>>,
    buffers: LazyBuffers,
}

impl<Socket: Transport> fmt::Debug for Encrypted<Socket> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Encrypted")
    }
}

impl<Socket: Transport> Transport for Encrypted<Socket> {
    fn buffers(&mut self) -> &mut dyn Buffers {
        &mut self.buffers
    }

    fn transmit_output(&mut self, amount: usize, timeout: NextTimeout) -> Result<(), ureq::Error> {
        self.stream.sock.set_timeout(timeout);
        self.stream.write_all(&self.buffers.output()[..amount])?;
        Ok(self.stream.flush()?)
    }

    fn await_input(&mut self, timeout: NextTimeout) -> Result<bool, ureq::Error> {
        self.stream.sock.set_timeout(timeout);
        let amount = self.stream.read(self.buffers.input_append_buf())?;
        self.buffers.input_appended(amount);
        Ok(amount > 0)
    }

    fn is_open(&mut self) -> bool {
        self.stream.sock.get_mut().is_open()
    }

    fn is_tls(&self) -> bool {
        true
    }
}
