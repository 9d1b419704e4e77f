//! Rewrites a POSIX shell script to take its values as `$1`, `$2` and so on.

use super::line::{CHOSEN, Piece, Word};
use super::programs;
use crate::java::syntax::Node;
use crate::scan::rule::Declined;

const INTRICATE: Declined = Declined::unsure(
    "The script has substitutions or parameters of its own. Pass the value to the shell as an \
     argument, and quote its parameter in the script.",
);

pub(super) fn has_syntax(pieces: &[Piece<'_>]) -> bool {
    let text: String = pieces.iter().map(|it| it.text().unwrap_or("x")).collect();
    text.contains(|it| "|&;<>()$`\\\"'*?[]#~{}!\n\r".contains(it))
        || text.split_whitespace().next().is_some_and(|first| first.contains('='))
}

/// Where the shell is when it has read some text.
#[derive(Default)]
struct Reading {
    quote: Option<char>,
    is_escaped: bool,
    /// Of the current command, without quotes.
    command: String,
}

impl Reading {
    fn read(&mut self, text: &str) {
        for letter in text.chars() {
            match (self.quote, letter) {
                _ if self.is_escaped => self.is_escaped = false,
                (None | Some('"'), '\\') => self.is_escaped = true,
                (None, '"' | '\'') => self.quote = Some(letter),
                (Some(open), _) if open == letter => self.quote = None,
                (None, '&') if self.command.ends_with('>') => {}
                (None, ';' | '|' | '&' | '(' | '{' | '!' | '\n') => self.command.clear(),
                _ => self.command.push(letter),
            }
        }
    }

    /// Whether a value here would be plain data for a program that is already named.
    fn takes_data(&self) -> bool {
        let done = self.command.rsplit_once([' ', '\t']).map_or("", |(done, _)| done);
        let words: Vec<&str> = done.split_whitespace().skip_while(|it| it.contains('=')).collect();
        let runs = |word: &&str| programs::reader(word).is_some() || word.starts_with("-exec");
        words.first().is_some_and(|it| !programs::evaluates(it))
            && !words.iter().any(runs)
            && !self.is_escaped
            && !self.command.ends_with('$')
    }
}

/// The new script, and the values in the order of their parameters.
pub(super) fn with_parameters<'a>(
    pieces: &[Piece<'a>],
) -> Result<(Word<'a>, Vec<Node<'a>>), Declined> {
    let fixed: String = pieces.iter().map(|it| it.text().unwrap_or("x")).collect();
    let names_parameter =
        |rest: &str| rest.starts_with(|it: char| it.is_ascii_digit() || "@*({'".contains(it));
    if ["`", "<<", "((", "[[", "#"].iter().any(|it| fixed.contains(it))
        || fixed.split('$').skip(1).any(names_parameter)
        || pieces.iter().filter_map(Piece::value).count() > 9
    {
        return Err(INTRICATE);
    }
    let (mut reading, mut script, mut values) = (Reading::default(), Word::new(), Vec::new());
    for piece in pieces {
        let Some(value) = piece.value() else {
            reading.read(piece.text().unwrap_or_default());
            script.push(piece.clone());
            continue;
        };
        if !reading.takes_data() {
            return Err(CHOSEN);
        }
        values.push(value);
        reading.read("x");
        let number = values.len();
        script.push(Piece::Text(match reading.quote {
            None => format!("\"${number}\""),
            Some('"') => format!("${{{number}}}"),
            Some(_) => format!("'\"${number}\"'"),
        }));
    }
    Ok((without_empty_quotes(&script), values))
}

/// `'…'` around a value alone has become `''"$1"''`.
fn without_empty_quotes<'a>(script: &[Piece<'a>]) -> Word<'a> {
    let runs = script.chunk_by(|a, b| matches!((a, b), (Piece::Text(_), Piece::Text(_))));
    let tidy = |run: &[Piece<'a>]| match run {
        [only] => only.clone(),
        _ => Piece::Text((1..=9).fold(
            run.iter().filter_map(Piece::text).collect(),
            |text: String, number| {
                text.replace(&format!(" ''\"${number}\"''"), &format!(" \"${number}\""))
            },
        )),
    };
    runs.map(tidy).collect()
}
