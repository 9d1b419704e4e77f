//! The bodies of Ollama's native API.

use axum::response::Response;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::script::Ending;
use super::server::{document, typed, unstreamed};
use super::{Model, Reply, Request, State};

const MODEL_BYTES: u64 = 4_000_000_000;
/// What it claims to spend on a token: 50 a second.
const TOKEN_NANOS: usize = 20_000_000;

pub(super) fn tags(state: &State) -> Response {
    document(json!({ "models": state.models.iter().map(entry).collect::<Vec<_>>() }))
}

pub(super) fn loaded(state: &State) -> Response {
    let loaded = state.models.iter().filter(|model| state.loaded.contains(&model.name));
    let entries = loaded.map(|model| {
        let mut entry = entry(model);
        entry["size_vram"] = (MODEL_BYTES / 100 * model.percent_on_gpu).into();
        entry
    });
    document(json!({ "models": entries.collect::<Vec<_>>() }))
}

pub(super) fn show(model: &Model) -> Response {
    let body = json!({
        "capabilities": model.capabilities,
        "modified_at": "2026-01-01T00:00:00Z",
        "details": { "family": "llama" },
        "model_info": {
            "general.architecture": "llama",
            "llama.context_length": model.context_tokens,
        },
    });
    document(with_remote(body, model))
}

fn entry(model: &Model) -> Value {
    let (name, digest) = (&model.name, hex::encode(Sha256::digest(&model.name)));
    let entry = json!({ "name": name, "model": name, "digest": digest, "size": MODEL_BYTES });
    with_remote(entry, model)
}

fn with_remote(mut body: Value, model: &Model) -> Value {
    if model.is_remote {
        body["remote_host"] = "https://cloud.invalid:443".into();
        body["remote_model"] = model.name.as_str().into();
    }
    body
}

pub(super) fn pull(state: &mut State, request: &Request) -> Response {
    let name = request.model();
    let start = json!({ "status": "pulling manifest" });
    if state.unknown_to_the_library.iter().any(|it| it == name) {
        return lines([start, json!({ "error": "pull model manifest: file does not exist" })]);
    }
    let tag = if name.contains(':') { "" } else { ":latest" };
    state.models.push(Model::named(&format!("{name}{tag}")));
    let part = |bytes: u64| json!({ "status": "pulling 0a", "digest": "sha256:0a", "total": MODEL_BYTES, "completed": bytes });
    lines([start, part(MODEL_BYTES / 2), part(MODEL_BYTES), json!({ "status": "success" })])
}

pub(super) fn embed(request: &Request) -> Response {
    document(json!({ "model": request.model(), "embeddings": request.embeddings() }))
}

pub(super) fn chat(request: &Request, reply: &Reply) -> Response {
    let piece = |text: &str, calls: &[(String, Value)]| {
        let mut message = json!({ "role": "assistant", "content": text });
        if !calls.is_empty() {
            let call = |(name, arguments): &(String, Value)| json!({ "function": { "name": name, "arguments": arguments } });
            message["tool_calls"] = calls.iter().map(call).collect();
        }
        json!({ "model": request.model(), "message": message, "done": false })
    };
    let last = |mut piece: Value| {
        let tokens = reply.tokens().len() + reply.calls.len();
        piece["done"] = true.into();
        piece["done_reason"] =
            if reply.ending == Ending::AtTheLimit { "length" } else { "stop" }.into();
        piece["prompt_eval_count"] = request.prompt_tokens().into();
        piece["eval_count"] = tokens.into();
        piece["eval_duration"] = (tokens * TOKEN_NANOS).into();
        piece
    };
    if request.body["stream"] == false {
        return unstreamed(&last(piece(&reply.text, &reply.calls)), reply);
    }
    let text = reply.tokens().into_iter().map(|token| piece(token, &[]));
    let calls = (!reply.calls.is_empty()).then(|| piece("", &reply.calls));
    let end = (reply.ending != Ending::BrokenOff).then(|| last(piece("", &[])));
    lines(text.chain(calls).chain(end))
}

fn lines(values: impl IntoIterator<Item = Value>) -> Response {
    typed("application/x-ndjson", values.into_iter().map(|it| format!("{it}\n")).collect())
}
