//! What every request passes: the record, the script and the count of chats under way.

use axum::Router;
use axum::response::{IntoResponse, Response};
use http::StatusCode;
use serde_json::{Value, json};

use super::script::Ending;
use super::{Model, Protocol, Reply, Request, Shared, ollama, openai};

pub(super) fn router(protocol: Protocol, state: Shared) -> Router {
    Router::new().fallback(async move |request: axum::extract::Request| {
        let (head, body) = request.into_parts();
        let body = axum::body::to_bytes(body, usize::MAX).await.unwrap_or_default();
        let mut raw = format!("{} {}\n", head.method, head.uri);
        for (name, value) in &head.headers {
            raw += &format!("{name}: {}\n", String::from_utf8_lossy(value.as_bytes()));
        }
        let request = Request {
            path: head.uri.path().to_owned(),
            raw: format!("{raw}\n{}", String::from_utf8_lossy(&body)),
            body: serde_json::from_slice(&body).unwrap_or_default(),
        };
        state.lock().requests.push(request.clone());
        respond(protocol, &state, &request).await
    })
}

async fn respond(protocol: Protocol, state: &Shared, request: &Request) -> Response {
    let model = state.lock().models.iter().find(|it| it.goes_by(request.model())).cloned();
    match (protocol, request.path.as_str(), model) {
        (Protocol::Ollama, "/api/version", _) => document(json!({ "version": "0.24.0" })),
        (Protocol::Ollama, "/api/tags", _) => ollama::tags(&state.lock()),
        (Protocol::Ollama, "/api/ps", _) => ollama::loaded(&state.lock()),
        (Protocol::Ollama, "/api/pull", _) => ollama::pull(&mut state.lock(), request),
        (Protocol::Ollama, "/api/show", Some(model)) => ollama::show(&model),
        (Protocol::Ollama, "/api/embed", Some(_)) => ollama::embed(request),
        (Protocol::OpenAi, "/v1/models", _) => openai::models(&state.lock()),
        (Protocol::OpenAi, "/v1/embeddings", Some(_)) => openai::embed(request),
        (Protocol::Ollama, "/api/chat", Some(model))
        | (Protocol::OpenAi, "/v1/chat/completions", Some(model)) => {
            chat(protocol, state, request, &model).await
        }
        (Protocol::Ollama, "/api/show" | "/api/embed" | "/api/chat", None) => {
            error(protocol, 404, &format!("model '{}' not found", request.model()))
        }
        (Protocol::OpenAi, "/v1/embeddings" | "/v1/chat/completions", None) => {
            error(protocol, 404, &format!("The model `{}` does not exist.", request.model()))
        }
        _ => (StatusCode::NOT_FOUND, "404 page not found").into_response(),
    }
}

async fn chat(protocol: Protocol, state: &Shared, request: &Request, model: &Model) -> Response {
    if !request.tools().is_empty() && !model.capabilities.contains(&"tools") {
        let message = match protocol {
            Protocol::Ollama => &format!("{} does not support tools", model.name),
            Protocol::OpenAi => {
                "\"auto\" tool choice requires --enable-auto-tool-choice and --tool-call-parser \
                 to be set"
            }
        };
        return error(protocol, 400, message);
    }
    let _counted = InFlight::begin(state);
    let (queued, answerer) = {
        let mut state = state.lock();
        state.loaded.push(model.name.clone());
        (state.queue.pop_front(), state.answerer.clone())
    };
    let reply = queued.or_else(|| answerer.map(|answerer| answerer(request)));
    let reply = reply.unwrap_or_else(|| Reply::status(400, "the test scripted no reply"));
    tokio::time::sleep(reply.delay).await;
    match (reply.ending, protocol) {
        (Ending::Status(status), _) => error(protocol, status, &reply.text),
        (_, Protocol::Ollama) => ollama::chat(request, &reply),
        (_, Protocol::OpenAi) => openai::chat(request, &reply),
    }
}

/// Also ends when the client hangs up.
struct InFlight<'a>(&'a Shared);

impl<'a> InFlight<'a> {
    fn begin(shared: &'a Shared) -> Self {
        let mut state = shared.lock();
        state.in_flight += 1;
        state.peak = state.peak.max(state.in_flight);
        Self(shared)
    }
}

impl Drop for InFlight<'_> {
    fn drop(&mut self) {
        self.0.lock().in_flight -= 1;
    }
}

fn error(protocol: Protocol, status: u16, message: &str) -> Response {
    let body = match protocol {
        Protocol::Ollama => json!({ "error": message }),
        Protocol::OpenAi => json!({ "error": { "message": message, "code": status } }),
    };
    (StatusCode::from_u16(status).expect("it is a status"), document(body)).into_response()
}

pub(super) fn document(body: Value) -> Response {
    typed("application/json", body.to_string())
}

/// A chat's answer in one piece.
pub(super) fn unstreamed(body: &Value, reply: &Reply) -> Response {
    let mut text = body.to_string();
    if reply.ending == Ending::BrokenOff {
        text.pop();
    }
    typed("application/json", text)
}

pub(super) fn typed(content_type: &'static str, body: String) -> Response {
    ([(http::header::CONTENT_TYPE, content_type)], body).into_response()
}
