//! Git's smart HTTP protocol, by `git http-backend`, behind a token.

use std::io::{Seek, Write};

use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use http::StatusCode;

use super::api::held;
use super::server::header;
use super::state::{Access, State};
use super::{REPOSITORY, git};

/// `git/push` or `git/fetch`, if the request is git's.
pub(super) fn operation(request: &Parts) -> Option<&'static str> {
    let pushes = request.uri.to_string().ends_with("git-receive-pack");
    rest_of_path(request).map(|_| if pushes { "git/push" } else { "git/fetch" })
}

fn rest_of_path(request: &Parts) -> Option<&str> {
    let rest = request.uri.path().strip_prefix('/')?.strip_prefix(REPOSITORY)?;
    rest.strip_prefix(".git").unwrap_or(rest).strip_prefix('/')
}

pub(super) fn answer(state: &mut State, request: &Parts, body: &[u8]) -> Response {
    let token = password(request).unwrap_or_default();
    let Some(login) = state.tokens.get(&token).map(|token| token.login.clone()) else {
        let challenge = [("www-authenticate", "Basic realm=\"GitHub\"")];
        return (StatusCode::UNAUTHORIZED, challenge, "Invalid username or token.").into_response();
    };
    let pushes = operation(request) == Some("git/push");
    match held(state, &token, "contents") {
        Access::None => return (StatusCode::NOT_FOUND, "Repository not found.").into_response(),
        Access::Read if pushes => {
            let denied = format!("Permission to {REPOSITORY}.git denied to {login}.");
            return (StatusCode::FORBIDDEN, denied).into_response();
        }
        Access::Read | Access::Write => {}
    }

    let mut input = tempfile::tempfile().expect("a temporary file is made");
    input.write_all(body).and_then(|()| input.rewind()).expect("the request is stored");
    let ran = git::command(&state.git.root, &login)
        .arg("http-backend")
        .env("GIT_PROJECT_ROOT", &state.git.root)
        .env("GIT_HTTP_EXPORT_ALL", "1")
        .env("REMOTE_USER", &login)
        .env("REQUEST_METHOD", request.method.as_str())
        .env("PATH_INFO", format!("/{REPOSITORY}.git/{}", rest_of_path(request).unwrap_or("")))
        .env("QUERY_STRING", request.uri.query().unwrap_or(""))
        .env("CONTENT_TYPE", header(request, "content-type"))
        .env("HTTP_CONTENT_ENCODING", header(request, "content-encoding"))
        .env("HTTP_GIT_PROTOCOL", header(request, "git-protocol"))
        .stdin(input)
        .output()
        .expect("git starts");
    if pushes && !body.is_empty() {
        state.notice_push(&login);
    }
    from_cgi(&ran.stdout)
}

fn password(request: &Parts) -> Option<String> {
    let (_basic, encoded) = header(request, "authorization").split_once(' ')?;
    let pair = String::from_utf8(BASE64_STANDARD.decode(encoded).ok()?).ok()?;
    pair.strip_prefix("x-access-token:").map(str::to_owned)
}

fn from_cgi(output: &[u8]) -> Response {
    let end = output.windows(4).position(|bytes| bytes == b"\r\n\r\n").expect("git gave headers");
    let mut response = Response::builder();
    for line in String::from_utf8_lossy(&output[..end]).lines() {
        response = match line.split_once(": ").expect("a header has a value") {
            ("Status", status) => response.status(&status[..3]),
            (name, value) => response.header(name, value),
        };
    }
    response.body(output[end + 4..].to_vec().into()).expect("git's headers are valid")
}
