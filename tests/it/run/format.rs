//! What a run writes comes out formatted, and the rest stays as it is unless that is asked for.

use serde_json::Value;

use crate::support::command::{Ran, burnish};
use crate::support::project::{CART, Project, SPRING_FORMAT, pom, with_status};

const STOCK: &str = "src/main/java/shop/Stock.java";

fn run(project: &Project, flags: &[&str]) -> Value {
    Ran::of(burnish().arg("run").arg(project.path()).arg("--json").args(flags)).exits(0).json()
}

#[test]
fn each_commit_passes_the_projects_format_check_for_one_launch_in_all() {
    let stock = "package shop;

import java.util.List;
import java.util.Vector;

class Stock {

	boolean lacks(List<String> everythingThatIsOnTheShelvesAndInTheWarehouse, boolean isOpen) {
		return everythingThatIsOnTheShelvesAndInTheWarehouse.size() == 0 && isOpen == true;
	}

}
";
    let fixer = r#"[[fixers]]
        name = "ours"
        command = ["sed", "-i", "s/^class Stock {/final   class Stock{/", "src/main/java/shop/Stock.java"]"#;
    let project = Project::empty();
    project.commit(&[
        ("pom.xml", &pom("shop", "", SPRING_FORMAT)),
        (STOCK, stock),
        ("burnish.toml", fixer),
    ]);

    let document = run(&project, &["--stages=ours,clean-imports,static-analysis"]);

    assert_eq!(with_status(&document, "rejected").len(), 0, "{document:#}");
    assert_eq!(with_status(&document, "accepted")[0]["rule"], "ours");
    // Health, the formatter and the full build.
    assert_eq!(document["build_launches"], 3, "{document:#}");
    let commits = project.git(&["rev-list", "main..burnish/refactor"]);
    assert!(commits.lines().count() >= 3);
    for commit in commits.lines() {
        let text = project.git(&["show", &format!("{commit}:{STOCK}")]);
        assert!(text.contains("\nfinal class Stock {\n"), "{text}");
    }
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn only_the_full_profile_imposes_a_formatter_and_that_is_proven_identical() {
    let stock = "package shop;\n\nclass Stock {\n    int size(){return 1;}\n}\n";
    let project = Project::with(&[(STOCK, stock)]);
    let stages = "--stages=clean-imports,format";

    run(&project, &[stages]);
    assert_eq!(project.refactored_files(), [CART]);

    let document = run(&project, &[stages, "--profile=full"]);
    let [finding] = with_status(&document, "accepted")[..] else { panic!("{document:#}") };
    assert_eq!((&finding["rule"], &finding["proof"]), (&"format".into(), &"identical".into()));
    let text = project.git(&["show", &format!("burnish/refactor:{STOCK}")]);
    assert!(text.contains("    int size() {\n        return 1;\n    }"), "{text}");
}
