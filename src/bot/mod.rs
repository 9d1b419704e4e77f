//! Turns a host's events into runs, and tells people the result.

mod backlog;
mod dispatch;
mod event;
mod fork;
pub(crate) mod runner;
mod summary;

pub(crate) use dispatch::{Bot, Handled};
pub(crate) use event::Event;
pub(crate) use summary::{failure_summary, summary};
