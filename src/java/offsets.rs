//! The way back from a decoded text to what it was decoded from.

/// The places where the two drift apart, as (decoded, original). In between they keep in step.
#[derive(Default)]
pub(super) struct Offsets(Vec<(usize, usize)>);

impl Offsets {
    /// Records that two offsets match. They must be given in order.
    pub(super) fn align(&mut self, decoded: usize, original: usize) {
        let (last_decoded, last_original) = self.0.last().copied().unwrap_or_default();
        if decoded - last_decoded != original - last_original {
            self.0.push((decoded, original));
        }
    }

    pub(super) fn original(&self, decoded: usize) -> usize {
        let before = self.0.partition_point(|(at, _)| *at <= decoded);
        self.0[..before].last().map_or(decoded, |(at, original)| original + (decoded - at))
    }
}
