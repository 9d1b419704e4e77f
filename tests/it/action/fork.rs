//! A stranger's pull request, and whose caches and settings a job's build gets.

use std::fs;

use super::command::replies;
use super::{STOCK, act, act_with, shop};
use crate::sandbox::{MECHANISMS, mirror};
use crate::support::command::write;
use crate::support::github::{MAINTAINER, Options};
use crate::support::project::untidy;

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_fork_is_built_only_at_the_commit_that_a_writer_names_and_gets_suggestions() {
    if !MECHANISMS.contains(&"bubblewrap") {
        return;
    }
    let github = shop(&[], Options::default());
    let files = [(STOCK, &untidy("Stock", "Map")[..])];
    let number = github.open_pull_request_from_fork("stranger", "topic", &files);
    let command = format!("/refactor {}", github.pull_request(number).head_commit);
    let stale = format!("/refactor {}", github.head("main").unwrap());
    let last_reply = || replies(&github, number).pop().unwrap();

    for (comment, part) in [("/refactor", "comes from a fork"), (&stale, "latest commit")] {
        act(&github, &github.comment(number, MAINTAINER, comment)).gives("answered");
        assert!(last_reply().contains(part) && last_reply().contains(&command), "{}", last_reply());
    }
    let unconfined = [("BURNISH_SANDBOX", "none")];
    act_with(&github, &github.comment(number, MAINTAINER, &command), &unconfined).gives("answered");
    assert!(last_reply().contains("only under bubblewrap"));
    act(&github, &github.comment(number, "stranger", &command)).gives("skipped");
    assert!(last_reply().contains("write access"));

    // A fork's cache starts empty, so a mirror serves what an ordinary job has fetched.
    let folder = tempfile::tempdir().unwrap();
    let stock = dirs::home_dir().unwrap().join(".m2/repository");
    act(&github, &github.schedule_event()).gives("published");
    let refs = github.refs();
    let runtime = tokio::runtime::Runtime::new().unwrap();
    write(folder.path(), "settings.xml", mirror::settings(&runtime, stock));
    let settings = folder.path().join("settings.xml");
    let cache = folder.path().join("cache");
    let inputs = [
        ("BURNISH_MAVEN_SETTINGS", settings.to_str().unwrap()),
        ("BURNISH_PASS_ENV", "MIRROR_PASSWORD"),
        ("MIRROR_PASSWORD", mirror::PASSWORD),
        ("BURNISH_CACHE_DIR", cache.to_str().unwrap()),
    ];
    act_with(&github, &github.comment(number, MAINTAINER, &command), &inputs)
        .gives("nothing-to-do");

    assert!(last_reply().contains("Posted as suggestions: 1 finding"), "{}", last_reply());
    let pull = github.pull_request(number);
    let [suggestion] = pull.inline_comments()[..] else { panic!("not one suggestion") };
    assert!(suggestion.body.ends_with("```suggestion\n```"), "{}", suggestion.body);
    assert!((suggestion.start_line.unwrap_or(suggestion.line)..=suggestion.line).contains(&3));
    assert_eq!(github.refs(), refs);
    assert!(!cache.exists());
}

#[test]
fn a_job_has_the_repositorys_cache_and_not_the_runners_settings() {
    let wrapper = "touch ~/.m2/repository/jar; echo '[ERROR] found:' $(ls ~/.m2) .; exit 1";
    let (github, home) =
        (shop(&[("mvnw", wrapper)], Options::default()), tempfile::tempdir().unwrap());
    write(home.path(), ".m2/settings.xml", "<settings/>");
    let data = home.path().join("data");
    fs::create_dir(&data).unwrap();
    std::os::unix::fs::symlink(
        crate::support::command::data_dir().join("tools"),
        data.join("tools"),
    )
    .unwrap();
    let runner = [
        ("HOME", home.path().to_str().unwrap()),
        ("BURNISH_DATA_DIR", data.to_str().unwrap()),
        ("BURNISH_CACHE_DIR", ""),
    ];

    let said = act_with(&github, &github.schedule_event(), &runner).ran.exits(3).stderr;

    assert!(said.contains("found: repository wrapper ."), "{said}");
    let caches: Vec<_> = fs::read_dir(data.join("caches")).unwrap().flatten().collect();
    assert!(matches!(&caches[..], [only] if only.path().join(".m2/repository/jar").exists()));
    assert!(!home.path().join(".m2/repository").exists());
}
