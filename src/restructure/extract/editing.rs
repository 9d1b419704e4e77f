//! The edits that move the chosen pieces out of a method.

use super::choice::Chosen;
use super::names;
use crate::restructure::metrics::Measure;
use crate::restructure::prelude::*;
use crate::restructure::region::{Plan, Region};

const WHY: &str = "A long method is easier to read as a few named steps. The statements moved as \
    they were and run in the same order. Every local that they read is passed in, and the one that \
    is needed afterwards is returned. A private call passes no proxy, so they stay in the same \
    transaction and hold the same locks. Stack traces gain a frame.";

pub(super) fn change<'a>(
    file: &File<'a>,
    member: Node<'a>,
    mut chosen: Chosen<'_, 'a>,
) -> Result<Change, Declined> {
    chosen.sort_by_key(|(piece, _)| piece.region.first.number());
    // Overloads stay together, and so do constructors.
    let overloads = std::iter::successors(Some(member), |it| {
        it.next().filter(|next| next.kind() == member.kind() && next.name() == member.name())
    });
    let anchor = overloads.last().unwrap_or(member);
    let (mut edits, mut imports) = (unused_declarations(file, &chosen), Vec::new());
    for (piece, name) in &chosen {
        let (region, heading) = with_comments(file, piece.region.clone(), name);
        let plan = Plan { heading, ..Plan::private(&region, name) };
        let method = region.method(file, &plan).map_err(Declined::Unable)?;
        let mut call = region.call(file, name, &[]).map_err(Declined::Unable)?;
        let comment = region.leading_comments(file).filter(|_| !plan.heading.is_empty());
        call.range.start = comment.map_or(call.range.start, |it| it.start);
        edits.extend([call, method.after(file, anchor)]);
        imports.extend(method.imports);
    }
    edits.sort_by_key(|it| (it.range.start, it.range.end));

    let unreadable = || Declined::Unable("The change can't be saved as Java.".to_owned());
    let edited = file.source().with(&edits).ok_or_else(unreadable)?;
    let mut all = edited.root().descendants();
    let shorter = all.find(|it| it.start() == member.start() && it.kind() == member.kind());
    let shorter = shorter.ok_or_else(unreadable)?;
    let figures = [Measure::Length, Measure::Complexity]
        .map(|it| it.figure(it.of(file.source(), member), it.of(&edited, shorter)));
    let what = match chosen.as_slice() {
        [(_, only)] => only.clone(),
        all => format!("{} methods", all.len()),
    };
    let mut change = Change::new(WHY, figures.into()).editing(file, edits);
    change.title = Some(format!("Extract {what} from {}", super::subject(member)));
    change.files.values_mut().for_each(|it| it.imports.clone_from(&imports));
    Ok(change)
}

/// A comment that the name repeats heads the new method, and one for a tool moves with its
/// statement. Any other stays, since it describes the call as well, or numbers a step.
fn with_comments<'a>(file: &File<'a>, region: Region<'a>, name: &str) -> (Region<'a>, Vec<String>) {
    let comments = region.leading_comments(file).and_then(|it| file.source().text().get(it));
    match comments {
        Some(text) if text.contains("noinspection") => {
            (region.with_leading_comments(file), Vec::new())
        }
        Some(text)
            if !text.contains(|it: char| it.is_ascii_digit())
                && names::from_comment(file, &region).as_deref() == Some(name) =>
        {
            let indent = file.source().indent_at(region.first.start());
            let lines =
                text.lines().map(|it| it.strip_prefix(indent).unwrap_or(it).trim_end().to_owned());
            (region, lines.collect())
        }
        _ => (region, Vec::new()),
    }
}

/// Removes `T local = null;` where only the new methods use the local, and declare their own.
fn unused_declarations<'a>(file: &File<'a>, chosen: &Chosen<'_, 'a>) -> Vec<Edit> {
    let regions = || chosen.iter().map(|(piece, _)| &piece.region);
    let mut declarators: Vec<Node<'a>> =
        regions().flat_map(|it| &it.scratch).map(|it| it.declaration).collect();
    declarators.sort_by_key(|it| it.number());
    declarators.dedup();
    let removal = |declarator: Node<'a>| {
        let statement = declarator.parent()?.of(Kind::LocalVariableDeclaration)?;
        let is_passed = regions().any(|it| {
            it.contains(declarator)
                || it.inputs.iter().chain(&it.output).any(|it| it.declaration == declarator)
        });
        let is_unused = !is_passed
            && statement.role().is_none()
            && statement.all(Role::Declarator).count() == 1
            && declarator.get(Role::Value).is_none_or(|it| it.kind().is_literal())
            && layout::comments_beside(file.unit, statement.range()).is_empty()
            && file
                .references(declarator)?
                .iter()
                .all(|used| regions().any(|it| it.contains(*used)));
        layout::own_lines(file.source(), statement.range()).filter(|_| is_unused).map(Edit::delete)
    };
    layout::close_gaps(file.source(), declarators.into_iter().filter_map(removal).collect())
}
