use super::wildcards::has_no_rival;
use crate::java::Import;
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "redundant-import",
    stage: Stage::CleanImports,
    title: "Remove imports of types that are in scope anyway",
    why: "The types of `java.lang` and of a file's own package need no import. Nothing else in \
          these files could supply the same names, so each still means the same type.",
    also: &["pmd:UnnecessaryImport", "sonar:S1128"],
    looks_at: &[Kind::ImportDeclaration],
    check,
    ..Rule::SAFE
};

/// Removes an import from `java.lang` or from the file's own package.
///
/// # Why it is safe
/// Both packages are in scope without an import, and the file's own package wins over any
/// wildcard (JLS 6.4.1).
///
/// # Left alone
/// A `java.lang` type whose name the file's package or a wildcard might also supply; member
/// types; an import with a comment on its line.
///
/// # Example
/// ```java,before
/// import java.lang.String;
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
    if import.is_static || import.is_module {
        return None;
    }
    let single = import.single();
    let package = single.map_or(import.name.as_str(), |(package, _)| package);
    let home = if *package == *cx.unit.package {
        "the file's own package"
    } else if package == "java.lang"
        && single.is_none_or(|(_, name)| has_no_rival(cx, package, name))
    {
        "`java.lang`"
    } else {
        return None;
    };
    let message = format!("{} is in {home}, which needs no import", quote(&import.to_string()));
    Some(Change::new(declaration.range(), message, vec![cx.removal(declaration)?]))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn keeps_an_import_that_decides_what_a_name_means() {
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    "package a; import a.B; import a.*; import java.lang.*; class A { B b; }",
                    "package a; class A { B b; }",
                )
                .beside("a/B.java", "package a; class B {}"),
                leaves("package a; import a.A.B; class A { class B {} } class C { B b; }"),
                rewrites(
                    "import java.lang.Process; import static java.lang.Math.*; class A { Process p; }",
                    "import static java.lang.Math.*; class A { Process p; }",
                ),
                leaves("import module java.sql; import java.lang.Process; class A { Process p; }")
                    .at_level(25),
                leaves("import java.lang.reflect.Method; import java.lang.Thread.State;"),
                leaves("import java.lang.Process; class A { Process p; }")
                    .beside("Process.java", "class Process {}"),
                leaves("import os.*; import java.lang.Process; class A { Process p; }")
                    .beside("os/Process.java", "package os; public class Process {}"),
            ],
        );
    }
}
