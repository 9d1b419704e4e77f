//! Finds out from Maven's output why a build failed.

use crate::telemetry::text::shorten;

const EXCERPT_LINES: usize = 12;
const LINE_LENGTH: usize = 400;

pub(super) fn maven_started(log: &str) -> bool {
    log.lines().any(|line| line.starts_with("[INFO]") || line.starts_with("[ERROR]"))
}

pub(crate) fn missed_a_dependency(log: &str) -> bool {
    errors(log).any(|line| {
        ["Could not resolve", "could not be resolved", "Non-resolvable", "not been packaged yet"]
            .iter()
            .any(|sign| line.contains(sign))
    })
}

pub(crate) fn failed_to_compile(log: &str) -> bool {
    errors(log).any(|line| line.contains("Compilation failure") || line.contains("error compiling"))
}

/// The cause, in one line.
pub(crate) fn reason(log: &str) -> String {
    let compiler = errors(log).find(|line| line.contains(".java:["));
    let goal = || errors(log).find(|line| line.starts_with("Failed to execute goal"));
    let line = compiler.or_else(goal).or_else(|| errors(log).next()).or_else(|| said(log).last());
    shorten(line.unwrap_or("it printed nothing").trim_end_matches(" -> [Help 1]"), LINE_LENGTH)
}

/// The lines that matter most, indented.
pub(crate) fn excerpt(log: &str) -> String {
    let mut lines: Vec<&str> = errors(log).take(EXCERPT_LINES).collect();
    if lines.is_empty() {
        lines = said(log).collect();
        lines.drain(..lines.len().saturating_sub(EXCERPT_LINES));
    }
    lines
        .iter()
        .map(|line| format!("  {}", shorten(line, LINE_LENGTH)))
        .collect::<Vec<_>>()
        .join("\n")
}

/// What to do about a build that fails without any patch.
pub(crate) fn remedy(log: &str) -> &'static str {
    let wrong_jdk = [
        "release version",
        "invalid target release",
        "invalid source release",
        "is no longer supported",
        "class file version",
        "JAVA_HOME",
        "No compiler is provided",
    ];
    if wrong_jdk.iter().any(|sign| excerpt(log).contains(sign)) {
        "Point JAVA_HOME at a JDK that suits the project (in a workflow, with \
         `actions/setup-java`), then run again."
    } else if missed_a_dependency(log) {
        "Check the network and Maven's settings.xml. The build sees only the variables that \
         --pass-env (the Action's `pass-env`) names."
    } else {
        "Repair the build, then run again. Arguments that it needs go in `build.arguments` in \
         burnish.toml, and variables in --pass-env (the Action's `pass-env`)."
    }
}

fn errors(log: &str) -> impl Iterator<Item = &str> {
    let lines = log.lines().filter_map(|line| line.strip_prefix("[ERROR]")).map(str::trim);
    lines
        .take_while(|line| !line.starts_with("To see the full stack trace"))
        .filter(|line| !line.is_empty() && !line.starts_with("-> [Help"))
}

fn said(log: &str) -> impl Iterator<Item = &str> {
    log.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("Picked up "))
}
