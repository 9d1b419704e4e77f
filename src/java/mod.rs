//! Java source text: its syntax, names and types. Pure functions, with no I/O.

mod source;
pub(crate) mod syntax;

pub(crate) use source::{Edit, Source, SourceError};
