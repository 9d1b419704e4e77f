//! The places where a file tells rules to keep away.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::java::{File, Source};
use crate::rules::prelude::{Change, Kind, Node, Rule, Stage};

const MARKER: &str = "burnish:ignore";

static MARKERS: LazyLock<Option<AhoCorasick>> = LazyLock::new(|| {
    let mut builder = AhoCorasick::builder();
    builder
        .match_kind(MatchKind::LeftmostFirst)
        .build([MARKER, "NOPMD", "NOSONAR", "noinspection"])
        .ok()
});

/// The names by which a marker may mean some work.
#[derive(Clone, Copy)]
pub(crate) struct Called<'a> {
    pub rule: &'a str,
    pub stage: Stage,
    /// By other tools, such as `pmd:UnusedPrivateMethod`.
    pub also: &'a [&'a str],
}

/// Whether a marker keeps such work away from one of `places`.
pub(crate) fn is_ignored(
    file: &File<'_>,
    called: Called<'_>,
    places: impl Iterator<Item = Range<usize>> + Clone,
) -> bool {
    Ignores::of(file).cover(called, places)
}

pub(super) struct Ignores<'a>(Vec<(Range<usize>, Vec<&'a str>)>);

impl<'a> Ignores<'a> {
    pub(super) fn of(file: &File<'a>) -> Self {
        let source = file.source();
        let mut all = Vec::new();
        for found in MARKERS.iter().flat_map(|markers| markers.find_iter(source.text())) {
            let (at, marker) = (found.start(), &source.text()[found.range()]);
            let Some(comment) = source.comments_in(at..at + 1).first() else { continue };
            let rest =
                source.text()[at + marker.len()..comment.end].lines().next().unwrap_or_default();
            let reach =
                if rest.starts_with("-file") { 0..usize::MAX } else { reach(source, comment) };
            all.push((reach, names(marker, rest.strip_prefix("-file").unwrap_or(rest))));
        }

        for annotation in file.nodes(Kind::Annotation) {
            if annotation
                .annotation_name()
                .is_some_and(|name| matches!(name, "SuppressWarnings" | "SuppressFBWarnings"))
            {
                let strings = annotation.descendants().filter(|it| it.is(Kind::StringLiteral));
                let names = strings.map(|it| it.text().trim_matches('"')).collect();
                all.extend(
                    annotation.ancestors().nth(1).map(|declaration| (declaration.range(), names)),
                );
            }
        }
        Self(all)
    }

    pub(super) fn forbid(&self, rule: &Rule, change: &Change) -> bool {
        let places = change
            .edits
            .iter()
            .map(|edit| edit.range.clone())
            .chain(std::iter::once(change.at.start..change.at.start));
        self.cover(Called { rule: rule.name, stage: rule.stage, also: rule.also }, places)
    }

    fn cover(
        &self,
        called: Called<'_>,
        places: impl Iterator<Item = Range<usize>> + Clone,
    ) -> bool {
        self.0.iter().any(|(reach, names)| {
            places.clone().any(|place| {
                reach.start < place.end.max(place.start + 1) && place.start < reach.end
            }) && names.iter().any(|name| means(name, called))
        })
    }
}

/// The rules and stages named after a marker. Prose, or nothing, means all of them.
fn names<'a>(marker: &str, rest: &'a str) -> Vec<&'a str> {
    let words = rest.split([' ', '\t', ',', ':']).filter(|word| !word.is_empty());
    let is_ours = |word: &&str| {
        crate::rules::all().any(|rule| rule.name == *word)
            || Stage::all().iter().any(|stage| stage.name() == *word)
    };
    let named: Vec<&str> = match marker {
        MARKER => words.take_while(is_ours).collect(),
        "noinspection" => return words.collect(),
        _ => Vec::new(),
    };
    if named.is_empty() { vec!["all"] } else { named }
}

/// A comment after code covers its line. One on a line of its own covers the statement or
/// declaration that follows.
fn reach(source: &Source, comment: &Range<usize>) -> Range<usize> {
    let line = source.line_at(comment.start);
    if !source.text()[line.start..comment.start].trim().is_empty() {
        return line.start..source.line_at(comment.end.saturating_sub(1)).end;
    }
    let holder = source.root().covering(comment.clone());
    let next = holder.parts().find(|part| part.start() >= comment.end);
    let end = next.map_or(comment.end, Node::end);
    line.start..source.line_at(end.saturating_sub(1)).end
}

fn means(name: &str, called: Called<'_>) -> bool {
    let own = name.strip_prefix("burnish:").unwrap_or(name);
    if matches!(name, "all" | "ALL" | "burnish") || own == called.rule || own == called.stage.name()
    {
        return true;
    }
    let bare = name.rsplit(['.', ':']).next().unwrap_or(name);
    called.also.iter().any(|alias| match alias.split_once(':') {
        Some((tool, id)) => bare.eq_ignore_ascii_case(id) || name.eq_ignore_ascii_case(tool),
        None => name == *alias || (*alias == "unused" && name.starts_with("Unused")),
    })
}
