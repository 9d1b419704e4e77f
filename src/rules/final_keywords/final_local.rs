use super::constness::{has_constant_type, may_become_constant};
use super::keyword::{add_final, is_only_read, tally_final};
use crate::rules::prelude::*;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "final-local",
    stage: Stage::FinalKeywords,
    title: "Make local variables final",
    why: "These variables get their value once. With `final`, a reader need not look for a later \
          assignment, and the compiler refuses one.",
    also: &["pmd:LocalVariableCouldBeFinal", "checkstyle:FinalLocalVariable"],
    habit: Some(Habit { tally: |unit| tally_final(unit, is_place, |_| true), percent: 80 }),
    looks_at: &[Kind::LocalVariableDeclaration, Kind::EnhancedForStatement],
    check,
    ..Rule::SAFE
};

/// Adds `final` to a local variable that gets its value once: where it is declared, later on each
/// path, or from an enhanced `for`.
///
/// # Why it is safe
/// The variable is effectively final already and does not become a constant, so the compiled code
/// stays the same.
///
/// # Left alone
/// A primitive or a string with a constant value, which the compiler would then fold into its uses;
/// declarations in which one variable is assigned again; the variables of a basic `for`, resources
/// and patterns; Lombok's `val`.
///
/// # Example
/// ```java,before
/// int total(List<String> words) {
///     int total = 0;
///     for (String word : words) {
///         int length = word.length();
///         total += length;
///     }
///     return total;
/// }
/// ```
/// ```java,after
/// int total(List<String> words) {
///     int total = 0;
///     for (final String word : words) {
///         final int length = word.length();
///         total += length;
///     }
///     return total;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, declaration: Node<'a>) -> Option<Change> {
    if declaration.has_modifier("final")
        || declaration.role() == Some(Role::Init)
        || declaration.get(Role::Type)?.segments().last() == Some("val")
    {
        return None;
    }
    let each = declaration.of(Kind::EnhancedForStatement);
    let variables = declaration.all(Role::Declarator).chain(each);
    let name = variables.clone().next()?.get(Role::Name)?;
    for local in variables {
        (can_be_final(cx, local)? && !may_become_constant(cx, local)).then_some(())?;
    }
    let change = add_final(declaration, name, "is assigned only once")?;
    // Another rule that simplifies the value must see the keyword, or it might leave a constant.
    Some(if declaration.all(Role::Declarator).any(has_constant_type) {
        change
    } else {
        change.standing_apart()
    })
}

fn can_be_final<'a>(cx: &Context<'a>, local: Node<'a>) -> Option<bool> {
    let name = local.get(Role::Name).filter(|it| it.text() != "_" && local.declares_local())?;
    let is_read_only = is_only_read(cx, local, name);
    if local.get(Role::Value).is_none() {
        return Some(!is_read_only && cx.is_effectively_final(local)?);
    }
    Some(is_read_only)
}

fn is_place(node: Node<'_>) -> bool {
    node.is(Kind::VariableDeclarator) && node.declares_local()
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    /// Each `#` stands where the rule adds the keyword.
    fn case(body: &str) -> crate::rules::testing::Case {
        let code = format!(
            "public static void main(String[] args) {{ {body} }}\n\
             static void show(Object o) {{ System.out.println(o); }}"
        );
        rewrites(&code.replace('#', ""), &code.replace('#', "final "))
    }

    #[test]
    fn marks_what_is_assigned_once() {
        let cases = [
            "#int a = args.length, b = a; #var c = args; show(b + c.length);",
            "int a = args.length, b = a; b++;",
            "#int a; if (args.length > 0) a = 1; else a = 2; show(a);",
            "#int a; switch (args.length) { case 0: a = 1; break; default: a = 2; } show(a);",
            "int a; switch (args.length) { case 0: a = 1; default: a = 2; } show(a);",
            "int a; while ((a = args.length) > 0) show(a);",
            "int a; try { a = args[0].length(); } catch (Exception e) { a = 0; } show(a);",
            "switch (args.length) { case 1: int a = 1; break; default: a = 2; }",
            "for (#String a : args) show(a); for (String a : args) a = null;",
            "for (int n = args.length; n > 0; ) break;",
        ];
        let mut cases: Vec<_> = cases.map(case).into();
        cases.push(leaves("void f() { Object a = this; f(); }").considerate());
        assert_rule(&super::RULE, &cases);
    }

    #[test]
    fn makes_no_constant() {
        let cases = [
            "int a = 6; #int b = a * 7; String s = \"x\"; var t = 1L; show(s + t + b);",
            "final int a = 6; int b = a * 7, c = args.length; show(b + c);",
            "int a = Integer.MAX_VALUE; #Object b = 1; #Integer c = 2; #String d = null;",
            "int a = 0; a++; #int b = a + 1; show(b);",
            "int a = 45; char c = 'B'; show(args.length == 0 ? c : a);",
            "boolean on = true; while (on) return; show(1);",
            "class A { private int n = 1; int f() { #int old = n; n++; return old; } }",
            "class A { private int n = 1; int f() { int twice = 2 * n; return twice; } }",
        ];
        assert_rule(&super::RULE, &cases.map(case));
    }
}
