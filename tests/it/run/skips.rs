//! Work that keeps failing, and `burnish skips`.

use serde_json::{Value, json};

use crate::support::command::{Ran, burnish};
use crate::support::project::{CART, Project, only_reason, with_status};

const STATE: &str = "refs/burnish/state";

fn skips(project: &Project, arguments: &[&str]) -> Ran {
    Ran::of(burnish().current_dir(project.path()).arg("skips").args(arguments))
}

fn ids(project: &Project) -> Vec<String> {
    let listed = skips(project, &["list", "--json"]).exits(0).json();
    let rows = listed["skips"].as_array().expect("skips are a list");
    rows.iter().filter_map(|row| row["id"].as_str().map(str::to_owned)).collect()
}

/// A repository whose state has one record of each kind, and a bare remote with the same.
fn with_records() -> (Project, tempfile::TempDir) {
    let record = |id: &str, stage: &str, failures: u32, symbol: Option<&str>| {
        let place =
            symbol.map(|it| json!({"rule": "some-rule", "path": CART, "symbol": it, "file": "f"}));
        json!({"id": id, "stage": stage, "place": place, "failures": failures,
            "settled": failures == 0, "code": "c", "day": 0})
    };
    let records = json!({
        "1": record("aaaaaaaaaa", "guard-clauses", 3, Some("Cart.total(List<Integer>)")),
        "2": record("bbbbbbbbbb", "scan", 1, None),
        "3": record("cccccccccc", "javadoc", 0, Some("Cart.shipping()")),
    });
    let (project, host) = (Project::with(&[]), tempfile::tempdir().expect("a folder is made"));
    let state = json!({"version": 1, "skips": records, "remote_skips": records});
    project.commit(&[("state.json", &state.to_string())]);
    project.git(&["update-ref", STATE, "HEAD"]);
    let url = host.path().to_string_lossy().into_owned();
    project.git(&["init", "--bare", "--initial-branch=main", &url]);
    project.git(&["remote", "add", "origin", &url]);
    project.git(&["push", "origin", "main", STATE]);
    (project, host)
}

#[test]
fn the_list_tells_the_three_kinds_apart_and_does_without_a_lost_remote() {
    let (project, host) = with_records();
    insta::assert_snapshot!(skips(&project, &[]).exits(0).stdout, @r"
    Skipped until the code, a skill or a model changes:
      aaaaaaaaaa  guard-clauses/some-rule  Cart.total(List<Integer>)  src/main/java/shop/Cart.java  (3 failures)

    Still tried, until 3 runs in a row fail:
      bbbbbbbbbb  scan  (1 failure)

    A model saw nothing to change:
      cccccccccc  javadoc/some-rule  Cart.shipping()  src/main/java/shop/Cart.java

    `burnish run --retry NAME` tries one again, and `burnish skips clear NAME` forgets it.
    ");

    drop(host);
    let ran = skips(&project, &["--json"]).exits(0);
    assert!(ran.stderr.contains("The remote's skips are left out"), "{}", ran.stderr);
    let flaw = json!({"id": "bbbbbbbbbb", "status": "failing", "failures": 1, "stage": "scan",
        "rule": null, "path": null, "symbol": null});
    assert_eq!((&ran.json()["schema"], &ran.json()["skips"][1]), (&json!(1), &flaw));
    skips(&project, &["clear", "--all", "--push"]).exits(3);
}

#[test]
fn an_unknown_name_is_wrong_usage_and_starts_no_build() {
    let (project, _host) = with_records();
    let cleared = skips(&project, &["clear", "Cart#totl", "--json"]);
    for ran in [cleared, project.run(&["--retry=scan", "--retry=Cart#totl"])] {
        let ran = ran.exits(2);
        assert!(
            ran.json()["error"].to_string().contains("Nearest: `Cart.total`"),
            "{}",
            ran.stdout
        );
        assert!(!ran.stderr.contains("health"), "{}", ran.stderr);
    }
    skips(&project, &["clear"]).exits(2);
    assert_eq!(ids(&project).len(), 3);
}

#[test]
fn clearing_holds_here_and_with_push_for_everyone() {
    let (project, host) = with_records();
    let (colleague, url) = (Project::with(&[]), host.path().to_str().unwrap());
    colleague.git(&["remote", "add", "origin", url]);

    assert!(skips(&project, &["clear", "Cart#total"]).exits(0).stderr.contains("Add --push"));
    assert_eq!(ids(&project), ["bbbbbbbbbb", "cccccccccc"]);
    assert_eq!(ids(&colleague).len(), 3);

    skips(&project, &["clear", "Cart#total", "--push"]).exits(0);
    skips(&colleague, &["clear", "scan", "--push"]).exits(0);
    assert_eq!([ids(&project), ids(&colleague)], [["cccccccccc"]; 2]);

    let path = colleague.path().to_str().unwrap();
    let all = Ran::of(burnish().args(["skips", "clear", "--all", path, "--push", "--json"]));
    assert_eq!(all.exits(0).json()["cleared"][0]["id"], "cccccccccc");
    assert_eq!(skips(&project, &["list"]).exits(0).stdout, "Nothing is skipped.\n");
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn the_fourth_run_skips_a_failing_patch_until_it_is_retried_or_its_code_goes() {
    let config = "[[fixers]]\nname = 'ours'\ncommand = ['./fix.sh']";
    let script = format!("sed -i 's/return 5;/return five;/' {CART}");
    let project = Project::with(&[("burnish.toml", config), ("fix.sh", &script)]);
    let run = |flags: &[&str]| -> Value {
        let mut command = burnish();
        command.arg("run").arg(project.path()).args(["--stages=ours", "--json"]).args(flags);
        Ran::of(&mut command).exits(0).json()
    };
    let record = || skips(&project, &["--json"]).exits(0).json()["skips"][0].clone();

    for failures in 1..=3 {
        assert_eq!(with_status(&run(&[]), "rejected").len(), 1);
        assert_eq!(record()["failures"], failures);
    }
    assert_eq!(record()["symbol"], "Cart.shipping");
    assert!(!project.git(&["show", &format!("{STATE}:state.json")]).contains("five"));

    let (skipping, id) = (run(&[]), ids(&project).concat());
    assert!(only_reason(&skipping, "skipped").contains(&format!("`burnish run --retry {id}`")));
    assert!(with_status(&skipping, "rejected").is_empty());

    assert_eq!(with_status(&run(&["--retry", &id, "--dry-run"]), "rejected").len(), 1);
    assert_eq!(record()["failures"], 3);

    let mended = project.git(&["show", &format!("main:{CART}")]).replace("return 5", "return 6");
    project.commit(&[(CART, &mended)]);
    run(&[]);
    assert_eq!(record(), Value::Null);
}
