//! Writes the expressions of a query again, with placeholders and without their values.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cells::Cell;
use super::reading::{Query, format_parts};
use super::reasons::{LOSES_COMMENT, SHARED_TEXT, TANGLED};
use super::writes::{appended, summands};
use crate::java::File;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::rule::Declined;

/// A range of text, and what takes its place.
type Cut = (Range<usize>, String);

pub(super) struct Rewrite<'f, 'a> {
    file: &'f File<'a>,
    /// By number, the nodes that get another text, or none.
    changes: BTreeMap<u32, Option<String>>,
    /// What is left of the text may still need a formatter.
    has_specifiers: bool,
    /// How many characters follow each placeholder, at the least.
    pub slack: usize,
}

impl<'f, 'a> Rewrite<'f, 'a> {
    pub(super) fn new(
        file: &'f File<'a>,
        query: &Query<'a>,
        placeholders: &[(Range<usize>, String)],
    ) -> Result<Self, Declined> {
        let mut changes = BTreeMap::new();
        let mut cuts: BTreeMap<u32, (Node<'a>, Vec<Cut>)> = BTreeMap::new();
        for (range, placeholder) in placeholders {
            let touches = |at: usize| {
                query.cells.get(at).and_then(Cell::char).is_some_and(char::is_alphanumeric)
            };
            let space = |at: usize| if touches(at) { " " } else { "" };
            let mut text =
                format!("{}{placeholder}{}", space(range.start.wrapping_sub(1)), space(range.end));
            for cell in &query.cells[range.clone()] {
                let text = std::mem::take(&mut text);
                match (&cell.spelling, cell.value()) {
                    (Some((literal, place)), value) => {
                        changes.extend(value.map(|it| (it.number(), None)));
                        let cut = cuts.entry(literal.number()).or_insert((*literal, Vec::new()));
                        if cut.1.last().is_some_and(|(last, _)| last.end > place.start) {
                            return Err(TANGLED);
                        }
                        cut.1.push((place.clone(), text));
                    }
                    (None, Some(value)) if !is_format_argument(file, value) => {
                        changes.insert(
                            value.number(),
                            (!text.is_empty()).then(|| format!("\"{text}\"")),
                        );
                    }
                    (None, _) => return Err(SHARED_TEXT),
                }
            }
        }
        for (number, (literal, cuts)) in cuts {
            let mut text = splice(file, literal.range(), cuts);
            if literal.is(Kind::CharacterLiteral) {
                text = text.replace('\'', "\"");
            }
            changes.insert(number, (text != "\"\"").then_some(text));
        }
        let is_kept = |(at, _): &(usize, &Cell<'a>)| {
            !placeholders.iter().any(|(range, _)| range.contains(at))
        };
        let mut has_specifiers = false;
        for (_, cell) in query.cells.iter().enumerate().filter(is_kept) {
            let spelled =
                cell.spelling.as_ref().and_then(|(_, it)| file.source().text().get(it.clone()));
            // A numbered specifier would point at another argument.
            if cell.value().is_some() && spelled.is_some_and(|it| it.contains('$')) {
                return Err(TANGLED);
            }
            has_specifiers |=
                spelled.map_or(matches!(cell.char(), Some('%' | '\n')), |it| it.starts_with('%'));
        }
        let following = |end: usize| {
            query
                .cells
                .iter()
                .skip(end)
                .take_while(|it| it.char().is_some_and(|it| it != '\''))
                .count()
        };
        let slack = placeholders.iter().map(|(range, _)| following(range.end)).min().unwrap_or(0);
        Ok(Self { file, changes, has_specifiers, slack })
    }

    pub(super) fn touches(&self, node: Node<'a>) -> bool {
        self.changes.range(node.numbers()).next().is_some()
    }

    /// Whether it is, or is inside, a value that has left the text.
    pub(super) fn has_dropped(&self, node: Node<'a>) -> bool {
        std::iter::once(node)
            .chain(node.ancestors())
            .any(|it| self.changes.contains_key(&it.number()))
    }

    /// `None` if nothing is left of it.
    pub(super) fn text(&self, node: Node<'a>) -> Result<Option<String>, Declined> {
        let text = self.render(node)?;
        let source = self.file.source();
        let is_kept = |it: &Range<usize>| {
            text.as_ref().is_some_and(|text| text.contains(&source.text()[it.clone()]))
        };
        if source.comments_in(node.range()).iter().all(is_kept) {
            Ok(text)
        } else {
            Err(LOSES_COMMENT)
        }
    }

    fn render(&self, node: Node<'a>) -> Result<Option<String>, Declined> {
        if let Some(text) = self.changes.get(&node.number()) {
            return Ok(text.clone());
        }
        if !self.touches(node) {
            return Ok(Some(node.text().to_owned()));
        }
        let operands = summands(self.file, node);
        if operands.len() > 1 {
            return self.chain(&operands);
        }
        if let Some((template, arguments)) = format_parts(self.file, node) {
            return self.format(node, template, &arguments).map(Some);
        }
        let (start, mut operands) = appended(node);
        if !operands.is_empty() {
            let initial = start.arguments().find(|it| self.file.has_type(*it, "java.lang.String"));
            match initial.filter(|_| start.is(Kind::ObjectCreationExpression)) {
                Some(initial) => operands.insert(0, initial),
                None if self.touches(start) => return Err(TANGLED),
                None => {}
            }
            let inside = operands[0].start()..operands[operands.len() - 1].end();
            let is_statement = node.parent().is_some_and(|it| it.is(Kind::ExpressionStatement));
            return Ok(match self.chain(&operands)? {
                Some(text) => Some(splice(self.file, node.range(), vec![(inside, text)])),
                None => (!is_statement).then(|| start.text().to_owned()),
            });
        }
        if node.name() == Some("concat")
            && let (Some(left), Some(right)) = (node.get(Role::Object), node.arguments().next())
        {
            match (self.render(left)?, self.render(right)?) {
                (only, None) | (None, only) => return Ok(only),
                (Some(left), Some(right)) => {
                    return Ok(merged(&left, &right).or(Some(format!("{left}.concat({right})"))));
                }
            }
        }
        let mut parts = Vec::new();
        for part in node.parts().filter(|it| self.touches(*it)) {
            let vanishes =
                matches!(node.kind(), Kind::ParenthesizedExpression | Kind::ExpressionStatement)
                    || node.operator() == Some("+=");
            match self.render(part)? {
                None if vanishes => return Ok(None),
                text => parts.push((part.range(), text.unwrap_or_else(|| "\"\"".to_owned()))),
            }
        }
        Ok(Some(splice(self.file, node.range(), parts)))
    }

    /// Operands with `+` or `.append` between them. Literals that come to meet on a line are merged.
    fn chain(&self, operands: &[Node<'a>]) -> Result<Option<String>, Declined> {
        let source = self.file.source().text();
        let (mut kept, mut gaps): (Vec<String>, Vec<&str>) = (Vec::new(), Vec::new());
        let mut previous: Option<Node<'a>> = None;
        for &operand in operands {
            gaps.extend(previous.map(|it| &source[it.end()..operand.start()]));
            let is_changed = self.touches(operand) || previous.is_some_and(|it| self.touches(it));
            previous = Some(operand);
            let Some(text) = self.render(operand)? else { continue };
            let weight = |gap: &&str| (gap.contains('/'), gap.contains(['\n', '\r']));
            let gap = gaps.drain(..).max_by_key(weight).unwrap_or_default();
            let may_merge = is_changed && weight(&gap) == (false, false);
            match kept.pop() {
                None => kept.push(text),
                Some(last) => match merged(&last, &text).filter(|_| may_merge) {
                    Some(both) => kept.push(both),
                    None => kept.extend([last, gap.to_owned(), text]),
                },
            }
        }
        Ok((!kept.is_empty()).then(|| kept.concat()))
    }

    fn format(
        &self,
        call: Node<'a>,
        template: Node<'a>,
        arguments: &[Node<'a>],
    ) -> Result<String, Declined> {
        let text = self.render(template)?.ok_or(TANGLED)?;
        let is_dropped = |it: &&Node<'a>| self.changes.contains_key(&it.number());
        let is_plain =
            !self.has_specifiers || template.is(Kind::StringLiteral) && !text.contains('%');
        if is_plain && arguments.iter().all(|it| is_dropped(&it)) {
            let needs_brackets = template.precedence() < call.room();
            return Ok(if needs_brackets { format!("({text})") } else { text });
        }
        let (mut parts, mut is_first) = (vec![(template.range(), text)], true);
        for argument in arguments {
            let before = argument.previous().filter(|_| !is_first || template.role().is_none());
            match (is_dropped(&argument), before, argument.next()) {
                (false, ..) => is_first = false,
                (true, Some(before), _) => {
                    parts.push((before.end()..argument.end(), String::new()))
                }
                (true, None, next) => parts.push((
                    argument.start()..next.map_or(argument.end(), Node::start),
                    String::new(),
                )),
            }
        }
        Ok(splice(self.file, call.range(), parts))
    }
}

fn is_format_argument<'a>(file: &File<'a>, value: Node<'a>) -> bool {
    crate::scan::code::taker_of(value).is_some_and(|call| format_parts(file, call).is_some())
}

/// One literal for two, if both are plain.
fn merged(left: &str, right: &str) -> Option<String> {
    let inside = |text: &str| {
        let inside = text.strip_prefix('"')?.strip_suffix('"')?;
        (!inside.replace("\\\\", "").replace("\\\"", "").contains('"')).then(|| inside.to_owned())
    };
    Some(format!("\"{}{}\"", inside(left)?, inside(right)?))
}

fn splice(file: &File<'_>, whole: Range<usize>, parts: Vec<(Range<usize>, String)>) -> String {
    let (source, mut text, mut at) = (file.source().text(), String::new(), whole.start);
    for (range, new) in parts {
        text.extend([source.get(at..range.start).unwrap_or_default(), &new]);
        at = range.end;
    }
    text + source.get(at..whole.end).unwrap_or_default()
}
