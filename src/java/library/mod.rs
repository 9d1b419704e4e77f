//! The classes that a project uses but has no source for: the JDK's and its dependencies'.

mod jdk_table;
mod outline;
mod signature;

use std::sync::Arc;

pub(crate) use jdk_table::OLDEST_LISTED;

use super::symbols::Class;

/// By default it has the JDK alone.
#[derive(Default)]
pub(crate) struct Library {}

impl Library {
    /// By canonical name. `None` if there is no such class, or if jars disagree about it.
    pub(crate) fn class(&self, name: &str) -> Option<Arc<Class>> {
        self.class_ref(name).cloned()
    }

    /// The same without counting a reference, which threads would contend for.
    pub(crate) fn class_ref(&self, name: &str) -> Option<&Arc<Class>> {
        jdk_table::class(name)
    }

    /// Whether `package` has a public top-level type called `name`, for code at `level`. `None`
    /// if the package is unknown, or if that depends on the JDK or the module being built.
    pub(crate) fn declares(&self, package: &str, name: &str, level: u16) -> Option<bool> {
        jdk_table::declares(package, name, level)
    }
}
