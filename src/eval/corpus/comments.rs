//! Finds the comments that are gone, though the code that they belong to is not.

use crate::java::syntax::{Kind, Node, Role};
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::Arc;

use similar::{Algorithm, DiffTag};

use super::symptom::Symptom;
use crate::finding::{Finding, Snapshot, Stage};
use crate::java::{Source, Tokens};
use crate::telemetry::text::shorten;

/// `findings` are those that led from the base's file to `new`.
pub(super) fn lost(
    path: &str,
    base: &Snapshot,
    new: &Arc<[u8]>,
    findings: &[Finding],
) -> Vec<Symptom> {
    let (Some(Ok(old)), Ok(new)) = (base.get(path).map(Source::parse), Source::parse(new)) else {
        return Vec::new();
    };
    let ((nodes, before), (_, after)) = (comments(&old), comments(&new));
    if before == after {
        return Vec::new();
    }
    let mut missing: HashMap<&String, isize> = HashMap::new();
    before.iter().for_each(|gist| *missing.entry(gist).or_default() += 1);
    after.iter().for_each(|gist| *missing.entry(gist).or_default() -= 1);

    let removing =
        findings.iter().filter(|it| [Stage::DeadCode, Stage::CleanImports].contains(&it.stage));
    let sites = removing.flat_map(|it| &it.sites).filter(|site| site.path == path);
    let removals = Removals::of(&old, &new, sites.map(|site| site.line).collect());
    let mut excused = BTreeSet::new();
    for (index, (node, gist)) in nodes.iter().zip(&before).enumerate() {
        if let Some(times) = missing.get_mut(gist).filter(|times| **times > 0)
            && removals.cover(node)
        {
            *times -= 1;
            excused.insert(index);
        }
    }

    // Of several equal comments, their order tells which one went.
    let steps = similar::capture_diff_slices(Algorithm::Myers, &before, &after);
    let unmatched =
        steps.iter().filter(|it| it.tag() != DiffTag::Equal).flat_map(|it| it.old_range());
    let lost = unmatched.chain(0..nodes.len()).filter_map(|index| {
        let times = missing.get_mut(before.get(index)?).filter(|times| **times > 0)?;
        let node = nodes.get(index).filter(|_| excused.insert(index))?;
        *times -= 1;
        let text = old.text()[node.clone()].split_whitespace().collect::<Vec<_>>().join(" ");
        let line = old.line_of(node.start);
        Some(Symptom::Comment { path: path.to_owned(), line, text: shorten(&text, 200) })
    });
    lost.collect()
}

fn comments(source: &Source) -> (Vec<Range<usize>>, Vec<String>) {
    let all = source.comments_in(0..usize::MAX).iter();
    all.map(|comment| (comment.clone(), gist(&source.text()[comment.clone()]))).unzip()
}

/// Its letters and digits, without what layout or renaming may change.
fn gist(comment: &str) -> String {
    let (mut gist, mut is_name) = (String::new(), false);
    for word in comment.split_whitespace() {
        if !is_name {
            let kept =
                word.split('#').next().filter(|_| comment.starts_with("/**")).unwrap_or(word);
            gist.extend(kept.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase));
        }
        is_name = word.ends_with("@param");
    }
    gist
}

/// The code that rules say they removed, and that is indeed gone.
struct Removals<'a> {
    old: Tokens<'a>,
    old_texts: Vec<&'a str>,
    new_texts: Vec<&'a str>,
    /// Where a rule that removes code has a site.
    lines: BTreeSet<usize>,
}

impl<'a> Removals<'a> {
    fn of(old: &'a Source, new: &'a Source, lines: BTreeSet<usize>) -> Self {
        let texts = |it: &Tokens<'a>| it.nodes.iter().map(|node| node.text()).collect();
        let (old, new) = (Tokens::of(old), Tokens::of(new));
        Self { old_texts: texts(&old), new_texts: texts(&new), old, lines }
    }

    /// Whether `comment` is in such code, just above it, or after it on its last line.
    fn cover(&self, comment: &Range<usize>) -> bool {
        let line_of = |offset| self.old.source.line_of(offset);
        let holder = self.old.source.root().covering(comment.clone());
        let before = holder.children().take_while(|it| it.end() <= comment.start).last();
        let after = holder.children().find(|it| it.start() >= comment.end);
        let beside = before.filter(|it| line_of(it.end()) == line_of(comment.start));
        let around = std::iter::once(holder).chain(holder.ancestors());
        beside.or(after).into_iter().chain(around).any(|node| self.is_removed(node))
    }

    fn is_removed(&self, node: Node<'_>) -> bool {
        use Kind::*;
        let kind = node.kind();
        let others =
            [ImportDeclaration, FieldDeclaration, StaticInitializer, CatchClause, FinallyClause];
        if !(kind.is_statement()
            || kind.is_callable()
            || kind.is_type_declaration()
            || others.contains(&kind))
        {
            return false;
        }
        let line_of = |offset| self.old.source.line_of(offset);
        let name = node.get(Role::Name).or(node.get(Role::Declarator));
        let head = line_of(node.start())..=line_of(name.unwrap_or(node).start());
        let token_at = |offset| self.old.nodes.partition_point(|it| it.start() < offset);
        let own = self.old_texts.get(token_at(node.start())..token_at(node.end()));
        let Some(own) = own.filter(|it| !it.is_empty()) else { return false };
        let times = |texts: &[&str]| texts.windows(own.len()).filter(|it| *it == own).count();
        self.lines.range(head).next().is_some() && times(&self.new_texts) < times(&self.old_texts)
    }
}

#[cfg(test)]
mod tests {
    use super::super::tests::Replace;
    use super::{Snapshot, Stage, lost};
    use crate::finding::Proposer;

    const CODE: &str = "class A {
    // same
    int a;
    /** Old. */
    private void old() {
        // same
    }
    /** @param the_b it */
    void f(int the_b) {
        int c; // spare
        // same
        f(1);
    }
}";

    fn lines_lost(stage: Stage, from: &'static str, to: &'static str) -> Vec<usize> {
        let base = Snapshot::from_iter([("A.java".to_owned(), CODE.as_bytes())]);
        let done = Replace("rule", stage, from, to).propose(&base, &|_| true).unwrap();
        let lost = lost("A.java", &base, &done.patch["A.java"], &[done.finding]);
        lost.iter().filter_map(|it| it.line_in("A.java")).collect()
    }

    #[test]
    fn comments_may_go_with_dead_code_alone() {
        let method = "private void old() {\n        // same\n    }";
        assert_eq!(lines_lost(Stage::DeadCode, method, ""), [0; 0]);
        assert_eq!(lines_lost(Stage::Simplify, method, ""), [6]);
        assert_eq!(lines_lost(Stage::DeadCode, "int c; // spare", ""), [0; 0]);
        assert_eq!(lines_lost(Stage::DeadCode, "int c; // spare", "int c;"), [10]);
        assert_eq!(lines_lost(Stage::DeadCode, "int c; // spare\n        // same", ""), [11]);
    }

    #[test]
    fn a_comment_that_follows_a_new_name_or_layout_is_kept() {
        assert_eq!(lines_lost(Stage::Naming, "the_b", "b"), [0; 0]);
        assert_eq!(lines_lost(Stage::Format, "/** Old. */", "/**\n * Old.\n */"), [0; 0]);
        assert_eq!(lines_lost(Stage::Naming, "Old.", "New."), [4]);
    }
}
