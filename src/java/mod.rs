//! Java source text: its syntax, names and types. Pure functions, with no I/O.
//!
//! Each level builds on the one before: a [`Source`] is a parsed file, a [`Unit`] adds what that
//! file declares and mentions, and a [`Project`] joins units so that a [`File`] can say what a
//! name means. Every question may be answered with `None`, which means "not sure".

#![allow(dead_code, unused_imports)]

mod declarations;
mod encoding;
mod escapes;
mod generated;
mod imports;
mod javadoc;
pub(crate) mod jdk;
pub(crate) mod layout;
pub(crate) mod library;
mod names;
mod offsets;
mod project;
mod setting;
mod source;
mod surface;
pub(crate) mod symbols;
pub(crate) mod syntax;
mod tokens;
mod types;
mod unit;

pub(crate) use imports::Import;
pub(crate) use project::{File, Project};
pub(crate) use setting::{ResourceWords, Setting};
pub(crate) use source::{Edit, Source, SourceError};
pub(crate) use surface::Surface;
pub(crate) use tokens::Tokens;
pub(crate) use types::Type;
pub(crate) use unit::Unit;
