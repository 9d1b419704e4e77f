//! A commit's name.

use std::fmt;

use git2::Oid;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct CommitId(pub(super) Oid);

impl CommitId {
    /// `None` for anything but a full id. Hosts write all zeroes for "no commit".
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let id = text.parse::<Oid>().ok().filter(|id| !id.is_zero())?;
        (text.len() == 40).then_some(Self(id))
    }

    pub(crate) fn short(self) -> String {
        self.to_string()[..8].to_owned()
    }
}

impl fmt::Display for CommitId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl TryFrom<String> for CommitId {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::parse(&text).ok_or_else(|| format!("`{text}` is not a commit id"))
    }
}

impl From<CommitId> for String {
    fn from(id: CommitId) -> Self {
        id.to_string()
    }
}
