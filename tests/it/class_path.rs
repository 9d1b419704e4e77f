//! Where `check` and `fix` find a project's dependencies.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::support::command::{Ran, burnish, write};
use crate::support::project::{Project, pom};

/// The names of the jars that `check` reads, with no JVM at hand.
fn jars_read(folder: &Path, flags: &[&str]) -> Vec<String> {
    let mut check = burnish();
    check.current_dir(folder).env("PATH", "").env("BURNISH_LOG", "burnish=debug");
    let log = Ran::of(check.arg("check").args(flags)).stderr;
    let lines = log.lines().filter(|line| line.contains("a dependency"));
    lines.filter_map(|line| line.rsplit('/').next()).map(str::to_owned).collect()
}

fn write_empty_jar(root: &Path, path: &str) {
    write(root, path, [&b"PK\x05\x06"[..], &[0; 18]].concat());
}

#[test]
fn a_plain_folder_has_its_own_jars_unless_others_are_given() {
    let project = tempdir().unwrap();
    let top = project.path();
    write(top, "A.java", "class A {}\n");
    write(top, ".gitignore", "*.jar\n");
    ["lib/a.jar", "tools/b.jar", ".cache/c.jar"].iter().for_each(|it| write_empty_jar(top, it));
    assert_eq!(jars_read(top, &[]), ["a.jar", "b.jar"]);
    assert_eq!(jars_read(top, &["--class-path", ".cache/c.jar"]), ["c.jar"]);

    write(top, "burnish.toml", "[build]\njars = ['lib']\n");
    assert_eq!(jars_read(top, &[]), ["a.jar"]);
    write(top, "lib/a.jar", "not a jar");
    let said = Ran::of(burnish().arg("check").arg(top)).stderr;
    assert!(said.contains("a.jar are unknown"), "{said}");
}

#[test]
fn a_missing_entry_stops_fix_before_it_writes() {
    let (project, code) = (tempdir().unwrap(), "import java.io.File;\n\nclass A {}\n");
    write(project.path(), "A.java", code);
    let mut fix = burnish();
    fix.current_dir(project.path()).args(["fix", "--class-path", ".:lib/gone.jar"]);
    let said = Ran::of(&mut fix).exits(2).stderr;
    assert!(said.contains("`--class-path` names lib/gone.jar"), "{said}");
    assert_eq!(fs::read_to_string(project.path().join("A.java")).unwrap(), code);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn check_uses_the_class_paths_of_the_last_run_until_the_build_changes() {
    let project = Project::with(&[]);
    assert_eq!(jars_read(project.path(), &[]), [""; 0]);

    project.run(&["--dry-run"]).exits(0);
    let jars = jars_read(project.path(), &[]);
    assert!(jars.iter().any(|jar| jar.starts_with("junit-jupiter-api")), "{jars:?}");
    assert!(jars.iter().all(|jar| jar.ends_with(".jar")), "{jars:?}");

    write(project.path(), "pom.xml", pom("shop", "<name>Shop</name>", ""));
    assert_eq!(jars_read(project.path(), &[]), [""; 0]);
}
