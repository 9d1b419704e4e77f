//! Makes the Markdown that Burnish writes for GitHub readable in a terminal.

use std::sync::LazyLock;

use regex::Regex;

use super::screen::{Ink, Screen};
use crate::telemetry::text::printable;

const PLAIN: Screen = Screen { has_colour: false };
const ENTITIES: [(&str, char); 3] = [("&lt;", '<'), ("&gt;", '>'), ("&amp;", '&')];

/// Only Burnish's own: in quoted text each `<` is an entity, or stands in code.
static TAG: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new("^(</?(details|summary|sub|b)>|<!--.*?-->)").ok());

pub(super) fn rendered(screen: Screen, markdown: &str) -> String {
    let markdown = printable(&markdown.replace('\u{200b}', ""));
    let (mut lines, mut out) = (markdown.lines().peekable(), Vec::<String>::new());
    while let Some(line) = lines.next() {
        let fence = &line[..line.len() - line.trim_start_matches('`').len()];
        if fence.len() >= 3 && !line[fence.len()..].contains('`') {
            let code = lines.by_ref().take_while(|it| it.trim_end() != fence);
            out.extend(code.map(|it| format!("    {it}")));
        } else if line.starts_with("| ") {
            let more = std::iter::from_fn(|| lines.next_if(|it| it.starts_with("| ")));
            out.extend(table(screen, std::iter::once(line).chain(more)));
        } else {
            let shown = paragraph(screen, line);
            if !shown.is_empty() || out.last().is_some_and(|last| !last.is_empty()) {
                out.push(shown);
            }
        }
    }
    out.join("\n").trim_end().to_owned()
}

fn paragraph(screen: Screen, line: &str) -> String {
    let heading = line.trim_start_matches('#').strip_prefix(' ').filter(|_| line.starts_with('#'));
    let alert = line.strip_prefix("> [!").and_then(|it| it.strip_suffix(']'));
    match (heading, alert, line.strip_prefix("> ")) {
        (Some(heading), ..) => screen.paint(Ink::Bold, &spans(PLAIN, heading)),
        (_, Some(alert), _) => screen.paint(Ink::Yellow, alert),
        (.., Some(quoted)) => format!("  {}", spans(screen, quoted)),
        _ => spans(screen, line),
    }
}

fn table<'a>(screen: Screen, rows: impl Iterator<Item = &'a str>) -> Vec<String> {
    let cells = |row: &str| -> Vec<String> {
        let inside = row.trim_end().trim_start_matches("| ").trim_end_matches(" |");
        inside.split(" | ").map(|it| spans(PLAIN, &it.replace("\\|", "|"))).collect()
    };
    let rows: Vec<_> = rows.filter(|row| !row.starts_with("| ---")).map(cells).collect();
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|it| it.chars().count()).max()
    };
    let aligned = |(at, row): (usize, &Vec<String>)| {
        let padded = |(column, cell)| format!("{cell:<0$}  ", width(column).unwrap_or(0).min(200));
        let line: String = row.iter().enumerate().map(padded).collect();
        if at == 0 { screen.paint(Ink::Bold, line.trim_end()) } else { line.trim_end().to_owned() }
    };
    rows.iter().enumerate().map(aligned).collect()
}

fn spans(screen: Screen, line: &str) -> String {
    let (mut rest, mut out) = (line, String::new());
    while let Some(first) = rest.chars().next() {
        let tag = || TAG.as_ref().filter(|_| first == '<')?.find(rest);
        if let Some((code, after)) = code_span(rest) {
            out += &if screen.has_colour {
                screen.paint(Ink::Cyan, code)
            } else {
                format!("`{code}`")
            };
            rest = after;
        } else if let Some((bold, after)) =
            rest.strip_prefix("**").and_then(|it| it.split_once("**"))
        {
            out += &screen.paint(Ink::Bold, &spans(PLAIN, bold));
            rest = after;
        } else if let Some((entity, sign)) = ENTITIES.iter().find(|it| rest.starts_with(it.0)) {
            out.push(*sign);
            rest = &rest[entity.len()..];
        } else if let Some(tag) = tag() {
            rest = &rest[tag.end()..];
        } else if let [b'\\', sign, ..] = rest.as_bytes()
            && sign.is_ascii_punctuation()
        {
            out.push(char::from(*sign));
            rest = &rest[2..];
        } else {
            out.push(first);
            rest = &rest[first.len_utf8()..];
        }
    }
    out
}

/// The code with which `text` starts, and what follows it.
fn code_span(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_start_matches('`');
    let fence = Some(&text[..text.len() - inside.len()]).filter(|it| !it.is_empty())?;
    let (code, after) = inside.split_once(fence)?;
    Some((if fence.len() > 1 { code.trim_matches(' ') } else { code }, after))
}

#[cfg(test)]
mod tests {
    use super::{PLAIN, Screen, rendered};
    use crate::review::markdown::{block, code, inline, table};

    #[test]
    fn quoted_text_comes_out_as_it_went_in() {
        let text = "`List<T>` <b>a_b</b> @team [x](https://a.example) &lt; **c** \\ `a\\_b`";
        assert_eq!(rendered(PLAIN, &inline(text)), text);
        assert_eq!(rendered(PLAIN, &block("```\n<sub>**a**")), "    ```\n    <sub>**a**");
    }

    #[test]
    fn markup_goes_and_tables_line_up() {
        let rows = [[code("a || b"), inline("x")], [inline("é"), inline("y_z")]];
        let table = table(["Id", "Name"], rows.into_iter());
        let markdown = format!(
            "<!-- burnish:1 x -->\n**Why:** so\n\n<details>\n\n> [!WARNING]\n> Mind\n\n{table}"
        );
        assert_eq!(
            rendered(PLAIN, &markdown),
            "Why: so\n\nWARNING\n  Mind\n\nId        Name\n`a || b`  x\né         y_z"
        );
    }

    #[test]
    fn the_only_escape_sequences_are_our_colours() {
        let shown = rendered(Screen { has_colour: true }, "\u{1b}[2J`\u{9b}a`");
        assert_eq!(shown, "\u{fffd}[2J\u{1b}[36m\u{fffd}a\u{1b}[0m");
    }
}
