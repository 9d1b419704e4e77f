//! Whether a test has an assertion that can fail.

use crate::coverage::lab::anatomy::Anatomy;
use crate::java::syntax::{Kind, Node, Role};
use crate::telemetry::text::excerpt;

const LIBRARIES: [&str; 11] = [
    "Assert",
    "Assertions",
    "AssertJUnit",
    "AssertionsForClassTypes",
    "BDDAssertions",
    "BDDMockito",
    "MatcherAssert",
    "Mockito",
    "SoftAssertions",
    "TestCase",
    "Truth",
];
/// These say how to compare or to report, and check nothing.
const ASIDES: [&str; 7] =
    ["as", "describedAs", "with", "using", "ignoring", "overriding", "extracting"];
const CATCHES_FAILURES: [&str; 5] =
    ["AssertionError", "AssertionFailedError", "ComparisonFailure", "Error", "Throwable"];

/// Why none of its assertions can fail, if that is so.
pub(super) fn lack<'a>(anatomy: &Anatomy<'a>, test: Node<'a>) -> Option<String> {
    let mut settings = test.annotations().flat_map(Node::arguments).filter_map(Node::name);
    if settings.any(|it| it == "expected" || it == "expectedExceptions") {
        return None;
    }
    let (mut methods, mut next, mut excuse) = (vec![test], 0, None);
    while let Some(method) = methods.get(next).copied() {
        next += 1;
        for node in method.descendants() {
            let is_own = node.is(Kind::MethodInvocation) && node.get(Role::Object).is_none();
            let helpers =
                node.name().filter(|_| is_own).into_iter().flat_map(|it| anatomy.named(it));
            let helpers: Vec<_> = helpers.filter(|it| it.is(Kind::MethodDeclaration)).collect();
            let verdict = if helpers.is_empty() { judge(anatomy, node) } else { None };
            match verdict {
                Some(Ok(())) if !is_swallowed(node) => return None,
                Some(verdict) => {
                    let why = verdict.err().unwrap_or("a `catch` swallows its failure");
                    let code = node.text().lines().next().unwrap_or_default();
                    excuse.get_or_insert(format!("`{}` can't fail: {why}.", excerpt(code, 200)));
                }
                None => {
                    let new = helpers
                        .into_iter()
                        .filter(|it| !methods.contains(it) && !is_swallowed(node));
                    methods.extend(new.collect::<Vec<_>>());
                }
            }
        }
    }
    Some(excuse.unwrap_or_else(|| "It asserts nothing.".to_owned()))
}

/// `None` for what is no assertion, and an error for one that can't fail.
fn judge<'a>(anatomy: &Anatomy<'a>, node: Node<'a>) -> Option<Result<(), &'static str>> {
    if node.is(Kind::AssertStatement) {
        return Some(compares(anatomy, "", &[node.first_part()?]));
    }
    let name = node.of(Kind::MethodInvocation)?.name()?;
    let receiver = node.get(Role::Object);
    let receivers_type = receiver.and_then(|it| anatomy.type_of(it));
    let is_resource = |it: Node<'_>| {
        let mut around = node.ancestors().filter_map(|outer| outer.get(Role::Resources));
        around.any(|all| {
            all.parts()
                .any(|one| one.name() == Some(it.text()) && one.text().contains("mockStatic"))
        })
    };
    let is_of_library = receiver.is_none_or(|it| {
        let class = receivers_type.or_else(|| it.segments().last());
        class.is_some_and(|it| it == "InOrder" || LIBRARIES.contains(&it))
            || anatomy.origin(it).name() == Some("inOrder")
            || is_resource(it)
    });
    let starts_with = |word: &str| receiver.is_some_and(|it| it.text().starts_with(word));
    if name.starts_with("andExpect")
        || (name.starts_with("should") && (starts_with("then(") || starts_with("BDDMockito.then(")))
        || (name.starts_with("verify") && (is_of_library || starts_with("StepVerifier.")))
        || (name.starts_with("expect") && receivers_type == Some("ExpectedException"))
    {
        return Some(Ok(()));
    }
    let mut operands: Vec<Node<'_>> = node.arguments().collect();
    match name {
        _ if !is_of_library => None,
        "assertAll" | "assertSoftly" => None,
        "fail" => node
            .ancestors()
            .any(|it| matches!(it.kind(), Kind::TryStatement | Kind::IfStatement))
            .then_some(Ok(())),
        "assertThat" | "then" => {
            let chain = std::iter::successors(Some(node), |it| {
                it.parent()?.of(Kind::MethodInvocation).filter(|_| it.role() == Some(Role::Object))
            });
            let checks = chain.skip(1).filter(|it| {
                !it.name().is_some_and(|name| {
                    ASIDES
                        .iter()
                        .any(|aside| name == *aside || (aside.len() > 2 && name.starts_with(aside)))
                })
            });
            let mut checks: Vec<Node<'_>> = checks.collect();
            if checks.is_empty() && operands.len() > 1 {
                checks.extend(operands.pop().map(matcher));
            }
            let only = match checks[..] {
                [] => return Some(Err("nothing is asked of the value")),
                [only] => only.name().unwrap_or_default(),
                _ => "",
            };
            operands.extend(checks.iter().flat_map(|it| it.arguments()));
            Some(compares(anatomy, only, &operands))
        }
        _ if name.contains("Throw") || name.starts_with("assertThat") => {
            let calls = |it: Node<'a>| match it.kind() {
                Kind::MethodInvocation => !anatomy.is_answer_of_mock(it),
                Kind::MethodReference => !it.first_part().is_some_and(|it| anatomy.is_mock(it)),
                Kind::ObjectCreationExpression => {
                    !it.parent().is_some_and(|it| it.is(Kind::ThrowStatement))
                }
                kind => kind == Kind::FieldAccess,
            };
            let lambda = operands
                .iter()
                .find(|it| matches!(it.kind(), Kind::LambdaExpression | Kind::MethodReference));
            let runs_code = lambda.is_none_or(|it| it.descendants().any(calls));
            (name.starts_with("assert") || name == "expectThrows").then_some(if runs_code {
                Ok(())
            } else {
                Err("it runs none of the project's code")
            })
        }
        _ => name.starts_with("assert").then(|| compares(anatomy, name, &operands)),
    }
}

/// Hamcrest's, without `is(…)` around it.
fn matcher(outer: Node<'_>) -> Node<'_> {
    let inner = outer.arguments().next().filter(|it| {
        outer.name() == Some("is")
            && matches!(it.name(), Some("equalTo" | "notNullValue" | "sameInstance"))
    });
    inner.unwrap_or(outer)
}

fn compares<'a>(
    anatomy: &Anatomy<'a>,
    check: &str,
    operands: &[Node<'a>],
) -> Result<(), &'static str> {
    let open: Vec<Node<'a>> =
        operands.iter().copied().filter(|it| !anatomy.is_constant(*it)).collect();
    let is_answer = |it: &Node<'a>| anatomy.is_answer_of_mock(*it);
    match open[..] {
        [] => Err("it is about constants alone"),
        [only] if check.to_lowercase().contains("notnull") && anatomy.is_never_null(only) => {
            Err("what the test has just made is never null")
        }
        [one, other] if anatomy.is_itself(one, other, check.to_lowercase().contains("same")) => {
            Err("it compares a value with itself")
        }
        _ if open.iter().any(is_answer)
            && open.iter().all(|it| is_answer(it) || anatomy.is_stubbed(*it)) =>
        {
            Err("it checks a mock's own answer")
        }
        _ => Ok(()),
    }
}

fn is_swallowed(assertion: Node<'_>) -> bool {
    let tries = assertion.ancestors().filter(|it| {
        it.is(Kind::TryStatement) && it.get(Role::Body).is_some_and(|body| body.contains(assertion))
    });
    tries.flat_map(Node::parts).filter(|it| it.is(Kind::CatchClause)).any(|clause| {
        let mut caught = clause.first_part().into_iter().flat_map(Node::segments);
        let passes_on = |it: Node<'_>| {
            it.is(Kind::ThrowStatement)
                || (it.is(Kind::MethodInvocation) && it.name() == Some("fail"))
        };
        caught.any(|it| CATCHES_FAILURES.contains(&it)) && !clause.descendants().any(passes_on)
    })
}
