//! What a revision may change in one file: the members that the pending patch touches, new private
//! members, and imports.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::outline::{Piece, pieces};
use crate::finding::Delta;
use crate::java::Source;

pub(super) struct Bounds<'a> {
    path: &'a str,
    /// The file at the branch's tip, where later patches may have changed it further.
    now: Vec<Piece<'a>>,
    /// The pieces that the patch adds, changes or removes.
    touched: BTreeSet<String>,
    added: BTreeSet<String>,
    is_new_file: bool,
}

impl<'a> Bounds<'a> {
    /// `None` unless the patch changes this file, and both of its versions parse.
    pub(super) fn of(delta: &Delta, path: &'a str, now: &'a Source) -> Option<Self> {
        let after = Source::parse(delta.after.get(path)?).ok()?;
        let before = delta.before.get(path).map(Source::parse).transpose().ok()?;
        let (old, new) = (before.as_ref().map(pieces).unwrap_or_default(), pieces(&after));
        let changed = |one: &[Piece<'_>], other: &[Piece<'_>]| -> Vec<String> {
            let differs =
                |it: &&Piece<'_>| find(other, &it.name).is_none_or(|same| same.text != it.text);
            one.iter().filter(differs).map(|it| it.name.clone()).collect()
        };
        let added = new.iter().filter(|it| find(&old, &it.name).is_none());
        Some(Self {
            path,
            now: pieces(now),
            touched: changed(&old, &new).into_iter().chain(changed(&new, &old)).collect(),
            added: added.map(|it| it.name.clone()).collect(),
            is_new_file: before.is_none(),
        })
    }

    /// The lines that may change, as the file is now. Neighbours are joined.
    pub(super) fn stretches(&self) -> Vec<RangeInclusive<usize>> {
        let is_open = |piece: &Piece<'_>| self.touched.contains(&piece.name);
        let runs = self.now.split(|piece| !is_open(piece));
        runs.filter_map(|run| Some(*run.first()?.lines.start()..=*run.last()?.lines.end()))
            .collect()
    }

    /// The error is for the model, and for the maintainer if it is the last.
    pub(super) fn check(&self, revised: &Source, keeps_behaviour: bool) -> Result<(), String> {
        let revised = pieces(revised);
        self.leaves_the_rest(&revised)?;
        self.adds_only_private_members(&revised)?;
        if keeps_behaviour { self.keeps_marks(&revised) } else { Ok(()) }
    }

    fn leaves_the_rest(&self, revised: &[Piece<'_>]) -> Result<(), String> {
        let is_closed = |it: &&Piece<'_>| {
            !self.touched.contains(&it.name) && find(&self.now, &it.name).is_some()
        };
        let mut kept = revised.iter().filter(is_closed);
        let mut closed = self.now.iter().filter(is_closed);
        match closed.find(|old| {
            kept.next().is_none_or(|new| (&new.name, new.text) != (&old.name, old.text))
        }) {
            Some(old) => Err(format!(
                "The edits change {} in {}, which the pending patch doesn't touch. Leave it as it is.",
                old.name, self.path
            )),
            None => Ok(()),
        }
    }

    /// One that the patch itself added may get another name, and one that it removed may come back.
    fn adds_only_private_members(&self, revised: &[Piece<'_>]) -> Result<(), String> {
        let is_renamed =
            |it: &&Piece<'_>| self.added.contains(&it.name) && find(revised, &it.name).is_none();
        let renamed = self.now.iter().filter(|it| !it.is_private).filter(is_renamed).count();
        let is_new = |it: &&Piece<'_>| {
            !self.touched.contains(&it.name) && find(&self.now, &it.name).is_none()
        };
        match revised.iter().filter(|it| !it.is_private).filter(is_new).nth(renamed) {
            Some(new) if !self.is_new_file => Err(format!(
                "The edits add {} to {}, and it is not private. Add only private members, and keep \
                 the signatures of the others.",
                new.name, self.path
            )),
            _ => Ok(()),
        }
    }

    fn keeps_marks(&self, revised: &[Piece<'_>]) -> Result<(), String> {
        // A member that got another name takes its marks along.
        let marks = |own: &[Piece<'_>], other: &[Piece<'_>]| {
            let mut all = Vec::new();
            for piece in own {
                let owner = find(other, &piece.name).map_or("", |it| it.name.as_str());
                all.extend(piece.marks.iter().map(|mark| format!("{owner} {mark}")));
            }
            all.sort();
            all
        };
        if marks(&self.now, revised) == marks(revised, &self.now) {
            return Ok(());
        }
        Err(format!(
            "The edits alter an annotation, `synchronized` or `volatile` in {}. No test can show that \
             this keeps behaviour, so leave those, and the code in a `synchronized` block, as they are.",
            self.path
        ))
    }
}

fn find<'p, 'a>(pieces: &'p [Piece<'a>], name: &str) -> Option<&'p Piece<'a>> {
    pieces.iter().find(|piece| piece.name == name)
}

#[cfg(test)]
mod tests {
    use super::{Bounds, Delta, Source};
    use crate::finding::Patch;

    const BEFORE: &str = "package a;\nimport b.B;\nclass A {\n  int x; // kept\n  volatile int y;\n\
        /** Doc. */\n  @Deprecated int f(@B int p, int q) { return 1; }\n  int f() { return 0; }\n  void dead() {}\n}\n";

    fn check(search: &str, replace: &str, keeps_behaviour: bool) -> Result<(), String> {
        let after = BEFORE
            .replace("return 1; }", "return g(); }\n  int g() { return 1; }")
            .replace("  void dead() {}\n", "");
        // A later patch has moved every line, and changed a signature's form.
        let now = after
            .replace("class A {\n", "class A {\n  int later;\n\n")
            .replace("int q", "final int q");
        assert!(now.contains(search), "{search}");
        let file = |text: &str| Patch::from([("A.java".to_owned(), text.as_bytes().into())]);
        let parse = |text: &str| Source::parse(&text.as_bytes().into()).unwrap();
        let (delta, source) = (Delta { before: file(BEFORE), after: file(&after) }, parse(&now));
        let bounds = Bounds::of(&delta, "A.java", &source).unwrap();
        assert_eq!(bounds.stretches(), [8..=10]);
        bounds.check(&parse(&now.replace(search, replace)), keeps_behaviour)
    }

    #[test]
    fn touched_members_private_helpers_and_imports_may_change() {
        for (search, replace) in [
            ("return g();", "return g() + 0;"),
            ("/** Doc. */", "/** Better. */"),
            ("g()", "one()"),
            ("import b.B;", "import b.B;\nimport c.C;"),
            ("// kept\n", "// kept\n  private static final int ONE = 1;\n"),
            ("return 0; }", "return 0; }\n  private record P(int a) { int b() { return a; } }"),
            ("return 0; }", "return 0; }\n  void dead() {}"),
        ] {
            assert_eq!(check(search, replace, true), Ok(()), "{replace}");
        }
    }

    #[test]
    fn nothing_else_may() {
        for (search, replace, problem) in [
            ("return 0;", "return 2;", "change A#f() in A.java"),
            ("int later;", "", "change A#later"),
            ("// kept", "", "change A#x"),
            (
                "int x; // kept\n  volatile int y;",
                "volatile int y;\n  int x; // kept",
                "change A#x",
            ),
            ("class A", "final class A", "the head of A"),
            ("package a;", "package z;", "the package"),
            ("return 0; }", "return 0; }\n  public void h() {}", "add A#h()"),
            ("return 0; }", "return 0; }\n  static { }", "not private"),
            ("final int q", "long q", "add A#f(int,long)"),
        ] {
            let said = check(search, replace, false).unwrap_err();
            assert!(said.contains(problem), "{said}");
        }
    }

    #[test]
    fn what_tests_cannot_see_stays_unless_the_finding_changes_behaviour() {
        for (search, replace) in [
            ("@Deprecated ", ""),
            ("@B int p, final", "int p, @B final"),
            ("int g()", "synchronized int g()"),
            ("return 1;", "synchronized (this) { return 1; }"),
            ("// kept\n", "// kept\n  private volatile int z;\n"),
        ] {
            assert!(
                check(search, replace, true).unwrap_err().contains("alter an annotation"),
                "{replace}"
            );
            assert_eq!(check(search, replace, false), Ok(()));
        }
    }
}
