//! Collects the words by which a project's other files could reach its Java code.

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE};
use heck::ToLowerCamelCase;
use rustc_hash::FxHashSet;

use crate::java::encoding;

const EXTENSIONS: [&str; 5] = [
    "xml xsl xslt fxml tld jrxml bpmn drl wsdl xjb",
    "jsp jspx jspf jsf tag tagx tagf xhtml html htm gsp zul tml",
    "ftl ftlh ftlx vm vtl mustache hbs peb jte st stg jelly",
    "properties yml yaml json json5 conf toml cfg pro pgcfg",
    "groovy gvy gradle kt kts scala sc clj cljc aj bsh c cc cpp cxx h hh hpp m mm",
];

/// A longer run of letters is encoded data.
const LONGEST_WORD: usize = 200;

#[derive(Default)]
pub(crate) struct ResourceWords(pub(super) FxHashSet<Box<str>>);

impl ResourceWords {
    /// In bytes. A larger file is data, and not something that a person keeps in step with code.
    pub(crate) const LARGEST_FILE: u64 = 8 << 20;

    pub(crate) fn are_in(path: &str) -> bool {
        let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
        let extension = name.rsplit_once('.').map_or("", |it| it.1);
        let is_under = |folder| path.split('/').any(|it| it == folder);
        let is_listed = EXTENSIONS.iter().flat_map(|row| row.split(' ')).any(|it| it == extension);
        let is_rules = name.contains("proguard") && matches!(extension, "txt" | "");
        let is_descriptor = is_under("META-INF") && !matches!(extension, "java" | "class" | "jar");
        (is_listed || is_rules || is_descriptor) && !is_under("node_modules")
    }

    /// A word too many only makes a rule decline, so each likely encoding gets a reading.
    pub(crate) fn add_file(&mut self, bytes: &[u8]) {
        for encoding in encoding::candidates(bytes) {
            self.add_text(&encoding.decode(bytes).0);
        }
        if bytes.contains(&0) {
            self.add_text(&UTF_16LE.decode(bytes).0);
            self.add_text(&UTF_16BE.decode(bytes).0);
            self.add_text(&String::from_utf8_lossy(bytes).replace('\0', ""));
        }
    }

    pub(crate) fn joined(self, other: Self) -> Self {
        let (mut larger, smaller) =
            if self.0.len() < other.0.len() { (other, self) } else { (self, other) };
        larger.0.extend(smaller.0);
        larger
    }

    fn add_text(&mut self, text: &str) {
        let text = unescaped(text);
        let runs =
            text.split(|c: char| !(c.is_alphanumeric() || matches!(c, '_' | '$' | '-' | '\\')));
        for run in runs.filter(|run| !run.is_empty()) {
            if run.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
                self.add(run);
                continue;
            }
            for (index, part) in run.split('\\').enumerate() {
                self.add_compound(part);
                // As in `first\nsecond`.
                part.get(1..)
                    .filter(|_| index > 0)
                    .into_iter()
                    .for_each(|it| self.add_compound(it));
            }
        }
    }

    fn add_compound(&mut self, compound: &str) {
        compound.split('-').for_each(|word| self.add(word));
        compound.split(['-', '$']).for_each(|word| self.add(word));
        // Chinese and Japanese put no space around a name.
        compound
            .split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
            .for_each(|it| self.add(it));
        // Spring and Jackson bind `max-size` and `max_size` to `maxSize`.
        if compound.contains(['-', '_']) && compound.len() <= LONGEST_WORD {
            self.add(&compound.to_lower_camel_case());
        }
        // JNI joins package, class and method with `_`, and writes their own as `_1`.
        if let Some(native) = compound.strip_prefix("Java_") {
            native
                .replace("_1", " ")
                .split(['_', '-'])
                .for_each(|word| self.add(&word.replace(' ', "_")));
        }
    }

    fn add(&mut self, word: &str) {
        let is_name = word.starts_with(|c: char| !c.is_ascii_digit()) && word.len() <= LONGEST_WORD;
        if is_name && !self.0.contains(word) {
            self.0.insert(word.into());
        }
    }
}

/// Resolves `\u00e9`, `&#233;` and `&#xe9;`.
fn unescaped(text: &str) -> Cow<'_, str> {
    let (mut plain, mut copied) = (String::new(), 0);
    for at in memchr::memchr2_iter(b'\\', b'&', text.as_bytes()) {
        if let Some((character, length)) = text.get(at..).and_then(escape) {
            plain.extend(text.get(copied..at));
            plain.push(character);
            copied = at + length;
        }
    }
    if copied == 0 { text.into() } else { (plain + text.get(copied..).unwrap_or_default()).into() }
}

/// The character that `text` starts with, and the length of its escape.
fn escape(text: &str) -> Option<(char, usize)> {
    let (digits, radix, length) = if text.starts_with("\\u") {
        (text.get(2..6)?, 16, 6)
    } else {
        let end = text.strip_prefix("&#")?.bytes().take(9).position(|byte| byte == b';')? + 2;
        let digits = text.get(2..end)?;
        digits.strip_prefix('x').map_or((digits, 10, end + 1), |digits| (digits, 16, end + 1))
    };
    Some((char::from_u32(u32::from_str_radix(digits, radix).ok()?)?, length))
}

#[cfg(test)]
mod tests {
    use super::ResourceWords;

    #[track_caller]
    fn assert_finds(bytes: impl AsRef<[u8]>, expected: &str) {
        let mut words = ResourceWords::default();
        words.add_file(bytes.as_ref());
        for word in expected.split(' ') {
            assert!(words.0.contains(word), "{word} is not among {:?}", words.0);
        }
    }

    #[test]
    fn finds_names_however_a_file_spells_them() {
        assert_finds("<bean class='a.Outer$Inner' init-method='start'/>", "Outer Inner start");
        assert_finds("$cart.total ${a$b} #{x.y-z}", "cart total a$b y z");
        assert_finds("max-size: 1\nfirst_name: a", "maxSize firstName first_name");
        assert_finds(r#""one\ntwo" gr\u00f6\u00DFe caf&#233; &#xe9;t&#xe9;"#, "two größe café été");
        assert_finds("void Java_a_Io_read_1all__I(JNIEnv *env)", "Io read_all");
        assert_finds("名前はuserNameです", "userName");
    }

    #[test]
    fn reads_any_encoding() {
        let units = || "<a b='größe'/>".encode_utf16();
        assert_finds(b"<a b='gr\xf6\xdfe'/>", "größe");
        assert_finds(units().flat_map(u16::to_be_bytes).collect::<Vec<_>>(), "größe");
        let marked = [0xfeff].into_iter().chain(units());
        assert_finds(marked.flat_map(u16::to_le_bytes).collect::<Vec<_>>(), "größe");
        assert_finds(
            "total".chars().flat_map(|c| u32::from(c).to_le_bytes()).collect::<Vec<_>>(),
            "total",
        );
    }

    #[test]
    fn looks_only_at_files_that_a_program_reads() {
        for path in ["web/Cart.JSP", "a/proguard-project.txt", "META-INF/services/a.B", "a.kt"] {
            assert!(ResourceWords::are_in(path), "{path}");
        }
        for path in ["A.java", "README.md", "xml", "ui/node_modules/a/package.json"] {
            assert!(!ResourceWords::are_in(path), "{path}");
        }
    }

    proptest::proptest! {
        #[test]
        fn any_text_gives_only_words(text in r"(\\u|&#x?|[;_$é0-9a-f\x00 -]|Java_){0,24}") {
            let mut words = ResourceWords::default();
            words.add_file(text.as_bytes());
            assert!(words.0.iter().all(|word| !word.is_empty() && !word.contains([' ', '-', '\\'])));
        }
    }
}
