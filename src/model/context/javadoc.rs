//! The part of a Javadoc comment that its reader needs first.

use super::declarations::{leading_comments, whole};
use super::locate::lines;
use crate::java::Source;
use crate::java::syntax::Node;

const CONTRACT_TAGS: [&str; 5] = ["@param", "@return", "@throws", "@exception", "@deprecated"];

/// The first paragraph and the tags that state the contract, as a comment.
pub(super) fn of(source: &Source, declaration: Node<'_>) -> Option<String> {
    let comments = leading_comments(source, whole(declaration)).iter();
    let comments: Vec<&str> = comments.filter_map(|it| source.text().get(it.clone())).collect();
    let classic = comments.iter().rev().find_map(|it| it.strip_prefix("/**")?.strip_suffix("*/"));
    let all: Vec<&str> = match classic {
        Some(inside) => lines(inside).map(|line| line.trim().trim_matches('*').trim()).collect(),
        None => comments.iter().filter_map(|it| it.strip_prefix("///")).map(str::trim).collect(),
    };
    let (mut kept, mut is_keeping) = (Vec::new(), true);
    for line in all {
        let starts_paragraph =
            line.is_empty() || ["<p>", "<P>", "<pre>"].iter().any(|it| line.starts_with(it));
        if line.starts_with('@') {
            let (tag, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
            is_keeping = CONTRACT_TAGS.contains(&tag) && (tag == "@deprecated" || !rest.is_empty());
        } else if starts_paragraph && !kept.is_empty() {
            is_keeping = false;
        }
        if is_keeping && !matches!(line, "" | "<p>" | "</p>" | "{@inheritDoc}") {
            kept.push(line);
        }
    }
    (!kept.is_empty()).then(|| format!("/** {} */", kept.join("\n")))
}
