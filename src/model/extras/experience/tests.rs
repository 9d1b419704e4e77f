use std::{fs, thread};

use tempfile::TempDir;

use super::{Episode, Experience, MOST_KEPT};
use crate::model::extras::cost;
use crate::model::extras::testing::{password, stored};

const NO_SYMBOL: &str = "/tmp/a1/src/shop/Cart.java:12: error: cannot find symbol\n        \
    List<Item> items = cart.items();\n        ^\n  symbol:   class List\n  location: class Cart";
const OTHER_NO_SYMBOL: &str = "C:\\b2\\bank\\Ledger.java:907: error: cannot find symbol\n  \
    for (Map row : rows) {\n       ^\n  symbol:   class Map\n  location: class Ledger";
const LOSSY: &str =
    "Cart.java:3: error: incompatible types: possible lossy conversion from long to int";

fn memory() -> (TempDir, Experience) {
    let folder = tempfile::tempdir().unwrap();
    let experience = Experience::open(folder.path());
    (folder, experience)
}

fn episode<'a>(problem: &'a str, after: &'a str) -> Episode<'a> {
    Episode { task: "rewrite", problem, before: "List<Item> items;", after, worked: true }
}

fn recalled(experience: &Experience, problem: &str) -> Vec<String> {
    experience.recall("rewrite", problem, 2000).into_iter().map(|data| data.text).collect()
}

#[test]
fn a_problem_recalls_its_like_in_other_code() {
    let (folder, experience) = memory();
    experience.record(Episode { worked: false, ..episode(NO_SYMBOL, "Lst items;") }).unwrap();
    experience.record(episode(NO_SYMBOL, "java.util.List<Item> items;")).unwrap();
    experience.record(episode(LOSSY, "long total;")).unwrap();

    let later = Experience::open(folder.path());
    let [worked, failed] = &recalled(&later, OTHER_NO_SYMBOL)[..] else { panic!("two are alike") };
    assert!(worked.ends_with("solved it:\n- List<Item> items;\n+ java.util.List<Item> items;"));
    assert!(failed.ends_with("did not solve it:\n- List<Item> items;\n+ Lst items;"));
    assert!(recalled(&later, "Cart.java:12: error: missing return statement").is_empty());
    assert!(later.recall("explain", NO_SYMBOL, 2000).is_empty());
}

#[test]
fn the_kind_of_exception_counts_and_its_place_does_not() {
    let (_folder, experience) = memory();
    let null = "CartTest.addsUp failed: java.lang.NullPointerException at Cart.java:7";
    experience.record(episode(null, "List<Item> items = List.of();")).unwrap();

    assert_eq!(recalled(&experience, &null.replace("Cart", "Ledger")).len(), 1);
    assert!(recalled(&experience, &null.replace("NullPointer", "Arithmetic")).is_empty());
}

#[test]
fn recall_repeats_whatever_the_order_and_number_of_recordings() {
    let [(_a, one), (_b, other)] = [memory(), memory()];
    for after in ["a", "b", "c", "d"] {
        one.record(episode(NO_SYMBOL, after)).unwrap();
    }
    for after in ["d", "c", "b", "a", "c"] {
        other.record(episode(NO_SYMBOL, after)).unwrap();
    }
    other.record(episode(OTHER_NO_SYMBOL, "a")).unwrap();

    assert_eq!(recalled(&one, NO_SYMBOL), recalled(&other, NO_SYMBOL));
    assert_eq!(other.read().unwrap().len(), 4);
}

#[test]
fn the_last_outcome_of_a_repair_stands() {
    let (_folder, experience) = memory();
    experience.record(episode(LOSSY, "long total;")).unwrap();
    experience.record(Episode { worked: false, ..episode(LOSSY, "long total;") }).unwrap();
    assert!(matches!(&recalled(&experience, LOSSY)[..], [only] if only.contains("did not solve")));
}

#[test]
fn secrets_are_markers_on_disk_and_gone_from_a_prompt() {
    let (folder, experience) = memory();
    let literal = format!("String password = \"{}\";", password());
    let problem = format!("{LOSSY}\n{literal} <REDACTED:EMAIL:0a1b2c3d>");
    let code = format!("{literal}\nmail(\"<REDACTED:EMAIL:0a1b2c3d>\");\nlong total;");
    let answer = serde_json::json!({ "code": code }).to_string();
    experience.record(episode(&problem, &answer)).unwrap();
    experience.record(episode(&problem, &answer.replace("0a1b2c3d", "99ffee00"))).unwrap();

    let disk = stored(folder.path());
    assert!(!disk.contains(&password()) && disk.contains("<REDACTED:EMAIL>"), "{disk}");
    let [text] = &recalled(&experience, &problem)[..] else { panic!("they are one repair") };
    assert!(!text.contains("REDACTED") && !text.contains("mail("), "{text}");
    assert!(text.ends_with("+ (a line that holds a secret)\n+ long total;"), "{text}");
}

#[test]
fn a_lesson_is_short_and_fits_the_budget() {
    let (_folder, experience) = memory();
    let answer = format!("{}\n", "订单 ".repeat(500)).repeat(200);
    experience.record(episode(&LOSSY.repeat(100), &answer)).unwrap();

    let [data] = &experience.recall("rewrite", &LOSSY.repeat(100), u32::MAX)[..] else { panic!() };
    assert!(data.text.chars().count() < 5000 && data.text.ends_with("(177 more lines)"));
    assert!(experience.recall("rewrite", &LOSSY.repeat(100), cost(data) - 1).is_empty());
}

#[test]
fn the_oldest_lessons_go() {
    let (_folder, experience) = memory();
    let line = |n| format!(r#"{{"task":"t","problem":"p","change":"{n}","worked":true}}"#) + "\n";
    fs::write(&experience.file, (0..MOST_KEPT).map(line).collect::<String>()).unwrap();
    experience.record(episode(LOSSY, "long total;")).unwrap();

    let lessons = experience.read().unwrap();
    assert_eq!((lessons.len(), &*lessons[0].change), (MOST_KEPT, "1"));
    assert_eq!(recalled(&experience, LOSSY).len(), 1);
}

#[test]
fn writers_with_their_own_handles_lose_nothing() {
    let (folder, experience) = memory();
    thread::scope(|scope| {
        for writer in 0..4 {
            let own = Experience::open(folder.path());
            scope.spawn(move || {
                (0..8).for_each(|n| own.record(episode(LOSSY, &format!("{writer} {n}"))).unwrap());
            });
        }
    });
    assert_eq!(experience.read().unwrap().len(), 32);
}

#[test]
fn damage_costs_only_its_lines() {
    let (_folder, experience) = memory();
    experience.record(episode(LOSSY, "long total;")).unwrap();
    let good = fs::read(&experience.file).unwrap();
    fs::write(&experience.file, [b"\xff\0", &good[..], b"{\"task\":\"rew"].concat()).unwrap();

    experience.record(episode(LOSSY, "int total = (int) sum;")).unwrap();
    assert_eq!(recalled(&experience, LOSSY).len(), 2);
}

#[test]
fn a_newer_format_is_left_alone() {
    let (_folder, experience) = memory();
    experience.record(episode(LOSSY, "long total;")).unwrap();
    let newer = fs::read_to_string(&experience.file).unwrap().replacen(":1}", ":2}", 1);
    fs::write(&experience.file, &newer).unwrap();

    assert!(experience.record(episode(LOSSY, "x")).unwrap_err().contains("a newer Burnish"));
    assert!(recalled(&experience, LOSSY).is_empty());
    assert_eq!(fs::read_to_string(&experience.file).unwrap(), newer);
}
