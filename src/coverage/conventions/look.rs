//! What the repository's files look like: header, indentation, width and line ends.

use std::collections::BTreeMap;

use super::commonest;
use super::import_order::ImportOrder;
use crate::java::Unit;
use crate::java::syntax::{Kind, Node, Role};

/// With fewer test files, production code has a say.
const ENOUGH_TESTS: usize = 3;

#[derive(Debug, Clone)]
pub(crate) struct Look {
    pub indent: String,
    pub width: usize,
    /// Whether an opening brace has a line of its own.
    pub braces_stand_alone: bool,
    /// Whether a blank line follows a class's opening brace.
    pub pads_classes: bool,
    pub imports: ImportOrder,
    pub(super) header: String,
    /// As its file has it, so that its encoding needn't be known.
    saved_header: Vec<u8>,
    newline: &'static str,
    encoding: String,
}

impl Look {
    pub(super) fn of(tests: &[Unit], production: &[Unit], encoding: Option<&str>) -> Self {
        let others = if tests.len() < ENOUGH_TESTS { production } else { &[] };
        let units: Vec<&Unit> = tests.iter().chain(others).collect();
        let bodies = || units.iter().filter_map(|unit| Some((&unit.source, class_body(unit)?)));
        let indents = bodies().filter_map(|(source, body)| {
            Some(source.indent_at(body.first_part()?.start())).filter(|it| !it.is_empty())
        });
        let alone = bodies()
            .map(|(source, body)| source.text()[source.line_at(body.start())].trim() == "{");
        let padded = bodies()
            .map(|(_, body)| body.text().lines().nth(1).is_some_and(|it| it.trim().is_empty()));
        let (header, saved_header) = header(&units).unwrap_or_default();
        Self {
            indent: commonest(indents).unwrap_or("    ").to_owned(),
            width: width(tests.iter().chain(production)),
            braces_stand_alone: commonest(alone) == Some(true),
            pads_classes: commonest(padded) != Some(false),
            imports: ImportOrder::of(units.iter().copied()),
            header,
            saved_header,
            newline: commonest(units.iter().map(|it| it.source.newline_at(0))).unwrap_or("\n"),
            encoding: encoding.unwrap_or_default().to_uppercase(),
        }
    }

    /// A tab counts as four.
    pub(crate) fn columns(text: &str) -> usize {
        text.chars().map(|letter| if letter == '\t' { 4 } else { 1 }).sum()
    }

    pub(super) fn saved(&self, text: &str) -> Vec<u8> {
        let ended = |text: &str| text.replace('\n', self.newline);
        match (self.encoding.as_str(), text.strip_prefix(&self.header)) {
            ("UTF-16" | "UTF-16BE", _) => {
                ended(text).encode_utf16().flat_map(u16::to_be_bytes).collect()
            }
            ("UTF-16LE", _) => ended(text).encode_utf16().flat_map(u16::to_le_bytes).collect(),
            (_, Some(rest)) if !self.header.is_ascii() => {
                let lines: Vec<&[u8]> = self.saved_header.split(|it| *it == b'\n').collect();
                [lines.join(self.newline.as_bytes()), ended(rest).into_bytes()].concat()
            }
            _ => ended(text).into_bytes(),
        }
    }
}

fn class_body(unit: &Unit) -> Option<Node<'_>> {
    unit.source.root().part(Kind::ClassDeclaration)?.get(Role::Body)
}

/// The least of the usual limits that lines come close to and hardly ever pass.
fn width<'a>(units: impl Iterator<Item = &'a Unit>) -> usize {
    let lines = units.filter_map(class_body).flat_map(|body| body.text().lines());
    let code = lines.filter(|line| !line.trim_start().starts_with(['*', '/']));
    let widths: Vec<usize> = code.map(Look::columns).collect();
    let over = |limit: usize| widths.iter().filter(|it| **it > limit).count();
    let holds = |limit: usize| over(limit) * 200 <= widths.len();
    match (holds(80) && over(70) >= over(80) + 10, holds(100)) {
        (true, _) => 80,
        (false, true) => 100,
        (false, false) => 120,
    }
}

/// The notice that most files start with, whatever their years. As text, and as saved.
fn header(units: &[&Unit]) -> Option<(String, Vec<u8>)> {
    let mut alike: BTreeMap<String, Vec<(String, Vec<u8>)>> = BTreeMap::new();
    for (text, saved) in units.iter().filter_map(|unit| notice(unit)) {
        let letters = text.chars().filter(|it| it.is_alphabetic()).collect();
        alike.entry(letters).or_default().push((text, saved));
    }
    let versions = alike.into_values().find(|versions| 2 * versions.len() > units.len())?;
    let latest_year = |text: &str| {
        text.split(|it: char| !it.is_ascii_digit())
            .filter(|it| it.len() == 4)
            .max()
            .map(str::to_owned)
    };
    let latest = versions.iter().map(|(text, _)| latest_year(text)).max()?;
    commonest(versions.into_iter().filter(|(text, _)| latest_year(text) == latest))
}

fn notice(unit: &Unit) -> Option<(String, Vec<u8>)> {
    let source = &unit.source;
    let first = source.root().first_part().filter(|it| !it.kind().is_type_declaration())?;
    let start = source.comments_in(0..first.start()).first()?.start;
    let saved =
        source.bytes().get(source.saved_offset(start)..source.saved_offset(first.start()))?;
    let lines = source.text()[start..first.start()].split_inclusive('\n');
    let (mut text, mut bytes) = (String::new(), Vec::new());
    for (line, saved) in lines.zip(saved.split_inclusive(|it| *it == b'\n')) {
        let lower = line.to_lowercase();
        if !["@author", "author:", "created by", "created on", "$id"]
            .iter()
            .any(|it| lower.contains(it))
        {
            text.push_str(&line.replace('\r', ""));
            bytes.extend(saved.iter().filter(|it| **it != b'\r'));
        } else if line.contains("/*") || line.contains("*/") {
            return None;
        }
    }
    let lower = text.to_lowercase();
    let is_legal =
        ["licen", "copyright", "\u{a9}", "(c)", "rights"].iter().any(|it| lower.contains(it));
    let is_placeholder = lower.contains("to change this");
    (is_legal && !is_placeholder && text.ends_with('\n') && !text.contains('\\'))
        .then_some((text, bytes))
}
