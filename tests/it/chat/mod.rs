//! `burnish chat`, as a person at a terminal or a script meets it.

mod queue;
mod stories;
mod talk;
mod terminal;
