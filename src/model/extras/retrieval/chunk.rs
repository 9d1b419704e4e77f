//! The text that stands for a member when it is embedded.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use crate::redact::{Known, Vault};

/// In thirds of a token. The smallest embedding models take 256 tokens.
const LIMIT: usize = 3 * 240;
/// A long Javadoc would leave no room for the code.
const LEADING_COMMENT_LINES: usize = 3;

pub(super) type Key = [u8; 32];

pub(super) struct Chunk {
    pub key: Key,
    pub text: String,
}

impl Chunk {
    pub(super) fn of(code: &str, secrets: &Arc<Known>) -> Self {
        // First, since a secret that was cut may no longer look like one.
        let code = Vault::new(Arc::clone(secrets)).hide(code);
        let lines = || code.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let is_comment = |line: &&str| line.starts_with(['/', '*']) && !has_code_at_end(line);
        let comment = lines().take_while(is_comment).map(|line| line.trim_matches(['/', '*', ' ']));
        let comment = comment.filter(|line| !line.is_empty()).take(LEADING_COMMENT_LINES);

        let (mut text, mut room) = (String::new(), LIMIT);
        for line in
            comment.filter(|line| weight(line) < LIMIT / 6).chain(lines().skip_while(is_comment))
        {
            match room.checked_sub(weight(line)) {
                Some(left) => room = left,
                // A line that no chunk could hold is the only one to be cut.
                None if weight(line) > LIMIT => {
                    text.extend(line.chars().take(room / 3));
                    break;
                }
                None => break,
            }
            text.push_str(line);
            text.push('\n');
        }
        Self { key: Sha256::digest(&text).into(), text }
    }
}

fn has_code_at_end(line: &str) -> bool {
    line.starts_with("/*") && line.rsplit_once("*/").is_some_and(|(_, rest)| !rest.is_empty())
}

/// These models' vocabularies are made for prose, so each sign is a token of its own.
fn weight(line: &str) -> usize {
    let of = |c| match c {
        'a'..='z' | ' ' => 1,
        'A'..='Z' | '0'..='9' => 2,
        _ => 3,
    };
    line.chars().map(of).sum()
}
