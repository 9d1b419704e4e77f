//! What is written, and what a maintainer is told of it.

use super::{FEE, FEE_SOURCE, FEE_TEST, of_rule, run};
use crate::support::command::burnish;
use crate::support::project::{CART_TEST, Project, SPRING_FORMAT, only_reason, pom, with_status};

const ONLY_COVERAGE: [&str; 2] = ["--stages=coverage", "--json"];

#[test]
fn each_class_gets_one_finding_whose_tests_catch_faults_and_a_second_run_adds_nothing() {
    let project = Project::with(&[(FEE, FEE_SOURCE)]);

    let document = run(&project, &ONLY_COVERAGE).json();

    assert_eq!(document["coverage"]["after"], 1.0, "{document:#}");
    assert!(with_status(&document, "accepted").iter().all(|it| it["proof"] == "tested"));
    assert_eq!(project.refactored_files(), ["src/test/java/shop/CartBehaviourTest.java", FEE_TEST]);
    assert!(!project.refactored_files().contains(&CART_TEST.to_owned()));
    let scores = document["coverage"]["new_tests"].as_array().unwrap();
    let mutants = &scores.iter().find(|it| it["class"] == "shop.Fee").unwrap()["mutants"];
    assert!(mutants["before"] == 0 && mutants["after"] == mutants["of"], "{mutants}");
    let test = project.git(&["show", &format!("burnish/refactor:{FEE_TEST}")]);
    assert!(test.contains("\"FREE-2031\"") && test.contains("NegativeAmount"), "{test}");
    let message = project.git(&["log", "-1", "--format=%B", "burnish/refactor", "--", FEE_TEST]);
    for part in
        ["today's behaviour", "Lines: 0 before and 6 after", "Branches: 0", "Mutants killed: 0"]
    {
        assert!(message.contains(part), "{part} is not in\n{message}");
    }

    let tip = project.git(&["rev-parse", "burnish/refactor"]);
    assert_eq!(run(&project, &ONLY_COVERAGE).json()["build_launches"], 1);
    assert_eq!(project.git(&["rev-parse", "burnish/refactor"]), tip);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_project_without_tests_gets_junit_and_mockito_as_a_finding_of_its_own() {
    let with_junit = pom("shop", "", "");
    let (start, end) =
        (with_junit.find("<dependencies>").unwrap(), with_junit.find("<build>").unwrap());
    let till = "package shop;

public class Till {
    private final Bank bank;

    public Till(Bank bank) {
        this.bank = bank;
    }

    public String pay(int cents) {
        return bank.charge(cents + 30) ? \"paid\" : \"declined\";
    }
}
";
    let bank = "package shop;\n\npublic interface Bank {\n    boolean charge(int cents);\n\n    void close();\n}\n";
    let project = Project::empty();
    let bare = [&with_junit[..start], &with_junit[end..]].concat();
    project.commit(&[
        ("pom.xml", &bare),
        (FEE, FEE_SOURCE),
        ("src/main/java/shop/Till.java", till),
        ("src/main/java/shop/Bank.java", bank),
    ]);

    let document = run(&project, &ONLY_COVERAGE).json();

    assert_eq!(
        (&document["coverage"]["before"], &document["coverage"]["after"]),
        (&0.0.into(), &1.0.into())
    );
    assert_eq!(of_rule(&document, "test-dependencies")[0]["status"], "accepted");
    let first = project.git(&["rev-list", "--reverse", "main..burnish/refactor"]);
    let first = first.lines().next().unwrap();
    assert_eq!(project.git(&["show", "--name-only", "--format=", first]), "pom.xml");
    assert!(project.git(&["show", first]).contains("mockito"));
    assert!(project.git(&["log", "-1", "--format=%B", "burnish/refactor"]).contains("builds on"));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn new_tests_pass_the_projects_own_format_check() {
    let project = Project::empty();
    let fee = FEE_SOURCE
        .replace("    ", "\t")
        .replace("Fee {\n", "Fee {\n\n")
        .replace("\t}\n}", "\t}\n\n}");
    project.commit(&[("pom.xml", &pom("shop", "", SPRING_FORMAT)), (FEE, &fee)]);

    let document = run(&project, &ONLY_COVERAGE).json();

    assert_eq!(project.refactored_files(), [FEE_TEST], "{document:#}");
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_class_that_only_sleeps_is_reported_and_not_searched_again() {
    let nap = "package shop;\n\npublic class Nap {\n    private Nap() {\n    }\n\n    \
               public static void take() throws Exception {\n        Thread.sleep(1000);\n    }\n}\n";
    let config = "paths.include = ['**/Nap.java']";
    let project = Project::with(&[("src/main/java/shop/Nap.java", nap), ("burnish.toml", config)]);

    let status =
        || of_rule(&run(&project, &ONLY_COVERAGE).json(), "missing-tests")[0]["status"].clone();

    assert_eq!([status(), status()], ["reported", "skipped"]);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn the_example_reaches_its_target() {
    let project = Project::example(&[]);

    let document = run(&project, &ONLY_COVERAGE).json();

    assert!(
        document["coverage"]["after"].as_f64() >= Some(0.9),
        "{}",
        document["coverage"]["after"]
    );
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn tests_that_would_wake_the_builds_own_coverage_rule_cost_one_build() {
    let rule = "<plugin><groupId>org.jacoco</groupId><artifactId>jacoco-maven-plugin</artifactId>
        <version>0.8.13</version><executions><execution>
        <goals><goal>prepare-agent</goal><goal>check</goal></goals>
        <configuration><rules><rule><limits><limit><minimum>0.99</minimum></limit></limits></rule></rules>
        </configuration></execution></executions></plugin>";
    let config = "paths.include = ['**/Fee.java']\ncoverage.mutation_minutes = 0";
    let project = Project::empty();
    project.commit(&[
        ("pom.xml", &pom("shop", "", rule)),
        (FEE, FEE_SOURCE),
        ("src/main/java/shop/Tip.java", &FEE_SOURCE.replace("Fee", "Tip")),
        ("burnish.toml", config),
    ]);

    let document = run(&project, &ONLY_COVERAGE).json();

    assert!(only_reason(&document, "reported").contains("coverage rule"), "{document:#}");
    assert_eq!(document["build_launches"], 2);

    let again = run(&project, &ONLY_COVERAGE).json();
    assert!(only_reason(&again, "skipped").contains("coverage rule"), "{again:#}");
    assert_eq!(again["build_launches"], 1);

    project.commit(&[("pom.xml", &pom("shop", "", &rule.replace("0.99", "0.1")))]);
    run(&project, &ONLY_COVERAGE);
    assert_eq!(project.refactored_files(), [FEE_TEST]);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_full_build_that_is_red_anyway_is_found_before_the_search() {
    let project = Project::empty();
    let config = "build.validate = ['no-such-phase']";
    project.commit(&[("pom.xml", &pom("shop", "", "")), ("burnish.toml", config)]);
    for name in ["Fee", "Tip", "Tax", "Toll", "Duty"] {
        let path = FEE.replace("Fee", name);
        project.commit(&[(&path, &FEE_SOURCE.replace("Fee", name))]);
    }

    let ended = burnish().arg("run").arg(project.path()).args(ONLY_COVERAGE).output().unwrap();

    let said = String::from_utf8_lossy(&ended.stderr);
    assert!(!ended.status.success() && said.contains("`build.validate`"), "{said}");
    assert!(!said.contains("Exploring"), "{said}");
}
