//! What `burnish doctor` says about models.

use std::fs;
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::command::{Ran, burnish, ensure_tools};
use crate::support::mcp::{self, McpServer};
use crate::support::model::{Model, ModelServer, Reply};
use crate::support::model_servers::{self, CHAT_MODEL, EMBEDDING_MODEL};

/// With no other tool to look at, which is quick and makes it exit with 3.
fn bare_doctor() -> Command {
    let empty = Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-tools");
    fs::create_dir_all(&empty).expect("the folder is made");
    let mut command = burnish();
    command.arg("doctor").arg(&empty).env_remove("JAVA_HOME");
    command.envs([("PATH", &empty), ("BURNISH_DATA_DIR", &empty)]);
    command
}

pub(super) fn doctor(server: &ModelServer) -> Command {
    let mut command = bare_doctor();
    server.configure(&mut command);
    command
}

pub(super) fn probed(server: &ModelServer) -> &ModelServer {
    server.answers(|_| Reply::text(json!({ "sentence": "It returns the larger number." })))
}

/// The details of the checks with that name and status.
fn details<'a>(document: &'a Value, name: &str, status: &str) -> Vec<&'a str> {
    let checks = document["checks"].as_array().expect("checks are a list").iter();
    let checks = checks.filter(|check| check["name"] == name && check["status"] == status);
    checks.filter_map(|check| check["detail"].as_str()).collect()
}

#[test]
fn reports_each_model_and_warns_of_those_outside_the_gpu() {
    let server = ModelServer::ollama();
    probed(&server).has([
        Model { context_tokens: 8192, ..Model::named("qwen2.5-coder:7b") },
        Model { percent_on_gpu: 0, ..Model::named("gemma4:latest") },
        Model { percent_on_gpu: 60, ..Model::named("qwen2.5-coder:14b") },
        Model::named("nomic-embed-text:latest"),
    ]);
    let said = Ran::of(doctor(&server).env("OLLAMA_NUM_PARALLEL", "2")).stdout;
    let said = said.replace(server.url(), "URL");
    insta::assert_snapshot!(&said[said.find("ok      model-server").expect(&said)..], @"
    ok      model-server Ollama 0.24.0 at URL, back end `ollama`, 2 calls at a time
    ok      model        doc, structure: qwen2.5-coder:7b, context of 8192 tokens, 50.0 tokens/s
    warning model        clean: gemma4, context of 16384 tokens, 50.0 tokens/s. It runs wholly on the CPU, which is slow. If the server has a GPU, look in its log for why that is unused.
    warning model        solid, recovery: qwen2.5-coder:14b, context of 16384 tokens, 50.0 tokens/s. It has spilled from the GPU to the CPU, which is slow: only 60.0% of it fits. Lower BURNISH_MODEL_CONTEXT or OLLAMA_NUM_PARALLEL, or choose a smaller model.
    ok      embeddings   nomic-embed-text at URL
    ok      cloud        off: no source code goes to a model outside your network
    ok      redaction    redact: secrets become markers
    ");

    let document = Ran::of(doctor(&server).arg("--json")).json();
    let spilled = json!({
        "name": "qwen2.5-coder:14b", "roles": ["solid", "recovery"], "context_tokens": 16384,
        "tokens_per_second": 50.0, "share_on_gpu": 0.6, "problem": null, "replaced_by": null,
    });
    assert_eq!(document["model"]["models"][2], spilled);
    assert_eq!(server.chats().len(), 6, "each model is called once, and never from the cache");
}

#[test]
fn a_missing_model_is_absent_and_one_that_fails_is_a_warning() {
    let server = ModelServer::ollama();
    server.has([Model::named("qwen2.5-coder:7b")]).will(Reply::status(400, "out of memory"));
    ensure_tools();
    let (folder, mut command) = (tempfile::tempdir().unwrap(), burnish());
    server.configure(command.args(["doctor", "--json"]).arg(folder.path()));
    let document = Ran::of(&mut command).exits(0).json();

    let [clean, solid] = details(&document, "model", "absent")[..] else { panic!("{document:#}") };
    assert!(
        clean.starts_with("clean: ") && clean.contains("burnish setup --pull-models"),
        "{clean}"
    );
    assert!(solid.ends_with("Until then, `qwen2.5-coder:7b` serves."), "{solid}");
    assert!(details(&document, "model", "warning")[0].contains("out of memory"));
    assert!(details(&document, "embeddings", "absent")[0].contains("nomic-embed-text"));
}

#[test]
fn spends_no_clouds_money() {
    let (server, others) = (ModelServer::ollama(), ModelServer::openai());
    probed(&server).has([Model { is_remote: true, ..Model::named("large") }]);
    let with_cloud = |cloud: &str| {
        let mut command = doctor(&server);
        command.env("BURNISH_CLOUD_URL", others.url());
        command.env("BURNISH_CLOUD_MODEL", "larger").args(["--model=large", "--json", "--cloud"]);
        Ran::of(command.arg(cloud)).json()
    };

    assert!(details(&with_cloud("main"), "model", "ok")[0].contains("not timed"));
    let document = with_cloud("last-resort");
    assert!(details(&document, "model", "absent")[0].contains("cloud use is not switched on"));
    assert!(details(&document, "cloud", "ok")[0].contains("goes to larger at"));
    assert!(server.chats().is_empty() && others.requests().is_empty());
}

#[test]
fn asks_the_documentation_server_only_what_it_is() {
    let (server, docs) = (ModelServer::ollama(), McpServer::context7());
    probed(&server);
    let mut command = doctor(&server);
    command.env("BURNISH_DOCS_URL", &docs.url).env("BURNISH_DOCS_KEY", mcp::KEY);
    let document = Ran::of(command.arg("--json")).json();
    assert!(details(&document, "library-docs", "ok")[0].contains("Context7"));
    assert!(docs.calls().is_empty());
}

#[test]
fn says_why_there_is_no_server() {
    let server = ModelServer::openai();
    let document = Ran::of(doctor(&server).args(["--no-model", "--json"])).json();
    assert!(document["model"].is_null() && server.requests().is_empty());

    // The port stays ours, and hangs up on every caller.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || listener.incoming().for_each(drop));
    let document = Ran::of(doctor(&server).env("BURNISH_MODEL_URL", url).arg("--json")).json();
    assert!(details(&document, "model-server", "absent")[0].contains("Start Ollama"));
}

#[test]
fn examines_real_ollama() {
    let ollama = model_servers::ModelServer::ollama();
    let document = Ran::of(bare_doctor().arg("--json").envs([
        ("BURNISH_MODEL_BACKEND", "ollama"),
        ("OLLAMA_HOST", ollama.url().trim_start_matches("http://")),
        ("BURNISH_MODEL", CHAT_MODEL),
        ("BURNISH_MODEL_CLEAN", "absent"),
        ("BURNISH_EMBEDDING_MODEL", EMBEDDING_MODEL),
    ]))
    .json();

    let model = &document["model"]["models"][0];
    assert_eq!(model["context_tokens"], 8192, "{document:#}");
    assert!(model["tokens_per_second"].as_f64() > Some(0.0), "{document:#}");
    let warnings = details(&document, "model", "warning");
    assert_eq!(warnings.concat().contains("CPU"), model["share_on_gpu"].as_f64().unwrap() < 1.0);
    assert!(details(&document, "model", "absent")[0].contains("has no model `absent`"));
    assert_eq!(details(&document, "embeddings", "ok").len(), 1);
}
