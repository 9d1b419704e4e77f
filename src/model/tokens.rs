//! Counts tokens without the model's tokenizer.

/// Errs on the high side.
pub(crate) fn estimate(text: &str) -> u32 {
    u32::try_from(text.len().div_ceil(3)).unwrap_or(u32::MAX)
}
