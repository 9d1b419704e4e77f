//! A secret's type and its place in a text.

use std::cmp::Reverse;
use std::ops::Range;

/// Of two types for the same place, the earlier one counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    /// No secret, but text that could be mistaken for a marker.
    Text,
    PrivateKey,
    ApiKey,
    Token,
    Password,
    Email,
    Ip,
}

impl Kind {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Text => "TEXT",
            Self::PrivateKey => "PRIVATE_KEY",
            Self::ApiKey => "API_KEY",
            Self::Token => "TOKEN",
            Self::Password => "PASSWORD",
            Self::Email => "EMAIL",
            Self::Ip => "IP",
        }
    }

    pub(super) fn is_address(self) -> bool {
        matches!(self, Self::Email | Self::Ip)
    }

    pub(super) fn at(self, range: Range<usize>) -> Secret {
        Secret { range, kind: self }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Secret {
    pub range: Range<usize>,
    pub kind: Kind,
}

/// In order, with those that overlap made one.
pub(super) fn merged(mut secrets: Vec<Secret>) -> Vec<Secret> {
    secrets.retain(|secret| !secret.range.is_empty());
    secrets.sort_by_key(|secret| (secret.range.start, Reverse(secret.range.end), secret.kind));
    secrets.dedup_by(|next, kept| {
        let overlaps = next.range.start < kept.range.end;
        if overlaps && next.range.end > kept.range.end {
            kept.range.end = next.range.end;
            kept.kind = if kept.kind == Kind::Text { next.kind } else { kept.kind };
        }
        overlaps
    });
    secrets
}

/// `secrets` are merged.
pub(super) fn overlaps(secrets: &[Secret], range: &Range<usize>) -> bool {
    let next = secrets.partition_point(|secret| secret.range.end <= range.start);
    secrets.get(next).is_some_and(|secret| secret.range.start < range.end)
}

/// `text` with what `marker` gives for each of the merged `secrets`.
pub(super) fn replaced(
    text: &str,
    secrets: &[Secret],
    mut marker: impl FnMut(Kind, &str) -> String,
) -> String {
    let mut out = String::with_capacity(text.len());
    let mut copied = 0;
    for Secret { range, kind } in secrets {
        out.push_str(&text[copied..range.start]);
        out.push_str(&marker(*kind, &text[range.clone()]));
        copied = range.end;
    }
    out + &text[copied..]
}
