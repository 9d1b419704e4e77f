//! Keeps restructurings away from code that is marked to be left alone.

use std::ops::Range;
use std::sync::Arc;

use crate::java::{Source, Tokens};
use crate::restructure::prelude::*;
use crate::rules::{Called, is_ignored};

pub(super) fn covers(file: &File<'_>, stage: Stage, candidate: &Candidate) -> bool {
    let declaration = candidate.declaration(file);
    let start = declaration.get(Role::Name).unwrap_or(declaration).start();
    forbids(file, stage, candidate.rule, std::iter::once(start..start))
}

pub(super) fn forbids(
    file: &File<'_>,
    stage: Stage,
    rule: &str,
    places: impl Iterator<Item = Range<usize>> + Clone,
) -> bool {
    is_ignored(file, Called { rule, stage, also: aliases(stage) }, places)
}

/// Where `old` loses or gains tokens, so that a marked line may still be indented anew. `None` if
/// only comments change.
pub(super) fn changed_code(old: &Source, new: &Arc<[u8]>) -> Option<Vec<Range<usize>>> {
    let new = Source::parse(new).ok()?;
    let (old, new) = (Tokens::of(old), Tokens::of(&new));
    let diff = old.diff(&new);
    let place = |(gone, _): (Range<usize>, Range<usize>)| {
        let start = old.nodes.get(gone.start)?.start();
        Some(start..old.nodes.get(gone)?.last().map_or(start, |it| it.end()))
    };
    Some(diff.changes().filter_map(place).collect::<Vec<_>>()).filter(|it| !it.is_empty())
}

/// What other tools call the same complaint.
fn aliases(stage: Stage) -> &'static [&'static str] {
    match stage {
        Stage::GuardClauses => {
            &["pmd:AvoidDeeplyNestedIfStmts", "checkstyle:NestedIfDepth", "sonar:S134"]
        }
        Stage::MethodExtract => {
            &["pmd:NcssCount", "pmd:ExcessiveMethodLength", "checkstyle:MethodLength", "sonar:S138"]
        }
        Stage::FlowRefactor => &["pmd:CognitiveComplexity", "sonar:S3776"],
        Stage::DryCheck => &["idea:DuplicatedCode", "pmd:CPD-START"],
        Stage::Javadoc => &["javadoc", "checkstyle:MissingJavadocMethod", "sonar:S1176"],
        _ => &[],
    }
}
