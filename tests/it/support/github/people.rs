//! What people do with branches and pull requests. Each deed that starts a workflow gives its event.

use std::path::Path;

use super::events::{Event, Happening};
use super::git::{command, output, write_files};
use super::records::{PullRequest, PullState};
use super::{MAINTAINER, StandIn, pulls};

#[derive(Debug, Clone, Copy)]
pub enum Merge {
    Commit,
    Squash,
    Rebase,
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

    /// The maintainer folds `files` into the last commit of `branch`, and pushes that by force.
    pub fn amend(&self, branch: &str, files: &[(&str, &str)]) -> Event {
        self.rewrite(branch, |checkout| {
            write_files(checkout, files);
            output(command(checkout, MAINTAINER).args(["add", "--all"]));
            output(command(checkout, MAINTAINER).args(["commit", "--amend", "--no-edit"]));
        })
    }

    /// As the button "Update with rebase" does.
    pub fn rebase(&self, branch: &str, onto: &str) -> Event {
        let onto = self.head(onto).expect("the branch exists");
        self.rewrite(branch, |checkout| replay(checkout, &onto))
    }

    fn rewrite(&self, branch: &str, work: impl FnOnce(&Path)) -> Event {
        let tip = self.head(branch).expect("the branch exists");
        let commit = self.state().git.build_on(&tip, MAINTAINER, work);
        self.move_branch(branch, &commit)
    }

    /// If its pull request was merged, those stacked on it move to that one's base.
    pub fn delete_branch(&self, branch: &str) -> Event {
        let is_merged = |it: &PullRequest| it.state == PullState::Merged && !it.from_fork;
        if let Some(merged) =
            self.pull_requests().iter().rfind(|it| it.head == branch && is_merged(it))
        {
            for pull in &mut self.state().pulls {
                if pull.state == PullState::Open && pull.base == branch {
                    pull.base.clone_from(&merged.base);
                }
            }
        }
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

    /// The author of a fork's pull request commits `files` to it.
    pub fn push_to_fork(&self, number: u64, files: &[(&str, &str)]) -> Event {
        let PullRequest { author, head_commit, .. } = self.pull_request(number);
        let commit = self.commit_on(&head_commit, &author, "Work on", |it| write_files(it, files));
        self.git(&["update-ref", &format!("refs/pull/{number}/head"), &commit]);
        self.state().pull(number).expect("the pull request exists").head_commit = commit;
        self.state().happenings.push(Happening::pull(number, "synchronize", &author));
        self.latest_event()
    }

    /// Gives the push to the base branch. The pull request's branch stays.
    pub fn merge(&self, number: u64, how: Merge) -> Event {
        let pull = self.pull_request(number);
        let base = self.head(&pull.base).expect("the base branch exists");
        let commit = self.state().git.build_on(&base, MAINTAINER, |checkout| {
            let git = || command(checkout, MAINTAINER);
            let (flag, message) = match how {
                Merge::Commit => {
                    ("--no-ff", format!("Merge pull request #{number} from {}", pull.head))
                }
                Merge::Squash => ("--squash", format!("{} (#{number})", pull.title)),
                Merge::Rebase => {
                    output(git().args(["checkout", "--detach", &pull.head_commit]));
                    return replay(checkout, &base);
                }
            };
            output(git().args(["merge", "--no-commit", flag, &pull.head_commit]));
            output(git().args(["commit", "-m", &message]));
        });
        self.end(number, PullState::Merged);
        self.move_branch(&pull.base, &commit)
    }

    pub fn close(&self, number: u64) -> Event {
        self.end(number, PullState::Closed);
        self.latest_event()
    }

    fn end(&self, number: u64, end: PullState) {
        let mut state = self.state();
        let pull = state.pull(number).expect("the pull request exists");
        assert_eq!(pull.state, PullState::Open, "pull request {number} has ended already");
        pull.end(end);
        state.happenings.push(Happening::pull(number, "closed", MAINTAINER));
    }

    fn commit(&self, user: &str, branch: &str, edit: impl FnOnce(&Path)) -> String {
        let parent = self.head(branch).or_else(|| self.head("main")).expect("main exists");
        self.commit_on(&parent, user, &format!("Work on {branch}"), edit)
    }

    fn commit_on(
        &self,
        parent: &str,
        user: &str,
        message: &str,
        edit: impl FnOnce(&Path),
    ) -> String {
        self.state().git.build_on(parent, user, |checkout| {
            edit(checkout);
            output(command(checkout, user).args(["add", "--all"]));
            output(command(checkout, user).args(["commit", "-m", message]));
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

/// Like GitHub, it makes new commits even where the old ones would do.
fn replay(checkout: &Path, onto: &str) {
    output(
        command(checkout, MAINTAINER)
            .env("GIT_COMMITTER_NAME", "GitHub")
            .args(["rebase", "--no-ff", onto]),
    );
}
