//! Real Ollama and real llama-server on loopback, with models small enough for one CPU thread.
//! They follow protocols and schemas, and say nothing about the quality of answers.
#![allow(dead_code, reason = "unit and integration tests each use a part")]

mod models;
mod process;

use std::path::Path;

use process::Process;

/// SmolLM2-135M-Instruct, under its name in Ollama. It neither thinks nor calls tools.
pub const CHAT_MODEL: &str = "smollm2";
/// all-MiniLM-L6-v2, which takes at most 512 tokens.
pub const EMBEDDING_MODEL: &str = "minilm";
pub const LLAMA_SLOTS: usize = 2;
/// Of each slot.
pub const LLAMA_CONTEXT_TOKENS: u32 = 4096;

/// Ends when dropped, or with the test process.
pub struct ModelServer(Process);

impl ModelServer {
    /// Has both models.
    pub fn ollama() -> Self {
        Self::ollama_in(&models::store())
    }

    /// Serves the chat model under any name.
    pub fn llama() -> Self {
        let window = LLAMA_CONTEXT_TOKENS as usize * LLAMA_SLOTS;
        let (slots, window) = (LLAMA_SLOTS.to_string(), window.to_string());
        Self::llama_with(CHAT_MODEL, &["--parallel", &slots, "--ctx-size", &window])
    }

    /// Serves the embedding model under any name, and no chat.
    pub fn llama_for_embeddings() -> Self {
        Self::llama_with(EMBEDDING_MODEL, &["--embeddings"])
    }

    /// Such as `http://127.0.0.1:41234`.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}", self.0.port)
    }

    /// As a crash would, with no chance to finish an answer.
    pub fn kill(&self) {
        self.0.kill();
    }

    fn ollama_in(store: &Path) -> Self {
        Self(Process::start("ollama", "/api/version", |command, port| {
            command
                .arg("serve")
                .env("OLLAMA_HOST", format!("127.0.0.1:{port}"))
                .env("OLLAMA_MODELS", store)
                .env("OLLAMA_NO_CLOUD", "1")
                // Other tests' servers share the store.
                .env("OLLAMA_NOPRUNE", "1");
        }))
    }

    fn llama_with(model: &str, options: &[&str]) -> Self {
        let weights = models::weights(model);
        Self(Process::start("llama-server", "/health", |command, port| {
            command
                .args(["--host", "127.0.0.1", "--port", &port.to_string()])
                .args(["--threads", "1", "--offline", "--no-warmup", "--alias", model])
                .args(options)
                .arg("--model")
                .arg(&weights);
        }))
    }
}
