//! Recompiling gives what compiling everything would.

use std::fs;
use std::path::Path;

use super::project::{Project, default_jdk};
use crate::finding::Patch;
use crate::jvm::JvmError;
use crate::jvm::facts::Output;

/// The classes whose digest differs, or that only one side has.
pub(super) fn differing(before: &Output, after: &Output) -> Vec<String> {
    let whole = |output: &Output, id| output.classes.get(id).map(|class| class.whole.clone());
    let ids = before.classes.keys().chain(after.classes.keys());
    let differing = ids.filter(|id| whole(before, id) != whole(after, id));
    let mut names: Vec<String> = differing.map(|id| id.name.clone()).collect();
    names.sort();
    names.dedup();
    names
}

#[test]
fn dependents_follow_a_change() {
    dependents_follow_a_change_on(&default_jdk());
}

pub(super) fn dependents_follow_a_change_on(jdk: &Path) {
    let (limits, base) = ("core/main/a/Limits.java", "core/main/a/Base.java");
    let files = [
        (limits, "package a; public class Limits { public static final int MAX = 1; }"),
        (
            "core/main/a/Twice.java",
            "package a; public class Twice { public static final int MAX = 2 * Limits.MAX; }",
        ),
        (
            base,
            "package a;\npublic class Base {\n public long size(long x) { return x; }\n static class Spare {} }\nclass Aside {}",
        ),
        ("core/main/a/Heir.java", "package a; public class Heir extends Base { Aside aside; }"),
        (
            "core/main/a/Maker.java",
            "package a; public class Maker { public static Heir make() { return new Heir(); } }",
        ),
        (
            "app/main/b/Limited.java",
            "package b; class Limited { int max() { return a.Twice.MAX; } }",
        ),
        (
            "app/main/b/Caller.java",
            "package b;\nclass Caller { long call() { return a.Maker.make().size(1); } }",
        ),
        (
            "app/main/b/Lister.java",
            "package b; import java.util.*; class Lister { Object make() { return new Date(); } }",
        ),
    ];
    let project = Project::new(jdk, &[], &files).module("core", |_| {}).module("app", |_| {});
    let mut bench = project.open().unwrap();
    let before = bench.output();
    let mut compile = |edits: &[(&str, &str, &str)]| {
        bench
            .compile(&project.patch(edits))
            .unwrap()
            .map(|after| differing(&before, &after).join(" "))
    };

    assert_eq!(compile(&[(base, "return x", "return -x")]).unwrap(), "a.Base");
    assert_eq!(compile(&[(limits, "= 1", "= 5")]).unwrap(), "a.Limits a.Twice b.Limited");
    let overload = (base, " static", " public int size(int x) { return 0; } static");
    assert_eq!(compile(&[overload]).unwrap(), "a.Base b.Caller");
    assert_eq!(compile(&[(base, "static class Spare {}", "")]).unwrap(), "a.Base a.Base$Spare");
    let shadow = ("app/main/b/Date.java", "", "package b; class Date {}");
    assert_eq!(compile(&[shadow]).unwrap(), "b.Date b.Lister");
    assert_eq!(compile(&[("notes/Loose.java", "", "not compiled")]).unwrap(), "");

    let error = compile(&[(base, "return x", "return y")]).unwrap_err();
    assert!(error.starts_with("core/main/a/Base.java:3: cannot find symbol"), "{error}");
    let error = compile(&[(base, "size", "length"), (limits, "= 1", "= 7")]).unwrap_err();
    assert!(error.starts_with("app/main/b/Caller.java:2: cannot find symbol"), "{error}");
    assert_eq!(compile(&[(limits, "= 1", "= 7")]).unwrap(), "a.Limits a.Twice b.Limited");
    let error = compile(&[(base, "class Aside {}", "")]).unwrap_err();
    assert!(error.starts_with("core/main/a/Heir.java:1: "), "{error}");
    let error = compile(&[(limits, "public class", "class Aside {} public class")]).unwrap_err();
    assert!(error.contains("duplicate class"), "{error}");

    // What a test does to the checkout never reaches the compiler.
    let patch = project.patch(&[(limits, "= 1", "= 5")]);
    fs::write(project.model.top.join("core/main/a/Twice.java"), "spoilt").unwrap();
    assert_eq!(differing(&before, &bench.compile(&patch).unwrap().unwrap()).len(), 3);
    let pom = project.patch(&[("pom.xml", "", "<project/>")]);
    assert!(matches!(bench.compile(&pom), Err(JvmError::Unfaithful(_))));
    let after = bench.compile(&Patch::new()).unwrap().unwrap();
    assert_eq!((&after.classes, &after.sources), (&before.classes, &before.sources));
}
