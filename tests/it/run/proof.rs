//! Only the guilty patches are dropped, and nothing red reaches a branch.

use crate::support::command::{Ran, burnish};
use crate::support::project::{
    CART, Project, assertion, only_reason, pom, test_class, untidy, with_status,
};

const PINNED: &str = "src/main/java/shop/Pinned.java";
const STOCK: &str = "src/main/java/shop/Stock.java";

fn xml_reader(class: &str) -> String {
    format!(
        "package shop;

import java.io.InputStream;
import javax.xml.parsers.DocumentBuilderFactory;

public class {class} {{
    public static String text(InputStream xml) throws Exception {{
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        return String.valueOf(factory.newDocumentBuilder().parse(xml).getDocumentElement().getTextContent());
    }}
}}
"
    )
}

/// A rule of the project's own, which only its full build enforces.
fn enforces_size(bytes: usize) -> String {
    format!(
        "<plugin><artifactId>maven-enforcer-plugin</artifactId><version>3.5.0</version>
         <executions><execution><phase>verify</phase><goals><goal>enforce</goal></goals>
         <configuration><rules><requireFilesSize><minsize>{bytes}</minsize>
         <files><file>{PINNED}</file></files></requireFilesSize></rules></configuration>
         </execution></executions></plugin>"
    )
}

#[test]
fn a_fix_that_breaks_a_test_is_dropped_and_its_neighbour_is_kept() {
    let needs_entities = r#"
        java.nio.file.Path part = java.nio.file.Files.createTempFile(java.nio.file.Path.of("target"), "part", "");
        java.nio.file.Files.writeString(part, "included");
        String xml = "<!DOCTYPE a [<!ENTITY e SYSTEM '" + part.toUri() + "'>]><a>&e;</a>";
        String text = Manual.text(new java.io.ByteArrayInputStream(xml.getBytes()));"#;
    let test = test_class(
        "ManualTest",
        &format!("{needs_entities}{}", assertion("text.equals(\"included\")")),
    );
    let project = Project::with(&[
        ("src/main/java/shop/Feed.java", &xml_reader("Feed")),
        ("src/main/java/shop/Manual.java", &xml_reader("Manual")),
        ("src/test/java/shop/ManualTest.java", &test),
    ]);

    let flags = ["--stages=scan", "--json"];
    let document = Ran::of(burnish().arg("run").arg(project.path()).args(flags)).exits(0).json();

    assert!(only_reason(&document, "rejected").contains("shop.ManualTest.works"));
    assert_eq!(with_status(&document, "rejected")[0]["path"], "src/main/java/shop/Manual.java");
    assert_eq!(
        project.git(&["diff", "--name-only", "main", "burnish/fixes"]),
        "src/main/java/shop/Feed.java"
    );
    assert_eq!(project.git(&["rev-list", "--count", "main..burnish/fixes"]), "1");
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn scan_fixes_a_maven_project_in_place_by_building_a_copy() {
    let feed = "src/main/java/shop/Feed.java";
    let project = Project::with(&[(feed, &xml_reader("Feed"))]);
    let ran = Ran::of(burnish().args(["scan", "--fix"]).arg(project.path())).exits(0);
    assert!(ran.stderr.contains("1 test passed"), "{}", ran.stderr);
    assert_eq!(project.git(&["status", "--porcelain"]), format!("M {feed}"));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_site_that_the_full_build_refuses_is_dropped_from_its_finding() {
    let pinned = untidy("Pinned", "Set");
    let project = Project::with(&[
        ("pom.xml", &pom("shop", "", &enforces_size(pinned.len()))),
        (PINNED, &pinned),
        (STOCK, &untidy("Stock", "Map")),
    ]);

    let document = project.run(&[]).exits(0).json();

    assert!(only_reason(&document, "rejected").contains("maven-enforcer-plugin"));
    assert_eq!(project.refactored_files(), [CART, STOCK]);
    assert_eq!(project.git(&["rev-list", "--count", "main..burnish/refactor"]), "1");
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_full_build_that_is_red_without_any_patch_blames_none() {
    let project =
        Project::with(&[("pom.xml", &pom("shop", "", &enforces_size(9999))), (PINNED, "")]);
    assert!(project.run(&[]).exits(3).stderr.contains("`build.validate`"));
    assert_eq!(project.git(&["for-each-ref", "--format=%(refname)"]), "refs/heads/main");
}

#[test]
fn only_what_a_module_compiles_is_changed() {
    let (module_file, stray) = ("app/core/src/main/java/shop/Stock.java", "app/docs/Sample.java");
    let parent =
        "<parent><groupId>shop</groupId><artifactId>all</artifactId><version>1</version></parent>";
    let project = Project::empty();
    project.commit(&[
        (
            "app/pom.xml",
            &pom("all", "<packaging>pom</packaging><modules><module>core</module></modules>", ""),
        ),
        ("app/core/pom.xml", &pom("core", parent, "")),
        (module_file, &untidy("Stock", "Map")),
        (stray, &untidy("Sample", "Map")),
    ]);

    let document = project.run(&[]).exits(0).json();

    assert_eq!(project.refactored_files(), [module_file]);
    assert!(only_reason(&document, "skipped").contains("doesn't compile this file"));
    assert_eq!(document["coverage"]["before"], 0.0);
    assert!(
        project
            .git(&["log", "-1", "--format=%b", "burnish/refactor"])
            .replace('\n', " ")
            .contains("runs no tests")
    );
}

#[test]
fn past_the_time_limit_nothing_unproven_is_committed() {
    let document = Project::with(&[]).run(&["--time-limit=0.00001"]).exits(0).json();
    assert_eq!(only_reason(&document, "skipped"), "The time limit was reached.");
    assert_eq!(document["branches"], serde_json::json!([]));
    assert_eq!(document["out_of_time"], true);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_test_that_only_maven_can_run_is_left_to_it_and_the_others_still_prove() {
    let stock = "package shop;\n\nclass Stock {\n    static boolean isOut(String left) {\n        return left.length() == 0;\n    }\n}\n";
    let under_surefire =
        "java.util.Arrays.toString(new Error().getStackTrace()).contains(\"surefire\")";
    let project = Project::with(&[
        (STOCK, stock),
        (
            "src/test/java/shop/StockTest.java",
            &test_class("StockTest", &assertion("Stock.isOut(\"\")")),
        ),
        ("src/test/java/shop/FussyTest.java", &test_class("FussyTest", &assertion(under_surefire))),
    ]);

    let flags = ["--stages=static-analysis", "--dry-run"];
    let printed = Ran::of(burnish().arg("run").arg(project.path()).args(flags)).exits(0).stdout;

    assert!(
        printed.contains("**Proof: `tested`.**") && printed.contains("among `StockTest`"),
        "{printed}"
    );
    assert!(
        printed.contains("- The build tool judged the patches too")
            && printed.contains("FussyTest"),
        "{printed}"
    );
}
