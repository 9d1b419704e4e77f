use crate::rules::prelude::*;
use crate::rules::shared::for_each::ForEach;
use crate::rules::shared::statements::statement_before;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "iterator-loop",
    stage: Stage::Modernize,
    title: "Loop over elements instead of an iterator",
    why: "These loops only ask their iterator for the next element. An enhanced `for` makes the \
          same calls in the same order.",
    also: &["pmd:ForLoopCanBeForeach", "WhileLoopReplaceableByForEach"],
    looks_at: &[Kind::ForStatement, Kind::WhileStatement],
    check,
    ..Rule::SAFE
};

/// Replaces a `for` or `while` loop over an `Iterator` with an enhanced `for`.
///
/// # Why it is safe
/// The compiler translates an enhanced `for` into this very loop: `next` is called once, before
/// anything else happens in a turn.
///
/// # Left alone
/// Iterators that are used for anything else, such as `remove`, or after the loop; a `next` that
/// is conditional or comes later; raw iterators and others whose type differs from the elements';
/// elements that are only used as `Object`s, which the new loop would cast.
///
/// # Example
/// ```java,before
/// void show(Set<String> names) {
///     Iterator<String> it = names.iterator();
///     while (it.hasNext()) {
///         String name = it.next();
///         System.out.println(name);
///     }
/// }
/// ```
/// ```java,after
/// void show(Set<String> names) {
///     for (String name : names) {
///         System.out.println(name);
///     }
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let condition = statement.get(Role::Condition)?;
    let asked = receiver_of(condition.bare(), "hasNext")?;
    let (declaration, header) = match statement.kind() {
        Kind::ForStatement => {
            let [declaration, _, _] = statement.exactly()?;
            (declaration, statement.start()..statement.token(")")?.end())
        }
        _ => statement_before(statement).map(|it| (it, it.start()..condition.end()))?,
    };
    let iterator = cx.local(asked)?;
    let iterated = receiver_of(iterator.get(Role::Value)?, "iterator")?;
    let [_, advanced] = cx.references(iterator)?[..] else { return None };
    let fetch = advanced.parent().filter(|it| receiver_of(*it, "next") == Some(advanced))?;
    if !declaration.all(Role::Declarator).eq([iterator])
        || declaration.annotations().next().is_some()
        || !comes_first(cx, fetch, statement.get(Role::Body)?)?
        || !cx.is_a(&cx.type_of(iterated)?, "java.lang.Iterable")?
        || !cx.variable_type(iterator)?.is("java.util.Iterator")
        || iterator.get(Role::Value)?.part(Kind::Super).is_some()
        || cx.is_raw(&cx.variable_type(iterator)?)?
    {
        return None;
    }
    let message = format!("{} only walks through {}", quote(asked.text()), quote(iterated.text()));
    ForEach { statement, header, iterated, fetches: vec![fetch] }.change(cx, message)
}

fn receiver_of<'a>(call: Node<'a>, method: &str) -> Option<Node<'a>> {
    let is_call = call.is(Kind::MethodInvocation)
        && call.name() == Some(method)
        && call.arguments().next().is_none();
    call.get(Role::Object).filter(|_| is_call)
}

/// Whether `fetch` runs just once in each turn, and only locals and constants are read before it.
fn comes_first<'a>(cx: &Context<'a>, fetch: Node<'a>, body: Node<'a>) -> Option<bool> {
    let first = body.of(Kind::Block).map_or(Some(body), Node::first_part)?;
    let is_unaffected = |it: Node<'a>| match cx.variable(it) {
        Some(Variable::Field(field)) => {
            field.flags.has(Flags::FINAL) && cx.effects(it) == Effects::None
        }
        _ => it.is_leaf() && cx.effects(it) == Effects::None,
    };
    if !first.contains(fetch) || fetch.parent()?.is(Kind::ExpressionStatement) {
        return Some(false);
    }
    let mut path = std::iter::once(fetch).chain(fetch.ancestors()).take_while(|it| *it != first);
    Some(path.all(|inner| {
        let Some(outer) = inner.parent() else { return false };
        let is_certain = match outer.kind() {
            Kind::BinaryExpression | Kind::IfStatement | Kind::TernaryExpression => {
                inner.previous().is_none()
            }
            Kind::AssignmentExpression => {
                outer.first_part().is_some_and(|it| cx.local(it).is_some())
            }
            Kind::LocalVariableDeclaration => outer.get(Role::Declarator) == Some(inner),
            Kind::ArgumentList
            | Kind::CastExpression
            | Kind::ExpressionStatement
            | Kind::FieldAccess
            | Kind::MethodInvocation
            | Kind::ParenthesizedExpression
            | Kind::UnaryExpression
            | Kind::VariableDeclarator => true,
            _ => false,
        };
        let before = outer.parts().take_while(|it| *it != inner);
        let mut evaluated =
            before.filter(|it| it.kind().is_expression() && it.role() != Some(Role::Name));
        is_certain && evaluated.all(is_unaffected)
    }))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn takes_iterators_that_only_advance() {
        let method = |body: &str| {
            format!("void f(List<Long> sizes, List raw, List<Object> out, long sum) {{\n{body}\n}}")
        };
        let over = |body: &str| {
            method(&format!("for (Iterator<Long> it = sizes.iterator(); it.hasNext();) {body}"))
        };
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    &over("out.add(it.next().intValue());"),
                    &method("for (Long size : sizes) out.add(size.intValue());"),
                ),
                rewrites(
                    &over("sum += it.next();"),
                    &method("for (Long size : sizes) sum += size;"),
                ),
                rewrites(
                    &over("{ long n = it.next(); n++; }"),
                    &method("for (long n : sizes) { n++; }"),
                ),
                leaves(&over("it.next();")),
                leaves(&over("out.add(it.next());")),
                leaves(&over("{ Long n = it.next(); it.remove(); }")),
                leaves(&over("{ out.clear(); out.add(it.next() + 1); }")),
                leaves(&over("out.add(out.size(), it.next() + 1);")),
                leaves(&over("if (sum > 0 && it.next() > 0) return;")),
                leaves(&over("if (sum > 0) out.add(it.next() + 1);")),
                leaves(&over("while (sum > 0) out.add(it.next() + 1);")),
                leaves(&over("{ Long n = it.next(); }").replace("sizes.", "raw.")),
                leaves(&method(
                    "Iterator<Long> it = sizes.iterator(); sizes.clear();\n\
                     while (it.hasNext()) out.add(it.next() + 1);",
                )),
                leaves(
                    "interface Bag { Iterator<Long> iterator(); } void f(Bag bag) {\n\
                     for (Iterator<Long> it = bag.iterator(); it.hasNext();) { Long n = it.next(); } }",
                ),
            ],
        );
    }
}
