//! What the site holds, as a test reads it.

use std::time::UNIX_EPOCH;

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
    /// In seconds since 1970, as are all times here.
    pub ended: Option<u64>,
    pub title: String,
    pub body: String,
    pub head: String,
    pub head_commit: String,
    pub base: String,
    pub from_fork: bool,
    pub labels: Vec<String>,
    /// Logins, and teams as `org/team`.
    pub reviewers: Vec<String>,
    /// As on GitHub, each reply in a thread has a review of its own.
    pub reviews: Vec<Review>,
    pub conversation: Vec<Comment>,
}

impl PullRequest {
    /// The first comment of each thread.
    pub fn inline_comments(&self) -> Vec<&InlineComment> {
        self.review_comments().filter(|comment| comment.in_reply_to.is_none()).collect()
    }

    /// Those that readers see, which leaves out a pending review's.
    pub fn review_comments(&self) -> impl Iterator<Item = &InlineComment> {
        self.reviews.iter().filter(|review| !review.pending).flat_map(|review| &review.comments)
    }

    /// With its first comment.
    pub fn thread(&self, first: u64) -> Vec<&InlineComment> {
        self.review_comments().filter(|it| it.in_reply_to.unwrap_or(it.id) == first).collect()
    }

    pub(super) fn end(&mut self, state: PullState) {
        (self.state, self.ended) = (state, Some(now()));
    }
}

#[derive(Debug, Clone, Default)]
pub struct Issue {
    pub number: u64,
    pub author: String,
    pub is_closed: bool,
    pub title: String,
    pub body: String,
    pub conversation: Vec<Comment>,
}

#[derive(Debug, Clone)]
pub struct Review {
    pub id: u64,
    pub author: String,
    pub commit: String,
    pub body: String,
    pub pending: bool,
    /// `COMMENTED`, `APPROVED`, `CHANGES_REQUESTED` or `DISMISSED`.
    pub verdict: &'static str,
    pub comments: Vec<InlineComment>,
}

#[derive(Debug, Clone)]
pub struct InlineComment {
    pub id: u64,
    pub author: String,
    pub path: String,
    pub line: u64,
    pub start_line: Option<u64>,
    /// `LEFT` or `RIGHT`.
    pub side: String,
    pub body: String,
    pub in_reply_to: Option<u64>,
    /// Kept on a thread's first comment.
    pub is_resolved: bool,
    pub times: Times,
    pub reactions: Vec<(String, String)>,
}

#[derive(Debug, Clone)]
pub struct Comment {
    pub id: u64,
    pub author: String,
    pub body: String,
    pub times: Times,
    /// Who reacted, and with what.
    pub reactions: Vec<(String, String)>,
}

#[derive(Debug, Clone, Copy)]
pub struct Times {
    pub created: u64,
    /// Submitting a drafted review moves it too, so it doesn't show an edit.
    pub updated: u64,
    pub edited: Option<u64>,
}

impl Times {
    pub(super) fn new() -> Self {
        Self { created: now(), updated: now(), edited: None }
    }

    /// Tests edit within the second, which nobody else does.
    pub(super) fn edit(&mut self) {
        self.updated = now().max(self.created + 1);
        self.edited = Some(self.updated);
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Status {
    pub id: u64,
    pub commit: String,
    pub author: String,
    pub context: String,
    pub state: String,
    pub description: String,
}

pub(super) fn now() -> u64 {
    UNIX_EPOCH.elapsed().expect("the clock is set").as_secs()
}

pub(super) fn timestamp(seconds: u64) -> String {
    jiff::Timestamp::from_second(seconds as i64).expect("the time is in range").to_string()
}
