//! Holds a patch's Javadoc to javac's doclint.

use super::Trial;
use crate::finding::Snapshot;
use crate::verify::CheckError;

impl Trial<'_> {
    /// The first problem that `new` has in its changed files and `old` hadn't, as a sentence. It is
    /// also a problem if doclint could not be run.
    pub(crate) fn new_doc_problem(
        &self,
        old: &Snapshot,
        new: &Snapshot,
    ) -> Result<Option<String>, CheckError> {
        let answer = self.with_warm(|warm| warm.new_doc_problem(old, new))?;
        let answer = answer.unwrap_or_else(|| Err("only the warm JVM can run it".to_owned()));
        Ok(answer.unwrap_or_else(|why| {
            Some(format!("Doclint could not check the comments: {}.", why.trim_end_matches('.')))
        }))
    }
}
