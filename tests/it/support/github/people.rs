//! What people do on the site. Each deed that starts a workflow gives its event.

use std::path::Path;

use super::events::Event;
use super::git::{command, output, write_files};
use super::state::{Comment, PullRequest, PullState};
use super::{MAINTAINER, StandIn, pulls};

#[derive(Debug, Clone, Copy)]
pub enum Merge {
    Commit,
    Squash,
}

impl StandIn {
    /// The maintainer commits `files` to `branch`. A new branch starts from `main`.
    pub fn push(&self, branch: &str, files: &[(&str, &str)]) -> Event {
        self.push_with(branch, |checkout| write_files(checkout, files))
    }

    /// Like `push`, for whatever `edit` does to a checkout.
    pub fn push_with(&self, branch: &str, edit: impl FnOnce(&Path)) -> Event {
        let commit = self.commit(MAINTAINER, branch, edit);
        self.move_branch(branch, &commit)
    }

    pub fn delete_branch(&self, branch: &str) -> Event {
        self.git(&["update-ref", "-d", &format!("refs/heads/{branch}")]);
        self.state().notice_push(MAINTAINER);
        self.push_event(branch)
    }

    /// The maintainer asks to merge `branch` into `main`. Gives the number.
    pub fn open_pull_request(&self, branch: &str) -> u64 {
        self.open(MAINTAINER, branch, None)
    }

    /// `user` commits `files` to `branch` of a fork, and asks to merge that into `main`.
    pub fn open_pull_request_from_fork(
        &self,
        user: &str,
        branch: &str,
        files: &[(&str, &str)],
    ) -> u64 {
        let commit = self.commit(user, "main", |checkout| write_files(checkout, files));
        self.open(user, branch, Some(commit))
    }

    pub fn comment(&self, number: u64, user: &str, body: &str) -> Event {
        let mut state = self.state();
        let id = state.next_id();
        let comment = Comment { id, author: user.into(), body: body.into(), reactions: Vec::new() };
        state.pull(number).expect("the pull request exists").conversation.push(comment);
        drop(state);
        self.comment_event(number)
    }

    /// Gives the push to the base branch. The pull request's branch stays.
    pub fn merge(&self, number: u64, how: Merge) -> Event {
        let pull = self.pull_request(number);
        let base = self.head(&pull.base).expect("the base branch exists");
        let (flag, message) = match how {
            Merge::Commit => {
                ("--no-ff", format!("Merge pull request #{number} from {}", pull.head))
            }
            Merge::Squash => ("--squash", format!("{} (#{number})", pull.title)),
        };
        let commit = self.state().git.build_on(&base, MAINTAINER, |checkout| {
            let git = || command(checkout, MAINTAINER);
            output(git().args(["merge", "--no-commit", flag, &pull.head_commit]));
            output(git().args(["commit", "-m", &message]));
        });
        self.end(number, PullState::Merged);
        self.move_branch(&pull.base, &commit)
    }

    pub fn close(&self, number: u64) {
        self.end(number, PullState::Closed);
    }

    fn end(&self, number: u64, end: PullState) {
        let mut state = self.state();
        let pull = state.pull(number).expect("the pull request exists");
        assert_eq!(pull.state, PullState::Open, "pull request {number} has ended already");
        pull.state = end;
    }

    fn commit(&self, user: &str, branch: &str, edit: impl FnOnce(&Path)) -> String {
        let parent = self.head(branch).or_else(|| self.head("main")).expect("main exists");
        self.state().git.build_on(&parent, user, |checkout| {
            edit(checkout);
            output(command(checkout, user).args(["add", "--all"]));
            output(command(checkout, user).args(["commit", "-m", &format!("Work on {branch}")]));
        })
    }

    fn move_branch(&self, branch: &str, commit: &str) -> Event {
        self.git(&["update-ref", &format!("refs/heads/{branch}"), commit]);
        self.state().notice_push(MAINTAINER);
        self.push_event(branch)
    }

    fn open(&self, user: &str, branch: &str, commit_in_fork: Option<String>) -> u64 {
        let pull = PullRequest {
            author: user.to_owned(),
            title: format!("Work on {branch}"),
            head: branch.to_owned(),
            base: "main".to_owned(),
            from_fork: commit_in_fork.is_some(),
            head_commit: commit_in_fork.unwrap_or_default(),
            ..PullRequest::default()
        };
        pulls::open(&mut self.state(), pull).expect("GitHub takes the pull request").number
    }
}
