//! What Burnish asks of its Maven extension or its Gradle init script.

use std::path::Path;
use std::{fs, io};

use crate::config::Tests;

pub(crate) struct Plan<'a> {
    pub top: &'a Path,
    pub tests: &'a Tests,
    /// The ids of the modules to leave out.
    pub skipped: &'a [String],
    /// The JVM option that measures coverage.
    pub agent: Option<&'a str>,
}

impl Plan<'_> {
    /// Makes the folder `exchange`, in which the build also leaves its record.
    pub(crate) fn write(&self, exchange: &Path) -> io::Result<()> {
        let mut text = String::new();
        let mut add = |key: &str, value: &str| text += &format!("{key}={value}\n");
        self.tests.exclude_tags.iter().for_each(|tag| add("exclude-tag", tag));
        self.tests.qualified_patterns().iter().for_each(|pattern| add("exclude-test", pattern));
        for folder in self.tests.module_folders() {
            add("exclude-module", &self.top.join(folder).to_string_lossy());
        }
        self.skipped.iter().for_each(|module| add("skip-module", module));
        self.agent.iter().for_each(|agent| add("agent", agent));
        fs::create_dir_all(exchange)?;
        fs::write(exchange.join("plan"), text)
    }
}
