//! Takes a large repository a part at a time.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

/// The next `size` of `files` after `reached`, going round at the end, and the last of them.
pub(super) fn next_files(
    files: &BTreeSet<String>,
    reached: Option<&str>,
    size: NonZeroUsize,
) -> (BTreeSet<String>, Option<String>) {
    let (done, waiting): (Vec<_>, Vec<_>) =
        files.iter().partition(|file| Some(file.as_str()) <= reached);
    let next: Vec<String> = waiting.into_iter().chain(done).take(size.get()).cloned().collect();
    let last = next.last().cloned();
    (next.into_iter().collect(), last)
}

#[cfg(test)]
mod tests {
    use super::next_files;

    #[test]
    fn goes_on_after_a_file_that_is_gone_and_wraps_round() {
        let files = ["a", "b", "d"].map(String::from).into();
        let (next, last) = next_files(&files, Some("c"), 2.try_into().unwrap());
        assert_eq!((next, last), (["a", "d"].map(String::from).into(), Some("a".to_owned())));
    }
}
