//! Whole runs on the example service.

use super::{of_stage, run};
use crate::support::command::{Ran, burnish};
use crate::support::model_servers::{CHAT_MODEL, ModelServer};
use crate::support::project::Project;

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn each_stage_is_at_work_with_no_model() {
    let project = Project::example(&[("burnish.toml", "coverage.mutation_minutes = 0")]);

    let document = run(&project, None, &[]);

    for stage in
        ["guard-clauses", "method-extract", "solid-dip", "ctrl-lean", "dry-check", "javadoc"]
    {
        let findings = of_stage(&document, stage);
        let accepted = findings.iter().find(|it| it["status"] == "accepted");
        let accepted = accepted.unwrap_or_else(|| panic!("{stage}: {findings:#?}"));
        assert_eq!(accepted["proof"], if stage == "javadoc" { "identical" } else { "tested" });
        let of_tests =
            ["log", &format!("--grep=Rule: {stage}/"), "burnish/refactor", "--", "src/test"];
        assert_eq!(project.git(&of_tests), "");
        let figure = &accepted["figures"][0];
        assert!(figure["after"].as_u64() < figure["before"].as_u64(), "{accepted:#}");
    }
    assert!(of_stage(&document, "flow-refactor").iter().any(|it| it["rule"] == "layer-violation"));
}

/// The model is too small to be right, so this asks only that nothing of its making breaks the branch.
#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_run_with_a_real_small_model_ends_with_a_green_branch() {
    let project = Project::example(&[("burnish.toml", "coverage.mutation_minutes = 0")]);
    let server = ModelServer::ollama();
    let mut command = burnish();
    command.arg("run").arg(project.path()).args(["--json", "--no-model-cache", "--require-model"]);
    command.env("BURNISH_MODEL_BACKEND", "ollama").env("BURNISH_MODEL_URL", server.url());

    let document = Ran::of(command.env("BURNISH_MODEL", CHAT_MODEL)).exits(0).json();

    eprintln!("{:#}", document["model"]);
    assert!(document["model"]["stages"]["method-extract"]["calls"].as_u64() > Some(0));
    project.git(&["switch", "burnish/refactor"]);
    let mut maven = std::process::Command::new("mvn");
    Ran::of(maven.args(["--batch-mode", "verify"]).current_dir(project.path())).exits(0);
}
