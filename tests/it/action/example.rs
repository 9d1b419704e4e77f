//! The whole road, on the example service.

use std::fs;

use super::act;
use crate::support::github::{MAINTAINER, Options, PullRequest, StandIn};
use crate::support::project::Project;

const UPLOAD: &str = "src/main/java/com/example/orders/service/Upload.java";
const UPLOAD_SOURCE: &str = "package com.example.orders.service;

import java.io.FileInputStream;
import java.io.IOException;
import java.util.Map;

public class Upload {

    public int firstByte(String file) throws IOException {
        FileInputStream in = new FileInputStream(file);
        return in.read();
    }
}
";

#[track_caller]
fn assert_one_comment_per_commit(github: &StandIn, pull: &PullRequest) {
    let commits =
        github.git(&["rev-list", "--no-merges", &format!("{}..{}", pull.base, pull.head)]);
    assert_eq!(pull.reviews.len(), 1);
    assert_eq!(pull.inline_comments().len(), commits.lines().count());
    for commit in commits.lines() {
        let comments = pull.inline_comments();
        let own = format!("commit {})", &commit[..8]);
        let comment = comments.iter().find(|it| it.body.contains(&own)).expect("it has a comment");
        for part in ["**Why:**", "**Evidence:**", "**Proof: `"] {
            assert!(comment.body.contains(part), "{part} is not in\n{}", comment.body);
        }
        assert!(github.git(&["show", "--name-only", "--format=", commit]).contains(&comment.path));
    }
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_push_and_a_command_each_end_in_pull_requests_with_one_comment_per_finding() {
    let example = Project::example(&[("burnish.toml", "rules.disable = ['missing-tests']")]);
    let github = StandIn::from_folder(example.path(), Options::default());
    let main = github.head("main");

    let step = act(&github, &github.push_event("main")).gives("published");

    let [fixes, refactor] = &github.pull_requests()[..] else { panic!("{}", step.ran.stderr) };
    assert_eq!([&fixes.head, &refactor.head], ["burnish/fixes", "burnish/refactor"]);
    [fixes, refactor].into_iter().for_each(|pull| assert_one_comment_per_commit(&github, pull));
    assert!(fixes.inline_comments().iter().all(|comment| comment.body.contains("A rescan")));
    let fixed = github.git(&["diff", "main", "burnish/fixes"]);
    assert!(fixed.contains("setFeature") && fixed.contains("try ("), "{fixed}");
    let says = |text: &str| refactor.inline_comments().iter().any(|it| it.body.contains(text));
    assert!(says("**Proof: `identical`.** The compiler's output is the same"));
    assert!(says("**Proof: `compiled`.** No test r"));
    assert!(
        refactor.inline_comments().len() >= 6 && !refactor.body.contains("The build tool"),
        "{}",
        refactor.body
    );
    assert!(
        refactor.body.contains("Line coverage is") && refactor.body.contains("`mvn verify` passes")
    );
    assert_eq!(step.job.outputs()["pull-requests"], "[1,2]");
    assert!(step.job.summary().contains("Pull request 2"), "{}", step.job.summary());
    assert_eq!(github.head("main"), main);

    github
        .push_with("uploads", |checkout| fs::write(checkout.join(UPLOAD), UPLOAD_SOURCE).unwrap());
    let number = github.open_pull_request("uploads");
    let uploads = github.head("uploads");
    act(&github, &github.comment(number, MAINTAINER, "/refactor")).gives("published");

    for (pull, lane) in github.pull_requests()[3..].iter().zip(["fixes", "refactor"]) {
        assert_eq!(
            (&pull.head, pull.base.as_str()),
            (&format!("burnish/pr-{number}/{lane}"), "uploads")
        );
        assert_eq!(github.git(&["diff", "--name-only", "uploads", &pull.head]), UPLOAD);
        assert_one_comment_per_commit(&github, pull);
    }
    let conversation = github.pull_request(number).conversation;
    assert_eq!(conversation[0].reactions.len(), 1);
    assert!(
        conversation[1].body.contains(&format!("Pull request {}", number + 1))
            && conversation[1].body.contains(&format!("Pull request {}", number + 2))
    );
    assert_eq!(github.head("uploads"), uploads);
    act(&github, &github.comment_event(number)).gives("skipped");
    act(&github, &github.push_event("burnish/refactor")).gives("skipped");
}
