//! What frameworks, native code and reflection can reach without naming it in Java code.
//!
//! Each question asks whether something *may* be reached, so doubt is answered with `true`.

mod annotations;
mod calls;
mod members;
mod origins;
mod parameters;
mod reach;
mod reflection;
mod serial;
mod survey;
#[cfg(test)]
mod tests;

pub(crate) use serial::SerialForm;
