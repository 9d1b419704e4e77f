//! Shows the queue, one finding at a time. That one is what a bare decision and plain words are about.

use std::collections::BTreeSet;

use super::bench::Bench;
use super::screen::Ink;
use super::{Chat, Turn};
use crate::cli::{Failure, diff};
use crate::finding::Snapshot;
use crate::java::text_of;
use crate::review::markdown::{code, inline};
use crate::review::selection::{Focus, select};
use crate::review::{Item, Standing};
use crate::telemetry::text::count;

/// Of a diff that nobody asked for.
const MOST_LINES: usize = 120;
const MOST_PATHS: usize = 5;
pub(super) const EVERYWHERE: Focus<'static> =
    Focus { branch: None, finding: None, is_everywhere: true };
const NOTHING_PENDING: &str =
    "No finding is pending. `/refactor`, `/coverage` and `/audit` look for some.";

/// A finding as the user last saw it.
#[derive(PartialEq, Eq)]
pub(super) struct Shown {
    pub id: String,
    standing: Standing,
    diff: Vec<u8>,
}

/// A terminal has no merge that would take an `identical` finding, so it too waits to be applied.
pub(super) fn is_open(item: &Item) -> bool {
    matches!(item.standing, Standing::Pending | Standing::NeedsNoDecision)
}

impl Shown {
    fn of(bench: &Bench<'_>, item: &Item) -> Self {
        let (delta, mut before) = (bench.delta(&item.note.id), Snapshot::default());
        before.apply(&delta.before);
        Self {
            id: item.note.id.clone(),
            standing: item.standing,
            diff: diff::of(&before, &delta.after),
        }
    }

    /// Another process may have revised it.
    pub(super) fn is_as_in(&self, bench: &Bench<'_>) -> bool {
        bench.item(&self.id).is_some_and(|(_, item)| Self::of(bench, item).diff == self.diff)
    }
}

impl Chat<'_> {
    /// After each turn. It says nothing unless the finding in hand is another, or has changed.
    pub(super) fn keep_up(&mut self, bench: &Bench<'_>) -> Turn {
        let same = self
            .shown
            .as_ref()
            .and_then(|shown| bench.item(&shown.id).filter(|it| it.1.standing == shown.standing));
        match same.map(|it| it.1).or_else(|| self.following(bench)) {
            Some(item) if self.shown == Some(Shown::of(bench, item)) => Ok(()),
            Some(item) => self.present(bench, item, MOST_LINES),
            None if self.shown.take().is_some() => self.screen.say("No finding is pending."),
            None => Ok(()),
        }
    }

    pub(super) fn next(&mut self) -> Turn {
        let bench = self.place.bench()?;
        match self.following(&bench) {
            Some(item) => self.present(&bench, item, MOST_LINES),
            None => self.screen.say(NOTHING_PENDING),
        }
    }

    pub(super) fn show(&mut self, words: &[String]) -> Turn {
        let bench = self.place.bench()?;
        let Some(focus) = self.focus(&bench, words)? else { return Ok(()) };
        match select(&bench.queues, focus, words).map(|picks| picks.first().map(|it| it.item)) {
            Ok(item) => item.map_or(Ok(()), |item| self.present(&bench, item, usize::MAX)),
            Err(why) => self.screen.say(&inline(&why)),
        }
    }

    pub(super) fn turn_to(&mut self, bench: &Bench<'_>, id: &str) -> Turn {
        let item = bench.item(id).map(|it| it.1).filter(|it| is_open(it));
        item.map_or(Ok(()), |item| self.present(bench, item, MOST_LINES))
    }

    /// A path or a rule counts in every finding, and a line first of all in the one that is shown.
    /// `None`, once it has said so, if the words name nothing and nothing is shown.
    pub(super) fn focus<'b>(
        &self,
        bench: &'b Bench<'_>,
        words: &[String],
    ) -> Result<Option<Focus<'b>>, Failure> {
        let shown = self.shown.as_ref().and_then(|it| bench.item(&it.id));
        let on_shown = Focus { finding: shown.map(|it| it.1.note.id.as_str()), ..EVERYWHERE };
        if shown.is_none() && words.is_empty() {
            return self.screen.say(NOTHING_PENDING).map(|()| None);
        }
        let names_some = |focus| select(&bench.queues, focus, words).is_ok();
        let has_a_line = words
            .first()
            .is_some_and(|it| it.rsplit_once(':').is_some_and(|it| it.1.parse::<usize>().is_ok()));
        let is_on_shown = !names_some(EVERYWHERE) || (has_a_line && names_some(on_shown));
        Ok(Some(if is_on_shown { on_shown } else { EVERYWHERE }))
    }

    /// The first open one after the one that is shown, and else from the start.
    fn following<'b>(&self, bench: &'b Bench<'_>) -> Option<&'b Item> {
        let items = bench.items().map(|it| it.1);
        let at = self
            .shown
            .as_ref()
            .and_then(|shown| items.clone().position(|it| it.note.id == shown.id));
        items.clone().skip(at.map_or(0, |at| at + 1)).chain(items).find(|it| is_open(it))
    }

    fn present(&mut self, bench: &Bench<'_>, item: &Item, most_lines: usize) -> Turn {
        let (screen, id, shown) = (self.screen, &item.note.id, Shown::of(bench, item));
        let open: Vec<&Item> = bench.items().map(|it| it.1).filter(|it| is_open(it)).collect();
        let standing = match open.iter().position(|it| it.note.id == *id) {
            Some(at) => format!("{} of {} pending", at + 1, open.len()),
            None => item.standing.name().to_owned(),
        };
        let branch = bench.item(id).map_or("", |it| it.0.branch.as_str());
        screen.line(Ink::Bold, &format!("\n== {id} on {branch}, {standing} ==\n"))?;
        screen.say(&item.note.explanation())?;
        let diff = text_of(&shown.diff).into_owned();
        self.shown = Some(shown);
        if item.standing.is_dropped() {
            return Ok(());
        }
        let lines: Vec<&str> = [""].into_iter().chain(diff.lines()).collect();
        screen.diff(&lines[..lines.len().min(most_lines)])?;
        if let Some(more) = lines.len().checked_sub(most_lines).filter(|more| *more > 0) {
            screen.line(
                Ink::Faint,
                &format!("... and {} more. /show prints them all.", count(more, "line")),
            )?;
        }
        let changed = bench.changed_under(id);
        match (is_open(item), changed.is_empty()) {
            (true, true) => screen.line(
                Ink::Faint,
                "\napply, discard, next or abort; or ask about it, or say what to change.",
            ),
            (true, false) => screen.line(Ink::Yellow, &format!("\n{}", changed_under_it(&changed))),
            (false, _) => Ok(()),
        }
    }
}

/// In plain text.
pub(super) fn changed_under_it(paths: &BTreeSet<String>) -> String {
    let mut listed: Vec<String> = paths.iter().take(MOST_PATHS).cloned().collect();
    listed.extend(
        (paths.len() > MOST_PATHS).then(|| format!("and {} more", paths.len() - MOST_PATHS)),
    );
    format!(
        "{} {} changed under the patch, so its proof no longer holds.\n\
         Commit the change, and /rebase proves the findings again on top of it. Or undo the change.",
        listed.join(", "),
        if paths.len() == 1 { "has" } else { "have" }
    )
}

/// As Markdown.
pub(super) fn named(item: &Item) -> String {
    format!("{} ({})", code(&item.note.id), inline(&item.note.title))
}
