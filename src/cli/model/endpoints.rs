//! Which servers the variables name. A key selects none, and goes only to its own.

use clap::ValueEnum;
use serde_json::Map;
use url::Url;

use super::address;
use super::variables::{Variables, choice, extra_body, key, model_name};
use crate::model::{Api, Cloud, DocsServer, Endpoint};

const ANTHROPIC_URL: &str = "https://api.anthropic.com";

#[derive(Clone, Copy, ValueEnum)]
#[value(rename_all = "lower")]
enum Backend {
    Ollama,
    OpenAi,
    Anthropic,
    None,
}

/// The variables that describe one server, by what their names start with.
struct Group<'a> {
    variables: &'a Variables<'a>,
    prefix: &'static str,
}

pub(super) fn for_run(variables: &Variables<'_>) -> Result<Vec<Endpoint>, String> {
    let group = Group { variables, prefix: "BURNISH_MODEL" };
    let vllm = || variables.parsed("BURNISH_VLLM_URL", |it| address::url(it, "BURNISH_MODEL_KEY"));
    let named = match variables.parsed("BURNISH_MODEL_BACKEND", choice)? {
        Some(Backend::None) => return Ok(Vec::new()),
        Some(Backend::Ollama) => Some(Api::Ollama),
        Some(Backend::OpenAi) => Some(Api::OpenAi),
        Some(Backend::Anthropic) => Some(Api::Anthropic),
        None => None,
    };
    Ok(match (named, group.url()?) {
        (Some(Api::OpenAi), None) => vec![group.endpoint(Api::OpenAi, vllm()?)?],
        (Some(api), url) => vec![group.endpoint(api, url)?],
        (None, Some(url)) if ends_in_v1(&url) => vec![group.endpoint(Api::OpenAi, Some(url))?],
        (None, url @ Some(_)) => {
            vec![group.endpoint(Api::Ollama, url.clone())?, group.endpoint(Api::OpenAi, url)?]
        }
        (None, None) => {
            // Nobody named Ollama here, so the key was not meant for it.
            let ollama = Endpoint { key: None, ..group.endpoint(Api::Ollama, None)? };
            match vllm()? {
                None => vec![ollama],
                url => vec![
                    group.endpoint(Api::OpenAi, url)?,
                    Endpoint { extra_body: Map::new(), ..ollama },
                ],
            }
        }
    })
}

pub(super) fn last_resort(variables: &Variables<'_>) -> Result<Cloud, String> {
    let group = Group { variables, prefix: "BURNISH_CLOUD" };
    let api = variables.parsed("BURNISH_CLOUD_BACKEND", choice)?;
    let model = variables.parsed("BURNISH_CLOUD_MODEL", model_name)?;
    let url = group.url()?;
    let (Some(api), Some(model)) = (api.or(url.as_ref().map(|_| Api::OpenAi)), model) else {
        return Err("Cloud use is `last-resort`, but its server or model is not named.\n\
                    Set BURNISH_CLOUD_MODEL, and BURNISH_CLOUD_URL or \
                    BURNISH_CLOUD_BACKEND=anthropic."
            .to_owned());
    };
    Ok(Cloud::LastResort { endpoint: Box::new(group.endpoint(api, url)?), model })
}

pub(super) fn for_embeddings(variables: &Variables<'_>) -> Result<Option<Endpoint>, String> {
    let group = Group { variables, prefix: "BURNISH_EMBEDDING" };
    let url = group.url()?;
    let api = match (variables.parsed("BURNISH_EMBEDDING_BACKEND", choice)?, &url) {
        (Some(Api::Anthropic), _) => {
            return Err("BURNISH_EMBEDDING_BACKEND: Anthropic's API has no embeddings.\n\
                        Choose `ollama` or `openai`."
                .to_owned());
        }
        (Some(api), _) => api,
        (None, Some(url)) if ends_in_v1(url) => Api::OpenAi,
        (None, Some(_)) => Api::Ollama,
        (None, None) => return Ok(None),
    };
    group.endpoint(api, url).map(Some)
}

pub(super) fn for_docs(variables: &Variables<'_>) -> Result<Option<DocsServer>, String> {
    let Some(url) = Group { variables, prefix: "BURNISH_DOCS" }.url()? else { return Ok(None) };
    Ok(Some(DocsServer { url, key: variables.parsed("BURNISH_DOCS_KEY", key)? }))
}

fn ends_in_v1(url: &Url) -> bool {
    url.path().trim_end_matches('/').ends_with("/v1")
}

impl Group<'_> {
    fn name(&self, ending: &str) -> String {
        format!("{}_{ending}", self.prefix)
    }

    fn url(&self) -> Result<Option<Url>, String> {
        self.variables.parsed(&self.name("URL"), |text| address::url(text, &self.name("KEY")))
    }

    /// Without a `url`, at the API's usual address.
    fn endpoint(&self, api: Api, url: Option<Url>) -> Result<Endpoint, String> {
        let key = match self.variables.parsed(&self.name("KEY"), key)? {
            None if api == Api::Anthropic => self.variables.parsed("ANTHROPIC_API_KEY", key)?,
            own => own,
        };
        let url = match (url, api) {
            (Some(url), _) => url,
            (None, Api::Ollama) => {
                let named = self.variables.parsed("OLLAMA_HOST", address::ollama_host)?;
                named.map_or_else(|| address::ollama_host(""), Ok)?
            }
            (None, Api::Anthropic) if key.is_some() => address::url(ANTHROPIC_URL, "")?,
            (None, Api::Anthropic) => {
                let name = self.name("KEY");
                return Err(format!("Anthropic needs a key.\nSet {name} or ANTHROPIC_API_KEY."));
            }
            (None, Api::OpenAi) => {
                return Err(format!(
                    "The back end `openai` has no usual address.\n\
                     Set {} to the server's, such as http://127.0.0.1:8000/v1.",
                    self.name("URL")
                ));
            }
        };
        let extra_body = self.variables.parsed(&self.name("EXTRA_BODY"), extra_body)?;
        Ok(Endpoint { api, url, key, extra_body: extra_body.unwrap_or_default() })
    }
}
