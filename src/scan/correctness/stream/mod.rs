//! Streams that some path leaves open, and the try-with-resources that closes them.
//!
//! # Why the fix is safe
//! Every use of the stream, and of the streams that wrap it, is known to end inside the new block.
//!
//! # Left alone
//! A stream that is returned, stored, captured or given to unknown code has another owner, and
//! is no finding.

mod ownership;
mod wrap;

use crate::java::Source;
use crate::java::syntax::Node;
pub(super) use wrap::fix;

pub(super) fn triage<'a>(source: &'a Source, opening: Node<'a>) -> Option<Node<'a>> {
    ownership::leak(source, opening).map(|_| opening)
}
