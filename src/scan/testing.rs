//! Tries a rule's triage and fix without Semgrep: `«code»` marks what its pattern matches.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::rule::Declined;
use super::triage::{self, Seen, Sighting};
use super::{Scanner, catalogue, fixer};
use crate::config::Config;
use crate::finding::Snapshot;
use crate::java::{Cache, File, Setting, in_pool};
use crate::rules::{compile_and_run, path_of};
use crate::toolchain::semgrep::Semgrep;

/// With real Semgrep, and the default configuration.
pub(super) fn scanner() -> Scanner {
    let default = || Path::new(env!("CARGO_MANIFEST_DIR")).join("target/tmp/data");
    let data = std::env::var_os("BURNISH_TEST_DATA_DIR").map_or_else(default, PathBuf::from);
    Scanner::new(Semgrep::install(&data).unwrap(), &Config::default(), Setting::default())
}

pub(super) struct Case {
    rule: &'static str,
    level: u16,
    path: String,
    tree: Snapshot,
    mark: std::ops::Range<usize>,
}

impl Case {
    /// `marked` is a whole file with one mark, at Java 17.
    pub(super) fn new(rule: &'static str, marked: &str) -> Self {
        let start = marked.find('«').expect("it has a mark");
        let end = marked.find('»').expect("the mark ends") - '«'.len_utf8();
        let text = marked.replacen('«', "", 1).replacen('»', "", 1);
        let (path, tree) = (path_of(&text), Snapshot::default());
        Self { rule, level: 17, path, tree, mark: start..end }.beside(&text)
    }

    /// Adds a file, such as a helper or the outline of a library's class.
    pub(super) fn beside(mut self, text: &str) -> Self {
        self.tree.apply(&[(path_of(text), Arc::from(text.as_bytes()))].into());
        self
    }

    pub(super) fn at_level(self, level: u16) -> Self {
        Self { level, ..self }
    }

    /// `None` if triage takes the match for unrelated.
    pub(super) fn seen(&self) -> Option<Seen> {
        self.ask(|_, sighting| sighting.map(|it| it.seen))
    }

    /// The patched text, which must compile.
    #[track_caller]
    pub(super) fn fixed(&self) -> String {
        self.fixed_and_run().0
    }

    /// Also what its `main` prints, if it has one.
    #[track_caller]
    pub(super) fn fixed_and_run(&self) -> (String, String) {
        let bytes = self.fix().unwrap_or_else(|it| panic!("declined: {}", it.reason));
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let mut tree = self.tree.clone();
        tree.apply(&[(self.path.clone(), bytes)].into());
        let printed = compile_and_run(self.level, &tree);
        (text.clone(), printed.unwrap_or_else(|errors| panic!("{errors}\n{text}")))
    }

    #[track_caller]
    pub(super) fn declined(&self) -> Declined {
        self.fix().map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).unwrap_err()
    }

    fn fix(&self) -> Result<Arc<[u8]>, Declined> {
        self.ask(|file, sighting| {
            let Sighting { rule, spot, seen } = sighting.expect("triage passes it");
            assert!(seen.is_flaw(), "{seen:?}");
            Ok(fixer::apply(rule.fix.expect("the rule has a fix"), file, spot)?.0)
        })
    }

    fn ask<T: Send>(
        &self,
        question: impl for<'a> FnOnce(&File<'a>, Option<Sighting<'a>>) -> T + Send,
    ) -> T {
        let project = Cache::default().project_of(&self.tree, self.level, &Setting::default());
        let home = project.homes().iter().find(|it| *it.path == self.path).expect("it parses");
        let rule = catalogue::named(self.rule).expect("there is such a rule");
        in_pool(|| {
            let file = File::new(&project, home);
            let matched = file.source().root().covering(self.mark.clone());
            question(&file, triage::sight(&file, rule, matched, false))
        })
    }
}
