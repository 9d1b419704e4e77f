//! The proof `tested`: passing tests run every changed line, and ran every deleted one.
//!
//! Tests run on the base and on the branch's final tree, and a patch lies somewhere between. So
//! its old tokens are followed back to the one, and its new tokens on to the other.

use crate::java::syntax::{Kind, Node};
use std::collections::BTreeSet;

use super::headers::{Headers, is_utility_class};
use super::witness::{Ran, Witness};
use super::{Observed, Version};
use crate::finding::Snapshot;
use crate::java::{Source, Tokens};
use crate::jvm::facts::{ClassId, Method, Output};

type Lines<'a> = BTreeSet<(&'a str, usize)>;

/// The test classes that run the change, or else the first gap, as a sentence.
pub(super) fn holds(
    old: &Version<'_>,
    new: &Version<'_>,
    base: &Observed<'_>,
    last: &Observed<'_>,
) -> Result<BTreeSet<String>, String> {
    let mut tests = BTreeSet::new();
    let (mut old_lines, mut new_lines) = (Lines::new(), Lines::new());
    let mut utilities = BTreeSet::new();
    let patch = new.tree.changes_since(old.tree);
    for path in patch.keys() {
        let (old_source, new_source) = (parse(old.tree, path)?, parse(new.tree, path)?);
        let (old_tokens, new_tokens) = (Tokens::of(&old_source), Tokens::of(&new_source));
        let (removed, added) = changed_tokens(&old_tokens, &new_tokens);
        old_lines.extend(removed.iter().map(|at| (path.as_str(), old_tokens.line(*at))));
        new_lines.extend(added.iter().map(|at| (path.as_str(), new_tokens.line(*at))));

        let (old_headers, new_headers) = (Headers::of(&old_source), Headers::of(&new_source));
        let removed = old_headers.settle(&old_tokens, removed, &new_headers, false);
        let mut added = new_headers.settle(&new_tokens, added, &old_headers, true);
        if old.tree.get(path).is_none() && is_utility_class(&new_source) {
            added.retain(|at| new_tokens.nodes[*at].enclosing(Kind::MethodDeclaration).is_some());
            utilities.insert(path.as_str());
        }
        tests.extend(witnesses(path, &new_tokens, &added, last, "runs")?);
        tests.extend(witnesses(path, &old_tokens, &removed, base, "ran the old")?);
    }
    let unrun = unrun_method(old.output, new.output, last, [&old_lines, &new_lines], &utilities);
    match unrun.or_else(|| unrun_deleted_method(old.output, new.output, base)) {
        Some(method) => Err(format!("No test runs all that changed in `{method}`.")),
        None if tests.is_empty() => Err("The change has no line that runs.".to_owned()),
        None => Ok(tests),
    }
}

pub(super) fn parse(tree: &Snapshot, path: &str) -> Result<Source, String> {
    let bytes = tree.get(path).cloned().unwrap_or_default();
    Source::parse(&bytes).map_err(|cause| format!("`{path}` can't be compared: {cause}."))
}

/// A line that only loses tokens has changed too, so a token that stays stands for it.
pub(super) fn changed_tokens(
    old: &Tokens<'_>,
    new: &Tokens<'_>,
) -> (BTreeSet<usize>, BTreeSet<usize>) {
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
        wholly_covered: observed.wholly_covered(path),
    };
    let followed: BTreeSet<usize> = changed.iter().flat_map(|at| diff.follow(*at)).collect();
    let starts: BTreeSet<usize> = followed.iter().map(|at| there.nodes[*at].start()).collect();
    let is_changed = |node: Node<'_>| starts.contains(&node.start());

    let file = path.rsplit('/').next().unwrap_or(path);
    let mut lines = BTreeSet::new();
    for &at in changed {
        let place = format!("`{file}:{}`", tokens.line(at));
        // Where another patch moved this code, the diff may lead to the header of a new member.
        let is_code = |node: Node<'_>| node.enclosing(Kind::Block).is_some();
        // A token that another patch put in or took out goes by the rest of its line.
        let is_beside = |other: &usize| tokens.line(*other) == tokens.line(at);
        let stand_ins: Vec<usize> = match diff.follow(at).is_empty() {
            true => {
                (0..at).rev().take_while(is_beside).chain((at..).take_while(is_beside)).collect()
            }
            false => vec![at],
        };
        let counterparts = stand_ins.into_iter().flat_map(|it| diff.follow(it));
        let counterparts =
            counterparts.filter(|it| !is_code(tokens.nodes[at]) || is_code(there.nodes[*it]));
        match counterparts.map(|at| witness.ran(at, &is_changed)).max().unwrap_or(Ran::No) {
            Ran::Moot => {}
            Ran::Yes => lines.extend(diff.follow(at).map(|at| there.line(at))),
            Ran::No => return Err(format!("No test {verb} {place}.")),
            Ran::Never => return Err(format!("The change at {place} is no code that runs.")),
        }
    }
    Ok(observed.tests_at(path, &lines))
}

/// Bytecode can change where no line did, as when an import or an overload rebinds a call. Then
/// the whole method must have run. `edited` are the old and the new lines that changed.
fn unrun_method(
    old: &Output,
    new: &Output,
    last: &Observed<'_>,
    edited: [&Lines<'_>; 2],
    utilities: &BTreeSet<&str>,
) -> Option<String> {
    let can_run = |source, name: &str| !(utilities.contains(source) && name.starts_with("<init>"));
    methods(new).filter(|(_, source, name, _)| can_run(*source, name)).find_map(
        |(id, source, name, method)| {
            let before = find(old, id, name);
            let holds_edit = |method: &Method, lines: &Lines<'_>| {
                let span = method.lines.first().zip(method.lines.last());
                span.is_some_and(|(first, last)| {
                    lines.range((source, *first)..=(source, *last)).next().is_some()
                })
            };
            let is_explained = || {
                holds_edit(method, edited[1]) || before.is_some_and(|it| holds_edit(it, edited[0]))
            };
            let ran_whole = || {
                find(last.version.output, id, name)
                    .is_some_and(|it| it.lines.is_subset(&last.wholly_covered(source)))
            };
            let is_sound = before.is_some_and(|it| it.digest == method.digest)
                || (last.entered(id, name) && (is_explained() || ran_whole()));
            (!is_sound).then(|| shown(id, name))
        },
    )
}

/// An empty one has no line to tell, but may override one that does something.
fn unrun_deleted_method(old: &Output, new: &Output, base: &Observed<'_>) -> Option<String> {
    let mut deleted = methods(old).filter(|(id, _, name, _)| find(new, id, name).is_none());
    deleted.find(|(id, _, name, _)| !base.entered(id, name)).map(|(id, _, name, _)| shown(id, name))
}

/// Those with code in the repository, each with its class and source file.
fn methods(output: &Output) -> impl Iterator<Item = (&ClassId, &str, &str, &Method)> {
    let classes =
        output.classes.iter().filter_map(|(id, class)| Some((id, class.source.as_deref()?, class)));
    let all = classes.flat_map(|(id, source, class)| {
        class.methods.iter().map(move |(name, it)| (id, source, name.as_str(), it))
    });
    all.filter(|(.., method)| !method.lines.is_empty())
}

fn find<'a>(output: &'a Output, class: &ClassId, name: &str) -> Option<&'a Method> {
    output.classes.get(class)?.methods.get(name)
}

fn shown(class: &ClassId, method: &str) -> String {
    format!("{}.{}", class.name, method.split('(').next().unwrap_or(method))
}
