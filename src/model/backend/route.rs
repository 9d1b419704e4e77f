//! Tells the operator's network from the cloud, and keeps local traffic local.

use std::net::{IpAddr, SocketAddr};
use std::path::Path;
use std::time::{Duration, Instant};

use url::{Host, Url};

use super::{Fault, wait};
use crate::https;

const LOOKUP_TIME: Duration = Duration::from_secs(10);

pub(in crate::model) struct Route {
    /// For this host only. It follows no redirects and has no time limit: use it through `wait`.
    pub client: reqwest::Client,
    /// Whether the address lies outside the operator's machine and private networks.
    pub is_cloud: bool,
}

/// Sends nothing, though it may look up the host's name.
pub(in crate::model) fn route(url: &Url, ca_file: Option<&Path>) -> Result<Route, Fault> {
    let addresses = addresses(url)?;
    let is_cloud = is_cloud(&addresses);
    let mut client = https::builder()
        .user_agent(concat!("burnish/", env!("CARGO_PKG_VERSION")))
        // llama-server closes a connection after a streamed answer, and doesn't say that it will.
        .pool_max_idle_per_host(0);
    if !is_cloud {
        // Neither a proxy nor a later answer from DNS may lead anywhere else.
        client = client.no_proxy();
        if let Some(name) = url.domain() {
            let pinned: Vec<_> = addresses.iter().map(|&ip| SocketAddr::new(ip, 0)).collect();
            client = client.resolve_to_addrs(name, &pinned);
        }
    }
    if url.scheme() == "http" && !is_cloud {
        // No TLS will be spoken, so a machine without certificates will do.
        client = client.tls_certs_only([]);
    }
    let client = https::build(client, ca_file).map_err(|error| Fault::Unreachable(error.cause))?;
    Ok(Route { client, is_cloud })
}

/// Empty if the name can't be resolved, as behind a proxy that resolves names itself.
fn addresses(url: &Url) -> Result<Vec<IpAddr>, Fault> {
    match url.host() {
        Some(Host::Ipv4(ip)) => Ok(vec![ip.into()]),
        Some(Host::Ipv6(ip)) => Ok(vec![ip.into()]),
        Some(Host::Domain(name)) => {
            match wait(Instant::now() + LOOKUP_TIME, tokio::net::lookup_host((name, 0))) {
                Ok(Ok(found)) => Ok(found.map(|address| address.ip()).collect()),
                Ok(Err(_)) | Err(Fault::TimedOut) => Ok(Vec::new()),
                Err(fault) => Err(fault),
            }
        }
        None => Err(Fault::Unreachable("the address names no host".into())),
    }
}

fn is_cloud(addresses: &[IpAddr]) -> bool {
    addresses.is_empty() || !addresses.iter().copied().all(is_internal)
}

/// The unspecified address, which `OLLAMA_HOST` often holds, reaches this machine.
fn is_internal(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(ip) => {
            let is_carrier_grade = matches!(ip.octets(), [100, 64..=127, ..]);
            ip.is_loopback()
                || ip.is_unspecified()
                || ip.is_private()
                || ip.is_link_local()
                || is_carrier_grade
        }
        IpAddr::V6(ip) => {
            ip.is_loopback()
                || ip.is_unspecified()
                || ip.is_unique_local()
                || ip.is_unicast_link_local()
        }
    }
}

#[cfg(test)]
mod tests {
    fn is_cloud(addresses: &str) -> bool {
        let parsed: Vec<_> = addresses.split_whitespace().map(|it| it.parse().unwrap()).collect();
        super::is_cloud(&parsed)
    }

    #[test]
    fn the_operators_networks_are_not_the_cloud() {
        let internal = "127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 \
                        169.254.7.7 100.64.0.0 100.127.255.255 ::1 fd12::1 fe80::1 ::ffff:10.0.0.1";
        assert!(!is_cloud(internal));
    }

    #[test]
    fn their_neighbours_are() {
        let outside = "172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 203.0.113.5 \
                       2001:db8::1 ::ffff:203.0.113.5 64:ff9b::a00:1";
        for address in outside.split_whitespace() {
            assert!(is_cloud(address), "{address}");
        }
    }

    #[test]
    fn one_public_address_or_none_at_all_makes_a_host_cloud() {
        assert!(is_cloud("10.0.0.1 203.0.113.5"));
        assert!(is_cloud(""));
    }
}
