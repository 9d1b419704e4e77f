//! The project's build tool.

pub(crate) mod model;
