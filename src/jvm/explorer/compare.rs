//! Runs two versions of a module on the same generated inputs. `docs/proofs.md` describes it.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::GRACE;
use super::server::Server;
use crate::finding::Patch;
use crate::jvm::layout::{copy_tree, remove};
use crate::jvm::{JvmError, Workbench, runner};
use crate::toolchain::project_code::Trust;

const LEAST_TIME: Duration = Duration::from_secs(20);
const TIME_PER_METHOD: Duration = Duration::from_secs(4);
const MOST_TIME: Duration = Duration::from_mins(3);
/// Each comparison leaves classes behind.
const COMPARISONS_PER_JVM: usize = 40;

/// A method whose code differs between the versions, with its changed lines in each.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub(crate) struct Change {
    /// A binary name.
    pub class: String,
    /// With its descriptor.
    pub method: String,
    pub old_lines: BTreeSet<usize>,
    pub new_lines: BTreeSet<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Inputs {
    Any,
    /// Plain words and numbers, on which even a fix must keep the results.
    Ordinary,
}

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Answer {
    /// On that many inputs, which between them reach every changed line.
    Agree {
        inputs: usize,
    },
    /// `part` is where, such as `result.total`. All are plain text.
    Differ {
        input: String,
        part: String,
        before: String,
        after: String,
    },
    /// They agree so far, but no input reaches a line of the change with that index.
    Unreached {
        change: usize,
        line: usize,
        is_old: bool,
        /// The line is reached, but not each of its branches.
        is_partly: bool,
    },
    Failed {
        why: String,
    },
}

/// The JVM of the module that was compared last.
pub(in crate::jvm) struct Comparer {
    module: usize,
    server: Server,
    uses: usize,
}

impl Workbench {
    /// Both patches must compile. Afterwards the current tree is the new one.
    pub(crate) fn compare(
        &mut self,
        module: usize,
        [old, new]: [&Patch; 2],
        changes: &[Change],
        inputs: Inputs,
    ) -> Result<Answer, JvmError> {
        let kept = self.comparer.take();
        let mut comparer =
            match kept.filter(|it| it.module == module && it.uses < COMPARISONS_PER_JVM) {
                Some(comparer) => comparer,
                None => self.new_comparer(module)?,
            };
        self.compile(old)?.map_err(JvmError::Failed)?;
        let copies = self.copy_classes(&comparer.server.stand.production)?;
        self.compile(new)?.map_err(JvmError::Failed)?;
        let found = comparer.ask(&copies, changes, inputs)?;
        self.comparer = Some(comparer);
        Ok(found)
    }

    fn new_comparer(&self, module: usize) -> Result<Comparer, JvmError> {
        let mut launcher = self.launcher.clone();
        launcher.trust = Trust::Generated;
        let stand = runner::stand(&launcher, &self.layout, module)?;
        let server = Server::new(launcher, stand, "burnish.compare.CompareServer");
        Ok(Comparer { module, server, uses: 0 })
    }

    fn copy_classes(&self, folders: &[PathBuf]) -> Result<Vec<PathBuf>, JvmError> {
        let place = self.layout.shared.join("compared");
        remove(&place)?;
        let copy = |(number, folder): (usize, &PathBuf)| {
            let copy = place.join(number.to_string());
            copy_tree(folder, &copy, |_| true)?;
            Ok(copy)
        };
        folders.iter().enumerate().map(copy).collect()
    }
}

impl Comparer {
    fn ask(
        &mut self,
        old_folders: &[PathBuf],
        changes: &[Change],
        inputs: Inputs,
    ) -> Result<Answer, JvmError> {
        let methods = u32::try_from(changes.len()).unwrap_or(u32::MAX);
        let time = TIME_PER_METHOD.saturating_mul(methods).clamp(LEAST_TIME, MOST_TIME);
        let texts = |folders: &[PathBuf]| -> Vec<String> {
            folders.iter().map(|it| it.to_string_lossy().into_owned()).collect()
        };
        let request = json!({
            "old": texts(old_folders),
            "new": texts(&self.server.stand.production),
            "tests": texts(&self.server.stand.tests),
            "changes": changes,
            "inputs": inputs,
            "millis": time.as_millis(),
        });
        self.uses += 1;
        let reply = self.server.ask(&request, time.saturating_add(GRACE))?;
        let line = |text: String| self.server.line(&text);
        Ok(match reply {
            Ok(Answer::Differ { input, part, before, after }) => Answer::Differ {
                input: self.server.long_line(&input),
                part: line(part),
                before: line(before),
                after: line(after),
            },
            Ok(Answer::Failed { why }) | Err(why) => Answer::Failed { why: line(why) },
            Ok(other) => other,
        })
    }
}
