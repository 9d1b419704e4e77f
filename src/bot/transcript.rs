//! Reads from an issue's or a pull request's comments what has no answer yet, and what waits.
//!
//! Our replies are the record: each names the comment that it answers.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::host::{Author, Comment, Host, HostError};
use crate::review::board::finding_threads;
use crate::review::command::{self, Command};
use crate::review::{self, marked_name, marker};

/// As long as a host may deliver an event again. An older command was meant for something else.
const HEARD_FOR: Duration = Duration::from_hours(7 * 24);

pub(super) struct Transcript {
    pub number: u64,
    comments: Vec<Comment>,
}

/// A comment that may be meant for Burnish.
pub(super) struct Said<'a> {
    pub comment: &'a Comment,
    pub login: &'a str,
    /// The id of the finding in whose thread it stands.
    pub finding: Option<&'a str>,
    pub commands: Vec<Command>,
}

/// What a reply still waits for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    /// Those of the comment's commands that need a build.
    Commands,
    /// These two were asked for in plain words.
    Revision,
    Audit,
}

/// Our reply to a comment, which is also the status comment of the work that it asks for.
#[derive(Debug, Clone)]
pub(super) struct Reply {
    pub to: u64,
    thread: Option<u64>,
    pub wait: Option<Wait>,
    /// What stays, whatever becomes of the work.
    pub text: String,
}

impl Transcript {
    pub(super) fn read(
        host: &dyn Host,
        number: u64,
        is_a_pull_request: bool,
    ) -> Result<Self, HostError> {
        Ok(Self { number, comments: host.comments(number, is_a_pull_request)? })
    }

    /// Oldest first. What stands before an answered comment has been dealt with, even if it needed
    /// no answer, or someone has deleted that. Not so a command in a thread, which may have been
    /// drafted in a review long before it was submitted.
    pub(super) fn unanswered(&self) -> Vec<Said<'_>> {
        let answered: BTreeSet<_> = self.replies().map(|reply| (reply.thread, reply.to)).collect();
        let is_recent = |it: &&Comment| it.created.elapsed().unwrap_or_default() < HEARD_FOR;
        let is_open = |said: &Said<'_>| {
            let Comment { id, thread, .. } = *said.comment;
            let is_passed = answered.range((thread, id)..=(thread, u64::MAX)).next().is_some();
            match &said.commands[..] {
                [] => !is_passed && said.words().is_some(),
                _ if thread.is_some() => !answered.contains(&(thread, id)),
                _ => !is_passed,
            }
        };
        let said = self.comments.iter().filter(is_recent).filter_map(|it| self.said(it.id));
        said.filter(is_open).collect()
    }

    pub(super) fn said(&self, id: u64) -> Option<Said<'_>> {
        let comment = self.comments.iter().find(|it| it.id == id && !review::is_ours(&it.body))?;
        let (Author::Person(login) | Author::Us(login)) = &comment.author else { return None };
        let finding = comment.thread.and_then(|it| finding_threads(&self.comments).remove(&it));
        Some(Said { comment, login, finding, commands: command::parse(&comment.body) })
    }

    pub(super) fn waiting(&self) -> Vec<Reply> {
        self.replies().filter(|reply| reply.wait.is_some()).collect()
    }

    pub(super) fn has_findings(&self) -> bool {
        !finding_threads(&self.comments).is_empty()
    }

    /// It also looks for the `/abort` itself, since an update of the reply may have crossed its end.
    pub(super) fn still_waits(&self, reply: &Reply) -> bool {
        let asked = self.said(reply.to).map(|it| it.comment.created);
        let mut answered = self.replies().filter_map(|it| self.said(it.to));
        let is_an_abort = |it: Said<'_>| {
            it.commands.contains(&Command::Abort)
                && !it.comment.is_edited
                && asked.is_some_and(|asked| it.comment.created > asked)
        };
        self.waiting().iter().any(|it| it.to == reply.to) && !answered.any(is_an_abort)
    }

    pub(super) fn has_ours(&self, marker: &str) -> bool {
        self.comments
            .iter()
            .any(|it| matches!(it.author, Author::Us(_)) && it.body.starts_with(marker))
    }

    fn replies(&self) -> impl Iterator<Item = Reply> {
        self.comments
            .iter()
            .filter(|it| matches!(it.author, Author::Us(_)))
            .filter_map(Reply::parse)
    }
}

impl Said<'_> {
    /// Plain words, if they are spoken to Burnish and not to a person.
    pub(super) fn words(&self) -> Option<String> {
        let body = &self.comment.body;
        let in_thread = || {
            Some(command::unquoted(body))
                .filter(|it| self.finding.is_some() && !it.starts_with(['@', '/']))
        };
        command::addressed(body).map(str::to_owned).or_else(in_thread).filter(|it| !it.is_empty())
    }
}

impl Wait {
    const ALL: [Self; 3] = [Self::Commands, Self::Revision, Self::Audit];

    fn name(self) -> &'static str {
        match self {
            Self::Commands => "commands",
            Self::Revision => "revision",
            Self::Audit => "audit",
        }
    }
}

impl Reply {
    pub(super) fn to(comment: &Comment, text: String, wait: Option<Wait>) -> Self {
        Self { to: comment.id, thread: comment.thread, wait, text }
    }

    fn parse(comment: &Comment) -> Option<Self> {
        let body = comment.body.replace("\r\n", "\n");
        let (first, rest) = body.split_once('\n').unwrap_or((&body, ""));
        let to = marked_name(first, "reply")?.parse().ok()?;
        let (second, text) = rest.split_once('\n').unwrap_or((rest, ""));
        let wait = marked_name(second, "waiting")
            .and_then(|name| Wait::ALL.into_iter().find(|it| it.name() == name));
        let text =
            text.split(&marker("progress", "below")).next().unwrap_or_default().trim().to_owned();
        Some(Self { to, thread: comment.thread, wait, text })
    }

    /// `progress` is what the work is doing, or what came of it.
    pub(super) fn post(
        &self,
        host: &dyn Host,
        number: u64,
        progress: &str,
    ) -> Result<(), HostError> {
        let body = match self.wait {
            Some(wait) => format!(
                "{}\n{}\n\n{}\n{progress}",
                marker("waiting", wait.name()),
                self.text,
                marker("progress", "below")
            ),
            None => format!("{}\n\n{progress}", self.text).trim().to_owned(),
        };
        match self.thread {
            Some(thread) => host.ensure_reply(number, thread, &marker("reply", self.to), &body),
            None => host.ensure_comment(number, &marker("reply", self.to), &body),
        }
    }

    pub(super) fn finish(
        &self,
        host: &dyn Host,
        number: u64,
        result: &str,
    ) -> Result<(), HostError> {
        Self { wait: None, ..self.clone() }.post(host, number, result)
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::{Author, Comment, Transcript, Wait};

    fn comment(id: u64, thread: Option<u64>, login: &str, body: &str) -> Comment {
        let author =
            if login == "us" { Author::Us(login.into()) } else { Author::Person(login.into()) };
        Comment {
            id,
            thread,
            author,
            body: body.into(),
            created: SystemTime::now(),
            is_edited: false,
        }
    }

    fn unanswered(comments: Vec<Comment>) -> Vec<u64> {
        Transcript { number: 1, comments }.unanswered().iter().map(|it| it.comment.id).collect()
    }

    #[test]
    fn only_our_own_reply_counts_as_an_answer() {
        let reply = |login| comment(2, None, login, "<!-- burnish:1 reply 1 -->\nDone.");
        let command = || comment(1, None, "ann", "/status");
        assert_eq!(unanswered(vec![command(), reply("bob")]), [1]);
        assert_eq!(unanswered(vec![command(), reply("us"), comment(3, None, "us", "/help")]), [3]);
        let created = SystemTime::now() - Duration::from_hours(200);
        assert!(unanswered(vec![Comment { created, ..command() }]).is_empty());
    }

    #[test]
    fn plain_words_count_in_a_findings_thread_unless_they_are_to_a_person() {
        let comments = vec![
            comment(1, Some(1), "us", "<!-- burnish:1 finding abc -->\nTidy"),
            comment(2, Some(1), "ann", "> Tidy\n\nwhy?"),
            comment(3, Some(1), "ann", "@bob why?"),
            comment(4, Some(4), "ann", "why?"),
            comment(5, None, "ann", "why?"),
            comment(6, None, "ann", "Burnish, why?"),
        ];
        assert_eq!(unanswered(comments), [2, 6]);
    }

    #[test]
    fn a_command_that_was_drafted_before_an_answered_one_is_still_heard() {
        let comments = vec![
            comment(1, Some(1), "us", "<!-- burnish:1 finding abc -->\nTidy"),
            comment(2, Some(1), "ann", "/discard"),
            comment(3, Some(1), "bob", "/explain"),
            comment(4, Some(1), "us", "<!-- burnish:1 reply 3 -->\nBecause."),
        ];
        assert_eq!(unanswered(comments), [2]);
    }

    #[test]
    fn a_waiting_reply_keeps_its_text_and_loses_its_progress() {
        let body = "<!-- burnish:1 reply 1 -->\r\n<!-- burnish:1 waiting audit -->\r\nSeen.\r\n\r\n\
                    <!-- burnish:1 progress below -->\r\nQueued.";
        let waiting =
            Transcript { number: 1, comments: vec![comment(2, None, "us", body)] }.waiting();
        assert_eq!((waiting[0].wait, &*waiting[0].text), (Some(Wait::Audit), "Seen."));
    }
}
