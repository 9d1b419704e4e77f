//! Holds the findings against the working files: which of them those have, and what to write.

use std::collections::{BTreeMap, BTreeSet};

use super::steps::{History, Step, histories};
use super::working::{Content, Edit, Ends, WorkingFiles};
use crate::finding::Delta;
use crate::git::{GitError, Repo};
use crate::review::{Item, Queue, Standing};

/// Of the sets of applied findings that are tried as the account of one file.
const MOST_SETS: usize = 64;

pub(super) type Ids<'a> = BTreeSet<&'a str>;

pub(super) struct Bench<'a> {
    repo: &'a Repo,
    files: WorkingFiles<'a>,
    pub queues: Vec<Queue>,
    /// For each queue, by path.
    histories: Vec<BTreeMap<String, History>>,
}

/// Why nothing is written.
#[derive(Debug)]
pub(super) enum Obstacle {
    Changed(BTreeSet<String>),
    /// With another branch's finding, in this file.
    Conflict(String),
}

/// A working file that is its base with these findings.
struct Account<'a> {
    held: Ids<'a>,
    ends: Ends,
    content: Content,
}

impl<'a> Bench<'a> {
    pub(super) fn new(
        repo: &'a Repo,
        files: WorkingFiles<'a>,
        mut queues: Vec<Queue>,
    ) -> Result<Self, GitError> {
        queues.retain(|queue| !queue.items.is_empty());
        let histories =
            queues.iter().map(|queue| histories(repo, queue)).collect::<Result<_, _>>()?;
        Ok(Self { repo, files, queues, histories })
    }

    pub(super) fn items(&self) -> impl Iterator<Item = (&Queue, &Item)> + Clone {
        self.queues.iter().flat_map(|queue| queue.items.iter().map(move |it| (queue, it)))
    }

    pub(super) fn item(&self, id: &str) -> Option<(&Queue, &Item)> {
        self.items().find(|(_, item)| item.note.id == id)
    }

    pub(super) fn applied(&self) -> Ids<'_> {
        let applied = self.items().filter(|(_, it)| it.standing == Standing::Applied);
        applied.map(|(_, it)| it.note.id.as_str()).collect()
    }

    /// The finding's change, on the findings before it.
    pub(super) fn delta(&self, id: &str) -> Delta {
        let mut delta = Delta::default();
        for (path, history) in self.files_of(id) {
            let first = history.steps.iter().take_while(|it| it.id != id);
            let before = carry(&history.base, first).flatten();
            let own = history.steps.iter().filter(|it| it.id == id);
            // A revision may stand on a later finding, which then shows with it.
            let after = carry(&before, own).or_else(|| carry(&history.base, history.steps.iter()));
            delta.after.extend(after.flatten().map(|it| (path.clone(), it)));
            delta.before.extend(before.map(|it| (path.clone(), it)));
        }
        delta
    }

    /// The finding's files that have changed, other than by applied findings.
    pub(super) fn changed_under(&self, id: &str) -> BTreeSet<String> {
        let mut known = self.applied();
        known.insert(id);
        let changed =
            self.files_of(id).filter(|(path, it)| self.account(path, it, &known).is_none());
        changed.map(|(path, _)| path.clone()).collect()
    }

    /// What puts `wanted` in the working files. It gains the findings that they build on.
    pub(super) fn edits_for<'s>(&'s self, wanted: &mut Ids<'s>) -> Result<Vec<Edit>, Obstacle> {
        let applied = self.applied();
        loop {
            let (size, known) = (wanted.len(), &applied | &*wanted);
            let items =
                wanted.iter().filter_map(|id| self.item(id)).flat_map(|it| &it.1.record.builds_on);
            // An applied test is the user's own, to edit as they like.
            let is_needed = |id: &&str| !applied.contains(id) || self.changed_under(id).is_empty();
            let is_held = |id: &&str| self.item(id).is_some_and(|it| !it.1.standing.is_dropped());
            let mut needed: Ids<'s> =
                items.map(String::as_str).filter(is_held).filter(is_needed).collect();
            let (mut edits, mut changed) = (BTreeMap::new(), BTreeSet::new());
            for (path, history) in self.files_of_any(wanted) {
                let Some(account) = self.account(path, history, &known) else {
                    changed.insert(path.clone());
                    continue;
                };
                let ids = &account.held | &*wanted;
                match self.version(path, &history.base, &ids) {
                    Some(new) => drop(edits.insert(path, self.edit(path, account, &new))),
                    None => needed.extend(
                        self.missing(path, history, ids).ok_or(Obstacle::Conflict(path.clone()))?,
                    ),
                }
            }
            if !changed.is_empty() {
                return Err(Obstacle::Changed(changed));
            }
            wanted.extend(needed);
            if wanted.len() == size {
                return Ok(edits.into_values().filter(|it| it.old != it.new).collect());
            }
        }
    }

    /// What leaves in the working files just as much of `altered` as is applied in `later`.
    pub(super) fn edits_to_follow(
        &self,
        later: &Self,
        altered: &Ids<'_>,
    ) -> Result<Vec<Edit>, Obstacle> {
        let (applied, still, mut edits) = (self.applied(), later.applied(), BTreeMap::new());
        for (path, history) in self.files_of_any(altered) {
            let account = self.account(path, history, &applied);
            let account = account.ok_or_else(|| Obstacle::Changed([path.clone()].into()))?;
            let new = later.version(path, &history.base, &(&account.held & &still));
            let new = new.ok_or_else(|| Obstacle::Conflict(path.clone()))?;
            edits.insert(path, self.edit(path, account, &new));
        }
        Ok(edits.into_values().filter(|it| it.old != it.new).collect())
    }

    fn files_of<'s>(&'s self, id: &'s str) -> impl Iterator<Item = (&'s String, &'s History)> {
        self.histories
            .iter()
            .flatten()
            .filter(move |(_, it)| it.steps.iter().any(|step| step.id == id))
    }

    fn files_of_any(&self, ids: &Ids<'_>) -> Vec<(&String, &History)> {
        let has_any =
            |history: &History| history.steps.iter().any(|it| ids.contains(it.id.as_str()));
        self.histories.iter().flatten().filter(|(_, it)| has_any(it)).collect()
    }

    fn steps_at<'s>(&'s self, path: &str) -> Vec<&'s Step> {
        self.histories.iter().filter_map(|it| it.get(path)).flat_map(|it| &it.steps).collect()
    }

    /// Always made in the branches' order, so the order of applying makes no difference.
    fn version(&self, path: &str, base: &Content, ids: &Ids<'_>) -> Option<Content> {
        carry(base, self.steps_at(path).into_iter().filter(|it| ids.contains(it.id.as_str())))
    }

    /// `None` unless the file is its base with some of the `known` findings. Git may have undone any.
    fn account(&self, path: &str, history: &History, known: &Ids<'_>) -> Option<Account<'_>> {
        let content = self.files.read(path).ok()?;
        let ids: Ids<'_> = self.steps_at(path).into_iter().map(|it| it.id.as_str()).collect();
        let mut sets = vec![Ids::new()];
        for id in ids.into_iter().filter(|id| known.contains(*id)) {
            let both = sets.into_iter().flat_map(|set| [&set | &Ids::from([id]), set]);
            sets = both.collect();
            sets.sort_by_key(|set| std::cmp::Reverse(set.len()));
            sets.truncate(MOST_SETS);
        }
        sets.into_iter().chain([Ids::new()]).find_map(|held| {
            let ends = Ends::between(&self.version(path, &history.base, &held)?, &content)?;
            Some(Account { held, ends, content: content.clone() })
        })
    }

    /// The fewest other findings of the file's branch with which `ids` fit it.
    fn missing<'s>(&self, path: &str, history: &'s History, ids: Ids<'s>) -> Option<Ids<'s>> {
        let others = &history.steps.iter().map(|it| it.id.as_str()).collect::<Ids<'s>>() - &ids;
        let mut all = &others | &ids;
        self.version(path, &history.base, &all)?;
        for id in
            history.steps.iter().rev().map(|it| it.id.as_str()).filter(|id| others.contains(id))
        {
            if all.remove(id) && self.version(path, &history.base, &all).is_none() {
                all.insert(id);
            }
        }
        Some(&all - &ids)
    }

    fn edit(&self, path: &str, account: Account<'_>, new: &Content) -> Edit {
        let is_new_and_crlf = account.content.is_none() && self.repo.checks_out_crlf(path);
        let ends = if is_new_and_crlf { Ends::Crlf } else { account.ends };
        Edit { path: path.to_owned(), old: account.content, new: ends.given_to(new) }
    }
}

fn carry<'a>(file: &Content, mut steps: impl Iterator<Item = &'a Step>) -> Option<Content> {
    steps.try_fold(file.clone(), |file, step| step.onto(&file))
}
