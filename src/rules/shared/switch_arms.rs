//! A switch statement as arms that don't fall through, and how to write them with arrows.

use super::columns::{column, limit, rest_of_line, width};
use super::indentation::{is_one_line, starts_line};
use super::statements::has_braces;
use crate::rules::prelude::*;

/// One or more labels with their code.
pub(in crate::rules) struct Arm<'a> {
    pub labels: Vec<Node<'a>>,
    /// Without braces around them all, and without the closing `break`.
    pub statements: Vec<Node<'a>>,
    pub closing_break: Option<Node<'a>>,
    pub end: usize,
    /// The last `:`, or the `->`.
    sign: Node<'a>,
    block: Option<Node<'a>>,
}

/// `None` if an arm may run on into the next, or shares a declaration or `default` with another.
pub(in crate::rules) fn arms<'a>(cx: &Context<'a>, switch: Node<'a>) -> Option<Vec<Arm<'a>>> {
    let body = switch.get(Role::Body)?;
    let (mut all, mut labels) = (Vec::new(), Vec::new());
    for case in body.parts() {
        labels.extend(case.parts().filter(|it| it.is(Kind::SwitchLabel)));
        let code: Vec<Node<'a>> = case.parts().filter(|it| !it.is(Kind::SwitchLabel)).collect();
        let is_last = case.next().is_none();
        if code.is_empty() && !is_last {
            continue;
        }
        let may_run_on = !is_last && case.is(Kind::SwitchGroup) && cx.can_complete(case)?;
        let mut declared = code.iter().flat_map(|it| it.all(Role::Declarator));
        let is_shared = |name| cx.mentions().any_within(name, case.end()..body.end());
        if may_run_on || declared.any(|it| it.name().is_none_or(is_shared)) {
            return None;
        }
        all.push(Arm::of(case, std::mem::take(&mut labels), code)?);
    }
    let source = cx.source();
    let keeps_its_comments = |(index, arm): (usize, &Arm<'a>)| {
        let next = all.get(index + 1).map_or(body.end(), Arm::start);
        source.comments_in(arm.end..next).iter().all(|comment| {
            !starts_line(source, comment.start)
                || column(source, comment.start) <= column(source, arm.start())
        })
    };
    (!all.is_empty() && all.iter().enumerate().all(keeps_its_comments)).then_some(all)
}

impl<'a> Arm<'a> {
    fn of(case: Node<'a>, labels: Vec<Node<'a>>, mut statements: Vec<Node<'a>>) -> Option<Self> {
        let is_plain = |label: &Node<'a>| {
            label.parts().all(|it| it.kind().is_expression() && !it.is(Kind::NullLiteral))
                && (labels.len() == 1 || !label.is_default_label())
        };
        let is_break = |it: &mut Node<'a>| it.is(Kind::BreakStatement) && it.first_part().is_none();
        let mut closing_break = statements.pop_if(is_break);
        let block = match statements[..] {
            [only] if has_braces(only) => Some(only),
            _ => None,
        };
        if let Some(block) = block {
            statements = block.parts().collect();
            closing_break = closing_break.or_else(|| statements.pop_if(is_break));
        }
        let sign = case.children().filter(|it| it.is(Kind::Token)).last()?;
        let end = case.end();
        labels.iter().all(is_plain).then_some(Self {
            labels,
            statements,
            closing_break,
            end,
            sign,
            block,
        })
    }

    pub(in crate::rules) fn start(&self) -> usize {
        self.labels.first().map_or(self.end, |label| label.start())
    }

    pub(in crate::rules) fn is_default(&self) -> bool {
        self.labels.iter().any(|label| label.is_default_label())
    }

    /// Writes `case 1 -> code;`, where `code` is the arm's one statement from `start` on.
    pub(in crate::rules) fn as_line(&self, cx: &Context<'a>, start: usize) -> Option<Vec<Edit>> {
        let (source, [statement]) = (cx.source(), &self.statements[..]) else { return None };
        let (mut edits, used) = self.joined_labels(cx)?;
        let head = self.labels.last()?.end()..start;
        if cx.has_comment_in(head.clone()) {
            edits.extend([self.arrow(" ->")?, Edit::delete(statement.start()..start)]);
            self.block.is_none().then_some(())?;
        } else {
            let length = used + " -> ".len() + width(rest_of_line(source, start));
            let joins = !starts_line(source, statement.start())
                || (is_one_line(source, start..statement.end()) && length <= limit(source, start));
            let below = [source.newline_at(start), source.indent_at(statement.start())].concat();
            edits.push(Edit::replace(head, format!(" ->{}", if joins { " " } else { &below })));
        }
        let tail = match source.comments_in(statement.end()..self.end) {
            [] => statement.end(),
            [only]
                if is_one_line(source, statement.end()..only.end)
                    && source.text()[statement.end()..only.start].trim().is_empty()
                    && rest_of_line(source, self.end).is_empty() =>
            {
                only.end
            }
            _ => return None,
        };
        edits.push(Edit::delete(tail..self.end));
        Some(edits)
    }

    /// Writes `case 1 -> { … }`, and leaves the statements as they are.
    pub(in crate::rules) fn as_block(&self, cx: &Context<'a>) -> Option<Vec<Edit>> {
        let (source, (mut edits, _)) = (cx.source(), self.joined_labels(cx)?);
        if let Some(block) = self.block {
            edits.push(self.arrow(" ->")?);
            edits.extend(self.closing_break.map(|it| match block.contains(it) {
                true => layout::remove(source, it.range()),
                false => Edit::delete(block.end()..it.end()),
            }));
            return Some(edits);
        }
        let after_label = self.labels.last()?.end();
        if self.statements.is_empty() && !cx.has_comment_in(after_label..self.end) {
            edits.push(Edit::replace(after_label..self.end, " -> {}"));
            return Some(edits);
        }
        let code_end = self.closing_break.map_or(self.end, |it| it.start());
        let code_end = source.text()[..code_end].trim_end().len();
        if is_one_line(source, self.sign.start()..self.end) {
            edits.extend([self.arrow(" -> {")?, Edit::replace(code_end..self.end, " }")]);
            return Some(edits);
        }
        let first = self.statements.first().copied().or(self.closing_break)?.start();
        if !starts_line(source, first) || column(source, first) <= column(source, self.start()) {
            return None;
        }
        let below = [source.newline_at(first), source.indent_at(self.start())].concat();
        let has_braces_below = starts_line(source, self.sign.enclosing(Kind::SwitchBlock)?.start());
        let gap = if has_braces_below { &below } else { " " };
        edits.push(self.arrow(&format!(" ->{gap}{{"))?);
        let rest = rest_of_line(source, self.end);
        if self.closing_break.is_some_and(|it| starts_line(source, it.start())) {
            edits.push(Edit::replace(code_end..self.end, format!("{below}}}")));
        } else if rest.is_empty() || rest.trim_start().starts_with("//") {
            let line_end = self.end + rest.len();
            edits.push(Edit::replace(code_end..line_end, format!("{rest}{below}}}")));
        } else {
            return None;
        }
        Some(edits)
    }

    fn arrow(&self, text: &str) -> Option<Edit> {
        Some(Edit::replace(self.labels.last()?.end()..self.sign.end(), text))
    }

    /// Makes one list of the labels. Also gives the column in which it ends.
    fn joined_labels(&self, cx: &Context<'a>) -> Option<(Vec<Edit>, usize)> {
        let (source, mut edits) = (cx.source(), Vec::new());
        let mut used = column(source, self.labels.first()?.end());
        let below = format!("{}     ", source.indent_at(self.start()));
        for (before, label) in self.labels.iter().zip(self.labels.iter().skip(1)) {
            let constants = label.first_part()?.start()..label.end();
            let gap = before.end()..constants.start;
            let length = width(&source.text()[constants]);
            if cx.has_comment_in(gap.clone()) {
                let between = source.text().get(gap.start..label.start())?.strip_prefix(':')?;
                if between.to_lowercase().contains("fall") {
                    return None;
                }
                edits.push(Edit::replace(gap, format!(",{between}     ")));
                used = column(source, label.end());
            } else if used + length + ",  -> {".len() <= limit(source, gap.start) {
                edits.push(Edit::replace(gap, ", "));
                used += length + 2;
            } else {
                let newline = source.newline_at(gap.start);
                edits.push(Edit::replace(gap, format!(",{newline}{below}")));
                used = width(&below) + length;
            }
        }
        Some((edits, used))
    }
}
