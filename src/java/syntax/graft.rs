//! Parses an edited text without reading again what the edits left alone.
//!
//! Each run of untouched statements or members is cut out, and a `;` stands in for it. If that
//! parses, with each `;` a statement or member as the run was, the old nodes are put back there.

use std::ops::Range;

use super::tree::Slot;
use super::{Kind, Node, Tree};

/// Untouched siblings, from `first` to `last`, and where they start in the new text.
struct Run<'a> {
    first: Node<'a>,
    last: Node<'a>,
    start: usize,
    /// The offset of the `;` that stands in for them.
    stand_in: usize,
}

impl Run<'_> {
    fn old(&self) -> Range<usize> {
        self.first.start()..self.last.end()
    }

    fn end(&self) -> usize {
        self.start + self.old().len()
    }

    fn moved(&self, old: usize) -> usize {
        old - self.first.start() + self.start
    }
}

impl Tree {
    /// The slots and comments of `text`, which is this tree's with `edits`: in order, each range
    /// and its new length. `None` says nothing: the whole text may still parse.
    pub(in crate::java) fn graft(
        &self,
        edits: &[(Range<usize>, usize)],
        text: &str,
        plain: &[u8],
    ) -> Option<Self> {
        let mut runs = self.untouched_runs(edits);
        let (mut short_text, mut short_plain, mut done) = (String::new(), Vec::new(), 0);
        let mut keep = |range: Range<usize>, tail: &str| {
            short_text.extend([text.get(range.clone())?, tail]);
            short_plain.extend_from_slice(plain.get(range)?);
            short_plain.extend_from_slice(tail.as_bytes());
            Some(short_text.len())
        };
        for run in &mut runs {
            if text.get(run.start..run.end())? != &self.text[run.old()] {
                return None;
            }
            run.stand_in = keep(done..run.start, ";")? - 1;
            done = run.end();
        }
        keep(done..text.len(), "")?;
        let short = Self::parse(short_text, short_plain).ok()?;
        // Of a place between two characters, which a stand-in's own start is too.
        let place = |offset: usize| match runs[..runs.partition_point(|run| run.stand_in < offset)]
            .last()
        {
            Some(run) => run.end() + (offset - run.stand_in - 1),
            None => offset,
        };
        let slots = self.regrown(&short, &runs, place)?;
        let kept = runs.iter().flat_map(|run| {
            let first = self.comments.partition_point(|comment| comment.start < run.first.start());
            let inside =
                self.comments[first..].iter().take_while(|comment| comment.end <= run.last.end());
            inside.map(|comment| run.moved(comment.start)..run.moved(comment.end))
        });
        let new = short.comments.iter().map(|comment| place(comment.start)..place(comment.end));
        let mut comments: Vec<Range<usize>> = kept.chain(new).collect();
        comments.sort_by_key(|comment| comment.start);
        Some(Self { text: text.to_owned(), comments, slots })
    }

    fn untouched_runs(&self, edits: &[(Range<usize>, usize)]) -> Vec<Run<'_>> {
        let mut runs: Vec<Run<'_>> = Vec::new();
        let (mut edits, mut added, mut removed) = (edits.iter().peekable(), 0, 0);
        let (mut number, mut is_adjacent) = (1, false);
        while (number as usize) < self.slots.len() {
            let node = self.node(number);
            while let Some((range, length)) = edits.next_if(|(range, _)| range.end < node.start()) {
                (added, removed, is_adjacent) = (added + length, removed + range.len(), false);
            }
            if !stands_by_itself(node)
                || edits.peek().is_some_and(|(range, _)| range.start <= node.end())
            {
                (number, is_adjacent) = (number + 1, false);
                continue;
            }
            match runs.last_mut().filter(|run| is_adjacent && run.last.parent() == node.parent()) {
                Some(run) => run.last = node,
                None => runs.push(Run {
                    first: node,
                    last: node,
                    start: node.start() + added - removed,
                    stand_in: 0,
                }),
            }
            (number, is_adjacent) = (node.numbers().end, true);
        }
        runs
    }

    fn regrown(
        &self,
        short: &Self,
        runs: &[Run<'_>],
        place: impl Fn(usize) -> usize,
    ) -> Option<Vec<Slot>> {
        let size = |run: &Run<'_>| (run.last.numbers().end - run.first.number()) as usize;
        let mut slots = Vec::with_capacity(
            short.slots.len() + runs.iter().map(size).sum::<usize>() - runs.len(),
        );
        let mut numbers: Vec<u32> = Vec::with_capacity(short.slots.len() + 1);
        let (mut runs, mut fresh) = (runs.iter().peekable(), Vec::new());
        for slot in &short.slots {
            let number = slots.len() as u32;
            numbers.push(number);
            let parent = numbers[slot.parent as usize];
            let Some(run) = runs.next_if(|run| {
                slot.kind == Kind::EmptyStatement && slot.start as usize == run.stand_in
            }) else {
                let [start, end] =
                    [slot.start, slot.end].map(|offset| place(offset as usize) as u32);
                fresh.push(slots.len());
                slots.push(Slot { parent, start, end, ..*slot });
                continue;
            };
            if short.slots[slot.parent as usize].kind != run.first.parent()?.kind() {
                return None;
            }
            let first = run.first.number();
            slots.extend(self.slots[first as usize..][..size(run)].iter().map(|old| Slot {
                parent: old.parent.checked_sub(first).map_or(parent, |inside| number + inside),
                after: number + (old.after - first),
                start: run.moved(old.start as usize) as u32,
                end: run.moved(old.end as usize) as u32,
                ..*old
            }));
        }
        numbers.push(slots.len() as u32);
        fresh
            .into_iter()
            .for_each(|index| slots[index].after = numbers[slots[index].after as usize]);
        runs.next().is_none().then_some(slots)
    }
}

/// Whether it is one in a list of statements or members, and so reads the same in any such list.
fn stands_by_itself(node: Node<'_>) -> bool {
    !matches!(node.kind(), Kind::Token | Kind::EnumConstant | Kind::SwitchLabel)
        && node.parent().is_some_and(|list| {
            matches!(list.kind(), Kind::Block | Kind::TypeBody | Kind::SwitchGroup | Kind::Program)
        })
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use crate::java::{Edit, Source};

    const CODE: &str = "package a;\r\nimport b.C; // c\nimport b.D;\n/** é */ enum A { X, Y { int f; }; int g; /* h */ int h;\n\
        void f(int n) { int a = 1; if (a > n) a++; a--; // down\n do { a = (a) - 1; } while (a > 0); while (a < 0); \
        switch (n) { case 1: a++; a++; default: { } } ; Runnable r = () -> { g++; h++; }; }\n interface I { int k(); } }";
    const PIECES: [&str; 12] =
        ["", "", " ", ";", "{", "}", "else ", "if (b) ", "final ", "//", "/*", "x();"];

    fn shape(source: &Source) -> String {
        let nodes = source.root().descendants().skip(1);
        let nodes = nodes.map(|it| {
            (it.kind(), it.role(), it.range(), it.numbers(), it.parent().map(|it| it.number()))
        });
        format!("{:?} {:?}", nodes.collect::<Vec<_>>(), source.comments_in(0..usize::MAX))
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 3_000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn gives_the_tree_that_parsing_it_all_would(
            choices in prop::collection::vec((any::<prop::sample::Index>(), any::<bool>(), 0..PIECES.len()), 1..3),
        ) {
            let old = Source::parse(&Arc::from(CODE.as_bytes())).unwrap();
            let nodes: Vec<_> = old.root().descendants().collect();
            let mut edits: Vec<Edit> = choices.iter().map(|(node, replaces, piece)| {
                let node = node.get(&nodes);
                Edit::replace(node.start()..if *replaces { node.end() } else { node.start() }, PIECES[*piece])
            }).collect();
            edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
            let whole = old.edited(&edits).and_then(|bytes| Source::parse(&bytes).ok());
            prop_assert!(old.with(&edits).as_ref().map(shape) == whole.as_ref().map(shape), "{edits:?}");
        }
    }
}
