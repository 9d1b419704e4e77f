//! What a runner gives one job.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use super::git::{command, output};
use super::{Event, REPOSITORY, StandIn};

pub struct Job {
    /// Its `GITHUB_TOKEN`.
    pub token: String,
    folder: TempDir,
}

impl StandIn {
    /// Sets a runner's variables on `step`, and starts it in a checkout like `actions/checkout`'s:
    /// one commit deep, with no credential. Keep the job until the step has ended.
    pub fn job(&self, event: &Event, step: &mut Command) -> Job {
        let folder = TempDir::new().expect("a temporary folder is made");
        let job = Job { token: self.token(), folder };
        let state = self.state();
        let file = |name: &str, text: &str| {
            let path = job.folder.path().join(name);
            fs::write(&path, text).expect("the file is written");
            path
        };
        let [workspace, temp] = [job.workspace(), job.folder.path().join("temp")];
        fs::create_dir(&workspace).and(fs::create_dir(&temp)).expect("the folders are made");
        let branch = event.reference.trim_start_matches("refs/heads/");
        let git = || command(&workspace, &event.actor);
        output(git().arg("init"));
        output(git().args(["remote", "add", "origin", &format!("{}/{REPOSITORY}", state.url)]));
        let wanted = format!("{}:refs/remotes/origin/{branch}", event.commit);
        output(git().args(["fetch", "--depth=1"]).arg(&state.git.bare).arg(wanted));
        output(git().args(["checkout", "-B", branch, &event.commit]));

        step.current_dir(&workspace).envs([
            ("CI", "true"),
            ("GITHUB_ACTIONS", "true"),
            ("GITHUB_ACTOR", &event.actor),
            ("GITHUB_API_URL", &state.api_url()),
            ("GITHUB_EVENT_NAME", event.name),
            ("GITHUB_REF", &event.reference),
            ("GITHUB_REF_NAME", branch),
            ("GITHUB_REPOSITORY", REPOSITORY),
            ("GITHUB_RUN_ID", &state.tokens.len().to_string()),
            ("GITHUB_SERVER_URL", &state.url),
            ("GITHUB_SHA", &event.commit),
            ("GITHUB_TOKEN", &job.token),
        ]);
        step.envs([
            ("GITHUB_EVENT_PATH", file("event.json", &event.payload.to_string())),
            ("GITHUB_OUTPUT", file("output", "")),
            ("GITHUB_STEP_SUMMARY", file("summary", "")),
            ("GITHUB_WORKSPACE", workspace),
            ("RUNNER_TEMP", temp),
        ]);
        drop(state);
        self.route(step);
        job
    }

    /// Sets the proxy variables that lead to the stand-in, whatever the tester's are.
    pub fn route(&self, command: &mut Command) {
        let mut set = |name: &str, value: &str| {
            command.env(name, value).env(name.to_lowercase(), value);
        };
        if let Some(proxy) = self.proxy_url() {
            set("HTTP_PROXY", proxy);
            set("HTTPS_PROXY", proxy);
            set("NO_PROXY", "");
        } else {
            let others = env::var("NO_PROXY").or_else(|_| env::var("no_proxy")).unwrap_or_default();
            set("NO_PROXY", format!("127.0.0.1,{others}").trim_end_matches(','));
        }
    }
}

impl Job {
    pub fn workspace(&self) -> PathBuf {
        self.folder.path().join("workspace")
    }

    pub fn summary(&self) -> String {
        fs::read_to_string(self.folder.path().join("summary")).expect("the summary is text")
    }

    /// Read as the runner reads them: `name=value`, or `name<<END` and the lines up to `END`.
    pub fn outputs(&self) -> BTreeMap<String, String> {
        let text = fs::read_to_string(self.folder.path().join("output")).expect("outputs are text");
        let mut outputs = BTreeMap::new();
        let mut lines = text.lines();
        while let Some(line) = lines.find(|line| !line.is_empty()) {
            let (name, value) = match line.split_once("<<").filter(|it| !it.0.contains('=')) {
                Some((name, end)) => {
                    assert!(lines.clone().any(|line| line == end), "output {name} never ends");
                    let value: Vec<_> = lines.by_ref().take_while(|line| *line != end).collect();
                    (name, value.join("\n"))
                }
                None => {
                    let (name, value) = line.split_once('=').expect("an output is name=value");
                    (name, value.to_owned())
                }
            };
            outputs.insert(name.to_owned(), value);
        }
        outputs
    }
}
