//! The project's build tool: finding it, starting it, and reading what it did.

mod describe;
mod launcher;
mod layout;
pub(crate) mod log;
pub(crate) mod model;
pub(crate) mod plain;
mod plan;
mod products;
mod record;
mod reports;
mod untested;

pub(crate) use describe::describe;
pub(crate) use launcher::{Ended, Launch, Launcher};
pub(crate) use layout::Layout;
pub(crate) use plan::Plan;
pub(crate) use products::{Made, Products};
pub(crate) use record::{Ending, Record, RecordedModule};
pub(crate) use reports::TestResults;
pub(crate) use untested::may_declare_tests;
