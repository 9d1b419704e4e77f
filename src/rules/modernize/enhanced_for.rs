use crate::java::{File, Project};
use crate::rules::prelude::*;
use crate::rules::shared::for_each::ForEach;
use crate::rules::shared::foreign_code::{is_confined, may_run};

pub(in crate::rules) const RULE: Rule = Rule {
    name: "enhanced-for",
    stage: Stage::Modernize,
    title: "Loop over elements instead of indexes",
    why: "These loops use their index only to fetch the current element. An enhanced `for` visits \
          the same elements in the same order, and has no bounds to get wrong.",
    also: &["pmd:ForLoopCanBeForeach", "ForLoopReplaceableByForEach"],
    looks_at: &[Kind::ForStatement],
    check,
    ..Rule::SAFE
};

/// Replaces a loop over all indexes of an array or a list with an enhanced `for`.
///
/// # Why it is safe
/// The variable keeps its array or list throughout. Nothing that could store into an array runs
/// between the start of a turn and a fetch. Nothing in the body can change a list: either no
/// unknown code runs there, or the list is a new one that the method keeps to itself.
///
/// # Left alone
/// Any other use of the index; lists in fields, which other threads may share, and list classes
/// other than `List`, `ArrayList` and `LinkedList`; lists that may be of a class in the project;
/// arrays in fields that the body may replace; element types that the file can't name; a list's
/// elements that are only used as `Object`s, which the new loop would cast.
///
/// # Example
/// ```java,before
/// int letters(String[] words) {
///     int sum = 0;
///     for (int i = 0; i < words.length; i++) {
///         sum += words[i].length();
///     }
///     return sum;
/// }
/// ```
/// ```java,after
/// int letters(String[] words) {
///     int sum = 0;
///     for (String word : words) {
///         sum += word.length();
///     }
///     return sum;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<Change> {
    let (index, size) = counter(cx, statement)?;
    let (iterated, body) = (size.get(Role::Object)?, statement.get(Role::Body)?);
    let is_array = size.is(Kind::FieldAccess);
    let is_size = size.name()? == if is_array { "length" } else { "size" };
    let is_simple = iterated.is(Kind::Identifier)
        || iterated.of(Kind::FieldAccess)?.get(Role::Object)?.is(Kind::This);
    if !is_size || !is_simple || size.arguments().next().is_some() {
        return None;
    }
    let uses = cx.references(index)?.into_iter().filter(|it| body.contains(*it));
    let fetches: Vec<Node<'a>> = uses.map(|it| fetch(it, iterated)).collect::<Option<_>>()?;
    let variable = cx.variable(iterated)?;
    let is_iterated = |it: Node<'a>| cx.variable(it).as_ref() == Some(&variable);
    if fetches.is_empty() || !fetches.iter().all(|it| it.first_part().is_some_and(is_iterated)) {
        return None;
    }
    let mentions = cx.mentions().within(iterated.declared_name()?.text(), body.range());
    let is_written = |name: &Node<'a>| {
        let whole = name.parent().filter(|_| name.is_qualified()).unwrap_or(*name);
        whole.access() != Access::Read
    };
    if mentions.iter().any(is_written) {
        return None;
    }

    let header = statement.start()..statement.token(")")?.end();
    let each = ForEach { statement, header, iterated, fetches };
    let is_steady = match is_array {
        true => array_is_steady(cx, &each, &variable, body)?,
        false => list_is_steady(cx, &each, mentions, body)?,
    };
    let message = format!("{} only walks through {}", quote(index.name()?), quote(iterated.text()));
    is_steady.then(|| each.change(cx, message))?
}

/// The `i` and the `size` of `for (int i = 0; i < size; i++)`, or of the same with `n = size`.
fn counter<'a>(cx: &Context<'a>, statement: Node<'a>) -> Option<(Node<'a>, Node<'a>)> {
    let [declaration, condition, update, _] = statement.exactly()?;
    let mut declarators = declaration.all(Role::Declarator);
    let (index, end) = (declarators.next()?, declarators.next());
    let is_index = |it: Option<Node<'a>>| it.map(Node::text) == index.name();
    let steps = match update.operator()? {
        "++" => is_index(update.get(Role::Operand)),
        "+=" => is_index(update.get(Role::Left)) && update.get(Role::Right)?.text() == "1",
        _ => false,
    };
    let counts = declaration.get(Role::Type)?.text() == "int"
        && index.get(Role::Value)?.text() == "0"
        && declarators.next().is_none()
        && condition.operator() == Some("<")
        && is_index(condition.get(Role::Left))
        && steps;
    let bound = condition.get(Role::Right).filter(|_| counts)?;
    let size = match end {
        Some(end) => end.get(Role::Value).filter(|_| cx.references(end) == Some(vec![bound]))?,
        None => bound,
    };
    matches!(size.kind(), Kind::FieldAccess | Kind::MethodInvocation).then_some((index, size))
}

/// The `all[index]` or `all.get(index)` that reads an element.
fn fetch<'a>(index: Node<'a>, iterated: Node<'a>) -> Option<Node<'a>> {
    let parent = index.parent()?;
    let whole = match parent.kind() {
        Kind::ArrayAccess => parent,
        Kind::ArgumentList if parent.parts().count() == 1 => parent
            .parent()
            .filter(|it| it.is(Kind::MethodInvocation) && it.name() == Some("get"))?,
        _ => return None,
    };
    let is_read = whole.access() == Access::Read && !whole.parent()?.is(Kind::ExpressionStatement);
    (is_read && whole.first_part()?.is_written_as(iterated)).then_some(whole)
}

fn array_is_steady<'a>(
    cx: &Context<'a>,
    each: &ForEach<'a>,
    variable: &Variable<'a>,
    body: Node<'a>,
) -> Option<bool> {
    let element = cx.type_of(each.iterated)?.element()?.clone();
    let may_be_replaced = matches!(variable, Variable::Field(it) if !it.flags.has(Flags::FINAL));
    if may_be_replaced
        && each.iterated.descendants().chain(body.descendants()).any(|it| may_run(cx, it))
    {
        return Some(false);
    }
    let may_store = |node: Node<'a>| {
        let stored = node.get(Role::Left).or(node.get(Role::Operand)).map(Node::bare);
        stored.is_some_and(|it| {
            it.is(Kind::ArrayAccess)
                && it.access() != Access::Read
                && cx.type_of(it).is_none_or(|it| it.primitive() == element.primitive())
        })
    };
    let last = each.fetches.last()?;
    let comes_first = |node: &Node<'a>| {
        let mut inner =
            std::iter::once(*node).chain(node.ancestors()).take_while(|it| *it != each.statement);
        // These do their own work before their inside is over.
        let has_begun = node.kind().is_statement() && node.start() < last.start();
        node.end() <= last.start()
            || has_begun
            || inner.any(|it| {
                it.kind().is_loop() && it.start() < last.start() && last.end() <= it.end()
            })
    };
    let mut earlier = body.descendants().filter(comes_first);
    Some(!earlier.any(|it| may_store(it) || may_run(cx, it)))
}

fn list_is_steady<'a>(
    cx: &Context<'a>,
    each: &ForEach<'a>,
    mentions: &[Node<'a>],
    body: Node<'a>,
) -> Option<bool> {
    let (declaration, found) = (cx.local(each.iterated)?, cx.type_of(each.iterated)?);
    let class = found.class_name()?.strip_prefix("java.util.")?;
    let only_looks = |it: &Node<'a>| {
        let call = it.parent().and_then(|it| it.of(Kind::MethodInvocation));
        it.role() == Some(Role::Object) && matches!(call.and_then(Node::name), Some("get" | "size"))
    };
    Some(
        matches!(class, "List" | "ArrayList" | "LinkedList")
            && mentions.iter().all(only_looks)
            && (is_confined(cx, declaration)
                || !(body.descendants().any(|it| may_run(cx, it))
                    || cx.project.survey(OwnLists::of).0)),
    )
}

/// Whether the project has a list of its own, whose iterator may not agree with its `get`.
struct OwnLists(bool);

impl OwnLists {
    fn of(project: &Project) -> Self {
        Self(project.homes().iter().any(|home| {
            let file = File::new(project, home);
            let methods = file.source().root().descendants().filter(|it| {
                it.is(Kind::MethodDeclaration) && matches!(it.name(), Some("get" | "iterator"))
            });
            let mut owners = methods.filter_map(|it| file.class_around(it));
            owners.any(|it| file.is_subclass(&it.name, "java.util.List") == Some(true))
        }))
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{Case, assert_rule, leaves, rewrites};

    fn method(body: &str) -> String {
        format!(
            "int[] field; void g(Object o) {{}}\n\
             void f(int[] a, int[] b, List<String> names, Map.Entry<Long, ?>[] entries, int s) {{\n\
             {body}\n}}"
        )
    }

    fn turns(before: &str, after: &str) -> Case {
        rewrites(&method(before), &method(after))
    }

    #[test]
    fn reads_the_same_elements_of_an_array() {
        let keeps = |body| leaves(&method(&format!("for (int i = 0; i < a.length; i++) {body}")));
        assert_rule(
            &super::RULE,
            &[
                turns(
                    "for (int i = 0; i < a.length; ++i) { final long n = a[i]; g(a); g(n); }",
                    "for (final long n : a) { g(a); g(n); }",
                ),
                turns(
                    "for (int i = 0, n = entries.length; i < n; i++) g(entries[i]);",
                    "for (Map.Entry<Long, ?> entry : entries) g(entry);",
                ),
                turns(
                    "for (int i = 0; i < field.length; i++) s += field[i] * field[i];",
                    "for (int value : field) s += value * value;",
                ),
                keeps("a[i] = 0;"),
                keeps("s += a[i] + i;"),
                keeps("s += b[i];"),
                keeps("{ s += a[i]; a = b; }"),
                keeps("{ b[0] = 1; s += a[i]; }"),
                keeps("{ g(a); s += a[i]; }"),
                keeps("while (s < 9) { s += a[i]; g(a); }"),
                leaves(&method("for (int i = 1; i < a.length; i++) s += a[i];")),
                leaves(&method("for (int i = 0; i < field.length; i++) g(field[i]);")),
                leaves(&method("for (int i = 0, n = a.length; i < n; i++) n -= a[i];")),
            ],
        );
    }

    #[test]
    fn takes_a_list_only_if_nothing_can_change_it() {
        let indexed = "for (int i = 0; i < names.size(); i++)";
        let keeps = |body| leaves(&method(&format!("{indexed} {body}")));
        let own = "List<Long> ids = new ArrayList<>();\n";
        let over_own = "for (int i = 0; i < ids.size(); i++) g(ids.get(i));";
        assert_rule(
            &super::RULE,
            &[
                turns(
                    &format!("{indexed} System.out.println(names.get(i).trim());"),
                    "for (String name : names) System.out.println(name.trim());",
                ),
                turns(
                    &format!("{own}{over_own}"),
                    &format!("{own}for (Long element : ids) g(element);"),
                ),
                leaves(&method(&format!("{own}g(ids); {over_own}"))),
                keeps("System.out.println(names.get(i));").beside(
                    "Loud.java",
                    "class Loud extends java.util.ArrayList<String> {\n\
                     public String get(int i) { return super.get(i) + '!'; } }",
                ),
                keeps("g(names.get(i));"),
                keeps("names.add(names.get(i));"),
                keeps("{ String n = names.get(i) + this; }"),
            ],
        );
    }
}
