use crate::rules::prelude::*;
use crate::rules::shared::jdk_calls::called;
use crate::rules::shared::operands::is_discarded;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "string-builder",
    stage: Stage::Modernize,
    title: "Use StringBuilder for local buffers",
    why: "These buffers never leave their method, so the locking of `StringBuffer` protects \
          nothing. `StringBuilder` builds the same text.",
    also: &["sonar:S1149", "StringBufferMayBeStringBuilder"],
    looks_at: &[Kind::LocalVariableDeclaration],
    check,
    ..Rule::SAFE
};

const RETURN_THE_BUFFER: [&str; 7] =
    ["append", "appendCodePoint", "delete", "deleteCharAt", "insert", "replace", "reverse"];

const RETURN_OTHERS: [&str; 10] = [
    "charAt",
    "ensureCapacity",
    "indexOf",
    "isEmpty",
    "lastIndexOf",
    "length",
    "setCharAt",
    "setLength",
    "substring",
    "toString",
];

/// Makes a `StringBuilder` of a local `StringBuffer` that only its own method can reach.
///
/// # Why it is safe
/// The two classes have the same methods but for locking. The buffer is only the receiver of calls
/// or an operand of `+`, so no other code or thread sees it.
///
/// # Left alone
/// A buffer that is passed, returned, stored, assigned anew or captured, also as the result of
/// `append`.
///
/// # Example
/// ```java,before
/// String twice(String s) {
///     StringBuffer out = new StringBuffer(s);
///     return out.append(s).toString();
/// }
/// ```
/// ```java,after
/// String twice(String s) {
///     StringBuilder out = new StringBuilder(s);
///     return out.append(s).toString();
/// }
/// ```
fn check<'a>(cx: &Context<'a>, declaration: Node<'a>) -> Option<Change> {
    let declarator = declaration.get(Role::Declarator).filter(|it| it.next().is_none())?;
    let created =
        declarator.get(Role::Value)?.of(Kind::ObjectCreationExpression)?.get(Role::Type)?;
    let written = declaration.get(Role::Type)?;
    if created.text() != "StringBuffer"
        || !matches!(written.text(), "StringBuffer" | "var")
        || !cx.resolve(created)?.is("java.lang.StringBuffer")
        || !cx
            .references(declarator)?
            .into_iter()
            .all(|it| !it.captures(declarator) && stays_here(it))
    {
        return None;
    }
    let builder = cx.type_name("java.lang.StringBuilder", declaration).to_string();
    let names = [written, created].into_iter().filter(|it| it.text() != "var");
    let edits = names.map(|it| Edit::replace(it.range(), &builder)).collect();
    let message =
        format!("{} is locked, but no other thread can reach it", quote(declarator.name()?));
    Some(Change::new(declaration.range(), message, edits))
}

fn stays_here(buffer: Node<'_>) -> bool {
    let chain = std::iter::successors(Some(buffer), |it| {
        it.parent().filter(|it| called(*it, &RETURN_THE_BUFFER).is_some())
    });
    let end = chain.last().unwrap_or(buffer);
    is_discarded(end)
        || end
            .parent()
            .is_some_and(|it| it.operator() == Some("+") || called(it, &RETURN_OTHERS).is_some())
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn takes_buffers_that_stay_in_their_method() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { final \
                     «StringBuffer→StringBuilder» b = new \
                     «StringBuffer→StringBuilder»(); b.append(1).append('a').reverse(); \
                     b.setLength(1); System.out.print(\"\" + b); }",
                ),
                leaves(
                    "Object f() { StringBuffer b = new StringBuffer(); return \
                     b.append(1); }",
                ),
                leaves(
                    "void f(java.util.regex.Matcher m) { StringBuffer b = new \
                     StringBuffer(); m.appendTail(b); }",
                ),
                leaves(
                    "Runnable f() { StringBuffer b = new StringBuffer(); return () -> { \
                     b.append(1); }; }",
                ),
                leaves(
                    "Object f(int n) { StringBuffer b = new StringBuffer(); return \
                     switch (n) { default -> b.append(1); }; }",
                ),
                leaves(
                    "Object f() { StringBuffer b = new StringBuffer(), c = null; return \
                     b.toString(); }",
                ),
            ],
        );
    }
}
