//! Coverage per class and line, whatever the pom does.

use serde_json::{Value, json};

use crate::support::project::{CART, CART_TEST, Project, assertion, pom, test_class};

const OWN_JACOCO: &str = "<plugin><groupId>org.jacoco</groupId>
    <artifactId>jacoco-maven-plugin</artifactId><version>0.8.16</version>
    <executions><execution><goals><goal>prepare-agent</goal></goals></execution></executions>
    </plugin>";

fn surefire(configuration: &str) -> String {
    format!(
        "<plugin><artifactId>maven-surefire-plugin</artifactId>
         <configuration>{configuration}</configuration></plugin>"
    )
}

fn coverage(plugins: &str, files: &[(&str, &str)]) -> Value {
    let pom = pom("shop", "", plugins);
    let no_patches = ("burnish.toml", "rules.disable = ['unused-import']");
    let project = Project::with(&[&[("pom.xml", pom.as_str()), no_patches], files].concat());
    project.run(&[]).exits(0).json()["coverage"].take()
}

#[track_caller]
fn assert_measured(coverage: &Value) {
    let class = json!({ "name": "shop.Cart", "path": CART, "lines_covered": 2, "lines_missed": 1 });
    assert_eq!(coverage["classes"], json!([class]), "{coverage}");
    assert_eq!(coverage["files"], json!([{ "path": CART, "covered": [6, 8], "missed": [12] }]));
    assert_eq!([&coverage["before"], &coverage["after"]], [2.0 / 3.0; 2]);
}

#[test]
fn the_poms_own_arg_line_is_kept() {
    let needs_it = test_class("FlagTest", &assertion("Boolean.getBoolean(\"flag\")"));
    let files = [("src/test/java/shop/FlagTest.java", needs_it.as_str())];
    assert_measured(&coverage(&surefire("<argLine>-Dflag=true</argLine>"), &files));
}

#[test]
fn the_poms_own_jacoco_stands_back() {
    let plugins = format!("{OWN_JACOCO}{}", surefire("<argLine>@{argLine} -Xmx256m</argLine>"));
    assert_measured(&coverage(&plugins, &[]));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_jacoco_that_will_not_stand_back_does_the_measuring() {
    let stubborn = "<configuration><skip>false</skip></configuration><executions>";
    assert_measured(&coverage(&OWN_JACOCO.replace("<executions>", stubborn), &[]));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn tests_inside_mavens_own_jvm_are_measured() {
    assert_measured(&coverage(&surefire("<forkCount>0</forkCount>"), &[]));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn tests_that_shed_the_agent_give_unknown_and_not_zero() {
    let sheds =
        "<environmentVariables><JAVA_TOOL_OPTIONS>-Da=b</JAVA_TOOL_OPTIONS></environmentVariables>";
    let coverage = coverage(&surefire(sheds), &[]);
    assert_eq!([&coverage["before"], &coverage["after"]], [&Value::Null; 2]);
    assert!(coverage["unknown_because"].as_str().unwrap().contains("without JaCoCo's agent"));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn tests_that_run_no_production_code_give_zero() {
    assert_eq!(coverage("", &[(CART_TEST, &test_class("CartTest", ""))])["before"], 0.0);
}
