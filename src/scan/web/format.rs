//! Outside text in a format.

use super::helper::{NOTHING_TO_WRAP, in_order};
use super::origins::holds;
use super::pieces::{self, Piece, Through, are_adjacent};
use super::sink::{NO_SINK, Sink, if_sink, may_be_text};
use crate::finding::Severity;
use crate::java::syntax::{Kind, Node};
use crate::java::{Edit, File};
use crate::scan::flow::Danger;
use crate::scan::rule::{Declined, Repair, Rule, Spot};

pub(super) const RULE: Rule = Rule {
    name: "format-string-injection",
    cwe: 134,
    severity: Severity::Low,
    title: "Pass outside text to a format as an argument",
    evidence: "reads outside text as a format",
    why: "A `%` in this text makes the call throw, print its other arguments, or pad its result \
          until memory runs out. As an argument, the text is printed as it is.",
    danger: Some(Danger::Code),
    triage: Some(|file, spot| {
        if_sink(spot, |sink| {
            let has_locale =
                sink.arguments.first().is_some_and(|it| file.has_type(*it, "java.util.Locale"));
            sink.index == usize::from(has_locale)
                && may_be_text(file, spot.value)
                && sink.seems_on(file, FORMATTERS, &["getwriter"])
        })
    }),
    fix: Some(fix),
    keeps_results: true,
};

const FORMATTERS: &[&str] = &[
    "java.lang.String",
    "java.io.PrintStream",
    "java.io.PrintWriter",
    "java.io.Console",
    "java.util.Formatter",
];

const MEANT: Declined = Declined::unsure(
    "The text may hold placeholders that are meant to be filled. Use a fixed format, and pass the \
     outside text as an argument.",
);
const ENTANGLED: Declined = Declined::unsure(
    "The format numbers its arguments, or they would be worked out in another order. Put `%s` \
     where the outside text is, and pass it as an argument.",
);

fn fix<'a>(file: &File<'a>, spot: Spot<'a>) -> Result<Repair, Declined> {
    let sink = Sink::of(spot).ok_or(NO_SINK)?;
    let (format, given) =
        sink.arguments.get(sink.index..).and_then(<[_]>::split_first).ok_or(NO_SINK)?;
    let pieces = pieces::of(file, *format, Through::Nothing);
    let is_array = |node: Node<'a>| file.type_of(node).is_some_and(|it| it.element().is_some());
    let is_nested =
        format.descendants().any(|it| it.name().is_some_and(|it| it.starts_with("format")));
    if is_nested || given.iter().any(|it| is_array(*it)) {
        return Err(MEANT);
    }
    let (mut edits, mut filled) = (Vec::new(), 0);
    for (index, piece) in pieces.iter().enumerate() {
        if let Some(text) = &piece.text {
            filled += placeholders(text).ok_or(ENTANGLED)?;
            continue;
        }
        if holds(file, piece.node, '%') == Some(true) || is_array(piece.node) {
            return Err(MEANT);
        }
        let passed = given.get(..filled).ok_or(MEANT)?;
        let is_still = |node: &Node<'a>| node.is(Kind::Identifier) || node.kind().is_literal();
        let only_reads = |node: &Node<'a>| {
            !node
                .descendants()
                .any(|it| matches!(it.kind(), Kind::AssignmentExpression | Kind::UpdateExpression))
        };
        let is_local = piece.node.is(Kind::Identifier) && file.local(piece.node).is_some();
        if !(passed.iter().all(is_still) || is_local && passed.iter().all(only_reads)) {
            return Err(ENTANGLED);
        }
        edits.push(placeholder(file, &pieces, index));
        let end = passed.last().unwrap_or(format).end();
        edits.push(Edit::insert(end, format!(", {}", piece.node.text())));
    }
    if filled != given.len() {
        return Err(MEANT);
    }
    if edits.is_empty() {
        return Err(NOTHING_TO_WRAP);
    }
    Ok(in_order(edits).into())
}

/// How many arguments `format` takes, if it takes them in order.
fn placeholders(format: &str) -> Option<usize> {
    let (mut rest, mut count) = (format, 0);
    while let Some((_, after)) = rest.split_once('%') {
        let end = after.find(|it: char| it.is_ascii_alphabetic() || it == '%')?;
        let (specifier, after) = after.split_at(end + 1);
        if specifier.contains(['$', '<']) {
            return None;
        }
        count += usize::from(!specifier.ends_with(['%', 'n']));
        rest = after;
    }
    Some(count)
}

/// Puts `%s` for a piece, inside the literals that stand beside it on its line.
fn placeholder(file: &File<'_>, pieces: &[Piece<'_>], index: usize) -> Edit {
    let (value, source) = (&pieces[index], file.source());
    let joins = |left: &Piece<'_>, right: &Piece<'_>| {
        are_adjacent(file, left, right)
            && source.line_of(left.node.end()) == source.line_of(right.node.start())
    };
    let before = index.checked_sub(1).and_then(|it| pieces.get(it));
    let before = before.filter(|it| it.is_plain_literal() && joins(it, value));
    let after = pieces.get(index + 1).filter(|it| it.is_plain_literal() && joins(value, it));
    let (start, open) = before.map_or((value.node.start(), "\""), |it| (it.node.end() - 1, ""));
    let (end, close) = after.map_or((value.node.end(), "\""), |it| (it.node.start() + 1, ""));
    Edit::replace(start..end, format!("{open}%s{close}"))
}
