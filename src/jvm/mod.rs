//! Warm JVMs that compile a patched tree and run chosen tests.

pub(crate) mod facts;
