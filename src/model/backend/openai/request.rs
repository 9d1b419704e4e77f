//! The body of a request to `/chat/completions`.

use serde_json::{Map, Value, json};

use crate::model::Reasoning;
use crate::model::backend::answer::arguments_to_replay;
use crate::model::backend::dialect::Concession;
use crate::model::backend::{Call, Message, Request, ToolSpec};

/// Servers put a model's reasoning in one of these, and want it back in the same.
pub(super) const REASONING_FIELDS: [&str; 2] = ["reasoning_content", "reasoning"];
const FORMAT_CUES: &[&str] = &["response_format", "json_schema", "json_object", "json mode"];

pub(super) const CONCESSIONS: &[Concession] = &[
    Concession {
        cues: &[
            "reasoning_effort",
            "reasoning effort",
            "reasoningeffort",
            "support thinking",
            "think value",
        ],
        apply: |body| drop(body.remove("reasoning_effort")),
    },
    Concession {
        cues: &["reasoning_content", "'reasoning'", ".reasoning"],
        apply: forget_reasoning,
    },
    Concession {
        cues: &["stream_options", "include_usage"],
        apply: |body| drop(body.remove("stream_options")),
    },
    Concession { cues: &["temperature"], apply: |body| drop(body.remove("temperature")) },
    Concession { cues: &["seed"], apply: |body| drop(body.remove("seed")) },
    Concession {
        cues: &["max_completion_tokens", "unsupported parameter: 'max_tokens'"],
        apply: |body| {
            if let Some(limit) = body.remove("max_tokens") {
                body.insert("max_completion_tokens".into(), limit);
            }
        },
    },
    // DeepSeek promises JSON, but takes no schema.
    Concession {
        cues: FORMAT_CUES,
        apply: |body| {
            if let Some(format) = body.get_mut("response_format") {
                *format = json!({ "type": "json_object" });
            }
        },
    },
    Concession { cues: FORMAT_CUES, apply: |body| drop(body.remove("response_format")) },
    // Bailian's models think only in a stream.
    Concession {
        cues: &["non-streaming", "only support stream"],
        apply: |body| drop(body.insert("stream".into(), true.into())),
    },
];

fn forget_reasoning(body: &mut Map<String, Value>) {
    let messages = body.get_mut("messages").and_then(Value::as_array_mut).into_iter().flatten();
    for message in messages.filter_map(Value::as_object_mut) {
        message.retain(|field, _| !REASONING_FIELDS.contains(&field.as_str()));
    }
}

pub(super) fn wish(request: &Request<'_>) -> Value {
    let mut body = json!({
        "model": request.model,
        "messages": request.messages_after_system(message),
        "stream": request.streams,
        "max_tokens": request.answer_tokens,
        "temperature": request.temperature,
        "seed": request.seed,
        "reasoning_effort": match request.reasoning {
            Reasoning::Off => json!("none"),
            level => json!(level),
        },
    });
    if request.streams {
        body["stream_options"] = json!({ "include_usage": true });
    }
    // A schema's grammar would leave the model no way to call a tool.
    if !request.tools.is_empty() {
        body["tools"] = request.tools.iter().map(function).collect();
    } else if let Some(schema) = request.schema {
        let format = json!({ "name": "answer", "schema": schema });
        body["response_format"] = json!({ "type": "json_schema", "json_schema": format });
    }
    body
}

pub(in crate::model::backend) fn function(tool: &ToolSpec) -> Value {
    json!({ "type": "function", "function": tool })
}

fn message(message: &Message) -> Value {
    match message {
        Message::User(text) => json!({ "role": "user", "content": text }),
        Message::Assistant { text, calls, replay } => {
            let mut message = json!({ "role": "assistant", "content": text });
            let call = |call: &Call| {
                let arguments = arguments_to_replay(call).to_string();
                let function = json!({ "name": call.tool, "arguments": arguments });
                json!({ "id": call.id, "type": "function", "function": function })
            };
            if !calls.is_empty() {
                message["tool_calls"] = calls.iter().map(call).collect();
            }
            for field in REASONING_FIELDS {
                if let Some(reasoning) = replay.as_ref().and_then(|it| it.get(field)) {
                    message[field] = reasoning.clone();
                }
            }
            message
        }
        Message::ToolResult { call_id, text, .. } => {
            json!({ "role": "tool", "tool_call_id": call_id, "content": text })
        }
    }
}
