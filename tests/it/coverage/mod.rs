//! The `coverage` stage, with a real build, worker, explorer and PIT.

mod compared;
mod gate;
mod legacy;
mod model;
mod projects;
mod resuming;
mod writing;

use serde_json::Value;

use crate::support::command::{Ran, burnish};
use crate::support::project::Project;

const FEE: &str = "src/main/java/shop/Fee.java";
const FEE_TEST: &str = "src/test/java/shop/FeeTest.java";

/// Chance alone would never find the code word.
const FEE_SOURCE: &str = r#"package shop;

public class Fee {
    public int of(int amount, String code) {
        if (amount < 0) {
            throw new IllegalArgumentException("negative amount");
        }
        if (code.equals("FREE-" + 2031) == true) {
            return 0;
        }
        return amount > 4700 ? amount / 10 : 25;
    }
}
"#;

fn run(project: &Project, flags: &[&str]) -> Ran {
    Ran::of(burnish().arg("run").arg(project.path()).args(flags)).exits(0)
}

fn of_rule<'a>(document: &'a Value, rule: &str) -> Vec<&'a Value> {
    let findings = document["findings"].as_array().expect("findings are a list");
    findings.iter().filter(|finding| finding["rule"] == rule).collect()
}
