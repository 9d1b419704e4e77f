//! `[scan]`: what is scanned, by what, and where its findings go.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Scan {
    /// Whether test code is scanned too.
    pub tests: bool,
    /// The most findings on one branch.
    pub patch_limit: usize,
    /// How many patches a model may try for one finding.
    pub repair_tries: u8,
    /// Whether anyone can read the repository. `None` asks the host.
    pub public: Option<bool>,
    pub vulnerabilities: Vulnerabilities,
    pub pmd: Switch,
    pub spotbugs: Switch,
    pub checkstyle: Switch,
    /// Files, and folders of them.
    pub semgrep_rules: Vec<String>,
    pub sarif_files: Vec<String>,
}

/// Whether a linter runs, and with which file of the project.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "give `true`, `false`, or the path of the scanner's own file")]
pub(crate) enum Switch {
    Plain(bool),
    With(String),
}

impl Switch {
    pub(crate) fn is_on(&self) -> bool {
        *self != Self::Plain(false)
    }

    pub(crate) fn file(&self) -> Option<&str> {
        match self {
            Self::Plain(_) => None,
            Self::With(file) => Some(file),
        }
    }
}

impl Scan {
    pub(crate) fn runs_linters(&self) -> bool {
        [&self.pmd, &self.spotbugs, &self.checkstyle].iter().any(|it| it.is_on())
    }

    pub(crate) fn has_other_scanners(&self) -> bool {
        self.runs_linters() || !self.semgrep_rules.is_empty() || !self.sarif_files.is_empty()
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let linters =
            [("pmd", &self.pmd), ("spotbugs", &self.spotbugs), ("checkstyle", &self.checkstyle)];
        let mut named = (linters.into_iter().filter_map(|(key, it)| Some((key, it.file()?))))
            .chain(self.semgrep_rules.iter().map(|path| ("semgrep_rules", path.as_str())))
            .chain(self.sarif_files.iter().map(|path| ("sarif_files", path.as_str())));
        let is_inside = |path: &str| {
            !path.is_empty()
                && !path.starts_with('/')
                && !path.contains("://")
                && path.split('/').all(|part| part != "..")
        };
        match named.find(|(_, path)| !is_inside(path)) {
            Some((key, _)) => Err(format!(
                "`scan.{key}` must name what is in the repository. Give a path from its top."
            )),
            None => Ok(()),
        }
    }
}

/// Where they go.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Vulnerabilities {
    PullRequest,
    CodeScanning,
}

impl Default for Scan {
    fn default() -> Self {
        Self {
            tests: false,
            patch_limit: 20,
            repair_tries: 3,
            public: None,
            vulnerabilities: Vulnerabilities::PullRequest,
            pmd: Switch::Plain(false),
            spotbugs: Switch::Plain(false),
            checkstyle: Switch::Plain(false),
            semgrep_rules: Vec::new(),
            sarif_files: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Scan;

    fn read(text: &str) -> Result<Scan, String> {
        let scan: Scan = toml::from_str(text).map_err(|cause| cause.to_string())?;
        scan.check().map(|()| scan)
    }

    #[test]
    fn a_linter_takes_a_switch_or_a_file() {
        let scan = read("pmd = true\ncheckstyle = 'config/checks.xml'").unwrap();
        assert!(scan.pmd.is_on() && scan.checkstyle.is_on() && !scan.spotbugs.is_on());
        assert_eq!((scan.pmd.file(), scan.checkstyle.file()), (None, Some("config/checks.xml")));
        assert!(read("pmd = 1").unwrap_err().contains("give `true`, `false`, or the path"));
    }

    #[test]
    fn only_files_of_the_repository_can_be_named() {
        for path in ["http://127.0.0.1/rules.yml", "/rules.yml", "a/../../rules.yml", ""] {
            let problem = read(&format!("semgrep_rules = ['{path}']")).unwrap_err();
            assert!(problem.starts_with("`scan.semgrep_rules` must name"), "{path}");
        }
    }
}
