//! One parsed file, and edits that leave every other byte of it alone.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use tree_sitter::{Node, Parser, Tree};

/// A Java file without syntax errors. Ranges count bytes of `text()`, which is UTF-8 however
/// the file was saved.
pub(crate) struct Source {
    bytes: Arc<[u8]>,
    text: String,
    tree: Tree,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SourceError {
    #[error("its encoding could not be recognised")]
    Encoding,
    #[error("it has a syntax error, or syntax that Burnish doesn't know, at line {line}")]
    Syntax { line: usize },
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
        let text = String::from_utf8(bytes.to_vec()).map_err(|_| SourceError::Encoding)?;
        let tree = PARSER.with_borrow_mut(|parser| parser.parse(&text, None));
        let tree = tree.ok_or(SourceError::Syntax { line: 1 })?;
        let broken = |node: &Node<'_>| node.is_error() || node.is_missing();
        if tree.root_node().has_error() {
            let first = super::syntax::descendants(tree.root_node()).find(broken);
            let line = first.map_or(1, |node| node.start_position().row + 1);
            return Err(SourceError::Syntax { line });
        }
        Ok(Self { bytes: Arc::clone(bytes), text, tree })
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

    /// The line, from 1, that holds `offset`.
    pub(crate) fn line_of(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }

    /// The line end in use around `offset`, for new lines to match.
    pub(crate) fn newline_at(&self, offset: usize) -> &'static str {
        let end = self.text[offset..].find('\n').map(|at| at + offset).or(self.text.rfind('\n'));
        if end.is_some_and(|end| self.text[..end].ends_with('\r')) { "\r\n" } else { "\n" }
    }

    /// The white space that starts the line which holds `offset`.
    pub(crate) fn indent_at(&self, offset: usize) -> &str {
        let line = &self.text[self.text[..offset].rfind('\n').map_or(0, |at| at + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// The file's new bytes, in its own encoding. `None` if edits overlap or can't be encoded.
    pub(crate) fn edited(&self, edits: &[Edit]) -> Option<Arc<[u8]>> {
        let mut sorted: Vec<&Edit> = edits.iter().collect();
        sorted.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let (mut bytes, mut done) = (Vec::new(), 0);
        for edit in sorted {
            bytes.extend_from_slice(self.bytes.get(done..edit.range.start)?);
            bytes.extend_from_slice(edit.text.as_bytes());
            done = edit.range.end;
        }
        bytes.extend_from_slice(self.bytes.get(done..)?);
        Some(bytes.into())
    }
}
