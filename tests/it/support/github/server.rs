//! What every request passes: the description, injected faults and the log.

use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use http::{Method, StatusCode};
use serde_json::Value;

use super::api::{self, Refusal};
use super::description::Operation;
use super::git_http;
use super::state::{Fault, Request, State};

pub(super) fn router(state: Arc<Mutex<State>>) -> Router {
    Router::new().fallback(async move |request: axum::extract::Request| {
        let (request, body) = request.into_parts();
        let Ok(body) = axum::body::to_bytes(body, usize::MAX).await else {
            return StatusCode::BAD_REQUEST.into_response();
        };
        let work = move || {
            receive(&mut state.lock().unwrap_or_else(PoisonError::into_inner), &request, &body)
        };
        match tokio::task::spawn_blocking(work).await {
            Ok(Some(response)) => response,
            Ok(None) => std::future::pending().await,
            Err(panic) => (StatusCode::IM_A_TEAPOT, panic.to_string()).into_response(),
        }
    })
}

pub(super) fn header<'a>(request: &'a Parts, name: &str) -> &'a str {
    request.headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

enum Route {
    Git(&'static str),
    GraphQl(Value),
    Rest(Operation, Value),
    Broken,
}

fn receive(state: &mut State, request: &Parts, body: &[u8]) -> Option<Response> {
    let route = route(state, request, body).unwrap_or_else(|violations| {
        let (method, uri) = (&request.method, &request.uri);
        state.violations.extend(violations.iter().map(|it| format!("{method} {uri}: {it}")));
        Route::Broken
    });
    let operation = match &route {
        Route::Git(operation) => operation,
        Route::GraphQl(_) => "graphql",
        Route::Rest(operation, _) => operation.id(),
        Route::Broken => "",
    };
    let fault = state.faults.iter().position(|(spoiled, _)| spoiled == operation);
    let fault = fault.map(|index| state.faults.remove(index).1);

    let mut work = || match &route {
        Route::Git(_) => git_http::answer(state, request, body),
        Route::GraphQl(body) => api::graphql(state, request, body).into_response(),
        Route::Rest(operation, body) => api::rest(state, request, operation, body).into_response(),
        Route::Broken => Refusal::new(400, "The request breaks the description").into_response(),
    };
    let response = match fault {
        None => Some(work()),
        Some(Fault::Stall) => None,
        Some(Fault::LoseAnswer) => {
            drop(work());
            Some(Refusal::new(502, "Server Error").into_response())
        }
        Some(Fault::Answer { status, headers, body }) => {
            let start = Response::builder().status(status);
            let response = headers.into_iter().fold(start, |it, (name, to)| it.header(name, to));
            Some(response.body(body.into()).expect("the fault is valid HTTP"))
        }
    };
    let status = response.as_ref().map_or(0, |response| response.status().as_u16());
    state.requests.push(Request { operation: operation.to_owned(), status });
    response
}

fn route(state: &State, request: &Parts, body: &[u8]) -> Result<Route, Vec<String>> {
    if let Some(operation) = git_http::operation(request) {
        return Ok(Route::Git(operation));
    }
    if header(request, "user-agent").is_empty() {
        return Err(vec!["GitHub requires a User-Agent".into()]);
    }
    let body = (!body.is_empty()).then(|| serde_json::from_slice::<Value>(body));
    let body = body.transpose().map_err(|error| vec![error.to_string()])?;
    let (method, uri) = (&request.method, &request.uri);
    if method == Method::POST && uri.path() == state.graphql_path() {
        return Ok(Route::GraphQl(body.unwrap_or_default()));
    }
    let find = |path| {
        Operation::find(state.enterprise, method.as_str(), path, uri.query().unwrap_or_default())
    };
    let operation = uri.path().strip_prefix(state.api_prefix()).and_then(find);
    let operation = operation.ok_or_else(|| vec!["there is no such operation".to_owned()])?;
    match operation.violations(body.as_ref()) {
        violations if violations.is_empty() => Ok(Route::Rest(operation, body.unwrap_or_default())),
        violations => Err(violations),
    }
}
