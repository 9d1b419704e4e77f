//! How the changes of several rules go together, seen through rules made for the purpose.

use std::str;

use crate::config::Config;
use crate::finding::Snapshot;
use crate::java::Setting;
use crate::rules::Engine;
use crate::rules::prelude::*;

/// Turns the identifier `$from` into the text that `$change` gives.
macro_rules! rule {
    ($from:literal, |$cx:ident, $node:ident| $change:expr) => {
        &Rule {
            name: $from,
            looks_at: &[Kind::Identifier],
            check: |$cx, $node| ($node.text() == $from).then(|| $change),
            ..Rule::SAFE
        }
    };
}

/// The file once it has settled, and the lines of the sites.
fn settled(rules: &[&'static Rule], code: &str) -> (String, Vec<usize>) {
    let engine = Engine::with(&Config::default(), Setting::default(), rules.iter().copied());
    let mut tree: Snapshot = [("A.java".to_owned(), code.as_bytes())].into_iter().collect();
    let settled = engine.settle(&tree, &|_| true);
    tree.apply(&settled.patch);
    let lines = settled.findings.iter().flat_map(|it| &it.sites).map(|site| site.line);
    (str::from_utf8(tree.get("A.java").unwrap()).unwrap().to_owned(), lines.collect())
}

const A_TO_B: &Rule = rule!("a", |_cx, node| Change::replacing(node, "\nb\n", ""));

#[test]
fn two_rules_never_change_one_statement_in_the_same_round() {
    // It writes down how it saw the statement.
    const WITNESS: &Rule = rule!("w", |_cx, node| {
        let saw_a = node.parent().is_some_and(|sum| sum.text().contains('a'));
        Change::replacing(node, if saw_a { "early" } else { "late" }, "")
    });
    let (text, lines) = settled(&[A_TO_B, WITNESS], "class A {\nint x = a\n+ w;\nint y = w; }");
    assert_eq!(text, "class A {\nint x = \nb\n\n+ late;\nint y = late; }");
    assert_eq!(lines, [2, 3, 4]);
}

#[test]
fn a_rule_that_breaks_the_syntax_or_loses_a_comment_is_left_out_alone() {
    const BREAKS: &Rule = rule!("p", |_cx, node| Change::replacing(node, "(", ""));
    const SWALLOWS: &Rule =
        rule!("q", |_cx, node| Change::replacing(node.parent().unwrap(), "1", ""));
    let code = "class A { int x = a; int y = p; int z = q /* Why. */ + 1; }";
    assert_eq!(settled(&[BREAKS, SWALLOWS, A_TO_B], code).0, code.replace("= a", "= \nb\n"));
}

#[test]
fn a_division_never_runs_into_a_comment() {
    const UNWRAPS: &Rule = rule!("d", |_cx, node| {
        let group = node.parent().unwrap().range();
        let edits = [group.start, group.end - 1].map(|at| Edit::replace(at..at + 1, ""));
        let renamed = Edit::replace(node.range(), "e");
        Change::new(group, "", [&edits[..], &[renamed]].concat())
    });
    let (text, _) = settled(&[UNWRAPS], "class A { int x = 4 /(/* Half. */ d)\n- 1; }");
    assert_eq!(text, "class A { int x = 4 / /* Half. */ e\n- 1; }");
}

#[test]
fn a_new_class_is_imported_beside_its_kin_unless_its_name_is_taken() {
    const USES: &Rule = rule!("o", |cx, node| {
        let name = cx.type_name("java.util.Objects", node);
        Change::replacing(node, format!("{name}.hash()"), "").importing(name)
    });
    let class = "/** A. */\r\nclass A extends Set { int x = o, y = o; Map m; File f; }";
    let new = "import java.util.Objects;\r\n";
    for (head, written) in [
        ("import java.util.Map; // Keys.\r\n|import java.util.Set;\r\n", "Objects"),
        ("import java.io.File;\r\n\r\n|import java.util.Set;\r\n", "Objects"),
        ("import java.util.*;\r\n", "Objects"),
        ("import guava.Objects;\r\n", "java.util.Objects"),
    ] {
        let expected = format!("{}{class}", head.replace('|', new))
            .replace("= o", &format!("= {written}.hash()"));
        assert_eq!(settled(&[USES], &format!("{}{class}", head.replace('|', ""))).0, expected);
    }
    assert!(settled(&[USES], class).0.starts_with(&format!("{new}\r\n/** A. */")));
    let packaged = settled(&[USES], &format!("package a;\r\n\r\n{class}")).0;
    assert!(packaged.starts_with(&format!("package a;\r\n\r\n{new}\r\n/** A. */")), "{packaged}");
}
