//! Parsing only: nothing here opens a socket.

use std::time::Duration;

use secrecy::ExposeSecret;

use super::{CloudUse, ModelArgs, Variables, address};
use crate::model::{Cloud, Endpoint, Reasoning, Role, Settings};
use crate::redact::Policy;

/// `assignments` is `NAME=value`, separated by semicolons.
fn read_with(args: &ModelArgs, assignments: &str) -> Result<Settings, String> {
    let look_up = |name: &str| {
        let mut pairs = assignments.split(';').filter_map(|it| it.trim().split_once('='));
        pairs.find(|(set, _)| *set == name).map(|(_, value)| value.to_owned())
    };
    args.read(&Variables(&look_up))
}

fn read(assignments: &str) -> Settings {
    read_with(&ModelArgs::default(), assignments).expect("the settings are valid")
}

fn shown(endpoint: &Endpoint) -> String {
    let key = endpoint.key.as_ref().map_or("", |key| key.expose_secret());
    format!("{} {} {key}", endpoint.api.name(), endpoint.url).trim().to_owned()
}

fn endpoints(assignments: &str) -> Vec<String> {
    read(assignments).endpoints.iter().map(shown).collect()
}

#[test]
fn vllm_comes_before_ollama_and_keeps_its_key_and_fields_to_itself() {
    let set = r#"BURNISH_VLLM_URL=http://gpu.test:8000; OLLAMA_HOST=box.test;
        BURNISH_MODEL_KEY=k; BURNISH_MODEL_EXTRA_BODY={"top_k":1}"#;
    assert_eq!(endpoints(set), ["openai http://gpu.test:8000/ k", "ollama http://box.test:11434/"]);
    let fields: Vec<_> = read(set).endpoints.iter().map(|it| it.extra_body.len()).collect();
    assert_eq!(fields, [1, 0]);
}

#[test]
fn keys_select_nothing() {
    let set = "ANTHROPIC_API_KEY=a; BURNISH_MODEL_KEY=m; BURNISH_CLOUD_KEY=c; BURNISH_DOCS_KEY=d;
        BURNISH_CLOUD_BACKEND=anthropic; BURNISH_CLOUD_MODEL=large";
    assert_eq!(endpoints(set), ["ollama http://127.0.0.1:11434/"]);
    let settings = read(set);
    assert!(matches!(settings.cloud, Cloud::Off) && settings.library_docs.is_none());
}

#[test]
fn a_named_back_end_is_the_only_one() {
    let with = |backend: &str| {
        endpoints(&format!(
            "BURNISH_MODEL_BACKEND={backend}; BURNISH_VLLM_URL=http://gpu.test;
             OLLAMA_HOST=box.test:1; ANTHROPIC_API_KEY=a"
        ))
    };
    assert_eq!(with("ollama"), ["ollama http://box.test:1/"]);
    assert_eq!(with("openai"), ["openai http://gpu.test/"]);
    assert_eq!(with("anthropic"), ["anthropic https://api.anthropic.com/ a"]);
    assert!(with("none").is_empty());
}

#[test]
fn a_url_alone_is_tried_with_each_protocol_that_fits() {
    let at = |url: &str| {
        endpoints(&format!("BURNISH_MODEL_URL={url}; BURNISH_VLLM_URL=http://gpu.test"))
    };
    assert_eq!(at("http://a.test/x/v1/"), ["openai http://a.test/x/v1/"]);
    assert_eq!(at("http://a.test"), ["ollama http://a.test/", "openai http://a.test/"]);
}

#[test]
fn reads_each_of_ollamas_spellings() {
    for (typed, url) in [
        ("0.0.0.0", "http://127.0.0.1:11434/"),
        ("0.0.0.0:80", "http://127.0.0.1/"),
        (":1234", "http://127.0.0.1:1234/"),
        ("::", "http://[::1]:11434/"),
        ("[::1]", "http://[::1]:11434/"),
        ("[::]:1234", "http://[::1]:1234/"),
        ("\" box.test \"", "http://box.test:11434/"),
        ("box.test/ollama", "http://box.test:11434/ollama"),
        ("http://box.test", "http://box.test/"),
        ("https://box.test:1234/ollama", "https://box.test:1234/ollama"),
    ] {
        assert_eq!(address::ollama_host(typed).map(String::from).as_deref(), Ok(url), "{typed}");
    }
}

#[test]
fn each_further_server_has_only_its_own_key() {
    let settings = read(
        "BURNISH_MODEL_URL=http://a.test/v1; BURNISH_MODEL_KEY=m; ANTHROPIC_API_KEY=a;
         BURNISH_CLOUD=last-resort; BURNISH_CLOUD_URL=https://c.test; BURNISH_CLOUD_MODEL=large;
         BURNISH_EMBEDDING_URL=http://e.test; BURNISH_DOCS_URL=https://d.test/mcp",
    );
    let Cloud::LastResort { endpoint, model } = &settings.cloud else { panic!("it is off") };
    assert_eq!((shown(endpoint).as_str(), model.as_str()), ("openai https://c.test/", "large"));
    assert_eq!(
        settings.embedding_endpoint.as_ref().map(shown).as_deref(),
        Some("ollama http://e.test/")
    );
    assert!(settings.library_docs.is_some_and(|docs| docs.key.is_none()));
}

#[test]
fn a_roles_variable_wins_over_the_common_one_and_flags_over_both() {
    let set =
        "BURNISH_MODEL=all; BURNISH_MODEL_CLEAN=own; BURNISH_CLOUD=main; BURNISH_REDACTION=off";
    let settings = read(set);
    assert_eq!([&settings.models[&Role::Doc], &settings.models[&Role::Clean]], ["all", "own"]);
    assert!(matches!(settings.cloud, Cloud::Main) && settings.redaction == Policy::Off);

    let args = ModelArgs {
        model: Some("flag".into()),
        cloud: Some(CloudUse::Off),
        redaction: Some(Policy::Block),
        no_model_cache: true,
    };
    let settings = read_with(&args, set).expect("the settings are valid");
    assert_eq!(settings.models.values().collect::<Vec<_>>(), ["flag"; 5]);
    assert!(matches!(settings.cloud, Cloud::Off) && settings.redaction == Policy::Block);
    assert!(!settings.uses_cache && read("").models.is_empty());
}

#[test]
fn reads_the_limits() {
    let settings = read(
        "BURNISH_MODEL_CONTEXT=8192; BURNISH_MODEL_REASONING=high; BURNISH_MODEL_TOKEN_BUDGET=900;
         BURNISH_MODEL_TIME_BUDGET=2; BURNISH_MODEL_TIMEOUT=0.5",
    );
    assert_eq!((settings.context_tokens, settings.token_budget), (Some(8192), Some(900)));
    assert_eq!(settings.reasoning, Some(Reasoning::High));
    assert_eq!(settings.time_budget, Some(Duration::from_mins(2)));
    assert_eq!(settings.call_timeout, Duration::from_secs(30));
}

#[test]
fn ollamas_own_parallel_setting_counts_only_for_ollama() {
    let parallel = |set: &str| read(set).parallel.map(usize::from);
    assert_eq!(parallel("OLLAMA_NUM_PARALLEL=3"), Some(3));
    assert_eq!(parallel("OLLAMA_NUM_PARALLEL=0"), None);
    assert_eq!(parallel("OLLAMA_NUM_PARALLEL=3; BURNISH_MODEL_PARALLEL=2"), Some(2));
    assert_eq!(parallel("OLLAMA_NUM_PARALLEL=3; BURNISH_VLLM_URL=http://gpu.test"), None);
}

#[test]
fn an_error_names_the_variable_and_the_remedy_but_never_the_value() {
    for (set, remedy) in [
        ("BURNISH_MODEL_BACKEND=hunter2", "Choose from `ollama`, `openai`, `anthropic`, `none`"),
        ("BURNISH_MODEL_URL=http://me:hunter2@a.test", "put the key in BURNISH_MODEL_KEY"),
        ("BURNISH_MODEL_URL=http://a.test?key=hunter2", "belongs in BURNISH_MODEL_KEY"),
        ("BURNISH_MODEL_URL=hunter2:8000", "http://"),
        ("BURNISH_VLLM_URL=hunter2", "such as http://"),
        ("BURNISH_DOCS_URL=https://hunter2@d.test", "BURNISH_DOCS_KEY"),
        ("OLLAMA_HOST=me:hunter2@box.test", "credentials"),
        ("OLLAMA_HOST=box.test:hunter2", "invalid port"),
        ("BURNISH_MODEL_KEY=Bearer hunter2", "the key alone"),
        (r#"BURNISH_MODEL_EXTRA_BODY={"key": hunter2}"#, "JSON object"),
        (r#"BURNISH_MODEL_EXTRA_BODY="hunter2""#, "JSON object"),
        (r#"BURNISH_MODEL_EXTRA_BODY={"messages": "hunter2"}"#, "Remove that field"),
        ("BURNISH_MODEL_DOC=hunter2\nx", "on one line"),
        ("BURNISH_CLOUD=hunter2", "`off`, `main`, `last-resort`"),
        ("BURNISH_REDACTION=hunter2", "`redact`, `block`, `off`"),
        ("BURNISH_MODEL_REASONING=hunter2", "`low`"),
        ("BURNISH_MODEL_CONTEXT=0", "above 0"),
        ("BURNISH_MODEL_TOKEN_BUDGET=-1", "above 0"),
        ("BURNISH_MODEL_TIMEOUT=NaN", "above 0"),
        ("BURNISH_MODEL_PARALLEL=100000", "from 1 to"),
        ("BURNISH_EMBEDDING_BACKEND=anthropic", "`ollama` or `openai`"),
    ] {
        let error = read_with(&ModelArgs::default(), set).expect_err(set);
        let name = set.split('=').next().unwrap_or_default();
        assert!(error.starts_with(&format!("{name}: ")) && error.contains(remedy), "{error}");
        assert!(!error.contains("hunter2"), "{error}");
    }
}

#[test]
fn a_server_that_is_half_named_is_an_error() {
    for (set, remedy) in [
        ("BURNISH_MODEL_BACKEND=openai", "BURNISH_MODEL_URL"),
        ("BURNISH_MODEL_BACKEND=anthropic", "ANTHROPIC_API_KEY"),
        ("BURNISH_CLOUD=last-resort; BURNISH_CLOUD_BACKEND=anthropic", "BURNISH_CLOUD_MODEL"),
        ("BURNISH_CLOUD=last-resort; BURNISH_CLOUD_MODEL=large", "BURNISH_CLOUD_URL"),
    ] {
        let error = read_with(&ModelArgs::default(), set).expect_err(set);
        assert!(error.contains(remedy), "{error}");
    }
}
