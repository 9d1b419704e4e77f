//! `burnish eval verifier`: a small seeded version of the benchmark. It asserts no time.

use crate::support::command::{Ran, burnish};
use crate::support::project::{Project, assertion, test_class};

const PRICES: &str = r#"package shop;

public class Prices {
    public static final int BULK = 10;
    private static final String UNIT = "EUR".toLowerCase();

    public static int of(int items, boolean member) {
        int price = items * 3;
        if (items >= BULK && member) {
            price = price - 5;
        }
        return price;
    }

    public static String label(int price) {
        if (price == 0) {
            return "free";
        }
        return price + " " + UNIT;
    }
}
"#;

fn assert_agrees_on(mutants: usize) {
    let holds = r#"Prices.of(10, true) == 25 && Prices.of(2, true) == 6 && Prices.label(3).equals("3 eur")"#;
    let project = Project::with(&[
        ("src/main/java/shop/Prices.java", PRICES),
        ("src/test/java/shop/PricesTest.java", &test_class("PricesTest", &assertion(holds))),
    ]);

    let flags = ["--patches=1", &format!("--mutants={mutants}"), "--as-generated", "--json"];
    let document = Ran::of(burnish().args(["eval", "verifier"]).arg(project.path()).args(flags))
        .exits(0)
        .json();

    assert_eq!(document["plain"]["verdicts"], serde_json::json!({ "tested": 1 }));
    let seeded = document["mutants"].as_array().expect("mutants are a list");
    assert_eq!(seeded.len(), mutants);
    for mutant in seeded {
        assert_eq!(mutant["reason"].is_null(), mutant["full_build_reason"].is_null(), "{mutant}");
        assert_ne!(mutant["proof"], "identical", "{mutant}");
    }
    let survivors = seeded.iter().filter(|mutant| mutant["reason"].is_null()).count();
    assert!(0 < survivors && survivors < mutants, "both verdicts must be put to the test");
    assert_eq!(project.git(&["status", "--porcelain"]), "");
}

#[test]
fn the_worker_and_the_full_build_agree_on_a_few_seeded_faults() {
    assert_agrees_on(6);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn the_worker_and_the_full_build_agree_on_many_seeded_faults() {
    assert_agrees_on(18);
}
