//! Tests of the `burnish` binary, in one crate so that they link once.

mod action;
mod check;
mod docs;
mod doctor;
mod eval;
mod fix;
mod run;
mod sandbox;
mod scan;
mod support;
