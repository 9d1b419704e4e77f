//! What a maintainer sees of Burnish's work.

use super::World;
use crate::support::github::{ACTIONS, APP, Issue, PullRequest, PullState};

const CHECK: &str = "burnish/review";

/// A comment, a description or a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Text(pub String);

impl Text {
    #[track_caller]
    pub fn has(&self, words: &str) -> &Self {
        assert!(self.0.contains(words), "`{words}` is not in:\n{}", self.0);
        self
    }

    #[track_caller]
    pub fn lacks(&self, words: &str) -> &Self {
        assert!(!self.0.contains(words), "`{words}` is in:\n{}", self.0);
        self
    }
}

/// As its review comment shows it.
#[derive(Debug, Clone)]
pub struct Finding {
    pub number: u64,
    pub thread: u64,
    pub id: String,
    pub comment: Text,
}

fn is_burnish(login: &str) -> bool {
    [ACTIONS, APP].contains(&login)
}

impl World {
    /// Burnish's comments and replies there that the story has not read yet, oldest first.
    pub fn replies(&mut self, number: u64) -> Vec<Text> {
        let mut all = self.said(number);
        all.retain(|(id, _)| self.read.insert(*id));
        all.into_iter().map(|(_, text)| text).collect()
    }

    /// All of them, read or not, each with its id.
    pub fn said(&self, number: u64) -> Vec<(u64, Text)> {
        let pull = self
            .github
            .pull_requests()
            .into_iter()
            .find(|it| it.number == number)
            .unwrap_or_default();
        let issue =
            self.github.issues().into_iter().find(|it| it.number == number).unwrap_or_default();
        let comments = pull
            .conversation
            .iter()
            .chain(&issue.conversation)
            .map(|it| (it.id, &it.author, &it.body));
        let replies = pull.review_comments().filter(|it| it.in_reply_to.is_some());
        let all = comments.chain(replies.map(|it| (it.id, &it.author, &it.body)));
        let mut ours: Vec<_> =
            all.filter(|it| is_burnish(it.1)).map(|it| (it.0, Text(it.2.clone()))).collect();
        ours.sort_by_key(|(id, _)| *id);
        ours
    }

    /// The only unread one.
    #[track_caller]
    pub fn reply(&mut self, number: u64) -> Text {
        let mut replies = self.replies(number);
        assert_eq!(replies.len(), 1, "{replies:#?}");
        replies.remove(0)
    }

    pub fn open_pulls(&self) -> Vec<PullRequest> {
        let mut pulls = self.github.pull_requests();
        pulls.retain(|it| it.state == PullState::Open && is_burnish(&it.author));
        pulls
    }

    /// The number of the open one.
    #[track_caller]
    pub fn pull_from(&self, branch: &str) -> u64 {
        let pulls = self.open_pulls();
        let heads: Vec<_> = pulls.iter().map(|it| &it.head).collect();
        let Some(pull) = pulls.iter().find(|it| it.head == branch) else {
            panic!("{branch} is not among {heads:?}")
        };
        pull.number
    }

    pub fn findings(&self, number: u64) -> Vec<Finding> {
        let pull = self.github.pull_request(number);
        let findings = pull.inline_comments().into_iter().filter_map(|it| {
            let id = it
                .body
                .lines()
                .next()?
                .strip_prefix("<!-- burnish:1 finding ")?
                .strip_suffix(" -->")?;
            Some(Finding {
                number,
                thread: it.id,
                id: id.to_owned(),
                comment: Text(it.body.clone()),
            })
        });
        findings.collect()
    }

    /// The latest whose comment has `words`.
    #[track_caller]
    pub fn finding(&self, number: u64, words: &str) -> Finding {
        let all = self.findings(number);
        let Some(found) = all.iter().rfind(|it| it.comment.0.contains(words)) else {
            panic!("no `{words}` in {all:#?}")
        };
        found.clone()
    }

    pub fn is_resolved(&self, finding: &Finding) -> bool {
        self.github.pull_request(finding.number).thread(finding.thread)[0].is_resolved
    }

    /// On the latest commit, as in `pending: 2 findings to decide`.
    pub fn check(&self, number: u64) -> Text {
        self.check_of(&self.github.pull_request(number).head_commit)
    }

    pub fn check_of(&self, commit: &str) -> Text {
        let status = self.github.statuses(commit).into_iter().rfind(|it| it.context == CHECK);
        Text(
            status.map_or_else(
                || "missing".to_owned(),
                |it| format!("{}: {}", it.state, it.description),
            ),
        )
    }

    #[track_caller]
    pub fn tracking_issue(&self) -> Issue {
        let mut ours = self.github.issues();
        ours.retain(|issue| is_burnish(&issue.author));
        assert_eq!(ours.len(), 1, "{ours:#?}");
        ours.remove(0)
    }

    pub fn file(&self, branch: &str, path: &str) -> Text {
        Text(self.github.git(&["show", &format!("{branch}:{path}")]) + "\n")
    }

    /// The ids of those that `base` lacks, oldest first.
    pub fn commits(&self, base: &str, branch: &str) -> Vec<String> {
        let listed = self.github.git(&["rev-list", "--reverse", &format!("{base}..{branch}")]);
        listed.lines().map(str::to_owned).collect()
    }

    /// The names of the files that `branch` changes, without folder and ending.
    pub fn changed(&self, base: &str, branch: &str) -> Vec<String> {
        let paths = self.github.git(&["diff", "--name-only", &format!("{base}...{branch}")]);
        let name = |path: &str| {
            path.rsplit('/').next().unwrap_or(path).trim_end_matches(".java").to_owned()
        };
        paths.lines().map(name).collect()
    }
}
