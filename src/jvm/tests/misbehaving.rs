//! A bad test costs its own verdict and no other.

use std::path::Path;
use std::time::Duration;

use super::project::{Project, default_jdk, run, unit};

/// Each class's name, and the body of its one test.
const TESTS: [(&str, &str); 12] = [
    (
        "Calm",
        r#"assert System.getProperty("left") == null && !"tr".equals(Locale.getDefault().getLanguage());
           assert !"Asia/Kathmandu".equals(TimeZone.getDefault().getID()) && System.in.read() == -1;
           System.out.println("calm"); assert !System.out.checkError();
           for (Thread it : Thread.getAllStackTraces().keySet()) assert !it.getName().equals("leak");
           assert getClass().getResource("/a/Unloaded.class") != null;"#,
    ),
    ("Unloaded", ""),
    (
        "Untidy",
        r#"System.setProperty("left", "over"); Locale.setDefault(Locale.forLanguageTag("tr"));
           TimeZone.setDefault(TimeZone.getTimeZone("Asia/Kathmandu")); System.out.close();
           new FileOutputStream(FileDescriptor.out).write("\"flooded\"\n".getBytes());
           assert new FileInputStream(FileDescriptor.in).read() == -1;
           Thread.currentThread().interrupt();"#,
    ),
    ("Hangs", "while (true) { try { Thread.sleep(1000); } catch (InterruptedException e) {} }"),
    ("Exits", "System.exit(0);"),
    (
        "Crashes",
        r#"String self = java.lang.management.ManagementFactory.getRuntimeMXBean().getName().split("@")[0];
           new ProcessBuilder("sh", "-c", "kill -9 " + self).start(); Thread.sleep(600000);"#,
    ),
    ("Floods", "while (true) System.out.write(new byte[1 << 16]);"),
    ("Hoards", "List<byte[]> all = new ArrayList<>(); while (true) all.add(new byte[1 << 20]);"),
    ("Leaks", r#"new Timer("leak").schedule(new TimerTask() { public void run() {} }, 600000);"#),
    // A logger outlives a unit, as a library's cache would.
    (
        "Kept",
        r#"java.util.logging.Logger root = java.util.logging.Logger.getLogger("");
           if (root.getFilter() == null) root.setFilter(record -> true);
           assert root.getFilter().isLoggable(null);"#,
    ),
    // JUnit looks this class up through its own loader.
    ("NeedsOneLoader", r#"org.junit.Test.class.getClassLoader().loadClass("a.Calm");"#),
    ("Recurses", "test();"),
];

#[test]
fn misbehaviour_costs_one_verdict() {
    misbehaviour_costs_one_verdict_on(&default_jdk());
}

pub(super) fn misbehaviour_costs_one_verdict_on(jdk: &Path) {
    let files = TESTS.map(|(name, body)| {
        let text = format!(
            "package a; import java.io.*; import java.util.*;
             public class {name} {{ @org.junit.Test public void test() throws Exception {{ {body} }} }}"
        );
        (format!("test/a/{name}.java"), text)
    });
    let files: Vec<(&str, &str)> = files.iter().map(|(path, text)| (&**path, &**text)).collect();
    let mut project = Project::new(jdk, &["junit:junit:4.13.2"], &files).module("", |_| {});
    project.model.modules[0].test_runs[0].jvm_arguments.push("-Xmx64m".into());
    let mut bench = project.open().unwrap();

    let hung = bench.run(&unit(&bench, "a.Hangs"), Duration::from_secs(3), false).unwrap();
    assert!(hung.failures[0].ends_with("had not finished after 3.0 s"), "{:?}", hung.failures);
    for (class, failure) in [
        ("a.Untidy", None),
        ("a.Leaks", None),
        ("a.Exits", Some("ended the JVM (exit status: 0")),
        ("a.Crashes", Some("ended the JVM")),
        ("a.Floods", Some("printed without end")),
        ("a.Hoards", Some("OutOfMemoryError")),
        ("a.Recurses", Some("java.lang.StackOverflowError")),
        ("a.NeedsOneLoader", Some("ClassNotFoundException")),
    ] {
        let failures = run(&mut bench, class).failures;
        let expected = failure.map(|it| format!("`{class}.test`: {it}"));
        assert_eq!(failures.len(), expected.iter().count(), "{class}: {failures:?}");
        assert!(expected.is_none_or(|it| failures[0].starts_with(&it)), "{failures:?}");

        let calm = run(&mut bench, "a.Calm");
        assert_eq!((calm.failures, calm.passed["a.Calm"]), (vec![], 1), "after {class}");
        let used: Vec<&str> = calm.reach.classes.keys().map(|id| &*id.name).collect();
        assert_eq!(used, ["a.Calm", "a.Unloaded"]);
    }

    bench.isolate(&unit(&bench, "a.NeedsOneLoader"));
    assert_eq!(run(&mut bench, "a.NeedsOneLoader").passed["a.NeedsOneLoader"], 1);

    assert_eq!(run(&mut bench, "a.Kept").passed["a.Kept"], 1);
    bench.compile(&project.patch(&[("test/a/Kept.java", "-> true", "-> false")])).unwrap().unwrap();
    assert_eq!(run(&mut bench, "a.Kept").failures.len(), 1, "the old class answered");
}
