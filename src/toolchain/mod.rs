//! The outside programs that Burnish starts.

pub(crate) mod process;
