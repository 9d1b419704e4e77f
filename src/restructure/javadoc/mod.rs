//! `javadoc`: mends tags that contradict a signature, and writes the comments that are missing.

mod comment;
mod exceptions;
mod faults;
mod missing;
mod parameters;
mod repetition;
mod style;
mod tags;
#[cfg(test)]
mod tests;
mod undocumented;
mod words;
mod writing;

use super::prelude::*;

const TAGS: &str = "javadoc-tags";
const MISSING: &str = "missing-javadoc";

pub(super) struct Javadoc;

impl Craft for Javadoc {
    fn stage(&self) -> Stage {
        Stage::Javadoc
    }

    fn rules(&self) -> &'static [&'static str] {
        &[TAGS, MISSING]
    }

    fn find(&self, scene: &Scene<'_>, file: &File<'_>) -> Vec<Candidate> {
        tags::candidate(file).into_iter().chain(missing::candidate(scene, file)).collect()
    }

    fn change(
        &self,
        _: &Scene<'_>,
        file: &File<'_>,
        candidate: &Candidate,
        advice: Option<&Advice>,
    ) -> Result<Change, Declined> {
        if candidate.rule == TAGS { tags::change(file) } else { missing::change(file, advice) }
    }
}

/// The top-level type that stands for the file, so that a file costs one review comment.
fn main_type<'a>(file: &File<'a>) -> Option<Node<'a>> {
    let mut types = file.source().root().parts().filter(|it| it.kind().is_type_declaration());
    types.clone().find(|it| it.has_modifier("public")).or_else(|| types.next())
}

/// What `count` finds in the file once it has `edits`.
fn count_after(
    file: &File<'_>,
    edits: &[Edit],
    count: impl Fn(&File<'_>) -> usize,
) -> Result<usize, Declined> {
    let mut edits = edits.to_vec();
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let unsaved = || Declined::Unable("The comments can't be saved in this file.".to_owned());
    let unit = crate::java::Unit::new(file.source().with(&edits).ok_or_else(unsaved)?);
    let home = file.home.revised(unit.into());
    Ok(count(&File::new(file.project, &home)))
}

/// The first few, and how many more there are.
fn some_of(all: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    const SHOWN: usize = 4;
    let more = all.len().saturating_sub(SHOWN);
    let shown = all.take(SHOWN).collect::<Vec<_>>().join(separator);
    if more == 0 { shown } else { format!("{shown}{separator}and {more} more") }
}
