//! Makes Javadoc of a model's words, which may be anything, or says what is wrong with them.

use std::sync::LazyLock;

use regex::Regex;

use super::repetition::only_repeats;
use crate::java::syntax::words;
use crate::redact::{added_marker, pattern};
use crate::restructure::prelude::*;
use crate::restructure::question::Words;
use crate::telemetry::text::{excerpt, printable};

const LONGEST_TEXT: usize = 300;
/// Code is never broken across lines, so that no line can start with its `@`.
const LONGEST_CODE: usize = 60;
const PLACEHOLDERS: [&str; 8] =
    ["todo", "tbd", "fixme", "n/a", "none", "description", "summary", "words"];

static CODE_MARKS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\{@(?:code|link|linkplain|literal) #?([^{}`]*)\}|<code>([^`]*?)</code>")
});
static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"</[a-zA-Z]|<[a-z][a-z0-9]*[ />]|<!|&#?[a-zA-Z0-9]+;|\*\*"));
static TAG: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|[^a-zA-Z0-9])@"));

/// Javadoc in the pieces between which a line may break.
pub(super) type Text = Vec<String>;

pub(super) struct Checked {
    pub summary: Text,
    /// In the order of the signature.
    pub tags: Vec<(String, Text)>,
}

impl Checked {
    /// `tags` are those that `member` needs. The error is for the model.
    pub(super) fn of<'a>(
        file: &File<'a>,
        member: Node<'a>,
        tags: &[String],
        given: &Words,
    ) -> Result<Self, String> {
        let text = |said: &str, what: &str| {
            javadoc(file, member, said).map_err(|flaw| format!("{what} {flaw}"))
        };
        let said = tidy(&given.summary);
        let summary = text(&said, "The summary")?;
        if only_repeats(&said, member) {
            return Err("The summary only repeats the name and the signature. Say what the body \
                        shows and they don't, such as a rule, a unit, an effect or a special case."
                .to_owned());
        }
        let given: Vec<(String, String)> =
            given.tags.iter().map(|(tag, said)| (tidy(tag), tidy(said))).collect();
        if let Some((tag, _)) = given.iter().find(|(tag, _)| !tags.contains(tag)) {
            let wanted = if tags.is_empty() { "none".to_owned() } else { tags.join(", ") };
            let tag = excerpt(&printable(tag), 60);
            return Err(format!(
                "The signature has no \"{tag}\". The tags that it needs are: {wanted}."
            ));
        }
        let described = |tag: &String| {
            let mut all = given.iter().filter(|(it, _)| it == tag).map(|(_, said)| said.as_str());
            match (all.next(), all.next()) {
                (Some(said), None) => Ok((
                    tag.clone(),
                    text(without_lead(said, tag), &format!("The text for {tag}"))?,
                )),
                (None, _) => Err(format!("The words for {tag} are missing.")),
                _ => Err(format!("There are two texts for {tag}. Give one.")),
            }
        };
        Ok(Self { summary, tags: tags.iter().map(described).collect::<Result<_, String>>()? })
    }
}

/// On one line, with plain punctuation, and with backticks as its only code marks.
fn tidy(said: &str) -> String {
    let line = said.split_whitespace().collect::<Vec<_>>().join(" ");
    let plain = line.replace(['‘', '’'], "'").replace(['“', '”'], "\"").replace(['–', '‑'], "-");
    let plain = plain.replace(" — ", " - ").replace('—', " - ").replace('…', "...");
    CODE_MARKS.replace_all(&plain, "`${1}${2}`").into_owned()
}

/// Models like to start with the tag, or with what it says anyway.
fn without_lead<'s>(said: &'s str, tag: &str) -> &'s str {
    let said = said.strip_prefix(tag).filter(|it| it.starts_with([' ', ':'])).unwrap_or(said);
    let said = said.trim_start_matches([' ', ':']);
    let leads: &[&str] = if tag == "@return" { &["- ", "Returns ", "returns "] } else { &["- "] };
    leads.iter().find_map(|it| said.strip_prefix(it)).unwrap_or(said)
}

/// The error goes on from what the words are for.
fn javadoc(file: &File<'_>, member: Node<'_>, said: &str) -> Result<Text, String> {
    if let Some(flaw) = flaw(said) {
        return Err(flaw.to_owned());
    }
    if let Some(odd) = said.chars().find(|it| !can_write(file, *it)) {
        return Err(format!(
            "has the character U+{:04X}, which this file can't take. Use ASCII.",
            odd as u32
        ));
    }
    let mut pieces = vec![String::new()];
    for (position, part) in said.split('`').enumerate() {
        if position % 2 == 1 {
            let code = code(member, part.trim())?;
            pieces.last_mut().into_iter().for_each(|piece| piece.push_str(&code));
            continue;
        }
        if TAG.is_match(part) {
            return Err(
                "starts a tag with @. Leave tags out, and put an annotation between backticks."
                    .to_owned(),
            );
        }
        if MARKUP.is_match(part) {
            return Err(
                "has HTML or Markdown. Write plain text, with code between backticks.".to_owned()
            );
        }
        let escaped = part
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace('@', "&#64;");
        let mut prose = escaped.split(' ');
        pieces.last_mut().into_iter().for_each(|piece| piece.extend(prose.next()));
        pieces.extend(prose.map(str::to_owned));
    }
    pieces.retain(|it| !it.is_empty());
    Ok(pieces)
}

fn flaw(said: &str) -> Option<&'static str> {
    let lower = said.to_lowercase();
    let is_empty =
        !said.contains(char::is_alphabetic) || PLACEHOLDERS.contains(&lower.trim_end_matches('.'));
    let flaws = [
        (is_empty, "is empty. Describe it in a few words."),
        (said.chars().count() > LONGEST_TEXT, "is too long. Keep it to one short sentence."),
        (
            said.contains("*/") || said.contains("/*"),
            "has a comment's delimiter. Give only the words.",
        ),
        (
            said.contains("\\u"),
            "has a backslash before a u, which Java reads as an escape. Leave it out.",
        ),
        (
            lower.contains("@deprecated"),
            "has @deprecated, which changes the class file. Leave it out.",
        ),
        (added_marker("", said).is_some(), "has a redaction marker. Don't mention secret values."),
        (said.matches('`').count() % 2 == 1, "has a backtick without a partner."),
        (!said.split('`').all(is_balanced), "has a brace without a partner. Leave braces out."),
    ];
    flaws.into_iter().find(|(applies, _)| *applies).map(|(_, flaw)| flaw)
}

fn is_balanced(text: &str) -> bool {
    let step = |open: usize, sign| match sign {
        '{' => Some(open + 1),
        '}' => open.checked_sub(1),
        _ => Some(open),
    };
    text.chars().try_fold(0, step) == Some(0)
}

/// A file in ASCII doesn't show which encoding the build reads it in.
fn can_write(file: &File<'_>, character: char) -> bool {
    let source = file.source();
    let is_encodable = || source.edited(&[Edit::insert(source.text().len(), character)]).is_some();
    character == ' '
        || character.is_ascii_graphic()
        || (character.is_alphanumeric() && !source.bytes().is_ascii() && is_encodable())
}

fn code(member: Node<'_>, code: &str) -> Result<String, String> {
    if code.is_empty() || code.chars().count() > LONGEST_CODE {
        return Err(
            "has backticks around nothing, or around too much. Put only names there.".to_owned()
        );
    }
    let class = member.ancestors().filter(|it| it.kind().is_type_declaration()).last();
    let tokens = class.unwrap_or(member).descendants().filter(|it| it.is_leaf());
    let is_known = |name: &str| {
        name.starts_with(|it: char| it.is_ascii_digit())
            || matches!(name, "null" | "true" | "false" | "this")
            || tokens.clone().any(|token| words(token.text()).any(|it| it == name))
    };
    match words(code).find(|it| !is_known(it)) {
        Some(name) => Err(format!(
            "names `{name}`, which this class doesn't have. Name only what its code shows."
        )),
        None => Ok(format!("{{@code {code}}}")),
    }
}
