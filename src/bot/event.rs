//! Reads an event's payload, and drops those that need no question to the host.

use serde::Deserialize;

use crate::git::CommitId;
use crate::pipeline::is_own_branch;
use crate::review::{self, command};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Event {
    Push {
        branch: String,
        before: Option<CommitId>,
        after: CommitId,
    },
    /// Work through the backlog of a branch, or else of the default one.
    Backlog {
        branch: Option<String>,
    },
    Refactor(Request),
    /// With the reason.
    Ignored(&'static str),
}

/// A `/refactor` comment.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Request {
    pub pull_request: u64,
    pub comment: u64,
    pub author: String,
    pub commit: Option<CommitId>,
}

#[derive(Deserialize)]
struct Push {
    #[serde(rename = "ref")]
    reference: String,
    before: String,
    after: String,
}

#[derive(Deserialize)]
struct Dispatch {
    #[serde(rename = "ref")]
    reference: Option<String>,
}

#[derive(Deserialize)]
struct IssueComment {
    action: String,
    issue: Issue,
    comment: Comment,
}

#[derive(Deserialize)]
struct Issue {
    number: u64,
    pull_request: Option<serde::de::IgnoredAny>,
}

#[derive(Deserialize)]
struct Comment {
    id: u64,
    body: Option<String>,
    user: Option<User>,
}

#[derive(Deserialize)]
struct User {
    login: String,
    #[serde(rename = "type")]
    kind: Option<String>,
}

impl Event {
    pub(crate) fn parse(name: &str, payload: &[u8]) -> Result<Self, serde_json::Error> {
        Ok(match name {
            "push" => push(serde_json::from_slice(payload)?),
            "schedule" => Self::Backlog { branch: None },
            "workflow_dispatch" => dispatch(serde_json::from_slice(payload)?),
            "issue_comment" => comment(serde_json::from_slice(payload)?),
            _ => Self::Ignored(
                "Burnish handles only push, schedule, workflow_dispatch and issue_comment events.",
            ),
        })
    }
}

fn branch_of(reference: &str) -> Result<String, Event> {
    match reference.strip_prefix("refs/heads/").unwrap_or(reference) {
        other if other.starts_with("refs/") => Err(Event::Ignored("The event is not on a branch.")),
        own if is_own_branch(own) => Err(Event::Ignored("The event is on Burnish's own branch.")),
        branch => Ok(branch.to_owned()),
    }
}

fn push(push: Push) -> Event {
    match (branch_of(&push.reference), CommitId::parse(&push.after)) {
        (Err(ignored), _) => ignored,
        (_, None) => Event::Ignored("The push deleted a branch."),
        (Ok(branch), Some(after)) => {
            Event::Push { branch, before: CommitId::parse(&push.before), after }
        }
    }
}

fn dispatch(dispatch: Dispatch) -> Event {
    let branch = dispatch.reference.as_deref().map(branch_of).transpose();
    branch.map_or_else(|ignored| ignored, |branch| Event::Backlog { branch })
}

fn comment(IssueComment { action, issue, comment }: IssueComment) -> Event {
    let body = comment.body.unwrap_or_default();
    let person = comment.user.filter(|user| user.kind.as_deref() != Some("Bot"));
    match (person.filter(|_| !review::is_ours(&body)), command::parse(&body)) {
        _ if action != "created" => Event::Ignored("Only a new comment can give a command."),
        _ if issue.pull_request.is_none() => {
            Event::Ignored("The comment is not on a pull request.")
        }
        (None, _) => Event::Ignored("The comment is Burnish's own, or another bot's."),
        (_, None) => Event::Ignored("The comment gives no command."),
        (Some(user), Some(command::Command::Refactor(commit))) => Event::Refactor(Request {
            pull_request: issue.number,
            comment: comment.id,
            author: user.login,
            commit,
        }),
    }
}
