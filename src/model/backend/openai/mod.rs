//! Any server that speaks OpenAI's chat completions: vLLM, llama-server, DeepSeek, Bailian.

mod catalog;
mod reading;
mod request;

use std::sync::OnceLock;
use std::time::Instant;

use serde_json::{Value, json};
use url::Url;

use super::answer::{items, vectors};
use super::body::Body;
use super::complaint::Failure;
use super::dialect::Dialect;
use super::http::{Http, join, without};
use super::{Backend, Fault, Loaded, Reply, Request, Server, Traits};
use crate::model::Endpoint;
use catalog::Catalog;
pub(super) use request::function;

pub(super) struct OpenAi {
    http: Http,
    /// Where the routes may be, the likelier first.
    bases: Vec<Url>,
    /// The one of `bases` that has answered.
    base: OnceLock<Url>,
    catalog: OnceLock<Catalog>,
    dialect: Dialect,
}

impl OpenAi {
    pub(super) fn new(http: Http, endpoint: &Endpoint) -> Self {
        let given = without(&endpoint.url, &["/chat/completions"]);
        let is_version = |part: &str| matches!(part.as_bytes(), [b'v', b'0'..=b'9', ..]);
        let bases = match given.path().split('/').any(is_version) {
            true => vec![given],
            false => vec![join(&given, "v1"), given],
        };
        let dialect = Dialect::new(&endpoint.extra_body, request::CONCESSIONS);
        Self { http, bases, base: OnceLock::new(), catalog: OnceLock::new(), dialect }
    }

    fn bases(&self) -> &[Url] {
        self.base.get().map_or(&self.bases, std::slice::from_ref)
    }

    fn post(&self, route: &str, body: &Value, deadline: Instant) -> Result<Body, Failure> {
        let mut first_failure = None;
        for base in self.bases() {
            match self.http.post(join(base, route), body, deadline) {
                Ok(answer) => {
                    self.base.get_or_init(|| base.clone());
                    return Ok(answer);
                }
                Err(failure) if failure.is_unknown_route() => {
                    first_failure.get_or_insert(failure);
                }
                Err(failure) => return Err(failure),
            }
        }
        Err(first_failure.unwrap_or(Fault::Unreachable("it has no such route".into()).into()))
    }

    fn fetch_catalog(&self) -> Result<Catalog, Fault> {
        for base in self.bases() {
            if let Some(catalog) = Catalog::fetch(&self.http, base)? {
                self.base.get_or_init(|| base.clone());
                return Ok(catalog);
            }
        }
        Ok(Catalog::default())
    }
}

impl Backend for OpenAi {
    fn survey(&self) -> Result<Server, Fault> {
        let catalog = self.fetch_catalog()?;
        let server = catalog.server(&self.http);
        self.catalog.get_or_init(|| catalog);
        Ok(server)
    }

    fn describe(&self, model: &str) -> Result<Traits, Fault> {
        if self.catalog.get().is_none() {
            self.survey()?;
        }
        self.catalog.get_or_init(Catalog::default).traits(model)
    }

    fn chat(&self, request: &Request<'_>, on_text: &mut dyn FnMut(&str)) -> Result<Reply, Fault> {
        // llama-server would drop the tools, and answer as if there were none.
        if !request.tools.is_empty()
            && self.describe(request.model).is_ok_and(|it| it.calls_tools == Some(false))
        {
            return Err(Fault::ToolsUnsupported);
        }
        let send = |body: &Value| self.post("chat/completions", body, request.deadline);
        let answer = self.dialect.negotiate(request.model, &request::wish(request), send)?;
        reading::read(&self.http, answer, request, on_text)
    }

    fn embed(
        &self,
        model: &str,
        texts: &[String],
        deadline: Instant,
    ) -> Result<Vec<Vec<f32>>, Fault> {
        if texts.is_empty() {
            return Ok(Vec::new());
        }
        let body = json!({ "model": model, "input": texts, "encoding_format": "float" });
        let answer = self.post("embeddings", &body, deadline)?.json()?;
        self.http.check(&answer)?;
        let mut entries: Vec<_> = items(&answer["data"]).collect();
        entries.sort_by_key(|entry| entry["index"].as_u64());
        vectors(entries.into_iter().map(|entry| &entry["embedding"]), texts.len())
    }

    fn loaded(&self) -> Result<Vec<Loaded>, Fault> {
        Ok(Vec::new())
    }

    fn pull(&self, _: &str, _: &mut dyn FnMut(u64, u64)) -> Result<(), Fault> {
        Err(Fault::Rejected("only Ollama fetches models on request".into()))
    }
}
