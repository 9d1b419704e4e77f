//! Projects that are not the usual Maven one with tests.

use super::{FEE, FEE_SOURCE, FEE_TEST, of_rule, run};
use crate::support::command::{Ran, burnish};
use crate::support::project::{Project, pom};

const ONLY_COVERAGE: [&str; 2] = ["--stages=coverage", "--json"];
const TILL_TEST: &str = "src/test/java/shop/TillTest.java";
const BANK: (&str, &str) = (
    "src/main/java/shop/Bank.java",
    "package shop;\n\npublic interface Bank {\n    boolean charge(int cents);\n\n    void close();\n}\n",
);
const TILL: (&str, &str) = (
    "src/main/java/shop/Till.java",
    r#"package shop;

public class Till {
    private final Bank bank;

    public Till(Bank bank) {
        this.bank = bank;
    }

    public String pay(int cents) {
        return bank.charge(cents + 30) ? "paid" : "declined";
    }
}
"#,
);

fn project_of(files: &[(&str, &str)]) -> Project {
    let project = Project::empty();
    project.commit(files);
    project
}

#[track_caller]
fn assert_fully_covered(project: &Project, files: &[&str]) {
    let document = run(project, &ONLY_COVERAGE).json();

    assert_eq!(document["coverage"]["after"], 1.0, "{document:#}");
    assert_eq!(project.refactored_files(), files);
    assert!(of_rule(&document, "missing-tests").iter().all(|it| it["proof"] == "tested"));
    for score in document["coverage"]["new_tests"].as_array().expect("scores are a list") {
        assert!(score["mutants"]["after"].as_u64() > Some(0), "{score}");
    }
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_gradle_build_without_junit_gets_it_with_mockito() {
    let project = project_of(&[
        ("settings.gradle", "rootProject.name = 'shop'\n"),
        ("build.gradle", "plugins {\n    id 'java'\n}\n"),
        BANK,
        TILL,
    ]);

    assert_fully_covered(&project, &["build.gradle", TILL_TEST]);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_gradle_build_that_has_junit_is_left_alone() {
    let script = r#"plugins {
    java
}

repositories {
    mavenCentral()
}

dependencies {
    testImplementation("org.junit.jupiter:junit-jupiter:5.13.4")
    testRuntimeOnly("org.junit.platform:junit-platform-launcher")
}

tasks.test {
    useJUnitPlatform()
}
"#;
    let project = project_of(&[
        ("settings.gradle.kts", "rootProject.name = \"shop\"\n"),
        ("build.gradle.kts", script),
        (FEE, FEE_SOURCE),
    ]);

    assert_fully_covered(&project, &[FEE_TEST]);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn what_lombok_generates_is_used_to_arrange_tests() {
    let lombok = "<groupId>org.projectlombok</groupId><artifactId>lombok</artifactId>\
                  <version>1.18.48</version>";
    let processor = format!(
        "<plugin><artifactId>maven-compiler-plugin</artifactId><configuration>\
         <annotationProcessorPaths><path>{lombok}</path></annotationProcessorPaths>\
         </configuration></plugin>"
    );
    let dependency = format!("<dependencies><dependency>{lombok}</dependency>");
    let item = "package shop;

@lombok.Data
@lombok.Builder
public class Item {
    private int cents;
    private int count;

    public int total() {
        return count > 10 ? cents * count - 50 : cents * count;
    }
}
";
    let till = r#"package shop;

@lombok.RequiredArgsConstructor
public class Till {
    private final Bank bank;

    public String pay(Item item) {
        return bank.charge(item.total()) ? "paid" : "declined";
    }
}
"#;
    let project = project_of(&[
        ("pom.xml", &pom("shop", "", &processor).replace("<dependencies>", &dependency)),
        ("src/main/java/shop/Item.java", item),
        (TILL.0, till),
        BANK,
    ]);

    assert_fully_covered(&project, &["pom.xml", "src/test/java/shop/ItemTest.java", TILL_TEST]);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn test_sources_that_hold_only_helpers_count_as_no_tests() {
    let helper = "package shop;\n\nimport org.junit.jupiter.api.BeforeEach;\n\n\
                  abstract class Samples {\n    @BeforeEach\n    void reset() {\n    }\n}\n";
    let project = project_of(&[
        ("pom.xml", &pom("shop", "", "")),
        (FEE, FEE_SOURCE),
        ("src/test/java/shop/Samples.java", helper),
    ]);

    let mut eval = burnish();
    let before = Ran::of(eval.args(["eval", "coverage", "--json"]).arg(project.path())).exits(0);

    assert_eq!(before.json()["lines"], serde_json::json!({ "hit": 0, "of": 6 }));
    assert_eq!(before.json()["mutants"]["hit"], 0);
    assert_fully_covered(&project, &[FEE_TEST]);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn under_landlock_mocks_work_and_the_lack_of_mutants_is_told() {
    if !crate::sandbox::MECHANISMS.contains(&"landlock") {
        return;
    }
    let project = project_of(&[("pom.xml", &pom("shop", "", "")), BANK, TILL]);

    let ran = run(&project, &["--stages=coverage", "--sandbox=landlock", "--dry-run"]);

    assert!(
        ran.stdout.contains(TILL_TEST) && ran.stdout.contains("mockito-core:4."),
        "{}",
        ran.stdout
    );
    assert!(ran.stdout.contains("Mutants were not measured: PIT needs a loopback"));
    assert!(ran.stderr.contains("None were measured: PIT needs a loopback"), "{}", ran.stderr);
}
