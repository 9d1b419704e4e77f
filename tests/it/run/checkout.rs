//! The user's checkout, index and branch stay as they were, whatever happens.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::support::command::{Ran, burnish, write};
use crate::support::project::{CART, Project, test_class, untidy, with_status};

fn files(top: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let walk = ignore::WalkBuilder::new(top).standard_filters(false).build().flatten();
    walk.filter_map(|entry| Some((entry.path().to_owned(), fs::read(entry.path()).ok()?))).collect()
}

fn make_dirty(project: &Project) {
    write(project.path(), "src/main/java/shop/Staged.java", "class Staged { broken");
    project.git(&["add", "--all"]);
    write(project.path(), CART, "half an edit");
    write(project.path(), "notes.txt", "untracked");
}

#[test]
fn a_dirty_checkout_gains_a_branch_and_nothing_else() {
    let project = Project::with(&[]);
    make_dirty(&project);
    let before = files(project.path());

    let document = project.run(&[]).exits(0).json();

    let mut after = files(project.path());
    after.retain(|path, _| {
        before.contains_key(path) || !path.starts_with(project.path().join(".git"))
    });
    assert!(before == after);
    assert_eq!(document["branches"], serde_json::json!(["burnish/refactor"]));
    assert_eq!(with_status(&document, "accepted")[0]["proof"], "identical");
    assert_eq!(project.refactored_files(), [CART]);
    assert_eq!(project.git(&["worktree", "list"]).lines().count(), 1);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_dry_run_prints_the_pull_request_and_writes_nothing() {
    let project = Project::with(&[]);
    let before = files(project.path());

    let flags = ["--stages=clean-imports", "--dry-run"];
    let ran = Ran::of(burnish().arg("run").arg(project.path()).args(flags)).exits(0);

    assert!(before == files(project.path()));
    assert!(ran.stdout.contains("Pull request from burnish/refactor"), "{}", ran.stdout);
    assert!(ran.stdout.contains(&format!("Comment on {CART}:4")), "{}", ran.stdout);
    assert!(!ran.stderr.contains(['\r', '\u{1b}']), "progress is plain lines off a terminal");
}

#[test]
fn ctrl_c_ends_the_build_and_leaves_nothing_behind() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    let waits = format!("new java.net.Socket(\"127.0.0.1\", {port}).getInputStream().read();");
    let project =
        Project::with(&[("src/test/java/shop/SlowTest.java", &test_class("SlowTest", &waits))]);
    make_dirty(&project);
    let (before, temporary) = (files(project.path()), tempfile::tempdir().unwrap());

    let mut command = project.command();
    command.env("TMPDIR", temporary.path()).stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    listener.set_nonblocking(true).unwrap();
    let mut from_test = loop {
        assert_eq!(child.try_wait().unwrap(), None, "the project's test never ran");
        match listener.accept() {
            Ok((stream, _)) => break stream,
            Err(_) => std::thread::sleep(std::time::Duration::from_millis(50)),
        }
    };
    Ran::of(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())])).exits(0);

    assert_eq!(child.wait().unwrap().code(), Some(130));
    from_test.set_nonblocking(false).unwrap();
    assert_eq!(from_test.read(&mut [0]).unwrap_or(0), 0, "the test's JVM has ended");
    assert!(before == files(project.path()));
    assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_commit_keeps_the_encoding_line_ends_and_mode_and_ignores_what_the_build_writes() {
    let old = "src/main/java/shop/Old.java";
    let scribbles =
        format!("java.nio.file.Files.writeString(java.nio.file.Path.of(\"{old}\"), \"\");");
    let project =
        Project::with(&[("src/test/java/shop/RudeTest.java", &test_class("RudeTest", &scribbles))]);
    let pom =
        fs::read_to_string(project.path().join("pom.xml")).unwrap().replace("UTF-8", "ISO-8859-1");
    let latin_1 = |text: &str| [text.replace('\n', "\r\n").as_bytes(), b"// Gr\xf6\xdfe"].concat();
    write(project.path(), old, latin_1(&untidy("Old", "Set")));
    fs::set_permissions(project.path().join(old), fs::Permissions::from_mode(0o755)).unwrap();
    project.commit(&[("pom.xml", &pom)]);

    project.run(&[]).exits(0);

    project.git(&["checkout", "burnish/refactor"]);
    assert_eq!(
        fs::read(project.path().join(old)).unwrap(),
        latin_1("package shop;\n\npublic class Old {\n}\n")
    );
    assert!(project.git(&["ls-files", "--stage", old]).starts_with("100755"));
}

#[test]
fn a_target_that_cannot_be_worked_on_is_explained() {
    let said = |path: &Path, code| Ran::of(burnish().arg("run").arg(path)).exits(code).stderr;
    let project = Project::empty();
    assert!(said(&project.path().join("nowhere"), 2).contains("could not be opened"));
    assert!(said(tempfile::tempdir().unwrap().path(), 2).contains("git init"));
    assert!(said(project.path(), 2).contains("no commit yet"));
    project.commit(&[("A.java", "class A {}"), ("burnish.toml", "build.tool = 'maven'")]);
    assert!(said(project.path(), 3).contains("has no build file for `mvn`"));
    write(project.path(), "burnish.toml", "profil = 'full'");
    assert!(said(project.path(), 2).contains("Did you mean `profile`?"));
    project.git(&["checkout", "-b", "burnish/refactor"]);
    assert!(said(project.path(), 2).contains("Burnish's own branch"));
}
