//! Adds a small private method that cleans a value, or finds the one that an earlier patch added.

use super::pieces::Piece;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, File};
use crate::scan::code::starts_its_line;
use crate::scan::rule::{Declined, Repair};

pub(super) const NOTHING_TO_WRAP: Declined = Declined::unsure(
    "Burnish can't tell which part of this value comes from outside. Clean that part where it is \
     read.",
);
const NO_PLACE: Declined = Declined::unsure(
    "The fix needs a private method, and this file has no place or no free name for one.",
);

/// `private static String name(Object value)`.
pub(super) struct Helper {
    /// The second is for a class that has another use for the first.
    pub names: [&'static str; 2],
    /// Each leading tab is one level of indentation.
    pub body: &'static [&'static str],
}

impl Helper {
    /// Passes each of `pieces` through it.
    pub(super) fn around<'a>(
        &self,
        file: &File<'a>,
        pieces: &[&Piece<'a>],
    ) -> Result<Repair, Declined> {
        let near = pieces.first().ok_or(NOTHING_TO_WRAP)?.node;
        let (name, addition) = self.provide(file, near).ok_or(NO_PLACE)?;
        let calls = pieces.iter().flat_map(|it| it.wrap(&format!("{name}("), ")"));
        Ok(in_order(calls.chain(addition).collect()).into())
    }

    fn provide<'a>(&self, file: &File<'a>, near: Node<'a>) -> Option<(&'static str, Option<Edit>)> {
        let source = file.source();
        let class = near.ancestors().filter(|it| it.kind().is_type_declaration()).last()?;
        let body = class.get(Role::Body)?;
        let packed = |text: &str| text.split_whitespace().collect::<String>();
        for name in self.names {
            let wanted = packed(&self.lines(name).concat());
            if body.parts().any(|it| it.name() == Some(name) && packed(it.text()) == wanted) {
                return Some((name, None));
            }
        }
        let name = self.names.into_iter().find(|it| file.mentions().in_code(it).is_empty())?;
        let closing = body.token("}").filter(|it| starts_its_line(source, *it))?;
        if class.is(Kind::InterfaceDeclaration) && file.level() < 9 {
            return None;
        }
        let member = near.ancestors().find(|it| it.parent() == Some(body))?;
        let (indent, step) = (source.indent_at(member.start()), step(file, near));
        let at = source.line_at(closing.start()).start;
        let newline = source.newline_at(near.start());
        let line = |text: &String| format!("{indent}{}{newline}", text.replace('\t', step));
        let lines: String = self.lines(name).iter().map(line).collect();
        let is_after_gap = source.text()[source.line_at(at.checked_sub(1)?)].trim().is_empty();
        let text =
            if is_after_gap { format!("{lines}{newline}") } else { format!("{newline}{lines}") };
        Some((name, Some(Edit::insert(at, text))))
    }

    fn lines(&self, name: &str) -> Vec<String> {
        let head = format!("private static String {name}(Object value) {{");
        let body = self.body.iter().map(|it| format!("\t{it}"));
        std::iter::once(head).chain(body).chain(["}".to_owned()]).collect()
    }
}

/// One level of indentation, as the outermost member around `near` has it.
pub(super) fn step<'a>(file: &File<'a>, near: Node<'a>) -> &'a str {
    let start = near.outermost_member().unwrap_or(near);
    let member = start.ancestors().filter(|it| it.is(Kind::TypeBody)).last();
    let first = member.and_then(Node::first_part).unwrap_or(start);
    Some(file.source().indent_at(first.start())).filter(|it| !it.is_empty()).unwrap_or("    ")
}

pub(super) fn in_order(mut edits: Vec<Edit>) -> Vec<Edit> {
    edits.sort_by_key(|it| it.range.start);
    edits
}
