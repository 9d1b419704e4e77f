use tree_sitter::Node;

use crate::finding::Stage;
use crate::java::syntax::{ancestors, is_annotation};
use crate::java::{Edit, Import, Type, Unit, jdk, layout};
use crate::rules::{Change, Context, Rule, is_ignored, quote};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "unused-import",
    stage: Stage::CleanImports,
    title: "Remove unused imports",
    why: "Neither the code nor its Javadoc names what these imports bring in. They suggest \
          dependencies that are not there, and an import has no effect at run time.",
    since: 5,
    looks_at: "import_declaration",
    check,
};

/// Removes an import that neither the code nor a Javadoc reference needs.
///
/// # Why it is safe
/// An import only gives meaning to simple names. A single import goes when its name appears
/// nowhere, and a wildcard when every type name in the file is known to come from elsewhere.
///
/// # Left alone
/// Static wildcards and module imports; a wildcard that might supply a name which Burnish cannot
/// resolve; an import with a comment on its line.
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
    let import = Import::of(cx.source(), declaration);
    let is_unused = match import.single() {
        Some((_, name)) => !is_used(cx.unit(), name),
        None => import.is_wildcard && !import.is_static && supplies_nothing(cx, &import.name),
    };
    if !is_unused {
        return None;
    }
    let message = format!("{} is imported and never used", quote(&import.to_string()));
    Some(Change { at: declaration.byte_range(), message, edits: vec![cx.removal(declaration)?] })
}

/// Removes the single imports that were in use `before` a rewrite, and are not `after` it.
pub(in crate::rules) fn orphans(before: &Unit, after: &Unit) -> Vec<Edit> {
    let is_orphan = |import: &Import| {
        import.single().is_some_and(|(_, name)| is_used(before, name) && !is_used(after, name))
    };
    (after.nodes("import_declaration").zip(&after.imports))
        .filter(|(_, (_, import))| is_orphan(import))
        .map(|(declaration, _)| declaration.byte_range())
        .filter(|range| layout::comments_beside(after, range.clone()).is_empty())
        .filter(|range| !is_ignored(after, range.clone()))
        .map(|range| layout::remove(&after.source, range))
        .collect()
}

fn is_used(unit: &Unit, name: &str) -> bool {
    unit.mentions(name).iter().any(|mention| !mention.is_qualified)
}

fn supplies_nothing(cx: &Context<'_>, package: &str) -> bool {
    // Which types the JDK had before then is not known.
    if cx.level() < jdk::OLDEST_LISTED {
        return false;
    }
    let is_from_elsewhere = |name: &str, at| match cx.file.resolve_name(name, at) {
        Some(Type::Named(found)) => found.rsplit_once('.') != Some((package, name)),
        Some(_) => true,
        None => false,
    };
    let is_absent = |name: &str| match name {
        "var" => !package.starts_with("lombok"),
        // The start of a qualified name, which looks like a type with members.
        "java" | "javax" | "jakarta" | "org" | "com" => true,
        _ => jdk::declares(package, name, cx.level()) == Some(false),
    };
    let unit = cx.unit();
    let mut names = unit.nodes("type_identifier").chain(unit.nodes("identifier"));
    names.all(|node| {
        let name = cx.text(node);
        is_absent(name) || !may_be_imported_type(cx, node) || is_from_elsewhere(name, node)
    }) && unit
        .documented_types()
        .all(|name| is_absent(name) || is_from_elsewhere(name, unit.source.root()))
}

fn may_be_imported_type<'a>(cx: &Context<'a>, name: Node<'a>) -> bool {
    let mentions = cx.unit().mentions(cx.text(name));
    let mention = mentions.binary_search_by_key(&name.start_byte(), |mention| mention.offset);
    if mention.ok().is_none_or(|index| mentions[index].is_qualified) {
        return false;
    }
    if name.kind() == "type_identifier" {
        return true;
    }
    let Some(parent) = name.parent() else { return true };
    match parent.kind() {
        "field_access" | "method_reference" => !cx.file.is_variable(name),
        "method_invocation" => {
            parent.child_by_field_name("object") == Some(name) && !cx.file.is_variable(name)
        }
        "scoped_identifier" => !is_package_name(parent),
        "record_pattern" | "receiver_parameter" => true,
        kind => is_annotation(parent) || kind.ends_with("_module_directive"),
    }
}

fn is_package_name(name: Node<'_>) -> bool {
    let owner = ancestors(name).find(|n| n.kind() != "scoped_identifier");
    owner.is_some_and(|owner| owner.kind() == "package_declaration")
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
                leaves("import static java.lang.Math.*;\nclass A {}"),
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
