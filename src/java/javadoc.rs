//! The declarations that comments refer to.

const TAGS: [&str; 9] =
    ["link", "linkplain", "see", "throws", "exception", "value", "inheritDoc", "uses", "provides"];

/// The references in a comment, such as `Map#get(Object)`: after a tag, in a snippet's link, or
/// between the brackets of a Markdown comment.
pub(super) fn references(comment: &str) -> Vec<&str> {
    let mut found = Vec::new();
    for tagged in comment.split('@').skip(1) {
        let rest = tagged.trim_start_matches(|c: char| c.is_ascii_alphabetic());
        let tag = &tagged[..tagged.len() - rest.len()];
        if TAGS.contains(&tag) {
            found.push(reference(rest));
            found.extend(rest.split_once("target=").map(|(_, target)| reference(target)));
        } else if tag == "serialField" {
            found.extend(rest.split_whitespace().nth(1));
        }
    }
    if comment.starts_with("///") {
        let bracketed = comment.split('[').skip(1);
        found.extend(bracketed.map(|rest| rest.split_once(']').map_or(rest, |(link, _)| link)));
    }
    found
}

/// Up to the first space outside brackets. The reference may start on the comment's next line.
fn reference(text: &str) -> &str {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '*' || c == '/');
    let mut depth = 0_usize;
    let end = text.find(|c: char| {
        match c {
            '(' | '<' => depth += 1,
            ')' | '>' => depth = depth.saturating_sub(1),
            _ => {}
        }
        c == '}' || (c.is_whitespace() && depth == 0)
    });
    &text[..end.unwrap_or(text.len())]
}

/// The names in a reference.
pub(super) fn names(reference: &str) -> impl Iterator<Item = (&str, Role)> {
    let pieces = reference.split_inclusive(|c: char| {
        c.is_whitespace() || (c.is_ascii_punctuation() && c != '_' && c != '$')
    });
    let mut role = Role::Type;
    pieces.filter_map(move |piece| {
        let next = if piece.ends_with(['.', '#']) { Role::Member } else { Role::Type };
        let role = std::mem::replace(&mut role, next);
        Some((super::syntax::words(piece).next()?, role))
    })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A simple name, which an import could supply.
    Type,
    /// A name after `.` or `#`.
    Member,
}
