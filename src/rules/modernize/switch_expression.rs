use crate::rules::prelude::*;
use crate::rules::shared::columns::{fits, rest_of_line};
use crate::rules::shared::indentation::{is_one_line, starts_line};
use crate::rules::shared::statements::statement_before;
use crate::rules::shared::switch_arms::{Arm, arms};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "switch-expression",
    stage: Stage::Modernize,
    title: "Use switch expressions",
    why: "Every case here only picks a value. As an expression the switch says so, and the \
          compiler checks that no case is without one. No case fell through, and each value is \
          converted as it was.",
    since: 14,
    also: &["EnhancedSwitchMigration"],
    looks_at: &[Kind::SwitchStatement],
    check,
    ..Rule::SAFE
};

/// Turns a switch whose cases all return a value, or all assign one variable, into an expression.
///
/// # Why it is safe
/// The expression stands where it is returned or assigned, so each value is converted to that
/// type on its own, with no promotion between the cases. It always has a `default`: the switch's
/// own, the `return` or `throw` that follows it, or the constant that the variable starts with.
///
/// # Left alone
/// Cases that fall through, share a variable or jump elsewhere; a `case` that shares its code
/// with `default`; patterns; switches with nothing to serve as `default`, even over all of an
/// enum's constants; switches in which most cases do more than pick a value; comments that would
/// have no place.
///
/// # Example
/// ```java,before
/// void show(int day) {
///     String kind;
///     switch (day) {
///         case 6:
///         case 7:
///             kind = "weekend";
///             break;
///         default:
///             kind = "weekday";
///     }
///     System.out.println(kind);
/// }
/// ```
/// ```java,after
/// void show(int day) {
///     String kind = switch (day) {
///         case 6, 7 -> "weekend";
///         default -> "weekday";
///     };
///     System.out.println(kind);
/// }
/// ```
fn check<'a>(cx: &Context<'a>, switch: Node<'a>) -> Option<Change> {
    // In `switch (a) { };` a stray semicolon follows.
    if switch.parent()?.start() == switch.start() && switch.parent()?.is(Kind::Block) {
        return None;
    }
    let arms = arms(cx, switch)?;
    let mut results = Vec::new();
    for arm in &arms {
        let (last, before) = arm.statements.split_last()?;
        if before.iter().any(|it| !can_stand_in_expression(*it)) {
            return None;
        }
        results.push(if last.is(Kind::ThrowStatement) { None } else { Some(Outcome::of(*last)?) });
    }
    let values: Vec<Outcome<'a>> = results.iter().flatten().copied().collect();
    let busy = arms.iter().filter(|arm| arm.statements.len() > 1).count();
    if busy * 2 > arms.len() {
        return None;
    }

    let has_default = arms.iter().any(Arm::is_default);
    let (mut edits, fallback) = match values.first()?.target {
        None => returned(cx, switch, &values, has_default)?,
        Some(target) => assigned(cx, switch, target, &values, has_default)?,
    };
    for (arm, result) in arms.iter().zip(results) {
        let last = *arm.statements.last()?;
        let start = result.map_or(last.start(), |it| it.value.start());
        if arm.statements.len() == 1 {
            edits.extend(arm.as_line(cx, start)?);
        } else if result.is_some_and(|it| looks_like_arguments(it.value)) {
            return None;
        } else {
            edits.extend(arm.as_block(cx)?);
            edits.extend(result.map(|_| Edit::replace(last.start()..start, "yield ")));
        }
    }
    let (source, brace) = (cx.source(), switch.end() - 1);
    if let Some(fallback) = fallback {
        let (indent, line) = (source.indent_at(arms.last()?.start()), source.line_at(brace).start);
        let text = format!("{indent}default -> {fallback};");
        if !starts_line(source, brace) || !fits(source, line..switch.end(), &text) {
            return None;
        }
        let closing = [&text, source.newline_at(line - 1), source.indent_at(brace), "};"].concat();
        edits.push(Edit::replace(line..switch.end(), closing));
    } else if arms.len() > 1 {
        edits.push(Edit::replace(brace..switch.end(), "};"));
    } else {
        return None;
    }
    let subject = switch.get(Role::Condition)?;
    let message = format!("the switch on {} only picks a value", quote(subject.bare().text()));
    Some(Change::new(switch.start()..subject.end(), message, edits))
}

/// How an arm ends: with `return value;` or with `target = value;`.
#[derive(Clone, Copy)]
struct Outcome<'a> {
    target: Option<Node<'a>>,
    value: Node<'a>,
}

impl<'a> Outcome<'a> {
    fn of(statement: Node<'a>) -> Option<Self> {
        let inner = statement.first_part()?;
        match statement.kind() {
            Kind::ReturnStatement => Some(Self { target: None, value: inner }),
            Kind::ExpressionStatement if inner.operator() == Some("=") => {
                Some(Self { target: Some(inner.get(Role::Left)?), value: inner.get(Role::Right)? })
            }
            _ => None,
        }
    }
}

/// `javac` takes `yield (Map<List<A>, B>) value;` for the call of a method.
fn looks_like_arguments(value: Node<'_>) -> bool {
    value.text().starts_with('(') && value.text().contains(',')
}

/// No jump may leave a switch expression. Some compilers also mistranslate a `try` inside one.
fn can_stand_in_expression(statement: Node<'_>) -> bool {
    !statement.kind().runs_later()
        && statement.descendants_while(|it| !it.kind().runs_later()).all(|it| match it.kind() {
            Kind::ReturnStatement | Kind::TryStatement | Kind::SynchronizedStatement => false,
            Kind::BreakStatement | Kind::ContinueStatement | Kind::YieldStatement => {
                it.jump_target().is_some_and(|target| statement.contains(target))
            }
            _ => true,
        })
}

/// The edits outside the cases, and the code for a `default` that must be added.
type Frame<'a> = (Vec<Edit>, Option<&'a str>);

fn returned<'a>(
    cx: &Context<'a>,
    switch: Node<'a>,
    values: &[Outcome<'a>],
    has_default: bool,
) -> Option<Frame<'a>> {
    // A lambda's results take part in inference, and in the choice among overloads.
    let owner = switch.enclosing_callable()?;
    if !owner.is(Kind::MethodDeclaration) || values.iter().any(|it| it.target.is_some()) {
        return None;
    }
    let mut edits = vec![Edit::insert(switch.start(), "return ")];
    if has_default {
        return Some((edits, None));
    }
    let next = switch.next().filter(|_| switch.role().is_none())?;
    let fallback = match next.kind() {
        Kind::ReturnStatement => next.first_part()?.text(),
        Kind::ThrowStatement => next.text().strip_suffix(';')?,
        _ => return None,
    };
    let is_movable = is_one_line(cx.source(), next.range())
        && !cx.has_comment_in(switch.end()..next.end())
        && rest_of_line(cx.source(), next.end()).is_empty();
    edits.push(Edit::delete(switch.end()..next.end()));
    is_movable.then_some((edits, Some(fallback)))
}

fn assigned<'a>(
    cx: &Context<'a>,
    switch: Node<'a>,
    target: Node<'a>,
    values: &[Outcome<'a>],
    has_default: bool,
) -> Option<Frame<'a>> {
    let is_own_field = target.is(Kind::FieldAccess) && target.get(Role::Object)?.is(Kind::This);
    let variable = cx.variable(target).filter(|_| target.is(Kind::Identifier) || is_own_field)?;
    let is_target = |it: Node<'a>| cx.variable(it).as_ref() == Some(&variable);
    if !values.iter().all(|it| it.target.is_some_and(is_target))
        || cx.local(target).is_some_and(|declaration| switch.contains(declaration))
    {
        return None;
    }
    let name = target.declared_name()?.text();
    let mentions = cx.mentions().within(name, switch.range());
    if mentions.len() == values.len()
        && let Some(frame) = declared(cx, switch, target, has_default)
    {
        return Some(frame);
    }
    let edit = Edit::insert(switch.start(), format!("{} = ", target.text()));
    let is_short = fits(cx.source(), edit.range.clone(), &edit.text);
    (has_default && is_short).then(|| (vec![edit], None))
}

/// Makes the switch the initialiser of the declaration before it.
fn declared<'a>(
    cx: &Context<'a>,
    switch: Node<'a>,
    target: Node<'a>,
    has_default: bool,
) -> Option<Frame<'a>> {
    let (declarator, declaration) = (cx.local(target)?, statement_before(switch)?);
    let is_alone = declaration.all(Role::Declarator).eq([declarator])
        && declarator.get(Role::Dimensions).is_none()
        && declarator.type_node()?.text() != "var";
    let gap = declarator.get(Role::Name)?.end()..switch.start();
    let initial = declarator.get(Role::Value);
    let is_fixed = |it: Node<'a>| it.is(Kind::NullLiteral) || cx.constant(it).is_some();
    if !is_alone
        || !initial.map_or(has_default, is_fixed)
        || cx.has_comment_in(gap.clone())
        || !fits(cx.source(), gap.clone(), " = ")
    {
        return None;
    }
    Some((vec![Edit::replace(gap, " = ")], initial.filter(|_| !has_default).map(Node::text)))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn converts_each_value_as_before() {
        let program = |body: &str| {
            format!(
                "static Object f(int n) {{ {body} }}\n\
                 public static void main(String[] args) {{\n\
                 for (int n = 0; n < 4; n++) System.out.println(f(n)); }}"
            )
        };
        let turns = |before, after| rewrites(&program(before), &program(after));
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "switch (n) { case 0: return 1; case 1: return 'a'; default: return 2.0; }",
                    "return switch (n) { case 0 -> 1; case 1 -> 'a'; default -> 2.0; };",
                ),
                turns(
                    "Integer none = null, v;\n\
                     switch (n) { case 1 -> v = none; default -> { v = 1; } } return v;",
                    "Integer none = null, v;\n\
                     v = switch (n) { case 1 -> none; default -> 1; }; return v;",
                ),
                turns(
                    "\nByte b = 7;\nswitch (n) {\n  case 1: b = 1; break;\n}\nreturn b;",
                    "\nByte b = switch (n) {\n  case 1 -> 1;\n  default -> 7;\n};\nreturn b;",
                ),
                turns(
                    "\nswitch (n) {\n  case 1:\n    n++;\n    return n;\n  case 2: return 0;\n}\n\nreturn 9L;\n",
                    "\nreturn switch (n) {\n  case 1 -> {\n    n++;\n    yield n;\n  }\n  case 2 -> 0;\n  default -> 9L;\n};\n",
                ),
                turns(
                    "for (int v; n < 0;) switch (n) { case 1: v = 1; break; default: v = 2; } return n;",
                    "for (int v; n < 0;) v = switch (n) { case 1 -> 1; default -> 2; }; return n;",
                ),
                turns(
                    "int v = 3; switch (n) { case 1: v = v + 1; break; default: v = 0; } return v;",
                    "int v = 3; v = switch (n) { case 1 -> v + 1; default -> 0; }; return v;",
                ),
            ],
        );
    }

    #[test]
    fn keeps_comments_and_line_ends() {
        let before = "int f(int n) {\n\tswitch (n) {\n\t// low\n\tcase 1: // one\n\tcase 2:\n\t\t\
                      n = 5; // five\n\t\tbreak;\n\tdefault:\n\t\t// never\n\t\t\
                      throw new Error();\n\t}\n\treturn n;\n}";
        let after = "int f(int n) {\n\tn = switch (n) {\n\t// low\n\tcase 1, // one\n\t     2 -> \
                     5; // five\n\tdefault ->\n\t\t// never\n\t\t\
                     throw new Error();\n\t};\n\treturn n;\n}";
        assert_rule(
            &super::RULE,
            &[
                rewrites(before, after),
                rewrites(&before.replace('\n', "\r\n"), &after.replace('\n', "\r\n")),
                leaves(&before.replace("break;", "break; // done")),
                leaves(&before.replace("Error();", "Error();\n\t\t// later")),
            ],
        );
    }

    #[test]
    fn leaves_switches_that_do_more_or_less() {
        let keeps = |body: &str| {
            leaves(&format!(
                "enum E {{ A, B }} int v; int[] all; Subject next;\n\
                 int f(int n, E e) {{\n{body} return 0; }}"
            ))
        };
        assert_rule(
            &super::RULE,
            &[
                keeps("switch (e) { case A: v = 1; break; case B: v = 2; }"),
                keeps("switch (n) { case 1: v = 1; default: v = 2; }"),
                keeps("switch (n) { case 1: v = 1; break; default: n = 2; }"),
                keeps("switch (n) { case 1: v += 1; break; default: v += 2; }"),
                keeps("switch (n) { case 1: return 1; default: v = 2; }"),
                keeps("switch (n) { case 1: v = 1; break; case 2: default: v = 2; }"),
                keeps("switch (n++) { case 1: all[n] = 1; break; default: all[n] = 2; }"),
                keeps("switch (n) { case 1: next.v = 1; break; default: next.v = 2; }"),
                keeps("switch (n) { case 1: if (v > 0) break; v = 1; break; default: v = 2; }"),
                keeps(
                    "for (; n > 0;) switch (n) { case 1: if (v > 0) continue; v = 1; break; default: v = 2; }",
                ),
                keeps("switch (n) { case 1: int k = 1; v = k; break; default: v = k = 2; }"),
                keeps(
                    "switch (n) { case 1: v++; return (new int[] {1, 2})[n]; case 2: return 1; }",
                ),
                keeps("int k = f(1, e); switch (n) { case 1: k = 1; }"),
                keeps("switch (n) { case 1: v = 1; break; default: v = 2; }").at_level(11),
            ],
        );
    }
}
