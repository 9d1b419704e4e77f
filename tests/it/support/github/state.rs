//! Everything that the stand-in remembers.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::git::{Git, NO_COMMIT};
use super::{MAINTAINER, REPOSITORY};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    None,
    Read,
    Write,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Grant {
    pub contents: Access,
    pub pull_requests: Access,
}

#[derive(Debug, Clone)]
pub enum Fault {
    /// Answers this and does nothing.
    Answer { status: u16, headers: Vec<(&'static str, String)>, body: String },
    /// Does the work, then answers 502, as GitHub does after ten seconds.
    LoseAnswer,
    /// Never answers.
    Stall,
}

#[derive(Debug, Clone)]
pub struct Request {
    /// The description's `operationId`, such as `pulls/create-review`,
    /// or else `graphql`, `git/fetch` or `git/push`.
    pub operation: String,
    /// 0 if it was never answered.
    pub status: u16,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Push {
    pub user: String,
    pub reference: String,
    /// Forty zeros for a new ref, as `after` is for a deleted one.
    pub before: String,
    pub after: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PullState {
    #[default]
    Open,
    Merged,
    Closed,
}

#[derive(Debug, Clone, Default)]
pub struct PullRequest {
    pub number: u64,
    pub author: String,
    pub state: PullState,
    pub title: String,
    pub body: String,
    pub head: String,
    pub head_commit: String,
    pub base: String,
    pub from_fork: bool,
    pub reviews: Vec<Review>,
    pub conversation: Vec<Comment>,
}

impl PullRequest {
    /// Those that readers see, which leaves out a pending review's.
    pub fn inline_comments(&self) -> Vec<&InlineComment> {
        let submitted = self.reviews.iter().filter(|review| !review.pending);
        submitted.flat_map(|review| &review.comments).collect()
    }
}

#[derive(Debug, Clone)]
pub struct Review {
    pub id: u64,
    pub author: String,
    pub commit: String,
    pub body: String,
    pub pending: bool,
    pub comments: Vec<InlineComment>,
}

#[derive(Debug, Clone)]
pub struct InlineComment {
    pub id: u64,
    pub path: String,
    pub line: u64,
    /// `LEFT` or `RIGHT`.
    pub side: String,
    pub body: String,
}

#[derive(Debug, Clone)]
pub struct Comment {
    pub id: u64,
    pub author: String,
    pub body: String,
    /// Who reacted, and with what.
    pub reactions: Vec<(String, String)>,
}

pub(super) struct State {
    pub git: Git,
    pub url: String,
    pub enterprise: bool,
    /// Each live token with its login.
    pub tokens: BTreeMap<String, String>,
    pub grant: Grant,
    pub actions_may_open: bool,
    pub app_key: Option<Vec<u8>>,
    pub roles: BTreeMap<String, &'static str>,
    pub pulls: Vec<PullRequest>,
    pub is_private: bool,
    pub uploads: Vec<super::code_scanning::Upload>,
    pub pushes: Vec<Push>,
    pub faults: Vec<(String, Fault)>,
    pub requests: Vec<Request>,
    pub violations: Vec<String>,
    known_refs: BTreeMap<String, String>,
    last_id: u64,
}

impl State {
    pub(super) fn new(git: Git, url: &str, enterprise: bool) -> Self {
        let mut state = Self {
            git,
            url: url.to_owned(),
            enterprise,
            tokens: BTreeMap::new(),
            grant: Grant { contents: Access::Write, pull_requests: Access::Write },
            actions_may_open: true,
            app_key: None,
            roles: BTreeMap::from([(MAINTAINER.to_owned(), "write")]),
            pulls: Vec::new(),
            is_private: true,
            uploads: Vec::new(),
            pushes: Vec::new(),
            faults: Vec::new(),
            requests: Vec::new(),
            violations: Vec::new(),
            known_refs: BTreeMap::new(),
            // GitHub's IDs have outgrown 32 bits.
            last_id: 5_000_000_000,
        };
        state.notice_push(MAINTAINER);
        state
    }

    pub(super) fn api_prefix(&self) -> &'static str {
        if self.enterprise { "/api/v3" } else { "" }
    }

    pub(super) fn api_url(&self) -> String {
        format!("{}{}", self.url, self.api_prefix())
    }

    pub(super) fn graphql_path(&self) -> &'static str {
        if self.enterprise { "/api/graphql" } else { "/graphql" }
    }

    pub(super) fn clone_url(&self) -> String {
        format!("{}/{REPOSITORY}.git", self.url)
    }

    pub(super) fn next_id(&mut self) -> u64 {
        self.last_id += 1;
        self.last_id
    }

    /// Tokens may hold a JWT's dots, hyphens and underscores.
    pub(super) fn issue_token(&mut self, login: &str) -> String {
        let token = format!("ghs_stand-in.{}.not_real", self.next_id());
        self.tokens.insert(token.clone(), login.to_owned());
        token
    }

    pub(super) fn pull(&mut self, number: u64) -> Option<&mut PullRequest> {
        self.pulls.iter_mut().find(|pull| pull.number == number)
    }

    pub(super) fn repository_json(&self) -> Value {
        let (owner, name) = REPOSITORY.split_once('/').expect("the name has two parts");
        json!({
            "id": 7, "name": name, "full_name": REPOSITORY, "private": self.is_private, "fork": false,
            "owner": { "login": owner, "type": "Organization" }, "default_branch": "main",
            "html_url": format!("{}/{REPOSITORY}", self.url), "clone_url": self.clone_url(),
        })
    }

    /// Records how refs have moved, and lets open pull requests follow.
    pub(super) fn notice_push(&mut self, user: &str) {
        let mut refs = self.git.refs();
        refs.retain(|name, _| !name.starts_with("refs/pull/"));
        let deleted = self.known_refs.keys().filter(|name| !refs.contains_key(*name));
        for name in refs.keys().chain(deleted) {
            let [before, after] = [&self.known_refs, &refs]
                .map(|refs| refs.get(name).map_or(NO_COMMIT, String::as_str).to_owned());
            if before != after {
                self.pushes.push(Push {
                    user: user.into(),
                    reference: name.clone(),
                    before,
                    after,
                });
            }
        }
        self.known_refs = refs;

        for pull in self.pulls.iter_mut().filter(|pull| pull.state == PullState::Open) {
            let head = match pull.from_fork {
                true => Some(pull.head_commit.clone()),
                false => self.git.head(&pull.head),
            };
            let (Some(head), Some(base)) = (head, self.git.head(&pull.base)) else {
                pull.state = PullState::Closed;
                continue;
            };
            if self.git.is_ancestor(&head, &base) {
                // Either the base took the commits, or a push left the branch with none.
                let taken = head == pull.head_commit;
                pull.state = if taken { PullState::Merged } else { PullState::Closed };
            }
            self.git.run(&["update-ref", &format!("refs/pull/{}/head", pull.number), &head]);
            pull.head_commit = head;
        }
    }
}

pub(super) fn user_json(login: &str) -> Value {
    json!({ "login": login, "type": if login.ends_with("[bot]") { "Bot" } else { "User" } })
}
