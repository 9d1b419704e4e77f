//! Reads a file in the encoding it was saved in, which a Java file doesn't declare.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{
    BIG5, DecoderResult, Encoding, GBK, SHIFT_JIS, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252,
};

use super::offsets::Offsets;

/// The encodings to try, likeliest first. The first in which the file parses is taken.
pub(super) fn candidates(bytes: &[u8]) -> Vec<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return vec![marked];
    }
    if str::from_utf8(bytes).is_ok() {
        return vec![UTF_8];
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let guess = detector.guess(None, Utf8Detection::Deny);
    // A few characters are little to guess from. What matters is whether a byte that looks like
    // a backslash is one, and these cover both answers.
    let others = [WINDOWS_1252, SHIFT_JIS, GBK, BIG5].into_iter().filter(|other| *other != guess);
    std::iter::once(guess).chain(others).collect()
}

/// Any text file in its likeliest encoding, for reading only: what can't be decoded is lost.
pub(crate) fn text_of(bytes: &[u8]) -> Cow<'_, str> {
    candidates(bytes).first().unwrap_or(&UTF_8).decode(bytes).0
}

/// The text, with its byte order mark if it has one. `None` if the bytes are not in `encoding`.
pub(super) fn decode(bytes: &[u8], encoding: &'static Encoding) -> Option<(String, Offsets)> {
    let mut offsets = Offsets::default();
    if encoding == UTF_8 {
        return Some((str::from_utf8(bytes).ok()?.to_owned(), offsets));
    }
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let mut text = String::with_capacity(bytes.len());
    let mut piece = [0; 16];
    for (index, byte) in bytes.iter().enumerate() {
        let last = index + 1 == bytes.len();
        let (result, _, written) =
            decoder.decode_to_utf8_without_replacement(&[*byte], &mut piece, last);
        if result != DecoderResult::InputEmpty {
            return None;
        }
        if written > 0 {
            text.push_str(str::from_utf8(&piece[..written]).ok()?);
            offsets.align(text.len(), index + 1);
        }
    }
    Some((text, offsets))
}

/// `None` if `encoding` lacks one of the characters.
pub(super) fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    if encoding == UTF_16LE {
        return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect());
    }
    if encoding == UTF_16BE {
        return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect());
    }
    let (bytes, _, lossy) = encoding.encode(text);
    (!lossy).then(|| bytes.into_owned())
}
