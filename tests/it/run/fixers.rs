//! A repository's own command, as a stage.

use serde_json::Value;

use crate::support::command::{Ran, burnish};
use crate::support::project::{CART, CART_TEST, Project, only_reason, untidy, with_status};

/// In `Cart`, a change that the test runs, and one that no test does.
const HARMLESS: &str =
    "s/Integer::intValue/price -> price/; s/return 5;/return 2 + 3 * Math.abs(1);/";

fn with_fixer(script: &str, keys: &str, files: &[(&str, &str)]) -> Project {
    let config = format!("[[fixers]]\nname = 'ours'\ncommand = ['./fix.sh']\n{keys}");
    Project::with(&[&[("burnish.toml", config.as_str()), ("fix.sh", script)], files].concat())
}

fn run(project: &Project, flags: &[&str]) -> Ran {
    Ran::of(burnish().arg("run").arg(project.path()).arg("--stages=ours").args(flags))
}

fn lines(document: &Value, status: &str) -> Vec<u64> {
    let sites = with_status(document, status).into_iter().filter_map(|it| it["sites"].as_array());
    sites.flatten().filter_map(|site| site["line"].as_u64()).collect()
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn only_the_bad_place_is_dropped_and_only_java_sources_are_taken() {
    let script = format!(
        "cd src/main/java/shop
        sed -i 's/sum()/sum() + 1/; s/return 5;/return 6;/' Cart.java
        echo '// more' >> Made.java
        rm Gone.java Linked.java; ln -s Cart.java Linked.java
        echo 'class New {{}}' > New.java
        echo '{{' >> ../../../../{CART_TEST}
        echo >> ../../../../pom.xml
        exit 1"
    );
    let project = with_fixer(
        &script,
        "success_codes = [1]",
        &[
            ("src/main/java/shop/Made.java", &format!("// DO NOT EDIT\n{}", untidy("Made", "Set"))),
            ("src/main/java/shop/Gone.java", &untidy("Gone", "Set")),
            ("src/main/java/shop/Linked.java", &untidy("Linked", "Set")),
        ],
    );

    let document = run(&project, &["--json"]).exits(0).json();

    assert_eq!((lines(&document, "accepted"), lines(&document, "rejected")), (vec![12], vec![8]));
    assert!(only_reason(&document, "rejected").contains("CartTest"));
    assert_eq!(project.refactored_files(), [CART]);
    assert_eq!(project.git(&["status", "--porcelain"]), "");
    let warnings = document["warnings"].to_string();
    for file in ["Made.java", "Gone.java", "Linked.java", "New.java", "CartTest.java", "pom.xml"] {
        assert!(warnings.contains(file), "{file}: {warnings}");
    }
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_fixer_that_is_said_to_keep_behaviour_needs_tests_to_show_it() {
    let script = format!("sed -i '{HARMLESS}' {CART}");
    let project = with_fixer(&script, "changes_behaviour = false", &[]);

    let document = run(&project, &["--json"]).exits(0).json();

    assert_eq!((lines(&document, "accepted"), lines(&document, "reported")), (vec![8], vec![12]));
    assert_eq!(with_status(&document, "accepted")[0]["proof"], "tested");

    project.git(&["switch", "burnish/refactor"]);
    project.git(&["revert", "--no-edit", "HEAD"]);
    project.git(&["switch", "main"]);
    let document = run(&project, &["--json"]).exits(0).json();
    assert!(only_reason(&document, "skipped").contains("undone"), "{document:#}");
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn its_words_stay_text_and_its_comment_warns() {
    let script = format!(r"sed -i 's/return 5;/return 6; \/\/ ` <b>@team fixes #1/' {CART}");
    let project = with_fixer(&script, "title = 'Tell @team <now>'", &[]);

    let shown = run(&project, &["--dry-run"]).exits(0).stdout;

    let comment = shown.split("---- Comment on").nth(1).expect("there is a comment");
    assert!(comment.contains("**Tell @\u{200b}team &lt;now&gt;**"), "{comment}");
    assert!(comment.contains("becomes `return 6; // ' <b>@team fixes #1`"), "{comment}");
    assert!(comment.contains("This may change behaviour, and tests don't run all of it"));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn nothing_is_taken_from_a_command_that_fails() {
    let project = with_fixer("", "", &[]);
    for (ending, flag, said) in [
        ("echo no recipe; exit 7", "--json", "exit code 7: no recipe"),
        ("yes", "--build-output=1", "printing more than 1 MB"),
        ("sleep 600", "--build-time=0.5", "had not finished after 30"),
    ] {
        project.commit(&[("fix.sh", &format!("sed -i '{HARMLESS}' {CART}\n{ending}"))]);
        let ran = run(&project, &[flag]).exits(3);
        assert!(ran.stderr.contains(said), "{}", ran.stderr);
    }
    assert_eq!(project.git(&["branch", "--list", "burnish/*"]), "");

    let config =
        "stages = ['ours', 'clean-imports']\n[[fixers]]\nname = 'ours'\ncommand = ['no-such']";
    project.commit(&[("burnish.toml", config)]);
    let ran = Ran::of(burnish().arg("run").arg(project.path())).exits(0);
    assert!(ran.stderr.contains("could not start `no-such`"), "{}", ran.stderr);
    assert_eq!(project.refactored_files(), [CART]);
}

#[test]
fn check_and_fix_never_run_it() {
    let project = with_fixer("", "", &[]);
    let trace = project.path().join("ran");
    project.commit(&[("fix.sh", &format!("touch '{}'", trace.display()))]);
    for command in ["fix", "check"] {
        let with = |flags: &[&str]| {
            Ran::of(
                burnish()
                    .env("BURNISH_SANDBOX", "none")
                    .arg(command)
                    .arg(project.path())
                    .args(flags),
            )
        };
        with(&[]).exits(0);
        assert!(with(&["--stages=ours"]).exits(2).stderr.contains("burnish run --stages ours"));
    }
    assert!(!trace.exists());
}
