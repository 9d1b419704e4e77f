//! The one door for every model call, which redacts, budgets and records it.
#![allow(dead_code, unused_variables, unused_imports)]

mod backend;
mod context;
mod extras;
mod injection;
mod prompt;
mod settings;
mod tokens;
mod tool;

pub(crate) use settings::{Api, Cloud, DocsServer, Endpoint, Reasoning, Role, Settings};
