//! Finds formatter plugins in Gradle's scripts, without running them.

use super::{BuildFile, Invocation, Plugin};
use crate::config::FormatTool;

pub(super) fn invocation(
    root: &str,
    files: &[BuildFile<'_>],
    plugins: &[&Plugin],
    is_chosen: bool,
) -> Vec<Invocation> {
    let scripts = files.iter().filter(|(path, _)| path.contains(".gradle"));
    let scripts: Vec<String> = scripts.map(|(_, text)| squeezed(text)).collect();
    let is_used = |plugin: &&&Plugin| {
        !plugin.tasks.is_empty() && (is_chosen || scripts.iter().any(|it| names(it, plugin)))
    };
    let used: Vec<&&Plugin> = plugins.iter().filter(is_used).collect();
    let invocation = Invocation {
        root: root.to_owned(),
        names: used.iter().map(|plugin| plugin.name).collect(),
        goals: used.iter().flat_map(|plugin| plugin.tasks).map(|it| (*it).to_owned()).collect(),
        modules: Vec::new(),
    };
    if used.is_empty() { Vec::new() } else { vec![invocation] }
}

pub(super) fn unratcheted(script: &str) -> String {
    let is_ratchet = |line: &str| {
        line.trim_start().starts_with("ratchetFrom") && !line.contains(['{', '}', ';'])
    };
    script.split_inclusive('\n').filter(|line| !is_ratchet(line)).collect()
}

fn names(script: &str, plugin: &Plugin) -> bool {
    if plugin.tool == FormatTool::Spotless {
        let starts = ["spotless{", "SpotlessExtension>{", "SpotlessExtension>(){"];
        let mut blocks = starts.iter().flat_map(|start| script.split(start).skip(1));
        return script.contains("spotless.java{") || blocks.any(has_java_block);
    }
    // The group alone: with an artifact after it, it may be the Checkstyle rules.
    let is_quoted = |id| script.contains(&format!("'{id}'"));
    plugin.groups.iter().any(is_quoted) || script.contains("plugins.spring.javaformat")
}

/// Of the block that `rest` is the inside of.
fn has_java_block(rest: &str) -> bool {
    let mut depth = 0_usize;
    for (at, brace) in rest.match_indices(['{', '}']) {
        match brace {
            "{" if rest[..at].ends_with("java") => return true,
            "{" => depth += 1,
            _ if depth == 0 => break,
            _ => depth -= 1,
        }
    }
    false
}

/// Without white space and comment lines, and with one kind of quote.
fn squeezed(script: &str) -> String {
    let lines = script.lines().filter(|line| !line.trim_start().starts_with("//"));
    lines.flat_map(str::split_whitespace).collect::<String>().replace('"', "'")
}
