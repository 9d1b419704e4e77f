//! Anthropic's Messages API.

mod reading;
mod request;
mod schema;

use std::time::Instant;

use serde_json::Value;
use url::Url;

use super::answer::{items, positive};
use super::complaint::Failure;
use super::dialect::Dialect;
use super::http::{Http, join, without};
use super::{Backend, Fault, Loaded, Reply, Request, Server, Traits};
use crate::model::Endpoint;

pub(super) struct Anthropic {
    http: Http,
    api: Url,
    dialect: Dialect,
}

impl Anthropic {
    pub(super) fn new(http: Http, endpoint: &Endpoint) -> Self {
        let api = join(&without(&endpoint.url, &["/v1/messages", "/v1"]), "v1");
        Self { http, api, dialect: Dialect::new(&endpoint.extra_body, request::CONCESSIONS) }
    }

    fn models(&self) -> Result<Option<Value>, Fault> {
        let mut url = join(&self.api, "models");
        url.query_pairs_mut().append_pair("limit", "1000");
        let list = self.http.inquire(url, None)?;
        Ok(list.and_then(|it| it.get("data").filter(|it| it.is_array()).cloned()))
    }
}

impl Backend for Anthropic {
    fn survey(&self) -> Result<Server, Fault> {
        let name = |model: &Value| Some(self.http.fit_to_print(model["id"].as_str()?));
        let models = self.models()?.map(|all| items(&all).filter_map(name).collect());
        Ok(Server { product: "Anthropic".into(), models, slots: None })
    }

    fn describe(&self, model: &str) -> Result<Traits, Fault> {
        let Some(models) = self.models()? else { return Ok(Traits::default()) };
        let entry = match items(&models).find(|entry| entry["id"] == model) {
            Some(entry) => entry.clone(),
            // The list leaves out aliases.
            None => {
                let mut url = join(&self.api, "models");
                if let Ok(mut path) = url.path_segments_mut() {
                    path.push(model);
                }
                self.http.inquire(url, None)?.unwrap_or_default()
            }
        };
        Ok(Traits {
            context_tokens: positive(&entry["max_input_tokens"]),
            calls_tools: Some(true),
            is_remote: false,
            revision: entry["id"].as_str().map(str::to_owned),
        })
    }

    fn chat(&self, request: &Request<'_>, on_text: &mut dyn FnMut(&str)) -> Result<Reply, Fault> {
        let send =
            |body: &Value| self.http.post(join(&self.api, "messages"), body, request.deadline);
        match self.dialect.negotiate(request.model, &request::wish(request), send) {
            Err(Failure::Complaint(it)) if it.is_endless_limit() => Err(Fault::Denied(it.cause())),
            answer => reading::read(&self.http, answer?, request, on_text),
        }
    }

    fn embed(&self, _: &str, _: &[String], _: Instant) -> Result<Vec<Vec<f32>>, Fault> {
        Err(Fault::Rejected("Anthropic has no embeddings".into()))
    }

    fn loaded(&self) -> Result<Vec<Loaded>, Fault> {
        Ok(Vec::new())
    }

    fn pull(&self, _: &str, _: &mut dyn FnMut(u64, u64)) -> Result<(), Fault> {
        Err(Fault::Rejected("only Ollama fetches models on request".into()))
    }
}
