//! Rules that fix likely bugs: each site is a finding of its own, and says what it is.

use crate::support::command::{Ran, burnish};
use crate::support::project::{Project, only_reason, with_status};

const ROLES: &str = "package shop;

public class Roles {
    public boolean isAdmin(String Role_name) {
        if (Role_name == \"admin\") {
            return true;
        }
        return false;
    }

    public int rank(String role) {
        int rank = role == \"owner\" ? 2 : 0;
        rank += role == \"owner\" ? 1 : 0;
        return role == \"guest\" ? -1 : rank;
    }
}
";

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn each_is_a_commit_of_its_own_up_to_the_limit() {
    let path = "src/main/java/shop/Roles.java";
    let project =
        Project::with(&[(path, ROLES), ("burnish.toml", "rules.behaviour_change_limit = 3")]);
    let run = || {
        let stages = ["--stages=naming,simplify,static-analysis", "--json"];
        Ran::of(burnish().arg("run").arg(project.path()).args(stages)).exits(0).json()
    };
    let document = run();

    let mut accepted = with_status(&document, "accepted");
    assert!(accepted.iter().any(|finding| finding["rule"] == "boolean-return"), "{document:#}");
    accepted.retain(|finding| finding["changes_behaviour"] == true);
    let lines: Vec<_> = accepted.iter().map(|finding| finding["line"].as_u64()).collect();
    assert_eq!(lines, [Some(5), Some(12), Some(13)], "{document:#}");
    assert!(only_reason(&document, "skipped").contains("behaviour_change_limit"));
    let marked =
        project.git(&["log", "--oneline", "--grep=Burnish-Effect: changes", "burnish/refactor"]);
    assert_eq!(marked.lines().count(), 3);

    let tip = project.git(&["rev-parse", "burnish/refactor"]);
    run();
    assert_eq!(project.git(&["rev-parse", "burnish/refactor"]), tip);
}
