//! When a fork's pull request may be built. Its author is a stranger, and can push at any moment.

use crate::git::CommitId;
use crate::host::PullRequest;
use crate::review::command::Request;
use crate::toolchain::project_code::Door;

/// The commit that a writer has read. It is a full id, since a short one can be matched on purpose.
/// Each error here is the reply.
pub(super) fn vouched(pull: &PullRequest, request: &Request) -> Result<CommitId, String> {
    match request.commit {
        Some(commit) if Some(commit) == CommitId::parse(&pull.head_commit) => Ok(commit),
        Some(commit) => Err(superseded(request, commit, &pull.head_commit)),
        None => Err(format!(
            "This pull request comes from a fork, and its build runs its author's code. {}",
            invitation(request, &pull.head_commit)
        )),
    }
}

/// The door through which the `fetched` commit may be built.
pub(super) fn approve(
    pull: &PullRequest,
    request: &Request,
    fetched: CommitId,
    door: &Door,
) -> Result<Door, String> {
    let commit = vouched(pull, request)?;
    if commit != fetched {
        return Err(superseded(request, commit, &fetched.to_string()));
    }
    door.for_fork().ok_or_else(|| {
        "This pull request comes from a fork, and Burnish builds those only under bubblewrap. \
         Install it on the runner, or push the commits to a branch of this repository."
            .to_owned()
    })
}

fn superseded(request: &Request, named: CommitId, head: &str) -> String {
    format!(
        "`{}` is not this pull request's latest commit. {}",
        named.short(),
        invitation(request, head)
    )
}

fn invitation(request: &Request, head: &str) -> String {
    format!("Read the changes, then comment `/{} {head}`.", request.kind.name())
}
