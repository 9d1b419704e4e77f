//! The way in: plain or TLS, direct or only through a proxy.

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

use axum::Router;
use axum::serve::Listener;
use rustls::ServerConfig;
use rustls::crypto::CryptoProvider;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy_bidirectional};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::server::TlsStream;

use super::{Options, keys};

pub(super) struct Network {
    pub url: String,
    pub proxy_url: Option<String>,
    listener: TcpListener,
    tls: Option<TlsAcceptor>,
}

impl Network {
    pub(super) async fn open(folder: &Path, options: Options) -> Self {
        #[expect(deprecated, reason = "it is the provider that Burnish uses")]
        let _already_set = rustls::crypto::ring::default_provider().install_default();
        let (listener, real) = listen().await;
        let (mut public, mut proxy_url) = (real, None);
        if options.proxy {
            // The address that clients are told leads nowhere, except by way of the proxy.
            let ((firewall, told), (proxy, address)) = (listen().await, listen().await);
            tokio::spawn(async move { while firewall.accept().await.is_ok() {} });
            tokio::spawn(async move {
                while let Ok((client, _)) = proxy.accept().await {
                    tokio::spawn(relay(client, told, real));
                }
            });
            (public, proxy_url) = (told, Some(format!("http://{address}")));
        }
        let scheme = if options.tls { "https" } else { "http" };
        let tls = options.tls.then(|| acceptor(folder));
        Self { url: format!("{scheme}://{public}"), proxy_url, listener, tls }
    }

    pub(super) async fn serve(self, router: Router) -> io::Result<()> {
        match self.tls {
            Some(acceptor) => axum::serve(TlsListener(self.listener, acceptor), router).await,
            None => axum::serve(self.listener, router).await,
        }
    }
}

async fn listen() -> (TcpListener, SocketAddr) {
    let listener = TcpListener::bind("127.0.0.1:0").await.expect("a loopback port is free");
    let address = listener.local_addr().expect("a listener has an address");
    (listener, address)
}

/// Carries a tunnel or plain requests for `told` to `real`, and nothing to anywhere else.
async fn relay(mut client: TcpStream, told: SocketAddr, real: SocketAddr) -> io::Result<()> {
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        head.push(client.read_u8().await?);
    }
    let mut server = TcpStream::connect(real).await?;
    let text = String::from_utf8_lossy(&head);
    if text.starts_with(&format!("CONNECT {told} ")) {
        client.write_all(b"HTTP/1.1 200 Connection established\r\n\r\n").await?;
    } else if text.split(' ').nth(1).is_some_and(|url| url.starts_with(&format!("http://{told}/")))
    {
        server.write_all(&head).await?;
    } else {
        return client.write_all(b"HTTP/1.1 403 Forbidden\r\ncontent-length: 0\r\n\r\n").await;
    }
    copy_bidirectional(&mut client, &mut server).await.map(drop)
}

fn acceptor(folder: &Path) -> TlsAcceptor {
    let (certificate, key) = keys::server_certificate(folder);
    let certificate = CertificateDer::from_pem_file(certificate).expect("the certificate is read");
    let key = PrivateKeyDer::from_pem_file(key).expect("the key is read");
    let provider = CryptoProvider::get_default().expect("a provider is installed");
    let config = ServerConfig::builder_with_provider(Arc::clone(provider))
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_no_client_auth().with_single_cert(vec![certificate], key))
        .expect("the key fits the certificate");
    TlsAcceptor::from(Arc::new(config))
}

struct TlsListener(TcpListener, TlsAcceptor);

impl Listener for TlsListener {
    type Io = TlsStream<TcpStream>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, SocketAddr) {
        loop {
            let (stream, address) = Listener::accept(&mut self.0).await;
            if let Ok(stream) = self.1.accept(stream).await {
                return (stream, address);
            }
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }
}
