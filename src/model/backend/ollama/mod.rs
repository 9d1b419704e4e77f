//! Ollama's native API: only there can a request set the window and forbid cutting the prompt.

mod chat;

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use url::Url;

use super::answer::{items, positive, string, vectors};
use super::body::unfinished;
use super::dialect::Dialect;
use super::http::{Http, join, without};
use super::{Backend, Fault, Loaded, Reply, Request, Server, Traits};
use crate::model::Endpoint;

/// Ollama is silent while it checks a download's digest.
const LONGEST_SILENCE: Duration = Duration::from_mins(20);

pub(super) struct Ollama {
    http: Http,
    api: Url,
    dialect: Dialect,
}

impl Ollama {
    pub(super) fn new(http: Http, endpoint: &Endpoint) -> Self {
        let api = join(&without(&endpoint.url, &["/api/chat", "/api", "/v1"]), "api");
        Self { http, api, dialect: Dialect::new(&endpoint.extra_body, chat::CONCESSIONS) }
    }

    fn list(&self, route: &str) -> Result<Option<Vec<Value>>, Fault> {
        let answer = self.http.inquire(join(&self.api, route), None)?;
        Ok(answer.and_then(|it| Some(items(it.get("models")?).cloned().collect())))
    }

    fn name(&self, entry: &Value) -> Option<String> {
        Some(self.http.fit_to_print(entry["name"].as_str().or(entry["model"].as_str())?))
    }
}

impl Backend for Ollama {
    fn survey(&self) -> Result<Server, Fault> {
        let about = self.http.inquire(join(&self.api, "version"), None)?.unwrap_or_default();
        let product = self.http.fit_to_print(&format!("Ollama {}", string(&about["version"])));
        let models = self.list("tags")?;
        let models = models.map(|all| all.iter().filter_map(|it| self.name(it)).collect());
        Ok(Server { product, models, slots: None })
    }

    fn describe(&self, model: &str) -> Result<Traits, Fault> {
        // Even a question about such a model would be passed on to the cloud.
        if is_cloud_name(model) {
            return Ok(Traits { is_remote: true, ..Traits::default() });
        }
        let listed = self.list("tags")?.unwrap_or_default();
        let is_it = |entry: &&Value| self.name(entry).is_some_and(|it| same_model(&it, model));
        let entry = listed.iter().find(is_it).unwrap_or(&Value::Null);
        let revision = entry["digest"].as_str().map(str::to_owned);
        if is_forwarded(entry) {
            return Ok(Traits { is_remote: true, revision, ..Traits::default() });
        }

        let shown =
            match self.http.inquire(join(&self.api, "show"), Some(&json!({ "model": model }))) {
                // The list is the better witness: a gateway may answer any route it lacks like this.
                Err(Fault::MissingModel) if !entry.is_null() => None,
                shown => shown?,
            };
        let shown = shown.unwrap_or_default();
        let mut facts = shown["model_info"].as_object().into_iter().flatten();
        let window =
            facts.find(|(name, _)| matches!(name.split_once('.'), Some((_, "context_length"))));
        Ok(Traits {
            context_tokens: window.and_then(|(_, tokens)| positive(tokens)),
            calls_tools: shown["capabilities"].as_array().map(|all| all.contains(&json!("tools"))),
            is_remote: is_forwarded(&shown),
            revision,
        })
    }

    fn chat(&self, request: &Request<'_>, on_text: &mut dyn FnMut(&str)) -> Result<Reply, Fault> {
        let send = |body: &Value| self.http.post(join(&self.api, "chat"), body, request.deadline);
        let answer = self.dialect.negotiate(request.model, &chat::wish(request), send)?;
        chat::read(&self.http, answer, request, on_text)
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
        let body = json!({ "model": model, "input": texts, "truncate": false });
        let answer = self.http.post(join(&self.api, "embed"), &body, deadline)?.json()?;
        self.http.check(&answer)?;
        vectors(items(&answer["embeddings"]), texts.len())
    }

    fn loaded(&self) -> Result<Vec<Loaded>, Fault> {
        let loaded = |entry: &Value| {
            let (bytes, bytes_on_gpu) = (entry["size"].as_u64()?, entry["size_vram"].as_u64());
            Some(Loaded {
                model: self.name(entry)?,
                bytes,
                bytes_on_gpu: bytes_on_gpu.unwrap_or(0),
            })
        };
        Ok(self.list("ps")?.iter().flatten().filter_map(loaded).collect())
    }

    fn pull(&self, model: &str, on_progress: &mut dyn FnMut(u64, u64)) -> Result<(), Fault> {
        let patience = || Instant::now() + LONGEST_SILENCE;
        let body = json!({ "model": model, "stream": true });
        let mut answer = self.http.post(join(&self.api, "pull"), &body, patience())?;
        let mut layers = BTreeMap::new();
        while let Some(event) = answer.next_event()? {
            if string(&event["error"]).contains("file does not exist") {
                return Err(Fault::MissingModel);
            }
            self.http.check(&event)?;
            if event["status"] == "success" {
                return Ok(());
            }
            if let Some(total) = event["total"].as_u64() {
                let fetched = event["completed"].as_u64().unwrap_or(0).min(total);
                layers.insert(string(&event["digest"]).to_owned(), (fetched, total));
                let (fetched, total) = layers.values().fold((0_u64, 0_u64), |sum, layer| {
                    (sum.0.saturating_add(layer.0), sum.1.saturating_add(layer.1))
                });
                on_progress(fetched, total);
            }
            answer.renew(patience());
        }
        Err(unfinished())
    }
}

/// Ollama reads `name` as `name:latest`, and ignores case.
fn same_model(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|name| name.strip_suffix(":latest").unwrap_or(name));
    one.eq_ignore_ascii_case(other)
}

/// Such as `glm-4.6:cloud` or `gpt-oss:120b-cloud`.
pub(super) fn is_cloud_name(model: &str) -> bool {
    let tag = model.trim().rsplit_once(':').map(|(_, tag)| tag.to_ascii_lowercase());
    tag.is_some_and(|tag| tag == "cloud" || tag.ends_with("-cloud"))
}

fn is_forwarded(model: &Value) -> bool {
    ["remote_host", "remote_model"].iter().any(|field| !string(&model[field]).is_empty())
}
