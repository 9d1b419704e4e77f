use crate::java::Meaning;
use crate::rules::prelude::*;
use crate::rules::shared::condition::with_wrappers;
use crate::rules::shared::jdk_calls::{arguments, called};
use crate::rules::shared::substitution::must_not_be_call;
use crate::rules::shared::swaps::around;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "any-match",
    stage: Stage::Modernize,
    title: "Ask streams with anyMatch()",
    why: "These chains find an element only to learn whether there is one. `anyMatch` and \
          `noneMatch` say so, and stop at the same element.",
    since: 10,
    also: &["sonar:S4034"],
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

/// Replaces `filter(test).findFirst().isPresent()` with `anyMatch(test)`, and its opposites with
/// `noneMatch`. `findAny` counts too.
///
/// # Why it is safe
/// Both test the same elements in the same order. `findFirst` throws if it finds `null`, so the
/// test must be one that `null` can't pass: it starts by calling a method on the element, by
/// unboxing it, or by comparing a literal with it.
///
/// # Left alone
/// Other tests; parallel streams; Java 8 and 9, whose `flatMap` goes on testing after a match; the
/// body of a lambda that would then suit another overload.
///
/// # Example
/// ```java,before
/// boolean hasBlank(List<String> all) {
///     return all.stream().filter(s -> s.isEmpty()).findFirst().isPresent();
/// }
/// ```
/// ```java,after
/// boolean hasBlank(List<String> all) {
///     return all.stream().anyMatch(s -> s.isEmpty());
/// }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let (search, question) = called(call, &["isPresent", "isEmpty"])?;
    let (filter, _) = called(search, &["findFirst", "findAny"])?;
    let ((stream, name), [test]) = (called(filter, &["filter"])?, arguments(filter)?);
    let is_safe = match cx.type_of(stream)?.class_name()?.strip_prefix("java.util.stream.")? {
        "Stream" => rejects_null(cx, test)?,
        other => matches!(other, "IntStream" | "LongStream" | "DoubleStream"),
    };
    if !is_safe || stream.segments().any(|it| it.starts_with("parallel")) {
        return None;
    }
    let (whole, is_negated) = with_wrappers(call);
    if whole != call && must_not_be_call(cx, whole) {
        return None;
    }
    let matcher =
        if is_negated == (question.text() == "isEmpty") { "anyMatch" } else { "noneMatch" };
    let mut edits = around(whole, filter, "", "");
    edits.push(Edit::replace(name.range(), matcher));
    let message =
        format!("finding an element only to ask {} is `{matcher}`", quote(question.text()));
    Some(Change::new(name.start()..call.end(), message, edits))
}

/// Whether the predicate throws or is false for `null`.
fn rejects_null<'a>(cx: &Context<'a>, test: Node<'a>) -> Option<bool> {
    if test.is(Kind::MethodReference) {
        let (object, all) = (test.get(Role::Object)?, cx.candidates(test)?);
        return Some(match cx.meaning(object) {
            Some(Meaning::Type(_)) => {
                all.is_complete && all.found.iter().all(|it| !it.method.is_static())
            }
            _ => object.is(Kind::StringLiteral) && test.name() == Some("equals"),
        });
    }
    let element = test.of(Kind::LambdaExpression)?.parameters().next()?;
    let is_element = |it: Node<'a>| cx.local(it) == Some(element);
    let body = test.get(Role::Body).filter(|it| it.kind().is_expression())?;
    if called(body, &["equals"]).is_some_and(|(it, _)| it.is(Kind::StringLiteral))
        && body.arguments().all(is_element)
    {
        return Some(true);
    }
    // The first operand of each of these is always evaluated.
    let firsts = std::iter::successors(Some(body), |it| {
        it.first_part().filter(|it| it.kind().is_expression())
    });
    let first = firsts.last().filter(|it| is_element(*it))?;
    let access = first.parent()?;
    if first.role() != Some(Role::Object) {
        return Some(matches!(access.operator()?, "<" | "<=" | ">" | ">=" | "%" | "*" | "/" | "-"));
    }
    Some(match cx.variable(access) {
        Some(Variable::Field(field)) => !field.flags.has(Flags::STATIC),
        _ => !cx.call(access)?.method.is_static(),
    })
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, overloaded, turns};

    #[test]
    fn matches_where_null_cannot_be_found() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "boolean f(List<String> all) { return \
                     «!all.stream().filter→all.stream().noneMatch»(String::isEmpty)\
                     «.findAny().isPresent()→»; \
                     }",
                ),
                turns(
                    "boolean f(List<String> all) { return \
                     all.stream().«filter→noneMatch»(s -> \
                     \"a\".equals(s))«.findFirst().isEmpty()→»; }",
                ),
                turns(
                    "boolean f(int[] all) { return \
                     Arrays.stream(all).«filter→anyMatch»(n -> n > \
                     0)«.findFirst().isPresent()→»; }",
                ),
                leaves(
                    "boolean f(List<String> all) { return all.stream().filter(s -> s == \
                     null).findFirst().isPresent() || \
                     all.stream().filter(Objects::isNull).findFirst().isPresent(); }",
                ),
                leaves(
                    "boolean f(List<String> all) { return all.parallelStream().filter(s \
                     -> s.isEmpty()).findFirst().isPresent(); }",
                ),
                leaves(&overloaded(
                    "List<String> all",
                    "!all.stream().filter(String::isEmpty).findAny().isPresent()",
                )),
                turns(
                    "boolean f(List<Integer> all) { return all.stream().«filter→anyMatch»(n -> n % 2 \
                     == 0)«.findAny().isPresent()→»; }",
                ),
            ],
        );
    }
}
