//! Splits a name into words, and joins them as Java's conventions want.

/// Whether it is written as `maxSize` is, or in a way that these rules never touch.
pub(super) fn is_camel_case(name: &str) -> bool {
    !name.starts_with(|c: char| c.is_ascii_uppercase()) && !name.trim_matches('_').contains('_')
}

pub(super) fn is_upper_case(name: &str) -> bool {
    !name.contains(char::is_lowercase)
}

/// `None` if it is in camel case already, or its spelling looks deliberate.
pub(super) fn camel_case(name: &str) -> Option<String> {
    if is_camel_case(name) || is_deliberate(name) || is_notation(name) {
        return None;
    }
    let mut new = String::new();
    for part in name.split('_') {
        for word in words(part) {
            // Acronyms after the first word stay as they are, if the name has other letters too.
            let word = if new.is_empty() || is_upper_case(name) {
                word.to_lowercase()
            } else {
                word.to_owned()
            };
            let (first, rest) = word.split_at(usize::from(!new.is_empty()));
            new.extend([&first.to_uppercase(), rest]);
        }
    }
    Some(new)
}

/// `None` if it is in upper case already, or its spelling looks deliberate.
pub(super) fn upper_case(name: &str) -> Option<String> {
    if is_upper_case(name) || is_deliberate(name) {
        return None;
    }
    let words: Vec<_> = name.split('_').flat_map(words).collect();
    // As in `kMaxSize` and `sInstance`.
    (words.first()?.len() > 1).then(|| words.join("_").to_uppercase())
}

/// Marks such as `_name`, `name_` and `m_name`, and the symbols of a formula: `A`, `Ax`, `x_1`.
fn is_deliberate(name: &str) -> bool {
    let is_symbol = |part: &str| part.bytes().filter(u8::is_ascii_alphabetic).count() < 2;
    !name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
        || name.bytes().filter(u8::is_ascii_alphabetic).count() < 3
        || name
            .split('_')
            .any(|part| is_symbol(part) || part.starts_with(|c: char| c.is_ascii_digit()))
}

/// `NaN`, and a capital with a subscript, as in `Npk`.
fn is_notation(name: &str) -> bool {
    name.starts_with("NaN")
        || !(is_upper_case(name) || name.contains(|c| "_aeiouyAEIOUY".contains(c)))
}

/// Of ASCII letters and digits. Digits end the word before them.
fn words(part: &str) -> Vec<&str> {
    let bytes = part.as_bytes();
    let is = |at: usize, test: fn(&u8) -> bool| bytes.get(at).is_some_and(test);
    // One small letter after an acronym belongs to it, as in `URLs` and `IPv4`.
    let starts_word = |at: &usize| {
        is(*at, u8::is_ascii_uppercase)
            && (!is(at - 1, u8::is_ascii_uppercase)
                || (is(at + 1, u8::is_ascii_lowercase)
                    && (is(at + 2, u8::is_ascii_lowercase)
                        || !matches!(bytes[at + 1], b's' | b'v'))))
    };
    let cuts: Vec<usize> =
        [0].into_iter().chain((1..part.len()).filter(starts_word)).chain([part.len()]).collect();
    cuts.windows(2).map(|cut| &part[cut[0]..cut[1]]).collect()
}

#[cfg(test)]
mod tests {
    use super::{camel_case, upper_case};

    #[test]
    fn splits_at_acronyms_and_after_digits() {
        for (name, camel, upper) in [
            ("Item_names", "itemNames", "ITEM_NAMES"),
            ("XMLParser", "xmlParser", "XML_PARSER"),
            ("parse_XML", "parseXML", "PARSE_XML"),
            ("URLsByHost", "urlsByHost", "URLS_BY_HOST"),
            ("IPv4Address", "ipv4Address", "IPV4_ADDRESS"),
            ("HTTPId", "httpId", "HTTP_ID"),
            ("Sha256Hash", "sha256Hash", "SHA256_HASH"),
        ] {
            assert_eq!(camel_case(name).as_deref(), Some(camel));
            assert_eq!(upper_case(name).as_deref(), Some(upper));
        }
        assert_eq!(camel_case("MAX_SIZE").as_deref(), Some("maxSize"));
    }

    #[test]
    fn leaves_marks_and_symbols() {
        for name in
            ["_Name", "Name_", "m_name", "A", "Ax", "x_1", "utf_8", "a__bc", "Größe", "My$x", "_"]
        {
            assert_eq!((camel_case(name), upper_case(name)), (None, None), "{name}");
        }
        assert_eq!((camel_case("NaN"), camel_case("Npk")), (None, None));
        assert_eq!((camel_case("mName"), upper_case("kMaxSize")), (None, None));
    }
}
