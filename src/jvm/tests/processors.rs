//! Lombok, other annotation processors, generated sources and `module-info.java`.

use std::fs;
use std::path::Path;

use super::compiling::differing;
use super::project::{Project, default_jdk, jars, run};
use crate::jvm::facts::ClassId;

/// Writes a class and a resource that list every class with `@Deprecated`.
const INDEXER: &str = r#"package p;
    import java.io.*; import java.util.*;
    import javax.annotation.processing.*; import javax.lang.model.element.*;
    @SupportedAnnotationTypes("java.lang.Deprecated")
    public class Indexer extends AbstractProcessor {
        public javax.lang.model.SourceVersion getSupportedSourceVersion() { return javax.lang.model.SourceVersion.latest(); }
        public boolean process(Set<? extends TypeElement> types, RoundEnvironment round) {
            Set<String> names = new TreeSet<>();
            round.getElementsAnnotatedWith(Deprecated.class).forEach(it -> names.add(it.toString()));
            if (names.isEmpty()) return false;
            Filer filer = processingEnv.getFiler();
            try (Writer source = filer.createSourceFile("a.Index").openWriter();
                 Writer list = filer.createResource(javax.tools.StandardLocation.CLASS_OUTPUT, "", "index.txt").openWriter()) {
                source.write("package a; class Index { static final String ALL = \"" + names + "\"; }");
                list.write(names.toString());
            } catch (IOException e) { throw new UncheckedIOException(e); }
            return false;
        }
    }"#;
const ITEM: &str = "package a;
    @Deprecated @lombok.Getter class Item {
        int price = 2;
        @lombok.SneakyThrows int twice() { return 2 * price(); }
    }";
const ITEM_TEST: &str = r#"package a;
    public class ItemTest {
        @org.junit.Test public void test() throws Exception {
            org.junit.Assert.assertEquals(4, new Item().twice());
            org.junit.Assert.assertEquals(Index.ALL, new java.util.Scanner(getClass().getResourceAsStream("/index.txt")).nextLine());
        }
    }"#;

#[test]
fn processors_give_what_a_full_compilation_would() {
    processors_give_what_a_full_compilation_would_on(&default_jdk());
}

pub(super) fn processors_give_what_a_full_compilation_would_on(jdk: &Path) {
    let (indexer, item, user) =
        ("tool/main/p/Indexer.java", "app/main/a/Item.java", "app/main/a/User.java");
    let files = [
        (indexer, INDEXER),
        ("tool/target/main/META-INF/services/javax.annotation.processing.Processor", "p.Indexer"),
        ("lombok.config", "lombok.accessors.fluent = true"),
        (item, ITEM),
        (
            user,
            "package a;\nclass User { String all() { return Index.ALL + new Item().price() + Made.ONE; } }",
        ),
        ("app/target/plugin/a/Made.java", "package a; class Made { static final int ONE = 1; }"),
        ("app/test/a/ItemTest.java", ITEM_TEST),
    ];
    let lombok = "org.projectlombok:lombok:1.18.42";
    let project = Project::new(jdk, &["junit:junit:4.13.2", lombok], &files);
    let top = project.model.top.clone();
    let project = project.module("tool", |it| it.options.push("-proc:none".into()));
    let project = project.module("app", |it| {
        it.processor_path = [vec![top.join("tool/target/main")], jars(&[lombok])].concat();
        it.sources.extend((!it.is_test).then(|| top.join("app/target/plugin/a/Made.java")));
    });
    let mut bench = project.open().unwrap();
    let before = bench.output();
    let source =
        |name: &str| before.classes[&ClassId { module: 1, name: name.into() }].source.clone();
    assert_eq!(["a.Item", "a.Index", "a.Made"].map(source), [Some(item.into()), None, None]);
    assert_eq!(Vec::from_iter(before.resources.keys()), [&(1, "index.txt".to_owned())]);
    assert!(before.sources[item].annotations.contains(&"Item: @lombok.Getter()".to_owned()));
    assert_eq!(before.sources.len(), 4);

    // Each edit, the classes that it changes, whether the resource changes, and failing tests.
    for (edit, classes, resource, failures) in [
        ((item, "2 * price", "3 * price"), "a.Item", false, 1),
        ((user, "class", "@Deprecated class"), "a.Index a.ItemTest a.User", true, 0),
        ((indexer, "it.toString()", "it + \"!\""), "p.Indexer a.Index a.ItemTest a.User", true, 0),
        ((user, "class", "/** Uses. */ class"), "", false, 0),
    ] {
        let after = bench.compile(&project.patch(&[edit])).unwrap().unwrap();
        let mut expected: Vec<&str> = classes.split_whitespace().collect();
        expected.sort();
        assert_eq!(differing(&before, &after), expected, "{edit:?}");
        assert_eq!(after.resources != before.resources, resource, "{edit:?}");
        assert_eq!(run(&mut bench, "a.ItemTest").failures.len(), failures, "{edit:?}");
    }
    let ungot = project.patch(&[(item, "@lombok.Getter", ""), (item, "price()", "price")]);
    let error = bench.compile(&ungot).unwrap().unwrap_err();
    assert!(error.starts_with("app/main/a/User.java:2: cannot find symbol"), "{error}");
    assert_eq!(bench.compile(&project.patch(&[])).unwrap().unwrap().classes, before.classes);
    assert_eq!(fs::read_to_string(top.join("app/target/main/index.txt")).unwrap(), "[a.Item]");
}

#[test]
fn modules_keep_their_rules() {
    modules_keep_their_rules_on(&default_jdk());
}

pub(super) fn modules_keep_their_rules_on(jdk: &Path) {
    let (info, rate, bill) =
        ("core/main/module-info.java", "core/main/a/Rate.java", "app/main/b/Bill.java");
    let test = "app/test/b/BillTest.java";
    let files = [
        (info, "module core { exports a; }"),
        (rate, "package a; public class Rate { public static final int TAX = 2; }"),
        ("app/main/module-info.java", "module app { requires core; }"),
        (bill, "package b; class Bill { static int total() { return a.Rate.TAX + Fee.get(); } }"),
        ("app/main/b/Fee.java", "package b; class Fee { static int get() { return 1; } }"),
        ("app/test/b/Sums.java", "package b; class Sums { static int expected() { return 3; } }"),
        (
            test,
            "package b; public class BillTest { @org.junit.Test public void test() { assert Bill.total() == Sums.expected(); } }",
        ),
    ];
    let project = Project::new(jdk, &["junit:junit:4.13.2"], &files);
    let top = project.model.top.clone();
    let project =
        project.module("core", |it| it.options.extend(["--release", "17"].map(String::from)));
    // As Maven does it.
    let project = project.module("app", |it| {
        (it.module_path, it.class_path) = it.class_path.iter().cloned().partition(|it| it.is_dir());
        if it.is_test {
            let patch = format!("app={0}/app/target/main:{0}/app/test:", top.display());
            let options = ["--patch-module", &patch, "--add-reads", "app=ALL-UNNAMED"];
            it.options.extend(options.map(String::from));
        }
    });
    let mut bench = project.open().unwrap();
    let before = bench.output();
    assert_eq!(run(&mut bench, "b.BillTest").passed["b.BillTest"], 1);

    for (edit, class) in [((test, "==", "<"), "b.BillTest"), ((bill, "+", "-"), "b.Bill")] {
        let after = bench.compile(&project.patch(&[edit])).unwrap().unwrap();
        assert_eq!(differing(&before, &after), [class]);
        assert_eq!(run(&mut bench, "b.BillTest").failures.len(), 1);
    }
    let mut compile = |edit| bench.compile(&project.patch(&[edit])).unwrap();
    assert_eq!(differing(&before, &compile((rate, "2", "3")).unwrap()), ["a.Rate", "b.Bill"]);
    for edit in [(info, "exports a;", ""), (bill, "Fee.get()", "java.sql.Types.BIT")] {
        let error = compile(edit).unwrap_err();
        assert!(
            error.starts_with("app/main/b/Bill.java:1: package ") && error.contains("not visible"),
            "{error}"
        );
    }
}
