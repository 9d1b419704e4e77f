//! The proof `identical`: the compiler makes the same of both trees, and has hidden nothing.

use super::Version;
use crate::java::{Source, Tokens};
use crate::jvm::facts::SourceFacts;

pub(super) fn holds(old: &Version<'_>, new: &Version<'_>) -> bool {
    let (before, after) = (old.output, new.output);
    before.resources == after.resources
        && before.classes.keys().eq(after.classes.keys())
        && before.classes.values().zip(after.classes.values()).all(|(a, b)| a.whole == b.whole)
        && new
            .tree
            .changes_since(old.tree)
            .keys()
            .all(|path| hides_nothing(path, old, new) == Some(true))
}

/// `None` for a file that is new, wasn't compiled or can't be parsed.
fn hides_nothing(path: &str, old: &Version<'_>, new: &Version<'_>) -> Option<bool> {
    let (old_facts, new_facts) = (old.output.sources.get(path)?, new.output.sources.get(path)?);
    let times = |facts: &SourceFacts, annotation| {
        facts.annotations.iter().filter(|it| *it == annotation).count()
    };
    let keeps_annotations = old_facts.annotations == new_facts.annotations
        || old_facts.annotations.iter().all(|it| times(new_facts, it) >= times(old_facts, it));
    if old_facts.maybe_dead.is_empty() && new_facts.maybe_dead.is_empty() {
        return Some(keeps_annotations);
    }

    let (old_source, new_source) =
        (Source::parse(old.tree.get(path)?).ok()?, Source::parse(new.tree.get(path)?).ok()?);
    let (old_tokens, new_tokens) = (Tokens::of(&old_source), Tokens::of(&new_source));
    let is_dead =
        |facts: &SourceFacts, line| facts.maybe_dead.iter().any(|lines| lines.contains(&line));
    let touches_dead_code =
        old_tokens.diff(&new_tokens).changes().any(|(mut removed, mut added)| {
            removed.any(|token| is_dead(old_facts, old_tokens.line(token)))
                || added.any(|token| is_dead(new_facts, new_tokens.line(token)))
        });
    Some(keeps_annotations && !touches_dead_code)
}
