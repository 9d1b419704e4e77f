//! The answer of `/v1/messages`, whole or as events.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::model::backend::answer::{Text, call, items, string};
use crate::model::backend::body::{Body, unfinished};
use crate::model::backend::http::Http;
use crate::model::backend::{Fault, Reply, Request, Usage};

const INPUT_COUNTS: [&str; 3] =
    ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];

#[derive(Default)]
struct Gathered {
    blocks: BTreeMap<u64, Value>,
    /// A later count replaces an earlier one.
    counts: BTreeMap<&'static str, u64>,
    stop_reason: String,
}

pub(super) fn read(
    http: &Http,
    mut answer: Body,
    request: &Request<'_>,
    on_text: &mut dyn FnMut(&str),
) -> Result<Reply, Fault> {
    let (mut text, mut gathered) = (Text::new(on_text), Gathered::default());
    loop {
        let event = answer.next_event()?.ok_or_else(unfinished)?;
        http.check(&event)?;
        text.check_progress(request)?;
        let index = event["index"].as_u64().unwrap_or(0);
        match string(&event["type"]) {
            "message_start" => gathered.count(&event["message"]["usage"]),
            "content_block_start" => gathered.begin(index, &event["content_block"], &mut text),
            "content_block_delta" => gathered.extend(index, &event["delta"], &mut text),
            "message_delta" => {
                gathered.count(&event["usage"]);
                if let Some(reason) = event["delta"]["stop_reason"].as_str() {
                    gathered.stop_reason = reason.to_owned();
                }
            }
            "message_stop" => break,
            "message" | "" if event["content"].is_array() => {
                for (index, block) in (0..).zip(items(&event["content"])) {
                    gathered.begin(index, block, &mut text);
                }
                gathered.count(&event["usage"]);
                gathered.stop_reason = string(&event["stop_reason"]).to_owned();
                break;
            }
            _ => {}
        }
    }
    match gathered.stop_reason.as_str() {
        "end_turn" | "tool_use" | "stop_sequence" => Ok(gathered.reply(request, text.finish()?)),
        "max_tokens" | "model_context_window_exceeded" => Err(Fault::AnswerCut),
        "refusal" => Err(Fault::Refused("the model declined".into())),
        "" => Err(unfinished()),
        other => Err(http.stopped_for(other)),
    }
}

impl Gathered {
    fn count(&mut self, usage: &Value) {
        for name in INPUT_COUNTS.into_iter().chain(["output_tokens"]) {
            self.counts.extend(usage[name].as_u64().map(|tokens| (name, tokens)));
        }
    }

    fn begin(&mut self, index: u64, block: &Value, text: &mut Text<'_>) {
        if block["type"] == "text" {
            text.push(string(&block["text"]));
        } else {
            self.blocks.insert(index, block.clone());
        }
    }

    fn extend(&mut self, index: u64, delta: &Value, text: &mut Text<'_>) {
        let field = match string(&delta["type"]) {
            "text_delta" => return text.push(string(&delta["text"])),
            "input_json_delta" => "partial_json",
            "thinking_delta" => "thinking",
            "signature_delta" => "signature",
            _ => return,
        };
        if let Some(Value::Object(block)) = self.blocks.get_mut(&index)
            && let Value::String(so_far) = block.entry(field).or_insert("".into())
        {
            so_far.push_str(string(&delta[field]));
        }
    }

    fn reply(&self, request: &Request<'_>, text: String) -> Reply {
        let (mut calls, mut thoughts) = (Vec::new(), Vec::new());
        for block in self.blocks.values() {
            match string(&block["type"]) {
                "tool_use" => {
                    let input = block.get("partial_json").unwrap_or(&block["input"]).clone();
                    let (id, tool) = (string(&block["id"]), string(&block["name"]));
                    calls.push(call(request, calls.len(), id, tool, input));
                }
                "thinking" | "redacted_thinking" => thoughts.push(block),
                _ => {}
            }
        }
        let input = INPUT_COUNTS.iter().filter_map(|name| self.counts.get(name)).copied();
        let usage = input.reduce(u64::saturating_add).zip(self.counts.get("output_tokens"));
        Reply {
            text,
            // A turn with tool calls must come back with its thinking, unchanged.
            replay: (!calls.is_empty() && !thoughts.is_empty())
                .then(|| json!({ "signed_thinking": thoughts })),
            calls,
            usage: usage
                .map(|(input_tokens, &output_tokens)| Usage { input_tokens, output_tokens }),
            generating: None,
        }
    }
}
