//! What every HTTP client shares: TLS, the operator's certificate authorities, and no surprises.

use std::error::Error;
use std::path::Path;
use std::time::Duration;
use std::{fs, iter};

use reqwest::{Certificate, Client, ClientBuilder};

#[derive(Debug, thiserror::Error)]
#[error("{cause}.\n{remedy}")]
pub(crate) struct SetupError {
    pub cause: String,
    remedy: String,
}

/// Sets no limit on a whole exchange.
pub(crate) fn builder() -> ClientBuilder {
    #[expect(deprecated, reason = "ring lacks only post-quantum key exchange, and builds anywhere")]
    let _already_set = rustls::crypto::ring::default_provider().install_default();
    Client::builder()
        .connect_timeout(Duration::from_secs(15))
        // Nothing watches a connection during a build, so an old one is likely dead.
        .pool_idle_timeout(Duration::from_secs(10))
        // A followed redirect can turn a write into a read that seems to succeed, or carry source
        // to a host that nobody chose.
        .redirect(reqwest::redirect::Policy::none())
        .retry(reqwest::retry::never())
}

/// Trusts the authorities in `ca_file` besides the system's.
pub(crate) fn build(client: ClientBuilder, ca_file: Option<&Path>) -> Result<Client, SetupError> {
    let authorities = ca_file.map(read_certificates).transpose()?.unwrap_or_default();
    client.tls_certs_merge(authorities).build().map_err(|error| SetupError {
        cause: format!("HTTPS can't be set up: {}", cause(&error)),
        remedy: match ca_file {
            Some(file) => format!("Check the certificates in {}.", file.display()),
            None => "Install the system's certificates (the `ca-certificates` package).".into(),
        },
    })
}

fn read_certificates(file: &Path) -> Result<Vec<Certificate>, SetupError> {
    let unusable = |reason: &str| SetupError {
        cause: format!("The certificate authority file {} {reason}", file.display()),
        remedy: "Name a file that holds the authority's certificate as PEM (BEGIN CERTIFICATE)."
            .into(),
    };
    let pem = fs::read(file).map_err(|error| unusable(&format!("can't be read: {error}")))?;
    let certificates = Certificate::from_pem_bundle(&pem).unwrap_or_default();
    if certificates.is_empty() { Err(unusable("holds no certificate")) } else { Ok(certificates) }
}

/// The innermost error: the outer ones name only layers, and may carry backtraces.
pub(crate) fn cause(error: &(dyn Error + 'static)) -> String {
    iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error).to_string()
}
