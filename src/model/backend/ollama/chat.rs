//! The request and the answer of `/api/chat`.

use std::time::Duration;

use serde_json::{Value, json};

use crate::model::Reasoning;
use crate::model::backend::answer::{
    Text, arguments_to_replay, call, items, positive, string, usage,
};
use crate::model::backend::body::{Body, unfinished};
use crate::model::backend::dialect::Concession;
use crate::model::backend::http::Http;
use crate::model::backend::openai::function;
use crate::model::backend::{Call, Fault, Message, Reply, Request};

pub(super) const CONCESSIONS: &[Concession] = &[
    // Most models that think know no levels.
    Concession {
        cues: &["think value", "think of type bool"],
        apply: |body| {
            if let Some(level) = body.get_mut("think").filter(|it| it.is_string()) {
                *level = true.into();
            }
        },
    },
    Concession { cues: &["think"], apply: |body| drop(body.remove("think")) },
];

pub(super) fn wish(request: &Request<'_>) -> Value {
    let mut body = json!({
        "model": request.model,
        "messages": request.messages_after_system(message),
        "stream": request.streams,
        // Otherwise a prompt that doesn't fit loses its beginning, and the call succeeds.
        "truncate": false,
        "shift": false,
        "think": match request.reasoning {
            // GPT-OSS ignores `false`, and would think at its middle level.
            Reasoning::Off if request.model.contains("gpt-oss") => json!(Reasoning::Low),
            Reasoning::Off => json!(false),
            level => json!(level),
        },
        "options": {
            "num_ctx": request.context_tokens,
            "num_predict": request.answer_tokens,
            "temperature": request.temperature,
            "seed": request.seed,
        },
    });
    // A schema's grammar would leave the model no way to call a tool.
    if !request.tools.is_empty() {
        body["tools"] = request.tools.iter().map(function).collect();
    } else if let Some(schema) = request.schema {
        body["format"] = schema.clone();
    }
    body
}

fn message(message: &Message) -> Value {
    match message {
        Message::User(text) => json!({ "role": "user", "content": text }),
        Message::Assistant { text, calls, replay } => {
            let mut message = json!({ "role": "assistant", "content": text });
            let call = |call: &Call| {
                let function = json!({ "name": call.tool, "arguments": arguments_to_replay(call) });
                json!({ "id": call.id, "function": function })
            };
            if !calls.is_empty() {
                message["tool_calls"] = calls.iter().map(call).collect();
            }
            if let Some(thinking) = replay.as_ref().and_then(|it| it.get("thinking")) {
                message["thinking"] = thinking.clone();
            }
            message
        }
        Message::ToolResult { call_id, tool, text, .. } => {
            json!({ "role": "tool", "tool_call_id": call_id, "tool_name": tool, "content": text })
        }
    }
}

pub(super) fn read(
    http: &Http,
    mut answer: Body,
    request: &Request<'_>,
    on_text: &mut dyn FnMut(&str),
) -> Result<Reply, Fault> {
    let (mut text, mut thinking, mut calls) = (Text::new(on_text), String::new(), Vec::new());
    while let Some(event) = answer.next_event()? {
        http.check(&event)?;
        let message = &event["message"];
        text.push(string(&message["content"]));
        text.check_progress(request)?;
        thinking.push_str(string(&message["thinking"]));
        for made in items(&message["tool_calls"]) {
            let (tool, arguments) = (&made["function"]["name"], &made["function"]["arguments"]);
            calls.push(call(
                request,
                calls.len(),
                string(&made["id"]),
                string(tool),
                arguments.clone(),
            ));
        }
        if event["done"] != true {
            continue;
        }
        return match string(&event["done_reason"]) {
            "stop" | "" => Ok(Reply {
                text: text.finish()?,
                replay: (!calls.is_empty() && !thinking.is_empty())
                    .then(|| json!({ "thinking": thinking })),
                calls,
                usage: usage(&event["prompt_eval_count"], &event["eval_count"]),
                generating: positive(&event["eval_duration"]).map(Duration::from_nanos),
            }),
            "length" => Err(Fault::AnswerCut),
            "load" | "unload" => {
                Err(Fault::Broken("it loaded or unloaded the model, and gave no answer".into()))
            }
            other => Err(http.stopped_for(other)),
        };
    }
    Err(unfinished())
}
