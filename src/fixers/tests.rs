//! How a rewrite comes apart. `tests/it/run/fixers.rs` runs real commands.

use super::Rewrite;
use crate::finding::Site;

const CART: &str = "package shop;

import java.util.Vector;

class Cart {
    Object a() {
        log();
        return new Vector<>();
    }

    int b() {
        return old(1);
    }

    private int old(int n) {
        return n;
    }
}
";

fn changed(text: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new))
}

fn rewrite(old: &str, changes: &[(&str, &str)]) -> Rewrite {
    let new = changed(old, changes);
    Rewrite::between("ours", "Cart.java", &old.as_bytes().into(), new.as_bytes()).unwrap()
}

fn lines(rewrite: &Rewrite) -> Vec<usize> {
    rewrite.sites().map(|site| site.line).collect()
}

fn applied(rewrite: &Rewrite, to: &str, wanted: fn(&Site) -> bool) -> String {
    String::from_utf8(rewrite.apply_to(to.as_bytes(), &wanted).unwrap().1.to_vec()).unwrap()
}

#[test]
fn a_place_is_all_that_changed_in_one_member() {
    let changes =
        [("log();", "try {"), ("<>();\n", "<>();\n        } finally {}\n"), ("(1)", "(2)")];
    let rewrite = rewrite(CART, &changes);
    assert_eq!(lines(&rewrite), [7, 12]);
    assert_eq!(applied(&rewrite, CART, |_| true), changed(CART, &changes));
    assert_eq!(applied(&rewrite, CART, |site| site.line == 7), changed(CART, &changes[..2]));
    assert_eq!(
        rewrite.sites().last().unwrap().message,
        "`return old(1);` becomes `return old(2);`"
    );
}

#[test]
fn a_renamed_member_and_its_uses_are_one_place() {
    assert_eq!(lines(&rewrite(CART, &[("log", "note"), ("old", "young")])), [7, 12]);
}

#[test]
fn imports_go_as_far_as_the_places_that_need_them() {
    let changes = [("Vector", "ArrayList"), ("(1)", "(2)")];
    let rewrite = rewrite(CART, &changes);
    assert_eq!(lines(&rewrite), [8, 12]);
    assert_eq!(applied(&rewrite, CART, |site| site.line == 8), changed(CART, &changes[..1]));
    assert_eq!(applied(&rewrite, CART, |site| site.line == 12), changed(CART, &changes[1..]));
}

#[test]
fn imports_that_serve_no_other_change_are_a_place() {
    assert_eq!(lines(&rewrite(CART, &[("java.util", "ours"), ("(1)", "(2)")])), [3, 12]);
}

#[test]
fn a_place_is_carried_over_unless_its_lines_have_changed() {
    let rewrite = rewrite(CART, &[("log", "note"), ("(1)", "(2)")]);
    let later = changed(CART, &[("package", "// New\npackage"), ("log()", "log(0)")]);
    assert_eq!(applied(&rewrite, &later, |_| true), changed(&later, &[("(1)", "(2)")]));
}

#[test]
fn a_fingerprint_outlives_edits_around_its_place_but_not_another_change() {
    let of =
        |old: &str, new| rewrite(old, &[("(1)", new)]).sites().next().unwrap().fingerprint.clone();
    let later = changed(CART, &[("log();", "log();\n log(3);"), ("    ", "\t"), ("\n", "\r\n")]);
    assert_eq!(of(CART, "(2)"), of(&later, "(2)"));
    assert_ne!(of(CART, "(2)"), of(CART, "(3)"));
}

#[test]
fn a_marked_line_keeps_its_whole_place_as_it_is() {
    let marked = changed(CART, &[("log();", "log(); // burnish:ignore")]);
    let rewrite = rewrite(&marked, &[("log", "note"), ("Vector", "ArrayList"), ("(1)", "(2)")]);
    assert_eq!(applied(&rewrite, &marked, |_| true), changed(&marked, &[("(1)", "(2)")]));
}
