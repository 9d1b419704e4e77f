use crate::rules::prelude::*;
use crate::rules::shared::appending::{appends_alike, can_chain, links, operands};
use crate::rules::shared::condition::with_wrappers;
use crate::rules::shared::jdk_calls::called;
use crate::rules::shared::operands::{is_discarded, other_operand};
use crate::rules::shared::string_identity::may_show_identity;
use crate::rules::shared::swaps::{around, line_break};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "concatenation-in-loop",
    stage: Stage::StaticAnalysis,
    title: "Build strings in loops with a StringBuilder",
    why: "Each `+=` in these loops copies all the text so far, so the time grows with the square \
          of its length. A `StringBuilder` gives the same text.",
    also: &[
        "pmd:UseStringBufferForStringAppends",
        "sonar:S1643",
        "spotbugs:SBSC_USE_STRINGBUFFER_CONCATENATION",
        "StringConcatenationInLoop",
    ],
    looks_at: &[Kind::LocalVariableDeclaration],
    check,
    ..Rule::SAFE
};

/// More calls of `toString` than this would be clutter.
const MAX_READS: usize = 2;

/// Makes a `StringBuilder` of a local string that a loop appends to.
///
/// # Why it is safe
/// The variable starts from text that is not `null`, is only ever appended to, and each piece is
/// one that `append` prints as `+` does. Where a `catch` or `finally` could see half of a
/// statement's pieces, they stay one argument.
///
/// Each read now makes a string of its own, even after no pass at all. So the string must only be
/// printed, joined or queried, or else nothing in the project may compare strings by identity. A
/// caller outside the project that applies `==` to such a result could still tell.
///
/// # Left alone
/// A variable that may start as `null`, is assigned anew, is prepended to, or is read in a loop
/// other than for its length; arrays and character sequences as pieces; a string that is returned,
/// stored or passed on, if the project has an `==` whose two sides may be strings, an identity map
/// or the like.
///
/// # Example
/// ```java,before
/// String join(List<String> names) {
///     String all = "";
///     for (String name : names) {
///         all += name + ",";
///     }
///     return all;
/// }
/// ```
/// ```java,after
/// String join(List<String> names) {
///     StringBuilder all = new StringBuilder();
///     for (String name : names) {
///         all.append(name).append(",");
///     }
///     return all.toString();
/// }
/// ```
fn check<'a>(cx: &Context<'a>, declaration: Node<'a>) -> Option<Change> {
    let [written, declarator] = declaration.exactly()?;
    let start = declarator.get(Role::Value)?;
    if !matches!(written.text(), "String" | "var")
        || !matches!(start.kind(), Kind::StringLiteral | Kind::BinaryExpression)
        || !cx.variable_type(declarator)?.is_string()
    {
        return None;
    }
    let uses = cx.references(declarator)?;
    let is_repeated = |it: Node<'a>| inside(it, declarator).any(|it| it.kind().is_loop());
    let mut writes = uses.iter().filter(|it| it.access() != Access::Read);
    if !writes.any(|it| is_repeated(*it)) {
        return None;
    }

    let class = cx.type_name("java.lang.StringBuilder", declaration);
    let mut edits = vec![Edit::replace(written.range(), class.to_string())];
    match start.text() {
        "\"\"" => edits.push(Edit::replace(start.range(), format!("new {class}()"))),
        _ => edits.extend(around(start, start, &format!("new {class}("), ")")),
    }
    let (mut reads, mut appended_until) = (0, 0);
    for &used in &uses {
        if used.access() != Access::Read {
            edits.extend(append(cx, used, declarator)?);
            appended_until = used.parent()?.end();
        } else if used.start() < appended_until {
            // This is the `s` of `s = s + …`, since `append` allows no other.
        } else if let Some(measured) = measure(cx, used) {
            edits.extend(measured);
        } else if is_repeated(used) || reads == MAX_READS || may_show_identity(cx, used) {
            return None;
        } else {
            reads += 1;
            let is_joined = other_operand(used).is_some_and(|it| it.is(Kind::StringLiteral));
            edits.extend((!is_joined).then(|| Edit::insert(used.end(), ".toString()")));
        }
    }
    let message = format!("{} is copied on each pass of a loop", quote(declarator.name()?));
    Some(Change::new(declaration.range(), message, edits).relying_on(cx.scope_of(declarator)))
}

/// The code around `node` that starts after the variable's declaration.
fn inside<'a>(node: Node<'a>, declarator: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    node.ancestors().take_while(move |it| !it.contains(declarator))
}

/// Rewrites `s += …` or `s = s + …`.
fn append<'a>(cx: &Context<'a>, target: Node<'a>, declarator: Node<'a>) -> Option<Vec<Edit>> {
    let assignment =
        target.parent()?.of(Kind::AssignmentExpression).filter(|it| is_discarded(*it))?;
    let all = operands(cx, assignment.get(Role::Right)?.bare());
    let pieces = match (assignment.operator()?, all.split_first()?) {
        ("+=", _) => &all[..],
        ("=", (first, rest)) if cx.local(*first) == Some(declarator) => rest,
        _ => return None,
    };
    let (mut first, mut last) = (*pieces.first()?, *pieces.last()?);
    if !cx.mentions().within(target.text(), first.start()..last.end()).is_empty() {
        return None;
    }
    let is_watched = inside(target, declarator).any(|it| it.is(Kind::TryStatement));
    let mut edits = Vec::new();
    if pieces.len() == 1 || (!is_watched && can_chain(cx, pieces)) {
        appends_alike(cx, first).then_some(())?;
        edits = links(pieces);
        (first, last) = (first.bare(), last.bare());
    } else if !pieces.iter().take(2).any(|it| cx.has_type(*it, Type::STRING)) {
        // Without the `s +` before them, they would be added as numbers.
        return None;
    }
    let gap = target.end()..first.start();
    let opening = format!(".append({}", line_break(cx, gap.clone()));
    edits.push(Edit::replace(gap, opening));
    edits.push(Edit::replace(last.end()..assignment.end(), ")"));
    Some(edits)
}

/// The edits, if any, that let a builder answer `length()` or `isEmpty()`.
fn measure<'a>(cx: &Context<'a>, used: Node<'a>) -> Option<Vec<Edit>> {
    let call = used.parent()?;
    let (_, name) = called(call, &["length", "isEmpty"])?;
    if name.text() == "length" || cx.level() >= 15 {
        return Some(Vec::new());
    }
    let (whole, is_negated) = with_wrappers(call);
    let test = format!("{}.length() {} 0", used.text(), if is_negated { ">" } else { "==" });
    (whole.room() < Precedence::Equality).then(|| vec![Edit::replace(whole.range(), test)])
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, turns};

    #[test]
    fn builds_the_same_text() {
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "public static void main(String[] args) { «String s = \
                     \"[\"→StringBuilder s = new StringBuilder(\"[\")»; for (int i = 0; \
                     i < 3; i++) { «s = s + i + i→s.append(i).append(i)»; «s += i + 1 + \
                     \"x\" + (i - 1)→s.append(i + 1).append(\"x\").append(i - 1)»; } \
                     System.out.print(s + \"]\"); }",
                ),
                turns(
                    "String f(List<Object> all) { «String s = \"\"→StringBuilder s = new \
                     StringBuilder()»; for (Object o : all) { if \
                     («!s.isEmpty()→s.length() > 0») «s += ','→s.append(',')»; «s += \
                     \"<\" + o→s.append(\"<\").append(o)»; } return s«→.toString()»; }",
                )
                .at_level(11),
                turns(
                    "public static void main(String[] args) { «String s = \
                     \"\"→StringBuilder s = new StringBuilder()»; try { for (int i = 1; \
                     i >= 0; i--) «s += \"a\" + 1 / i→s.append(\"a\" + 1 / i)»; } catch \
                     (ArithmeticException e) { System.out.print(s«→.toString()»); } }",
                ),
                leaves(
                    "String f(String start) { String s = start, t = \"\"; for (;;) { s \
                     += 1; t += 1; } }",
                ),
                leaves(
                    "String f(int n) { String s = null; while (n-- > 0) s += n; return \
                     s; }",
                ),
                leaves(
                    "String f(int n) { String s = \"\"; while (n-- > 0) s = n + s; \
                     return s; }",
                ),
                leaves(
                    "String f(int n) { String s = \"a\"; while (n-- > 0) s += s; return \
                     s; }",
                ),
                leaves(
                    "void f(int n) { String s = \"\"; while (n-- > 0) { s += n; \
                     System.out.print(s); } }",
                ),
                leaves(
                    "String f(char[][] all) { String s = \"\"; for (char[] one : all) s \
                     += one; return s; }",
                ),
                leaves(
                    "String f(int n) { String s = \"\"; while (n-- > 0) s += null; \
                     return s; }",
                ),
                leaves(
                    "<T> T any() { return null; } String f(int n) { String s = \"\"; \
                     while (n-- > 0) s += any(); return s; }",
                ),
                leaves(
                    "String f(int n) { String s = \"\"; try { while (n-- > 0) s = s + n \
                     + n; } finally { n++; } return s; }",
                ),
                leaves(
                    "void f(int n) { while (n-- > 0) { String s = \"\"; s += n; \
                     System.out.print(s); } }",
                ),
                leaves(
                    "boolean f(int n) { String s = \"\"; while (n-- > 0) s += n; return \
                     s == \"\"; }",
                ),
                turns(
                    "void f(Object o, int n) { «String s = \"\"→StringBuilder s = new \
                     StringBuilder()»; for (;;) «s = s +\n    o + \"=\" + \
                     n→s.append(\n    o + \"=\" + n)»; }",
                ),
                leaves(
                    "static String f(int n) { String s = \"\"; while (n-- > 0) s += n; return s; }",
                )
                .beside(
                    "User.java",
                    "class User { boolean same(Object a, CharSequence b) { return a == b; } }",
                ),
                leaves(
                    "static String f(int n) { String s = \"\"; while (n-- > 0) s += n; return s; }",
                )
                .beside(
                    "User.java",
                    "class User { java.util.IdentityHashMap<String, String> seen; }",
                ),
                turns(
                    "static String f(int n) { «String s = \"\"→StringBuilder s = new StringBuilder()»; \
                     while (n-- > 0) «s += n→s.append(n)»; return s«→.toString()»; } \
                     boolean g(Object o, Thread t) { return this == o || o == t || o == null; }",
                ),
                turns(
                    "void f(int n, String t) { «String s = \"\"→StringBuilder s = new StringBuilder()»; \
                     while (t == \"\") «s += n→s.append(n)»; System.out.print(s«→.toString()»); }",
                ),
            ],
        );
    }
}
