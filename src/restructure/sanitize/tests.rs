use super::*;
use crate::finding::Snapshot;
use crate::java::{Cache, Setting, in_pool};
use crate::rules::{compile_and_run, path_of};

/// The first of `texts` after a patch that replaces `old` with `new`, and what was removed. The
/// files of `added` come with the patch.
fn patched(texts: &[&str], (old, new): (&str, &str), added: &[&str]) -> (String, String) {
    let files = |all: &[&str]| all.iter().map(|it| (path_of(it), it.as_bytes().into())).collect();
    let mut tree = Snapshot::default();
    tree.apply(&files(texts));
    let printed = compile_and_run(17, &tree).unwrap();
    let project = Cache::default().project_of(&tree, 17, &Setting::default());
    let home = project.homes().iter().find(|it| *it.path == path_of(texts[0])).unwrap();
    assert!(texts[0].contains(old), "{old}");
    let after = Source::parse(&texts[0].replace(old, new).as_bytes().into()).unwrap();
    let mut removed = Vec::new();
    let bytes = in_pool(|| without_orphans(&project, home, after, &mut removed));
    let text = String::from_utf8(bytes.to_vec()).unwrap();
    tree.apply(&files(added));
    tree.apply(&files(&[&text]));
    assert_eq!(compile_and_run(17, &tree), Ok(printed), "{text}");
    (text, removed.join(", "))
}

/// What goes once `use` no longer stands in a class of `members`.
fn removed(head: &str, members: &str, used: &str) -> String {
    let text = format!(
        "{head} {{\n{members}\nvoid f() {{\nObject seen = {used};\nseen.hashCode();\n}}\n}}"
    );
    patched(&[&text], (&format!("seen = {used};"), "seen = this;"), &[]).1
}

#[test]
fn follows_a_chain_to_its_end_and_leaves_what_was_unused() {
    let before = "import java.math.BigDecimal;
import java.util.List;
import java.util.Set;

class Till {
    private static final BigDecimal RATE = new BigDecimal(\"2\");
    private static final int SPARE = 1;

    public static void main(String[] args) {
        int idle = 0;
        int net = 21;
        System.out.println(gross(net));
    }

    /** With tax. */
    private static int gross(int net) {
        return rate() * List.of(net).get(0);
    }

    private static int rate() {
        return RATE.intValue();
    }

    private static void old() {}
}
";
    let after = "import java.util.Set;

class Till {
    private static final int SPARE = 1;

    public static void main(String[] args) {
        int idle = 0;
        System.out.println(42);
    }

    private static void old() {}
}
";
    for newline in ["\n", "\r\n"] {
        let (text, removed) = patched(&[&before.replace('\n', newline)], ("gross(net)", "42"), &[]);
        assert_eq!(text, after.replace('\n', newline));
        assert_eq!(
            removed,
            "the private method `gross`, the private method `rate`, the private constant `RATE`, \
             the local variable `net`, the import of `BigDecimal`, the import of `List`"
        );
    }
}

#[test]
fn removes_imports_of_every_kind() {
    for (import, used, name) in [
        ("static java.lang.Math.max", "max(1, 2)", "max"),
        ("static java.lang.Math.*", "PI", "java.lang.Math.*"),
        ("java.util.*", "List.of()", "java.util.*"),
    ] {
        let head = format!("import java.io.*;\nimport {import};\nclass A");
        assert_eq!(removed(&head, "", used), format!("the import of `{name}`"));
    }
    for head in [
        "import java.util.List;\n/** Like a {@link List}. */\nclass A",
        "import java.util.List; // For old readers.\nclass A",
        "// burnish:ignore\nimport java.util.List;\nclass A",
    ] {
        assert_eq!(removed(head, "", "List.of()"), "", "{head}");
    }
}

#[test]
fn keeps_a_wildcard_that_supplies_a_class_of_the_patch() {
    let texts = [
        "import b.*;\nclass A { int n = Old.N; }",
        "package b; public class Old { public static int N; }",
    ];
    let added = ["package b; public class New { public static int N; }"];
    assert_eq!(patched(&texts, ("Old.N", "New.N"), &added).1, "");
    assert_eq!(patched(&texts, ("Old.N", "0"), &[]).1, "the import of `b.*`");
}

#[test]
fn removes_members_that_only_need_each_other() {
    let circle = "private int a() { return b(); }\nprivate int b() { return a(); }";
    assert_eq!(removed("class A", circle, "a()"), "the private methods `a` and `b`");
    let counted = "private int a, b;\nvoid g() {\na++;\nf();\n}";
    assert_eq!(removed("class A", counted, "a"), "the private field `a`");
    let overloads = "private int a(int n) { return n; }\nprivate int a() { return 1; }";
    assert_eq!(removed("class A", overloads, "a()"), "the private method `a`");
}

#[test]
fn keeps_members_that_something_else_may_need() {
    let method = "private int a() { return 1; }";
    for (head, members, used) in [
        ("class A", "private int a() {\n// Why.\nreturn 1;\n}", "a()"),
        ("class A", &format!("// Why.\n{method}"), "a()"),
        ("class A", &format!("{method}\nprivate int dead() {{ return a(); }}"), "a()"),
        ("/** See {@link #a}. */\nclass A", method, "a()"),
        ("@SuppressWarnings(\"unused\") class A", method, "a()"),
        ("class A", &format!("@interface Hook {{}}\n@Hook {method}"), "a()"),
        (
            "class A",
            &format!(
                "{method}\nObject m() throws Exception {{ return A.class.getDeclaredMethod(\"a\"); }}"
            ),
            "a()",
        ),
        ("class A implements java.io.Serializable", "private int a;", "a"),
        ("class A", "@interface Inject {}\n@Inject private Runnable a;", "a"),
        ("class A", "private final String a;\nA(String a) {\nthis.a = a;\nf();\n}", "a"),
        ("class A", "private static final Object A = System.setProperty(\"a\", \"b\");", "A"),
    ] {
        assert_eq!(removed(head, members, used), "", "{members}");
    }
}

#[test]
fn removes_only_locals_whose_value_nobody_misses() {
    let without_use = |declaration: &str| {
        let text = format!(
            "class A {{\nint n; Integer boxed;\nint f() {{\n{declaration}\nreturn a;\n}}\n}}"
        );
        patched(&[&text], ("return a;", "return 0;"), &[]).1
    };
    assert_eq!(
        without_use("int b = n, a = b + 1;"),
        "the local variable `a`, the local variable `b`"
    );
    assert_eq!(without_use("int b = n++, a = b;"), "the local variable `a`");
    for kept in [
        "int a = f();",
        "int a = boxed;",
        "int a = 1 / n;",
        "int a = n; // Why.",
        "// Why.\nint a = n;",
    ] {
        assert_eq!(without_use(kept), "", "{kept}");
    }
}

#[test]
fn an_unused_local_stays_when_a_patch_moves_it() {
    let text = "class A { void f() { int idle = 0; f(); } }";
    assert_eq!(patched(&[text], ("f() {", "f() { g(); } private void g() {"), &[]).1, "");
}
