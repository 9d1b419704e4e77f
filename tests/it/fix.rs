//! `burnish fix`: what it writes, and all that it must not disturb.

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use tempfile::tempdir;

use crate::support::command::{Ran, burnish, write};

const BEFORE: &str = "package demo;\n\nimport java.util.List;\nimport java.util.zip.Adler32;\n\n\
    /** TEXT */\nclass Greeting {\n    List<String> words = List.of(\"TEXT\");\n    \
    boolean none = \"TEXT\".length() == 0; // TEXT\n}\n";

fn after() -> String {
    BEFORE.replace("import java.util.zip.Adler32;\n", "").replace("length() == 0", "isEmpty()")
}

fn fix(folder: &Path, arguments: &[&str]) -> Ran {
    Ran::of(burnish().current_dir(folder).env("PATH", "").arg("fix").args(arguments))
}

/// The same class as people save it, by the name of the form.
fn forms(code: &str) -> Vec<(&'static str, Vec<u8>)> {
    let saved = |encoding: &'static Encoding, text| {
        encoding.encode(&code.replace("TEXT", text)).0.into_owned()
    };
    let utf16 = format!("\u{feff}{}", code.replace("TEXT", "Olá 😀"));
    vec![
        ("utf-8", saved(UTF_8, "Olá 你好 😀")),
        ("utf-8-bom", format!("\u{feff}{code}").into()),
        ("utf-16le", utf16.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("utf-16be", utf16.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("latin-1", saved(WINDOWS_1252, "Ação élève")),
        ("latin-1-before-escape", saved(WINDOWS_1252, "é\\\"")),
        ("windows-1252", saved(WINDOWS_1252, "“prix” 5 €")),
        ("windows-1251", saved(WINDOWS_1251, "Заказ")),
        ("euc-kr", saved(EUC_KR, "주문")),
        ("gbk", saved(GBK, "订单服务")),
        // The last byte of each of these three is that of a backslash.
        ("gbk-backslash", saved(GBK, "錦")),
        ("shift-jis", saved(SHIFT_JIS, "表")),
        ("big5", saved(BIG5, "成功")),
        ("escapes", code.replace("TEXT", "\\u00e9\\uuD83D\\uDE00\\\\u0041\\u0000").into()),
        ("escaped-keyword", code.replace("import", "\\u0069mport").into()),
        ("crlf", code.replace('\n', "\r\n").into()),
        ("cr", code.replace('\n', "\r").into()),
        ("mixed-line-ends", code.replace("*/\n", "*/\r\n").replace("List;\n", "List;\r").into()),
        ("tabs", code.replace("    ", "\t").into()),
        ("no-final-newline", code.trim_end().into()),
        ("nul", code.replace("TEXT", "a\0b").into()),
        ("ctrl-z", format!("{code}\u{1a}").into()),
    ]
}

fn write_forms(project: &Path) {
    for (name, bytes) in forms(BEFORE) {
        write(project, &format!("{name}/Greeting.java"), bytes);
    }
}

#[track_caller]
fn assert_forms(project: &Path, code: &str) {
    for (name, bytes) in forms(code) {
        let found = fs::read(project.join(name).join("Greeting.java")).expect("it is still there");
        assert!(found == bytes, "{name}: {}", found.escape_ascii());
    }
}

#[test]
fn every_other_byte_stays_however_the_file_was_saved() {
    let project = tempdir().unwrap();
    write_forms(project.path());
    assert_eq!(fix(project.path(), &[]).exits(0).stderr, "");
    assert_forms(project.path(), &after());
}

#[test]
fn the_diff_writes_nothing_and_applies_with_git() {
    let project = tempdir().unwrap();
    write_forms(project.path());
    let odd = "with space/line\nbreak \"é\".java";
    write(project.path(), odd, BEFORE);
    let diff = burnish().args(["fix", "--diff"]).arg(project.path()).output().unwrap();
    assert!(diff.status.success());
    assert_forms(project.path(), BEFORE);

    write(project.path(), "fix.patch", diff.stdout);
    Ran::of(Command::new("git").current_dir(project.path()).args(["apply", "fix.patch"])).exits(0);
    assert_forms(project.path(), &after());
    assert_eq!(fs::read_to_string(project.path().join(odd)).unwrap(), after());
}

#[test]
fn keeps_the_mode_and_touches_only_what_was_named() {
    let project = tempdir().unwrap();
    write(project.path(), "A.java", BEFORE);
    write(project.path(), "B.java", BEFORE);
    let file = project.path().join("A.java");
    fs::set_permissions(&file, Permissions::from_mode(0o754)).unwrap();

    let document = fix(project.path(), &["A.java", "--json"]).exits(0).json();
    assert_eq!(document["findings"][0]["status"], "accepted");
    assert_eq!(fs::read_to_string(&file).unwrap(), after());
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o754);
    assert_eq!(fs::read_to_string(project.path().join("B.java")).unwrap(), BEFORE);
    assert_eq!(fs::read_dir(project.path()).unwrap().count(), 2);
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).expect("the folder exists").flatten().map(|entry| entry.path())
}

/// Each case is a program that a careless rewrite breaks. `INDEX.tsv` says how. Returns the cases
/// that print something else after `fix`, each with the rules that say they changed behaviour.
fn fix_and_run_the_traps(flags: &[&str]) -> Vec<(String, BTreeSet<String>)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let cases = entries(&root.join("tests/cases/refactor")).filter(|case| case.is_dir());
    let scratch = tempdir().expect("a temporary folder is made");
    let read = |file: PathBuf| fs::read_to_string(file).unwrap_or_default();
    let mut java = Command::new("java");
    java.args(["-XX:TieredStopAtLevel=1", "-Dmain=trap.Main"]);
    java.arg(root.join("tests/java/CompileEach.java"));

    let name_of = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let mut fixed = Vec::new();
    for case in cases {
        let name = name_of(&case);
        let project = scratch.path().join(&name);
        for file in entries(&case).filter(|file| file.extension().is_some_and(|end| end == "java"))
        {
            write(&project, &format!("trap/{}", name_of(&file)), read(file));
        }
        let everything = [&["--profile", "full", "--java", "17"], flags].concat();
        let document = fix(&project, &[&everything[..], &["--json"]].concat()).exits(0).json();
        assert_eq!(fix(&project, &everything).stdout, "Nothing to change.\n", "{name}");

        let text: String = entries(&project.join("trap")).map(read).collect();
        for line in read(case.join("gone.txt")).lines().chain(["Adler32"]) {
            assert!(!text.contains(line), "{name} still has {line}");
        }
        for line in read(case.join("keep.txt")).lines() {
            assert!(text.contains(line), "{name} lost {line}");
        }
        let findings = document["findings"].as_array().into_iter().flatten();
        let changing = findings.filter(|finding| finding["changes_behaviour"] == true);
        let rules = changing.filter_map(|finding| finding["rule"].as_str()).map(str::to_owned);
        java.arg("17").arg(&project);
        fixed.push((name, rules.collect(), project.join("output.txt"), case.join("expected.txt")));
    }

    Ran::of(&mut java).exits(0);
    assert!(fixed.iter().all(|(_, _, printed, expected)| printed.exists() && expected.exists()));
    fixed.retain(|(_, _, printed, expected)| read(printed.clone()) != read(expected.clone()));
    fixed.sort();
    fixed.into_iter().map(|(name, rules, ..)| (name, rules)).collect()
}

#[test]
fn programs_with_traps_print_what_they_did_before() {
    assert_eq!(fix_and_run_the_traps(&[]), []);
}

#[test]
fn behaviour_changes_fall_into_no_trap_either() {
    assert_eq!(fix_and_run_the_traps(&["--behaviour-changes"]), []);
}
