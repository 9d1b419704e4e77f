//! Credentials before the host of a URL. Those in its parameters are assignments like any other.

use super::{ahead, run_end, values};
use crate::redact::secret::{Kind, Secret};

const ORACLE: &str = "jdbc:oracle:";
const LONGEST_AUTHORITY: usize = 600;

pub(super) fn find(text: &str) -> Vec<Secret> {
    if !text.contains('@') {
        return Vec::new();
    }
    let urls = text.match_indices("//").filter(|(at, _)| text[..*at].ends_with(':'));
    let plain = urls.filter_map(|(at, _)| user_info(text, at + 2));
    let oracle = text.match_indices(ORACLE).filter_map(|(at, _)| oracle(text, at + ORACLE.len()));
    plain.chain(oracle).collect()
}

/// People leave `@`, `#` and even `/` unescaped in a password.
fn user_info(text: &str, start: usize) -> Option<Secret> {
    let url = word(text, start);
    let authority = url.split('/').next()?;
    let at = authority.rfind('@').or_else(|| url.find('@'))?;
    let Some((user, password)) = url[..at].split_once(':') else {
        let is_token = at < authority.len() && at >= 16 && !url[..at].contains([';', '?', '.']);
        return (is_token && values::looks_issued(&url[..at]))
            .then(|| Kind::Token.at(start..start + at));
    };
    let first = password.split(['/', ';', '?']).next()?;
    let is_port = first.len() < password.len()
        && (first.bytes().all(|byte| byte.is_ascii_digit()) || values::is_placeholder(first));
    if is_port || user.contains(['/', '[', '?', '{']) && !user.ends_with('}') {
        return None;
    }
    (!values::is_placeholder(password))
        .then(|| Kind::Password.at(start + at - password.len()..start + at))
}

/// `jdbc:oracle:thin:scott/tiger@host`
fn oracle(text: &str, start: usize) -> Option<Secret> {
    let url = word(text, start);
    let at = url.rfind('@')?;
    let (user, password) = url[..at].split_once('/')?;
    (!user.contains('@') && !values::is_placeholder(password))
        .then(|| Kind::Password.at(start + at - password.len()..start + at))
}

fn word(text: &str, start: usize) -> &str {
    let near = ahead(text, start, LONGEST_AUTHORITY);
    &near[..run_end(near, 0, |byte| !byte.is_ascii_whitespace() && !b"\"'`<>".contains(&byte))]
}
