//! What a run that is killed leaves to the next.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::{FEE, FEE_SOURCE, FEE_TEST};
use crate::support::command::{Ran, burnish};
use crate::support::project::Project;

/// Sends SIGKILL at the first line of progress that `is_far_enough`, and gives those before it.
fn killed(mut command: Command, mut is_far_enough: impl FnMut(&str) -> bool) -> String {
    let mut child =
        command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().expect("it starts");
    let lines = BufReader::new(child.stderr.take().expect("it is piped")).lines();
    let said: Vec<_> = lines.map_while(Result::ok).take_while(|it| !is_far_enough(it)).collect();
    let ended = child.kill().and_then(|()| child.wait()).expect("it ends");
    assert_eq!(ended.code(), None, "it ended by itself:\n{}", said.join("\n"));
    said.join("\n")
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_killed_run_is_resumed_and_tidied_up_after() {
    let config = ("burnish.toml", "coverage.mutation_minutes = 0");
    let (project, temporary) = (Project::with(&[(FEE, FEE_SOURCE), config]), tempfile::tempdir());
    let temporary = temporary.unwrap();
    let leftovers = || fs::read_dir(temporary.path()).unwrap().count();
    let command = || {
        let mut command = burnish();
        command.arg("run").arg(project.path()).args(["--stages=coverage", "--json"]);
        command.env("TMPDIR", temporary.path());
        command
    };

    assert!(killed(command(), |line| line.contains("five times")).contains("Exploring 2 classes"));
    assert_eq!(leftovers(), 1);

    let mut was_judged = false;
    let said = killed(command(), |line| {
        was_judged |= line.contains("did not hold");
        was_judged && line.trim_start().starts_with("verify")
    });
    assert!(
        said.contains("Took the search for 2 classes") && !said.contains("Exploring"),
        "{said}"
    );

    let ran = Ran::of(&mut command()).exits(0);
    assert!(ran.stderr.contains("Took the results for 2 classes"), "{}", ran.stderr);
    assert!(ran.stderr.contains("The full build passes with 2 new test classes"), "{}", ran.stderr);
    assert_eq!(ran.json()["coverage"]["after"], 1.0);
    assert!(project.refactored_files().contains(&FEE_TEST.to_owned()));
    assert_eq!(leftovers(), 0);
}
