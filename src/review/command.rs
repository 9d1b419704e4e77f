//! Finds a command in a comment. One that is quoted or in a code block is only being talked about.

use crate::git::CommitId;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Command {
    /// With the commit that follows it, if one does.
    Refactor(Option<CommitId>),
}

pub(crate) fn parse(comment: &str) -> Option<Command> {
    let mut closed_by: Option<&str> = None;
    for line in comment.lines() {
        let text = line.trim_start_matches(' ');
        if let Some(end) = closed_by {
            closed_by = closed_by.filter(|_| !text.contains(end));
        } else if let Some(fence) = ['`', '~'].into_iter().find_map(|mark| fence(text, mark)) {
            closed_by = Some(fence);
        } else if text.rsplit_once("<!--").is_some_and(|(_, rest)| !rest.contains("-->")) {
            closed_by = Some("-->");
        } else if line.len() - text.len() < 4
            && text
                .split([' ', '\t'])
                .next()
                .is_some_and(|word| word.eq_ignore_ascii_case("/refactor"))
        {
            return Some(Command::Refactor(
                text.split_whitespace().nth(1).and_then(CommitId::parse),
            ));
        }
    }
    None
}

fn fence(line: &str, mark: char) -> Option<&str> {
    let (fence, rest) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !rest.contains(mark)).then_some(fence)
}

#[cfg(test)]
mod tests {
    use super::{Command, parse};

    #[test]
    fn obeys_a_line_that_starts_with_the_command() {
        for comment in
            ["/refactor", "Looks fine.\r\n\r\n/refactor please\r\n", "```\nx\n```\n/Refactor"]
        {
            assert_eq!(parse(comment), Some(Command::Refactor(None)), "{comment}");
        }
    }

    #[test]
    fn ignores_talk_about_the_command() {
        let talk = [
            "> /refactor",
            "try /refactor",
            "`/refactor`",
            "````\n```\n/refactor\n````",
            "~~~text\n/refactor",
            "    /refactor",
            "\t/refactor",
            "/refactoring",
            "<!--\n/refactor\n-->",
        ];
        for comment in talk {
            assert_eq!(parse(comment), None, "{comment}");
        }
    }
}
