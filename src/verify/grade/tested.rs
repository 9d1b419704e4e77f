//! The proof `tested`: passing tests run every changed line, and ran every deleted one.
//!
//! Tests run on the base and on the branch's final tree, and a patch lies somewhere between. So
//! its old tokens are followed back to the one, and its new tokens on to the other.

use std::collections::BTreeSet;

use super::witness::{Ran, Witness};
use super::{Observed, Version};
use crate::finding::Snapshot;
use crate::java::{Source, Tokens};
use crate::jvm::facts::{ClassId, Output};

/// The test classes that run the change, or else the first gap, as a sentence.
pub(super) fn holds(
    old: &Version<'_>,
    new: &Version<'_>,
    base: &Observed<'_>,
    last: &Observed<'_>,
) -> Result<BTreeSet<String>, String> {
    let mut tests = BTreeSet::new();
    let mut changes_imports = false;
    let mut changed_lines = BTreeSet::new();
    let patch = new.tree.changes_since(old.tree);
    for path in patch.keys() {
        let (old_source, new_source) = (parse(old.tree, path)?, parse(new.tree, path)?);
        let (old_tokens, new_tokens) = (Tokens::of(&old_source), Tokens::of(&new_source));
        let (removed, added) = changed_tokens(&old_tokens, &new_tokens);
        let is_import = |tokens: &Tokens<'_>, at: &usize| {
            crate::java::syntax::ancestors(tokens.nodes[*at])
                .any(|it| it.kind() == "import_declaration")
        };
        changes_imports |= removed.iter().any(|at| is_import(&old_tokens, at))
            || added.iter().any(|at| is_import(&new_tokens, at));
        changed_lines.extend(added.iter().map(|at| (path.as_str(), new_tokens.line(*at))));

        tests.extend(witnesses(path, &new_tokens, &added, last, "runs")?);
        tests.extend(witnesses(path, &old_tokens, &removed, base, "ran the old")?);
    }
    match unentered_method(old.output, new.output, last, |path, line| {
        changes_imports || changed_lines.contains(&(path, line))
    }) {
        Some(method) => Err(format!("No test runs `{method}`.")),
        None if tests.is_empty() => Err("The change has no line that runs.".to_owned()),
        None => Ok(tests),
    }
}

fn parse(tree: &Snapshot, path: &str) -> Result<Source, String> {
    let bytes = tree.get(path).cloned().unwrap_or_default();
    Source::parse(&bytes).map_err(|cause| format!("`{path}` can't be compared: {cause}."))
}

/// A line that only loses tokens has changed too, so a token that stays stands for it.
fn changed_tokens(old: &Tokens<'_>, new: &Tokens<'_>) -> (BTreeSet<usize>, BTreeSet<usize>) {
    let (mut removed, mut added) = (BTreeSet::new(), BTreeSet::new());
    for (gone, come) in old.diff(new).changes() {
        if come.is_empty() && gone.start > 0 && old.line(gone.start - 1) == old.line(gone.start) {
            added.extend(come.start.checked_sub(1));
        } else if come.is_empty() && old.line(gone.end) == old.line(gone.end.saturating_sub(1)) {
            added.extend(Some(come.start).filter(|at| *at < new.nodes.len()));
        }
        removed.extend(gone);
        added.extend(come);
    }
    (removed, added)
}

/// The test classes that ran `changed` of `tokens`, as far as `observed` shows.
fn witnesses(
    path: &str,
    tokens: &Tokens<'_>,
    changed: &BTreeSet<usize>,
    observed: &Observed<'_>,
    verb: &str,
) -> Result<BTreeSet<String>, String> {
    let source = parse(observed.version.tree, path)?;
    let there = Tokens::of(&source);
    let diff = tokens.diff(&there);
    let witness = Witness {
        tokens: &there,
        lines_with_code: observed.lines_with_code(path),
        covered: observed.covered(path),
    };
    let followed: BTreeSet<usize> = changed.iter().flat_map(|at| diff.follow(*at)).collect();
    let starts: BTreeSet<usize> = followed.iter().map(|at| there.nodes[*at].start_byte()).collect();
    let is_changed = |node: tree_sitter::Node<'_>| starts.contains(&node.start_byte());

    let file = path.rsplit('/').next().unwrap_or(path);
    let mut lines = BTreeSet::new();
    for &at in changed {
        let place = format!("`{file}:{}`", tokens.line(at));
        match diff.follow(at).map(|at| witness.ran(at, &is_changed)).max().unwrap_or(Ran::No) {
            Ran::Moot => {}
            Ran::Yes => lines.extend(diff.follow(at).map(|at| there.line(at))),
            Ran::No => return Err(format!("No test {verb} {place}.")),
            Ran::Never => return Err(format!("The change at {place} is no code that runs.")),
        }
    }
    Ok(observed.tests_at(path, &lines))
}

/// Lines can't show a lambda that shares one with its caller, or code that an import has changed.
fn unentered_method(
    old: &Output,
    new: &Output,
    last: &Observed<'_>,
    is_changed: impl Fn(&str, usize) -> bool,
) -> Option<String> {
    let digest = |id: &ClassId, name: &str| Some(&old.classes.get(id)?.methods.get(name)?.digest);
    new.classes.iter().find_map(|(id, class)| {
        let source = class.source.as_deref()?;
        let (name, _) = class.methods.iter().find(|(name, method)| {
            digest(id, name) != Some(&method.digest)
                && method.lines.iter().any(|line| is_changed(source, *line))
                && !last.entered(id, name)
        })?;
        Some(format!("{}.{}", id.name, name.split('(').next().unwrap_or(name)))
    })
}
