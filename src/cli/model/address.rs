//! Reads a server's address. It is shown in messages later, so it may hold no secret.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use url::{Host, Url};

const OLLAMA_PORT: u16 = 11434;

/// `key_variable` is where a key for this server belongs.
pub(super) fn url(text: &str, key_variable: &str) -> Result<Url, String> {
    let remedy = "Give one such as http://127.0.0.1:8000.";
    let mut url = Url::parse(text).map_err(|cause| format!("not a URL: {cause}.\n{remedy}"))?;
    if !matches!(url.scheme(), "http" | "https") {
        return Err(format!("the URL must start with http:// or https://.\n{remedy}"));
    }
    if !url.username().is_empty() || url.password().is_some() {
        return Err(format!(
            "the URL holds credentials.\nRemove them, and put the key in {key_variable}."
        ));
    }
    if url.query().is_some() || url.fragment().is_some() {
        return Err(format!(
            "the URL goes on after its path, with `?` or `#`.\n\
             Remove that part. A key belongs in {key_variable}."
        ));
    }
    // A server that listens on every address is on this machine.
    let loopback: Option<IpAddr> = match url.host() {
        Some(Host::Ipv4(Ipv4Addr::UNSPECIFIED)) => Some(Ipv4Addr::LOCALHOST.into()),
        Some(Host::Ipv6(Ipv6Addr::UNSPECIFIED)) => Some(Ipv6Addr::LOCALHOST.into()),
        _ => None,
    };
    if let Some(loopback) = loopback {
        let _has_a_host = url.set_ip_host(loopback);
    }
    Ok(url)
}

/// `OLLAMA_HOST`, in which every part may be left out. With a scheme, the port defaults to that
/// scheme's, as it does for Ollama's own client.
pub(super) fn ollama_host(text: &str) -> Result<Url, String> {
    let text = text.trim_matches(['"', '\'']).trim();
    let (scheme, rest) = text.split_once("://").map_or((None, text), |(a, b)| (Some(a), b));
    let (authority, path) = rest.split_once('/').unwrap_or((rest, ""));
    let authority = match authority {
        bare if bare.parse::<Ipv6Addr>().is_ok() => format!("[{bare}]"),
        port if port.is_empty() || port.starts_with(':') => format!("127.0.0.1{port}"),
        whole => whole.to_owned(),
    };
    let has_port = authority.contains(':') && !authority.ends_with([']', ':']);
    let whole = format!("{}://{authority}/{path}", scheme.unwrap_or("http"));
    let mut url = url(&whole, "BURNISH_MODEL_KEY, with BURNISH_MODEL_BACKEND=ollama")?;
    if scheme.is_none() && !has_port {
        let _has_a_host = url.set_port(Some(OLLAMA_PORT));
    }
    Ok(url)
}
