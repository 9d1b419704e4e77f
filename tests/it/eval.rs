//! `burnish eval`: small versions of the benchmarks. They assert no time.

use serde_json::{Value, json};

use crate::support::command::{Ran, burnish, ensure_tools, write};
use crate::support::project::{Project, assertion, test_class, untidy};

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

    assert_eq!(document["plain"]["verdicts"], json!({ "tested": 1 }));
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
#[ignore = "slow: run by scripts/test --full"]
fn the_worker_and_the_full_build_agree_on_a_few_seeded_faults() {
    assert_agrees_on(6);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn the_worker_and_the_full_build_agree_on_many_seeded_faults() {
    assert_agrees_on(18);
}

fn eval(benchmark: &str, path: &std::path::Path, flags: &[&str]) -> Ran {
    Ran::of(burnish().args(["eval", benchmark]).arg(path).args(flags))
}

fn total_of<'a>(document: &'a Value, rule: &str) -> &'a Value {
    let rules = document["rules"].as_array().expect("rules are a list");
    rules.iter().find(|it| it["rule"] == rule).expect("every rule is listed")
}

#[test]
fn the_corpus_check_sums_over_checkouts_and_leaves_them_alone() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    for folder in &folders {
        write(folder.path(), "shop/Shelf.java", untidy("Shelf", "Map"));
    }
    let empty = "package shop; class Bag { boolean f(String s) { return s.length() == 0; } }";
    write(folders[1].path(), "shop/Bag.java", empty);

    let second = folders[1].path().to_str().unwrap();
    let document = eval("corpus", folders[0].path(), &[second, "--json"]).exits(0).json();

    let counts = |rule| ["fired", "judged", "identical"].map(|it| &total_of(&document, rule)[it]);
    assert_eq!(counts("unused-import"), [2, 2, 2]);
    assert_eq!(counts("is-empty"), [1, 1, 0]);
    let left = std::fs::read_to_string(folders[0].path().join("shop/Shelf.java")).unwrap();
    assert_eq!(left, untidy("Shelf", "Map"));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn the_corpus_check_names_the_edit_that_fails_a_test() {
    // No rule promises to keep line numbers.
    let line = "package shop;

import java.util.Map;

public class Where {
    public static int line() {
        return new Throwable().getStackTrace()[0].getLineNumber();
    }
}
";
    let project = Project::with(&[
        ("src/main/java/shop/Shelf.java", &untidy("Shelf", "Set")),
        ("src/main/java/shop/Where.java", line),
        (
            "src/test/java/shop/WhereTest.java",
            &test_class("WhereTest", &assertion("Where.line() == 7")),
        ),
    ]);

    let said = eval("corpus", project.path(), &["--no-identical"]).exits(1).stdout;

    let fault = "A test fails. This edit does it:\n  src/main/java/shop/Where.java:3: ";
    assert!(
        said.contains(fault) && said.contains("[unused-import]\n    `shop.WhereTest."),
        "{said}"
    );
}

#[test]
fn sources_that_never_compiled_are_no_fault_of_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    eval("corpus", folder.path(), &[]).exits(3);
    write(folder.path(), "A.java", "class A { Missing field; }");
    assert!(eval("corpus", folder.path(), &[]).exits(3).stderr.contains("own build is red"));
}

#[test]
fn speed_is_measured_on_growing_copies() {
    let folder = tempfile::tempdir().unwrap();
    for class in (0..8).map(|number| format!("Shelf{number}")) {
        write(folder.path(), &format!("shop/{class}.java"), untidy(&class, "Map"));
    }

    let document = eval("speed", folder.path(), &["--repeats=2", "--json"]).exits(0).json();

    let sizes = document["sizes"].as_array().unwrap();
    assert_eq!(sizes.iter().map(|it| &it["changed_files"]).collect::<Vec<_>>(), [2, 4, 8]);
    for work in ["parse", "check", "fix"] {
        assert_eq!(sizes[2][work]["seconds"].as_array().unwrap().len(), 2);
        assert!(sizes[2][work]["peak_megabytes"].as_f64().unwrap() > 1.0);
        assert!(document["growth"][work].is_f64());
    }
    let refusal = eval("speed", folder.path(), &["--peers=openrewrite"]).exits(3).stderr;
    assert!(refusal.contains("has no pom.xml"), "{refusal}");
    let table = eval("speed", folder.path(), &["--repeats=1", "--markdown"]).exits(0).stdout;
    assert!(table.contains("| fix | 48 |"), "{table}");
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_scan_is_timed_beside_semgrep_on_the_same_files() {
    ensure_tools();
    let folder = tempfile::tempdir().unwrap();
    assert!(eval("scan", folder.path(), &[]).exits(3).stderr.contains("nothing to time"));
    let weak = "class A { Object o = java.security.MessageDigest.getInstance(\"MD5\"); }";
    write(folder.path(), "src/main/java/A.java", weak);
    write(folder.path(), "src/test/java/B.java", weak.replace("class A", "class B"));

    let document = eval("scan", folder.path(), &["--repeats=2", "--json"]).exits(0).json();

    assert_eq!([&document["files"], &document["findings"]], [1, 1]);
    for work in ["semgrep", "scan"] {
        assert_eq!(document[work]["seconds"].as_array().unwrap().len(), 2);
    }
    assert!(document["ratio"].is_f64() && document["cpu_ratio"].is_f64());
}

const ONCE: [&str; 4] = ["--repeats=1", "--peer-repeats=1", "--no-growth", "--json"];

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn pmd_is_timed_only_when_it_finds_something() {
    let folder = tempfile::tempdir().unwrap();
    let flags = [&ONCE[..], &["--peers=pmd"]].concat();
    write(folder.path(), "shop/Shelf.java", untidy("Shelf", "Map"));
    let document = eval("speed", folder.path(), &flags).exits(0).json();
    assert_eq!(document["peers"][0]["work"], "found 1 violation, with 0 errors");

    write(folder.path(), "shop/Shelf.java", "package shop;\n\npublic class Shelf {\n}\n");
    assert!(eval("speed", folder.path(), &flags).exits(3).stderr.contains("PMD found nothing"));
}

#[test]
fn context_has_a_library_s_members_and_loses_none() {
    let (library, project) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mailer = r#"package lib;
        public class Mailer<T extends Number> {
            public static final String HOST = "a\"b";
            public void send(T id, String... to) throws java.io.IOException {}
            public void unused() {}
        }"#;
    write(library.path(), "Mailer.java", mailer);
    let mut javac = std::process::Command::new("javac");
    assert!(
        javac
            .current_dir(library.path())
            .args(["-d", ".", "Mailer.java"])
            .status()
            .unwrap()
            .success()
    );
    let eval = |flags: &[&str]| {
        Ran::of(burnish().args(["eval", "context"]).arg(project.path()).args(flags))
    };
    assert!(eval(&[]).exits(2).stderr.contains("Found no Java method"));

    let desk = "import lib.Mailer;
        class Desk { void run(Mailer<Long> it) throws Exception { it.send(1L, Mailer.HOST); } }";
    write(project.path(), "Desk.java", desk);
    let classes = library.path().to_str().unwrap();
    let document = eval(&["--json", "--texts", "--class-path", classes]).exits(0).json();

    assert_eq!((&document["symbols"], &document["lost"]), (&json!(3), &json!([])));
    assert_eq!(
        document["texts"][0]["compressed"],
        "import lib.Mailer;\nclass Desk;\nclass Mailer<T extends Number>{\
         static final String HOST = \"a\\\"b\";void send(T,String...) throws IOException;}\n"
    );
    assert!(eval(&[]).exits(0).stdout.contains("with 0 lost"));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn coverage_counts_lines_branches_mutants_and_flakes() {
    // The worker's runs share a checkout, and the build's run comes first.
    let every_other_time = r#"new java.io.File("mark").delete() || new java.io.File("mark").mkdir() && new java.io.File("once").mkdir()"#;
    let project = Project::with(&[
        ("src/main/java/shop/Prices.java", PRICES),
        (
            "src/test/java/shop/PricesTest.java",
            &test_class("PricesTest", &assertion("Prices.of(2, true) == 6")),
        ),
        (
            "src/test/java/shop/MoodyTest.java",
            &test_class("MoodyTest", &assertion(every_other_time)),
        ),
    ]);
    let eval = |flags: &[&str]| {
        Ran::of(burnish().args(["eval", "coverage"]).arg(project.path()).args(flags))
    };

    let document = eval(&["--repeats=3", "--json"]).exits(1).json();

    let classes = document["classes"].as_array().expect("classes are a list");
    let prices = classes.iter().find(|it| it["name"] == "shop.Prices").expect("it is listed");
    assert_eq!(document["lines"], json!({ "hit": 6, "of": 12 }));
    assert_eq!(prices["lines"], json!({ "hit": 4, "of": 9 }));
    assert_eq!(prices["branches"], json!({ "hit": 1, "of": 6 }));
    assert_eq!(prices["mutants"], json!({ "hit": 3, "of": 9 }));
    let flaky = document["repeats"]["flaky"].as_array().expect("flaky tests are a list");
    assert_eq!(flaky.len(), 1);
    assert!(flaky[0]["test"].to_string().contains("MoodyTest") && flaky[0]["failures"] == 2);
    assert!(
        eval(&["--module=../other"]).exits(2).stderr.contains("is not a folder of the project")
    );
}
