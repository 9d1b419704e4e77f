//! What the model is told of a pending patch, and how it hands in a revision.

use std::sync::OnceLock;

use super::Pending;
use super::bounds::Bounds;
use crate::finding::Patch;
use crate::java::syntax::Kind;
use crate::java::{Source, in_pool};
use crate::model::edits::{self, Edits, Replacement};
use crate::model::{Data, Lines, NoArguments, ReadSourceCode, Repository, Tool, tokens};

const MOST_FILES_LISTED: usize = 30;
const MOST_FILES_SHOWN: usize = 3;
/// A result that is too long for the window is withheld whole.
const MOST_TOKENS_OF_CODE: u32 = 3_000;

#[derive(Clone, Copy)]
pub(super) struct Case<'a> {
    pub repository: &'a Repository,
    pub pending: &'a Pending<'a>,
    pub wish: &'a str,
}

impl<'a> Case<'a> {
    /// The patch's Java sources that the branch still has.
    pub(super) fn editable(&self) -> Vec<&'a str> {
        let mut paths = self.pending.paths(self.wish);
        paths.retain(|path| self.repository.home(path).is_some());
        paths
    }

    fn bounds(&self, path: &'a str) -> Option<Bounds<'a>> {
        Bounds::of(self.pending.delta, path, &self.repository.home(path)?.unit.source)
    }

    /// The imports, and the members that may change.
    fn code_of(&self, path: &'a str) -> Vec<Data> {
        let Some(home) = self.repository.home(path) else { return Vec::new() };
        let source = &home.unit.source;
        let head = source
            .root()
            .parts()
            .filter(|it| matches!(it.kind(), Kind::PackageDeclaration | Kind::ImportDeclaration));
        let head: Vec<_> = head.map(|it| source.line_of(it.start())).collect();
        let head = head.first().zip(head.last()).map(|(first, last)| *first..=*last);
        let members = in_pool(|| self.bounds(path).map(|it| it.stretches())).unwrap_or_default();
        let head = head.filter(|head| !members.iter().any(|it| it.contains(head.start())));
        let read = head.into_iter().chain(members).filter_map(|lines| {
            let (start_line, end_line) = (Some(*lines.start()), Some(*lines.end()));
            ReadSourceCode(self.repository)
                .call(Lines { path: path.to_owned(), start_line, end_line })
                .ok()
        });
        read.flatten().collect()
    }

    fn fit(&self, mut edits: Vec<Replacement>) -> Result<Patch, String> {
        let editable = self.editable();
        for (edit, number) in edits.iter_mut().zip(1..) {
            edit.path = edit.path.trim().trim_start_matches("./").to_owned();
            if !editable.contains(&edit.path.as_str()) {
                return Err(format!(
                    "Edit {number} is not to a Java source of the pending patch, such as {}.",
                    editable.first().unwrap_or(&"")
                ));
            }
        }
        let (patch, _) = edits::apply(&self.repository.files, &edits)?;
        if patch.is_empty() {
            return Err("The edits leave the code as it was.".to_owned());
        }
        for (path, bytes) in editable.into_iter().filter_map(|path| Some((path, patch.get(path)?)))
        {
            let (bounds, revised) = (self.bounds(path).zip(Source::parse(bytes).ok()))
                .ok_or_else(|| format!("{path} can't be read as Java, so it can't be revised."))?;
            bounds.check(&revised, !self.pending.note.changes_behaviour)?;
        }
        Ok(patch)
    }
}

pub(super) struct FindingDetail<'a>(pub Case<'a>);

impl Tool for FindingDetail<'_> {
    const NAME: &'static str = "get_finding_detail";
    const DESCRIPTION: &'static str =
        "Gives the pending patch's reason, evidence and proof, and the code that may be changed.";
    type Arguments = NoArguments;

    fn call(&self, _: NoArguments) -> Result<Vec<Data>, String> {
        let Self(case) = self;
        let editable = case.editable();
        let listed =
            editable.iter().take(MOST_FILES_LISTED).copied().collect::<Vec<_>>().join("\n");
        let release = case.repository.project.level;
        let scope = format!("Java release: {release}\nFiles that may be changed:\n{listed}");
        let mut spent = 0_u32;
        let code = editable.iter().take(MOST_FILES_SHOWN).flat_map(|path| case.code_of(path));
        let code = code.take_while(|data| {
            spent = spent.saturating_add(tokens::estimate(&data.text));
            spent <= MOST_TOKENS_OF_CODE
        });
        Ok([case.pending.finding(), Data::new("note", scope)].into_iter().chain(code).collect())
    }
}

pub(super) struct RevisePatch<'a> {
    pub case: Case<'a>,
    /// Edits that are within bounds. Nothing else is known of them yet.
    pub offered: &'a OnceLock<Patch>,
    /// Why the first edits that weren't were turned down.
    pub complaint: &'a OnceLock<String>,
}

impl Tool for RevisePatch<'_> {
    const NAME: &'static str = "revise_patch";
    const DESCRIPTION: &'static str = "Hands in the revision, as search-and-replace edits to the files as they are now, with the pending patch in them.";
    type Arguments = Edits;

    /// A complaint is no error, since the door would withhold that from a call with a marker.
    fn call(&self, Edits { edits }: Edits) -> Result<Vec<Data>, String> {
        Ok(vec![match in_pool(|| self.case.fit(edits)) {
            Ok(patch) => {
                self.offered.get_or_init(|| patch);
                Data::new("note", "The revision goes to the verifier.")
            }
            Err(problem) => {
                self.complaint.get_or_init(|| problem.clone());
                Data::new("problem", problem)
            }
        }])
    }
}
