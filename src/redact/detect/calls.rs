//! Passwords that only their place in a well-known call or statement gives away.

use std::sync::LazyLock;

use regex::Regex;

use super::names::Name;
use super::{ahead, literals, pattern, values};
use crate::redact::secret::Secret;

/// Each call, with the fewest arguments that stand before its secret.
const CALLS: [(&str, usize); 14] = [
    ("getConnection(", 1),
    ("createConnection(", 1),
    ("DriverManagerDataSource(", 2),
    ("PasswordAuthentication(", 1),
    ("UsernamePasswordCredentials(", 1),
    ("UsernamePasswordCredentialsProvider(", 1),
    ("UsernamePasswordAuthenticationToken(", 1),
    ("BasicAWSCredentials(", 1),
    ("AwsBasicCredentials.create(", 1),
    ("Credentials.basic(", 1),
    ("BasicAuth(", 1),
    (".login(", 1),
    ("SecretKeySpec(", 0),
    ("PBEKeySpec(", 0),
];
const LONGEST_CALL: usize = 600;

static CALL: LazyLock<Regex> = LazyLock::new(|| {
    let calls = CALLS.map(|(call, _)| regex::escape(call)).join("|");
    pattern(&format!("{calls}|(?:IDENTIFIED BY|identified by|PASSWORD|with password) '"))
});

pub(super) fn find(text: &str) -> Vec<Secret> {
    let secrets = CALL.find_iter(text).filter_map(|call| {
        let near = ahead(text, call.end() - 1, LONGEST_CALL);
        let at = match CALLS.iter().find(|(name, _)| *name == call.as_str()) {
            Some((_, 0)) => 1,
            Some((_, before)) => last_argument(near, *before)?,
            None => 0,
        };
        let part = literals::quoted(near, at, at == 0)?.parts.into_iter().next()?;
        let offset = call.end() - 1;
        values::secret(text, offset + part.start..offset + part.end, &Name::password())
    });
    secrets.collect()
}

/// Where the last argument's literal starts, if at least `before` others precede it.
fn last_argument(call: &str, before: usize) -> Option<usize> {
    let (mut depth, mut commas, mut literal, mut at) = (0_usize, 0, None, 0);
    while let Some(byte) = call.as_bytes().get(at) {
        match byte {
            b'"' => {
                literal = literal.or((depth == 1).then_some(at));
                at = literals::quoted(call, at, false)?.end.max(at + 1);
                continue;
            }
            b'(' => depth += 1,
            b')' if depth <= 1 => return literal.filter(|_| commas >= before),
            b')' => depth -= 1,
            b',' if depth == 1 => (commas, literal) = (commas + 1, None),
            b';' => return None,
            _ => {}
        }
        at += 1;
    }
    None
}
