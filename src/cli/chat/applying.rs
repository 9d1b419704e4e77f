//! `apply`, and keeping the working files in step when an applied finding is discarded or revised.

use super::bench::{Bench, Ids, Obstacle};
use super::screen::Ink;
use super::showing::{EVERYWHERE, changed_under_it, named};
use super::{Chat, Turn};
use crate::cli::Failure;
use crate::review::markdown::{code, inline};
use crate::review::selection::{Pick, select};
use crate::review::{Item, Standing};
use crate::telemetry::text::count;

impl Chat<'_> {
    pub(super) fn apply(&mut self, words: &[String]) -> Turn {
        let (screen, bench) = (self.screen, self.mended(self.place.bench()?)?);
        let Some(focus) = self.focus(&bench, words)? else { return Ok(()) };
        if focus.finding.is_some() && self.shown.as_ref().is_some_and(|it| !it.is_as_in(&bench)) {
            return screen
                .say("That patch is no longer the one that you saw, so nothing was applied.");
        }
        let picks =
            select(&bench.queues, focus, words).ok().filter(|it| it.iter().all(Pick::is_whole));
        let picked =
            picks.iter().flatten().map(|it| it.item).filter(|it| !it.standing.is_dropped());
        let picked: Vec<&Item> = picked.collect();
        if picked.is_empty() {
            // The desk turns it down, and says why.
            return screen
                .say(&self.place.at_the_desk(&bench, |desk| desk.apply(focus, words))?.reply);
        }
        let is_settled = |it: &Item| {
            it.standing == Standing::Applied && !bench.changed_under(&it.note.id).is_empty()
        };
        let asked: Ids<'_> =
            picked.iter().filter(|it| !is_settled(it)).map(|it| it.note.id.as_str()).collect();
        let mut wanted = asked.clone();
        let edits = match bench.edits_for(&mut wanted) {
            Ok(edits) => edits,
            Err(obstacle) => {
                return screen
                    .line(Ink::Yellow, &format!("Nothing was applied. {}", said(&obstacle)));
            }
        };
        let is_among = |ids: &Ids<'_>, item: &Item| ids.contains(item.note.id.as_str());
        let new = bench
            .items()
            .map(|it| it.1)
            .filter(|it| is_among(&wanted, it) && it.standing != Standing::Applied);
        let (new, first): (Vec<&Item>, Vec<&Item>) = new.partition(|it| is_among(&asked, it));
        if let Some(risky) = first.iter().find(|it| it.needs_its_own_decision()) {
            let (name, show) = (named(risky), code(&format!("/show {}", risky.note.id)));
            return screen.say(&format!(
                "Nothing was applied. It builds on {name}, which changes behaviour that no test ran. Decide that one first: {show}."
            ));
        }
        if edits.is_empty() && new.is_empty() && first.is_empty() {
            return screen.say("That is applied already.");
        }

        let files = self.place.working_files();
        files.write(&edits).map_err(Failure::could_not_run)?;
        let ids: Vec<String> = match first.is_empty() && new.is_empty() {
            true => asked.iter().map(|id| (*id).to_owned()).collect(),
            false => first.iter().chain(&new).map(|it| it.note.id.clone()).collect(),
        };
        let decided = match self.place.at_the_desk(&bench, |desk| desk.apply(EVERYWHERE, &ids)) {
            Ok(decided) => decided,
            Err(failure) => {
                return files.undo(&edits).map_err(Failure::could_not_run).and(Err(failure));
            }
        };
        let written = match edits.len() {
            0 => "Your files had the change already.".to_owned(),
            files => format!("Wrote {}, and committed nothing.", count(files, "file")),
        };
        let first = first.iter().map(|it| code(&it.note.id)).collect::<Vec<_>>().join(", ");
        let first =
            if first.is_empty() { first } else { format!(" What you chose builds on {first}.") };
        screen.say(&format!("{}{first} {written}", decided.reply))?;
        self.say_whether_verified(&bench)
    }

    /// Takes out of the working files what was applied in `before`, and is not in `after`.
    pub(super) fn follow(&self, before: &Bench<'_>, after: &Bench<'_>) -> Turn {
        let is_altered = |item: &&Item| {
            let now = after.item(&item.note.id).map(|it| it.1);
            item.standing == Standing::Applied
                && now.is_some_and(|it| {
                    it.standing != item.standing || it.record.omitted != item.record.omitted
                })
        };
        let altered: Vec<&Item> = before.items().map(|it| it.1).filter(is_altered).collect();
        let names = altered.iter().map(|it| code(&it.note.id)).collect::<Vec<_>>().join(", ");
        let ids = altered.iter().map(|it| it.note.id.as_str()).collect();
        let why = match before.edits_to_follow(after, &ids) {
            Ok(edits) if edits.is_empty() => return Ok(()),
            Ok(edits) => {
                self.place.working_files().write(&edits).map_err(Failure::could_not_run)?;
                let files = count(edits.len(), "file");
                self.screen.say(&format!(
                    "You had applied {names}, so the change was taken back in {files}."
                ))?;
                return if after.applied().is_empty() {
                    Ok(())
                } else {
                    self.say_whether_verified(after)
                };
            }
            Err(Obstacle::Changed(paths)) => {
                format!("{} has changed since", Vec::from_iter(paths).join(", "))
            }
            Err(Obstacle::Conflict(path)) => format!("another finding in {path} builds on it"),
        };
        self.screen.say(&format!(
            "Your files keep {names} as you applied it, because {}. Undo it by hand.",
            inline(&why)
        ))
    }

    fn say_whether_verified(&self, bench: &Bench<'_>) -> Turn {
        let repo = self.place.repo()?;
        for queue in bench.queues.iter().filter(|it| it.tip == it.record.pushed) {
            if repo.has_working_files_of(queue.tip)? {
                let branch = code(&queue.branch);
                return self.screen.say(&format!(
                    "Your files are now those of {branch}, which were verified as a whole."
                ));
            }
        }
        self.screen.line(
            Ink::Yellow,
            "Your files are not a tree that was verified as a whole: each patch was proven on its \
             branch, with those before it. Run your build before you commit.",
        )
    }
}

fn said(obstacle: &Obstacle) -> String {
    match obstacle {
        Obstacle::Changed(paths) => changed_under_it(paths),
        Obstacle::Conflict(path) => format!(
            "A finding of another branch changes the same lines of {path}.\n\
             Apply one of the two and commit it, and /rebase proves the other on top of it."
        ),
    }
}
