//! Has javac's doclint read the comments of some files of the current tree.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::json;

use super::{Compiler, first, requests};
use crate::jvm::child::Launcher;
use crate::jvm::layout::Layout;
use crate::jvm::{JvmError, Workbench};

#[derive(Debug, Default, Deserialize)]
pub(crate) struct Linted {
    /// Of the groups reference, syntax, html and accessibility.
    pub flaws: Vec<DocProblem>,
    /// Of the group missing.
    pub gaps: Vec<DocProblem>,
    /// Every documentation comment, as javac reads it.
    pub comments: BTreeSet<String>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct DocProblem {
    pub path: String,
    pub line: usize,
    pub message: String,
    /// The declaration that it is about, such as `Cart.add(Item)`, and the comment of that.
    pub place: String,
    pub comment: Option<String>,
}

impl Workbench {
    /// The last `compile` must have succeeded. The inner error says why doclint could not be run.
    pub(crate) fn doclint(&mut self, paths: &[&str]) -> Result<Result<Linted, String>, JvmError> {
        self.compiler.doclint(&self.launcher, &self.layout, paths)
    }
}

impl Compiler {
    fn doclint(
        &mut self,
        launcher: &Launcher,
        layout: &Layout,
        paths: &[&str],
    ) -> Result<Result<Linted, String>, JvmError> {
        if let Some(path) = paths.iter().find(|it| !self.output.sources.contains_key(**it)) {
            return Ok(Err(format!("the build doesn't compile {path}")));
        }
        let mut all = Linted::default();
        for (index, slot) in layout.slots.iter().enumerate() {
            let copies = paths.iter().map(|path| layout.tree().join(path));
            let own = copies.filter(|copy| self.sources.belongs(layout, index, copy));
            let own: Vec<String> = own.map(|copy| requests::text(&copy)).collect();
            if own.is_empty() {
                continue;
            }
            let request = json!({ "id": index.to_string(), "doclint": true, "sources": own });
            let reply = self.ask::<Linted>(launcher, layout, slot, &request);
            self.lost |= reply.is_err();
            let part = match reply? {
                Ok(part) => part,
                Err(reasons) => return Ok(Err(first(reasons))),
            };
            all.flaws.extend(part.flaws);
            all.gaps.extend(part.gaps);
            all.comments.extend(part.comments);
        }
        for problem in all.flaws.iter_mut().chain(&mut all.gaps) {
            problem.path = self.sources.name(layout, &problem.path).unwrap_or_default();
            problem.message = launcher.line(&problem.message, 200);
        }
        Ok(Ok(all))
    }
}
