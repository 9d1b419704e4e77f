//! Tests of the `burnish` binary, in one crate so that they link once.

mod support;
