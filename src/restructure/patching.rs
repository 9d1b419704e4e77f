//! Makes a patch of a change, and holds it to what every restructuring promises.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::change::FileChange;
use super::prelude::{Change, Declined, Scene};
use super::sanitize;
use crate::finding::{Patch, Snapshot};
use crate::java::{Home, Project, Source, Unit};

pub(super) struct Patched {
    pub patch: Patch,
    /// What `sanitize` removed, such as "the import of `List`".
    pub removed: Vec<String>,
}

/// `project` is that of `tree`.
pub(super) fn patch_of(
    scene: &Scene<'_>,
    tree: &Snapshot,
    project: &Project,
    change: &Change,
) -> Result<Patched, Declined> {
    let unable = |reason: String| Declined::Unable(reason);
    match change.figures.first() {
        Some(aim) if aim.after < aim.before => {}
        Some(aim) => return Err(unable(format!("The change would be no gain: {aim}."))),
        None => return Err(unable("The change has no figure to improve.".to_owned())),
    }
    let mut paths = change.files.keys().chain(change.new_files.keys());
    if let Some(path) = paths.find(|path| !(scene.may_edit)(path)) {
        return Err(Declined::Harmful(format!("It would change {path}, which this run may not.")));
    }
    let unsaved = |path: &str| unable(format!("The change can't be saved as Java in {path}."));
    let mut versions: Vec<(Option<&Home>, &str, Source)> = Vec::new();
    for (path, edits) in &change.files {
        let home = project.homes().iter().find(|it| *it.path == **path);
        let Some(home) = home.filter(|it| !it.is_test() && !it.is_generated()) else {
            return Err(Declined::Harmful(format!("{path} is a test or is generated.")));
        };
        versions.push((Some(home), path, edited(&home.unit, edits).ok_or_else(|| unsaved(path))?));
    }
    for (path, text) in &change.new_files {
        if tree.get(path).is_some() {
            return Err(unable(format!("There is a file {path} already.")));
        }
        let source = Source::parse(&text.as_bytes().into()).map_err(|_| unsaved(path))?;
        versions.push((None, path, source));
    }
    if !change.rewrites_comments {
        let old = versions.iter().filter_map(|(home, ..)| Some(&(*home)?.unit.source));
        if let Some(comment) = lost_comment(old, versions.iter().map(|(.., source)| source)) {
            return Err(unable(format!("The change would lose the comment \"{comment}\".")));
        }
    }
    let mut patched = Patched { patch: Patch::new(), removed: Vec::new() };
    for (home, path, source) in versions {
        let bytes = match home {
            Some(home) => sanitize::without_orphans(project, home, source, &mut patched.removed),
            None => Arc::clone(source.bytes()),
        };
        patched.patch.insert(path.to_owned(), bytes);
    }
    Ok(patched)
}

fn edited(unit: &Unit, change: &FileChange) -> Option<Source> {
    let mut edits = change.edits.clone();
    edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
    let mut unit = Unit::new(unit.source.with(&edits)?);
    for name in &change.imports {
        if let Some(edit) = unit.importing(name) {
            unit = Unit::new(unit.source.with(&[edit])?);
        }
    }
    Some(unit.source)
}

/// By their words, since a comment may be indented anew or become a method's Javadoc. Copies that
/// become one need stay only once.
fn lost_comment<'a>(
    old: impl Iterator<Item = &'a Source>,
    new: impl Iterator<Item = &'a Source>,
) -> Option<String> {
    let comments = |source: &'a Source| {
        let all = source.comments_in(0..source.text().len()).iter();
        all.map(|range| {
            let words = source.text()[range.clone()].split(|it: char| !it.is_alphanumeric());
            let words: Vec<&str> = words.filter(|it| !it.is_empty()).collect();
            (words.join(" ").to_lowercase(), words)
        })
    };
    let kept: BTreeMap<String, _> = new.flat_map(comments).collect();
    let is_kept = |gist: &str| kept.contains_key(gist) || kept.keys().any(|it| it.contains(gist));
    let (_, words) = old.flat_map(comments).find(|(gist, _)| !gist.is_empty() && !is_kept(gist))?;
    Some(words.into_iter().take(12).collect::<Vec<_>>().join(" "))
}
