//! What a server's error means. Servers agree on few codes, so their words count too.

use std::time::Duration;

use reqwest::StatusCode;
use serde_json::Value;

use super::Fault;

const TOO_LONG: &[&str] = &[
    "context_length_exceeded",
    "exceed_context_size",
    "maximum context length",
    "maximum model length",
    "exceeds the context",
    "exceeds the available context",
    "exceed context limit",
    "longer than the context",
    "context length is only",
    "prompt is too long",
    "prompt too long",
    "too large to process",
    "larger than the max context",
    "range of input length",
    "request_too_large",
];
const NO_TOOLS: &[&str] = &[
    "not support tools",
    "not support function calling",
    "tools is not supported",
    "tool call is not supported",
    "enable-auto-tool-choice",
    "tool-call-parser",
    "requires --jinja",
];
const NO_MONEY: &[&str] = &[
    "insufficient_quota",
    "credit balance",
    "usage limit",
    "spend limit",
    "spend_limit",
    "spending limit",
    "spend cap",
    "arrearage",
];
const NO_MODEL: &[&str] = &["model_not_found", "model not exist", "model not found"];

/// An exchange that failed, before it is known whether another request would do better.
pub(super) enum Failure {
    Fault(Fault),
    Complaint(Complaint),
}

pub(super) struct Complaint {
    /// 200 for an error within an answer that names no status of its own.
    status: u16,
    retry_after: Option<Duration>,
    /// Fit to print.
    message: String,
    /// The message and the error's codes, in lower case.
    words: String,
}

impl Complaint {
    pub(super) fn new(
        status: StatusCode,
        retry_after: Option<Duration>,
        body: &[u8],
        fit_to_print: impl Fn(&str) -> String,
    ) -> Self {
        let answer = serde_json::from_slice(body).unwrap_or_else(|_| {
            let is_page = body.trim_ascii_start().starts_with(b"<");
            Value::from(if is_page { "".into() } else { String::from_utf8_lossy(body) })
        });
        Self { status: status.as_u16(), retry_after, ..Self::within_answer(&answer, fit_to_print) }
    }

    pub(super) fn within_answer(event: &Value, fit_to_print: impl Fn(&str) -> String) -> Self {
        let error = event.get("error").unwrap_or(event);
        let places = [&error["message"], &event["message"], &event["detail"], error];
        let message = match places.into_iter().find_map(Value::as_str) {
            Some(text) => fit_to_print(text),
            None => event.get("detail").map(|it| fit_to_print(&it.to_string())).unwrap_or_default(),
        };
        let codes = [&error["param"], &error["type"], &error["code"]].map(Value::as_str);
        let codes: Vec<_> = codes.into_iter().flatten().collect();
        let status = match error["type"].as_str() {
            Some("overloaded_error") => Some(529),
            Some("api_error") => Some(500),
            Some("rate_limit_error") => Some(429),
            Some("invalid_request_error") => Some(400),
            _ => error["code"].as_u64().or(event["status"].as_u64()),
        };
        let status = status.and_then(|it| u16::try_from(it).ok());
        Self {
            status: status.filter(|it| (400..600).contains(it)).unwrap_or(200),
            retry_after: None,
            words: format!("{message} {}", codes.join(" ")).to_lowercase(),
            message,
        }
    }

    /// Where the first of `cues` stands in its words, if it objects to the request's form.
    pub(super) fn objects_to(&self, cues: &[&str]) -> Option<usize> {
        let first = cues.iter().filter_map(|cue| self.words.find(cue)).min();
        first.filter(|_| matches!(self.fault(), Fault::Rejected(_)))
    }

    /// Anthropic says when a rate limit ends. A 429 without that is a spending cap, and stays.
    pub(super) fn is_endless_limit(&self) -> bool {
        self.status == 429 && self.retry_after.is_none()
    }

    pub(super) fn cause(&self) -> String {
        match (self.status, self.message.as_str()) {
            (200, "") => "the answer ended in an error".into(),
            (200, message) => message.into(),
            (status, "") => format!("HTTP {status}"),
            (status, message) => format!("HTTP {status}: {message}"),
        }
    }

    fn says(&self, cues: &[&str]) -> bool {
        cues.iter().any(|cue| self.words.contains(cue))
    }

    /// A 404 for an unknown route may quote a path such as `/v1/models`.
    fn lacks_model(&self) -> bool {
        self.says(NO_MODEL) || (self.status == 404 && self.says(&["model ", "model:"]))
    }

    fn fault(&self) -> Fault {
        let cause = self.cause();
        match self.status {
            300..=399 => Fault::Unreachable(format!("it redirects to another address ({cause})")),
            401..=403 | 407 => Fault::Denied(cause),
            413 => Fault::PromptTooLong,
            _ if self.says(TOO_LONG) => Fault::PromptTooLong,
            _ if self.says(NO_TOOLS) => Fault::ToolsUnsupported,
            _ if self.says(NO_MONEY) && self.retry_after.is_none() => Fault::Denied(cause),
            _ if self.lacks_model() => Fault::MissingModel,
            404 | 405 => Fault::Unreachable(format!("it is another kind of server ({cause})")),
            200 => Fault::Broken(cause),
            501 => Fault::Rejected(cause),
            408 | 429 | 500.. => Fault::Busy { cause, retry_after: self.retry_after },
            _ => Fault::Rejected(cause),
        }
    }
}

impl Failure {
    pub(super) fn is_unknown_route(&self) -> bool {
        matches!(self, Self::Complaint(it) if matches!(it.status, 404 | 405 | 501) && !it.lacks_model())
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<Complaint> for Failure {
    fn from(complaint: Complaint) -> Self {
        Self::Complaint(complaint)
    }
}

impl From<Complaint> for Fault {
    fn from(complaint: Complaint) -> Self {
        complaint.fault()
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Fault(fault) => fault,
            Failure::Complaint(complaint) => complaint.fault(),
        }
    }
}
