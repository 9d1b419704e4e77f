//! What the tests share.

pub mod command;
pub mod github;
pub mod mcp;
pub mod model;
pub mod project;
