//! E-mail addresses, and IP addresses that only mean something inside a network.

use std::net::{Ipv4Addr, Ipv6Addr};
use std::ops::Range;

use super::{ahead, behind, run_end};
use crate::redact::secret::{Kind, Secret};

/// `logo@2x.png` is a file.
const EXTENSIONS: [&str; 12] =
    ["png", "jpg", "jpeg", "gif", "svg", "webp", "java", "class", "jar", "js", "css", "html"];
/// These name a whole range, or a service that every cloud has.
const PUBLIC_KNOWLEDGE: [&str; 6] =
    ["10.0.0.0", "172.16.0.0", "192.168.0.0", "169.254.0.0", "100.64.0.0", "169.254.169.254"];

pub(super) fn find(text: &str) -> Vec<Secret> {
    let emails = memchr::memchr_iter(b'@', text.as_bytes()).filter_map(|at| email(text, at));
    let mut found: Vec<Secret> = emails.map(|range| Kind::Email.at(range)).collect();
    let mut from = 0;
    for at in memchr::memchr2_iter(b'.', b':', text.as_bytes()) {
        if at >= from
            && let Some(range) = ipv4(text, at).or_else(|| ipv6(text, at))
        {
            from = range.end;
            found.push(Kind::Ip.at(range));
        }
    }
    found
}

fn email(text: &str, at: usize) -> Option<Range<usize>> {
    let before = behind(text, at, 64);
    let rest = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "._%+-".contains(c));
    let mut local = &before[rest.len()..];
    if rest.ends_with('\\') {
        local = local.strip_prefix(['n', 'r', 't']).unwrap_or(local);
    }
    let local = local.trim_start_matches(['.', '+', '-', '%']);
    let after = ahead(text, at + 1, 255);
    let domain =
        &after[..run_end(after, 0, |it| it.is_ascii_alphanumeric() || b".-".contains(&it))];
    let domain = domain.trim_end_matches(['.', '-']);
    let (name, top) = domain.rsplit_once('.')?;
    let is_one_case =
        top.bytes().all(|it| it.is_ascii_lowercase()) || domain == domain.to_ascii_uppercase();
    let is_domain = !name.is_empty()
        && top.len() >= 2
        && top.bytes().all(|byte| byte.is_ascii_alphabetic())
        && is_one_case
        && !EXTENSIONS.contains(&top)
        && !after[domain.len()..].starts_with('(');
    let is_login = rest.ends_with("://") || local == "git" || local == "this";
    (is_domain && !is_login && !local.is_empty()).then(|| at - local.len()..at + 1 + domain.len())
}

/// The address whose first dot is at `dot`.
fn ipv4(text: &str, dot: usize) -> Option<Range<usize>> {
    let first = ["10", "172", "192", "169", "100"].iter().find(|it| text[..dot].ends_with(**it))?;
    let start = dot - first.len();
    let near = ahead(text, start, 17);
    let digits = &near[..run_end(near, 0, |byte| byte.is_ascii_digit() || byte == b'.')];
    let written = digits.trim_end_matches('.');
    let address: Ipv4Addr = written.parse().ok()?;
    let is_shared = matches!(address.octets(), [100, 64..128, ..]);
    let range = start..start + written.len();
    let is_internal = address.is_private() || address.is_link_local() || is_shared;
    (is_internal
        && !PUBLIC_KNOWLEDGE.contains(&written)
        && starts_word(text, start)
        && !(*first == "10" && is_version(behind(text, start, 60), ahead(text, range.end, 2))))
    .then_some(range)
}

fn is_version(before: &str, after: &str) -> bool {
    let letter = |c: char| c.is_ascii_alphabetic();
    let follows_name =
        |sign: char| before.strip_suffix(sign).is_some_and(|it| it.ends_with(letter));
    let word = before.rsplit([' ', '"', '\'', '\n', '=']).next().unwrap_or_default();
    let is_coordinate = follows_name(':') && word.matches(':').count() >= 2 && word.contains('.');
    let label = before.trim_end_matches(|c: char| !c.is_ascii_alphanumeric() && c != '\n');
    let label = label.to_ascii_lowercase();
    let label = label.rsplit([' ', '<', '"', '\n']).next().unwrap_or_default();
    label.contains("version")
        || ["since", "@since", "release", "section", "jls", "@jls", "@jvms"].contains(&label)
        || is_coordinate
        || follows_name('-')
        || (follows_name('/') && after.starts_with('/'))
        || after.strip_prefix(['.', '-']).unwrap_or(after).starts_with(letter)
}

/// The address whose first colon is at `colon`.
fn ipv6(text: &str, colon: usize) -> Option<Range<usize>> {
    let start = colon.checked_sub(4)?;
    text.get(start..colon).filter(|group| group.starts_with(['f', 'F']))?;
    let near = ahead(text, start, 41);
    let written = &near[..run_end(near, 0, |byte| byte.is_ascii_hexdigit() || byte == b':')];
    let written = written.trim_end_matches(':');
    let address: Ipv6Addr = written.parse().ok()?;
    let goes_on = near[written.len()..].starts_with(|c: char| c.is_ascii_alphanumeric());
    let is_internal = address.is_unique_local() || address.is_unicast_link_local();
    (is_internal && !goes_on && starts_word(text, start)).then_some(start..start + written.len())
}

fn starts_word(text: &str, start: usize) -> bool {
    let before = behind(text, start, 2);
    matches!(before, "\\n" | "\\t")
        || !before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '.')
}
