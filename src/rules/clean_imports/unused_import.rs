use crate::java::{Import, unused_imports};
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "unused-import",
    stage: Stage::CleanImports,
    title: "Remove unused imports",
    why: "Neither the code nor its Javadoc names what these imports bring in. They suggest \
          dependencies that are not there, and an import has no effect at run time.",
    also: &["pmd:UnnecessaryImport", "sonar:S1128", "unused"],
    looks_at: &[Kind::ImportDeclaration],
    check,
    ..Rule::SAFE
};

/// Removes an import that neither the code nor a Javadoc reference needs.
///
/// # Why it is safe
/// An import only gives meaning to simple names. A single import goes when its name appears
/// nowhere, and a wildcard when every type name in the file is known to come from elsewhere.
/// A static import goes when each use of its members' names means a local, or a member of a class
/// around that use.
///
/// # Left alone
/// Module imports; a wildcard that might supply a name which Burnish cannot resolve; a static
/// wildcard of a class whose members aren't all known; an import with a comment on its line.
///
/// # Example
/// ```java,before
/// import java.io.*;
/// import java.util.List;
/// import java.util.Set;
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
    let is_unused = unused_imports::is_unused(cx, &import);
    let message =
        is_unused.then(|| format!("{} is imported and never used", quote(&import.to_string())))?;
    Some(Change::new(declaration.range(), message, vec![cx.removal(declaration)?]))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn removes_single_imports_that_nothing_names() {
        let with_set = |rest: &str| format!("import java.util.Set;\n{rest}");
        let drops = |rest| rewrites(&with_set(rest), rest);
        let keeps = |rest| leaves(&with_set(rest));
        assert_rule(
            &super::RULE,
            &[
                drops(
                    "/** Set of things. */ class A { String s = \"Set\"; java.util.Set<A> all; }",
                ),
                drops("/** {@link java.util.Set the Set}, {@code Set} */ class A {}"),
                rewrites(
                    "import static java.lang.Math.max;\nclass A { int n = Math.max(1, 2); }",
                    "class A { int n = Math.max(1, 2); }",
                ),
                leaves("import static java.lang.Math.max;\nclass A { int n = max(1, 2); }"),
                leaves("import java.util.Set; // NOPMD\nclass A {}"),
                leaves("// burnish:ignore\nimport java.util.Set;\nclass A {}"),
                keeps("/** {@link\n * Set#size()} */ class A {}"),
                keeps("/** @see #f(int, Set) */ class A {}"),
                keeps("/** {@snippet : x // @link substring=\"x\" target=\"Set\"\n} */ class A {}"),
                keeps("/// Like a [Set].\nclass A {}"),
                keeps("class A { \\u0053et<A> all; }"),
                keeps("class A { // \\u000a Set<A> all;\n}"),
                keeps("class A { Object o = (Runnable) Set::of; }"),
            ],
        );
    }

    #[test]
    fn tells_static_imports_apart_by_what_the_name_means() {
        let with = |import: &str, rest: &str| format!("import static {import};\n{rest}");
        let drops = |import, rest| rewrites(&with(import, rest), rest);
        let keeps = |import, rest| leaves(&with(import, rest));
        assert_rule(
            &super::RULE,
            &[
                drops("java.lang.Math.max", "class A { int f(int max) { return max; } }"),
                drops("java.lang.Math.max", "class A { int max() { return max(); } }"),
                drops("java.lang.Math.PI", "class A { int PI = 3, n = PI; }"),
                drops("java.lang.Math.*", "class A { int max = Math.max(1, 2), n = max; }"),
                keeps("java.lang.Math.max", "class A { int max = max(1, 2); }"),
                keeps(
                    "java.lang.Math.max",
                    "class A { class B { void max() {} } int n = max(1, 2); }",
                ),
                keeps("java.lang.Math.*", "class A { double d = PI; }"),
                keeps("java.lang.Math.*", "/** {@value PI} */ class A {}"),
                keeps("java.util.Map.*", "class A { Object o = Entry.comparingByKey(); }"),
                keeps("java.util.GregorianCalendar.*", "class A { int n = MONTH; }"),
                keeps("java.lang.Thread.State.*", "class A { Object o = values(); }"),
                keeps("b.B.*", "class A {}")
                    .with_unknown("b/B.java", "package b; public class B {}"),
                keeps("b.B.*", "class A { int n = N; }")
                    .beside("b/B.java", "package b; public class B extends C {}")
                    .with_unknown("b/C.java", "package b; public class C { public static int N; }"),
            ],
        );
    }

    #[test]
    fn removes_a_wildcard_only_when_every_name_is_accounted_for() {
        let both = "import java.io.*;\nimport java.util.*;\n";
        let library = |rest: &str| leaves(&format!("import java.util.zip.*;\n{rest}"));
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    &format!("{both}class A<T> {{ List<T> all; String s = all.toString(); }}"),
                    "import java.util.*;\nclass A<T> { List<T> all; String s = all.toString(); }",
                ),
                rewrites("import java.util.zip.*;\nclass A { String s; }", "class A { String s; }"),
                leaves(&format!("{both}/** {{@link File}} */ class A {{ Object o = Set.of(); }}")),
                library("class A { CRC32 sum; }"),
                library("class A { int n = Deflater.BEST_SPEED; }"),
                leaves("import java.util.Map.*;\nclass A { Entry<A, A> e; }"),
                leaves(
                    "import module java.desktop;\nimport java.util.*;\nclass A { List<A> all; }",
                )
                .at_level(25),
                leaves("import module java.sql;\nclass A {}").at_level(25),
                // A class of the tests can't be what main code means.
                library("class A { CRC32 sum; }")
                    .beside("src/test/java/CRC32.java", "class CRC32 {}"),
                // `java.lang.Record` came later.
                leaves("import db.*;\nclass A { Record row; }")
                    .beside("lib/db/Record.java", "package db; public class Record {}")
                    .at_level(11),
            ],
        );
    }
}
