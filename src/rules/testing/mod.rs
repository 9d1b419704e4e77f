//! The harness for rules: it compiles both sides of every case with the real `javac`, and checks
//! that a second run changes nothing.

mod engine;
mod reference;
mod resolution;

use std::process::Command;
use std::{fs, str};

use super::{ALL, Engine, Rule};
use crate::config::{Config, JavaLevel, Profile};
use crate::finding::Snapshot;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SUBJECT: &str = "Subject.java";

/// Code before and after a rule. Members are wrapped in a class that imports `java.util.*`;
/// code with an `import` or `package` of its own is a whole file.
pub(super) struct Case {
    before: String,
    after: String,
    others: Vec<(String, String)>,
    level: u16,
    profile: Profile,
}

pub(super) fn rewrites(before: &str, after: &str) -> Case {
    let is_file = before.contains("import ") || before.contains("package ");
    let [before, after] = [before, after].map(|code| match is_file {
        true => code.to_owned(),
        false => format!("import java.util.*;\nclass Subject {{\n{code}\n}}\n"),
    });
    Case { before, after, others: Vec::new(), level: 17, profile: Profile::Full }
}

pub(super) fn leaves(code: &str) -> Case {
    rewrites(code, code)
}

impl Case {
    /// Adds another file to the project, which the rule must leave alone.
    pub(super) fn beside(mut self, path: &str, code: &str) -> Self {
        self.others.push((path.to_owned(), code.to_owned()));
        self
    }

    pub(super) fn at_level(self, level: u16) -> Self {
        Self { level, ..self }
    }

    pub(super) fn considerate(self) -> Self {
        Self { profile: Profile::Considerate, ..self }
    }

    fn tree(&self, subject: &str) -> Snapshot {
        let package = subject.strip_prefix("package ").and_then(|rest| rest.split_once(';'));
        let folder = package.map_or(String::new(), |(name, _)| format!("{name}/"));
        let others = self.others.iter().map(|(path, code)| (path.clone(), code.as_bytes()));
        others.chain([(format!("{folder}{SUBJECT}"), subject.as_bytes())]).collect()
    }

    fn engine(&self, rule: &Rule) -> Engine {
        let config = Config {
            profile: self.profile,
            java: Some(JavaLevel(self.level)),
            ..Config::default()
        };
        let mut engine = Engine::new(&config, Default::default());
        engine.passes.retain(|pass| pass.rule.name == rule.name);
        engine
    }
}

/// Checks `cases` and the example in the rule's documentation, with one JVM for all.
#[track_caller]
pub(super) fn assert_rule(rule: &Rule, cases: &[Case]) {
    assert!(ALL.iter().any(|listed| listed.name == rule.name), "the rule is not listed");
    let example = reference::example(rule);
    let mut trees = Vec::new();
    for case in cases.iter().chain([&example]) {
        let engine = case.engine(rule);
        let (before, after) = (case.tree(&case.before), case.tree(&case.after));
        assert_eq!(engine.unread(&before), [], "{}", case.before);
        let mut rewritten = before.clone();
        rewritten.apply(&engine.settle(&before, &|_| true).patch);
        assert_eq!(texts(&rewritten), texts(&after), "from:\n{}", case.before);
        assert_eq!(engine.settle(&after, &|_| true).findings, [], "a second run found more");
        trees.extend((before != after).then_some((case.level, after)));
        trees.push((case.level, before));
    }
    assert_compile(&trees);
}

fn texts(tree: &Snapshot) -> Vec<&str> {
    tree.files().map(|(_, bytes)| str::from_utf8(bytes).unwrap()).collect()
}

#[track_caller]
fn assert_compile(trees: &[(u16, Snapshot)]) {
    let scratch = tempfile::tempdir().unwrap();
    let mut java = Command::new("java");
    java.args(["-XX:TieredStopAtLevel=1", &format!("{ROOT}/tests/java/CompileEach.java")]);
    for (index, (level, tree)) in trees.iter().enumerate() {
        let folder = scratch.path().join(index.to_string());
        for (path, bytes) in tree.files() {
            fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
            fs::write(folder.join(path), bytes).unwrap();
        }
        // Newer JDKs no longer compile for anything older.
        java.arg(level.max(&8).to_string()).arg(folder);
    }
    let output = java.output().expect("a JDK is on the PATH");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}
