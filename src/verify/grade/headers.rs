//! What changed in the headers of members. A diff of tokens can't tell: where a member is added
//! beside a similar one, it pairs their tokens at will.

use std::collections::{BTreeMap, BTreeSet};

use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Source, Tokens};

/// The methods, constructors and fields of one version's named classes.
pub(super) struct Headers<'a> {
    /// By class and name, with the overloads in order.
    callables: BTreeMap<(String, &'a str), Vec<Node<'a>>>,
    fields: Vec<Node<'a>>,
}

impl<'a> Headers<'a> {
    pub(super) fn of(source: &'a Source) -> Self {
        let mut all = Self { callables: BTreeMap::new(), fields: Vec::new() };
        let is_outer = |it: Node<'_>| it.is(Kind::TypeBody) || it.kind().is_type_declaration();
        for member in source.root().descendants_while(is_outer) {
            match member.kind() {
                Kind::FieldDeclaration => all.fields.push(member),
                kind if kind.is_callable() => {
                    all.callables.entry(key(member)).or_default().push(member)
                }
                _ => {}
            }
        }
        all
    }

    /// `changed` of this version's `tokens`, without those of headers that `other` has too. What
    /// a new member or a mark for a container adds is as tested as the body is, so the body's
    /// brace stands for it. `is_newer` tells which of the two versions this is.
    pub(super) fn settle(
        &self,
        tokens: &Tokens<'a>,
        changed: BTreeSet<usize>,
        other: &Headers<'a>,
        is_newer: bool,
    ) -> BTreeSet<usize> {
        let (old, new) = if is_newer { (other, self) } else { (self, other) };
        let keeps_fields = new.has_fields_of(old);
        let settled = |at: usize| {
            let token = tokens.nodes.get(at).copied();
            let Some(member) = token.and_then(header_around) else { return Some(at) };
            if member.is(Kind::FieldDeclaration) {
                return (!keeps_fields || member.has_modifier("static")).then_some(at);
            }
            if other.overloads(member).iter().any(|it| is_same(*it, member)) {
                return None;
            }
            let (before, after) = (old.overloads(member), new.overloads(member));
            // It only lets callers reach an implementation, whose own lines must run.
            let is_bare = member.get(Role::Body).is_none() && member.modifiers().next().is_none();
            if before.is_empty() && is_bare {
                return None;
            }
            let is_kept = |it: &Node<'a>| {
                after
                    .iter()
                    .any(|now| is_same(*it, *now) || (before.len() == 1 && is_marked(*it, *now)))
            };
            let body = member.get(Role::Body).filter(|it| it.first_part().is_some());
            let body = body.filter(|_| before.iter().all(is_kept));
            Some(
                body.map_or(at, |body| {
                    tokens.nodes.partition_point(|it| it.start() < body.start())
                }),
            )
        };
        changed.into_iter().filter_map(settled).collect()
    }

    fn overloads(&self, member: Node<'a>) -> &[Node<'a>] {
        self.callables.get(&key(member)).map_or(&[], Vec::as_slice)
    }

    /// In the same order, and beside them only such as every constructor must assign.
    fn has_fields_of(&self, old: &Self) -> bool {
        let mut missing = old.fields.iter().peekable();
        let is_blank = |field: Node<'_>| {
            field.modifiers().map(Node::text).eq(["private", "final"])
                && field.all(Role::Declarator).all(|it| it.get(Role::Value).is_none())
        };
        let mut fields = self.fields.iter();
        fields
            .all(|field| missing.next_if(|it| is_same(**it, *field)).is_some() || is_blank(*field))
            && missing.next().is_none()
    }
}

/// Whether the file holds nothing but static methods, in a class that can't be instantiated. A
/// new one then does nothing but what those methods do.
pub(super) fn is_utility_class(source: &Source) -> bool {
    let mut types = source.root().parts().filter(|it| it.kind().is_type_declaration());
    let (Some(class), None) = (types.next(), types.next()) else { return false };
    let is_inert = |member: Node<'_>| match member.kind() {
        Kind::MethodDeclaration => member.has_modifier("static"),
        Kind::ConstructorDeclaration => {
            member.has_modifier("private")
                && member.get(Role::Body).is_some_and(|body| body.first_part().is_none())
        }
        _ => false,
    };
    class.is(Kind::ClassDeclaration)
        && class.annotations().next().is_none()
        && class.part(Kind::TypeClause).is_none()
        && class.get(Role::Body).is_some_and(|body| body.parts().all(is_inert))
}

fn key(member: Node<'_>) -> (String, &str) {
    (member.enclosing_symbol(), member.name().unwrap_or_default())
}

/// The member of a named class in whose header `token` stands.
fn header_around(token: Node<'_>) -> Option<Node<'_>> {
    let member = token.outermost_member()?;
    let mut inside = std::iter::once(token).chain(token.ancestors()).take_while(|it| *it != member);
    let has_header = member.kind().is_callable() || member.is(Kind::FieldDeclaration);
    (has_header && !inside.any(is_code)).then_some(member)
}

fn is_code(node: Node<'_>) -> bool {
    node.role() == Some(Role::Body)
        || (node.role() == Some(Role::Value)
            && node.parent().is_some_and(|it| it.is(Kind::VariableDeclarator)))
}

fn words(member: Node<'_>) -> Vec<&str> {
    let header = member.descendants_while(|it| !is_code(it));
    header
        .filter(|it| it.is_leaf() && !is_code(*it))
        .map(Node::text)
        .filter(|it| *it != "=")
        .collect()
}

fn is_same(one: Node<'_>, other: Node<'_>) -> bool {
    words(one) == words(other) && one.enclosing_symbol() == other.enclosing_symbol()
}

/// Whether a constructor only gained the annotation that has a container go on choosing it.
fn is_marked(old: Node<'_>, new: Node<'_>) -> bool {
    let unmarked = |rest: &[&str]| old.is(Kind::ConstructorDeclaration) && *rest == *words(old);
    matches!(words(new).as_slice(), ["@", "Autowired" | "Inject", rest @ ..] if unmarked(rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The tokens of the new version that count, if a diff took all for changed.
    fn counted(old: &str, new: &str) -> String {
        let parse =
            |it: &str| Source::parse(&format!("class A {{ {it} }}").as_bytes().into()).unwrap();
        let (old, new) = (parse(old), parse(new));
        let tokens = Tokens::of(&new);
        let members = (3..tokens.nodes.len() - 1).collect();
        let left = Headers::of(&new).settle(&tokens, members, &Headers::of(&old), true);
        left.iter().map(|at| tokens.nodes[*at].text()).collect()
    }

    #[test]
    fn injection_leaves_only_code_that_runs() {
        let old = "final B b = new B(); A(int n) { f(); }";
        let new = "final B b; private final C c; @Inject A(int n) { g(); } A(int n, B b) { f(); }";
        assert_eq!(counted(old, new), "{g();}{f();}");
        assert_eq!(counted("void f();", "void f(); int g(int n);"), "");
    }

    #[test]
    fn a_utility_class_has_nothing_that_acts_by_itself() {
        let is_one = |it: &str| is_utility_class(&Source::parse(&it.as_bytes().into()).unwrap());
        assert!(is_one("package a; final class A { private A() {} static void f() { g(); } }"));
        for other in [
            "@Component class A {}",
            "class A extends B {}",
            "class A { static { g(); } }",
            "class A { static int n = g(); }",
            "class A { private A() { g(); } }",
            "class A { void f() {} }",
            "class A {} class B {}",
        ] {
            assert!(!is_one(other), "{other}");
        }
    }

    #[test]
    fn any_other_change_of_a_header_still_counts() {
        for (old, new, wanted) in [
            ("void f(long n) { g(); }", "void f(int n) { g(); }", "voidf(intn){g();}"),
            ("void f() { g(); }", "@Inject void f() { g(); }", "@Injectvoidf(){g();}"),
            ("A() {}", "@Inject A() {}", "@InjectA(){}"),
            ("A() { g(); } A(int n) {}", "@Inject A() { g(); } A(int n) {}", "@InjectA(){g();}{}"),
            ("", "A() { g(); }", "{g();}"),
            ("int a; int b;", "int b; int a;", "intb;inta;"),
            ("int a;", "volatile int a;", "volatileinta;"),
            ("int a;", "int a; private int b;", "inta;privateintb;"),
            ("private final int a;", "private final long a;", "privatefinallonga;"),
        ] {
            assert_eq!(counted(old, new), wanted);
        }
    }
}
