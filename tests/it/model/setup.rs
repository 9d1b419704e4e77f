//! `burnish setup` pulls models, and only when it is told to.

use std::fs::File;
use std::process::Command;

use crate::support::command::{Ran, burnish, ensure_tools, write};
use crate::support::model::{Model, ModelServer};

fn setup(server: &ModelServer) -> Command {
    ensure_tools();
    let mut command = burnish();
    server.configure(command.arg("setup"));
    command
}

fn pulled(server: &ModelServer) -> Vec<String> {
    let pulls = server.requests().into_iter().filter(|request| request.path == "/api/pull");
    pulls.map(|request| request.model().to_owned()).collect()
}

#[test]
fn pulls_what_is_missing_once_it_is_told_to() {
    let server = ModelServer::ollama();
    server.has([Model::named("qwen2.5-coder:7b")]);

    let said = Ran::of(&mut setup(&server)).exits(0).stderr;
    assert!(said.contains("lacks gemma4, qwen2.5-coder:14b. To pull, run"), "{said}");
    assert!(pulled(&server).is_empty());

    let said = Ran::of(setup(&server).arg("--pull-models")).exits(0).stderr;
    assert!(said.contains("Pulling gemma4: 50% of 4.0 GB"), "{said}");
    let said = Ran::of(setup(&server).arg("--pull-models")).exits(0).stderr;
    assert!(said.contains("lacks no model"), "{said}");
    assert_eq!(pulled(&server), ["gemma4", "qwen2.5-coder:14b"]);
}

#[test]
fn one_failed_pull_does_not_cost_the_others() {
    let server = ModelServer::ollama();
    server.has([]).cannot_pull("gemma4");
    let said = Ran::of(setup(&server).arg("--pull-models")).exits(3).stderr;
    assert!(said.contains("could not pull `gemma4`") && said.contains("14b is pulled"), "{said}");
}

#[test]
fn another_server_is_an_error_only_when_pulling_was_asked_for() {
    let server = ModelServer::openai();
    Ran::of(&mut setup(&server)).exits(0);
    let said = Ran::of(setup(&server).arg("--pull-models")).exits(3).stderr;
    assert!(said.contains("Only Ollama can"), "{said}");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs the `script` of util-linux")]
fn asks_on_a_terminal() {
    let (folder, server) = (tempfile::tempdir().unwrap(), ModelServer::ollama());
    let setup = setup(server.has([]));
    for (answer, pulls) in [("\n", 0), ("y\n", 1)] {
        let mut terminal = Command::new("script");
        for (name, value) in setup.get_envs() {
            match value {
                Some(value) => terminal.env(name, value),
                None => terminal.env_remove(name),
            };
        }
        terminal.env("PROGRAM", setup.get_program()).env("SHELL", "/bin/sh");
        terminal.args(["-qec", r#""$PROGRAM" setup --model small"#, "/dev/null"]);
        write(folder.path(), "answer", answer);
        terminal.stdin(File::open(folder.path().join("answer")).unwrap());

        let said = Ran::of(&mut terminal).exits(0).stdout;
        assert!(said.contains("lacks small.") && said.contains("[y/N]"), "{said}");
        assert_eq!(pulled(&server).len(), pulls);
    }
}
