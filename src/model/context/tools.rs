//! The tools through which a model looks around a repository.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Repository;
use super::declarations::Declared;
use super::locate::{lines, nearest, offer, quoted};
use super::written::{self, Style};
use crate::java::syntax::Kind;
use crate::model::prompt::Data;
use crate::model::tokens::estimate;
use crate::model::tool::Tool;
use crate::telemetry::text::count;

const MAX_LINES: usize = 200;
/// For one answer, so that a few of them fit a small model's window.
const MAX_TOKENS: u32 = 2_000;
const MAX_SYMBOLS: usize = 20;

pub(crate) struct ReadSourceCode<'a>(pub &'a Repository);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Lines {
    /// The file's path from the root of the repository.
    pub path: String,
    /// The first line to read, counted from 1.
    pub start_line: Option<usize>,
    /// The last line to read.
    pub end_line: Option<usize>,
}

impl Tool for ReadSourceCode<'_> {
    const NAME: &'static str = "read_source_code";
    const DESCRIPTION: &'static str = "Reads lines of a Java source, or of a configuration, build or text file of the repository.";
    type Arguments = Lines;

    fn call(&self, Lines { path, start_line, end_line }: Lines) -> Result<Vec<Data>, String> {
        let path = self.0.path_named(&path)?;
        let text = self.0.text(path).unwrap_or_default();
        let (total, first) = (lines(&text).count(), start_line.unwrap_or(1).max(1));
        let last = end_line.unwrap_or(total).min(total);
        if total == 0 {
            return Ok(vec![note(format!("{path} is empty."))]);
        } else if first > total {
            return Err(format!(
                "{path} has only {}. Give a smaller start_line.",
                count(total, "line")
            ));
        } else if last < first {
            return Err("end_line comes before start_line. Give a larger one, or none.".to_owned());
        }
        let wanted = lines(&text).take(last).skip(first - 1).take(MAX_LINES);
        let shown = fitting(wanted);
        let next = first + shown.len();
        if shown.is_empty() {
            // Half of a line could hold half of a secret, which redaction might not recognise.
            let onward = if first < total {
                format!(" Read on with start_line {}.", first + 1)
            } else {
                String::new()
            };
            return Err(format!("Line {first} of {path} is too long to show.{onward}"));
        }
        let code =
            Data { kind: "code", origin: path.to_owned(), line: Some(first), text: shown.concat() };
        let onward = format!(
            "These are lines {first} to {} of {total}. Read on with start_line {next}.",
            next - 1
        );
        Ok(std::iter::once(code).chain((next <= last).then(|| note(onward))).collect())
    }
}

pub(crate) struct SearchSymbols<'a>(pub &'a Repository);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Search {
    /// A name or a part of one, such as `Invoice`, `total` or `Invoice#total`.
    pub query: String,
}

impl Tool for SearchSymbols<'_> {
    const NAME: &'static str = "search_symbols";
    const DESCRIPTION: &'static str = "Finds the repository's classes, methods and fields by name, with their signatures, paths and lines.";
    type Arguments = Search;

    fn call(&self, Search { query }: Search) -> Result<Vec<Data>, String> {
        let head = query.split('(').next().unwrap_or_default().trim();
        let (class, name) = head.rsplit_once(['#', '.']).unwrap_or(("", head));
        let (class, lower) = (class.to_lowercase(), name.to_lowercase());
        if head.trim_matches(['#', '.']).is_empty() {
            return Err("The query is empty. Give a name, or a part of one.".to_owned());
        }
        let ranked = self.0.declarations().filter_map(|it| {
            let own = it.name.to_lowercase();
            let has_words = lower.split_whitespace().all(|word| own.contains(word));
            let closeness = [it.name == name, own == lower, own.starts_with(&lower), has_words];
            let closeness = closeness.iter().position(|holds| *holds)?;
            let is_in_class = class.is_empty() || it.class().to_lowercase().contains(&class);
            let is_aside = it.home.is_test() || it.home.is_generated();
            is_in_class.then_some(((closeness, is_aside, !it.is_type(), own.len()), it))
        });
        let mut found: Vec<_> = ranked.collect();
        if found.is_empty() {
            let near = nearest(name, self.0.declarations().map(|it| (it.name.to_owned(), it)));
            let offered =
                offer(near.iter().map(Declared::full_name), "Try a shorter part of the name.");
            return Err(format!("No symbol matches {}. {offered}", quoted(&query)));
        }
        found.sort_by_key(|(rank, _)| *rank);
        let shown = fitting(found.iter().take(MAX_SYMBOLS).map(|(_, it)| entry(it)));
        let more = format!(
            "These are {} of {} matches. Give more of the name, or `Class#name`.",
            shown.len(),
            found.len()
        );
        let more = (shown.len() < found.len()).then(|| note(more));
        let symbols =
            Data { kind: "symbols", origin: String::new(), line: None, text: shown.concat() };
        Ok(std::iter::once(symbols).chain(more).collect())
    }
}

fn entry(it: &Declared<'_>) -> String {
    let signature = match it.node.kind() {
        _ if it.is_type() => written::header(it.node, it.name, Style::Full),
        Kind::VariableDeclarator | Kind::EnumConstant => written::field(it.node, Style::Full),
        _ => written::method(it.node, Style::Full),
    };
    format!(
        "{}:{} in {}\n  {}\n",
        it.home.path,
        it.line(),
        it.class(),
        signature.trim_end_matches(',')
    )
}

/// The first of `all`, as far as they fit an answer.
fn fitting<T: AsRef<str>>(all: impl Iterator<Item = T>) -> Vec<T> {
    let mut spent = 0_u32;
    let fits = |text: &T| {
        spent = spent.saturating_add(estimate(text.as_ref()));
        spent <= MAX_TOKENS
    };
    all.take_while(fits).collect()
}

fn note(text: String) -> Data {
    Data { kind: "note", origin: String::new(), line: None, text }
}
