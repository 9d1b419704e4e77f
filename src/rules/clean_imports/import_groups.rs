use std::cmp::Ordering;

use crate::java::{Import, Project, Unit};
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "import-groups",
    stage: Stage::CleanImports,
    title: "Group imports as the other files do",
    why: "The repository's other files divide their imports into the same blocks, and these \
          files now do too. Neither order nor blank lines mean anything to the compiler.",
    also: &["checkstyle:ImportOrder", "checkstyle:CustomImportOrder"],
    habit: Some(Habit { tally, percent: 90 }),
    looks_at: &[Kind::Program],
    check,
    ..Rule::SAFE
};

/// Fewer files than this show no convention.
const MIN_FILES: usize = 5;

/// Moves imports between blocks, and sets the blank lines between those, as the repository's other
/// files have them: in the layout of Google, IntelliJ, Eclipse, Maven or a variation. It needs
/// five files that show the layout, and two in three of those that show any; under `considerate`,
/// nine in ten.
///
/// # Why it is safe
/// The order of imports has no meaning in Java.
///
/// # Left alone
/// The order within a block, which `import-order` sets; imports with a comment among, beside or
/// directly above them; files with module imports; a repository whose layout can't be told.
///
/// # Example
/// ```java,before
/// import java.util.List;
/// import static java.lang.Math.max;
///
/// class Basket { List<String> items; int size = max(1, 2); }
/// ```
/// ```java,after
/// import static java.lang.Math.max;
///
/// import java.util.List;
///
/// class Basket { List<String> items; int size = max(1, 2); }
/// ```
/// ```java,elsewhere
/// import static java.lang.Math.min;
///
/// import java.util.Set;
/// ```
fn check<'a>(cx: &Context<'a>, _: Node<'a>) -> Option<Change> {
    let lines = lines(cx.unit)?;
    let usual = cx.project.survey(Usual::of);
    if usual.0.iter().any(|layout| layout.fits(&lines)) {
        return None;
    }
    let (first, last) = (lines.first()?.node, lines.last()?.node);
    let newline = cx.source().newline_at(first.start());
    let mut results = usual.0.iter().map(|layout| layout.write(&lines, newline));
    // Layouts that the other files don't tell apart must agree on this one.
    let text = results.next().filter(|text| results.all(|other| other == *text))?;
    let message = "These imports are grouped differently from those of the other files";
    Some(Change::new(first.range(), message, vec![Edit::replace(first.start()..last.end(), text)]))
}

struct Line<'a> {
    node: Node<'a>,
    import: &'a Import,
    starts_block: bool,
}

/// The file's imports, if there are several and nothing else stands among them.
fn lines(unit: &Unit) -> Option<Vec<Line<'_>>> {
    let source = &unit.source;
    let nodes = source.root().parts().filter(|it| it.is(Kind::ImportDeclaration));
    let mut lines: Vec<Line<'_>> = Vec::new();
    for (node, (_, import)) in nodes.zip(&unit.imports) {
        let above = lines.last().map(|it| it.node);
        if import.is_module
            || layout::own_lines(source, node.range())?.start != node.start()
            || above.is_some_and(|it| it.next() != Some(node))
        {
            return None;
        }
        let starts_block =
            above.is_some_and(|it| source.line_of(it.end()) + 1 < source.line_of(node.start()));
        lines.push(Line { node, import, starts_block });
    }
    let all = lines.first()?.node.start()..lines.get(1..)?.last()?.node.end();
    let is_bare =
        layout::comment_above(unit, all.start).is_none() && unit.comments_in(all).is_empty();
    is_bare.then_some(lines)
}

#[derive(Clone, Copy)]
struct Layout {
    statics: Statics,
    /// The first names of each block's packages. The empty list stands for all the rest.
    blocks: &'static [&'static [&'static str]],
}

#[derive(Clone, Copy)]
enum Statics {
    First,
    Last,
    /// In the same blocks as the other imports.
    Mixed,
}

const BLOCKS: [&[&[&str]]; 10] = [
    &[&[]],
    &[&[], &["java", "javax"]],
    &[&["java", "javax"], &[]],
    &[&["java"], &[]],
    &[&["java"], &["javax"], &[]],
    &[&["javax"], &["java"], &[]],
    &[&["java"], &["javax"], &["org"], &[]],
    &[&["java"], &["javax"], &["org"], &["com"], &[]],
    &[&["java"], &["javax"], &["com"], &["org"], &[]],
    &[&["java"], &["javax"], &["jakarta"], &["org"], &["com"], &[]],
];

impl Layout {
    fn all() -> impl Iterator<Item = Self> {
        let statics = [Statics::First, Statics::Last, Statics::Mixed].into_iter();
        statics.flat_map(|statics| BLOCKS.map(|blocks| Self { statics, blocks }))
    }

    fn block_of(self, line: &Line<'_>) -> usize {
        let root = line.import.name.split('.').next().unwrap_or_default();
        let named = self.blocks.iter().position(|roots| roots.contains(&root));
        match self.statics {
            Statics::First if line.import.is_static => 0,
            Statics::Last if line.import.is_static => usize::MAX,
            _ => 1 + named.or_else(|| self.blocks.iter().position(|it| it.is_empty())).unwrap_or(0),
        }
    }

    fn fits(self, lines: &[Line<'_>]) -> bool {
        lines.iter().zip(lines.iter().skip(1)).all(|(above, below)| {
            let wanted = if below.starts_block { Ordering::Less } else { Ordering::Equal };
            self.block_of(above).cmp(&self.block_of(below)) == wanted
        })
    }

    fn write(self, lines: &[Line<'_>], newline: &str) -> String {
        let mut sorted: Vec<&Line<'_>> = lines.iter().collect();
        sorted.sort_by_key(|line| self.block_of(line));
        let blocks = sorted.chunk_by(|a, b| self.block_of(a) == self.block_of(b));
        let text = |block: &[&Line<'_>]| {
            block.iter().map(|it| it.node.text()).collect::<Vec<_>>().join(newline)
        };
        blocks.map(text).collect::<Vec<_>>().join(&newline.repeat(2))
    }
}

/// A file that fits every layout shows none.
fn tally(unit: &Unit) -> Vec<Tally> {
    let Some(lines) = lines(unit) else { return Vec::new() };
    let fitting: Vec<bool> = Layout::all().map(|layout| layout.fits(&lines)).collect();
    let all = usize::from(fitting.contains(&false));
    fitting.into_iter().map(|fits| Tally { following: all * usize::from(fits), all }).collect()
}

/// The layouts that the most files follow, if those are enough to go by.
struct Usual(Vec<Layout>);

impl Usual {
    fn of(project: &Project) -> Self {
        let (mut following, mut all) = (vec![0; Layout::all().count()], 0);
        for home in project.homes().iter().filter(|home| !home.is_generated()) {
            let tallies = tally(&home.unit);
            all += tallies.first().map_or(0, |it| it.all);
            following.iter_mut().zip(tallies).for_each(|(sum, it)| *sum += it.following);
        }
        let top = following.iter().copied().max().unwrap_or(0);
        let is_told = top >= MIN_FILES && 3 * top >= 2 * all;
        let best = Layout::all().zip(following).filter(|(_, count)| is_told && *count == top);
        Self(best.map(|(layout, _)| layout).collect())
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{Case, assert_rule, leaves, rewrites};

    #[test]
    fn follows_the_layout_of_the_other_files() {
        let (list, name, node, max) = (
            "java.util.List",
            "javax.naming.Name",
            "org.w3c.dom.Node",
            "static java.lang.Math.max",
        );
        let among = |case: Case, count, names: &[&str]| {
            (0..count).fold(case, |case, n| case.beside(&format!("B{n}.java"), &file(names)))
        };
        let intellij = [node, "", name, list, "", max];
        let stray = [list, "", "", max, node];
        let moved = || rewrites(&file(&stray), &file(&[node, "", list, "", max]));
        assert_rule(
            &super::RULE,
            &[
                among(moved(), 5, &intellij),
                among(moved(), 9, &intellij).considerate(),
                among(leaves(&file(&stray)), 5, &intellij).considerate(),
                among(leaves(&file(&stray)), 4, &intellij),
                among(leaves(&file(&stray)), 9, &[list, "", node]),
                among(
                    leaves("import java.util.List; // sic\nimport org.w3c.dom.Node;\n"),
                    5,
                    &intellij,
                ),
            ],
        );
    }

    /// A file that imports `names`, where an empty one is a blank line.
    fn file(names: &[&str]) -> String {
        let line = |name: &&str| {
            if name.is_empty() { "\n".to_owned() } else { format!("import {name};\n") }
        };
        names.iter().map(line).collect()
    }
}
