//! Patterns that choose files and branches.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use serde::{Deserialize, Serialize};

/// The files that Burnish may report on and change.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Paths {
    /// Empty means everything.
    pub include: Globs,
    pub exclude: Globs,
}

impl Paths {
    pub(crate) fn allow(&self, path: &str) -> bool {
        (self.include.is_empty() || self.include.matches(path)) && !self.exclude.matches(path)
    }
}

/// Glob patterns. One that matches a folder matches everything in it.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub(crate) struct Globs {
    patterns: Vec<String>,
    set: GlobSet,
}

impl Globs {
    pub(crate) fn is_empty(&self) -> bool {
        self.patterns.is_empty()
    }

    pub(crate) fn matches(&self, path: &str) -> bool {
        self.set.is_match(path)
    }
}

impl TryFrom<Vec<String>> for Globs {
    type Error = String;

    fn try_from(patterns: Vec<String>) -> Result<Self, String> {
        let mut set = GlobSetBuilder::new();
        for pattern in &patterns {
            let bare = pattern.trim_start_matches("./").trim_matches('/');
            for form in [bare.to_owned(), format!("{bare}/**")] {
                let glob = GlobBuilder::new(&form).literal_separator(true).build();
                set.add(glob.map_err(|cause| {
                    format!("`{pattern}` is not a valid pattern: {}", cause.kind())
                })?);
            }
        }
        Ok(Self { set: set.build().map_err(|cause| cause.to_string())?, patterns })
    }
}

impl From<Globs> for Vec<String> {
    fn from(globs: Globs) -> Self {
        globs.patterns
    }
}

#[cfg(test)]
mod tests {
    use super::Paths;

    #[test]
    fn a_folder_stands_for_its_files_and_exclusion_wins() {
        let paths: Paths = toml::from_str("include = ['./src/']\nexclude = ['**/gen']").unwrap();
        assert!(paths.allow("src/a/A.java"));
        assert!(!paths.allow("src/a/gen/A.java"));
        assert!(!paths.allow("src2/A.java"));
    }
}
