//! Keeps restructurings away from code that is marked to be left alone.

use std::ops::Range;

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
