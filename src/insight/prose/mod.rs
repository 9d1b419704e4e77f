//! A model's words on classes and their complex methods. It adds no fact, and no name of its own.

mod asking;
mod names;

pub(crate) use asking::Describer;
