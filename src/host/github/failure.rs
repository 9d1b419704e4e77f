//! What can go wrong with a request, and what the operator can do about it.

use std::time::Duration;

use http::StatusCode;

use crate::host::HostError;
use crate::telemetry::interrupt::Interrupted;
use crate::telemetry::text::duration;

#[derive(Debug)]
pub(super) enum Failure {
    Unreachable(String),
    Untrusted(String),
    Unreadable,
    Refused(Refusal),
    /// A refusal of the App itself, before there was a token.
    AppRefused(Refusal),
    RateLimited(Duration),
    /// Someone else got there between our read and our write.
    Overtaken,
    Interrupted,
}

#[derive(Debug)]
pub(super) struct Refusal {
    pub status: StatusCode,
    pub complaint: String,
    pub needs: Needs,
}

/// The workflow permissions that a request takes, such as `contents: write`.
pub(super) type Needs = &'static [&'static str];

/// Whom the remedy is for.
pub(super) struct Situation<'a> {
    pub api_url: &'a str,
    /// `None` for a request about the App itself.
    pub repository: Option<&'a str>,
    pub as_app: bool,
}

impl From<Interrupted> for Failure {
    fn from(_: Interrupted) -> Self {
        Self::Interrupted
    }
}

impl Failure {
    pub(super) fn of_network(cause: String) -> Self {
        if cause.contains("certificate") {
            Self::Untrusted(cause)
        } else {
            Self::Unreachable(cause)
        }
    }

    pub(super) fn has_status(&self, status: StatusCode) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.status == status)
    }

    pub(super) fn says(&self, words: &str) -> bool {
        matches!(self, Self::Refused(refusal) if refusal.complaint.contains(words))
    }

    pub(super) fn may_pass(&self) -> bool {
        match self {
            Self::Unreachable(_) | Self::Unreadable | Self::Overtaken => true,
            Self::Refused(refusal) | Self::AppRefused(refusal) => refusal.status.is_server_error(),
            Self::Untrusted(_) | Self::RateLimited(_) | Self::Interrupted => false,
        }
    }

    pub(super) fn explain(&self, doing: &str, situation: &Situation<'_>) -> HostError {
        let Situation { api_url, repository, .. } = situation;
        let (cause, remedy) = match self {
            Self::Interrupted => return HostError::Failed(Interrupted.to_string()),
            Self::Unreachable(cause) => (
                format!("{api_url} did not answer ({cause})"),
                "Check GITHUB_API_URL, the network, and the HTTPS_PROXY and NO_PROXY variables."
                    .to_owned(),
            ),
            Self::Untrusted(cause) => (
                format!("{api_url} has a certificate that is not trusted ({cause})"),
                "If a private certificate authority signed it, name its PEM file in \
                 BURNISH_CA_FILE (the Action's `ca-file`)."
                    .to_owned(),
            ),
            Self::Unreadable => (
                format!("the answer from {api_url} is not what GitHub's API sends"),
                "Check that GITHUB_API_URL names the API (on Enterprise Server it ends in \
                 /api/v3), and that no proxy answers in its place."
                    .to_owned(),
            ),
            Self::RateLimited(wait) => (
                "GitHub's rate limit is used up".to_owned(),
                format!("Run again in {}, or use a GitHub App's higher limit.", duration(*wait)),
            ),
            Self::Overtaken => (
                "GitHub says that it exists already, but does not list it".to_owned(),
                "Run again in a few minutes.".to_owned(),
            ),
            Self::Refused(refusal) => (refusal.cause(), refusal.remedy(situation)),
            Self::AppRefused(refusal) => (refusal.cause(), refusal.remedy_for_app(situation)),
        };
        let place = repository.map(|it| format!(" in {it}")).unwrap_or_default();
        let message = format!("Could not {doing}{place}: {cause}.\n{remedy}");
        if self.may_pass() || matches!(self, Self::RateLimited(_)) {
            HostError::Unavailable(message)
        } else {
            HostError::Failed(message)
        }
    }
}

impl Refusal {
    fn cause(&self) -> String {
        match self.complaint.as_str() {
            "" => format!("GitHub answered {}", self.status),
            complaint => format!("GitHub answered {} ({complaint})", self.status.as_u16()),
        }
    }

    fn remedy(&self, situation: &Situation<'_>) -> String {
        let says = |words| self.complaint.contains(words);
        let needs = self.needs.iter().map(|it| format!("`{it}`")).collect::<Vec<_>>().join(" and ");
        let grant = if situation.as_app {
            format!(
                "Give the GitHub App the permission {needs}, and accept the change in its \
                 installation."
            )
        } else {
            format!("Add {needs} under `permissions:` in the workflow, or use a token that has it.")
        };
        let remedy = match self.status.as_u16() {
            _ if self.status.is_redirection() => {
                "The repository or the API has moved. Check the repository's name and \
                 GITHUB_API_URL."
            }
            401 => "The token is wrong, revoked or expired. Give Burnish a current one.",
            403 if says("not permitted to create") => {
                "Turn on \"Allow GitHub Actions to create and approve pull requests\" under \
                 Settings > Actions > General, in the repository and its organization. \
                 Or give Burnish a GitHub App's key."
            }
            403 if says("archived") => "Unarchive the repository.",
            403 if says("locked") => "Unlock the conversation.",
            403 if says("SAML") => "Authorize the token for the organization's single sign-on.",
            403 if says("IP allow list") => "Add this machine to the organization's allow list.",
            403 => return grant,
            404 => {
                return format!(
                    "Check that it exists, and that GITHUB_API_URL is right. GitHub also answers \
                     so when access is missing. {grant}"
                );
            }
            407 => "Put the proxy's user and password in HTTPS_PROXY.",
            410 if says("ssues") => "Turn on Issues under Settings > General > Features.",
            422 if says("collaborator") => "Name only reviewers who can read the repository.",
            422 if says("No commits between") => "The branch adds nothing, so none is needed.",
            422 if says("head invalid") || says("base invalid") => {
                "Check that both branches still exist, then run again."
            }
            422 if says("pending review") => {
                "Submit or discard the pending review of the token's user, then run again."
            }
            500.. => "Run again when GitHub has recovered.",
            _ => "Run again. If it stays so, report this message as a bug in Burnish.",
        };
        remedy.to_owned()
    }

    fn remedy_for_app(&self, situation: &Situation<'_>) -> String {
        let remedy = match self.status.as_u16() {
            401 => {
                "Check that the App's ID and private key belong together, and that this \
                    machine's clock is right."
            }
            403 | 404 | 422 if situation.repository.is_none() => {
                "Check the App's ID, and that the webhook is active on the App's settings page."
            }
            403 => "Check that the App's installation is not suspended.",
            404 | 422 => "Check the App's ID, and install the App on this repository.",
            _ => return self.remedy(situation),
        };
        remedy.to_owned()
    }
}
