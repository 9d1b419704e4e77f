//! Collects a patch: replacements, new lines around statements, and new levels of indentation.

use std::ops::Range;

use super::levels;
use super::reasons::{LOSES_COMMENT, NO_ROOM};
use super::writes::statement_of;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, Effects, File, layout};
use crate::rules::shared::indentation::{starts_line, step};
use crate::scan::code::end_of_own_line;
use crate::scan::rule::{Declined, Repair};

pub(super) struct Draft<'f, 'a> {
    pub file: &'f File<'a>,
    /// The call that takes the query.
    pub call: Node<'a>,
    pub step: &'a str,
    repair: Repair,
    additions: Vec<Addition<'a>>,
    indented: Option<Range<usize>>,
    outdented: Option<Range<usize>>,
    removed: Vec<Node<'a>>,
    names: Vec<String>,
}

struct Addition<'a> {
    statement: Node<'a>,
    before: Vec<String>,
    after: Vec<String>,
}

impl<'f, 'a> Draft<'f, 'a> {
    pub(super) fn new(file: &'f File<'a>, call: Node<'a>) -> Self {
        let (step, repair) = (step(file.source(), call), Repair::default());
        Self {
            file,
            call,
            step,
            repair,
            additions: Vec::new(),
            indented: None,
            outdented: None,
            removed: Vec::new(),
            names: Vec::new(),
        }
    }

    pub(super) fn replace(&mut self, range: Range<usize>, text: impl Into<String>) {
        self.repair.edits.push(Edit::replace(range, text));
    }

    pub(super) fn remove(&mut self, statement: Node<'a>) {
        self.removed.push(statement);
    }

    pub(super) fn caution(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !self.repair.cautions.contains(&text) {
            self.repair.cautions.push(text);
        }
    }

    pub(super) fn class(&mut self, qualified: &'static str) -> String {
        self.repair.uses(self.file.type_name(qualified, self.call))
    }

    /// For a new local: the first free choice, or else the last with a number.
    pub(super) fn name(&mut self, choices: &[&str]) -> String {
        let last = choices.last().copied().unwrap_or("value");
        let numbered = (2_usize..).map(|number| format!("{last}{number}"));
        let mut all = choices.iter().map(|it| (*it).to_owned()).chain(numbered);
        let name = all.find(|it| !self.names.contains(it) && self.file.is_free_name(it, self.call));
        self.names.extend(name.clone());
        name.unwrap_or_default()
    }

    fn addition(&mut self, statement: Node<'a>) -> &mut Addition<'a> {
        let known = self.additions.iter().position(|it| it.statement == statement);
        let index = known.unwrap_or_else(|| {
            self.additions.push(Addition { statement, before: Vec::new(), after: Vec::new() });
            self.additions.len() - 1
        });
        &mut self.additions[index]
    }

    pub(super) fn before(&mut self, statement: Node<'a>, lines: impl IntoIterator<Item = String>) {
        self.addition(statement).before.extend(lines);
    }

    pub(super) fn after(&mut self, statement: Node<'a>, lines: impl IntoIterator<Item = String>) {
        self.addition(statement).after.extend(lines);
    }

    /// Puts the statements from `first` to `last` in a `try` with `resource`, after `lines`.
    pub(super) fn enclose(
        &mut self,
        [first, last]: [Node<'a>; 2],
        resource: &str,
        lines: Vec<String>,
    ) {
        let step = self.step;
        self.before(first, [format!("try ({resource}) {{")]);
        self.before(first, lines.into_iter().map(|line| format!("{step}{line}")));
        self.after(last, ["}".to_owned()]);
        self.indented = Some(first.start()..last.end());
    }

    /// Runs `lines` before `resource` is opened, by moving it and those after it to an inner `try`.
    /// The outer one gains the resource `added`.
    pub(super) fn split(
        &mut self,
        resource: Node<'a>,
        added: Option<&str>,
        lines: Vec<String>,
    ) -> Result<(), Declined> {
        let source = self.file.source();
        let list = resource.parent().ok_or(NO_ROOM)?;
        let whole = list.parent().ok_or(NO_ROOM)?;
        let body = whole.get(Role::Body).ok_or(NO_ROOM)?;
        let margin = [source.newline_at(whole.start()), source.indent_at(whole.start())].concat();
        let start = resource.previous().map_or(list.start(), Node::end);
        let gap = &source.text()[start..resource.start()];
        if !source.comments_in(start..resource.start()).is_empty() {
            return Err(LOSES_COMMENT);
        }
        let head = match (resource.previous(), added) {
            (Some(_), Some(added)) => format!("{gap}{added}) {{"),
            (Some(_), None) => ") {".to_owned(),
            (None, Some(added)) => format!("({added}) {{"),
            (None, None) => "{".to_owned(),
        };
        let lines = lines.into_iter().chain(["try (".to_owned()]);
        let inner: String = lines.map(|line| format!("{margin}{}{line}", self.step)).collect();
        self.replace(start..resource.start(), head + &inner);
        self.replace(body.end()..body.end(), margin + "}");
        self.indented = Some(resource.start()..body.end());
        Ok(())
    }

    /// Opens the `try` called `whole` only after its statement `last`, and with `header`.
    pub(super) fn postpone(
        &mut self,
        whole: Node<'a>,
        last: Node<'a>,
        header: &str,
    ) -> Result<(), Declined> {
        let source = self.file.source();
        let opening = whole.get(Role::Body).ok_or(NO_ROOM)?.start() + 1;
        let first = source.text().len() - source.text()[opening..].trim_start().len();
        let end = end_of_own_line(source, last).ok_or(NO_ROOM)?;
        self.replace(whole.start()..first, "");
        self.replace(
            end..end,
            [source.newline_at(end), source.indent_at(last.start()), header].concat(),
        );
        self.outdented = Some(first..end);
        Ok(())
    }

    /// Runs `lines` just before `node` is evaluated.
    pub(super) fn precede(&mut self, node: Node<'a>, lines: Vec<String>) -> Result<(), Declined> {
        let place = place_of(self.file, node)?;
        match place.of(Kind::Resource).and_then(|it| Some((it, statement_of(it)?))) {
            Some((resource, whole)) if resource.previous().is_some() || has_handlers(whole) => {
                return self.split(resource, None, lines);
            }
            Some((_, whole)) => self.before(whole, lines),
            None => self.before(place, lines),
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Repair, Declined> {
        let mut edits = Vec::new();
        for addition in &self.additions {
            edits.extend(self.lay_out(addition)?);
        }
        let is_bare =
            |it: &&Node<'a>| self.additions.iter().all(|addition| addition.statement != **it);
        let source = self.file.source();
        edits.extend(
            self.removed.iter().filter(is_bare).map(|it| layout::remove(source, it.range())),
        );
        edits.append(&mut self.repair.edits);
        if let Some(range) = &self.outdented {
            levels::outdent(source, range, self.step, &mut edits);
        }
        if let Some(range) = &self.indented {
            levels::indent(source, range, self.step, &mut edits);
        }
        edits.sort_by_key(|it| (it.range.start, it.range.end));
        Ok(Repair { edits, ..self.repair })
    }

    fn lay_out(&self, addition: &Addition<'a>) -> Result<Vec<Edit>, Declined> {
        let Addition { statement, before, after } = addition;
        let (source, start) = (self.file.source(), statement.start());
        let (newline, mut indent) = (source.newline_at(start), source.indent_at(start).to_owned());
        if self.removed.contains(statement) {
            let lines = [before.as_slice(), after.as_slice()].concat();
            return Ok(vec![Edit::replace(
                statement.range(),
                lines.join(&[newline, &indent].concat()),
            )]);
        }
        let (mut edits, mut closing) = (Vec::new(), String::new());
        let parent = statement.parent().ok_or(NO_ROOM)?;
        if !matches!(parent.kind(), Kind::Block | Kind::SwitchGroup) {
            let gap = source.text()[..start].trim_end().len()..start;
            let is_branch = parent.is(Kind::IfStatement) || statement.role() == Some(Role::Body);
            let is_simple = statement.get(Role::Body).is_none() && !statement.is(Kind::IfStatement);
            if !is_branch || !is_simple || !source.comments_in(gap.start - 1..start).is_empty() {
                return Err(NO_ROOM);
            }
            let outer = source.indent_at(parent.start());
            if !starts_line(source, start) {
                indent = [outer, self.step].concat();
            }
            edits.push(Edit::replace(gap, format!(" {{{newline}{indent}")));
            closing = format!("{newline}{outer}}}");
        }
        let mut opening: String =
            before.iter().map(|it| format!("{it}{newline}{indent}")).collect();
        if self.indented.as_ref().is_some_and(|it| it.start == start) {
            opening.push_str(self.step);
        }
        let following: String = after.iter().map(|it| format!("{newline}{indent}{it}")).collect();
        let end = end_of_own_line(source, *statement).unwrap_or(statement.end());
        let added = [Edit::insert(start, opening), Edit::insert(end, following + &closing)];
        edits.extend(added.into_iter().filter(|it| !it.text.is_empty()));
        Ok(edits)
    }
}

pub(super) fn has_handlers(whole: Node<'_>) -> bool {
    whole.part(Kind::CatchClause).or(whole.part(Kind::FinallyClause)).is_some()
}

/// The statement or resource that evaluates `node` once, before all else that has an effect.
pub(super) fn place_of<'a>(file: &File<'a>, node: Node<'a>) -> Result<Node<'a>, Declined> {
    let mut inner = node;
    for outer in node.ancestors() {
        let earlier = outer.parts().take_while(|it| *it != inner);
        let mut earlier = earlier.filter(|it| it.role() != Some(Role::Name));
        let is_conditional =
            outer.is(Kind::TernaryExpression) || matches!(outer.operator(), Some("&&" | "||"));
        let is_late = earlier.any(|it| {
            let is_call = it.kind().is_expression()
                && it.descendants().any(|it| it.is_statement_expression());
            is_conditional
                || it.is(Kind::VariableDeclarator)
                || is_call && file.effects(it) == Effects::Any
        });
        let is_in_header = outer.parent().is_some_and(|it| it.is(Kind::ForStatement))
            && outer.role() != Some(Role::Body);
        let is_repeated = outer.kind().is_loop() && !outer.is(Kind::EnhancedForStatement);
        if is_late || is_repeated || is_in_header || outer.kind().runs_later() {
            break;
        }
        match outer.kind() {
            Kind::ExplicitConstructorInvocation | Kind::AssertStatement | Kind::SwitchRule => break,
            kind if kind.is_statement() || kind == Kind::Resource => return Ok(outer),
            _ => inner = outer,
        }
    }
    Err(NO_ROOM)
}
