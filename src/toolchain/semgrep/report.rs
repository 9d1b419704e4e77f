//! Reads Semgrep's JSON. It exits 0 after skipping or half parsing a file, and only this tells.

use std::ops::Range;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::telemetry::text::excerpt;

#[derive(Debug, Clone)]
pub(crate) struct FileReport {
    pub matches: Vec<Match>,
    /// `None` if every rule ran on the whole file.
    pub gap: Option<Gap>,
}

#[derive(Debug, Clone)]
pub(crate) struct Match {
    pub rule_id: String,
    /// Bytes of the scanned text.
    pub range: Range<usize>,
    /// The rule's, with what its metavariables matched.
    pub message: String,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Gap {
    #[error("Semgrep could not parse part of it, from line {line}")]
    Partial { line: usize },
    #[error("Semgrep gave up on it ({0})")]
    GaveUp(String),
    #[error("Semgrep skipped it")]
    Skipped,
}

#[derive(Debug)]
pub(super) enum Fault {
    Unreadable,
    /// A rule that this Semgrep can't run, known by the number of its file or by its id.
    Rule {
        file: Option<usize>,
        id: Option<String>,
        said: String,
    },
    /// Another error that concerns no one source file.
    Fatal(String),
}

#[derive(Deserialize)]
struct Document {
    results: Vec<Found>,
    errors: Vec<Problem>,
    paths: Paths,
}

#[derive(Deserialize)]
struct Found {
    check_id: String,
    path: String,
    start: Offset,
    end: Offset,
    #[serde(default)]
    extra: Extra,
}

#[derive(Default, Deserialize)]
struct Extra {
    message: String,
}

#[derive(Deserialize)]
struct Offset {
    offset: usize,
}

#[derive(Deserialize)]
struct Problem {
    /// A name, or a list of a name and details.
    #[serde(rename = "type")]
    kind: Value,
    path: Option<String>,
    #[serde(alias = "long_msg")]
    message: Option<String>,
    rule_id: Option<String>,
    #[serde(default)]
    spans: Value,
}

#[derive(Deserialize)]
struct Paths {
    scanned: Vec<String>,
}

/// One report for each of the files `0.java`, `1.java` and so on.
pub(super) fn read(json: &[u8], count: usize) -> Result<Vec<FileReport>, Fault> {
    let document: Document = serde_json::from_slice(json).map_err(|_| Fault::Unreadable)?;
    let number = |path: &str| {
        let name = Path::new(path).file_name()?.to_str()?;
        name.strip_suffix(".java")?.parse::<usize>().ok().filter(|number| *number < count)
    };
    let mut files = vec![FileReport { matches: Vec::new(), gap: Some(Gap::Skipped) }; count];
    for scanned in document.paths.scanned.iter().filter_map(|path| number(path)) {
        files[scanned].gap = None;
    }
    for problem in document.errors {
        match problem.path.as_deref().and_then(number) {
            Some(file) => files[file].gap = Some(problem.gap()),
            None => return Err(problem.fault()),
        }
    }
    for found in document.results {
        let file = number(&found.path).ok_or(Fault::Unreadable)?;
        let range = found.start.offset..found.end.offset;
        files[file].matches.push(Match {
            rule_id: found.check_id,
            range,
            message: found.extra.message,
        });
    }
    Ok(files)
}

impl Problem {
    fn name(&self) -> &str {
        self.kind.get(0).unwrap_or(&self.kind).as_str().unwrap_or("unknown error")
    }

    fn fault(&self) -> Fault {
        let said = excerpt(self.message.as_deref().unwrap_or(self.name()).trim(), 500);
        let file = self.spans[0]["file"].as_str().and_then(|path| {
            Path::new(path).file_name()?.to_str()?.strip_suffix(".yml")?.parse().ok()
        });
        match (file, self.rule_id.clone()) {
            (None, None) => Fault::Fatal(said),
            (file, id) => Fault::Rule { file, id, said },
        }
    }

    fn gap(&self) -> Gap {
        let line = self.kind.pointer("/1/0/start/line").and_then(Value::as_u64);
        match line.and_then(|line| usize::try_from(line).ok()) {
            Some(line) if self.name() == "PartialParsing" => Gap::Partial { line },
            _ => Gap::GaveUp(self.name().to_lowercase()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Fault, Gap, read};

    #[test]
    fn a_file_is_clean_only_if_it_was_scanned_without_error() {
        let json = br#"{"results": [],
            "errors": [{"type": "Timeout", "path": "code/1.java", "message": "slow"}],
            "paths": {"scanned": ["code/0.java", "code/1.java"]}}"#;
        let gaps: Vec<_> = read(json, 3).unwrap().into_iter().map(|file| file.gap).collect();
        assert_eq!(gaps, [None, Some(Gap::GaveUp("timeout".to_owned())), Some(Gap::Skipped)]);
    }

    #[test]
    fn a_rule_that_did_not_run_fails_the_scan() {
        let json = br#"{"results": [], "paths": {"scanned": ["code/0.java"]},
            "errors": [{"type": "Rule parse error", "message": "bad pattern"}]}"#;
        assert!(matches!(read(json, 1), Err(Fault::Fatal(said)) if said == "bad pattern"));
    }
}
