use crate::java::Import;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "duplicate-import",
    stage: Stage::CleanImports,
    title: "Remove duplicate imports",
    why: "Each of these imports repeats an earlier one in the same file, and the compiler \
          ignores the repeat.",
    also: &["pmd:UnnecessaryImport", "sonar:S1128"],
    looks_at: &[Kind::ImportDeclaration],
    check,
    ..Rule::SAFE
};

/// Removes an import that repeats an earlier one.
///
/// # Why it is safe
/// The compiler ignores the repeat (JLS 7.5), and the first one stays.
///
/// # Left alone
/// A single import that a wildcard seems to cover, since it may settle a tie between two
/// wildcards or hide a class of the file's own package; an import with a comment on its line.
///
/// # Example
/// ```java,before
/// import java.util.List;
/// import java.util.List;
///
/// class Basket { List<String> items; }
/// ```
/// ```java,after
/// import java.util.List;
///
/// class Basket { List<String> items; }
/// ```
fn check<'a>(cx: &Context<'a>, declaration: Node<'a>) -> Option<Change> {
    let import = Import::of(declaration);
    let (first, _) = cx.unit.imports.iter().find(|(_, other)| *other == import)?;
    if *first == declaration.start() {
        return None;
    }
    let message = format!("{} is already imported above", quote(&import.to_string()));
    Some(Change::new(declaration.range(), message, vec![cx.removal(declaration)?]))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn removes_exact_repeats_only() {
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    "import java.io.*; import java . io.*; import java.io.*; class A {}",
                    "import java.io.*; class A {}",
                ),
                leaves("import java.util.*; import java.util.List; class A {}"),
                leaves(
                    "import java.util.Map; import java.util.Map.*; import static java.util.Map.*;",
                ),
            ],
        );
    }
}
