//! What a build can and can't do, under the real bubblewrap and the real Landlock.

mod confinement;
mod limits;
pub mod mirror;

use std::process::Command;
use std::sync::LazyLock;

use crate::support::command::{Ran, burnish};
use crate::support::project::Project;

/// Those of the two that work on this machine.
pub static MECHANISMS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let works = |mechanism: &&str| {
        let document =
            Ran::of(burnish().args(["doctor", "--json"]).env("BURNISH_SANDBOX", mechanism)).json();
        let checks = document["checks"].as_array().expect("checks are a list");
        let check = checks.iter().find(|it| it["name"] == "sandbox").expect("doctor looks for one");
        if check["status"] != "ok" {
            eprintln!("SKIPPED under {mechanism}: {}", check["detail"]);
        }
        check["status"] == "ok"
    };
    let found: Vec<&str> = ["bubblewrap", "landlock"].into_iter().filter(works).collect();
    assert!(!found.is_empty(), "no sandbox works here: see docs/sandbox.md");
    found
});

/// A project whose whole build is `script`, which then fails with what it printed as its reason.
fn scripted(script: &str) -> Project {
    let wrapper =
        format!("echo '[INFO] Started'\nsaid=$({script}\n)\necho '[ERROR] said:' $said .\nexit 1");
    Project::with(&[("mvnw", &wrapper)])
}

/// A run with nothing to propose, which ends after the project's tests.
fn health_check(project: &Project, mechanism: &str) -> Command {
    crate::support::command::write(
        project.path(),
        "burnish.toml",
        "rules.disable = ['unused-import']",
    );
    let mut command = project.command();
    command.args(["--sandbox", mechanism]);
    command
}

#[track_caller]
fn assert_fails_with(command: &mut Command, text: &str) {
    let ran = Ran::of(command).exits(3);
    assert!(ran.stderr.contains(text), "{command:?}\n{text} is not in\n{}", ran.stderr);
}
