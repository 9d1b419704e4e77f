//! Sets a folder before a model, and fits the code that it writes back into its file.

use std::collections::HashSet;
use std::fs;
use std::sync::Arc;

use super::setting;
use crate::config::Config;
use crate::finding::Patch;
use crate::java::syntax::{Node, Role};
use crate::java::{Edit, Source};
use crate::model::{Repository, Skills, Subject};
use crate::redact::added_marker;
use crate::store::class_paths::ClassPaths;
use crate::store::folder::Folder;

/// A larger one is data, not configuration.
pub(super) const LARGEST_TEXT_FILE: u64 = 1 << 20;
/// Only what the sources may use depends on it, and here nothing is rewritten by rule.
pub(super) const LEVEL_WHEN_UNKNOWN: u16 = 17;

pub(crate) fn repository_of(
    folder: &Folder,
    config: &Config,
    jars: Option<ClassPaths>,
) -> Repository {
    let (mut files, _) = folder.sources();
    let setting = setting::of_folder(folder, config, &files, jars);
    let is_small = |path: &String| {
        fs::metadata(folder.root().join(path)).is_ok_and(|it| it.len() <= LARGEST_TEXT_FILE)
    };
    let at_the_top = fs::read_dir(folder.root()).into_iter().flatten().flatten();
    let env_files = at_the_top
        .filter_map(|entry| entry.file_name().into_string().ok())
        .filter(|name| name == ".env" || name.starts_with(".env."));
    let is_wanted = |path: &String| is_text_of_interest(path);
    let others = folder.paths().flatten().filter(is_wanted).chain(env_files).filter(is_small);
    let read = |path: String| folder.read(&path).ok()?.map(|bytes| (path, Arc::from(bytes)));
    files.apply(&others.filter_map(read).collect());
    Repository::new(files, config.java.map_or(LEVEL_WHEN_UNKNOWN, |level| level.0), setting)
}

pub(super) fn is_text_of_interest(path: &str) -> bool {
    Repository::is_readable(path) || often_holds_secrets(path)
}

/// No model reads these, but their secrets are hidden wherever else they stand.
fn often_holds_secrets(path: &str) -> bool {
    let endings = [".env", ".pem", ".key", ".sh", ".bat", ".ini", ".cfg", ".tfvars", "Dockerfile"];
    endings.iter().any(|ending| path.ends_with(ending))
}

/// Fails with the cause and the remedy.
pub(crate) fn skills_of(folder: &Folder) -> Result<Skills, String> {
    let mut own = Vec::new();
    for entry in fs::read_dir(folder.root().join(Skills::FOLDER)).into_iter().flatten().flatten() {
        let (name, file) =
            (entry.file_name().to_string_lossy().into_owned(), entry.path().join("SKILL.md"));
        let Ok(real) = file.canonicalize() else { continue };
        let path = format!("{}/{name}/SKILL.md", Skills::FOLDER);
        if !real.starts_with(folder.root()) {
            return Err(format!("{path} leads out of the project.\nPut the file itself there."));
        }
        own.extend(
            folder.read(&path).map_err(|cause| cause.to_string())?.map(|bytes| (name, bytes)),
        );
    }
    own.sort();
    Skills::replaced_by(own)
}

/// `code` in the place of `subject`. Empty if that changes nothing. The error is for the model.
pub(crate) fn patch_of(source: &Source, subject: &Subject, code: &str) -> Result<Patch, String> {
    let whole = source.text().get(subject.range.clone()).unwrap_or_default();
    let old = whole.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    let start = subject.range.start + whole.find(old).unwrap_or_default();
    let new = laid_out(code, source.indent_at(start), source.newline_at(start));
    if new == old {
        return Ok(Patch::new());
    }
    if added_marker(old, &new).is_some() {
        return Err("it has a marker of a secret that was never given".to_owned());
    }
    if new.lines().any(|line| is_an_ellipsis(line) && !old.contains(line.trim())) {
        return Err("it has a comment with `...` in the place of code".to_owned());
    }
    let bytes = source.edited(&[Edit::replace(start..start + old.len(), &new)]);
    let bytes = bytes.ok_or("it has characters that the file's encoding lacks")?;
    let after = Source::parse(&bytes).map_err(|cause| {
        format!("with it at line {}, the file can't be read: {cause}", source.line_of(start))
    })?;
    if repeated_methods(&after) > repeated_methods(source) {
        return Err("it repeats a method that the class has already".to_owned());
    }
    let kept = declarations(&after, start, new.len());
    match declarations(source, start, old.len()).into_iter().find(|name| !kept.contains(name)) {
        Some(name) => Err(format!("it must declare `{name}` as before, with nothing around it")),
        None => Ok(Patch::from([(subject.path.clone(), bytes)])),
    }
}

/// Such as `// ... the rest is unchanged`, which parses and deletes the rest.
fn is_an_ellipsis(line: &str) -> bool {
    let comment = ["//", "/*"].iter().find_map(|opening| line.trim().strip_prefix(opening));
    comment.is_some_and(|text| ["...", "…"].iter().any(|dots| text.trim().starts_with(dots)))
}

/// How many have the same header as an earlier one of their class.
fn repeated_methods(source: &Source) -> usize {
    let header = |method: Node<'_>| {
        let (name, body) = (method.get(Role::Name)?, method.get(Role::Body)?);
        let words = source.text().get(name.start()..body.start())?.split_whitespace();
        Some((method.parent()?.number(), words.collect::<String>()))
    };
    let methods = source.root().descendants().filter(|node| node.kind().is_callable());
    let mut seen = HashSet::new();
    methods.filter_map(header).filter(|header| !seen.insert(header.clone())).count()
}

/// The names of the outermost classes and methods in a stretch of the file.
fn declarations(source: &Source, start: usize, length: usize) -> Vec<&str> {
    let is_within = |node: Node<'_>| start <= node.start() && node.end() <= start + length;
    let declares = |node: Node<'_>| node.kind().is_callable() || node.kind().is_type_declaration();
    let is_outermost = |node: &Node<'_>| {
        let mut outer = std::iter::successors(node.parent(), |it| it.parent());
        declares(*node) && is_within(*node) && !outer.any(|it| declares(it) && is_within(it))
    };
    source
        .root()
        .descendants()
        .filter(is_outermost)
        .filter_map(|it| Some(it.get(Role::Name)?.text()))
        .collect()
}

/// A model may or may not indent its code. A closing brace at its end shows by how much, or else
/// its first line.
fn laid_out(code: &str, indent: &str, newline: &str) -> String {
    let code = code.trim_end().trim_start_matches(['\n', '\r', '\u{feff}']);
    let last = code.lines().last().unwrap_or_default();
    let outermost = match last.trim_start().starts_with('}') {
        true => last,
        false if code.starts_with([' ', '\t']) => code,
        // As it was shown: the first line bare, and the others as in the file.
        false => indent,
    };
    let own = &outermost[..outermost.len() - outermost.trim_start_matches([' ', '\t']).len()];
    let moved = code.lines().map(|line| match line.strip_prefix(own) {
        Some(rest) if !rest.is_empty() => format!("{indent}{rest}"),
        _ => line.to_owned(),
    });
    moved.collect::<Vec<_>>().join(newline).trim_start().to_owned()
}
