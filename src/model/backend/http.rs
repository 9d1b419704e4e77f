//! Requests to one server, with its key, a deadline and Ctrl-C.

use std::time::{Duration, Instant};

use reqwest::header::{HeaderMap, HeaderName, HeaderValue, RETRY_AFTER};
use reqwest::{Client, RequestBuilder};
use secrecy::{ExposeSecret, SecretString};
use serde_json::Value;
use url::Url;

use super::body::Body;
use super::complaint::{Complaint, Failure};
use super::{Fault, wait};
use crate::https::cause;
use crate::model::{Api, Endpoint};
use crate::telemetry::text::{printable, shorten};

const ANTHROPIC_VERSION: &str = "2023-06-01";
/// For questions about the server, which a live one answers at once.
const INQUIRY_TIME: Duration = Duration::from_secs(10);

pub(super) struct Http {
    client: Client,
    headers: HeaderMap,
    key: Option<SecretString>,
}

impl Http {
    pub(super) fn new(client: Client, endpoint: &Endpoint) -> Result<Self, Fault> {
        let mut headers = HeaderMap::new();
        let (name, scheme) = match endpoint.api {
            Api::Anthropic => {
                headers.insert("anthropic-version", HeaderValue::from_static(ANTHROPIC_VERSION));
                ("x-api-key", "")
            }
            Api::Ollama | Api::OpenAi => ("authorization", "Bearer "),
        };
        let key = endpoint.key.as_ref().map(|key| key.expose_secret().trim());
        let key = key.filter(|key| !key.is_empty());
        if let Some(key) = key {
            let mut value = HeaderValue::from_str(&format!("{scheme}{key}"))
                .map_err(|_| Fault::Denied("the key holds a control character".into()))?;
            value.set_sensitive(true);
            headers.insert(HeaderName::from_static(name), value);
        }
        Ok(Self { client, headers, key: key.map(SecretString::from) })
    }

    pub(super) fn post(&self, url: Url, json: &Value, deadline: Instant) -> Result<Body, Failure> {
        self.send(self.client.post(url).json(json), deadline)
    }

    /// Asks about the server, by POST if there is a `question`. `None` if it has no such route.
    pub(super) fn inquire(
        &self,
        url: Url,
        question: Option<&Value>,
    ) -> Result<Option<Value>, Fault> {
        let request = match question {
            Some(json) => self.client.post(url).json(json),
            None => self.client.get(url),
        };
        let answer = self.send(request, Instant::now() + INQUIRY_TIME);
        match answer.and_then(|body| Ok(body.rest()?)) {
            Ok(bytes) if bytes.trim_ascii_start().starts_with(b"<") => {
                Err(Fault::Unreachable("it answers with a web page, not as a model server".into()))
            }
            Ok(bytes) => Ok(serde_json::from_slice(&bytes).ok()),
            Err(failure) if failure.is_unknown_route() => Ok(None),
            Err(Failure::Fault(Fault::TimedOut)) => {
                Err(Fault::Unreachable(format!("no answer within {} s", INQUIRY_TIME.as_secs())))
            }
            Err(Failure::Fault(Fault::Broken(cause))) => Err(Fault::Unreachable(cause)),
            Err(failure) => Err(failure.into()),
        }
    }

    /// Fails if an answer that began with HTTP 200 turns out to hold an error.
    pub(super) fn check(&self, event: &Value) -> Result<(), Complaint> {
        match event.get("error").is_some_and(|it| !it.is_null()) || event["object"] == "error" {
            true => Err(Complaint::within_answer(event, |text| self.fit_to_print(text))),
            false => Ok(()),
        }
    }

    pub(super) fn stopped_for(&self, reason: &str) -> Fault {
        Fault::Refused(format!("the model stopped for the reason `{}`", self.fit_to_print(reason)))
    }

    /// A server's words as one short line without the key, which some servers echo.
    pub(super) fn fit_to_print(&self, text: &str) -> String {
        let text = match &self.key {
            Some(key) => text.replace(key.expose_secret(), "***"),
            None => text.to_owned(),
        };
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        printable(&shorten(line.trim_end_matches('.'), 400))
    }

    fn send(&self, request: RequestBuilder, deadline: Instant) -> Result<Body, Failure> {
        let request = request.headers(self.headers.clone());
        let response = wait(deadline, async { request.send().await })?.map_err(|error| {
            let is_unreached = error.is_connect() || error.is_builder();
            let cause = self.fit_to_print(&cause(&error.without_url()));
            if is_unreached { Fault::Unreachable(cause) } else { Fault::Broken(cause) }
        })?;
        let status = response.status();
        tracing::debug!(path = response.url().path(), %status, "The model server answered");
        let retry_after = response.headers().get(RETRY_AFTER).and_then(seconds);
        let body = Body::new(response, deadline);
        if status.is_success() {
            return Ok(body);
        }
        let bytes = match body.rest() {
            Err(Fault::Broken(_)) => Vec::new(),
            other => other?,
        };
        Err(Complaint::new(status, retry_after, &bytes, |text| self.fit_to_print(text)).into())
    }
}

fn seconds(header: &HeaderValue) -> Option<Duration> {
    Duration::try_from_secs_f64(header.to_str().ok()?.trim().parse().ok()?).ok()
}

/// `base` with `route` after its path. A query, which gateways may need, stays.
pub(super) fn join(base: &Url, route: &str) -> Url {
    let mut url = base.clone();
    url.set_path(&format!("{}/{route}", base.path().trim_end_matches('/')));
    url
}

/// `url` without those of the `endings` that its path has, taken off in order.
pub(super) fn without(url: &Url, endings: &[&str]) -> Url {
    let path = url.path().trim_end_matches('/');
    let path = endings.iter().fold(path, |path, end| path.strip_suffix(end).unwrap_or(path));
    let mut url = url.clone();
    url.set_path(path);
    url
}
