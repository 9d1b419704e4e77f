//! GitHub's published files, fetched from npm into the tests' data folder on first use.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::Value;

use super::git::output;

const OPENAPI: &str = "@octokit/openapi@24.0.0";
const WEBHOOKS: &str = "@octokit/webhooks-examples@7.6.1";

pub(super) static CLOUD_API: LazyLock<Value> =
    LazyLock::new(|| read(OPENAPI, "generated/api.github.com.json"));
pub(super) static ENTERPRISE_API: LazyLock<Value> =
    LazyLock::new(|| read(OPENAPI, "generated/ghes-3.17.json"));
pub(super) static EVENTS: LazyLock<Value> =
    LazyLock::new(|| read(WEBHOOKS, "api.github.com/index.json"));

/// Takes out one file only: unpacked, the description's package is over 400 MB.
fn read(package: &str, path: &str) -> Value {
    let folder = data_dir().join("github");
    let kept = folder.join(format!("{package}/{path}").replace('/', "-"));
    if !kept.exists() {
        fs::create_dir_all(&folder).expect("the data folder is made");
        let scratch = tempfile::tempdir_in(&folder).expect("a temporary folder is made");
        let run = |program, arguments: &[&str]| {
            output(Command::new(program).current_dir(&scratch).args(arguments))
        };
        let archive = run("npm", &["pack", "--loglevel=error", "--prefer-offline", package]);
        let member = format!("package/{path}");
        run("tar", &["-xzf", &archive, &member]);
        fs::rename(scratch.path().join(member), &kept).expect("the file is moved into place");
    }
    serde_json::from_slice(&fs::read(kept).expect("the file is read")).expect("the file is JSON")
}

/// Cargo sets `CARGO_TARGET_TMPDIR` for integration tests only.
fn data_dir() -> PathBuf {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/target/tmp");
    let default = || Path::new(option_env!("CARGO_TARGET_TMPDIR").unwrap_or(usual)).join("data");
    env::var_os("BURNISH_TEST_DATA_DIR").map_or_else(default, PathBuf::from)
}

/// As a fact, it takes its key out of the example.
pub(super) const ABSENT: &str = "\0absent";

/// GitHub's `example` with our `facts` put in, so that clients meet payloads of the real shape.
pub(super) fn overlay(example: &Value, facts: Value) -> Value {
    match (example, facts) {
        (example, Value::Object(facts)) => {
            let mut merged = example.as_object().cloned().unwrap_or_default();
            for (key, fact) in facts {
                if fact == ABSENT {
                    merged.remove(&key);
                } else {
                    let value = overlay(&example[&key], fact);
                    merged.insert(key, value);
                }
            }
            merged.into()
        }
        (Value::Array(examples), Value::Array(facts)) => {
            let example = examples.first().unwrap_or(&Value::Null);
            facts.into_iter().map(|fact| overlay(example, fact)).collect()
        }
        (_, facts) => facts,
    }
}
