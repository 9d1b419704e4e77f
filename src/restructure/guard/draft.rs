//! One version of a method on its way to being flat.

use std::sync::Arc;

use similar::{Algorithm, DiffTag, DiffableStr};

use super::obstacle::Obstacle;
use crate::java::{Home, Project, Source, Unit};
use crate::restructure::metrics::Measure;
use crate::restructure::prelude::*;

pub(super) struct Draft<'p> {
    project: &'p Project,
    home: Home,
    /// Where the method starts. No edit lies before that.
    start: usize,
}

impl<'p> Draft<'p> {
    pub(super) fn of(file: &File<'p>, method: Node<'_>) -> Self {
        let home = file.home.revised(Arc::clone(&file.home.unit));
        Self { project: file.project, home, start: method.start() }
    }

    pub(super) fn copy(&self) -> Self {
        Self { home: self.home.revised(Arc::clone(&self.home.unit)), ..*self }
    }

    pub(super) fn source(&self) -> &Source {
        &self.home.unit.source
    }

    pub(super) fn file(&self) -> File<'_> {
        File::new(self.project, &self.home)
    }

    pub(super) fn method(&self) -> Node<'_> {
        let first = self.source().root().covering(self.start..self.start + 1);
        let mut outward = std::iter::once(first).chain(first.ancestors());
        outward.find(|it| it.kind().is_callable()).unwrap_or(first)
    }

    pub(super) fn measure(&self, measure: Measure) -> usize {
        measure.of(self.source(), self.method())
    }

    /// It refuses edits that would lose or repeat a comment.
    pub(super) fn with(&self, mut edits: Vec<Edit>) -> Result<Self, Obstacle> {
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let source = self.source().with(&edits).ok_or(Obstacle::Unsure)?;
        let comments = |source: &Source| source.comments_in(0..usize::MAX).len();
        if comments(&source) != comments(self.source()) {
            return Err(Obstacle::Comment);
        }
        Ok(Self { home: self.home.revised(Arc::new(Unit::new(source))), ..*self })
    }

    /// Word by word, so that the words which stay keep their bytes, Unicode escapes included.
    pub(super) fn edits_since(&self, earlier: &Self) -> Vec<Edit> {
        let old = earlier.method().text().tokenize_words();
        let new = self.method().text().tokenize_words();
        let (mut edits, mut at) = (Vec::new(), self.start);
        for step in similar::capture_diff_slices(Algorithm::Patience, &old, &new) {
            let end = at + old.get(step.old_range()).unwrap_or_default().concat().len();
            if step.tag() != DiffTag::Equal {
                let text = new.get(step.new_range()).unwrap_or_default().concat();
                edits.push(Edit::replace(at..end, text));
            }
            at = end;
        }
        edits
    }
}
