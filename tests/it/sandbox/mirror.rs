//! A build with an empty cache gets all that it needs from a mirror that asks for a password.

use std::fs;
use std::net::TcpListener;
use std::path::PathBuf;

use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::IntoResponse;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{MECHANISMS, assert_fails_with, health_check};
use crate::support::command::{Ran, write};
use crate::support::project::Project;

pub const PASSWORD: &str = "the-mirrors-password";

/// Serves `repository` on loopback for as long as the runtime lives, and gives a settings.xml.
pub fn settings(runtime: &tokio::runtime::Runtime, repository: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").expect("a port is free");
    listener.set_nonblocking(true).expect("the socket is set up");
    let port = listener.local_addr().expect("it has an address").port();
    let answer = move |uri: Uri, headers: HeaderMap| async move {
        let expected = format!("Basic {}", BASE64_STANDARD.encode(format!("builder:{PASSWORD}")));
        if headers.get(header::AUTHORIZATION).is_none_or(|given| *given != expected) {
            let challenge = [(header::WWW_AUTHENTICATE, "Basic realm=\"mirror\"")];
            return (StatusCode::UNAUTHORIZED, challenge).into_response();
        }
        fs::read(repository.join(&uri.path()[1..]))
            .map_err(|_| StatusCode::NOT_FOUND)
            .into_response()
    };
    runtime.spawn(async move {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let listener =
            axum::serve::ListenerExt::tap_io(listener, |stream| drop(stream.set_nodelay(true)));
        axum::serve(listener, axum::Router::new().fallback(answer)).await
    });
    format!(
        "<settings><servers><server><id>company</id><username>builder</username>
        <password>${{env.MIRROR_PASSWORD}}</password></server></servers>
        <mirrors><mirror><id>company</id><mirrorOf>*</mirrorOf>
        <url>http://127.0.0.1:{port}/</url></mirror></mirrors></settings>"
    )
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_build_goes_through_a_password_protected_mirror() {
    let (project, folder) = (Project::with(&[]), tempfile::tempdir().unwrap());
    // Fills the folder that the mirror serves.
    let stock = dirs::home_dir().unwrap();
    Ran::of(health_check(&project, MECHANISMS[0]).arg("--cache-dir").arg(&stock)).exits(0);
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let settings = settings(&runtime, stock.join(".m2/repository"));
    write(folder.path(), "company.xml", settings);
    let through_mirror = |mechanism: &str, cache: &str| {
        let mut command = health_check(&project, mechanism);
        command.arg("--maven-settings").arg(folder.path().join("company.xml"));
        command.arg("--cache-dir").arg(folder.path().join(cache)).env("MIRROR_PASSWORD", PASSWORD);
        command
    };

    assert_fails_with(&mut through_mirror(MECHANISMS[0], "refused"), "could not be resolved");
    for mechanism in MECHANISMS.iter() {
        let cache = format!("cache of {mechanism}");
        let ran = Ran::of(through_mirror(mechanism, &cache).arg("--pass-env=MIRROR_PASSWORD"));

        let said = ran.exits(0).stderr;
        assert!(said.contains("1 test passed") && !said.contains(PASSWORD), "{said}");
        assert!(folder.path().join(cache).join(".m2/repository/org/junit").is_dir());
    }
}
