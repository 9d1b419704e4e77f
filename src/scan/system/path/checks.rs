//! The tests by which code keeps a path inside a folder.

use std::ops::Range;

use super::{CONVERSIONS, makes_path, regions};
use crate::java::File;
use crate::java::syntax::{Kind, Node, Role};
use crate::scan::system::values::{self, calls, text_of};

const CONTAINED: &str = "The path is normalised and compared with its folder.";
const NO_DOTS: &str = "A name with `..` is refused.";
pub(super) const NORMALISERS: [&str; 4] =
    ["normalize", "toRealPath", "getCanonicalPath", "getCanonicalFile"];

pub(super) struct Check<'a> {
    pub test: Node<'a>,
    pub reason: &'static str,
    /// The test is a call to a method of the project.
    pub is_helper: bool,
    examined: Vec<Node<'a>>,
    /// The code that only runs if the test has passed.
    passed: Vec<Range<usize>>,
}

impl Check<'_> {
    pub(super) fn covers(&self, node: Node<'_>) -> bool {
        self.passed.iter().any(|it| it.contains(&node.start()))
            || self.is_helper
                && !self.passed.is_empty()
                && node != self.test
                && node.contains(self.test)
    }

    pub(super) fn examines(&self, input: Node<'_>) -> bool {
        self.examined.iter().any(|it| is_part(input, *it))
    }
}

/// Whether `input` is `whole`, or what a getter of `whole` gives.
fn is_part(input: Node<'_>, whole: Node<'_>) -> bool {
    let owner = input.get(Role::Object).filter(|_| input.arguments().next().is_none());
    input.is_written_as(whole) || owner.is_some_and(|it| it.is_written_as(whole))
}

/// The parameters, fields and results that a path or its text is put together from.
pub(super) fn inputs<'a>(file: &File<'a>, path: Node<'a>) -> Vec<Node<'a>> {
    let (mut open, mut seen, mut all) = (vec![path], Vec::new(), Vec::<Node<'a>>::new());
    while let Some(next) = open.pop().map(Node::bare) {
        let keeps_text = [
            "getParent",
            "getParentFile",
            "trim",
            "replace",
            "substring",
            "concat",
            "format",
            "cleanPath",
        ];
        let is_class = || matches!(file.meaning(next), Some(crate::java::Meaning::Type(_)));
        if next.kind().is_literal()
            || next.text().ends_with("File.separator")
            || is_class()
            || file.is_constant(next) == Some(true)
        {
            continue;
        }
        if let Some(local) = file.local(next).filter(|it| values::is_variable(*it)) {
            if !seen.contains(&local) {
                seen.push(local);
                open.extend(values::given(file, local));
            }
        } else if matches!(next.kind(), Kind::BinaryExpression | Kind::AssignmentExpression) {
            open.extend(next.parts());
        } else if makes_path(file, next) || calls(next, &CONVERSIONS) || calls(next, &keeps_text) {
            open.extend(next.get(Role::Object).into_iter().chain(next.arguments()));
        } else if !all.iter().any(|it| it.is_written_as(next)) {
            all.push(next);
        }
    }
    all
}

/// The checks in `member`. A method of the project counts if it is given one of `wanted`.
pub(super) fn within<'a>(file: &File<'a>, member: Node<'a>, wanted: &[Node<'a>]) -> Vec<Check<'a>> {
    let all = member.descendants().filter(|it| it.is(Kind::MethodInvocation));
    all.filter_map(|call| direct(file, call).or_else(|| by_helper(file, call, wanted))).collect()
}

fn direct<'a>(file: &File<'a>, call: Node<'a>) -> Option<Check<'a>> {
    if !calls(call, &["startsWith", "equals", "contains", "indexOf"]) {
        return None;
    }
    let (subject, other) = (call.get(Role::Object)?, call.arguments().next()?);
    let text = text_of(file, other);
    let is_dots = text.as_ref().is_some_and(|it| it.trim_matches(['/', '\\']) == "..");
    let has = |names: &[&str]| values::makings(file, subject).iter().any(|it| calls(*it, names));
    let (reason, passed) = match call.name()? {
        "contains" if is_dots => (NO_DOTS, regions::where_it_is(file, call, false)),
        "indexOf" if is_dots => {
            let comparison = call.parent()?;
            let is_absent = matches!(comparison.operator()?, "==" | "<");
            (NO_DOTS, regions::where_it_is(file, comparison, is_absent))
        }
        "startsWith" if has(&NORMALISERS) && text.as_deref() != Some("/") => {
            (CONTAINED, regions::where_it_is(file, call, !is_dots))
        }
        "equals" if has(&NORMALISERS) && has(&["getParent", "getParentFile"]) => {
            (CONTAINED, regions::where_it_is(file, call, true))
        }
        _ => return None,
    };
    Some(Check { test: call, reason, is_helper: false, examined: inputs(file, subject), passed })
}

fn by_helper<'a>(file: &File<'a>, call: Node<'a>, wanted: &[Node<'a>]) -> Option<Check<'a>> {
    let (home, method) = file.locate(file.call(call)?.method.origin)?;
    if !["startsWith", "\"..", "getParent"].iter().any(|it| method.text().contains(it)) {
        return None;
    }
    let is_test = method.get(Role::Type)?.text() == "boolean";
    let (reason, places) = file.visit(home, |there| {
        let tests = method.descendants().filter_map(|it| direct(there, it));
        let end = method.get(Role::Body)?.last_part()?;
        let check = tests.into_iter().find(|it| {
            is_test
                || it.passed.iter().any(|range| range.end >= end.end() || returns_in(method, range))
        })?;
        let is_examined = |parameter: Node<'a>| {
            let mut names = check.examined.iter().flat_map(|it| it.descendants());
            names.any(|it| there.local(it) == Some(parameter))
        };
        Some((check.reason, method.parameters().map(is_examined).collect::<Vec<_>>()))
    })?;
    let given = call.arguments().zip(places).filter(|(_, is_examined)| *is_examined);
    let mut examined: Vec<Node<'a>> = given.flat_map(|(it, _)| inputs(file, it)).collect();
    examined.extend(wanted.iter().filter(|it| **it == call));
    let passed = if is_test {
        [true, false].into_iter().flat_map(|it| regions::where_it_is(file, call, it)).collect()
    } else {
        regions::after(file, call.ancestors().find(|it| it.kind().is_statement())?)
            .into_iter()
            .collect()
    };
    Some(Check { test: call, reason, is_helper: true, examined, passed })
}

fn returns_in(method: Node<'_>, range: &Range<usize>) -> bool {
    method.descendants().any(|it| it.is(Kind::ReturnStatement) && range.contains(&it.start()))
}

pub(super) fn is_logging(node: Node<'_>) -> bool {
    calls(node, &["trace", "debug", "info", "warn", "warning", "error", "fine", "log", "println"])
}
