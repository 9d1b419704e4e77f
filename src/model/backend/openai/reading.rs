//! The answer of `/chat/completions`, whole or in pieces.

use std::collections::BTreeMap;
use std::time::Duration;

use serde_json::{Value, json};

use super::request::REASONING_FIELDS;
use crate::model::backend::answer::{Text, call, items, string, usage};
use crate::model::backend::body::{Body, unfinished};
use crate::model::backend::http::Http;
use crate::model::backend::{Fault, Reply, Request};

const MOST_CALLS: usize = 1000;

#[derive(Default)]
struct PartialCall {
    index: Option<u64>,
    id: String,
    tool: String,
    arguments: String,
}

pub(super) fn read(
    http: &Http,
    mut answer: Body,
    request: &Request<'_>,
    on_text: &mut dyn FnMut(&str),
) -> Result<Reply, Fault> {
    let (mut text, mut reply, mut calls) = (Text::new(on_text), Reply::default(), Vec::new());
    let (mut reasoning, mut refusal) = (BTreeMap::<_, String>::new(), String::new());
    let (mut ending, mut has_choice) = (None, false);
    while let Some(event) = answer.next_event()? {
        http.check(&event)?;
        let counts = &event["usage"];
        reply.usage = usage(&counts["prompt_tokens"], &counts["completion_tokens"]).or(reply.usage);
        let millis = event["timings"]["predicted_ms"].as_f64();
        let time = millis.and_then(|it| Duration::try_from_secs_f64(it / 1000.0).ok());
        reply.generating = time.or(reply.generating);

        let Some(choice) = items(&event["choices"]).next() else { continue };
        has_choice = true;
        let is_whole = !choice["delta"].is_object() && choice["message"].is_object();
        let part = &choice[if is_whole { "message" } else { "delta" }];
        text.push(string(&part["content"]));
        for block in items(&part["content"]).filter(|block| block["type"] == "text") {
            text.push(string(&block["text"]));
        }
        text.check_progress(request)?;
        refusal.push_str(string(&part["refusal"]));
        for field in REASONING_FIELDS {
            if let Some(piece) = part[field].as_str() {
                reasoning.entry(field).or_default().push_str(piece);
            }
        }
        for fragment in items(&part["tool_calls"]) {
            add_fragment(&mut calls, fragment, is_whole)?;
        }
        match string(&choice["finish_reason"]) {
            "" if is_whole => ending = Some("stop".to_owned()),
            "" => {}
            reason => ending = Some(reason.to_owned()),
        }
    }

    let ending = ending.as_deref().or((answer.is_done() && has_choice).then_some("stop"));
    check_ending(http, ending.ok_or_else(unfinished)?)?;
    if !refusal.is_empty() {
        return Err(Fault::Refused(format!("the model declined: {}", http.fit_to_print(&refusal))));
    }
    reply.text = text.finish()?;
    // DeepSeek refuses a turn with tool calls that comes back without its reasoning.
    reply.replay = (!calls.is_empty() && !reasoning.is_empty()).then(|| json!(reasoning));
    let whole =
        |(place, it): (_, PartialCall)| call(request, place, &it.id, &it.tool, it.arguments.into());
    reply.calls = calls.into_iter().enumerate().map(whole).collect();
    Ok(reply)
}

fn check_ending(http: &Http, reason: &str) -> Result<(), Fault> {
    match reason {
        "stop" | "eos" | "tool_calls" | "function_call" => Ok(()),
        "length" | "model_length" => Err(Fault::AnswerCut),
        "abort" | "error" => Err(Fault::Broken("the server gave up on the answer".into())),
        "insufficient_system_resource" => {
            Err(Fault::Busy { cause: "the server ran out of resources".into(), retry_after: None })
        }
        other => Err(http.stopped_for(other)),
    }
}

/// Some servers give every call the same index, or none, so a new id also begins a new call.
fn add_fragment(
    calls: &mut Vec<PartialCall>,
    fragment: &Value,
    is_whole: bool,
) -> Result<(), Fault> {
    let (index, id) = (fragment["index"].as_u64(), string(&fragment["id"]));
    let tool = string(&fragment["function"]["name"]);
    let continues = |call: &PartialCall| match (index, id) {
        (None, "") => tool.is_empty(),
        (None, id) => call.id == id,
        (_, id) => call.index == index && (tool.is_empty() || id.is_empty() || call.id == id),
    };
    let place = calls.iter().rposition(continues).filter(|_| !is_whole).unwrap_or_else(|| {
        calls.push(PartialCall { index, id: id.to_owned(), ..PartialCall::default() });
        calls.len() - 1
    });
    let Some(call) = calls.get_mut(place).filter(|_| place < MOST_CALLS) else {
        return Err(Fault::Broken(format!("the answer has over {MOST_CALLS} tool calls")));
    };
    if call.tool != tool {
        call.tool.push_str(tool);
    }
    match &fragment["function"]["arguments"] {
        Value::Null => {}
        Value::String(piece) => call.arguments.push_str(piece),
        parsed => call.arguments = parsed.to_string(),
    }
    Ok(())
}
