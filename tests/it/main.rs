//! Tests of the `burnish` binary, in one crate so that they link once.

mod action;
mod doctor;
mod run;
mod check;
mod fix;
mod scan;
mod support;
