//! The quick part of an event on an issue or a pull request: answers all that has no answer yet.

use std::collections::BTreeMap;
use std::time::Duration;

use super::answering::Answering;
use super::dispatch::{Bot, Replied};
use super::session::{Session, is_own};
use super::transcript::{Said, Transcript};
use crate::git::CommitId;
use crate::host::{PullRequest, PullRequestState};
use crate::pipeline::{RunError, stacked_on};
use crate::review::board::if_allowed;
use crate::review::command::{self, Command};
use crate::review::desk::Desk;
use crate::review::markdown::{self, code, inline};
use crate::review::{Queue, marker};

const WRITERS_ONLY: &str =
    "Only people with write access to this repository can give Burnish commands.";

const NO_RECORD: &str = "Burnish has no findings of this branch on record";
const COMMAND_IN_A_REVIEW: &str = "This approval applied nothing, because its summary holds a command, \
    which counts only in a comment. Write it as one, and then approve again or write `/apply all`.";

/// Until then, a comment's own job may be about to answer it.
const OVERDUE: Duration = Duration::from_mins(15);
/// Until then, its own job may still be at work.
const ABANDONED: Duration = Duration::from_hours(3);

/// Asks the host once about each person.
pub(super) struct Writers<'a>(&'a Bot<'a>, BTreeMap<String, bool>);

impl<'a> Writers<'a> {
    pub(super) fn of(bot: &'a Bot<'a>) -> Self {
        Self(bot, BTreeMap::new())
    }

    pub(super) fn include(&mut self, login: &str) -> Result<bool, RunError> {
        if let Some(known) = self.1.get(login) {
            return Ok(*known);
        }
        let can_write = self.0.host.can_write(login)?;
        self.1.insert(login.to_owned(), can_write);
        Ok(can_write)
    }
}

impl Bot<'_> {
    pub(super) fn talk(&self, number: u64) -> Result<Replied, RunError> {
        let pull = self.host.pull_request_if_any(number)?;
        let (own, others) =
            (pull.as_ref().filter(|it| is_own(it)), pull.as_ref().filter(|it| !is_own(it)));
        let is_open = |pull: &&PullRequest| pull.state == PullRequestState::Open;
        let transcript = Transcript::read(self.host, number, pull.is_some())?;
        let mut writers = Writers::of(self);
        let heard = self.heard(&transcript, &mut writers)?;
        others.filter(is_open).map(|pull| self.pass(&pull.head_commit)).transpose()?;
        let ended = pull.as_ref().filter(|it| !is_open(it));
        let has_stack = || -> Result<bool, RunError> {
            let open = self.host.open_pull_requests()?;
            Ok(open.iter().any(|it| is_own(it) && stacked_on(&it.head_branch) == Some(number)))
        };
        let is_idle = heard.is_empty() && own.is_none() && transcript.waiting().is_empty();
        if is_idle && !(ended.is_some() && has_stack()?) {
            return Ok(Replied::default());
        }
        self.open(|session| {
            let mut answering = Answering::new(session, &transcript, pull.as_ref());
            let answers = heard.iter().map(|said| answering.answer(said));
            let answers: Vec<String> =
                answers.filter_map(Result::transpose).collect::<Result<_, _>>()?;
            let mut lags = false;
            if let Some(pull) = own.filter(is_open) {
                session.revive(pull)?;
                session.take_approvals(pull, &transcript, &mut writers)?;
                match session.board(pull).show_check()? {
                    // Only a writer starts a build, even on a branch that can't be mended.
                    Some(queue) => lags = queue.lags_behind && !answers.is_empty(),
                    None => if_allowed(self.host.ensure_check(&pull.head_commit, true, NO_RECORD))?,
                }
            }
            ended.map(|pull| session.after_the_end(pull)).transpose()?;
            answering.remember();
            let waiting = Transcript::read(self.host, number, pull.is_some())?.waiting();
            // One name for all work on this number, so that no two jobs take the same request.
            let branch = match &pull {
                Some(pull) if pull.from_fork => format!("pull/{number}"),
                Some(pull) => pull.head_branch.clone(),
                None => session.default_branch.clone(),
            };
            Ok(Replied {
                summary: answers.join("\n\n"),
                work: (lags || !waiting.is_empty()).then_some(branch),
            })
        })
    }

    /// For a workflow, which no comment in a thread starts while its pull request has a conflict.
    pub(crate) fn catch_up(&self) -> Result<(), RunError> {
        let is_older =
            |said: &Said<'_>, limit| said.comment.created.elapsed().is_ok_and(|age| age > limit);
        for pull in self.host.open_pull_requests()?.iter().filter(|it| is_own(it)) {
            let transcript = Transcript::read(self.host, pull.number, true)?;
            let unheard = transcript.unanswered().into_iter().map(|it| is_older(&it, OVERDUE));
            let asked = transcript.waiting().into_iter().filter_map(|it| transcript.said(it.to));
            let are_left: Vec<bool> =
                unheard.chain(asked.map(|it| is_older(&it, ABANDONED))).collect();
            // Another account's pull request has its own Burnish, whose replies we don't know.
            let is_due =
                transcript.has_findings() && !are_left.is_empty() && !are_left.contains(&false);
            if is_due && self.talk(pull.number)?.work.is_some() {
                self.work_on(pull.number)?;
            }
        }
        Ok(())
    }

    /// The unanswered comments of writers. Each that gives a command gets its reaction at once.
    fn heard<'t>(
        &self,
        transcript: &'t Transcript,
        writers: &mut Writers<'_>,
    ) -> Result<Vec<Said<'t>>, RunError> {
        let (mut heard, number) = (Vec::new(), transcript.number);
        for said in transcript.unanswered() {
            let commands = said.commands.iter().any(|it| !matches!(it, Command::Mistyped(_)));
            if writers.include(said.login)? {
                commands.then(|| if_allowed(self.host.acknowledge(said.comment))).transpose()?;
                heard.push(said);
            } else if commands && !transcript.has_ours(&marker("denied", number)) {
                // One reply for all such comments, so that nobody can make Burnish flood a thread.
                self.host.ensure_comment(number, &marker("denied", number), WRITERS_ONLY)?;
            }
        }
        Ok(heard)
    }
}

impl Session<'_> {
    fn take_approvals(
        &self,
        pull: &PullRequest,
        transcript: &Transcript,
        writers: &mut Writers<'_>,
    ) -> Result<(), RunError> {
        for approval in self.host.approvals(pull.number)? {
            let Some(reviewed) = CommitId::parse(&approval.commit) else { continue };
            let queue = Queue::read(self.repo, self.ledger, &pull.head_branch)?;
            let Some(queue) = queue.filter(|it| it.count(crate::review::Standing::Pending) > 0)
            else {
                break;
            };
            if !writers.include(&approval.author)? {
                continue;
            }
            if command::parse(&approval.body).iter().any(|it| !matches!(it, Command::Apply(_))) {
                self.host.ensure_comment(
                    pull.number,
                    &marker("unread-approval", reviewed.short()),
                    COMMAND_IN_A_REVIEW,
                )?;
                continue;
            }
            let desk = Desk { repo: self.repo, ledger: self.ledger, queues: &[] };
            let (taken, left) = desk.approve(&queue, reviewed)?;
            if !taken.is_empty() {
                self.board(pull)
                    .show(&taken.iter().map(|it| it.note.id.clone()).collect::<Vec<_>>())?;
            }
            let notice = marker("approval", reviewed.short());
            if !left.is_empty() && !transcript.has_ours(&notice) {
                let lines = left
                    .iter()
                    .map(|it| format!("{} ({})", code(&it.note.id), inline(&it.note.title)));
                let body = format!(
                    "The approval applies every finding but these, which change behaviour in code that no \
                     test runs. Each needs its own `/apply` or `/discard`.\n{}",
                    markdown::list(lines, left.len(), 30)
                );
                self.host.ensure_comment(pull.number, &notice, &body)?;
            }
        }
        Ok(())
    }
}
