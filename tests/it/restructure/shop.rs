//! The model's part in each stage, on a small layered project.

use serde_json::json;

use super::{about, assert_has, code, is_review, of_stage, opinion, run};
use crate::support::model::{ModelServer, Reply, Request};
use crate::support::project::{Project, assertion, test_class};

const SERVICE: &str = "package shop;

public class FeeService {
    public int fee(int amount, boolean member) {
        int fee;
        if (member) {
            if (amount > 100) {
                fee = 2;
            } else {
                fee = 3;
            }
        } else {
            if (amount > 100) {
                fee = 5;
            } else {
                fee = 7;
            }
        }
        return fee;
    }
}
";

const SIMPLER: &str = "public int fee(int amount, boolean member) {
    if (amount > 100) {
        return member ? 2 : 5;
    }
    return member ? 3 : 7;
}";

const CONTROLLER: &str = r#"package shop;

import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
class FeeController {
    private final FeeService fees;

    FeeController(FeeService fees) {
        this.fees = fees;
    }

    @GetMapping("/fee")
    public int fee(int amount, boolean member) {
        return fees.fee(amount, member);
    }
}
"#;

const SECOND_FLOW: &str = r#"    @GetMapping("/least")
    public int least() {
        return fees.fee(0, true);
    }

    @GetMapping("/fee")"#;

/// Two classes with the same lines, which have no comment to name them by.
fn label(class: &str, head: &str) -> String {
    format!(
        r#"package shop;

class {class} {{
    String print(String name, int count) {{
        int width = Math.max(name.length(), 12);
        StringBuilder line = new StringBuilder("{head}");
        for (int i = 0; i < width - name.length(); i++) {{
            line.append('.');
        }}
        if (count > 1) {{
            line.append(count).append(" x ");
        }}
        String text = line.append(name.trim()).toString();
        return text + getClass().getSimpleName().length();
    }}
}}
"#
    )
}

fn project(controller: &str) -> Project {
    let annotation = |name: &str| {
        let package = "org.springframework.web.bind.annotation";
        let text = format!(
            "package {package};\n\npublic @interface {name} {{\n    String value() default \"\";\n}}\n"
        );
        (format!("src/main/java/{}/{name}.java", package.replace('.', "/")), text)
    };
    let fees = "c.fee(1, true) + c.fee(500, true) + c.fee(1, false) + c.fee(500, false) == 17";
    let fees = format!("var c = new FeeController(new FeeService());\n{}", assertion(fees));
    let labels = r#"new Tag().print("pen", 2).length() < new Sticker().print("pen", 2).length()"#;
    let own = |path: &str, text: &str| (format!("src/{path}.java"), text.to_owned());
    let files = [
        annotation("RestController"),
        annotation("GetMapping"),
        own("main/java/shop/FeeService", SERVICE),
        own("main/java/shop/FeeController", controller),
        own("main/java/shop/Tag", &label("Tag", "#")),
        own("main/java/shop/Sticker", &label("Sticker", "No. ")),
        own("test/java/shop/FeeTest", &test_class("FeeTest", &fees)),
        own("test/java/shop/LabelTest", &test_class("LabelTest", &assertion(labels))),
        ("burnish.toml".to_owned(), "restructure.complexity = 6".to_owned()),
    ];
    Project::with(&files.each_ref().map(|(path, text)| (&**path, &**text)))
}

fn answer(request: &Request) -> Reply {
    let prompt = request.prompt();
    let words = |summary: &str| {
        let tags = [
            ("@param amount", "the price in cents"),
            ("@param member", "whether the buyer has joined"),
            ("@return", "the charge in cents"),
        ];
        Reply::text(
            json!({"summary": summary, "tags": tags.map(|it| json!({"tag": it.0, "words": it.1}))}),
        )
    };
    match () {
        () if is_review(request) => opinion("approve", "It is the same."),
        () if prompt.contains("Pick at most") => {
            let name = if request.messages().len() > 2 { "paddedLine" } else { "class" };
            Reply::text(json!({"picks": [{"option": 1, "name": name}]}))
        }
        () if !prompt.contains("Describe the code") => code(SIMPLER),
        () if prompt.contains("member ? 2") => {
            words("Charges less above 100 cents, and to members: `amount` < 101 costs most.")
        }
        () => Reply::text(json!({"summary": "", "tags": []})),
    }
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_flow_is_rewritten_clones_get_a_home_and_a_second_run_asks_nothing() {
    let (project, server) = (project(CONTROLLER), ModelServer::ollama());
    server.answers(answer);
    let stages = ["--stages=flow-refactor,dry-check,javadoc"];

    let document = run(&project, Some(&server), &stages);

    let summary = |stage| {
        let findings = of_stage(&document, stage);
        let accepted = findings.iter().filter(|it| it["status"] == "accepted");
        json!(accepted.map(|it| [&it["proof"], &it["author"]]).collect::<Vec<_>>())
    };
    assert_eq!(summary("flow-refactor"), json!([["compared", "model"]]), "{document:#}");
    assert_eq!(summary("dry-check"), json!([["tested", "advised"]]), "{document:#}");
    assert_eq!(summary("javadoc"), json!([["identical", "model"]]), "{document:#}");
    let added = project.git(&["diff", "--diff-filter=A", "main", "burnish/refactor"]);
    assert!(added.contains("static StringBuilder paddedLine("), "{added}");
    let service = project.git(&["show", "burnish/refactor:src/main/java/shop/FeeService.java"]);
    assert!(service.contains("@param amount the price") && service.contains("{@code amount}"));
    let rewrite = server.requests().into_iter().find(|it| it.prompt().contains("int fee;"));
    assert!(rewrite.unwrap().prompt().contains("@GetMapping(\"/fee\")"));

    let tip = project.git(&["rev-parse", "burnish/refactor"]);
    let again = run(&project, Some(&server), &stages);
    assert_eq!(again["model_calls"], 0, "{again:#}");
    assert_eq!(project.git(&["rev-parse", "burnish/refactor"]), tip);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_shared_method_waits_for_a_test_of_each_flow_through_it() {
    let project = project(&CONTROLLER.replace("    @GetMapping(\"/fee\")", SECOND_FLOW));
    let server = ModelServer::ollama();

    let document = run(&project, Some(&server), &["--stages=flow-refactor"]);

    assert_has(&about(&document, "FeeService")["reason"], "/least");
    assert_eq!((&document["model_calls"], &document["branches"]), (&json!(0), &json!([])));
}
