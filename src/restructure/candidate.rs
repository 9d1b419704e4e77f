//! Code that a stage would restructure.

use std::ops::Range;

use super::prelude::{File, Kind, Node, Question, Role};

/// Its rule, file, symbol and detail name it in every version of the file.
#[derive(Debug, Clone)]
pub(super) struct Candidate {
    pub rule: &'static str,
    pub symbol: String,
    /// Tells it from others of its rule and symbol, in words that outlive edits. Mostly empty.
    pub detail: String,
    /// The declaration that it is or lies in, which is what a model sees.
    pub range: Range<usize>,
    pub line: usize,
    /// An imperative commit subject, which may name classes and methods.
    pub title: String,
    /// The evidence, in one line of plain text with code between backticks.
    pub message: String,
    /// Where a limit leaves no room for all, those worth most go first.
    pub worth: usize,
    pub question: Option<Question>,
    pub needs: Vec<Need>,
}

/// A passing test that must exist before a patch is tried.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Need {
    /// The test classes that count, by qualified name. `None` takes any.
    pub among: Option<Vec<String>>,
    /// One test class must run some line of each.
    pub runs: Vec<Stretch>,
    /// Why the finding is only reported if there is no such test, and the remedy, as sentences.
    pub otherwise: String,
}

/// Some lines of a file, from 1.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Stretch {
    pub path: String,
    pub lines: Range<usize>,
}

impl Candidate {
    /// `declaration` is a member or a type.
    pub(super) fn new(
        rule: &'static str,
        file: &File<'_>,
        declaration: Node<'_>,
        title: String,
        message: String,
    ) -> Self {
        let name = declaration.get(Role::Name).unwrap_or(declaration);
        Self {
            rule,
            symbol: symbol_of(declaration),
            detail: String::new(),
            range: declaration.range(),
            line: file.source().line_of(name.start()),
            title,
            message,
            worth: 0,
            question: None,
            needs: Vec::new(),
        }
    }

    /// `file` must be the one in which it was found.
    pub(super) fn declaration<'a>(&self, file: &File<'a>) -> Node<'a> {
        let node = file.source().root().covering(self.range.clone());
        let alike = std::iter::once(node).chain(node.ancestors());
        let alike = alike.take_while(|it| it.range() == node.range() && !it.is(Kind::Program));
        alike.last().unwrap_or(node)
    }
}

impl Stretch {
    pub(super) fn of(file: &File<'_>, node: Node<'_>) -> Self {
        let line = |offset| file.source().line_of(offset);
        Self { path: file.home.path.to_string(), lines: line(node.start())..line(node.end()) + 1 }
    }
}

/// Such as `Cart.Line` or `Cart.total(int, List<Line>)`.
pub(super) fn symbol_of(declaration: Node<'_>) -> String {
    let declarator = || declaration.get(Role::Declarator)?.name();
    let name = declaration.name().or_else(declarator).unwrap_or("{}");
    let outer = declaration.enclosing_symbol();
    let qualified = if outer.is_empty() { name.to_owned() } else { format!("{outer}.{name}") };
    if !declaration.kind().is_callable() {
        return qualified;
    }
    let written = |parameter: Node<'_>| {
        let parts =
            [parameter.get(Role::Type), parameter.token("..."), parameter.get(Role::Dimensions)];
        parts.into_iter().flatten().flat_map(|it| it.text().split_whitespace()).collect::<String>()
    };
    format!("{qualified}({})", declaration.parameters().map(written).collect::<Vec<_>>().join(", "))
}

/// The first method or constructor of `file` with this symbol.
pub(super) fn member_named<'a>(file: &File<'a>, symbol: &str) -> Option<Node<'a>> {
    let kinds = [
        Kind::MethodDeclaration,
        Kind::ConstructorDeclaration,
        Kind::CompactConstructorDeclaration,
    ];
    let all = kinds.into_iter().flat_map(|kind| file.nodes(kind)).copied();
    all.filter(|it| it.name().is_some_and(|name| symbol.contains(name)))
        .find(|it| symbol_of(*it) == symbol)
}
