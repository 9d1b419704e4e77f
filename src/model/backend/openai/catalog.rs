//! What an OpenAI-compatible server tells of itself and its models, each make in its own way.

use serde_json::Value;
use url::Url;

use crate::model::backend::answer::{positive, string};
use crate::model::backend::http::{Http, join, without};
use crate::model::backend::ollama::is_cloud_name;
use crate::model::backend::{Fault, Server, Traits};

#[derive(Default)]
pub(super) struct Catalog {
    models: Option<Vec<Value>>,
    /// llama-server's `/props`.
    properties: Value,
}

impl Catalog {
    /// `None` if there is no list of models under `base`.
    pub(super) fn fetch(http: &Http, base: &Url) -> Result<Option<Self>, Fault> {
        let list = http.inquire(join(base, "models"), None)?.unwrap_or_default();
        let Some(models) = list["data"].as_array().or(list.as_array()) else { return Ok(None) };
        let mut catalog = Self { models: Some(models.clone()), properties: Value::Null };
        if catalog.is_from("llamacpp") {
            catalog.properties = match http.inquire(join(&without(base, &["/v1"]), "props"), None) {
                // A router in front of several models wants to know which one is meant.
                Err(Fault::Rejected(_) | Fault::MissingModel) => Value::Null,
                properties => properties?.unwrap_or_default(),
            };
        }
        Ok(Some(catalog))
    }

    pub(super) fn server(&self, http: &Http) -> Server {
        let makes = [("llamacpp", "llama-server"), ("vllm", "vLLM")];
        let make = makes.into_iter().find(|(owner, _)| self.is_from(owner));
        let name = |model: &Value| Some(http.fit_to_print(model["id"].as_str()?));
        Server {
            product: make.map_or("OpenAI-compatible server", |(_, product)| product).to_owned(),
            models: self.models.as_ref().map(|all| all.iter().filter_map(name).collect()),
            slots: positive(&self.properties["total_slots"]),
        }
    }

    pub(super) fn traits(&self, model: &str) -> Result<Traits, Fault> {
        let models = self.models.as_deref().unwrap_or_default();
        // With one model, llama-server answers to any name.
        if let [only] = models
            && self.is_from("llamacpp")
        {
            return Ok(self.llama_traits(only));
        }
        let entry = models.iter().find(|entry| entry["id"] == model);
        // Other servers also take names that they don't list.
        if entry.is_none() && self.is_from("vllm") {
            return Err(Fault::MissingModel);
        }
        let entry = entry.unwrap_or(&Value::Null);
        let windows = ["max_model_len", "context_length", "context_window"];
        Ok(Traits {
            context_tokens: windows.iter().find_map(|field| positive(&entry[field])),
            calls_tools: None,
            // Ollama serves this protocol too.
            is_remote: is_cloud_name(model),
            revision: entry["root"].as_str().map(str::to_owned),
        })
    }

    fn llama_traits(&self, model: &Value) -> Traits {
        let properties = &self.properties;
        let template = properties["chat_template"].as_str().filter(|it| !it.is_empty());
        let calls_tools = properties["chat_template_caps"]["supports_tools"].as_bool();
        let file = properties["model_path"].as_str().unwrap_or(string(&model["id"]));
        Traits {
            context_tokens: positive(&properties["default_generation_settings"]["n_ctx"]),
            calls_tools: calls_tools.or(template.map(|it| it.contains("tools"))),
            is_remote: false,
            revision: Some(format!("{file} {}", model["meta"]["size"])),
        }
    }

    fn is_from(&self, owner: &str) -> bool {
        self.models.as_ref().is_some_and(|all| {
            !all.is_empty() && all.iter().all(|model| model["owned_by"] == owner)
        })
    }
}
