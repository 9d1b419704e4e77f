//! The calls of a conversation with a maintainer.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{How, Json, Prose, Purpose, QUESTION, REPAIR, Reasoning, Role};

pub(crate) const CLASSIFY: Purpose<Json<Classified>> = Purpose::new(How {
    skill: "classify-intent",
    role: Role::Doc,
    temperature: 0.0,
    reasoning: Reasoning::Off,
    streams: false,
    answer_tokens: 64,
});

pub(crate) const EXPLAIN_CODE: Purpose<Prose> =
    Purpose::new(How { skill: "explain-code", ..QUESTION.how });

pub(crate) const EXPLAIN_PATCH: Purpose<Prose> =
    Purpose::new(How { skill: "explain-patch", ..QUESTION.how });

pub(crate) const GENERAL_CHAT: Purpose<Prose> =
    Purpose::new(How { skill: "general-chat", ..QUESTION.how });

pub(crate) const REVISE: Purpose<Json<NoRevision>> =
    Purpose::new(How { skill: "revise-patch", ..REPAIR.how });

pub(crate) const SUMMARISE: Purpose<Json<Digest>> = Purpose::new(How {
    skill: "summarise-memory",
    role: Role::Doc,
    temperature: 0.0,
    reasoning: Reasoning::Off,
    streams: false,
    answer_tokens: 1536,
});

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Classified {
    pub intent: Label,
    pub sure: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Label {
    CodeAudit,
    CodeExplain,
    GeneralChat,
    PatchExplain,
    PatchRevise,
    None,
}

/// Why the patch is not revised.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct NoRevision {
    #[schemars(length(min = 10, max = 600))]
    pub reason: String,
}

// It has no limits of its own, so that one bad entry is dropped and doesn't sink the rest.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Digest {
    pub topics: Vec<String>,
    pub notes: Vec<String>,
    pub preferences: Vec<String>,
}
