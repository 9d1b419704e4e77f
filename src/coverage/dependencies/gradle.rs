//! Adds statements to a Gradle script, in Groovy or Kotlin, and leaves the rest of it alone.

use super::lack::{Lack, Library};
use super::text::{before_space, indent_before, insert_lines, nested, newline};
use crate::finding::Snapshot;

/// How scripts open the task's block, without white space and quotes.
const TEST_BLOCKS: [&str; 8] = [
    "test",
    "tasks.test",
    "tasks.named(test)",
    "tasks.named(test,Test)",
    "tasks.named<Test>(test)",
    "tasks.withType<Test>",
    "tasks.withType<Test>()",
    "tasks.withType(Test)",
];
/// Their repositories don't serve the project's dependencies.
const FOR_TOOLS: [&str; 4] = ["buildscript", "pluginManagement", "publishing", "uploadArchives"];
const SHARE_COMPILE_ONLY: &str =
    r#"configurations["testImplementation"].extendsFrom(configurations["compileOnly"])"#;

/// `None` if the script's braces or quotes don't pair up.
pub(super) fn add(
    script: &str,
    path: &str,
    lack: &Lack,
    build_files: &Snapshot,
    has_fetched_jars: bool,
) -> Option<String> {
    let dialect = Dialect::of(script, path);
    let mut script = script.to_owned();
    let mut files = build_files.files().filter(|(path, _)| path.contains(".gradle"));
    let has_repository = has_fetched_jars
        || files.any(|(_, bytes)| names_a_repository(&String::from_utf8_lossy(bytes)));
    if !has_repository && !lack.libraries.is_empty() {
        script = with(&script, &[], "repositories", &["mavenCentral()".to_owned()])?;
    }
    if !lack.libraries.is_empty() {
        let lines: Vec<_> = lack.libraries.iter().map(|it| dialect.dependency(it)).collect();
        script = with(&script, &["dependencies"], "dependencies", &lines)?;
    }
    if lack.compile_only {
        script = appended(&script, &[SHARE_COMPILE_ONLY.replace('"', dialect.quote)], "");
    }
    if lack.platform {
        script = with(&script, &TEST_BLOCKS, dialect.test, &["useJUnitPlatform()".to_owned()])?;
    }
    Some(script)
}

struct Dialect {
    quote: &'static str,
    has_parentheses: bool,
    /// Kotlin has no names for what a script adds by `apply`.
    quotes_configurations: bool,
    test: &'static str,
}

impl Dialect {
    fn of(script: &str, path: &str) -> Self {
        let is_kotlin = path.ends_with(".kts");
        let applies = is_kotlin && (script.contains("apply(") || script.contains("apply<"));
        let prefers_double = script.matches('"').count() > script.matches('\'').count();
        Self {
            quote: if is_kotlin || prefers_double { "\"" } else { "'" },
            has_parentheses: is_kotlin
                || (script.contains("mplementation(") && !script.contains("mplementation ")),
            quotes_configurations: applies,
            test: match (is_kotlin, applies) {
                (false, _) => "test",
                (true, false) => "tasks.test",
                (true, true) => "tasks.withType<Test>",
            },
        }
    }

    fn dependency(&self, library: &Library) -> String {
        let Self { quote, .. } = self;
        let name = if library.is_only_run { "testRuntimeOnly" } else { "testImplementation" };
        let name = if self.quotes_configurations { format!("\"{name}\"") } else { name.to_owned() };
        let (open, close) = if self.has_parentheses { ("(", ")") } else { (" ", "") };
        format!("{name}{open}{quote}{library}{quote}{close}")
    }
}

/// With `lines` at the end of the last top-level block of one of `heads`, or else in a new one.
fn with(script: &str, heads: &[&str], new_head: &str, lines: &[String]) -> Option<String> {
    let blocks = blocks(script)?;
    let first_inside = |block: &Block| {
        let inside = script.get(block.open + 1..block.close)?;
        let first = block.close - inside.trim_start().len();
        indent_before(script, first).filter(|it| !it.is_empty())
    };
    let top_level = || blocks.iter().filter(|block| block.around.is_empty());
    let step = top_level().find_map(first_inside).unwrap_or("    ");
    let Some(block) = top_level().rfind(|block| heads.contains(&block.head.as_str())) else {
        return Some(appended(script, &nested(&format!("{new_head} {{"), lines, "}"), step));
    };
    let (mut edited, at) = (script.to_owned(), before_space(script, block.close));
    if indent_before(script, block.close).is_none() {
        edited.replace_range(at..block.close, newline(script));
    }
    insert_lines(&mut edited, at, lines, first_inside(block).unwrap_or(step), step);
    Some(edited)
}

fn appended(script: &str, lines: &[String], step: &str) -> String {
    let (mut edited, end) = (script.to_owned(), before_space(script, script.len()));
    let lines = [&[String::new()], lines].concat();
    let line_end = script.get(end..).and_then(|rest| rest.find(['\r', '\n']));
    insert_lines(&mut edited, line_end.map_or(script.len(), |it| end + it), &lines, "", step);
    if script.is_empty() { format!("{}\n", edited.trim_start()) } else { edited }
}

fn names_a_repository(script: &str) -> bool {
    let serves_the_project = |block: &Block| {
        block.head.ends_with("repositories")
            && !block.around.iter().any(|head| FOR_TOOLS.contains(&head.as_str()))
    };
    script.contains("repositories.")
        || blocks(script).is_none_or(|blocks| blocks.iter().any(serves_the_project))
}

struct Block {
    /// What precedes it in its statement, without white space and quotes.
    head: String,
    /// The heads of the outermost blocks around it.
    around: Vec<String>,
    open: usize,
    close: usize,
}

/// In the order in which they close.
fn blocks(script: &str) -> Option<Vec<Block>> {
    let (mut open, mut closed) = (Vec::<Block>::new(), Vec::new());
    let (mut head, mut is_new_line, mut at) = (String::new(), false, 0);
    while let Some(rest) = script.get(at..).filter(|rest| !rest.is_empty()) {
        let first = rest.chars().next()?;
        let mut length = first.len_utf8();
        if rest.starts_with("//") || (at == 0 && rest.starts_with("#!")) {
            length = rest.find(['\r', '\n']).unwrap_or(rest.len());
        } else if rest.starts_with("/*") {
            length = rest.get(2..)?.find("*/")? + 4;
        } else if first == '{' {
            let around = open.iter().take(3).map(|block| block.head.clone()).collect();
            open.push(Block { head: std::mem::take(&mut head), around, open: at, close: at });
        } else if first == '}' {
            closed.push(Block { close: at, ..open.pop()? });
            head.clear();
        } else if matches!(first, '\r' | '\n' | ';') {
            is_new_line = true;
        } else if first.is_ascii_graphic() {
            if std::mem::take(&mut is_new_line) {
                head.clear();
            }
            // Groovy's slashes quote a pattern, in which anything may stand.
            let is_pattern = first == '/' && head.ends_with(['~', '(', '=', ',']);
            if matches!(first, '"' | '\'') || is_pattern {
                length = string_length(rest)?;
            }
            head.extend(rest.get(..length)?.chars().filter(|it| !matches!(it, '"' | '\'')));
        }
        at += length;
    }
    open.is_empty().then_some(closed)
}

/// Of the string that `text` starts with, the code in its `${…}` included.
fn string_length(text: &str) -> Option<usize> {
    fn quote(text: &str) -> Option<&'static str> {
        ["\"\"\"", "'''", "\"", "'"].into_iter().find(|it| text.starts_with(it))
    }
    // What closes each string or piece of code that is open.
    let mut closers = vec![quote(text).unwrap_or("/")];
    let mut rest = text.get(closers.concat().len()..)?;
    while let Some(closer) = closers.last().copied() {
        let mut length = rest.chars().next()?.len_utf8();
        if rest.starts_with(closer) {
            length = closers.pop()?.len();
        } else if closer == "}" {
            let opened = quote(rest).or(rest.starts_with('{').then_some("}"));
            length = opened.map_or(length, str::len);
            closers.extend(opened);
        } else if closer.starts_with('"') && rest.starts_with("${") {
            length = 2;
            closers.push("}");
        } else if closer.len() == 1 && rest.starts_with('\\') {
            length += rest.chars().nth(1)?.len_utf8();
        }
        rest = rest.get(length..)?;
    }
    Some(text.len() - rest.len())
}
