use crate::java::{Source, Unit};
use crate::rules::prelude::*;
use crate::rules::shared::indentation::{is_one_line, starts_line, step};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "braces",
    stage: Stage::StaticAnalysis,
    title: "Put braces around the bodies of branches and loops",
    why: "Without braces, a line added to one of these bodies would silently fall outside it. The \
          compiled code is the same.",
    also: &["pmd:ControlStatementBraces", "sonar:S121", "checkstyle:NeedBraces"],
    habit: Some(Habit { tally, percent: 95 }),
    looks_at: &[
        Kind::IfStatement,
        Kind::ForStatement,
        Kind::EnhancedForStatement,
        Kind::WhileStatement,
        Kind::DoStatement,
    ],
    check,
    ..Rule::SAFE
};

/// How many `if`s are looked at to learn where a file puts `else`.
const SAMPLE: usize = 64;

/// Adds braces to the body of an `if`, an `else` or a loop, placed as the file places them. Under
/// `considerate`, only if 19 bodies in 20 have them.
///
/// # Why it is safe
/// A block with one statement means what that statement does.
///
/// # Left alone
/// `else if`; empty bodies; statements that share their line with other code; a body of several
/// lines that starts on the header's line.
///
/// # Example
/// ```java,before
/// void check(int n) {
///     if (n < 0) throw new IllegalArgumentException();
/// }
/// ```
/// ```java,after
/// void check(int n) {
///     if (n < 0) {
///         throw new IllegalArgumentException();
///     }
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let mut bare = bodies(statement).filter(|it| !it.is(Kind::Block)).peekable();
    let header = statement.start()..bare.peek()?.start();
    let style = Style::around(cx, statement)?;
    let mut edits = Vec::new();
    for body in bare {
        let before = statement.children().take_while(|it| *it != body).last()?;
        let after = statement.children().skip_while(|it| *it != body).nth(1);
        edits.extend([style.opening(before, body)?, style.closing(body, after)?]);
    }
    let message =
        format!("the body of this `{}` has no braces", statement.children().next()?.text());
    Some(Change::new(header, message, edits).standing_apart())
}

fn bodies(statement: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    statement.children().filter(|it| match it.role() {
        Some(Role::Body | Role::Consequence) => !it.is(Kind::EmptyStatement),
        Some(Role::Alternative) => !matches!(it.kind(), Kind::IfStatement | Kind::EmptyStatement),
        _ => false,
    })
}

struct Style<'a> {
    source: &'a Source,
    /// A line end, and the statement's indent.
    new_line: String,
    step: &'a str,
    opens_on_own_line: bool,
    else_follows_brace: bool,
}

impl<'a> Style<'a> {
    fn around(cx: &Context<'a>, statement: Node<'a>) -> Option<Self> {
        let source = cx.source();
        let mut heads = std::iter::successors(Some(statement), |it| {
            let continues = it.is(Kind::IfStatement) && it.role() == Some(Role::Alternative);
            it.parent().filter(|parent| continues || parent.is(Kind::LabeledStatement))
        });
        let indent = source.indent_at(heads.find(|it| starts_line(source, it.start()))?.start());
        let block = statement.enclosing(Kind::Block)?;
        // A method's brace may stand alone where those of statements don't.
        let sample = || cx.nodes(Kind::IfStatement).iter().take(SAMPLE);
        let braced = |it: &Node<'a>| it.get(Role::Consequence)?.of(Kind::Block);
        let opens_on_own_line =
            starts_line(source, sample().find_map(braced).unwrap_or(block).start());
        let known_else = sample().find_map(|it| braced(it).and(it.token("else")));
        Some(Self {
            source,
            new_line: format!("{}{indent}", source.newline_at(statement.start())),
            step: step(source, statement),
            opens_on_own_line,
            else_follows_brace: known_else
                .map_or(!opens_on_own_line, |it| !starts_line(source, it.start())),
        })
    }

    fn opening(&self, before: Node<'_>, body: Node<'_>) -> Option<Edit> {
        let Self { source, new_line, step, .. } = self;
        let brace = format!("{}{{", if self.opens_on_own_line { new_line } else { " " });
        if starts_line(source, body.start()) {
            let at =
                if self.opens_on_own_line { self.end_of_line(before.end())? } else { before.end() };
            return Some(Edit::insert(at, brace));
        }
        is_one_line(source, before.end()..body.end())
            .then(|| Edit::replace(before.end()..body.start(), format!("{brace}{new_line}{step}")))
    }

    /// `after` is the `else` or `while` that follows.
    fn closing(&self, body: Node<'_>, after: Option<Node<'_>>) -> Option<Edit> {
        let new_line = &self.new_line;
        let Some(after) = after else {
            return Some(Edit::insert(self.end_of_line(body.end())?, format!("{new_line}}}")));
        };
        let gap = if self.else_follows_brace { " " } else { new_line };
        let start = self.end_of_line(body.end()).unwrap_or(body.end());
        // A comment on a line of its own could be about either branch. This edit would lose it,
        // so the engine leaves the site alone.
        Some(Edit::replace(start..after.start(), format!("{new_line}}}{gap}")))
    }

    /// Where the line's text ends, if no more than a comment follows `offset`.
    fn end_of_line(&self, offset: usize) -> Option<usize> {
        let rest = &self.source.text()[offset..self.source.line_at(offset).end];
        let end = offset + rest.trim_end().len();
        match self.source.comments_in(offset..end) {
            [] => (end == offset).then_some(end),
            [only] => (only.start == end - rest.trim().len()
                && (end..=offset + rest.len()).contains(&only.end))
            .then(|| offset + rest.trim_end_matches(['\r', '\n']).len()),
            _ => None,
        }
    }
}

fn tally(unit: &Unit) -> Vec<Tally> {
    let all = unit
        .source
        .root()
        .descendants()
        .filter(|it| it.is(Kind::IfStatement) || it.kind().is_loop());
    vec![all.flat_map(bodies).map(|it| it.is(Kind::Block)).collect()]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn adds_braces_in_the_style_of_the_file() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "void f(int n) {\n  if (n > 0)«→ {» // up\n    n++; // one\n  «→} \
                     »else if (n < 0)« → {\n    »n--;« →\n  } »else«→ {»\n    n = \
                     1;«→\n  }»\n}",
                ),
                turns(
                    "void f(int n) {\r\n\tfor (;;)«→ {»\r\n\t\twhile (n > 0)« → \
                     {\r\n\t\t\t»n--; // down«→\r\n\t\t}\r\n\t}»\r\n}",
                ),
                turns(
                    "void f(int n)\n{\n    if (n > 0)«→\n    {»\n        n++;\n    \
                     «→}\n    »else«→\n    {»\n        n--;«→\n    }»\n}",
                ),
                turns(
                    "void f(int n) {\n    do« → {\n        »n--;« →\n    } »while (n > \
                     0);\n}",
                ),
                leaves("void f(int n) {\n    if (n > 0) n++; n--;\n    while (n-- > 0);\n}"),
                leaves("void f(int n) { if (n > 0) n++; }"),
                leaves(
                    "void f(int n) {\n    if (n > 0)\n        n++;\n    // \
                     Otherwise.\n    else\n        n--;\n}",
                ),
                leaves("void f(int n) {\n    if (n > 0) n++;\n}").considerate(),
            ],
        );
    }
}
