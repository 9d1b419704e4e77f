//! What any JVM needs to run one module's code as its tests would.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::toolchain::project_code::Access;

/// Its folders hold the workbench's current tree, and change with it.
#[derive(Debug, Clone)]
pub(crate) struct Stand {
    pub jdk: PathBuf,
    /// With the build's system properties.
    pub jvm_arguments: Vec<String>,
    pub environment: BTreeMap<String, String>,
    /// Of the module's tests, in order.
    pub class_path: Vec<PathBuf>,
    /// `class_path` with only the resources of the project's own entries.
    pub libraries: Vec<PathBuf>,
    /// The entries that hold the project's production classes. The module's own come first.
    pub production: Vec<PathBuf>,
    /// Those that hold its test classes.
    pub tests: Vec<PathBuf>,
    pub access: Access,
}
