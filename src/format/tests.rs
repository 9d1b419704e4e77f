//! With a real command as the formatter. `tests/it/format.rs` has the real formatters.

use std::fs;
use std::path::Path;

use super::google::indents_widely;
use super::{Formatter, Project};
use crate::config::Config;
use crate::finding::{Patch, Proposer, Snapshot};
use crate::toolchain::build::Layout;
use crate::toolchain::project_code::Door;
use crate::verify::{Finish, Ground};

/// Takes the space out of `( ` and ` )`, and indents with two spaces instead of a tab.
const TIDY: &str = r"sed -i 's/( /(/g; s/ )/)/g; s/\t/  /g'";

struct Files(Snapshot);

impl Ground for Files {
    fn sources(&self) -> &Snapshot {
        &self.0
    }

    fn lay_out(&self, _: &Patch, folder: &Path) -> Result<(), String> {
        self.0.files().for_each(|(path, bytes)| fs::write(folder.join(path), bytes).unwrap());
        Ok(())
    }
}

fn class(body: &str) -> Snapshot {
    Snapshot::from_iter([("A.java".to_owned(), format!("class A {{\n{body}}}\n").into_bytes())])
}

fn with_formatter<T>(script: &str, start: Snapshot, work: impl Fn(&Formatter<'_>) -> T) -> T {
    let mut config = Config::default();
    config.format.command = ["sh", "-c", script].map(String::from).into();
    let project = Project {
        ground: &Files(start),
        layout: Layout::of(&[], None),
        build_files: Vec::new(),
        door: &Door::for_tests(),
        config: &config,
    };
    work(&Formatter::of(project, false).unwrap())
}

fn finished(script: &str, start: &str, steps: &[&str]) -> Vec<Snapshot> {
    let trees: Vec<Snapshot> = steps.iter().map(|body| class(body)).collect();
    with_formatter(script, class(start), |formatter| formatter.finish(&trees))
}

fn everywhere() -> String {
    format!("find . -name '*.java' | xargs {TIDY}")
}

#[test]
fn every_step_comes_out_formatted() {
    assert_eq!(
        finished(&everywhere(), "  int a;\n", &["\tint a = f( 1 );\n", "\tint a = f( 2 );\n"]),
        [class("  int a = f(1);\n"), class("  int a = f(2);\n")]
    );
}

#[test]
fn untouched_lines_stay_as_they_are() {
    let start = "  int a = f( 1 );\n\n  int b;\n";
    assert_eq!(
        finished(&everywhere(), start, &["  int a = f( 1 );\n\n  int b = f( 2 );\n"]),
        [class("  int a = f( 1 );\n\n  int b = f(2);\n")]
    );
}

#[test]
fn among_unformatted_lines_new_code_matches_them() {
    let changed = "\tint a;\n\n\tint b = f( 2 );\n";
    assert_eq!(finished(&everywhere(), "\tint a;\n\n\tint b;\n", &[changed]), [class(changed)]);
}

#[test]
fn a_formatter_that_misses_or_refuses_the_other_versions_still_formats_the_last() {
    let steps = ["  int a = f( 1 );\n", "  int a = f( 2 );\n"];
    for script in [format!("{TIDY} A.java"), format!("test ! -d burnish_0 && {}", everywhere())] {
        assert_eq!(finished(&script, "  int a;\n", &steps)[1], class("  int a = f(2);\n"));
    }
}

#[test]
fn a_file_that_stops_the_formatter_is_reported_and_the_rest_go_on() {
    let mut tree = class("\tint a;\n");
    tree.apply(&Patch::from([("BA.java".to_owned(), b"class BA { int bad; }".as_slice().into())]));
    let script = format!("if grep -l bad *.java; then exit 1; fi; {}", everywhere());
    with_formatter(&script, tree.clone(), |formatter| {
        let patch = formatter.propose(&tree, &|_| true).unwrap().patch;
        assert_eq!(Snapshot::from_iter(patch), class("  int a;\n"));
        assert_eq!(formatter.unread(&tree)[0].path, "BA.java");
        assert_eq!(formatter.failure(), None);
    });
}

#[test]
fn a_formatter_that_fails_or_spoils_a_file_changes_nothing() {
    let tree = class("\tint a; // \u{e9}\n");
    for (script, said) in [
        ("echo no licence; exit 1", "failed: no licence"),
        (": > A.java", "no valid Java"),
        ("echo 'class A { // ?' > A.java; echo '}' >> A.java", "doesn't keep its encoding"),
        ("mv A.java B; ln -s B A.java", "did not keep it"),
    ] {
        with_formatter(script, tree.clone(), |formatter| {
            assert!(formatter.propose(&tree, &|_| true).is_none());
            let reason =
                formatter.failure().unwrap_or_else(|| formatter.unread(&tree).remove(0).reason);
            assert!(reason.contains(said), "{reason}");
        });
    }
}

#[test]
fn the_style_follows_the_indentation() {
    let widely =
        ["  int a;\n", "    int a;\n", "\tint a;\n", ""].map(|it| indents_widely(&class(it)));
    assert_eq!(widely, [false, true, true, false]);
}
