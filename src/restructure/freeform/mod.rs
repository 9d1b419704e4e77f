//! Puts methods that a model wrote in place of the old ones, and nowhere else.

mod splice;
#[cfg(test)]
mod tests;
mod vocabulary;

use super::metrics::Measure;
use super::prelude::*;
use super::question::Brief;
use crate::java::Source;

/// Whatever is wrong with `code` is `BadAdvice`, in words for the model.
pub(super) fn change(file: &File<'_>, brief: &Brief, code: &str) -> Result<Change, Declined> {
    let old: Option<Vec<Node<'_>>> =
        brief.members.iter().map(|it| member_named(file, it)).collect();
    let old = old.ok_or_else(|| Declined::Unable("The method is gone.".to_owned()))?;
    let answer = splice::parse(code).map_err(Declined::BadAdvice)?;
    let methods = splice::Methods::of(file, &old, &answer).map_err(Declined::BadAdvice)?;
    let new: Vec<Node<'_>> = methods.all().collect();
    vocabulary::check(file, &old, &new, &methods.added).map_err(Declined::BadAdvice)?;

    let worst = |measure: Measure, source: &Source, nodes: &[Node<'_>]| {
        nodes.iter().map(|it| measure.of(source, *it)).max().unwrap_or(0)
    };
    let figure = |measure: Measure| {
        measure.figure(worst(measure, file.source(), &old), worst(measure, &answer, &new))
    };
    let (aim, complexity) = (figure(brief.measure), figure(Measure::Complexity));
    if aim.after >= aim.before {
        return Err(Declined::BadAdvice(format!("It is no simpler: {aim}.")));
    }
    if complexity.after > complexity.before {
        return Err(Declined::BadAdvice(format!("It is harder to follow: {complexity}.")));
    }
    let mut figures = vec![aim, complexity];
    figures.dedup();
    Ok(Change::new(brief.why, figures).editing(file, methods.edits(file, &answer)))
}
