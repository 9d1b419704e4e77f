use std::ops::Range;

use tree_sitter::Node;

use crate::config::Profile;
use crate::finding::Stage;
use crate::java::{Edit, Import, Project, Unit, layout};
use crate::rules::{Change, Context, Rule, is_habit, quote};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "import-order",
    stage: Stage::CleanImports,
    title: "Sort imports",
    why: "These imports are out of the order that fits the repository's other files best. Sorted \
          imports are easier to scan and cause fewer merge conflicts, and their order means \
          nothing to the compiler.",
    since: 5,
    looks_at: "import_declaration",
    check,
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
    let block = block_from(cx.unit(), declaration)?;
    let convention = cx.survey(Convention::of)?;
    if cx.profile == Profile::Considerate && !convention.is_habit {
        return None;
    }
    // Where the repository doesn't tell two orders apart, either is right.
    if convention.best.iter().any(|order| order.fits(&block)) {
        return None;
    }
    let order = convention.best.first()?;
    let mut sorted: Vec<&Line> = block.iter().collect();
    sorted.sort_by_cached_key(|(_, import)| order.key(import));

    let moved: Vec<_> = block.iter().zip(sorted).filter(|(old, new)| old.0 != new.0).collect();
    let ((at, old), (_, new)) = moved.first()?;
    let message = format!("{} belongs before {}", quote(&new.to_string()), quote(&old.to_string()));
    let text = cx.source().text();
    let edits = moved.iter().map(|(old, new)| Edit::replace(old.0.clone(), &text[new.0.clone()]));
    Some(Change { at: at.clone(), message, edits: edits.collect() })
}

type Line = (Range<usize>, Import);

/// The two or more imports on consecutive lines that start with `first`, if it starts any.
fn block_from(unit: &Unit, first: Node<'_>) -> Option<Vec<Line>> {
    let source = &unit.source;
    let is_movable = |node: Node<'_>| {
        node.kind() == "import_declaration"
            && source.line_of(node.start_byte()) == source.line_of(node.end_byte())
            && layout::own_lines(source, node.byte_range()).is_some()
            && unit.comments_in(node.byte_range()).is_empty()
            && layout::comment_above(unit, node.start_byte()).is_none()
            && !Import::of(source, node).is_module
    };
    let joins = |above: Node<'_>, below: Node<'_>| {
        source.line_of(above.end_byte()) + 1 == source.line_of(below.start_byte())
            && is_movable(above)
            && is_movable(below)
    };
    if first.prev_sibling().is_some_and(|above| joins(above, first)) {
        return None;
    }
    let next = |above: &Node<'_>| above.next_sibling().is_some_and(|below| joins(*above, below));
    let block: Vec<Line> =
        std::iter::successors(Some(first), |n| n.next_sibling().filter(|_| next(n)))
            .map(|node| (node.byte_range(), Import::of(source, node)))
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

struct Convention {
    /// The orders that fit the most blocks.
    best: Vec<Order>,
    is_habit: bool,
}

impl Convention {
    fn of<'a>(project: &'a Project<'a>) -> Self {
        let units = project.files().filter(|file| !file.is_generated()).map(|file| file.unit);
        let blocks: Vec<Vec<Line>> = units
            .flat_map(|unit| unit.nodes("import_declaration").filter_map(|n| block_from(unit, n)))
            .collect();
        let scores: Vec<(Order, usize)> = Order::all()
            .map(|order| (order, blocks.iter().filter(|block| order.fits(block)).count()))
            .collect();
        let top = scores.iter().map(|(_, fitting)| *fitting).max().unwrap_or(0);
        let best = scores.into_iter().filter(|(_, fitting)| *fitting == top);
        Self { best: best.map(|(order, _)| order).collect(), is_habit: is_habit(top, blocks.len()) }
    }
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
