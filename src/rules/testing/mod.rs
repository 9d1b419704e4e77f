//! The harness for rules. It compiles both sides of every case with the real `javac`, runs them
//! if they have a `main`, and checks that a second run changes nothing.

mod batches;
mod engine;
mod ignores;
mod javac;
mod marked;
mod reference;
mod resolution;

pub(crate) use javac::{compile_and_run, path_of};

use std::sync::Arc;

use super::{Engine, Rule};
use crate::config::{Config, JavaLevel, Profile};
use crate::finding::{Effect, Snapshot};
use crate::java::Setting;
pub(super) use marked::turns;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SUBJECT: &str = "Subject.java";

/// Code before and after a rule. Members are wrapped in a class that imports `java.util.*`;
/// code with an `import` or `package` of its own is a whole file.
pub(super) struct Case {
    before: String,
    after: String,
    others: Vec<(String, String)>,
    /// Compiled with the case, but hidden from the rule.
    hidden: Vec<(String, String)>,
    resource: String,
    settings: String,
    level: Option<u16>,
    profile: Profile,
    printed: Option<[String; 2]>,
}

pub(super) fn rewrites(before: &str, after: &str) -> Case {
    let is_file = before.contains("import ") || before.contains("package ");
    let [before, after] = [before, after].map(|code| match is_file {
        true => code.to_owned(),
        false => format!("import java.util.*;\nclass Subject {{\n{code}\n}}\n"),
    });
    Case {
        before,
        after,
        others: Vec::new(),
        hidden: Vec::new(),
        resource: String::new(),
        settings: String::new(),
        level: None,
        profile: Profile::Full,
        printed: None,
    }
}

pub(super) fn leaves(code: &str) -> Case {
    rewrites(code, code)
}

/// Members in which `body` is that of a lambda, and would make an overload ambiguous as a call.
pub(super) fn overloaded(parameters: &str, body: &str) -> String {
    format!(
        "void on(java.util.function.Consumer<Object> c) {{}} \
         void on(java.util.function.Predicate<Object> p) {{}} \
         void f({parameters}) {{ on(event -> {body}); }}"
    )
}

impl Case {
    /// Adds another file to the project, which the rule must leave alone.
    pub(super) fn beside(mut self, path: &str, code: &str) -> Self {
        self.others.push((path.to_owned(), code.to_owned()));
        self
    }

    /// Adds a file that only the compiler sees, as it would a library's class.
    pub(super) fn with_unknown(mut self, path: &str, code: &str) -> Self {
        self.hidden.push((path.to_owned(), code.to_owned()));
        self
    }

    /// The text of an XML file or the like.
    pub(super) fn with_resource(self, text: &str) -> Self {
        Self { resource: text.to_owned(), ..self }
    }

    /// Lines of the rule's table under `rules.settings`.
    pub(super) fn with_settings(self, lines: &str) -> Self {
        Self { settings: lines.to_owned(), ..self }
    }

    pub(super) fn at_level(self, level: u16) -> Self {
        Self { level: Some(level), ..self }
    }

    pub(super) fn considerate(self) -> Self {
        Self { profile: Profile::Considerate, ..self }
    }

    /// What `main` prints on each side. Without this, the two must print the same.
    pub(super) fn printing(self, before: &str, after: &str) -> Self {
        Self { printed: Some([before, after].map(str::to_owned)), ..self }
    }

    fn tree(&self, subject: &str, more: &[(String, String)]) -> Snapshot {
        let package = subject.strip_prefix("package ").and_then(|rest| rest.split_once(';'));
        let folder = package.map_or(String::new(), |(name, _)| format!("{name}/"));
        let others =
            self.others.iter().chain(more).map(|(path, code)| (path.clone(), code.as_bytes()));
        others.chain([(format!("{folder}{SUBJECT}"), subject.as_bytes())]).collect()
    }

    fn check(&self, rule: &'static Rule) -> Result<(), String> {
        let level = self.level.unwrap_or(rule.since.max(17));
        let rules =
            format!("behaviour_changes = true\n[settings.{}]\n{}", rule.name, self.settings);
        let rules = toml::from_str(&rules).unwrap();
        let config = Config {
            profile: self.profile,
            java: Some(JavaLevel(level)),
            rules,
            ..Config::default()
        };
        let resource_words =
            Arc::new(crate::java::syntax::words(&self.resource).map(Box::from).collect());
        let engine = Engine::with(
            &config,
            Setting { resource_words, ..Setting::default() },
            [rule].into_iter(),
        );

        let compile = |code| javac::compile_and_run(level, &self.tree(code, &self.hidden));
        let printed =
            compile(&self.before).map_err(|errors| format!("it doesn't compile:\n{errors}"))?;
        let (before, after) = (self.tree(&self.before, &[]), self.tree(&self.after, &[]));
        if let Some(file) = engine.unread(&before).first() {
            return Err(format!("it can't be read: {}", file.reason));
        }
        let mut rewritten = before.clone();
        rewritten.apply(&engine.settle(&before, &|_| true).patch);
        if rewritten != after {
            let text = |tree: &Snapshot| {
                tree.files()
                    .map(|(_, bytes)| String::from_utf8_lossy(bytes).into_owned())
                    .collect::<String>()
            };
            return Err(format!("it became:\n{}\ninstead of:\n{}", text(&rewritten), text(&after)));
        }
        if !engine.settle(&after, &|_| true).findings.is_empty() {
            return Err("a second run found more".to_owned());
        }
        if before == after {
            return Ok(());
        }
        let printed = [
            printed,
            compile(&self.after)
                .map_err(|errors| format!("the result doesn't compile:\n{errors}"))?,
        ];
        let may_differ = rule.effect == Effect::ChangesBehaviour;
        match &self.printed {
            Some(expected) if *expected == printed && (may_differ || printed[0] == printed[1]) => {
                Ok(())
            }
            None if printed[0] == printed[1] => Ok(()),
            _ => Err(format!("before and after, it printed {printed:?}")),
        }
    }
}

/// Checks `cases` and the example in the rule's documentation, and reports all that fail.
#[track_caller]
pub(super) fn assert_rule(rule: &Rule, cases: &[Case]) {
    let rule = super::all().find(|listed| listed.name == rule.name).expect("the rule is listed");
    let example = reference::example(rule);
    let failures = cases.iter().chain([&example]).filter_map(|case| {
        case.check(rule)
            .err()
            .map(|fault| format!("---- In this case:\n{}\n{fault}\n", case.before))
    });
    let failures: String = failures.collect();
    assert!(failures.is_empty(), "{failures}");
}
