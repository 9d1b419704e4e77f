use std::iter::successors;

use super::values::has_purpose;
use crate::java::symbols::Origin;
use crate::java::{SerialForm, jdk};
use crate::rules::prelude::*;
use crate::rules::shared::members::member_removal;

pub(in crate::rules) const RULE: Rule = Rule {
    name: "unused-private-field",
    stage: Stage::DeadCode,
    title: "Remove unused private fields",
    why: "Only its own file can read a private field, and nothing there reads these. They are \
          part of no stored form, and no framework or reflection that the project shows can \
          reach them. Calls that computed their values are kept.",
    also: &[
        "pmd:UnusedPrivateField",
        "sonar:S1068",
        "spotbugs:URF_UNREAD_FIELD",
        "spotbugs:UUF_UNUSED_FIELD",
        "unused",
    ],
    looks_at: &[Kind::FieldDeclaration],
    check,
    ..Rule::SAFE
};

/// A field with one of these in its name is there to take up room, or to be found in the class file.
const DELIBERATE: [&str; 6] = ["pad", "reserve", "dummy", "filler", "copyright", "rcsid"];

const TABLE_ROWS: usize = 5;

/// Removes a private field that nothing reads, with its Javadoc and the statements that assign it.
/// Of `field = call();` the call stays.
///
/// # Why it is safe
/// Only its own file can read it. Computing the values that go has no effect and cannot fail, and
/// the field keeps no object alive that anything else knows.
///
/// # Left alone
/// Fields that a framework, serialisation, native code or reflection may use; one whose initial
/// value may have an effect; one that is given a shared object; `volatile` fields and padding; a
/// row in a table of five or more numbers; one whose assignment is all that a block does; one with
/// an ordinary comment beside or above it.
///
/// # Example
/// ```java,before
/// private int calls;
///
/// int twice(int number) {
///     calls++;
///     return 2 * number;
/// }
/// ```
/// ```java,after
/// int twice(int number) {
///     return 2 * number;
/// }
/// ```
fn check<'a>(cx: &Context<'a>, field: Node<'a>) -> Option<Change> {
    if !field.has_modifier("private") || field.has_modifier("volatile") {
        return None;
    }
    field.all(Role::Declarator).find_map(|declarator| removal(cx, field, declarator))
}

fn removal<'a>(cx: &Context<'a>, field: Node<'a>, declarator: Node<'a>) -> Option<Change> {
    let name = declarator.get(Role::Name)?;
    let mut mentions = cx.mentions().in_code(name.text()).iter();
    if mentions
        .any(|it| it.is_used_as_value() && store_at(*it).is_none() && cx.local(*it).is_none())
    {
        return None;
    }
    let stores: Vec<_> =
        cx.references(declarator)?.into_iter().map(store_at).collect::<Option<_>>()?;
    let (body, kept) = (field.parent()?, cx.variable_type(declarator));
    let held =
        Held { is_primitive: kept.as_ref().is_some_and(|it| it.primitive().is_some()), kept };
    let initial = declarator.get(Role::Value);
    // The static initialiser might go with it.
    let is_in_form = field.has_modifier("static")
        && cx.serial_form(body) == SerialForm::Derived
        && !(stores.is_empty()
            && initial.is_none_or(|it| {
                field.has_modifier("final")
                    && cx.is_constant(it) == Some(true)
                    && held.is_constant_type()
            }));
    if is_in_form
        || initial.is_some_and(|it| !held.takes_quietly(cx, it) || cx.effects(it) != Effects::None)
        || is_deliberate(name.text())
        || is_in_table(field)
        || cx.mentions().is_documented(name.text())
        || hides_inherited(cx, field, name.text())?
        || cx.is_field_exposed(declarator)
        || cx.removal_may_change_serial_form(declarator)
    {
        return None;
    }
    let mut edits = vec![declarator_removal(cx, field, declarator)?];
    for store in &stores {
        (store.enclosing(Kind::TypeBody) == Some(body)).then_some(())?;
        edits.push(store_removal(cx, *store, &stores, &held)?);
    }
    let fault = if stores.is_empty() { "never used" } else { "assigned but never read" };
    let message = format!("{} is private and {fault}", quote(name.text()));
    Some(Change::new(name.range(), message, edits).dropping_comments())
}

/// The statement that does nothing but assign or step what `used` names.
fn store_at(used: Node<'_>) -> Option<Node<'_>> {
    let statement = used.ancestors().nth(1)?.of(Kind::ExpressionStatement)?;
    let is_own = used.get(Role::Object).is_none_or(|it| it.is(Kind::This));
    let is_in_list = matches!(statement.parent()?.kind(), Kind::Block | Kind::SwitchGroup);
    (used.access() != Access::Read && is_own && is_in_list).then_some(statement)
}

struct Held {
    kept: Option<Type>,
    is_primitive: bool,
}

impl Held {
    fn is_constant_type(&self) -> bool {
        self.is_primitive || self.kept.as_ref().is_some_and(Type::is_string)
    }

    /// Whether storing `value` unboxes and casts nothing, and keeps nothing alive that could be missed.
    fn takes_quietly<'a>(&self, cx: &Context<'a>, value: Node<'a>) -> bool {
        if value.descendants().any(|it| has_purpose(cx, it)) {
            return false;
        }
        if self.is_primitive {
            return cx.primitive_type(value).is_some();
        }
        let is_fresh = match value.bare().kind() {
            Kind::ObjectCreationExpression => cx.effects(value) == Effects::None,
            Kind::ArrayCreationExpression | Kind::ArrayInitializer => {
                let mut names =
                    value.descendants().filter(|it| it.is_used_as_value() || it.is(Kind::This));
                names.all(|it| cx.primitive_type(it).is_some())
            }
            kind => kind.is_literal() || cx.constant(value).is_some(),
        };
        is_fresh || (cx.is_plain_value(value) && !cx.has_weak_references())
    }
}

fn store_removal<'a>(
    cx: &Context<'a>,
    store: Node<'a>,
    all: &[Node<'a>],
    held: &Held,
) -> Option<Edit> {
    let write = store.first_part()?;
    let is_step = write.operator() != Some("=");
    if (is_step && (!held.is_primitive || matches!(write.operator()?, "/=" | "%=")))
        || cx.removal_may_change_serial_form(store)
    {
        return None;
    }
    let value = write.get(Role::Right);
    value.is_none_or(|it| held.takes_quietly(cx, it)).then_some(())?;
    let Some(call) = value.filter(|it| cx.effects(*it) != Effects::None) else {
        let has_more =
            store.parent()?.parts().any(|it| it.kind().is_statement() && !all.contains(&it));
        let is_bare = has_more && layout::comment_above(cx.unit, store.start()).is_none();
        return cx.removal(store).filter(|_| is_bare);
    };
    // A generic result is cast, which can fail. A lone `getX();` would only puzzle.
    let method = &cx.call(call.of(Kind::MethodInvocation)?)?.method;
    let is_query =
        ["get", "is", "has", "to", "size", "length"].iter().any(|it| method.name.starts_with(it))
            || (matches!(method.origin, Origin::Jdk { .. })
                && (method.is_static() || !jdk::is_container(&method.owner)));
    let target = store.start()..call.start();
    (method.result == method.result.erased() && !is_query && !cx.has_comment_in(target.clone()))
        .then(|| Edit::delete(target))
}

fn declarator_removal<'a>(cx: &Context<'a>, field: Node<'a>, declarator: Node<'a>) -> Option<Edit> {
    let before = declarator.previous().filter(|it| it.is(Kind::VariableDeclarator));
    let range = match (before, declarator.next()) {
        (_, Some(next)) => declarator.start()..next.start(),
        (Some(before), None) => before.end()..declarator.end(),
        (None, None) => return member_removal(cx, field),
    };
    layout::comments_beside(cx.unit, field.range()).is_empty().then(|| Edit::delete(range))
}

fn is_deliberate(name: &str) -> bool {
    let number = name.strip_prefix(['p', 'q']).or_else(|| name.strip_prefix("unused"));
    let is_numbered = number.is_some_and(|it| it.parse::<u16>().is_ok());
    is_numbered || DELIBERATE.iter().any(|it| name.to_lowercase().contains(it))
}

/// A run of numbers, such as a protocol's codes, is worth more when it is complete.
fn is_in_table(field: Node<'_>) -> bool {
    let is_row = |it: &Node<'_>| {
        it.is(Kind::FieldDeclaration)
            && it.has_modifier("static")
            && it.has_modifier("final")
            && it.get(Role::Type).is_some_and(|it| it.is(Kind::PrimitiveType))
    };
    let above = successors(field.previous(), |it| it.previous()).take_while(is_row);
    let below = successors(field.next(), |it| it.next()).take_while(is_row);
    is_row(&field) && above.chain(below).nth(TABLE_ROWS - 2).is_some()
}

/// Subclasses would then inherit the hidden field, in place of what they mean by that name now.
fn hides_inherited<'a>(cx: &Context<'a>, field: Node<'a>, name: &str) -> Option<bool> {
    let ancestry = cx.ancestry(&cx.class_around(field)?.name)?;
    let mut above = ancestry.classes.iter().skip(1).flat_map(|it| &it.fields);
    Some(above.any(|it| *it.name == *name && !it.flags.has(Flags::PRIVATE)))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{assert_rule, leaves, rewrites};

    #[test]
    fn removes_what_nothing_reads() {
        let serial = "static class A implements java.io.Serializable";
        assert_rule(
            &super::RULE,
            &[
                rewrites(
                    "private int a, b, c = 1; private List<String> d = new ArrayList<>(); int f() { return b; }",
                    "private int b; int f() { return b; }",
                ),
                rewrites(
                    "private final String a; int b; Subject(String a) { this.a = a; b = 1; }",
                    "int b; Subject(String a) { b = 1; }",
                ),
                rewrites(
                    "private int a; int f() { a = f(); return 0; }",
                    "int f() { f(); return 0; }",
                ),
                rewrites(
                    &format!(
                        "{serial} {{ private static final int B = 1; private transient int c; }}"
                    ),
                    &format!("{serial} {{ }}"),
                ),
                leaves("private int a; int f() { return a++; }"),
                leaves("static int n; private int a = n++; private int b = 1 / n;"),
                leaves("private int a; void f(Integer n) { a = n; f(n); }"),
                leaves("private int a; void f(int n) { a /= n; f(n); }"),
                leaves("private Integer a; void f() { a++; f(); }"),
                leaves("private int a; void f(Subject o) { o.a = 1; f(o); }"),
                leaves("private int a; void f(boolean b) { if (b) a = 1; f(b); }"),
                leaves("private int a; void f(int n) { a = n; }"),
                leaves("private String a; void f(List<String> l) { a = l.remove(0); f(l); }"),
                leaves("private Object a; void keep(Object o) { a = o; keep(o); }"),
                leaves(
                    &(0..5)
                        .map(|n| format!("private static final int A{n} = {n}; "))
                        .collect::<String>(),
                ),
                leaves("private volatile int a; private long p1, padding, unused2;"),
                rewrites("private int unusedCount; int n;", "int n;"),
                leaves(
                    "class B<T> { T v; } class C extends B<String> { private String a; void f() { a = v; f(); } }",
                ),
                leaves("static class A { private static int a; } void f() { A.a = 1; f(); }"),
                leaves(&format!(
                    "{serial} {{ private static final long serialVersionUID = 1; private int a; }}"
                )),
                leaves(&format!("{serial} {{ private static int a = 1; }}")),
                leaves("private int a; void f() {\n// Counts.\na++;\nf();\n}"),
            ],
        );
    }
}
