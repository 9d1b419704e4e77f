//! What counts as the same class, and what class files don't show.

use std::path::Path;
use std::process::Command;

use super::compiling::differing;
use super::project::{Project, default_jdk};
use crate::jvm::JvmError;
use crate::jvm::facts::{Class, ClassId, Output};

const PATH: &str = "main/a/Shop.java";
const SHOP: &str = r#"package a;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
public class Shop extends Hidden implements java.io.Serializable {
    static final boolean DEBUG = false;
    public static final int MAX = 3;
    private int stock;
    private transient int cache;
    // A comment.
    @SuppressWarnings( "unchecked" )
    public int total(int price, boolean member) throws java.io.IOException {
        List<String> names = new ArrayList<String>();
        StringBuilder note = new StringBuilder("a\nb\n");
        if (member) { if (price > 9) { note.append(price); } }
        if (price < 0) stock++;
        if (DEBUG) {
            note.append("never");
        }
        if (names.isEmpty()) { return 0; } else { return note.length(); }
    }
    private int helper() {
        if (!DEBUG) return 1;
        return 2;
    }
    void spin() { while (true) { stock++; } }
    double zero() { return 0.0; }
    private static class Secret { public void open() {} }
}
class Hidden { public void inherited() {} }
class Unseen { public void open() {} }
"#;

fn class<'a>(output: &'a Output, name: &str) -> &'a Class {
    &output.classes[&ClassId { module: 0, name: name.into() }]
}

#[test]
fn digests_see_behaviour_and_not_layout() {
    digests_see_behaviour_and_not_layout_on(&default_jdk());
}

pub(super) fn digests_see_behaviour_and_not_layout_on(jdk: &Path) {
    let project = Project::new(jdk, &[], &[(PATH, SHOP)]);
    let project = project.module("", |it| it.options.push("-parameters".into()));
    let mut bench = project.open().unwrap();
    let before = bench.output();
    let shop = class(&before, "a.Shop");
    let mut after = |edits: &[(&str, &str)]| {
        let edits: Vec<_> = edits.iter().map(|(old, new)| (PATH, *old, *new)).collect();
        bench.compile(&project.patch(&edits)).unwrap().unwrap()
    };

    let mut same: Vec<&[(&str, &str)]> = vec![
        &[("import java.util.Map;\n", ""), ("// A comment.", "\n\n/** Another. */")],
        &[("( \"unchecked\" )", "(\"unchecked\")"), ("{ return 0; }", "{\n return 0;\n }")],
        &[("> names", "> labels"), ("names.", "labels.")],
        &[("(int price", "(final int price"), ("List<String> n", "final List<String> n")],
        &[("new ArrayList<String>", "new ArrayList<>")],
        &[("0) stock++;", "0) { stock++; }")],
        &[
            ("{ if (price > 9) { note.append(price); } }", "note.append(price);"),
            ("if (member)", "if (member && price > 9)"),
        ],
        &[("else { return note.length(); }", "return note.length();")],
    ];
    if jdk.join("lib/modules").is_file() {
        same.push(&[("StringBuilder note", "var note")]);
        same.push(&[(r#""a\nb\n""#, "\"\"\"\n  a\n  b\n  \"\"\"")]);
    }
    for edits in same {
        let after = after(edits);
        assert_eq!(differing(&before, &after), [""; 0], "{edits:?}");
        assert_eq!(after.sources[PATH].annotations, before.sources[PATH].annotations);
    }

    // Each edit, and whether it changes the shape, the API and the serialised form.
    for (edit, expected) in [
        (("price > 9", "price >= 9"), [false; 3]),
        (("return 0.0", "return -0.0"), [false; 3]),
        (("private int helper", "private int aid"), [false; 3]),
        (("private int helper", "@Deprecated private int helper"), [true, false, false]),
        (("transient int cache", "transient volatile int cache"), [true, false, false]),
        (("public int total", "public synchronized int total"), [true, false, true]),
        (("int stock", "long stock"), [true, false, true]),
        (("MAX = 3", "MAX = 4"), [true, true, false]),
        ((" throws java.io.IOException", ""), [true, true, false]),
    ] {
        let after = after(&[edit]);
        let now = class(&after, "a.Shop");
        assert_ne!(now.whole, shop.whole, "{edit:?}");
        let changed =
            [now.shape != shop.shape, now.api != shop.api, now.serial_form != shop.serial_form];
        assert_eq!(changed, expected, "{edit:?}");
    }
    let body = after(&[("price > 9", "price > 8")]);
    let methods = &class(&body, "a.Shop").methods;
    let changed = methods.keys().filter(|name| methods[*name].digest != shop.methods[*name].digest);
    assert_eq!(changed.collect::<Vec<_>>(), ["total(IZ)I"]);
    assert_eq!(Vec::from_iter(&shop.methods["total(IZ)I"].lines), [&13, &14, &15, &16, &20]);

    let facts = &before.sources[PATH];
    assert_eq!(
        facts.annotations,
        ["Shop.total(int, boolean): @java.lang.SuppressWarnings(\"unchecked\")"]
    );
    assert_eq!(facts.maybe_dead, [17..=19, 22..=25]);
    let unseen = after(&[("@SuppressWarnings( \"unchecked\" )", ""), ("never", "ever")]);
    assert_eq!(differing(&before, &unseen), [""; 0]);
    assert_eq!(unseen.sources[PATH].annotations, [""; 0]);

    let api = [
        "a.Shop is a a.Hidden",
        "a.Shop is a java.io.Serializable",
        "public a.Shop()",
        "public class a.Shop",
        "public int total(int, boolean) throws java.io.IOException",
        "public static final int MAX = 3",
    ];
    assert_eq!(Vec::from_iter(&shop.api), api);
    assert!(class(&before, "a.Hidden").api.contains("public void inherited()"));
    assert!(["a.Unseen", "a.Shop$Secret"].iter().all(|name| class(&before, name).api.is_empty()));
    assert!(class(&after(&[("extends Hidden", "")]), "a.Hidden").api.is_empty());

    let mut serialver = Command::new(jdk.join("bin/serialver"));
    serialver.arg("-classpath").arg(project.model.top.join("target/main")).arg("a.Shop");
    let said = String::from_utf8(serialver.output().unwrap().stdout).unwrap();
    let version = said.split(" = ").nth(1).unwrap().trim().trim_end_matches("L;");
    assert_eq!(shop.serial_form, Some(format!("serialVersionUID {version}, int stock")));
    assert_eq!(class(&before, "a.Hidden").serial_form, None);
}

#[test]
fn a_list_of_persistent_fields_counts_apart_from_the_other_statics() {
    let text = "import java.io.*; class A implements Serializable { private static Object before = new Object(); \
        private static final ObjectStreamField[] serialPersistentFields = { new ObjectStreamField(\"n\", int.class) }; }";
    let project = Project::new(&default_jdk(), &[], &[("main/A.java", text)]).module("", |_| {});
    let mut bench = project.open().unwrap();
    let before = class(&bench.output(), "A").serial_form.clone();
    for (old, new, differs) in
        [("before", "renamed", false), ("int.class", "long.class", true), ("\"n\"", "\"m\"", true)]
    {
        let after = bench.compile(&project.patch(&[("main/A.java", old, new)])).unwrap().unwrap();
        assert_eq!(class(&after, "A").serial_form != before, differs, "{new}");
    }
}

#[test]
fn only_the_builds_own_classes_will_do() {
    let text = "class A { int f(int price) { final int tax = 2; return price + tax; } }";
    let project = Project::new(&default_jdk(), &[], &[("main/A.java", text)]);
    let project = project.module("", |it| it.options.clear());

    // The build has no names of locals, and a parameter's name counts all the same.
    let mut bench = project.open().unwrap();
    let before = bench.output();
    let renamed =
        project.patch(&[("main/A.java", "price", "cost"), ("main/A.java", "price", "cost")]);
    assert_eq!(differing(&before, &bench.compile(&renamed).unwrap().unwrap()), ["A"]);

    for (text, reason) in [
        (text.replace('+', "-"), "the build's `A` differs from what javac alone makes"),
        (String::new(), "the build's `A` doesn't come from javac"),
    ] {
        std::fs::write(project.model.top.join("main/A.java"), text).unwrap();
        assert!(matches!(project.open(), Err(JvmError::Unfaithful(said)) if said == reason));
    }
}
