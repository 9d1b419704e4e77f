//! One parsed file, and edits that leave every other byte of it alone.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use encoding_rs::Encoding;
use tree_sitter::{Node, Parser, Tree};

use super::encoding;
use super::escapes::Escapes;
use super::offsets::Offsets;
use super::syntax::descendants;

/// Far beyond what people write. The limits keep one odd file from stalling a run.
const MAX_MEGABYTES: usize = 8;
const MAX_DEPTH: usize = 2_000;

/// A Java file without syntax errors. Ranges count bytes of `text()`, which is what the
/// compiler reads: UTF-8 however the file was saved, with Unicode escapes translated.
pub(crate) struct Source {
    bytes: Arc<[u8]>,
    encoding: &'static Encoding,
    /// From the decoded text, in which escapes are still spelled out, to `bytes`.
    offsets: Offsets,
    escapes: Escapes,
    text: String,
    line_starts: Vec<usize>,
    tree: Tree,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SourceError {
    #[error("its encoding could not be recognised")]
    Encoding,
    #[error("it has a syntax error, or syntax that Burnish doesn't know, at line {line}")]
    Syntax { line: usize },
    #[error("it is larger than {MAX_MEGABYTES} MB")]
    TooLarge,
    #[error("its code is nested more than {MAX_DEPTH} levels deep at line {line}")]
    TooDeep { line: usize },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

impl Edit {
    pub(crate) fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { range, text: text.into() }
    }

    pub(crate) fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub(crate) fn delete(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }
}

thread_local! {
    static PARSER: RefCell<Parser> = RefCell::new({
        let mut parser = Parser::new();
        parser
            .set_language(&tree_sitter_java_orchard::LANGUAGE.into())
            .expect("the grammar is compiled for this tree-sitter");
        parser
    });
}

impl Source {
    pub(crate) fn parse(bytes: &Arc<[u8]>) -> Result<Self, SourceError> {
        if bytes.len() > MAX_MEGABYTES << 20 {
            return Err(SourceError::TooLarge);
        }
        let mut likeliest = SourceError::Encoding;
        for encoding in encoding::candidates(bytes) {
            match Self::parse_as(bytes, encoding) {
                Ok(source) => return Ok(source),
                Err(error) if likeliest == SourceError::Encoding => likeliest = error,
                Err(_) => {}
            }
        }
        Err(likeliest)
    }

    fn parse_as(bytes: &Arc<[u8]>, encoding: &'static Encoding) -> Result<Self, SourceError> {
        let (raw, offsets) = encoding::decode(bytes, encoding).ok_or(SourceError::Encoding)?;
        let (text, escapes) = Escapes::translate(raw);
        let plain = for_the_grammar(&text);
        let tree = PARSER.with_borrow_mut(|parser| parser.parse(&plain, None));
        let tree = tree.ok_or(SourceError::Syntax { line: 1 })?;
        // An escaped line end is none to an editor, nor in the compiler's messages.
        let is_escape = |at| escapes.offsets.original(at + 1) > escapes.offsets.original(at) + 1;
        let ends = (0..plain.len()).filter(|at| plain[*at] == b'\n' && !is_escape(*at));
        let line_starts = std::iter::once(0).chain(ends.map(|at| at + 1)).collect();
        let bytes = Arc::clone(bytes);
        let source = Self { bytes, encoding, offsets, escapes, text, line_starts, tree };
        source.check_tree()?;
        Ok(source)
    }

    fn check_tree(&self) -> Result<(), SourceError> {
        let mut open_until: Vec<usize> = Vec::new();
        for node in descendants(self.root()) {
            let line = || self.line_of(node.start_byte());
            if node.is_error() || node.is_missing() || self.is_misread(node) {
                return Err(SourceError::Syntax { line: line() });
            }
            while open_until.pop_if(|end| *end <= node.start_byte()).is_some() {}
            open_until.push(node.end_byte());
            if open_until.len() > MAX_DEPTH {
                return Err(SourceError::TooDeep { line: line() });
            }
        }
        if self.root().has_error() { Err(SourceError::Syntax { line: 1 }) } else { Ok(()) }
    }

    /// The grammar lets a string run on over line ends, and so swallow the code that follows.
    /// And it keeps invisible characters in a name, where the compiler drops them.
    fn is_misread(&self, node: Node<'_>) -> bool {
        let is_invisible = |c: char| {
            c.is_control()
                || matches!(c, '\u{ad}' | '\u{feff}' | '\u{200b}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        };
        match node.kind() {
            "string_fragment" => self.text_of(node).contains(['\n', '\r']),
            "identifier" | "type_identifier" => self.text_of(node).contains(is_invisible),
            _ => false,
        }
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub(crate) fn text_of(&self, node: Node<'_>) -> &str {
        &self.text[node.byte_range()]
    }

    /// The line, from 1, that holds `offset`. As in Java, LF, CRLF and CR each end a line.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|start| *start <= offset)
    }

    /// The line that holds `offset`, with its line end and without a byte order mark.
    pub(crate) fn line_at(&self, offset: usize) -> Range<usize> {
        let line = self.line_of(offset);
        let mark = if self.text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() } else { 0 };
        let end = self.line_starts.get(line).copied().unwrap_or(self.text.len());
        self.line_starts[line - 1].max(mark)..end
    }

    /// The line end in use around `offset`, for new lines to match.
    pub(crate) fn newline_at(&self, offset: usize) -> &'static str {
        let next = self.line_of(offset).min(self.line_starts.len() - 1);
        let before = &self.text[..self.line_starts[next]];
        ["\r\n", "\r"].into_iter().find(|end| before.ends_with(end)).unwrap_or("\n")
    }

    /// The white space that starts the line which holds `offset`.
    pub(crate) fn indent_at(&self, offset: usize) -> &str {
        let line = &self.text[self.line_at(offset)];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// The file's new bytes, in its own encoding. `None` if edits overlap or can't be encoded.
    pub(crate) fn edited(&self, edits: &[Edit]) -> Option<Arc<[u8]>> {
        let mut sorted: Vec<&Edit> = edits.iter().collect();
        sorted.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let saved_at = |offset| self.offsets.original(self.escapes.offsets.original(offset));
        let (mut bytes, mut done) = (Vec::with_capacity(self.bytes.len()), 0);
        for edit in sorted {
            self.text.get(edit.range.clone())?;
            bytes.extend_from_slice(self.bytes.get(done..saved_at(edit.range.start))?);
            bytes.extend(encoding::encode(&self.escapes.restore(&edit.text), self.encoding)?);
            done = saved_at(edit.range.end);
        }
        bytes.extend_from_slice(self.bytes.get(done..)?);
        Some(bytes.into())
    }
}

/// The same text at the same offsets, without three things that Java allows and the grammar
/// doesn't: CR alone as a line end, NUL in a literal or comment, and Ctrl-Z at the end of the file.
fn for_the_grammar(text: &str) -> Vec<u8> {
    let mut plain = text.as_bytes().to_vec();
    for (at, _) in text.match_indices('\r') {
        if plain.get(at + 1) != Some(&b'\n') {
            plain[at] = b'\n';
        }
    }
    for (at, _) in text.match_indices('\0') {
        plain[at] = 1;
    }
    if let Some(last @ 0x1a) = plain.last_mut() {
        *last = b' ';
    }
    plain
}
