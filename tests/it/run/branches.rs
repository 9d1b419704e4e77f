//! Later runs on a local branch repeat nothing, and never lose a person's commit.

use std::fs;

use crate::support::project::{CART, Project, only_reason, untidy};

const STOCK: &str = "src/main/java/shop/Stock.java";

fn conflict_with_the_branch(project: &Project) {
    let cart = fs::read_to_string(project.path().join(CART)).expect("the file is text");
    project.commit(&[(CART, &cart.replace("Vector", "Stack"))]);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_second_run_adds_only_what_is_new_and_respects_a_revert() {
    let project = Project::with(&[]);
    project.run(&[]).exits(0);
    let refs = project.git(&["for-each-ref"]);

    let again = project.run(&[]).exits(0).json();
    assert_eq!((project.git(&["for-each-ref"]), &again["build_launches"]), (refs, &1.into()));

    project.git(&["checkout", "burnish/refactor"]);
    project.git(&["revert", "--no-edit", "HEAD"]);
    let revert = project.git(&["rev-parse", "HEAD"]);
    project.git(&["checkout", "main"]);
    project.commit(&[(STOCK, &untidy("Stock", "Map"))]);
    let document = project.run(&[]).exits(0).json();

    assert_eq!(only_reason(&document, "skipped"), "It was undone on the branch.");
    assert_eq!(project.refactored_files(), [STOCK]);
    project.git(&["merge-base", "--is-ancestor", &revert, "burnish/refactor"]);
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_conflicting_branch_is_made_again_only_while_it_is_all_ours() {
    let project = Project::with(&[]);
    project.run(&[]).exits(0);
    conflict_with_the_branch(&project);

    project.run(&[]).exits(0);
    assert_eq!(
        project.git(&["rev-parse", "burnish/refactor^"]),
        project.git(&["rev-parse", "main"])
    );

    project.git(&["checkout", "burnish/refactor"]);
    project.commit(&[("notes.txt", "mine")]);
    let theirs = project.git(&["rev-parse", "HEAD"]);
    project.git(&["checkout", "main"]);
    let cart = fs::read_to_string(project.path().join(CART)).unwrap();
    project.commit(&[(CART, &cart.replace("Stack", "Deque"))]);
    let document = project.run(&[]).exits(0).json();

    assert!(only_reason(&document, "skipped").contains("commits that are not Burnish's"));
    assert_eq!(project.git(&["rev-parse", "burnish/refactor"]), theirs);
}

#[test]
fn a_branch_that_another_working_tree_is_on_is_not_moved() {
    let (project, other) = (Project::with(&[]), tempfile::tempdir().unwrap());
    project.git(&["worktree", "add", "-b", "burnish/refactor", other.path().to_str().unwrap()]);
    assert!(project.run(&[]).exits(3).stderr.contains("never changes a checkout"));
}

#[test]
#[ignore = "slow: run by scripts/test --full"]
fn a_branch_that_merges_cleanly_into_broken_code_is_made_again() {
    let project = Project::with(&[(STOCK, &untidy("Stock", "Map"))]);
    project.run(&[]).exits(0);
    let cart = fs::read_to_string(project.path().join(CART)).unwrap();
    project.commit(&[(CART, &cart.replace("return 5;", "return new Vector<String>().size();"))]);

    project.run(&[]).exits(0);

    assert_eq!(project.refactored_files(), [STOCK]);
}
