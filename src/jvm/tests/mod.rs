//! Real JDKs and real libraries, on projects that the `javac` command has built.

mod compiling;
mod digests;
pub(crate) mod jdks;
mod misbehaving;
mod processors;
pub(crate) mod project;
mod running;
mod spring;
