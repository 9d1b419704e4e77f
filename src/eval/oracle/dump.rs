//! Runs `tests/java/DumpFacts.java`, and reads what it prints.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use crate::toolchain::jdk::{Jdks, Needs};

pub(super) const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub(super) const RELEASE: u16 = 25;

/// By start, end and topic.
pub(super) type Facts<'a> = BTreeMap<(usize, usize, &'a str), &'a str>;

/// What was compiled together.
pub(super) struct Dump<'a> {
    pub top: &'a str,
    pub error: Option<&'a str>,
    /// By path, with the lines of its facts.
    pub files: Vec<(&'a str, &'a str)>,
}

/// The home of the JDK whose compiler's insides the dump is written for.
pub(super) fn jdk() -> Option<PathBuf> {
    let jdks = Jdks::installed();
    let found = jdks.fitting(Needs { oldest: RELEASE, newest: RELEASE });
    if found.is_none() {
        eprintln!("skipped the comparison with javac: it needs JDK {RELEASE}");
    }
    found.map(|jdk| jdk.home.clone())
}

pub(super) fn attribute(options: &[String], projects: &[PathBuf]) -> Option<String> {
    let exports = ["api", "code", "comp", "tree", "util"]
        .map(|it| format!("--add-exports=jdk.compiler/com.sun.tools.javac.{it}=ALL-UNNAMED"));
    let mut java = Command::new(jdk()?.join("bin/java"));
    java.args(["-Xss16m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]).args(exports);
    java.arg(format!("{ROOT}/tests/java/DumpFacts.java")).args(options).arg("--").args(projects);
    let output = java.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Some(String::from_utf8(output.stdout).unwrap())
}

pub(super) fn projects(printed: &str) -> impl Iterator<Item = Dump<'_>> {
    let all = printed.strip_prefix("project\t").unwrap().split("\nproject\t");
    all.map(|project| {
        let mut parts = project.split("\nfile\t").map(|it| it.split_once('\n').unwrap_or((it, "")));
        let (top, rest) = parts.next().unwrap();
        Dump { top, error: rest.strip_prefix("error\t"), files: parts.collect() }
    })
}

pub(super) fn facts(lines: &str) -> Facts<'_> {
    let all = lines.lines().map(|line| {
        let mut fields = line.splitn(4, '\t');
        let [start, end, topic, value] = std::array::from_fn(|_| fields.next().unwrap());
        ((start.parse().unwrap(), end.parse().unwrap(), topic), value)
    });
    all.collect()
}
