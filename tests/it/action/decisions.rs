//! What maintainers do with a pull request holds in later runs.

use super::{STOCK, act, shop};
use crate::support::github::{Fault, MAINTAINER, Merge, Options, StandIn};
use crate::support::project::{CART, untidy};

fn with_pull_request() -> StandIn {
    let github = shop(&[], Options::default());
    act(&github, &github.schedule_event()).gives("published");
    github
}

#[track_caller]
fn assert_next_pull_request_is_only_about_new_code(github: &StandIn) {
    github.push("main", &[(STOCK, &untidy("Stock", "Map"))]);
    act(github, &github.schedule_event()).gives("published");
    assert_eq!(github.git(&["diff", "--name-only", "main", "burnish/refactor"]), STOCK);
    assert_eq!(github.git(&["rev-list", "--count", "main..burnish/refactor"]), "1");
    assert_eq!(github.pull_requests()[1].inline_comments().len(), 1);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn closing_snoozes_its_findings_even_once_the_branch_is_gone() {
    let github = with_pull_request();
    github.close(1);
    github.delete_branch("burnish/refactor");

    let step = act(&github, &github.schedule_event()).gives("nothing-to-do");

    assert!(step.job.summary().contains("snoozed"));
    assert_next_pull_request_is_only_about_new_code(&github);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn after_a_squash_merge_the_branch_starts_again() {
    let github = with_pull_request();
    github.merge(1, Merge::Squash);
    assert_next_pull_request_is_only_about_new_code(&github);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_finding_that_was_undone_before_the_merge_stays_undone() {
    let github = with_pull_request();
    let original = github.git(&["show", &format!("main:{}", CART)]) + "\n";
    github.push("burnish/refactor", &[(CART, &original)]);
    github.merge(1, Merge::Commit);
    assert_next_pull_request_is_only_about_new_code(&github);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn comments_that_could_not_be_posted_come_with_the_next_run() {
    let github = shop(&[], Options::default());
    let refusal = Fault::Answer { status: 403, headers: Vec::new(), body: "{}".to_owned() };
    github.inject("pulls/create-review", 1, &refusal);
    act(&github, &github.schedule_event()).ran.exits(3);
    let pushed = github.head("burnish/refactor");

    act(&github, &github.schedule_event()).gives("published");

    assert_eq!(github.pull_request(1).inline_comments().len(), 1);
    assert_eq!(github.head("burnish/refactor"), pushed);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn what_was_snoozed_on_a_pull_request_stays_snoozed_once_that_is_merged() {
    let github = shop(&[], Options::default());
    github.push("topic", &[(STOCK, &untidy("Stock", "Map"))]);
    let number = github.open_pull_request("topic");
    act(&github, &github.comment(number, MAINTAINER, "/refactor")).gives("published");
    act(&github, &github.close(number + 1)).gives("skipped");
    github.delete_branch("burnish/pr-1/refactor");

    act(&github, &github.merge(number, Merge::Squash)).gives("nothing-to-do");

    assert!(!github.git(&["show", "refs/burnish/state:state.json"]).contains("pr-1"));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_pull_request_whose_findings_were_overtaken_says_so() {
    let github = with_pull_request();
    let cart = github.git(&["show", &format!("main:{CART}")]);

    let push =
        github.push("main", &[(CART, &cart.replace("import java.util.Vector;", "// Gone."))]);
    act(&github, &push).gives("nothing-to-do");

    assert!(github.pull_request(1).conversation[0].body.contains("declines nothing"));
}
