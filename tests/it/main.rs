//! Tests of the `burnish` binary, in one crate so that they link once.

mod action;
mod analyze;
mod ask;
mod chat;
mod check;
mod class_path;
mod conversation;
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
mod serve;
mod support;
