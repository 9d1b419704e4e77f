//! Credentials, permissions, and the networks that companies have.

use std::fs;

use super::{act, act_with, shop};
use crate::support::github::{APP, APP_ID, Access, Options};

#[test]
fn missing_permissions_are_found_before_any_build() {
    let github = shop(&[], Options::default());
    let cases = [
        (Access::Read, Access::Write, "`contents: write`"),
        (Access::Write, Access::Read, "`pull-requests: write`"),
    ];
    for (contents, pull_requests, remedy) in cases {
        github.grant(contents, pull_requests);
        let step = act(&github, &github.schedule_event());
        assert!(step.job.summary().contains(remedy), "{}", step.job.summary());
        assert!(!step.ran.exits(3).stderr.contains("health"));
    }
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn an_app_reaches_an_enterprise_server_through_a_proxy_and_a_private_authority() {
    let github = shop(&[], Options { enterprise: true, tls: true, proxy: true });
    let key = fs::read_to_string(github.install_app()).unwrap();
    let app = [("BURNISH_APP_ID", APP_ID), ("BURNISH_APP_KEY", &key)];
    let untrusted = act_with(&github, &github.schedule_event(), &app).ran.exits(3);
    assert!(
        untrusted.stderr.contains("BURNISH_CA_FILE") || untrusted.stderr.contains("ca-file"),
        "{}",
        untrusted.stderr
    );

    let ca_file = github.ca_file();
    let trusted = [&app[..], &[("BURNISH_CA_FILE", ca_file.to_str().unwrap())]].concat();
    act_with(&github, &github.schedule_event(), &trusted).gives("published");

    assert_eq!(github.pull_request(1).author, APP);
    assert_eq!(github.pull_request(1).inline_comments().len(), 1);
    assert_eq!(github.pushes().last().unwrap().user, APP);
}

#[test]
fn the_build_never_sees_the_token() {
    let wrapper = "env | grep -e GITHUB_ -e BURNISH_ -e ghs_ && exit 1; test -e .git && exit 1
        echo '[ERROR] nothing was in reach'; exit 1";
    let github = shop(&[("mvnw", wrapper)], Options::default());

    let ran = act(&github, &github.schedule_event()).ran.exits(3);

    assert!(ran.stderr.contains("nothing was in reach"), "{}", ran.stderr);
}

#[test]
fn wrong_inputs_are_named() {
    let github = shop(&[], Options::default());
    let cases = [
        ("BURNISH_STAGES", "simplfy", "Did you mean `simplify`?"),
        ("BURNISH_TIME_LIMIT", "soon", "BURNISH_TIME_LIMIT: give a number of minutes"),
        ("BURNISH_PART", "replay", "BURNISH_PART"),
        ("BURNISH_APP_ID", "1", "both its ID and its key"),
        ("GITHUB_TOKEN", "", "`github-token`"),
        ("GITHUB_EVENT_PATH", "/dev/null", "is not the payload"),
    ];
    for (name, value, message) in cases {
        let ran = act_with(&github, &github.dispatch_event(), &[(name, value)]).ran.exits(2);
        assert!(ran.stderr.contains(message), "{}", ran.stderr);
    }
}
