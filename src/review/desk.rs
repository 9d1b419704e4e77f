//! Records maintainers' decisions, and words the replies that need no model and no build.

use super::markdown::{self, code, inline};
use super::queue::{Item, Queue, Standing};
use super::selection::{Focus, Pick, is_id, select};
use crate::finding::Stage;
use crate::git::{CommitId, Repo};
use crate::store::ledger::{Ledger, LedgerError};
use crate::store::state::State;
use crate::telemetry::text::count;

const LISTED: usize = 40;

pub(crate) struct Desk<'a> {
    pub repo: &'a Repo,
    pub ledger: &'a Ledger<'a>,
    /// As they were before the decision.
    pub queues: &'a [Queue],
}

/// What came of a decision.
#[derive(Debug, Default)]
pub(crate) struct Decided {
    /// Markdown.
    pub reply: String,
    /// The branches that it is about, each with a finding's id. Empty if nothing was decided.
    pub findings: Vec<(String, String)>,
    /// Whether the branches' files must follow.
    pub changes_files: bool,
    pub is_about_a_flaw: bool,
}

impl Decided {
    fn nothing(why: &str) -> Self {
        Self { reply: inline(why), ..Self::default() }
    }

    fn of(reply: String, picks: &[Pick<'_>]) -> Self {
        let name = |it: &Pick<'_>| (it.queue.branch.clone(), it.item.note.id.clone());
        let is_about_a_flaw = picks.iter().any(|it| it.item.note.is_of(Stage::Scan));
        Self {
            reply,
            findings: picks.iter().map(name).collect(),
            changes_files: true,
            is_about_a_flaw,
        }
    }
}

impl Desk<'_> {
    pub(crate) fn apply(&self, focus: Focus<'_>, words: &[String]) -> Result<Decided, LedgerError> {
        let mut picks = match select(self.queues, focus, words) {
            Ok(picks) => picks,
            Err(why) => return Ok(Decided::nothing(&why)),
        };
        if picks.iter().any(|pick| !pick.is_whole()) {
            return Ok(Decided::nothing(
                "A finding is applied as a whole. Discard the sites that you don't want, then apply it.",
            ));
        }
        picks.retain(|pick| !pick.item.standing.is_dropped());
        if picks.is_empty() {
            return Ok(Decided::nothing(
                "That is no longer on the branch. `/restore` brings back what was discarded.",
            ));
        }
        self.ledger
            .record(&|state| picks.iter().for_each(|it| mark_applied(state, it.queue, it.item)))?;
        let decided = Decided::of(format!("Applied {}.", named(&picks)), &picks);
        Ok(Decided { changes_files: false, is_about_a_flaw: false, ..decided })
    }

    pub(crate) fn discard(
        &self,
        focus: Focus<'_>,
        words: &[String],
    ) -> Result<Decided, LedgerError> {
        let picks = match select(self.queues, focus, words) {
            Ok(picks) => picks,
            Err(why) => return Ok(Decided::nothing(&why)),
        };
        self.ledger.record(&|state| {
            for Pick { item, sites, .. } in &picks {
                state.declined.extend(sites.iter().cloned());
                let is_flaw = item.note.is_of(Stage::Scan);
                let discard = state.discarded.entry(item.note.id.clone()).or_default();
                discard.is_flaw = is_flaw;
                discard.sites.extend(sites.iter().cloned());
                let places = sites.iter().filter_map(|site| item.record.sites.get(site));
                discard.paths.extend(places.filter(|_| !is_flaw).map(|it| it.path.clone()));
            }
        })?;
        let stays = match picks.iter().any(|it| it.item.note.is_of(Stage::Scan)) {
            true => " The flaw is still in the code, so it stays listed.",
            false => "",
        };
        let undo = picks
            .first()
            .map(|it| code(&format!("/restore {}", it.item.note.id)))
            .unwrap_or_default();
        let reply = format!(
            "Discarded {}. It won't be proposed again, unless you write {undo}.{stays}",
            named(&picks)
        );
        Ok(Decided::of(reply, &picks))
    }

    /// What is on no branch any more waits for the next run on `base_branch`.
    pub(crate) fn restore(
        &self,
        focus: Focus<'_>,
        words: &[String],
        base_branch: &str,
    ) -> Result<Decided, LedgerError> {
        let picks = match select(self.queues, focus, words) {
            Ok(picks) => picks,
            Err(why) => return self.restore_from_record(words, base_branch, &why),
        };
        self.ledger.record(&|state| {
            for Pick { item, sites, .. } in &picks {
                state.declined.retain(|site| !sites.contains(site));
                state
                    .discarded
                    .entry(item.note.id.clone())
                    .and_modify(|it| it.sites.retain(|site| !sites.contains(site)));
            }
            state.discarded.retain(|_, discard| !discard.sites.is_empty());
        })?;
        Ok(Decided::of(format!("Restored {}.", named(&picks)), &picks))
    }

    fn restore_from_record(
        &self,
        words: &[String],
        base_branch: &str,
        why_not: &str,
    ) -> Result<Decided, LedgerError> {
        let ids: Vec<String> =
            words.iter().take_while(|it| is_id(it)).map(|it| it.to_ascii_lowercase()).collect();
        let is_named = |id: &String| ids.iter().any(|typed| id.starts_with(typed));
        let mut named = self.ledger.state()?.discarded;
        named.retain(|id, _| is_named(id));
        if named.is_empty() {
            return Ok(Decided::nothing(why_not));
        }
        self.ledger.record(&|state| {
            let named: Vec<_> = state.discarded.extract_if(.., |id, _| is_named(id)).collect();
            for (_, discard) in named {
                state.declined.retain(|site| !discard.sites.contains(site));
                state.requeue(base_branch, discard.paths);
            }
        })?;
        let said = Decided::nothing(
            "Restored. It is on no branch now, so a later run will propose it again.",
        );
        Ok(Decided { is_about_a_flaw: named.values().any(|it| it.is_flaw), ..said })
    }

    /// Applies what was pending at the commit that was `reviewed`. It gives those, and the
    /// ones that need a decision of their own.
    pub(crate) fn approve<'q>(
        &self,
        queue: &'q Queue,
        reviewed: CommitId,
    ) -> Result<(Vec<&'q Item>, Vec<&'q Item>), LedgerError> {
        let was_seen = |item: &Item| {
            let own = item.commits.last().copied().unwrap_or(item.record.commit);
            // After a restore, it counts from the commit that brought it back.
            let latest = Some(item.record.commit).filter(|it| self.repo.contains(queue.tip, *it));
            self.repo.contains(reviewed, latest.unwrap_or(own)) && !item.record.is_left_out()
        };
        let pending = queue.items.iter().filter(|item| item.standing == Standing::Pending);
        let (taken, left): (Vec<_>, Vec<_>) =
            pending.filter(|it| was_seen(it)).partition(|it| !it.needs_its_own_decision());
        if !taken.is_empty() {
            self.ledger
                .record(&|state| taken.iter().for_each(|it| mark_applied(state, queue, it)))?;
        }
        Ok((taken, left))
    }

    /// The account of a finding, from its commit's message alone.
    pub(crate) fn explain(&self, focus: Focus<'_>, words: &[String]) -> String {
        match select(self.queues, focus, words) {
            Ok(picks) => {
                let accounts = picks.iter().take(3).map(|it| it.item.note.explanation());
                accounts.collect::<Vec<_>>().join("\n\n---\n\n")
            }
            Err(why) => inline(&why),
        }
    }
}

fn mark_applied(state: &mut State, queue: &Queue, item: &Item) {
    state.finding_mut(&queue.branch, &item.note.id).into_iter().for_each(|it| it.applied = true);
}

fn named(picks: &[Pick<'_>]) -> String {
    let name = |pick: &Pick<'_>| {
        let places = pick.sites.iter().filter_map(|site| pick.item.record.sites.get(site));
        let places = places.collect::<std::collections::BTreeSet<_>>().len();
        let part =
            if pick.is_whole() { String::new() } else { format!("{} of ", count(places, "site")) };
        format!("{part}{} ({})", code(&pick.item.note.id), inline(&pick.item.note.title))
    };
    match picks {
        [only] => name(only),
        few if few.len() <= 5 => few.iter().map(name).collect::<Vec<_>>().join(", "),
        many if many.iter().all(Pick::is_whole) => count(many.len(), "finding"),
        many => format!("sites of {}", count(many.len(), "finding")),
    }
}

/// Where each finding of `queue` stands, as a table.
pub(crate) fn status(queue: &Queue) -> String {
    let rows = queue.items.iter().take(LISTED).map(|item| {
        [
            code(&item.note.id),
            inline(&item.note.title),
            code(&item.note.proof),
            item.standing.name().to_owned(),
        ]
    });
    let pending = queue.count(Standing::Pending);
    let head = format!(
        "{} has {}, {pending} pending.",
        code(&queue.branch),
        count(queue.items.len(), "finding")
    );
    format!("{head}\n\n{}", markdown::table(["Id", "Finding", "Proof", "Standing"], rows))
}
