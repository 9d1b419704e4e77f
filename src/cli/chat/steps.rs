//! Splits what a branch holds among its findings, file by file.
//!
//! A finding's commits tell its change only until a discard or a restore, whose one commit may
//! redo several findings. What is left when the others are taken away is then its own.

use std::collections::BTreeMap;

use super::working::Content;
use crate::finding::{Delta, Hunk, Patch};
use crate::git::{CommitId, GitError, Repo};
use crate::review::{Item, Queue};

/// One file's way from a branch's base to its tip.
pub(super) struct History {
    pub base: Content,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub(super) struct Step {
    /// Of its finding.
    pub id: String,
    before: Content,
    after: Content,
}

/// A step as it was committed.
struct Committed {
    step: Step,
    /// Whether the branch may hold more or less of it by now.
    is_redone: bool,
}

impl Step {
    /// `None` if the file differs in a line that the step changes.
    pub(super) fn onto(&self, file: &Content) -> Option<Content> {
        let patch =
            |content: &Content| Patch::from_iter(content.clone().map(|it| (String::new(), it)));
        let delta = Delta { before: patch(&self.before), after: patch(&self.after) };
        Some(delta.onto(|_| file.clone())?.into_values().next().or_else(|| file.clone()))
    }

    fn undone_in(&self, file: &Content) -> Option<Content> {
        Self { id: String::new(), before: self.after.clone(), after: self.before.clone() }
            .onto(file)
    }
}

pub(super) fn histories(repo: &Repo, queue: &Queue) -> Result<BTreeMap<String, History>, GitError> {
    let held = || queue.items.iter().filter(|it| !it.record.is_left_out());
    let is_redone = |item: &Item| {
        !item.record.omitted.is_empty() || !item.commits.contains(&item.record.commit)
    };
    let mut files = BTreeMap::<String, Vec<Committed>>::new();
    for (commit, _) in repo.log(queue.record.base, queue.tip)? {
        let Some(item) = held().find(|it| it.commits.contains(&commit)) else { continue };
        let Delta { before, after } = repo.delta(commit)?;
        let mut add = |path: &String, before: Content, after: Content| {
            let step = Step { id: item.note.id.clone(), before, after };
            files
                .entry(path.clone())
                .or_default()
                .push(Committed { step, is_redone: is_redone(item) });
        };
        after
            .iter()
            .for_each(|(path, bytes)| add(path, before.get(path).cloned(), Some(bytes.clone())));
        // A restore may bring back a file that a rebase had left out of the commit.
        let places = item.record.held_sites().filter_map(|site| item.record.sites.get(site));
        let places = places.filter(|it| is_redone(item) && !after.contains_key(&it.path));
        places
            .filter(|_| item.commits.first() == Some(&commit))
            .for_each(|it| add(&it.path, None, None));
    }
    let read = |commit: CommitId, path: &str| repo.read(commit, path).map(|it| it.map(Into::into));
    let history = |(path, committed): (String, Vec<Committed>)| {
        let history = split(read(queue.record.base, &path)?, read(queue.tip, &path)?, committed);
        Ok((path, history))
    };
    files.into_iter().map(history).collect()
}

fn split(base: Content, tip: Content, mut committed: Vec<Committed>) -> History {
    // The user may have committed some, and a later run then took that commit as its base.
    committed.retain(|it| it.is_redone || it.step.onto(&base).is_none_or(|now| now != base));
    // For each step, the tip without later ones, and whether all of those could be taken away.
    let (mut rests, mut rest) = (Vec::new(), (tip, true));
    for Committed { step, is_redone } in committed.iter().rev() {
        rests.push(rest.clone());
        rest = match step.undone_in(&rest.0).filter(|_| !is_redone) {
            Some(undone) => (undone, rest.1),
            None => (rest.0, false),
        };
    }
    let (mut before, mut steps) = (base.clone(), Vec::new());
    for (Committed { step, is_redone }, (rest, is_all_its_own)) in
        committed.into_iter().zip(rests.into_iter().rev())
    {
        let after = match step.onto(&before) {
            Some(after) if !is_redone => after,
            Some(Some(whole)) if !is_all_its_own => where_it_changed(&before, &whole, &rest),
            _ => rest,
        };
        if after != before {
            steps.push(Step { id: step.id, before, after: after.clone() });
        }
        before = after;
    }
    History { base, steps }
}

/// `before` with those changes of `rest` that are at lines which `whole` changes.
fn where_it_changed(before: &Content, whole: &[u8], rest: &Content) -> Content {
    let (Some(old), Some(new)) = (before, rest) else { return rest.clone() };
    let own = Hunk::between(old, whole);
    let meet = |a: &Hunk, b: &Hunk| a.old.start <= b.old.end && b.old.start <= a.old.end;
    let mut lines: Vec<&[u8]> = old.split_inclusive(|byte| *byte == b'\n').collect();
    let held = Hunk::between(old, new);
    for hunk in held.iter().rev().filter(|hunk| own.iter().any(|it| meet(it, hunk))) {
        lines.splice(hunk.old.clone(), [hunk.new.as_slice()]);
    }
    Some(lines.concat().into())
}

#[cfg(test)]
mod tests {
    use super::{Committed, Content, Step, split};

    /// Each letter is a line.
    fn file(letters: &str) -> Content {
        Some(letters.bytes().flat_map(|it| [it, b'\n']).collect())
    }

    /// The file after each commit, with a `*` if its finding was redone; and after each step.
    fn present(base: &str, commits: &[&str], tip: &str) -> Vec<String> {
        let befores = ["abcdefg"].iter().chain(commits);
        let committed = befores.zip(commits).map(|(before, after)| {
            let [old, new] = [before, after].map(|it| file(it.trim_end_matches('*')));
            let step = Step { id: String::new(), before: old, after: new };
            Committed { step, is_redone: after.ends_with('*') }
        });
        let steps = split(file(base), file(tip), committed.collect()).steps;
        steps
            .iter()
            .map(|it| String::from_utf8_lossy(it.after.as_ref().unwrap()).replace('\n', ""))
            .collect()
    }

    #[test]
    fn a_finding_keeps_only_the_sites_that_the_branch_holds() {
        assert_eq!(present("abcdefg", &["cdefg*", "Cdefg"], "bCdefg"), ["bcdefg", "bCdefg"]);
        assert_eq!(
            present("abcdefg", &["ABcdefg*", "ABcdeFG*"], "aBcdeFg"),
            ["aBcdefg", "aBcdeFg"]
        );
        assert_eq!(present("abcdefg", &["ABcdefg*", "ABcdefG"], "abcdefG"), ["abcdefG"]);
    }

    #[test]
    fn a_change_to_a_discarded_site_goes_with_it() {
        assert_eq!(present("abcdefg", &["AbcDefg*", "XbcDefg"], "abcDefg"), ["abcDefg"]);
    }

    #[test]
    fn what_the_base_has_taken_in_is_no_step() {
        assert_eq!(present("Abcdefgh", &["Abcdefg", "AbcDefg"], "AbcDefgh"), ["AbcDefgh"]);
    }
}
