use std::ops::Range;

use crate::java::{Import, Unit};
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "import-order",
    stage: Stage::CleanImports,
    title: "Sort imports",
    why: "These imports are out of the order that fits the repository's other files best. Sorted \
          imports are easier to scan and cause fewer merge conflicts, and their order means \
          nothing to the compiler.",
    also: &["checkstyle:ImportOrder"],
    habit: Some(Habit { tally, percent: 90 }),
    looks_at: &[Kind::ImportDeclaration],
    check,
    ..Rule::SAFE
};

/// Sorts each block of imports in the order that most of the repository's blocks follow: plain
/// alphabetical, IntelliJ's or Eclipse's. Under `considerate`, only if nine blocks in ten
/// already follow it.
///
/// # Why it is safe
/// The order of imports has no meaning in Java.
///
/// # Left alone
/// Blank lines, and which block an import is in; an import with a comment beside or above it.
///
/// # Example
/// ```java,before
/// import java.util.Set;
/// import java.util.List;
///
/// class Basket { List<Set<String>> items; }
/// ```
/// ```java,after
/// import java.util.List;
/// import java.util.Set;
///
/// class Basket { List<Set<String>> items; }
/// ```
fn check<'a>(cx: &Context<'a>, declaration: Node<'a>) -> Option<Change> {
    let block = block_from(cx.unit, declaration)?;
    let best: Vec<Order> =
        cx.convention()?.best.iter().filter_map(|way| Order::all().nth(*way)).collect();
    // Where the repository doesn't tell two orders apart, either is right.
    if best.iter().any(|order| order.fits(&block)) {
        return None;
    }
    let order = best.first()?;
    let mut sorted: Vec<&Line> = block.iter().collect();
    sorted.sort_by_cached_key(|(_, import)| order.key(import));

    let moved: Vec<_> = block.iter().zip(sorted).filter(|(old, new)| old.0 != new.0).collect();
    let ((at, old), (_, new)) = moved.first()?;
    let message = format!("{} belongs before {}", quote(&new.to_string()), quote(&old.to_string()));
    let text = cx.source().text();
    let edits = moved.iter().map(|(old, new)| Edit::replace(old.0.clone(), &text[new.0.clone()]));
    Some(Change::new(at.clone(), message, edits.collect()))
}

type Line = (Range<usize>, Import);

/// The two or more imports on consecutive lines that start with `first`, if it starts any.
fn block_from(unit: &Unit, first: Node<'_>) -> Option<Vec<Line>> {
    let source = &unit.source;
    let is_movable = |node: Node<'_>| {
        node.is(Kind::ImportDeclaration)
            && source.line_of(node.start()) == source.line_of(node.end())
            && layout::own_lines(source, node.range()).is_some()
            && unit.comments_in(node.range()).is_empty()
            && layout::comment_above(unit, node.start()).is_none()
            && !Import::of(node).is_module
    };
    let joins = |above: Node<'_>, below: Node<'_>| {
        source.line_of(above.end()) + 1 == source.line_of(below.start())
            && is_movable(above)
            && is_movable(below)
    };
    if first.previous().is_some_and(|above| joins(above, first)) {
        return None;
    }
    let next = |above: &Node<'_>| above.next().is_some_and(|below| joins(*above, below));
    let block: Vec<Line> = std::iter::successors(Some(first), |n| n.next().filter(|_| next(n)))
        .map(|node| (node.range(), Import::of(node)))
        .collect();
    (block.len() > 1).then_some(block)
}

#[derive(Clone, Copy)]
struct Order {
    statics_first: bool,
    ignores_case: bool,
    /// Prefixes in their order. The empty one stands for all the rest.
    groups: &'static [&'static str],
}

const GROUPINGS: [&[&str]; 4] = [
    &[""],
    &["", "javax.", "java."],
    &["java.", "javax.", "org.", "com.", ""],
    &["java.", "javax.", ""],
];

impl Order {
    fn all() -> impl Iterator<Item = Self> {
        let flags = [(true, false), (false, false), (true, true), (false, true)];
        flags.into_iter().flat_map(|(statics_first, ignores_case)| {
            GROUPINGS.map(|groups| Self { statics_first, ignores_case, groups })
        })
    }

    fn key(self, import: &Import) -> (bool, Option<usize>, String) {
        let name = import.to_string();
        let named = self.groups.iter().position(|p| !p.is_empty() && name.starts_with(p));
        let group = named.or_else(|| self.groups.iter().position(|prefix| prefix.is_empty()));
        let name = if self.ignores_case { name.to_lowercase() } else { name };
        (import.is_static != self.statics_first, group, name)
    }

    fn fits(self, block: &[Line]) -> bool {
        block.iter().is_sorted_by_key(|(_, import)| self.key(import))
    }
}

fn tally(unit: &Unit) -> Vec<Tally> {
    let imports = unit.source.root().parts().filter(|it| it.is(Kind::ImportDeclaration));
    let blocks: Vec<Vec<Line>> = imports.filter_map(|first| block_from(unit, first)).collect();
    Order::all().map(|order| blocks.iter().map(|block| order.fits(block)).collect()).collect()
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{Case, assert_rule, leaves, rewrites};

    /// A file that imports `names`, where an empty one is a blank line.
    fn file(names: &[&str]) -> String {
        let line = |name: &&str| match *name {
            "" => "\n".to_owned(),
            name => format!("import {name};\n"),
        };
        names.iter().map(line).collect()
    }

    fn among(case: Case, count: usize, names: &[&str]) -> Case {
        (0..count).fold(case, |case, n| case.beside(&format!("B{n}.java"), &file(names)))
    }

    #[test]
    fn follows_the_order_of_the_other_files() {
        let (list, set, name) = ("java.util.List", "java.util.Set", "javax.naming.Name");
        let stray = || rewrites(&file(&[list, name]), &file(&[name, list]));
        assert_rule(
            &super::RULE,
            &[
                rewrites(&file(&[name, set, "", list]), &file(&[set, name, "", list]))
                    .beside("B.java", &file(&[list, name]))
                    .beside("C.java", &file(&[list, name])),
                among(stray(), 2, &[name, set]),
                among(stray(), 9, &[name, set]).considerate(),
                among(leaves(&file(&[list, name])), 2, &[name, set]).considerate(),
                leaves(&file(&["java.util.Map", "java.util.Map.Entry"])),
                leaves("import java.util.Set; // sic\nimport java.util.List;\n"),
                leaves("// Sets first.\nimport java.util.Set;\nimport java.util.List;\n"),
            ],
        );
    }
}
