//! What every request passes: the description, injected faults and the log.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Router;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use http::{Method, StatusCode};
use serde_json::Value;
use tokio::task::{JoinError, spawn_blocking};

use super::api::{self, Refusal};
use super::description::Operation;
use super::faults::{Fault, Moment};
use super::state::{Request, State};
use super::{git_http, graphql};

pub(super) fn router(state: Arc<Mutex<State>>) -> Router {
    Router::new().fallback(async move |request: axum::extract::Request| {
        let (request, body) = request.into_parts();
        let Ok(body) = axum::body::to_bytes(body, usize::MAX).await else {
            return StatusCode::BAD_REQUEST.into_response();
        };
        let answering = async {
            let shared = Arc::clone(&state);
            let (request, body, route, gate) = spawn_blocking(move || {
                let state = &mut lock(&shared);
                let route = checked_route(state, &request, &body);
                let gate = state.faults.gate_for(route.operation(), &body);
                (request, body, route, gate)
            })
            .await?;
            gate.wait(Moment::Before).await;
            let response =
                spawn_blocking(move || receive(&mut lock(&state), &route, &request, &body)).await?;
            gate.wait(Moment::After).await;
            Ok::<_, JoinError>(response)
        };
        match answering.await {
            Ok(Some(response)) => response,
            Ok(None) => std::future::pending().await,
            Err(panic) => (StatusCode::IM_A_TEAPOT, panic.to_string()).into_response(),
        }
    })
}

pub(super) fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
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

impl Route {
    fn operation(&self) -> &'static str {
        match self {
            Self::Git(operation) => operation,
            Self::GraphQl(_) => "graphql",
            Self::Rest(operation, _) => operation.id(),
            Self::Broken => "",
        }
    }
}

fn checked_route(state: &mut State, request: &Parts, body: &[u8]) -> Route {
    route(state, request, body).unwrap_or_else(|violations| {
        let (method, uri) = (&request.method, &request.uri);
        state.violations.extend(violations.iter().map(|it| format!("{method} {uri}: {it}")));
        Route::Broken
    })
}

fn receive(state: &mut State, route: &Route, request: &Parts, body: &[u8]) -> Option<Response> {
    let operation = route.operation();
    let fault = state.faults.strike(operation);

    let mut work = || match route {
        Route::Git(_) => git_http::answer(state, request, body),
        Route::GraphQl(body) => graphql::answer(state, request, body).into_response(),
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
