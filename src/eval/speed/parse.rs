//! The yardstick: tree-sitter alone, with nothing of Burnish's.

use std::path::Path;
use std::{fs, io};

use rayon::prelude::*;
use tree_sitter::Parser;

/// Reads and parses each file that `list` names, on all cores, and drops its tree.
pub(crate) fn all(list: &Path) -> io::Result<()> {
    let list = fs::read_to_string(list)?;
    let files: Vec<&str> = list.split_terminator('\0').collect();
    let new_parser = || {
        let mut parser = Parser::new();
        parser.set_language(&tree_sitter_java_orchard::LANGUAGE.into()).ok().map(|()| parser)
    };
    files.into_par_iter().try_for_each_init(new_parser, |parser, file| {
        let bytes = fs::read(file)?;
        let tree = parser.as_mut().and_then(|parser| parser.parse(&bytes, None));
        tree.map(drop).ok_or_else(|| io::Error::other(format!("{file} could not be parsed")))
    })
}
