//! When a fork's pull request may be built. Its author is a stranger, and can push at any moment.

use crate::git::CommitId;
use crate::host::PullRequest;
use crate::toolchain::project_code::Door;

/// A commit that a writer has vouched for, and the door that holds it.
pub(super) struct Approved {
    pub commit: CommitId,
    pub door: Door,
}

/// Fails with the reply. `named` is a full id, since a short one can be matched on purpose.
pub(super) fn approve(
    pull: &PullRequest,
    named: Option<CommitId>,
    door: &Door,
) -> Result<Approved, String> {
    let door = door.for_fork().ok_or(
        "This pull request comes from a fork, and Burnish builds those only under bubblewrap. \
         Install it on the runner, or push the commits to a branch of this repository.",
    )?;
    match named {
        Some(commit) if Some(commit) == CommitId::parse(&pull.head_commit) => {
            Ok(Approved { commit, door })
        }
        Some(commit) => Err(superseded(commit, &pull.head_commit)),
        None => Err(format!(
            "This pull request comes from a fork, and its build runs its author's code. {}",
            invitation(&pull.head_commit)
        )),
    }
}

pub(super) fn superseded(named: CommitId, head: &str) -> String {
    format!("`{}` is not this pull request's latest commit. {}", named.short(), invitation(head))
}

fn invitation(head: &str) -> String {
    format!("Read the changes, then comment `/refactor {head}`.")
}
