//! Which server the variables lead to, and what it is sent.

use serde_json::json;

use super::doctor::{doctor, probed};
use crate::support::command::{Ran, burnish};
use crate::support::model::ModelServer;

#[test]
fn a_bad_value_is_wrong_usage_for_every_command_and_no_key_is_repeated() {
    let (folder, server) = (tempfile::tempdir().unwrap(), ModelServer::ollama());
    for command in ["run", "action", "doctor", "setup"] {
        let mut burnish = burnish();
        server.configure(burnish.arg(command).current_dir(folder.path()));
        burnish.env("BURNISH_MODEL_URL", server.url().replace("//", "//me:fake-key@"));
        let ran = Ran::of(&mut burnish).exits(2);
        let said = ran.stderr + &ran.stdout;
        assert!(said.contains("put the key in BURNISH_MODEL_KEY"), "{said}");
        assert!(!said.contains("fake-key"), "{said}");
    }
    assert!(server.requests().is_empty());
}

#[test]
fn a_url_alone_finds_the_servers_protocol() {
    for (server, backend) in [(ModelServer::ollama(), "ollama"), (ModelServer::openai(), "openai")]
    {
        let mut command = doctor(probed(&server));
        let document = Ran::of(command.env_remove("BURNISH_MODEL_BACKEND").arg("--json")).json();
        assert_eq!(document["model"]["backend"], backend, "{document:#}");
    }
}

#[test]
fn ollama_takes_over_from_vllm_but_gets_neither_its_key_nor_its_fields() {
    let (vllm, ollama) = (ModelServer::openai(), ModelServer::ollama());
    let backend = || {
        let mut command = doctor(probed(&vllm));
        command.env_remove("BURNISH_MODEL_BACKEND").env_remove("BURNISH_MODEL_URL").envs([
            ("BURNISH_VLLM_URL", vllm.url()),
            ("OLLAMA_HOST", probed(&ollama).url().trim_start_matches("http://")),
            ("BURNISH_MODEL_KEY", "fake-key"),
            ("ANTHROPIC_API_KEY", "other-key"),
            ("BURNISH_MODEL_EXTRA_BODY", r#"{"min_p": 0.5}"#),
        ]);
        Ran::of(command.arg("--json")).json()["model"]["backend"].clone()
    };

    assert_eq!(backend(), "openai");
    let chat = &vllm.chats()[0];
    assert!(chat.raw.contains("Bearer fake-key") && !chat.raw.contains("other-key"));
    assert!(chat.body["min_p"] == json!(0.5) && ollama.requests().is_empty());

    vllm.has([]);
    assert_eq!(backend(), "ollama");
    assert!(!ollama.chats().is_empty());
    assert!(
        ollama.requests().iter().all(|it| !it.raw.contains("-key") && !it.raw.contains("min_p"))
    );
}
