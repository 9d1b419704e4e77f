//! Starting a server costs seconds, so each test takes one through a whole life.

use serde_json::{Value, json};

use super::model_servers::{
    CHAT_MODEL, EMBEDDING_MODEL, LLAMA_CONTEXT_TOKENS, LLAMA_SLOTS, ModelServer,
};
use super::{chat, endpoint, in_good_time, open, request, tools, user};
use crate::model::backend::{Backend, Fault, Request};
use crate::model::{Api, Reasoning};

const STORY: &str = "Write a very long story about a dragon, in ten chapters.";

#[test]
fn real_ollama_answers_refuses_and_dies() {
    let server = ModelServer::ollama();
    let backend = &*open(&endpoint(Api::Ollama, &server.url()));

    let found = backend.survey().unwrap();
    assert!(found.product.starts_with("Ollama 0."), "{found:?}");
    assert!(found.models.unwrap().contains(&format!("{CHAT_MODEL}:latest")));
    let traits = backend.describe(CHAT_MODEL).unwrap();
    assert_eq!((traits.context_tokens, traits.calls_tools), (Some(8192), Some(false)));
    assert!(!traits.is_remote && traits.revision.is_some());

    follows_a_schema_whole_and_streamed(backend);
    takes_nothing_cut_for_a_result(backend);
    stops_at_the_end_of_the_window(backend);
    let loaded = backend.loaded().unwrap();
    assert!(loaded.iter().any(|it| it.model.starts_with(CHAT_MODEL) && it.bytes > 100_000_000));
    embeds(backend);

    assert_eq!(backend.describe("absent").unwrap_err(), Fault::MissingModel);
    assert_eq!(backend.embed("absent", &["a".into()], in_good_time()), Err(Fault::MissingModel));
    let compatible = open(&endpoint(Api::OpenAi, &server.url()));
    for backend in [backend, &*compatible] {
        assert_eq!(
            chat(backend, &request("absent", &user("Hi"))).unwrap_err(),
            Fault::MissingModel
        );
    }
    dies_in_the_middle_of_an_answer(backend, &server);
}

#[test]
fn real_llama_server_answers_refuses_and_dies() {
    let server = ModelServer::llama();
    let backend = &*open(&endpoint(Api::OpenAi, &server.url()));

    let found = backend.survey().unwrap();
    assert_eq!((found.product.as_str(), found.slots), ("llama-server", Some(LLAMA_SLOTS)));
    let traits = backend.describe("any name will do").unwrap();
    assert_eq!(traits.context_tokens, Some(LLAMA_CONTEXT_TOKENS));
    assert_eq!(traits.calls_tools, Some(false));

    follows_a_schema_whole_and_streamed(backend);
    takes_nothing_cut_for_a_result(backend);
    let embedded = backend.embed(CHAT_MODEL, &["a".into()], in_good_time());
    assert!(
        matches!(&embedded, Err(Fault::Rejected(why)) if why.contains("--embeddings")),
        "{embedded:?}"
    );
    dies_in_the_middle_of_an_answer(backend, &server);
}

#[test]
fn real_llama_server_embeds() {
    let server = ModelServer::llama_for_embeddings();
    embeds(&*open(&endpoint(Api::OpenAi, &format!("{}/v1/", server.url()))));
}

/// The prompt never names the field, so only the schema can have led to it.
fn follows_a_schema_whole_and_streamed(backend: &dyn Backend) {
    let schema = json!({
        "type": "object",
        "properties": { "hue": { "enum": ["blue", "red"] } },
        "required": ["hue"],
        "additionalProperties": false,
    });
    let question = user("What colour is the sky? Answer in JSON.");
    // The model can't think, which must not fail the call.
    for (streams, reasoning) in [(true, Reasoning::High), (false, Reasoning::Off)] {
        let asked =
            Request { schema: Some(&schema), streams, reasoning, ..request(CHAT_MODEL, &question) };
        let mut pieces = Vec::new();
        let reply = backend.chat(&asked, &mut |piece| pieces.push(piece.to_owned())).unwrap();
        let answer: Value = serde_json::from_str(&reply.text).unwrap();
        assert!(jsonschema::is_valid(&schema, &answer), "{answer}");
        assert_eq!((pieces.len() > 1, pieces.concat()), (streams, reply.text));
        let usage = reply.usage.unwrap();
        assert!(usage.input_tokens > 10 && usage.output_tokens > 3 && reply.generating.is_some());
    }
}

fn takes_nothing_cut_for_a_result(backend: &dyn Backend) {
    let (story, oversized, tools) = (user(STORY), user(&"word ".repeat(5000)), tools());
    for streams in [true, false] {
        let fault = |asked| chat(backend, &Request { streams, ..asked }).unwrap_err();
        assert_eq!(fault(request(CHAT_MODEL, &oversized)), Fault::PromptTooLong);
        assert_eq!(
            fault(Request { answer_tokens: 3, ..request(CHAT_MODEL, &story) }),
            Fault::AnswerCut
        );
        assert_eq!(
            fault(Request { tools: &tools, ..request(CHAT_MODEL, &story) }),
            Fault::ToolsUnsupported
        );
    }
}

/// The only answer that the schema allows is within its own limit, but not within the window.
fn stops_at_the_end_of_the_window(backend: &dyn Backend) {
    let (schema, prompt) = (json!({ "const": "1234567890".repeat(8) }), user(&"word ".repeat(215)));
    let asked =
        Request { schema: Some(&schema), answer_tokens: 200, ..request(CHAT_MODEL, &prompt) };
    assert_eq!(chat(backend, &asked).unwrap_err(), Fault::AnswerCut);
}

fn embeds(backend: &dyn Backend) {
    let texts =
        ["the price of an order", "close the socket", "what a purchase costs"].map(String::from);
    let vectors = backend.embed(EMBEDDING_MODEL, &texts, in_good_time()).unwrap();
    let nearness =
        |other: usize| vectors[0].iter().zip(&vectors[other]).map(|(a, b)| a * b).sum::<f32>();
    assert_eq!((vectors.len(), vectors[0].len()), (3, 384));
    assert!(nearness(2) > nearness(1) + 0.2, "{} and {}", nearness(2), nearness(1));
    let oversized = backend.embed(EMBEDDING_MODEL, &["word ".repeat(2000)], in_good_time());
    assert_eq!(oversized, Err(Fault::PromptTooLong));
}

fn dies_in_the_middle_of_an_answer(backend: &dyn Backend, server: &ModelServer) {
    let (endless, story) = (json!({ "const": "1234567890".repeat(20) }), user(STORY));
    let asked =
        Request { schema: Some(&endless), answer_tokens: 300, ..request(CHAT_MODEL, &story) };
    let ended = backend.chat(&asked, &mut |_| server.kill());
    assert!(matches!(ended, Err(Fault::Broken(_))), "{ended:?}");
    assert!(matches!(backend.survey(), Err(Fault::Unreachable(_))));
}
