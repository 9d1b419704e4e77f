//! The body of a request to `/v1/messages`. It has no seed, and a temperature is an error.

use serde_json::{Map, Value, json};

use super::schema;
use crate::model::Reasoning;
use crate::model::backend::answer::{arguments_to_replay, items};
use crate::model::backend::dialect::Concession;
use crate::model::backend::{Call, Message, Request, ToolSpec};

const SMALLEST_THINKING_BUDGET: u64 = 1024;

pub(super) const CONCESSIONS: &[Concession] = &[
    Concession { cues: &["adaptive"], apply: think_within_a_budget },
    Concession { cues: &["thinking"], apply: |body| drop(body.remove("thinking")) },
    Concession { cues: &["effort"], apply: |body| remove_output_setting(body, "effort") },
    Concession {
        cues: &["output_config.format", "output format", "structured output"],
        apply: |body| remove_output_setting(body, "format"),
    },
    Concession { cues: &["output_config:"], apply: |body| drop(body.remove("output_config")) },
];

/// Older models think for a set number of tokens. Half of the limit is left for the answer.
fn think_within_a_budget(body: &mut Map<String, Value>) {
    let budget = body.get("max_tokens").and_then(Value::as_u64).unwrap_or(0) / 2;
    if let Some(thinking) = body.get_mut("thinking").filter(|it| it["type"] == "adaptive") {
        *thinking = match budget {
            ..SMALLEST_THINKING_BUDGET => json!({ "type": "disabled" }),
            _ => json!({ "type": "enabled", "budget_tokens": budget }),
        };
    }
}

fn remove_output_setting(body: &mut Map<String, Value>, name: &str) {
    if let Some(Value::Object(settings)) = body.get_mut("output_config") {
        settings.remove(name);
        if settings.is_empty() {
            body.remove("output_config");
        }
    }
}

pub(super) fn wish(request: &Request<'_>) -> Value {
    let mut body = json!({
        "model": request.model,
        "messages": turns(request.messages),
        "stream": request.streams,
        "max_tokens": request.answer_tokens,
        "thinking": { "type": "disabled" },
    });
    if !request.system.is_empty() {
        body["system"] = request.system.into();
    }
    if request.reasoning != Reasoning::Off {
        body["thinking"] = json!({ "type": "adaptive" });
        body["output_config"]["effort"] = json!(request.reasoning);
    }
    if let Some(schema) = request.schema.and_then(schema::supported) {
        body["output_config"]["format"] = json!({ "type": "json_schema", "schema": schema });
    }
    if !request.tools.is_empty() {
        let tool = |it: &ToolSpec| json!({ "name": it.name, "description": it.description, "input_schema": it.parameters });
        body["tools"] = request.tools.iter().map(tool).collect();
    }
    body
}

/// The results of one turn's calls must share a message, and no message may be empty.
fn turns(messages: &[Message]) -> Vec<Value> {
    let mut turns: Vec<(&str, Vec<Value>)> = Vec::new();
    for (role, mut blocks) in messages.iter().map(blocks).filter(|it| !it.1.is_empty()) {
        match turns.last_mut() {
            Some((last, content)) if *last == role => content.append(&mut blocks),
            _ => turns.push((role, blocks)),
        }
    }
    turns.into_iter().map(|(role, content)| json!({ "role": role, "content": content })).collect()
}

fn blocks(message: &Message) -> (&'static str, Vec<Value>) {
    let said =
        |text: &str| (!text.trim().is_empty()).then(|| json!({ "type": "text", "text": text }));
    match message {
        Message::User(text) => ("user", said(text).into_iter().collect()),
        Message::Assistant { text, calls, replay } => {
            let thoughts = replay.iter().flat_map(|it| items(&it["signed_thinking"])).cloned();
            let call = |call: &Call| {
                let input = arguments_to_replay(call);
                json!({ "type": "tool_use", "id": call.id, "name": call.tool, "input": input })
            };
            ("assistant", thoughts.chain(said(text)).chain(calls.iter().map(call)).collect())
        }
        Message::ToolResult { call_id, text, failed, .. } => {
            let result = json!({
                "type": "tool_result", "tool_use_id": call_id, "content": text, "is_error": failed,
            });
            ("user", vec![result])
        }
    }
}
