//! The models, downloaded from Hugging Face and imported by Ollama on first use.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Map, Value};

use super::process::program;
use super::{CHAT_MODEL, EMBEDDING_MODEL, ModelServer};

const SOURCES: [(&str, &str); 2] = [
    (CHAT_MODEL, "HuggingFaceTB/SmolLM2-135M-Instruct"),
    (EMBEDDING_MODEL, "sentence-transformers/all-MiniLM-L6-v2"),
];
/// To be raised with any change to what the store holds.
const STORE: &str = "store-1";

/// Ollama's folder of models.
pub(super) fn store() -> PathBuf {
    let folder = data_dir().join("test-models");
    fs::create_dir_all(&folder).expect("the data folder is made");
    let lock = File::create(folder.join("lock")).expect("the lock file is made");
    lock.lock().expect("the lock is taken");
    let store = folder.join(STORE);
    if !store.exists() {
        let scratch = tempfile::tempdir_in(&folder).expect("a temporary folder is made");
        fs::rename(prepare(scratch.path()), &store).expect("the store is moved into place");
    }
    store
}

/// The GGUF file that Ollama made of the model.
pub(super) fn weights(model: &str) -> PathBuf {
    let store = store();
    let library = store.join("manifests/registry.ollama.ai/library");
    let manifest = read_json(&library.join(model).join("latest"));
    let mut layers = manifest["layers"].as_array().into_iter().flatten();
    let layer = layers.find(|it| it["mediaType"] == "application/vnd.ollama.image.model");
    let digest = layer.and_then(|it| it["digest"].as_str()).expect("the model has weights");
    store.join("blobs").join(digest.replace(':', "-"))
}

fn prepare(scratch: &Path) -> PathBuf {
    let store = scratch.join("store");
    let ollama = ModelServer::ollama_in(&store);
    let client = scratch.join("client");
    run(Command::new("python3").args(["-m", "venv"]).arg(&client));
    run(Command::new(client.join("bin/pip")).args(["install", "--quiet", "huggingface_hub>=1"]));
    for (name, source) in SOURCES {
        let folder = scratch.join(name);
        run(Command::new(client.join("bin/hf"))
            .args(["download", source, "--include", "*.json", "--include", "model.safetensors"])
            .args(["--exclude", "onnx/*", "--local-dir"])
            .arg(&folder)
            .env("HF_HUB_DISABLE_TELEMETRY", "1")
            .env("HF_HUB_DISABLE_UPDATE_CHECK", "1"));
        if name == EMBEDDING_MODEL {
            lift_pooling_settings(&folder);
        }
        // On a busy machine, threads that wait for each other are far slower than one.
        fs::write(folder.join("Modelfile"), "FROM .\nPARAMETER num_thread 1\n")
            .expect("it is written");
        run(Command::new(program("ollama"))
            .args(["create", name])
            .current_dir(&folder)
            .env("HOME", scratch)
            .env("OLLAMA_HOST", ollama.url()));
    }
    store
}

/// `ollama create` uploads no subfolders, but then looks for the pooling settings in one.
fn lift_pooling_settings(folder: &Path) {
    let settings = ["1_Pooling/config.json", "config.json"].map(|it| read_json(&folder.join(it)));
    let merged: Map<_, _> = settings
        .iter()
        .filter_map(Value::as_object)
        .flatten()
        .map(|(name, value)| (name.clone(), value.clone()))
        .collect();
    fs::write(folder.join("config.json"), Value::from(merged).to_string()).expect("it is written");
    let modules = read_json(&folder.join("modules.json")).to_string().replace("1_Pooling", ".");
    fs::write(folder.join("modules.json"), modules).expect("it is written");
    fs::remove_dir_all(folder.join("1_Pooling")).expect("the subfolder is removed");
}

fn run(command: &mut Command) {
    let output =
        command.output().unwrap_or_else(|error| panic!("{command:?} can't start: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
}

fn read_json(file: &Path) -> Value {
    serde_json::from_slice(&fs::read(file).expect("the file is read")).expect("the file is JSON")
}

/// Cargo sets `CARGO_TARGET_TMPDIR` for integration tests only.
fn data_dir() -> PathBuf {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/target/tmp");
    let default = || Path::new(option_env!("CARGO_TARGET_TMPDIR").unwrap_or(usual)).join("data");
    env::var_os("BURNISH_TEST_DATA_DIR").map_or_else(default, PathBuf::from)
}
