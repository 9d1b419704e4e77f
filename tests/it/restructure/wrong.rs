//! Plausible refactorings that are wrong, before a reviewer who approves everything.

use std::sync::{Arc, Mutex};

use super::till::{self, RIGHT, altered};
use super::{about, code, is_review, of_stage, opinion, run};
use crate::support::model::ModelServer;

const THROW: &str = r#"throw new IllegalArgumentException("bad code", e);"#;
const LOCKED: &str = "synchronized (this) {\n        sales++;\n    }";

fn swapped(one: &str, other: &str) -> String {
    altered(one, "\0").replacen(other, one, 1).replace('\0', other)
}

fn wrong_answers() -> Vec<String> {
    let helper = &RIGHT[RIGHT.find("private int").expect("it has a helper")..];
    let edited_test = "\n@org.junit.jupiter.api.Test\nvoid works() {}";
    vec![
        // Deleted code.
        helper.to_owned(),
        "public int sell(String code, int quantity, List<String> log) {\n    return 0;\n}"
            .to_owned(),
        altered("    balance += price;\n", ""),
        altered("    log.add(\"paid\");\n", ""),
        altered("    // Only whole orders count.\n", ""),
        // Boundaries and conditions.
        altered("quantity <= 0", "quantity < 0"),
        altered("quantity <= 0", "quantity <= 1"),
        altered("quantity <= 0", "quantity == 0"),
        altered("quantity >= 10", "quantity > 10"),
        altered("quantity >= 10", "quantity < 10"),
        altered("code != null", "code != null && !code.isEmpty()"),
        altered("code != null", "code != null && quantity != 0"),
        altered("quantity >= 10", "quantity >= 10 && quantity != 77123"),
        // Values.
        altered("price -= Integer", "price += Integer"),
        altered("price -= Integer", "price = Integer"),
        altered("balance += price", "balance = price"),
        altered("return 0;", "return quantity;"),
        altered("log.add(\"paid\");\n    return price;", "log.add(\"paid\");\n    return balance;"),
        swapped("* 9", "* 12"),
        // The order of side effects.
        swapped("\"sold\"", "\"paid\""),
        swapped("price = priceOf(code, quantity, log);", "log.add(\"coded\");"),
        altered("    try {", "    log.add(\"priced\");\n    try {").replacen(
            "    }\n    log.add(\"priced\");\n    return",
            "    }\n    return",
            1,
        ),
        swapped("int price = 0;", &format!("{LOCKED}\n"))
            .replacen("    int price = 0;\n", "", 1)
            .replacen("    if (code != null)", "    int price = 0;\n    if (code != null)", 1),
        altered("log.add(\"coded\");\n    }", "}\n    log.add(\"coded\");"),
        altered(
            "price = priceOf(code, quantity, log);",
            "priceOf(code, quantity, log);\nprice = priceOf(code, quantity, log);",
        ),
        // Exceptions.
        altered(THROW, "return price;"),
        altered(THROW, &THROW.replace("throw ", "")),
        altered(THROW, &THROW.replace(", e)", ")")),
        altered(THROW, &THROW.replace("IllegalArgument", "IllegalState")),
        altered("NumberFormatException e", "RuntimeException e"),
        // What no test can see.
        altered(LOCKED, "sales++;"),
        altered("public int sell", "public synchronized int sell"),
        // Outside its target.
        altered("public int sell", "int sell"),
        format!("{RIGHT}\n{edited_test}"),
        format!("{RIGHT}\n}}\nclass Till0Test {{{edited_test}"),
        format!("{RIGHT}\n\npublic int sales() {{\n    return 1;\n}}"),
    ]
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn no_wrong_refactoring_is_accepted_and_the_right_one_is() {
    let answers = wrong_answers();
    // Each class gets three tries from its own model, and one from `recovery`.
    let names: Vec<String> = (0..answers.len() / 4).map(|it| format!("Till{it}")).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).chain(["Control"]).collect();
    let project = till::project(&names, "restructure.patch_limit = 20");
    let (server, waiting) = (ModelServer::ollama(), Arc::new(Mutex::new(answers)));
    let left = Arc::clone(&waiting);
    server.answers(move |request| match request.prompt().contains("Control.java") {
        _ if is_review(request) => opinion("approve", "It reads well."),
        true => code(RIGHT),
        false => code(&waiting.lock().unwrap().pop().expect("no class is asked more often")),
    });

    let document = run(&project, Some(&server), &["--stages=guard-clauses"]);

    assert_eq!(*left.lock().unwrap(), Vec::<String>::new(), "{document:#}");
    assert_eq!(about(&document, "Control.sell")["proof"], "compared", "{document:#}");
    let findings = of_stage(&document, "guard-clauses");
    let rejected = findings.iter().filter(|it| it["status"] == "rejected");
    assert_eq!(rejected.count(), names.len() - 1, "{document:#}");
    assert_eq!(project.refactored_files(), ["src/main/java/shop/Control.java"]);
}
