//! Repair, the second opinion and the planner.

use serde_json::json;

use super::till::{self, RIGHT, altered};
use super::{about, assert_has, code, is_review, of_stage, opinion, run};
use crate::support::model::{ModelServer, Reply};

#[test]
fn a_wrong_answer_is_repaired_and_a_second_opinion_can_only_veto() {
    let project = till::project(&["Mended", "Vetoed", "Unheard"], "");
    let server = ModelServer::ollama();
    server.answers(|request| {
        let (prompt, is_recovery) = (request.prompt(), request.model() == "qwen2.5-coder:14b");
        match (is_review(request), prompt.contains("Mended.java")) {
            (true, true) => opinion("approve", "The same, and flatter."),
            (true, _) if prompt.contains("Vetoed.java") => opinion("veto", "Line 20 is unclear."),
            (true, _) => Reply::text("Looks good to me!"),
            (false, true) if is_recovery => code(RIGHT),
            (false, true) if prompt.contains("It changes behaviour") => {
                code(&altered("int price;", "int cost;"))
            }
            (false, true) if prompt.contains("doesn't compile") => {
                code(&altered("public int sell", "int sell"))
            }
            (false, true) => code(&altered("quantity >= 10", "quantity > 10")),
            (false, false) => code(RIGHT),
        }
    });

    let document = run(&project, Some(&server), &["--stages=guard-clauses"]);

    let mended = about(&document, "Mended.sell");
    assert_eq!(
        (&mended["proof"], &mended["author"], &mended["model"]),
        (&json!("compared"), &json!("model"), &json!("qwen2.5-coder:14b")),
        "{document:#}"
    );
    assert_eq!(mended["figures"][0], json!({"measure": "nesting", "before": 3, "after": 1}));
    let prompts: Vec<String> = server.requests().iter().map(|it| it.prompt()).collect();
    assert!(prompts.iter().any(|it| it.contains(", 10, ") && it.contains("and is now")));
    assert_has(&about(&document, "Vetoed.sell")["reason"], "vetoed it: Line 20 is unclear.");
    assert_has(&about(&document, "Unheard.sell")["reason"], "no second opinion");
    assert_eq!(project.refactored_files(), ["src/main/java/shop/Mended.java"]);
    let message = project.git(&["log", "-1", "--format=%B", "burnish/refactor"]).replace('\n', " ");
    assert!(message.contains("nesting 3 → 1") && message.contains("wrote it"), "{message}");
    assert_eq!(document["model"]["stages"]["guard-clauses"]["calls"], document["model_calls"]);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn the_planner_orders_the_stages_and_can_pick_nothing_else() {
    let project = till::project(&["Till"], "");
    let spare = "package shop;\n\nclass Spare {\n    private void unused() {}\n}\n";
    project.commit(&[("src/main/java/shop/Spare.java", spare)]);
    let server = ModelServer::ollama();
    let next = |stage: &str| Reply::text(json!({"reason": "It is due.", "stage": stage}));
    server.will(next("publish")).will(next("guard-clauses"));
    server.will(code(RIGHT)).will(opinion("approve", "The same."));
    server.will(next("clean-imports")).will(next("done"));

    let stages = "--stages=clean-imports,dead-code,guard-clauses";
    let document = run(&project, Some(&server), &[stages, "--plan"]);

    let plan = document["plan"].as_array().unwrap().iter().map(|it| it["stage"].clone());
    assert_eq!(json!(plan.collect::<Vec<_>>()), json!(["guard-clauses", "clean-imports", null]));
    let rules = project.git(&[
        "log",
        "--reverse",
        "--format=%(trailers:key=Burnish-Rule,valueonly)",
        "main..burnish/refactor",
    ]);
    let rules: Vec<_> = rules.split_whitespace().filter_map(|it| it.split('/').next()).collect();
    assert_eq!(rules, ["guard-clauses", "clean-imports"]);
    assert_has(&of_stage(&document, "dead-code")[0]["reason"], "did not pick");
    let first = server.requests().into_iter().find(|it| it.is_chat()).unwrap().prompt();
    assert!(first.contains("- guard-clauses: 1") && !first.contains("Till"), "{first}");
    assert!(project.git(&["log", "-1", "burnish/refactor"]).contains("passes"));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn with_no_model_work_waits_and_marked_code_is_left_alone() {
    let project = till::project(&["Till", "Marked"], "");
    let path = "src/main/java/shop/Marked.java";
    let text = std::fs::read_to_string(project.path().join(path)).unwrap();
    let marked = text
        .replace("    public int sell", "    // burnish:ignore guard-clauses\n    public int sell");
    project.commit(&[(path, &marked)]);

    let document = run(&project, None, &["--stages=guard-clauses", "--plan"]);

    let [finding] = of_stage(&document, "guard-clauses")[..] else { panic!("{document:#}") };
    assert_eq!((&finding["status"], &finding["line"]), (&json!("reported"), &json!(9)));
    assert_has(&finding["reason"], "model");
    assert_has(&document["warnings"][0], "`--plan` needs a model");
    assert_eq!((&document["branches"], &document["build_launches"]), (&json!([]), &json!(1)));
}
