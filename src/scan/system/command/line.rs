//! A command line as fixed text and values, and its words as Java code.

use super::programs;
use crate::java::File;
use crate::java::syntax::{Kind, Node, Precedence, Role};
use crate::scan::rule::Declined;
use crate::scan::system::values::{calls, class_of, operands, quoted, text_of};

pub(super) const UNCLEAR: Declined = Declined::unsure(
    "The command is not put together in one expression. Build it as a list of arguments.",
);
pub(super) const CHOSEN: Declined = Declined::unsure(
    "A value names the program, or is code for it. Choose that from a fixed list instead.",
);
const SEVERAL: Declined = Declined::harmful(
    "A value seems to hold several arguments, which a patch would make one. Pass them as a list.",
);

#[derive(Clone)]
pub(super) enum Piece<'a> {
    Text(String),
    /// A constant that keeps its name, with its text.
    Named(Node<'a>, String),
    Value(Node<'a>),
}

pub(super) type Word<'a> = Vec<Piece<'a>>;

impl<'a> Piece<'a> {
    pub(super) fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) | Self::Named(_, text) => Some(text),
            Self::Value(_) => None,
        }
    }

    pub(super) fn value(&self) -> Option<Node<'a>> {
        if let Self::Value(value) = self { Some(*value) } else { None }
    }
}

/// Of a concatenation, or of `String.format` with `%s` and `%d`.
pub(super) fn pieces<'a>(file: &File<'a>, line: Node<'a>) -> Result<Vec<Piece<'a>>, Declined> {
    let piece = |node: Node<'a>| match text_of(file, node) {
        Some(text) if node.bare().kind().is_literal() => Piece::Text(text),
        Some(text) => Piece::Named(node, text),
        None => Piece::Value(node),
    };
    let is_format = calls(line, &["format"])
        && line.get(Role::Object).is_some_and(|it| class_of(file, it) == "String");
    let mut all = Vec::new();
    if is_format {
        let mut arguments = line.arguments();
        let format = arguments.next().and_then(|it| text_of(file, it)).ok_or(UNCLEAR)?;
        let mut parts = format.split('%');
        all.extend(parts.next().map(|it| Piece::Text(it.to_owned())));
        for part in parts {
            let rest = part.strip_prefix(['s', 'd']).ok_or(UNCLEAR)?;
            all.extend([piece(arguments.next().ok_or(UNCLEAR)?), Piece::Text(rest.to_owned())]);
        }
        arguments.next().map_or(Ok(()), |_| Err(UNCLEAR))?;
    } else {
        all.extend(operands(file, line).into_iter().map(piece));
    }
    if all.iter().filter_map(Piece::value).any(holds_several) {
        return Err(SEVERAL);
    }
    if all.len() < 2 || !file.source().comments_in(line.range()).is_empty() {
        return Err(UNCLEAR);
    }
    Ok(all)
}

fn holds_several(value: Node<'_>) -> bool {
    let name = value.bare().name().unwrap_or(value.text()).to_ascii_lowercase();
    let plurals = [
        "args",
        "arguments",
        "options",
        "opts",
        "flags",
        "params",
        "parameters",
        "files",
        "join",
        "command",
        "cmd",
    ];
    plurals.iter().any(|it| name.ends_with(it))
        || value.descendants().any(|it| it.is(Kind::StringLiteral) && it.text().contains(" -"))
}

/// Splits at white space, as `Runtime.exec` does. `None` if a named constant would be split.
pub(super) fn split<'a>(pieces: &[Piece<'a>]) -> Option<Vec<Word<'a>>> {
    let is_space = |it: char| it.is_ascii_whitespace();
    let mut words = vec![Word::new()];
    for piece in pieces {
        match piece {
            Piece::Text(text) => {
                for (index, part) in text.split(is_space).enumerate() {
                    words.extend((index > 0).then(Word::new));
                    words
                        .last_mut()?
                        .extend((!part.is_empty()).then(|| Piece::Text(part.to_owned())));
                }
            }
            Piece::Named(_, text) if text.contains(is_space) => return None,
            other => words.last_mut()?.push(other.clone()),
        }
    }
    words.retain(|word| !word.is_empty());
    Some(words)
}

pub(super) fn fixed_text(word: &[Piece<'_>]) -> Option<String> {
    word.iter().map(Piece::text).collect()
}

/// Fails if a value would name a program or be run as code.
pub(super) fn check_program(words: &[Word<'_>]) -> Result<String, Declined> {
    let texts: Vec<Option<String>> = words.iter().map(|it| fixed_text(it)).collect();
    let program = texts.first().cloned().flatten().ok_or(CHOSEN)?;
    let mut fixed = texts.iter().map_while(Option::as_deref).peekable();
    while let Some(word) = fixed.next() {
        let Some(reader) = programs::reader(word) else { continue };
        if reader == programs::Reader::Joiner || fixed.peek().is_none_or(|it| it.starts_with('-')) {
            return Err(CHOSEN);
        }
    }
    Ok(program)
}

/// Puts `--` before the operands where that is sure to work. False if a value can still be an option.
pub(super) fn end_options(words: &mut Vec<Word<'_>>, program: &str) -> bool {
    let is_open = |word: &Word<'_>| word.first().is_some_and(|it| it.value().is_some());
    let is_option =
        |word: &Word<'_>| word.first().and_then(Piece::text).is_some_and(|it| it.starts_with('-'));
    let Some(with_values) = programs::options_with_values(program) else {
        return !words.iter().any(is_open);
    };
    let mut at = 1;
    while let Some(word) = words.get(at).filter(|it| is_option(it)) {
        let Some(option) = fixed_text(word).filter(|it| !it.starts_with("--")) else {
            return fixed_text(word).as_deref() == Some("--") || !words.iter().any(is_open);
        };
        let takes_next = option.find(|it| with_values.contains(it)) == Some(option.len() - 1);
        at += 1 + usize::from(takes_next);
    }
    let operands = words.get(at..).unwrap_or_default();
    if !operands.iter().any(is_open) {
        return true;
    }
    let can_end = !operands.iter().any(is_option);
    if can_end {
        words.insert(at, vec![Piece::Text("--".to_owned())]);
    }
    can_end
}

/// As a `String` that is never `null`.
pub(super) fn written<'a>(file: &File<'a>, word: &[Piece<'a>]) -> String {
    let mut parts = Vec::new();
    for run in word.chunk_by(|a, b| matches!((a, b), (Piece::Text(_), Piece::Text(_)))) {
        parts.push(match run {
            [Piece::Value(value)]
                if parts.is_empty()
                    && word.get(1).and_then(Piece::text).is_none()
                    && !is_text(file, *value) =>
            {
                format!("String.valueOf({})", value.bare().text())
            }
            [Piece::Value(node) | Piece::Named(node, _)]
                if word.len() > 1 && node.precedence() <= Precedence::Additive =>
            {
                format!("({})", node.text())
            }
            [Piece::Value(node) | Piece::Named(node, _)] => node.text().to_owned(),
            _ => quoted(&fixed_text(run).unwrap_or_default()),
        });
    }
    parts.join(" + ")
}

/// Whether it is a string that the JDK has just made, or one that an earlier `if` has tested for `null`.
fn is_text<'a>(file: &File<'a>, value: Node<'a>) -> bool {
    let is_made = |call: Node<'a>| {
        calls(
            call,
            &[
                "trim",
                "strip",
                "toString",
                "substring",
                "replace",
                "toLowerCase",
                "getPath",
                "getAbsolutePath",
                "getCanonicalPath",
            ],
        )
    };
    let is_tested = || {
        let statements = value
            .ancestors()
            .flat_map(|it| std::iter::successors(it.previous(), |it| it.previous()));
        let refusal = format!("({} == null", value.text());
        statements.filter(|it| it.is(Kind::IfStatement)).any(|it| {
            it.get(Role::Condition)
                .is_some_and(|it| it.text().starts_with(&refusal) && !it.text().contains("&&"))
                && it.get(Role::Consequence).and_then(|it| file.can_complete(it)) == Some(false)
        })
    };
    file.has_type(value, "java.lang.String") && (is_made(value.bare()) || is_tested())
}
