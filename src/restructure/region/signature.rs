//! Writes a new method's signature, in the layout of the class that gets it.

use super::relocation::Speller;
use super::{Destination, Obstacle, Plan, Region};
use crate::java::Source;
use crate::restructure::prelude::{Node, Role};
use crate::rules::shared::columns::{limit, width};
use crate::rules::shared::indentation::{starts_line, step};

/// How the destination lays its members out.
pub(super) struct Style<'a> {
    pub indent: String,
    pub step: &'a str,
    pub newline: &'static str,
    has_brace_below: bool,
    limit: usize,
}

impl<'a> Style<'a> {
    pub(super) fn of(
        source: &'a Source,
        member: Node<'a>,
        destination: Destination<'_, 'a>,
    ) -> Self {
        match destination {
            Destination::Own => Self::beside(source, member),
            Destination::Class(file, body) => Self::inside(file.source(), body),
            Destination::New(_) => {
                let style = Self::beside(source, member);
                Self { indent: style.step.to_owned(), ..style }
            }
        }
    }

    fn beside(source: &'a Source, member: Node<'a>) -> Self {
        let body = member.get(Role::Body).unwrap_or(member);
        Self {
            indent: source.indent_at(member.start()).to_owned(),
            step: step(source, member),
            newline: source.newline_at(member.start()),
            has_brace_below: body != member && starts_line(source, body.start()),
            limit: limit(source, member.start()),
        }
    }

    fn inside(source: &'a Source, body: Node<'a>) -> Self {
        let mut methods =
            body.parts().filter(|it| it.kind().is_callable() && it.get(Role::Body).is_some());
        methods
            .find(|it| starts_line(source, it.start()))
            .map(|it| Self::beside(source, it))
            .unwrap_or_else(|| {
                let step = step(source, body);
                let class = Self::beside(source, body.parent().unwrap_or(body));
                Self { indent: format!("{}{step}", class.indent), step, ..class }
            })
    }
}

impl<'a> Region<'a> {
    /// Up to the opening brace.
    pub(super) fn signature(
        &self,
        plan: &Plan<'_, 'a>,
        style: &Style<'_>,
        speller: &mut Speller<'_, 'a>,
    ) -> Result<String, Obstacle> {
        let is_own = matches!(plan.destination, Destination::Own);
        let mut around = self.first.ancestors().filter(|it| !is_own || *it == self.member);
        let mut words = vec![plan.modifiers.to_owned()];
        words.extend(around.any(|it| it.has_modifier("strictfp")).then(|| "strictfp".to_owned()));
        if !self.type_parameters.is_empty() {
            let all: Result<Vec<_>, _> =
                self.type_parameters.iter().map(|it| speller.code(*it)).collect();
            words.push(format!("<{}>", all?.join(", ")));
        }
        words.push(self.result.as_ref().map_or(Ok("void".to_owned()), |it| speller.type_text(it))?);
        words.retain(|it| !it.is_empty());

        let members = self.member.parent().into_iter().flat_map(Node::parts);
        let is_model =
            |it: &Node<'a>| *it == self.member || self.member.parameters().next().is_none();
        let mut own = members.filter(is_model).flat_map(Node::parameters).peekable();
        let likes_final = own.peek().is_some() && own.all(|it| it.has_modifier("final"));
        let finality = |is_final| if is_final { "final " } else { "" };
        let mut pieces = Vec::new();
        for input in &self.inputs {
            let is_final =
                !input.is_assigned && (likes_final || input.declaration.has_modifier("final"));
            let mut annotations = input.declaration.annotations();
            let nullable = annotations
                .find(|it| matches!(it.annotation_name(), Some("Nullable" | "CheckForNull")));
            let nullable =
                nullable.map_or(Ok(String::new()), |it| speller.code(it).map(|it| it + " "))?;
            let written = speller.type_text(&input.written)?;
            pieces.push(format!("{nullable}{}{written} {}", finality(is_final), input.name));
        }
        for (written, name) in &plan.extra_parameters {
            pieces.push(format!("{}{} {name}", finality(likes_final), speller.type_text(written)?));
        }
        let count = pieces.len();
        for (index, piece) in pieces.iter_mut().enumerate() {
            piece.push(if index + 1 == count { ')' } else { ',' });
        }
        let first = if pieces.is_empty() { ")".to_owned() } else { pieces.remove(0) };
        if !self.throws.is_empty() {
            let all: Result<Vec<_>, _> =
                self.throws.iter().map(|it| speller.type_text(it)).collect();
            pieces.push(format!("throws {}", all?.join(", ")));
        }
        let mut text = format!("{}{} {}({first}", style.indent, words.join(" "), plan.name);
        for piece in pieces {
            let line = text.rsplit('\n').next().unwrap_or_default();
            text += &match width(line) + width(&piece) + "  {".len() <= style.limit {
                true => format!(" {piece}"),
                false => format!("\n{}{}{piece}", style.indent, style.step.repeat(2)),
            };
        }
        Ok(if style.has_brace_below { format!("{text}\n{}{{", style.indent) } else { text + " {" })
    }
}
