//! Takes another tool's rewrite of a Java file apart, so that each part can be kept or left.
//!
//! It works on the saved bytes, so that what is not taken stays exactly as it was.

mod ignores;
mod lexemes;
mod lines;
mod marks;
mod members;
mod pieces;

pub(crate) use lexemes::words;
pub(crate) use lines::{Lines, has_lost_encoding};
pub(crate) use marks::is_handwritten;
pub(crate) use members::Members;
pub(crate) use pieces::Piece;
