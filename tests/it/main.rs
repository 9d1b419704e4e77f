//! Tests of the `burnish` binary, in one crate so that they link once.

mod action;
mod ask;
mod check;
mod class_path;
mod coverage;
mod docs;
mod doctor;
mod eval;
mod fix;
mod format;
mod model;
mod restructure;
mod run;
mod sandbox;
mod scan;
mod support;
