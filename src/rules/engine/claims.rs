//! Stretches of a file, each with its holder.

use std::collections::BTreeMap;
use std::ops::Range;

/// By start, the end and the holder. No two overlap.
#[derive(Default)]
pub(super) struct Claims<T>(BTreeMap<usize, (usize, T)>);

impl<T: Copy + PartialEq> Claims<T> {
    pub(super) fn touch(&self, range: Range<usize>) -> bool {
        self.meeting(range).next().is_some()
    }

    pub(super) fn leave_free(&self, range: Range<usize>, holder: T) -> bool {
        self.meeting(range).all(|(_, other)| other == holder)
    }

    /// It takes over whole the stretches that it meets.
    pub(super) fn add(&mut self, range: Range<usize>, holder: T) {
        let mut whole = range.clone();
        for (met, _) in self.meeting(range).collect::<Vec<_>>() {
            self.0.remove(&met.start);
            whole = whole.start.min(met.start)..whole.end.max(met.end);
        }
        if !whole.is_empty() {
            self.0.insert(whole.start, (whole.end, holder));
        }
    }

    fn meeting(&self, range: Range<usize>) -> impl Iterator<Item = (Range<usize>, T)> {
        let earlier = self.0.range(..range.end).rev();
        earlier
            .map(|(start, (end, holder))| (*start..*end, *holder))
            .take_while(move |(met, _)| !range.is_empty() && range.start < met.end)
    }
}
