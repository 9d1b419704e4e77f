//! One warm compiler for all the tests of a process.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex, PoisonError};

use super::ROOT;
use crate::finding::Snapshot;
use crate::toolchain::jdk::{Jdks, Needs};

/// The newest release that rules write for. Without such a JDK, cases above 17 are skipped.
const WANTED: u16 = 21;

struct Server {
    /// It ends when its input closes, with this process.
    child: Child,
    release: u16,
}

static SERVER: LazyLock<Mutex<Server>> = LazyLock::new(|| {
    let jdks = Jdks::installed();
    let jdk =
        jdks.best_for(Needs { oldest: WANTED, newest: u16::MAX }).expect("a JDK is installed");
    let mut java = Command::new(jdk.program("java"));
    java.args([
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        &format!("{ROOT}/tests/java/CompileCases.java"),
    ]);
    let child =
        java.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    Mutex::new(Server { child, release: jdk.release })
});

/// What the tree's `main` printed, if it has one, or else the compiler's errors.
pub(crate) fn compile_and_run(level: u16, tree: &Snapshot) -> Result<String, String> {
    let mut server = SERVER.lock().unwrap_or_else(PoisonError::into_inner);
    if level > server.release {
        eprintln!("skipped compiling a case: it needs JDK {level}");
        return Ok(String::new());
    }
    let files =
        tree.files().map(|(path, bytes)| format!(" {} {}", hex::encode(path), hex::encode(bytes)));
    // Newer JDKs no longer compile for anything older.
    let request = format!("{}{}\n", level.max(8), files.collect::<String>());
    server.child.stdin.as_mut().unwrap().write_all(request.as_bytes()).unwrap();
    let mut answer = String::new();
    BufReader::new(server.child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    let (verdict, said) = answer.split_once(' ').expect("the compiler answers");
    let said = String::from_utf8(hex::decode(said.trim()).unwrap()).unwrap();
    if verdict == "ok" { Ok(said) } else { Err(said) }
}

/// By its package and its first type.
pub(crate) fn path_of(text: &str) -> String {
    let words: Vec<&str> = text
        .split(|it: char| !it.is_alphanumeric() && it != '.' && it != '_')
        .filter(|it| !it.is_empty())
        .collect();
    let after =
        |keywords: &[&str]| words.windows(2).find(|it| keywords.contains(&it[0])).map(|it| it[1]);
    let folder = after(&["package"]).map(|it| it.replace('.', "/") + "/").unwrap_or_default();
    format!(
        "{folder}{}.java",
        after(&["class", "interface", "enum", "record"]).expect("it has a type")
    )
}
