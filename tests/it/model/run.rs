//! What `run` does about a model.

use serde_json::json;

use crate::support::command::Ran;
use crate::support::model::{Model, ModelServer};
use crate::support::project::{Project, assertion, test_class, untidy, with_status};

/// Builds at once, since it has no build tool to start.
fn plain_project() -> Project {
    let project = Project::empty();
    project.commit(&[("src/shop/Stock.java", &untidy("Stock", "List"))]);
    project
}

#[test]
fn says_which_models_serve_and_sends_them_no_code() {
    let (project, server) = (plain_project(), ModelServer::ollama());
    let mut command = project.command();
    server.configure(command.args(["--require-model", "--model=gemma4"]));
    let ran = Ran::of(&mut command).exits(0);

    let line = format!("model Connected to Ollama 0.24.0 at {}: gemma4.", server.url());
    assert!(ran.stderr.contains(&line), "{}", ran.stderr);
    let document = ran.json();
    let model = &document["model"];
    assert_eq!((&model["backend"], &model["roles"]["solid"]), (&json!("ollama"), &json!("gemma4")));
    assert_eq!((&document["model_calls"], &model["input_tokens"]), (&json!(0), &json!(0)));
    assert!(model["reason"].is_null() && server.chats().is_empty());
}

#[test]
fn goes_on_without_a_model_and_says_why() {
    let (project, server) = (plain_project(), ModelServer::ollama());
    server.has([]);
    let mut command = project.command();
    server.configure(&mut command);
    let ran = Ran::of(&mut command).exits(0);

    assert!(ran.stderr.contains("goes on without one"), "{}", ran.stderr);
    let document = ran.json();
    let reason = document["model"]["reason"].as_str().unwrap();
    assert!(reason.contains("has no model") && reason.contains("--pull-models"), "{reason}");
    assert!(document["model"]["backend"].is_null());
    assert!(!document["warnings"].to_string().contains("model"));
    assert_eq!(with_status(&document, "accepted").len(), 1);
}

#[test]
fn a_required_model_that_is_not_there_stops_the_run_before_the_build() {
    let (project, server) = (plain_project(), ModelServer::ollama());
    server.has([Model { is_remote: true, ..Model::named("large") }]);
    for (model, cause) in
        [("small", "has no model `small`"), ("large", "cloud use is not switched on")]
    {
        let mut command = project.command();
        server.configure(command.env("BURNISH_REQUIRE_MODEL", "true").args(["--model", model]));
        let said = Ran::of(&mut command).exits(3).stderr;
        assert!(said.contains("A model is required") && said.contains(cause), "{said}");
        assert!(!said.contains("health"), "a build ran:\n{said}");
    }
    let said = project.run(&["--require-model"]).exits(3).stderr;
    assert!(said.contains("BURNISH_MODEL_BACKEND is `none`"), "{said}");
}

#[test]
fn no_model_contacts_nothing_and_reads_no_setting() {
    let (project, server) = (plain_project(), ModelServer::ollama());
    let mut command = project.command();
    server.configure(command.arg("--no-model"));
    command.env("BURNISH_REDACTION", "sometimes").env("BURNISH_REQUIRE_MODEL", "true");
    let document = Ran::of(&mut command).exits(0).json();

    assert_eq!(document["model"]["reason"], "`--no-model` was given.");
    assert!(server.requests().is_empty());
    let said = project.run(&["--no-model", "--require-model"]).exits(2).stderr;
    assert!(said.contains("cannot be used with"), "{said}");
}

#[test]
fn the_build_sees_no_key() {
    let keys = ["MODEL", "CLOUD", "EMBEDDING", "DOCS"].map(|it| format!("BURNISH_{it}_KEY"));
    let blind = assertion(r#"!System.getenv().containsValue("fake-key")"#);
    let test = test_class("BlindTest", &blind);
    let (project, server) =
        (Project::with(&[("src/test/java/shop/BlindTest.java", &test)]), ModelServer::openai());
    let mut command = project.command();
    server.configure(command.args(["--sandbox=none", "--require-model"]));
    command.envs(keys.map(|name| (name, "fake-key"))).env("ANTHROPIC_API_KEY", "fake-key");

    let said = Ran::of(&mut command).exits(0).stderr;
    assert!(said.contains("2 tests passed"), "{said}");
}
