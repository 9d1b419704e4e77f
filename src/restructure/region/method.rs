//! Writes the method that a region becomes.

use std::ops::Range;

use super::relocation::Speller;
use super::signature::Style;
use super::{Destination, Local, Obstacle, Region, TypeText};
use crate::java::Source;
use crate::restructure::prelude::{Edit, File, Kind, Node, Role};
use crate::rules::shared::indentation::step;

pub(in crate::restructure) struct Plan<'p, 'a> {
    pub name: &'p str,
    /// Such as `private static`.
    pub modifiers: &'p str,
    pub destination: Destination<'p, 'a>,
    /// Comments or annotations above the method, a line each, without indentation.
    pub heading: Vec<String>,
    /// With their names. They follow the region's inputs.
    pub extra_parameters: Vec<(TypeText<'a>, String)>,
    /// Within the region's span. What they replace need not make sense at the destination.
    pub replacements: Vec<Edit>,
}

pub(in crate::restructure) struct NewMethod {
    /// Indented as a member, with the destination's line ends and none at the end.
    pub text: String,
    /// The classes that the destination's file must import.
    pub imports: Vec<String>,
}

impl<'p, 'a> Plan<'p, 'a> {
    /// A private method beside the region's own, which is static if that is.
    pub(in crate::restructure) fn private(region: &Region<'a>, name: &'p str) -> Self {
        Self {
            name,
            modifiers: if region.member.has_modifier("static") {
                "private static"
            } else {
                "private"
            },
            destination: Destination::Own,
            heading: Vec::new(),
            extra_parameters: Vec::new(),
            replacements: Vec::new(),
        }
    }
}

impl NewMethod {
    /// Puts it after `member`, a blank line apart. Methods that go to one place keep their order.
    pub(in crate::restructure) fn after(&self, file: &File<'_>, member: Node<'_>) -> Edit {
        let newline = file.source().newline_at(member.end());
        let text = format!("{newline}{newline}{}", self.text);
        Edit::insert(super::end_with_comment(file, member), text)
    }
}

impl<'a> Region<'a> {
    pub(in crate::restructure) fn method(
        &self,
        file: &File<'a>,
        plan: &Plan<'_, 'a>,
    ) -> Result<NewMethod, Obstacle> {
        let style = Style::of(file.source(), self.member, plan.destination);
        let mut speller = Speller::new(self, file, plan.destination);
        let suppressions = self.first.ancestors().take_while(|it| self.member.contains(*it));
        let mut suppressions = suppressions.flat_map(Node::annotations);
        let suppression = suppressions.find(|it| it.annotation_name() == Some("SuppressWarnings"));
        let heading = plan.heading.iter().map(String::as_str).chain(suppression.map(Node::text));
        let mut lines: Vec<String> = heading.map(|it| format!("{}{it}", style.indent)).collect();
        lines.push(self.signature(plan, &style, &mut speller)?);
        lines.extend(self.body(file, plan, &style, &mut speller)?);
        lines.push(format!("{}}}", style.indent));
        let text = lines.join("\n").replace("\r\n", "\n").replace('\r', "\n");
        Ok(NewMethod { text: text.replace('\n', style.newline), imports: speller.imports })
    }

    fn body(
        &self,
        file: &File<'a>,
        plan: &Plan<'_, 'a>,
        style: &Style<'_>,
        speller: &mut Speller<'_, 'a>,
    ) -> Result<Vec<String>, Obstacle> {
        let (source, indent) = (file.source(), format!("{}{}", style.indent, style.step));
        let mut edits = plan.replacements.clone();
        let is_replaced = |edits: &[Edit], range: Range<usize>| {
            edits.iter().any(|it| it.range.start < range.end && range.start < it.range.end)
        };
        let head = self.returned_directly(file).filter(|it| !is_replaced(&edits, it.clone()));
        edits.extend(head.clone().map(|it| Edit::replace(it, "return ")));
        // A call is replaced through its name, and other expressions as a whole.
        let is_kept = |node: &Node<'a>| {
            let name = node.get(Role::Name).or(node.get(Role::Type)).unwrap_or(*node);
            !is_replaced(&edits, name.range())
        };
        let respelled = speller.edits(self.nodes().filter(is_kept))?;
        edits.extend(respelled);
        edits.extend(self.indentation(source, &indent, style.step));

        let mut lines = Vec::new();
        let is_output =
            |it: &Local<'a>| self.output.as_ref().is_some_and(|output| output.name == it.name);
        for local in self.scratch.iter().filter(|it| head.is_none() || !is_output(it)) {
            let modifier = if local.declaration.has_modifier("final") { "final " } else { "" };
            let declared = format!("{modifier}{} ", speller.type_text(&local.written)?);
            match self.first_assignment(file, local) {
                Some(at) => edits.insert(0, Edit::insert(at.start(), declared)),
                None => lines.push(format!("{indent}{declared}{};", local.name)),
            }
        }
        lines.push(format!("{indent}{}", edited(source, self.span.clone(), edits)));
        let output = self.output.as_ref().filter(|_| head.is_none());
        lines.extend(output.map(|it| format!("{indent}return {};", it.name)));
        Ok(lines)
    }

    /// The `T result = ` of the last statement, if `return ` can stand for it.
    fn returned_directly(&self, file: &File<'a>) -> Option<Range<usize>> {
        let output = self.output.as_ref()?;
        let value = match self.final_assignment() {
            Some((target, value)) => {
                (file.local(target) == Some(output.declaration)).then_some(value)?
            }
            None => {
                let mut declarators = self.last.all(Role::Declarator);
                declarators
                    .next()
                    .filter(|it| *it == output.declaration && declarators.next().is_none())?
                    .get(Role::Value)?
            }
        };
        let head = self.last.start()..value.start();
        let is_plain = !value.is(Kind::ArrayInitializer)
            && self.last.annotations().next().is_none()
            && file.source().comments_in(head.clone()).is_empty()
            && file
                .mentions()
                .within(output.name, self.span.clone())
                .iter()
                .filter(|it| !it.is_qualified() && !it.names_method())
                .count()
                == 1;
        is_plain.then_some(head)
    }

    /// The statement `local = …;` that can declare it, since nothing names it before.
    fn first_assignment(&self, file: &File<'a>, local: &Local<'a>) -> Option<Node<'a>> {
        let mut mentions = file.mentions().within(local.name, self.span.clone()).iter();
        let target = mentions.find(|it| !it.is_qualified() && !it.names_method())?;
        let assignment = target.parent().filter(|it| it.operator() == Some("="))?;
        let statement = assignment.parent()?.of(Kind::ExpressionStatement)?;
        (statement.parent() == self.first.parent() && statement.start() == target.start())
            .then_some(statement)
    }

    /// Indents each line but the first anew. The inside of a text block is part of its value.
    fn indentation<'s>(
        &'s self,
        source: &'s Source,
        indent: &'s str,
        new_step: &'s str,
    ) -> impl Iterator<Item = Edit> + 's {
        let (old, old_step) = (source.indent_at(self.first.start()), step(source, self.member));
        let next = move |at: &usize| Some(source.line_at(*at).end).filter(|it| *it < self.span.end);
        std::iter::successors(next(&self.span.start), next).filter_map(move |start| {
            let found = source.indent_at(start);
            let deeper = found.strip_prefix(old)?;
            let is_blank = source.text().get(source.line_at(start))?.trim().is_empty();
            let is_text = source.root().covering(start - 1..start + 1).is(Kind::StringLiteral);
            let text = format!("{indent}{}", deeper.replace(old_step, new_step));
            (!is_blank && !is_text).then(|| Edit::replace(start..start + found.len(), text))
        })
    }
}

/// The text of `range` with `edits`. One that overlaps an earlier one is dropped.
pub(super) fn edited(source: &Source, range: Range<usize>, mut edits: Vec<Edit>) -> String {
    edits.sort_by_key(|it| (it.range.start, it.range.end));
    let (mut text, mut done) = (String::new(), range.start);
    for edit in edits.iter().filter(|it| it.range.end <= range.end) {
        if let Some(kept) = source.text().get(done..edit.range.start) {
            text.extend([kept, &edit.text]);
            done = edit.range.end;
        }
    }
    text + source.text().get(done..range.end).unwrap_or_default()
}
