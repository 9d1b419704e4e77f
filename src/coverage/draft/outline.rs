//! A test class taken apart, so that pieces can go and come and the rest keeps its look.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use super::member::{Member, Part, free_names};
use crate::java::syntax::{Kind, Node, Role, words};
use crate::java::{Edit, Import, Source};

#[derive(Clone)]
pub(super) struct Outline {
    /// The licence header and the package.
    pub head: String,
    pub imports: Vec<ImportLine>,
    pub comment: String,
    pub annotations: Vec<Annotation>,
    /// From the class's keywords to its brace.
    pub opening: String,
    pub superclass: Option<String>,
    /// The names that the comment and the opening use.
    pub uses: BTreeSet<String>,
    pub members: Vec<Member>,
}

#[derive(Clone)]
pub(super) struct ImportLine {
    pub import: Import,
    /// Whether a blank line comes before it.
    pub is_spaced: bool,
}

#[derive(Clone)]
pub(super) struct Annotation {
    pub text: String,
    pub uses: BTreeSet<String>,
}

pub(super) fn parse(text: &str) -> Result<Source, String> {
    Source::parse(&text.as_bytes().into()).map_err(|why| format!("The file can't be read: {why}."))
}

/// With its Unicode escapes spelled out.
pub(super) fn written(source: &Source, range: Range<usize>) -> &str {
    let bytes =
        source.bytes().get(source.saved_offset(range.start)..source.saved_offset(range.end));
    bytes.and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
}

pub(super) fn edited(source: &Source, edits: &[Edit]) -> Option<String> {
    String::from_utf8(source.edited(edits)?.to_vec()).ok()
}

/// The top-level class with the most tests.
pub(super) fn test_class(source: &Source) -> Option<Node<'_>> {
    let tests = |class: &Node<'_>| class.descendants().filter(|it| Part::is_test(*it)).count();
    source.root().parts().filter(|it| it.is(Kind::ClassDeclaration)).max_by_key(tests)
}

impl Outline {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let source = parse(text)?;
        let class = test_class(&source);
        let (class, body) =
            class.zip(class.and_then(|it| it.get(Role::Body))).ok_or("The file has no class.")?;
        let mut tops = source.root().parts();
        let first = tops.next().unwrap_or(class);
        let head_end = match first.kind() {
            Kind::PackageDeclaration => first.end(),
            Kind::ImportDeclaration => first.start(),
            _ => header_end(&source, first),
        };
        let imports = source.root().parts().filter(|it| it.is(Kind::ImportDeclaration)).map(|it| {
            let gap = it.previous().map_or(0, Node::end)..it.start();
            ImportLine { import: Import::of(it), is_spaced: has_blank_line(written(&source, gap)) }
        });
        let comment = written(&source, class.previous().map_or(head_end, Node::end)..class.start());
        let annotations = class.annotations().map(|it| Annotation {
            text: written(&source, it.range()).to_owned(),
            uses: free_names(it).map(|name| name.text().to_owned()).collect(),
        });
        let keywords = class.modifiers().filter(|it| !it.is(Kind::Annotation));
        let keywords: String = keywords.map(|it| format!("{} ", it.text())).collect();
        let from = class.token("class").map_or(body.start(), Node::start);
        let opening = keywords + written(&source, from..body.start() + 1);
        let linked = comment.split("{@").skip(1).filter_map(|link| link.split('}').next());
        let mut outline = Self {
            head: written(&source, 0..head_end).trim().to_owned(),
            imports: imports.collect(),
            comment: comment.trim().to_owned(),
            annotations: annotations.collect(),
            superclass: class.get(Role::Superclass).map(|it| it.text().to_owned()),
            uses: linked.chain([opening.as_str()]).flat_map(words).map(str::to_owned).collect(),
            opening,
            members: Member::all_in(&source, body),
        };
        // Beside the class, a helper could clash with a class of the package.
        let indent = outline.indent().to_owned();
        let others = source.root().parts().filter(|it| it.kind().is_type_declaration());
        let others = others.filter(|it| *it != class);
        outline.members.extend(others.map(|it| Member::nested(&source, it, &indent)));
        Ok(outline)
    }

    pub(super) fn tests(&self) -> impl Iterator<Item = &Member> + Clone {
        self.members.iter().filter(|member| member.part == Part::Test)
    }

    pub(super) fn indent(&self) -> &str {
        self.tests().next().map_or("    ", Member::indent)
    }

    pub(super) fn uses(&self, name: &str) -> bool {
        self.uses.contains(name)
            || self.annotations.iter().any(|it| it.uses.contains(name))
            || self.members.iter().any(|it| it.uses.contains(name))
    }
}

/// In a file without a package or imports, only a blank line tells the header from a class comment.
fn header_end(source: &Source, class: Node<'_>) -> usize {
    let comments = source.comments_in(0..class.start()).iter();
    let mut ends = comments.map(|comment| comment.end);
    let is_apart = |end: &usize| written(source, *end..class.start()).starts_with("\n\n");
    ends.rfind(is_apart).unwrap_or(0)
}

pub(super) fn has_blank_line(gap: &str) -> bool {
    gap.split_inclusive('\n').skip(1).any(|line| line.ends_with('\n') && line.trim().is_empty())
}

impl fmt::Display for Outline {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.head.is_empty() {
            writeln!(out, "{}\n", self.head)?;
        }
        for (at, ImportLine { import, is_spaced }) in self.imports.iter().enumerate() {
            let gap = if *is_spaced && at > 0 { "\n" } else { "" };
            let kind = if import.is_static { "static " } else { "" };
            let module = if import.is_module { "module " } else { "" };
            writeln!(out, "{gap}import {kind}{module}{import};")?;
        }
        if !self.imports.is_empty() {
            writeln!(out)?;
        }
        if !self.comment.is_empty() {
            writeln!(out, "{}", self.comment)?;
        }
        self.annotations.iter().try_for_each(|it| writeln!(out, "{}", it.text))?;
        writeln!(out, "{}", self.opening)?;
        for member in &self.members {
            writeln!(out, "{}{}", if member.is_spaced { "\n" } else { "" }, member.text)?;
        }
        writeln!(out, "}}")
    }
}
