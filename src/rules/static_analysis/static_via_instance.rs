use crate::rules::prelude::*;
use crate::rules::shared::jdk_calls::{called, names_class};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "static-via-instance",
    stage: Stage::StaticAnalysis,
    title: "Call static methods on their class",
    why: "These calls look as if they depended on the object, but the methods are static. Naming \
          the class calls the same method.",
    also: &[
        "sonar:S2209",
        "static-access",
        "AccessStaticViaInstance",
        "StaticQualifiedUsingExpression",
    ],
    looks_at: &[Kind::MethodInvocation],
    check,
    ..Rule::SAFE
};

/// Replaces the receiver of a static method with its class, where that receiver is a local
/// variable, `this` or `Thread.currentThread()`.
///
/// # Why it is safe
/// A static call goes by the declared type of its receiver and ignores the value, and evaluating
/// these receivers does nothing.
///
/// # Left alone
/// Other receivers; calls in a lambda or a local class, which would capture less; classes that have
/// no simple name there.
///
/// # Example
/// ```java,before
/// void pause() throws Exception { Thread.currentThread().sleep(10); }
/// ```
/// ```java,after
/// void pause() throws Exception { Thread.sleep(10); }
/// ```
fn check<'a>(cx: &Context<'a>, call: Node<'a>) -> Option<Change> {
    let (receiver, name) = (call.get(Role::Object)?, call.name()?);
    let is_idle = match receiver.kind() {
        Kind::Identifier => {
            !receiver.text().starts_with(char::is_uppercase) && cx.local(receiver).is_some()
        }
        Kind::This => true,
        _ => called(receiver, &["currentThread"])
            .is_some_and(|(it, _)| names_class(cx, it, "java.lang.Thread")),
    };
    let found = is_idle.then(|| cx.type_of(receiver))??;
    let ancestry = cx.ancestry(found.class_name()?)?;
    ancestry.classes.iter().flat_map(|it| it.methods_named(name)).find(|it| it.is_static())?;
    let member = call.outermost_member()?;
    if !cx.call(call)?.method.is_static()
        || call.ancestors().take_while(|it| *it != member).any(|it| it.kind().runs_later())
    {
        return None;
    }
    // Only a name that the file already has is surely accessible.
    let simple = cx.mentions().in_code(found.class_name()?.rsplit('.').next()?).first()?.text();
    if cx.type_named(simple, call)?.class_name() != found.class_name()
        || cx.variable_named(simple, call)?.is_some()
    {
        return None;
    }
    let message = format!("{} is static, and ignores {}", quote(name), quote(receiver.text()));
    Some(Change::replacing(receiver, simple, message))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn names_the_declared_class() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "static class A { static int n() { return 1; } } static class B extends A { \
                     static int n() { return 2; } } public static void main(String[] args) { A a \
                     = new B(); System.out.print(«a→A».n()); }",
                ),
                turns(
                    "static void g() {} void f(Integer n) { «this→Subject».g(); \
                     «n→Integer».toString(1); n.toString(); }",
                ),
                leaves(
                    "static void g() {} Subject next() { return this; } void f(Subject s) { \
                     next().g(); Runnable r = () -> s.g(); }",
                ),
                leaves("void f(Integer n, String Integer) { n.parseInt(Integer); }"),
            ],
        );
    }
}
