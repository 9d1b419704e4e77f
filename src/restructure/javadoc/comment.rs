//! Reads a declaration's Javadoc comment.

use std::ops::Range;

use crate::java::Source;
use crate::restructure::prelude::*;

pub(super) struct Comment<'a> {
    /// Where the description ends, if there is one.
    pub description_end: Option<usize>,
    pub tags: Vec<Tag<'a>>,
}

/// A block tag.
pub(super) struct Tag<'a> {
    /// Without its `@`.
    pub name: &'a str,
    /// From its `@` to its last word.
    pub range: Range<usize>,
    pub text: &'a str,
}

/// The comments between a declaration and the code before it.
pub(super) fn comments_before<'a>(source: &'a Source, node: Node<'_>) -> &'a [Range<usize>] {
    let opening = || node.parent().filter(|it| !it.is(Kind::Program)).map(Node::start);
    let start = node.previous().map(Node::end).or_else(opening).unwrap_or(0);
    source.comments_in(start..node.start())
}

pub(super) fn text_of<'a>(source: &'a Source, range: &Range<usize>) -> &'a str {
    source.text().get(range.clone()).unwrap_or_default()
}

pub(super) fn is_javadoc(comment: &str) -> bool {
    comment.starts_with("/**") && comment != "/**/"
}

/// Whether a comment before a declaration, or before one around it, tells Burnish to keep away.
pub(super) fn is_ignored(source: &Source, declaration: Node<'_>) -> bool {
    let types = declaration.ancestors().filter(|it| it.kind().is_type_declaration());
    let nested = types.filter(|it| it.enclosing(Kind::TypeBody).is_some());
    let mut all = nested.chain([declaration]).flat_map(|it| comments_before(source, it));
    all.any(|it| text_of(source, it).contains("burnish:ignore"))
}

impl<'a> Comment<'a> {
    pub(super) fn of(source: &'a Source, declaration: Node<'_>) -> Option<Self> {
        let mut before = comments_before(source, declaration).iter();
        Self::at(source, before.rfind(|it| is_javadoc(text_of(source, it)))?)
    }

    /// `None` if a line of sample code starts like a tag, since JDKs differ on whether it is one.
    pub(super) fn at(source: &'a Source, range: &Range<usize>) -> Option<Self> {
        let inside = text_of(source, range).strip_prefix("/**")?.strip_suffix("*/")?;
        let mut comment = Self { description_end: None, tags: Vec::new() };
        let (mut offset, mut braces, mut is_preformatted) = (range.start + "/**".len(), 0, false);
        for line in inside.trim_end_matches('*').split_inclusive(['\n', '\r']) {
            let said = without_margin(line);
            let start = offset + line.len() - said.len();
            let (said, end) = (said.trim_end(), start + said.trim_end().len());
            offset += line.len();
            match said.strip_prefix('@').filter(|it| it.starts_with(char::is_alphabetic)) {
                Some(_) if braces > 0 || is_preformatted => return None,
                Some(rest) => {
                    let name = rest.split(char::is_whitespace).next().unwrap_or(rest);
                    comment.tags.push(Tag { name, range: start..end, text: said });
                }
                None if said.is_empty() => {}
                None => match comment.tags.last_mut() {
                    Some(tag) => {
                        tag.range.end = end;
                        tag.text = text_of(source, &tag.range);
                    }
                    None => comment.description_end = Some(end),
                },
            }
            braces = open_braces(braces, said);
            let lower = said.to_ascii_lowercase();
            let (opens, closes) = (lower.rfind("<pre"), lower.rfind("</pre"));
            is_preformatted = if opens == closes { is_preformatted } else { opens > closes };
        }
        Some(comment)
    }
}

impl<'a> Tag<'a> {
    /// All that follows its name, word by word.
    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split(['\n', '\r']).map(without_margin).flat_map(str::split_whitespace).skip(1)
    }

    /// The parameter or exception that it is about, without a sign such as `:` after it.
    pub(super) fn subject(&self) -> &'a str {
        let first = self.words().next().unwrap_or_default();
        let is_part = |it: char| {
            it.is_alphanumeric()
                || matches!(it, '_' | '$')
                || if self.name == "param" {
                    first.starts_with('<') && "<>".contains(it)
                } else {
                    it == '.'
                }
        };
        first.split(|it| !is_part(it)).next().unwrap_or_default()
    }

    /// What it says of its subject, or of the result.
    pub(super) fn description(&self) -> Vec<&'a str> {
        self.words().skip(usize::from(self.name != "return")).collect()
    }

    /// Its text with `subject` in place of its own.
    pub(super) fn about(&self, subject: &str) -> String {
        let rest = self.text.get(1 + self.name.len()..).unwrap_or_default();
        format!("@{}{}", self.name, rest.replacen(self.subject(), subject, 1))
    }
}

fn without_margin(line: &str) -> &str {
    line.trim_start().trim_start_matches('*').trim_start()
}

/// Braces count only from the start of an inline tag on.
fn open_braces(before: usize, line: &str) -> usize {
    line.match_indices(['{', '}']).fold(before, |open, (at, brace)| match brace {
        "}" => open.saturating_sub(1),
        _ if open > 0 || line.get(at..).is_some_and(|it| it.starts_with("{@")) => open + 1,
        _ => open,
    })
}
