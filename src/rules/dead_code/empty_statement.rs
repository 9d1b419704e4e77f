use super::dropping::stands_alone;
use crate::rules::prelude::*;
use crate::rules::shared::indentation::starts_line;
use crate::rules::shared::statements::has_braces;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "empty-statement",
    stage: Stage::DeadCode,
    title: "Remove stray semicolons",
    why: "These semicolons end nothing, and the compiler ignores them.",
    also: &[
        "pmd:UnnecessarySemicolon",
        "pmd:EmptyControlStatement",
        "sonar:S1116",
        "checkstyle:EmptyStatement",
        "UnnecessarySemicolon",
    ],
    looks_at: &[Kind::EmptyStatement],
    check,
    ..Rule::SAFE
};

/// Removes a `;` that stands among statements, members or types.
///
/// # Why it is safe
/// An empty statement or declaration does nothing (JLS 14.6).
///
/// # Left alone
/// The body of an `if` or a loop; the only statement of a block or a `case`; the `;` after an
/// enum's constants; one that has a line to itself and a comment.
///
/// # Example
/// ```java,before
/// int twice(int number) {
///     return 2 * number;
/// };
/// ```
/// ```java,after
/// int twice(int number) {
///     return 2 * number;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, semicolon: Node<'a>) -> Option<Change> {
    let is_stray = match semicolon.parent()?.kind() {
        Kind::TypeBody | Kind::Program => true,
        Kind::Block if !has_braces(semicolon.parent()?) => true,
        _ => !stands_alone(semicolon),
    };
    let source = cx.source();
    let edit = match is_stray.then(|| starts_line(source, semicolon.start()))? {
        true => cx.removal(semicolon)?,
        false => {
            let before = source.text()[..semicolon.start()].trim_end_matches([' ', '\t']);
            Edit::delete(before.len()..semicolon.end())
        }
    };
    Some(Change::new(semicolon.range(), "This `;` ends nothing", vec![edit]))
}

#[cfg(test)]
mod tests {
    use crate::rules::dead_code::cases::{becomes, stays};
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn removes_semicolons_that_are_no_body() {
        assert_rule(
            &super::RULE,
            &[
                becomes(
                    "g();; ; // Twice.\n;\nif (b) { g(); };",
                    "g(); // Twice.\nif (b) { g(); }",
                ),
                becomes("switch (n) { default: g(); };", "switch (n) { default: g(); }"),
                rewrites("enum A { B;; int c;; };", "enum A { B; int c; }"),
                rewrites("import java.util.*;\nclass A {};\n", "import java.util.*;\nclass A {}\n"),
                stays("while (g() > 1); for (;b;); if (b); else; done: ;"),
                stays("try { g(); } catch (Exception e) { ; }"),
                stays("switch (n) { case 1: ; default: ; }"),
                leaves("enum A { ; int c; }"),
            ],
        );
    }
}
