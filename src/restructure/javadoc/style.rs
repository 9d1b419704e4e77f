//! How a file, or else its repository, lays out its Javadoc.

use std::collections::BTreeMap;

use super::comment::{Comment, is_javadoc, text_of};
use crate::java::{Project, Source};
use crate::restructure::prelude::*;

/// Lines that are indented further are aligned with something, which differs from tag to tag.
const DEEPEST_HANG: usize = 8;

pub(super) struct Style {
    /// Whether an empty line stands between the description and the tags.
    pub has_gap: bool,
    /// Whether a tag's text ends with a full stop.
    pub has_stops: bool,
    /// How far a tag's further lines are indented.
    pub hang: usize,
}

/// How often each way is taken.
#[derive(Default)]
struct Votes {
    gaps: BTreeMap<bool, usize>,
    stops: BTreeMap<bool, usize>,
    hangs: BTreeMap<usize, usize>,
}

impl Style {
    pub(super) fn of(file: &File<'_>) -> Self {
        let survey = |project: &Project| {
            let homes = project.homes().iter().filter(|it| !it.is_generated());
            homes.fold(Votes::default(), |votes, home| votes.with(&home.unit.source))
        };
        let (own, all) = (Votes::default().with(file.source()), file.project.survey(survey));
        Self {
            has_gap: winner(&own.gaps).or(winner(&all.gaps)).unwrap_or(true),
            has_stops: winner(&own.stops).or(winner(&all.stops)).unwrap_or(false),
            hang: winner(&own.hangs).or(winner(&all.hangs)).unwrap_or(4),
        }
    }
}

impl Votes {
    fn with(mut self, source: &Source) -> Self {
        let all = source.comments_in(0..source.text().len()).iter();
        let all = all.filter(|it| is_javadoc(text_of(source, it)));
        for comment in all.filter_map(|it| Comment::at(source, it)) {
            let tags = comment.tags.iter();
            let tags = tags.filter(|it| matches!(it.name, "param" | "return" | "throws"));
            let first = comment.tags.first().filter(|_| tags.clone().next().is_some());
            if let Some((end, first)) = comment.description_end.zip(first) {
                let has_gap = source.line_of(first.range.start) > source.line_of(end) + 1;
                *self.gaps.entry(has_gap).or_default() += 1;
            }
            for tag in tags.filter(|it| !it.description().is_empty()) {
                *self.stops.entry(tag.text.ends_with('.')).or_default() += 1;
                let second =
                    tag.text.lines().nth(1).and_then(|it| it.trim_start().strip_prefix("* "));
                let hang = second.map(|it| it.len() - it.trim_start_matches(' ').len());
                if let Some(hang) = hang.filter(|it| *it <= DEEPEST_HANG) {
                    *self.hangs.entry(hang).or_default() += 1;
                }
            }
        }
        self
    }
}

fn winner<T: Copy>(votes: &BTreeMap<T, usize>) -> Option<T> {
    votes.iter().max_by_key(|(_, count)| **count).map(|(way, _)| *way)
}
