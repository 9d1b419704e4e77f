//! Words for the reviewer, when the model expected one result and the code gave another.

use std::sync::LazyLock;

use regex::Regex;

use super::gap::Gap;
use crate::telemetry::text::shorten;

pub(super) const OPENING: &str = "Possible bug: ";

/// As JUnit, TestNG, Hamcrest and AssertJ put it. Each has what was expected and what came.
static FORMS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    let forms = [
        r"(?s)expected: ?<(.*)> but was: ?<(.*)>",
        r"(?s)expected \[(.*)\] but found \[(.*)\]",
        r"(?s)Expected: (?:is )?<?(.*?)>?\s+but: was <?(.*?)>?\s*$",
        r"(?s)expected: (.*?)\s+but was: (.*?)\s*$",
        r"(?i)expected (\S+) to be thrown, but (nothing) was thrown",
    ];
    forms.into_iter().filter_map(|form| Regex::new(form).ok()).collect()
});

/// `message` is the lab's: maybe a line of the test between backticks, and then the failure.
pub(super) fn of(message: &str, gap: &Gap) -> String {
    let (place, failure) = message.split_once("`: ").unwrap_or(("", message));
    let line = place.split_once('`').map(|(_, line)| line);
    let called = |name: &&String| line.is_some_and(|it| it.contains(&format!("{name}(")));
    let only = gap.entries.first().filter(|_| gap.entries.len() == 1);
    let name = gap.entries.iter().find(called).or(only).unwrap_or(&gap.subject.name);
    let said = match expectation(failure) {
        Some((expected, found)) => format!(
            "the model expected `{}` of `{name}`, and the code gives `{}`",
            shorten(expected, 80),
            shorten(found, 80)
        ),
        None => format!("the model expected otherwise of `{name}`: {}", shorten(failure, 160)),
    };
    let line = line.map(|line| format!(", in `{}`", shorten(line, 120))).unwrap_or_default();
    format!("{OPENING}{}{line}.", said.trim_end_matches('.'))
}

fn expectation(failure: &str) -> Option<(&str, &str)> {
    let found = FORMS.iter().find_map(|form| form.captures(failure))?;
    Some((found.get(1)?.as_str(), found.get(2)?.as_str()))
        .filter(|it| !it.0.is_empty() && !it.1.is_empty())
}

#[cfg(test)]
mod tests {
    use super::expectation;

    #[test]
    fn reads_each_librarys_wording() {
        for failure in [
            "sums ==> expected: <3> but was: <4>",
            "expected:<3> but was:<4>",
            "expected [3] but found [4]",
            "Expected: is <3> but: was <4>",
            "expected: 3 but was: 4",
        ] {
            assert_eq!(expectation(failure), Some(("3", "4")), "{failure}");
        }
        let unthrown = "Expected a.Oops to be thrown, but nothing was thrown.";
        assert_eq!(expectation(unthrown), Some(("a.Oops", "nothing")));
        assert_eq!(expectation("Wanted but not invoked: store.save()"), None);
    }
}
