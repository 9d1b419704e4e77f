//! A patch's proof, in sentences.

use std::collections::BTreeSet;

use super::Note;
use super::markdown::one_line;
use crate::finding::Stage;
use crate::telemetry::text::count;
use crate::verify::{Grade, Validation, Verified};

const NAMED_TESTS: usize = 3;

pub(crate) fn proof_detail(verified: &Verified, validation: &Validation) -> String {
    let rescan = match verified.finding().stage {
        Stage::Scan => "A rescan no longer finds the flaw, and finds no new one. ",
        _ => "",
    };
    let ordinary = match verified.ordinary_inputs() {
        0 => String::new(),
        inputs => format!(
            "Old and new code gave the same results on {}. ",
            count(inputs, "ordinary input")
        ),
    };
    let command = one_line(&validation.command);
    let build = match validation.tests_passed {
        0 => format!("`{command}` passes on the branch, but it runs no tests."),
        passed => format!("`{command}` passes on the branch, with {}.", count(passed, "test")),
    };
    let shown = match verified.grade() {
        Grade::Identical => "The compiler's output is the same with this change as without, line numbers and local names aside.".to_owned(),
        Grade::Tested(_) if verified.finding().stage == Stage::Coverage => {
            "It adds a test class and changes nothing else, and the tests pass.".to_owned()
        }
        Grade::Tested(tests) | Grade::OnlyTested { tests, .. } => tested_by(tests),
        Grade::Compared { tests, inputs } => format!(
            "{} Old and new code also agreed on {}, which between them reach every changed line.",
            tested_by(tests),
            count(*inputs, "generated input")
        ),
        Grade::Compiled(gap) => one_line(gap),
    };
    format!("{shown} {rescan}{ordinary}{build}")
}

fn tested_by(classes: &BTreeSet<String>) -> String {
    let names =
        classes.iter().map(|class| format!("`{}`", class.rsplit('.').next().unwrap_or(class)));
    let more = classes.len().checked_sub(NAMED_TESTS).filter(|more| *more > 0);
    let names: Vec<String> =
        names.take(NAMED_TESTS).chain(more.map(|more| format!("and {more} more"))).collect();
    format!(
        "Passing tests run every changed line, and ran every deleted one (found among {}).",
        one_line(&names.join(", "))
    )
}

pub(super) fn needs(needed: &[&Note]) -> String {
    let titles = needed.iter().take(NAMED_TESTS).map(|note| format!("\"{}\"", note.title));
    let more = needed.len().checked_sub(NAMED_TESTS).filter(|more| *more > 0);
    let titles: Vec<String> = titles.chain(more.map(|more| format!("and {more} more"))).collect();
    if titles.is_empty() { String::new() } else { format!(" It builds on {}.", titles.join(", ")) }
}
