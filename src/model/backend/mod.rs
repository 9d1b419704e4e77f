//! One exchange with a model server, in its own protocol. No retries, and no redaction: only the
//! door calls these.

mod answer;
mod anthropic;
mod body;
mod complaint;
mod dialect;
mod http;
mod looping;
mod ollama;
mod openai;
mod route;
#[cfg(test)]
pub(super) mod tests;
mod waiting;
mod wire;

use std::path::Path;
use std::time::Instant;

use super::{Api, Endpoint};
pub(super) use route::{Route, route};
pub(super) use waiting::wait;
pub(super) use wire::{Call, Message, Reply, Request, ToolSpec};
pub(crate) use wire::{Fault, Usage};

/// Every method blocks, ends soon after Ctrl-C, and may be called from several threads at once.
pub(super) trait Backend: Send + Sync {
    /// Fails within seconds if no such server is there. A server that chats but lists no models
    /// is no failure.
    fn survey(&self) -> Result<Server, Fault>;

    /// Fails with `MissingModel` only if the server would refuse that name.
    fn describe(&self, model: &str) -> Result<Traits, Fault>;

    /// `on_text` gets each piece of the answer as it arrives, without the model's reasoning.
    fn chat(&self, request: &Request<'_>, on_text: &mut dyn FnMut(&str)) -> Result<Reply, Fault>;

    /// One vector for each text, all of one length.
    fn embed(
        &self,
        model: &str,
        texts: &[String],
        deadline: Instant,
    ) -> Result<Vec<Vec<f32>>, Fault>;

    /// The models in memory now. Empty where the server doesn't tell.
    fn loaded(&self) -> Result<Vec<Loaded>, Fault>;

    /// `on_progress` gets the bytes fetched and the bytes in all.
    fn pull(&self, model: &str, on_progress: &mut dyn FnMut(u64, u64)) -> Result<(), Fault>;
}

pub(super) struct Connection {
    pub backend: Box<dyn Backend>,
    /// Whether the address lies outside the operator's machine and private networks.
    pub is_cloud: bool,
}

/// Sends nothing, though it may look up the host's name.
pub(super) fn connect(endpoint: &Endpoint, ca_file: Option<&Path>) -> Result<Connection, Fault> {
    let Route { client, is_cloud } = route(&endpoint.url, ca_file)?;
    let http = http::Http::new(client, endpoint)?;
    let backend: Box<dyn Backend> = match endpoint.api {
        Api::Ollama => Box::new(ollama::Ollama::new(http, endpoint)),
        Api::OpenAi => Box::new(openai::OpenAi::new(http, endpoint)),
        Api::Anthropic => Box::new(anthropic::Anthropic::new(http, endpoint)),
    };
    Ok(Connection { backend, is_cloud })
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Server {
    /// Such as "Ollama 0.24.0", "llama-server" or "vLLM".
    pub product: String,
    /// `None` if it doesn't list them.
    pub models: Option<Vec<String>>,
    /// How many calls it serves at a time, if it tells.
    pub slots: Option<usize>,
}

/// `None` where the server doesn't tell.
#[derive(Debug, Clone, Default)]
pub(crate) struct Traits {
    /// The most that one call can use.
    pub context_tokens: Option<u32>,
    pub calls_tools: Option<bool>,
    /// A local server that passes this model's calls on to a cloud.
    pub is_remote: bool,
    /// Changes when the name comes to mean other weights.
    pub revision: Option<String>,
}

#[derive(Debug, Clone)]
pub(crate) struct Loaded {
    pub model: String,
    pub bytes: u64,
    pub bytes_on_gpu: u64,
}
