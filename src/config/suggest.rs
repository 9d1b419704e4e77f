//! "Did you mean" for mistyped names.

/// The choice that `typed` most likely stands for, if any is close.
fn nearest<'a>(typed: &str, choices: &[&'a str]) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    choices
        .iter()
        .map(|choice| (strsim::jaro_winkler(&typed, choice), *choice))
        .filter(|(likeness, _)| *likeness > 0.75)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, choice)| choice)
}

/// A sentence that offers the nearest choice, or else all of them.
pub(crate) fn did_you_mean(typed: &str, choices: &[&str]) -> String {
    match nearest(typed, choices) {
        Some(choice) => format!("Did you mean `{choice}`?"),
        None => format!("Choose from `{}`.", choices.join("`, `")),
    }
}

/// Rewrites serde's "unknown field `a`, expected one of `b`, `c`", the only place where it
/// tells the names that a type accepts.
pub(super) fn explain_serde(message: &str) -> String {
    let kinds = [("unknown field `", "key"), ("unknown variant `", "value")];
    kinds
        .iter()
        .find_map(|(prefix, kind)| {
            let (typed, expected) = message.strip_prefix(prefix)?.rsplit_once("`, expected ")?;
            let choices: Vec<&str> = expected.split('`').skip(1).step_by(2).collect();
            Some(format!("unknown {kind} `{typed}`. {}", did_you_mean(typed, &choices)))
        })
        .unwrap_or_else(|| message.trim_end().to_owned())
}
