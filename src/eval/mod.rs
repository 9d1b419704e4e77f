//! Benchmarks that users can run on any checkout.

mod mutation;
pub(crate) mod verifier;
