//! The commands that change a branch: `discard`, `/restore`, `/revise`, `/rebase` and `abort`.

use std::time::SystemTime;

use super::bench::Bench;
use super::showing::{EVERYWHERE, is_open};
use super::{Chat, Turn};
use crate::cli::Failure;
use crate::pipeline::{RunError, Upkeep};
use crate::review::markdown::code;
use crate::review::selection::{is_id, select};
use crate::review::{Item, Queue, Standing};
use crate::store::state::{BranchRecord, State, day_of};
use crate::telemetry::text::count;

impl<'a> Chat<'a> {
    pub(super) fn discard(&mut self, words: &[String]) -> Turn {
        let bench = self.place.bench()?;
        let Some(focus) = self.focus(&bench, words)? else { return Ok(()) };
        // What was applied is in the working files, so only its id, or its being shown, takes it back.
        let picks = select(&bench.queues, focus, words).unwrap_or_default();
        let (applied, open): (Vec<_>, Vec<_>) =
            picks.iter().partition(|it| it.item.standing == Standing::Applied);
        let mut words = words.to_vec();
        if !applied.is_empty() && focus.finding.is_none() && !words.iter().any(|it| is_id(it)) {
            self.screen
                .say("What you have applied stays. To take such a finding back, name its id.")?;
            if open.is_empty() {
                return Ok(());
            }
            words.retain(|word| word != "all");
            words.splice(0..0, open.iter().map(|it| it.item.note.id.clone()));
        }
        let words = &words;
        let decided = self.place.at_the_desk(&bench, |desk| desk.discard(focus, words))?;
        self.screen.say(&decided.reply)?;
        if decided.findings.is_empty() {
            return Ok(());
        }
        self.last_discarded = decided.findings.into_iter().map(|(_, id)| id).collect();
        self.mend_since(&bench).map(drop)
    }

    /// With no name, it undoes the last discard.
    pub(super) fn restore(&mut self, words: &[String]) -> Turn {
        let words = if words.is_empty() { &self.last_discarded[..] } else { words };
        if words.is_empty() {
            return self.screen.say(
                "Name what to restore, as in `/restore ID`. `/status` lists what was discarded.",
            );
        }
        let (bench, (_, branch)) = (self.place.bench()?, self.place.repo()?.head()?);
        let branch = branch.as_deref().unwrap_or("HEAD");
        let decided =
            self.place.at_the_desk(&bench, |desk| desk.restore(EVERYWHERE, words, branch))?;
        self.screen.say(&decided.reply)?;
        let Some((_, id)) = decided.findings.first() else { return Ok(()) };
        let bench = self.mend_since(&bench)?;
        self.turn_to(&bench, id)
    }

    pub(super) fn explain(&self, words: &[String]) -> Turn {
        let bench = self.place.bench()?;
        let Some(focus) = self.focus(&bench, words)? else { return Ok(()) };
        self.screen.say(&self.place.at_the_desk(&bench, |desk| Ok(desk.explain(focus, words)))?)
    }

    /// The wish may start with an id.
    pub(super) fn revise(&mut self, wish: &str) -> Turn {
        let (first, rest) = wish.split_once(char::is_whitespace).unwrap_or((wish, ""));
        let first = first.trim_matches(['`', ',', ':']);
        let (words, wish) =
            if is_id(first) { (vec![first.to_owned()], rest.trim()) } else { (Vec::new(), wish) };
        if wish.is_empty() {
            return self.screen.say("Say what to change, as in `/revise use Objects.equals`.");
        }
        let bench = self.mended(self.place.bench()?)?;
        let Some(focus) = self.focus(&bench, &words)? else { return Ok(()) };
        let picks = select(&bench.queues, focus, &words).map_err(Failure::usage)?;
        let [pick] = &picks[..] else {
            return self.screen.say("That is the start of several ids. Give all of one.");
        };
        let (branch, id) = (&pick.queue.branch, &pick.item.note.id);
        self.screen.say(&self.with_upkeep(|upkeep| upkeep.revise(branch, id, wish, None))?)?;
        let after = self.place.bench()?;
        self.follow(&bench, &after)?;
        match after.item(id).is_some_and(|it| it.1.commits != pick.item.commits) {
            true => self.turn_to(&after, id),
            false => Ok(()),
        }
    }

    pub(super) fn rebase(&mut self) -> Turn {
        let (bench, base) = (self.place.bench()?, self.place.base()?);
        if bench.queues.is_empty() {
            return self.screen.say("No branch holds findings, so there is nothing to rebase.");
        }
        for Queue { branch, .. } in &bench.queues {
            let reply = self.with_upkeep(|upkeep| upkeep.rebase(branch, base.commit))?;
            self.screen.say(&format!("{}: {reply}", code(branch)))?;
        }
        // Its warning of a changed file may no longer hold.
        let shown = self.shown.take().map(|it| it.id);
        shown.map_or(Ok(()), |id| self.turn_to(&self.place.bench()?, &id))
    }

    /// A branch goes back to its base, or the next run would continue it with what was snoozed.
    pub(super) fn abort(&mut self) -> Turn {
        let (bench, ledger, repo) = (self.place.bench()?, self.place.ledger()?, self.place.repo()?);
        if bench.queues.is_empty() {
            return self.screen.say("The queue is empty, so there is nothing to abort.");
        }
        let days = self.config()?.review.snooze_days;
        let until = day_of(SystemTime::now()) + u64::from(days);
        for queue in &bench.queues {
            let branch = ledger.branch(&queue.branch).map_err(RunError::from)?;
            let open: Vec<&Item> = queue.items.iter().filter(|it| is_open(it)).collect();
            let goes_back = branch.local.is_only_ours() && !repo.is_checked_out(&branch.name);
            let BranchRecord { base, pushed, .. } = queue.record;
            let change = |state: &mut State| {
                let sites = open.iter().flat_map(|it| it.record.held_sites()).filter(|_| days > 0);
                state.snoozed.extend(sites.map(|site| (site.clone(), until)));
                let pushed = if goes_back { base } else { pushed };
                let record = BranchRecord { pushed, findings: Vec::new(), ..queue.record.clone() };
                state.set_branch(&branch.name, record);
            };
            let done = if goes_back {
                ledger.deliver(&branch, base, &change)
            } else {
                ledger.record(&change)
            };
            done.map_err(RunError::from)?;
            let fate = match goes_back {
                true => format!("went back from {} to its base", queue.tip.short()),
                false => "is checked out or has a commit of yours, so it stays as it is".to_owned(),
            };
            let (findings, days) = (count(open.len(), "finding"), count(days.into(), "day"));
            self.screen
                .say(&format!("Snoozed {findings} for {days}. {} {fate}.", code(&branch.name)))?;
        }
        self.shown = None;
        self.screen.say("The queue is empty. Your files are as they were.")
    }

    /// An earlier mend may have been stopped, and until it is done the branch holds what was discarded.
    pub(super) fn mended(&self, bench: Bench<'a>) -> Result<Bench<'a>, Failure> {
        if bench.queues.iter().any(|it| it.lags_behind) {
            self.mend_since(&bench)
        } else {
            Ok(bench)
        }
    }

    /// The working files follow the decision even if a branch can't.
    fn mend_since(&self, before: &Bench<'a>) -> Result<Bench<'a>, Failure> {
        let queues = self.place.queues()?;
        let mended = queues.iter().filter(|it| it.lags_behind).try_for_each(|queue| {
            let reply = self.with_upkeep(|upkeep| upkeep.mend(&queue.branch))?;
            reply.map_or(Ok(()), |reply| self.screen.say(&reply))
        });
        let after = self.place.bench()?;
        self.follow(before, &after)?;
        if mended.is_err() {
            self.screen.say(
                "The decision is recorded. The branch will follow it before the next `apply`.",
            )?;
        }
        mended.map(|()| after)
    }

    fn with_upkeep<T>(
        &self,
        work: impl FnOnce(&Upkeep<'_>) -> Result<T, RunError>,
    ) -> Result<T, Failure> {
        let (config, operator) = (&self.config()?, &self.operator(self.args.shared.overrides())?);
        let (repo, ledger) = (self.place.repo()?, &self.place.ledger()?);
        Ok(work(&Upkeep { repo, ledger, host: None, operator, config, watch: None })?)
    }
}
