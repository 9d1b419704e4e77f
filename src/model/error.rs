//! Why there is no answer, with the remedy.

use std::time::Duration;

use super::Role;
use crate::telemetry::text::duration;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ModelError {
    #[error("No model is set: BURNISH_MODEL_BACKEND is `none`.")]
    SwitchedOff,
    #[error(
        "No model server answers: {}.\nStart Ollama, or set BURNISH_MODEL_URL to your server.",
        tried.join("; ")
    )]
    NoServer { tried: Vec<String> },
    #[error(
        "{what} is outside your network, and cloud use is not switched on for it, so nothing was \
         sent.\nTo send source code there, pass `--cloud main` or set BURNISH_CLOUD=main."
    )]
    CloudRefused { what: String },
    #[error("{server} has no model `{model}`.\n{remedy}")]
    MissingModel { server: String, model: String, remedy: String },
    #[error(
        "No model is named for the role `{}`, and {server} doesn't make the choice plain.\n\
         Set BURNISH_MODEL to one of its models.",
        role.name()
    )]
    Unnamed { server: String, role: Role },
    #[error("{server} failed: {cause}.\nLook at its log, or run `burnish doctor`.")]
    Failed { server: String, cause: String },
    #[error(
        "{server} is not called again in this run: {cause}.\nLook at its log, or run `burnish doctor`."
    )]
    GivenUp { server: String, cause: String },
    #[error("{server} denied the call: {cause}.\nCheck the key, and the account's limits.")]
    Denied { server: String, cause: String },
    #[error(
        "{server} won't take the request: {cause}.\nCheck the model's name and BURNISH_MODEL_EXTRA_BODY."
    )]
    Rejected { server: String, cause: String },
    #[error(
        "The prompt doesn't fit in `{model}`'s window of {window} tokens, so it was not answered.\n\
         Name less code, or raise BURNISH_MODEL_CONTEXT and the server's own limit."
    )]
    PromptTooLong { model: String, window: u32 },
    #[error(
        "`{model}`'s answer was cut off at {tokens} tokens, so it was dropped.\n\
         Name less code, raise BURNISH_MODEL_CONTEXT, or try another model."
    )]
    AnswerCut { model: String, tokens: u32 },
    #[error("`{model}` gave no answer: {cause}.\nTry another model.")]
    Refused { model: String, cause: String },
    #[error("`{model}`'s answer can't be used: {problem}.\nTry a larger model.")]
    Unusable { model: String, problem: String },
    #[error(
        "{server} did not answer within {}.\nRaise BURNISH_MODEL_TIMEOUT, or choose a smaller model.",
        duration(*limit)
    )]
    TimedOut { server: String, limit: Duration },
    #[error(
        "The prompt holds a secret ({}), and the redaction policy is `block`, so nothing was \
         sent.\nMove the secret out of the code, or use the policy `redact`.",
        kinds.join(", ")
    )]
    Blocked { kinds: Vec<&'static str> },
    #[error(
        "The run's budget of {limit} tokens has no room for the call.\nRaise BURNISH_MODEL_TOKEN_BUDGET."
    )]
    OutOfTokens { limit: u64 },
    #[error(
        "The run's {} of model time are used up.\nRaise BURNISH_MODEL_TIME_BUDGET.",
        duration(*limit)
    )]
    OutOfTime { limit: Duration },
    #[error("The time for this work ran out before the model had answered.")]
    PastDeadline,
    #[error("Interrupted.")]
    Interrupted,
}

impl ModelError {
    /// Whether another model might do better with the same task.
    pub(crate) fn is_about_the_answer(&self) -> bool {
        matches!(self, Self::AnswerCut { .. } | Self::Refused { .. } | Self::Unusable { .. })
    }

    /// Whether the next task would fare no better.
    pub(crate) fn ends_all_tasks(&self) -> bool {
        // The door itself gives up on a server that keeps failing.
        !self.is_about_the_answer()
            && !matches!(
                self,
                Self::PromptTooLong { .. }
                    | Self::Blocked { .. }
                    | Self::Failed { .. }
                    | Self::TimedOut { .. }
            )
    }

    /// Whether no model at all will be asked about this task.
    pub(super) fn ends_the_task(&self) -> bool {
        matches!(
            self,
            Self::Blocked { .. }
                | Self::OutOfTokens { .. }
                | Self::OutOfTime { .. }
                | Self::PastDeadline
                | Self::Interrupted
        )
    }
}
