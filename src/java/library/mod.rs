//! The classes that a project uses but has no source for: the JDK's and its dependencies'.

use std::sync::Arc;

use super::jdk;
use super::symbols::Class;

/// By default it has the JDK alone.
#[derive(Default)]
pub(crate) struct Library {}

impl Library {
    /// By canonical name. `None` if there is no such class, or if jars disagree about it.
    pub(crate) fn class(&self, _name: &str) -> Option<Arc<Class>> {
        None
    }

    /// Whether `package` has a public top-level type called `name`, for code at `level`. `None`
    /// if the package is unknown, or if that depends on the JDK or the module being built.
    pub(crate) fn declares(&self, package: &str, name: &str, level: u16) -> Option<bool> {
        jdk::declares(package, name, level)
    }
}
