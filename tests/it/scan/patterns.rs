//! Every pattern passes its cases under `semgrep --test`.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::tempdir;

use super::{cases, read};
use crate::support::command::{Ran, data_dir, ensure_tools, write};

#[test]
fn every_pattern_has_cases_and_passes_them() {
    ensure_tools();
    let work = tempdir().unwrap();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/scan/patterns");
    for file in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let (patterns, java) = (read(&file), read(cases("patterns").join(format!("{name}.java"))));
        let marks = java.lines().filter_map(|line| line.split_once("ruleid:"));
        let tested: Vec<&str> = marks.flat_map(|(_, ids)| ids.split(',').map(str::trim)).collect();
        for id in patterns.lines().filter_map(|line| line.strip_prefix("  - id: ")) {
            assert!(tested.contains(&id), "{id} has no case");
        }
        write(work.path(), &format!("{name}.yml"), &patterns);
        write(work.path(), &format!("{name}.java"), &java);
    }
    let tools = fs::read_dir(data_dir().join("tools")).unwrap().map(|entry| entry.unwrap().path());
    let mut programs = tools.map(|folder| folder.join("bin/semgrep"));
    let mut semgrep = Command::new(programs.find(|it| it.exists()).unwrap());
    semgrep.args(["scan", "--metrics=off", "--disable-version-check", "--test", "."]);
    let said = Ran::of(semgrep.current_dir(work.path()).env("HOME", work.path())).exits(0).stdout;
    assert!(said.contains("All tests passed"), "{said}");
}
