//! What is particular to Maven.

pub(crate) mod extension;

use std::fs;
use std::path::Path;

pub(crate) const POM: &str = "pom.xml";
const EXTENSIONS: &str = "-Dmaven.ext.class.path=";

/// Loads `extension` besides those that `arguments` or the project in `root` name. Goes last.
pub(crate) fn extension_arguments(
    extension: &Path,
    exchange: &Path,
    root: &Path,
    arguments: &[String],
) -> [String; 2] {
    let config = fs::read_to_string(root.join(".mvn/maven.config")).unwrap_or_default();
    let given = config.split_whitespace().chain(arguments.iter().map(String::as_str));
    let own = given.rev().find_map(|argument| argument.strip_prefix(EXTENSIONS));
    let own = own.map(|path| format!("{path}:")).unwrap_or_default();
    [
        format!("{EXTENSIONS}{own}{}", extension.display()),
        format!("-Dburnish.exchange={}", exchange.display()),
    ]
}

/// Leaves the modules with these ids out of the reactor.
pub(crate) fn skipping(modules: &[String]) -> Vec<String> {
    let negated: Vec<String> = modules.iter().map(|id| format!("!{id}")).collect();
    if negated.is_empty() { Vec::new() } else { vec!["-pl".to_owned(), negated.join(",")] }
}
