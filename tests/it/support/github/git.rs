//! The hosted repository, worked by the git command so that it shares no code with Burnish.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

use super::{MAINTAINER, REPOSITORY};

pub(super) const NO_COMMIT: &str = "0000000000000000000000000000000000000000";

pub(super) struct Git {
    /// Holds `OWNER/NAME.git`.
    pub root: PathBuf,
    pub bare: PathBuf,
}

pub(super) struct ChangedFile {
    pub path: String,
    /// From the first hunk on. Empty for a binary file.
    pub patch: String,
}

impl Git {
    pub(super) fn create(folder: &Path, source: &Path) -> Self {
        let root = folder.join("hosted");
        let git = Self { bare: root.join(format!("{REPOSITORY}.git")), root };
        fs::create_dir_all(&git.bare).expect("the folder is made");
        git.run(&["init", "--bare", "--initial-branch=main", "--template="]);
        git.run(&["config", "receive.hideRefs", "refs/pull/"]);
        git.run(&["config", "uploadpack.allowAnySHA1InWant", "true"]);
        git.run(&["config", "gc.auto", "0"]);
        for step in [&["add", "--all"][..], &["commit", "--allow-empty", "-m", "Start"]] {
            let mut command = command(source, MAINTAINER);
            output(command.arg("--git-dir").arg(&git.bare).arg("--work-tree=.").args(step));
        }
        git
    }

    pub(super) fn run(&self, arguments: &[&str]) -> String {
        output(command(&self.bare, MAINTAINER).args(arguments))
    }

    pub(super) fn refs(&self) -> BTreeMap<String, String> {
        let listing = self.run(&["for-each-ref", "--format=%(refname) %(objectname)"]);
        let pairs = listing.lines().filter_map(|line| line.split_once(' '));
        pairs.map(|(name, commit)| (name.to_owned(), commit.to_owned())).collect()
    }

    pub(super) fn head(&self, branch: &str) -> Option<String> {
        self.refs().remove(&format!("refs/heads/{branch}"))
    }

    /// `kind` is `commit` or `tree`.
    pub(super) fn has(&self, id: &str, kind: &str) -> bool {
        let ran = command(&self.bare, MAINTAINER).args(["cat-file", "-t", id]).output();
        id.len() == NO_COMMIT.len()
            && ran.expect("git starts").stdout.trim_ascii() == kind.as_bytes()
    }

    /// Also false when either commit is unknown.
    pub(super) fn is_ancestor(&self, older: &str, newer: &str) -> bool {
        let mut command = command(&self.bare, MAINTAINER);
        let ran = command.args(["merge-base", "--is-ancestor", older, newer]).output();
        ran.expect("git starts").status.success()
    }

    /// Lets `work` commit in a checkout of `parent`, and brings the result back under no name.
    pub(super) fn build_on(&self, parent: &str, user: &str, work: impl FnOnce(&Path)) -> String {
        let checkout = TempDir::new().expect("a temporary folder is made");
        let git = || command(checkout.path(), user);
        output(git().args(["clone", "--shared", "--no-checkout"]).arg(&self.bare).arg("."));
        output(git().args(["checkout", "--detach", parent]));
        work(checkout.path());
        output(command(&self.bare, user).arg("fetch").arg(checkout.path()).arg("HEAD"));
        output(git().args(["rev-parse", "HEAD"]))
    }

    /// The diff that a pull request shows: from the merge base, with renames found.
    pub(super) fn changed_files(&self, base: &str, head: &str) -> Vec<ChangedFile> {
        let range = format!("{base}...{head}");
        let paths = self.run(&["diff", "--find-renames", "--name-only", "-z", &range]);
        let diff = self.run(&["diff", "--find-renames", "--unified=3", &range]);
        let patches = diff.split("\ndiff --git ").map(|file| {
            file.find("\n@@ ").map_or_else(String::new, |start| file[start + 1..].to_owned())
        });
        let paths = paths.split_terminator('\0').map(str::to_owned);
        paths.zip(patches).map(|(path, patch)| ChangedFile { path, patch }).collect()
    }
}

impl ChangedFile {
    /// The lines that each hunk shows on `side`.
    pub(super) fn hunks(&self, side: &str) -> Vec<Range<u64>> {
        let headers = self.patch.lines().filter(|line| line.starts_with("@@ "));
        let ranges =
            headers.filter_map(|line| line.split(' ').nth(1 + usize::from(side != "LEFT")));
        let lines = |range: &str| {
            let mut numbers = range[1..].split(',').map(|n| n.parse().expect("a hunk has numbers"));
            let start: u64 = numbers.next().unwrap_or(0);
            start..start + numbers.next().unwrap_or(1)
        };
        ranges.map(lines).collect()
    }
}

/// Git as `user`, without the tester's configuration.
pub(super) fn command(folder: &Path, user: &str) -> Command {
    let mut command = Command::new("git");
    command.current_dir(folder).env_clear().envs(env::var_os("PATH").map(|path| ("PATH", path)));
    command.envs([("GIT_CONFIG_NOSYSTEM", "1"), ("GIT_TERMINAL_PROMPT", "0")]);
    for role in ["AUTHOR", "COMMITTER"] {
        command.env(format!("GIT_{role}_NAME"), user);
        command.env(format!("GIT_{role}_EMAIL"), format!("{user}@example.com"));
    }
    command
}

#[track_caller]
pub(super) fn output(command: &mut Command) -> String {
    let program = command.get_program().to_owned();
    let ran = command.output().unwrap_or_else(|error| panic!("{program:?} is needed: {error}"));
    let [stdout, stderr] = [&ran.stdout, &ran.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(ran.status.success(), "{command:?} failed:\n{stdout}{stderr}");
    stdout.trim().to_owned()
}

pub(super) fn write_files(root: &Path, files: &[(&str, &str)]) {
    for (path, text) in files {
        let file = root.join(path);
        fs::create_dir_all(file.parent().unwrap_or(root)).expect("the folder is made");
        fs::write(file, text).expect("the file is written");
    }
}
