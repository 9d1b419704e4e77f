//! Real MCP servers on loopback, installed from npm into the tests' data folder on first use.
#![allow(dead_code, reason = "the unit tests and the binary's tests each use a part")]

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

const PACKAGES: [&str; 4] = [
    "@upstash/context7-mcp@4.7.1",
    "@modelcontextprotocol/server@2.4.0",
    "@modelcontextprotocol/node@2.1.2",
    "zod@4.6.7",
];

/// Context7 wants a key, and leaves it to the API behind it to judge one.
pub const KEY: &str = "fake-docs-key";

static INSTALLED: LazyLock<PathBuf> = LazyLock::new(install);

/// A library's documentation is "Line 1 on ID." and so on, for 300 lines.
pub struct McpServer {
    pub url: String,
    child: Child,
    folder: TempDir,
}

impl McpServer {
    /// Context7's own server, before a stand-in for its API. That knows every library as
    /// `/docs/its-name`, except `unheard`. It has no text on `unfinished`, and no quota for `limited`.
    pub fn context7() -> Self {
        Self::start("context7")
    }

    /// With the tools that Context7 had before `query-docs`.
    pub fn older() -> Self {
        Self::start("older")
    }

    /// With one tool that reads. It never answers on `silent`, and sends 3 MB on `endless`.
    pub fn single() -> Self {
        Self::start("single")
    }

    /// With no tool that a library's name is enough for.
    pub fn unfit() -> Self {
        Self::start("unfit")
    }

    fn start(kind: &str) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder is made");
        let [script, record] = ["front.mjs", "record"].map(|name| folder.path().join(name));
        fs::write(&script, include_str!("front.mjs")).expect("the script is written");
        fs::write(&record, "").expect("the record is made");
        let mut child = Command::new("node")
            .args([&script, &*INSTALLED, Path::new(kind), &record])
            .env_clear()
            .envs(env::var_os("PATH").map(|path| ("PATH", path)))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(fs::File::create(folder.path().join("log")).expect("the log is made"))
            .spawn()
            .expect("node starts");
        let mut port = String::new();
        let mut output = BufReader::new(child.stdout.take().expect("its output is piped"));
        output.read_line(&mut port).expect("its output is read");
        let server = Self { url: format!("http://127.0.0.1:{}/mcp", port.trim()), child, folder };
        assert!(!port.is_empty(), "the MCP server did not start:\n{}", server.read("log"));
        server
    }

    /// Every request so far, with its path, headers and body.
    pub fn received(&self) -> String {
        let record = self.read("record");
        assert!(!record.contains(r#"{"escaped""#), "the server tried another host:\n{record}");
        record
    }

    /// Each call of a tool, as its name and its arguments in JSON.
    pub fn calls(&self) -> Vec<(String, Value)> {
        let call = |line: &str| {
            let request: Value = serde_json::from_str(line).ok()?;
            let message: Value = serde_json::from_str(request["body"].as_str()?).ok()?;
            let call = Some(&message["params"]).filter(|_| message["method"] == "tools/call")?;
            Some((call["name"].as_str()?.to_owned(), call["arguments"].clone()))
        };
        self.received().lines().filter_map(call).collect()
    }

    pub fn stop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).expect("the file is read")
    }
}

impl Drop for McpServer {
    fn drop(&mut self) {
        self.stop();
    }
}

fn install() -> PathBuf {
    let usual = concat!(env!("CARGO_MANIFEST_DIR"), "/target/tmp");
    let default = || Path::new(option_env!("CARGO_TARGET_TMPDIR").unwrap_or(usual)).join("data");
    let folder = env::var_os("BURNISH_TEST_DATA_DIR").map_or_else(default, PathBuf::from);
    let folder = std::path::absolute(folder.join("mcp")).expect("the folder has a path");
    let kept = folder.join(PACKAGES.join("").replace(['/', '@'], "-").trim_start_matches('-'));
    if !kept.exists() {
        fs::create_dir_all(&folder).expect("the data folder is made");
        let scratch = tempfile::tempdir_in(&folder).expect("a temporary folder is made");
        let npm = Command::new("npm")
            .args(["install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"])
            .arg("--prefix")
            .arg(scratch.path())
            .args(PACKAGES)
            .output()
            .expect("npm starts");
        assert!(npm.status.success(), "{}", String::from_utf8_lossy(&npm.stderr));
        // Another process may have been faster.
        assert!(fs::rename(scratch.path(), &kept).is_ok() || kept.exists());
    }
    kept
}
