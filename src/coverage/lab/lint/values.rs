//! Where the values that a test asserts on come from.

use crate::coverage::lab::anatomy::Anatomy;
use crate::java::syntax::{Kind, Node, Role};

/// How many variables are followed to their initialisers, which may name each other.
const MOST_STEPS: usize = 4;

impl<'a> Anatomy<'a> {
    /// The declarator of a local or a field.
    fn declarator(&self, name: Node<'a>) -> Option<Node<'a>> {
        let text = name.of(Kind::Identifier)?.text();
        let declares = |it: &Node<'_>| it.is(Kind::VariableDeclarator) && it.name() == Some(text);
        let member = name.outermost_member()?;
        if member.parameters().any(|it| it.name() == Some(text)) {
            return None;
        }
        let mut locals = member.descendants().rev().filter(|it| it.start() < name.start());
        let field = || self.named(text).flat_map(|it| it.all(Role::Declarator)).find(declares);
        locals.find(declares).or_else(field)
    }

    /// The only value that a variable is ever given.
    fn value(&self, name: Node<'a>) -> Option<Node<'a>> {
        let declarator = self.declarator(name)?;
        let is_field = declarator.parent()?.is(Kind::FieldDeclaration);
        let scope = if is_field { self.source.root() } else { declarator.outermost_member()? };
        let writes = scope.descendants().filter(|it| {
            let target = match it.kind() {
                Kind::AssignmentExpression => it.get(Role::Left),
                Kind::UpdateExpression => it.get(Role::Operand),
                _ => None,
            };
            target.is_some_and(|target| target.text().trim_start_matches("this.") == name.text())
        });
        let written = writes.map(|it| it.get(Role::Right).filter(|_| it.operator() == Some("=")));
        let mut values = declarator.get(Role::Value).map(Some).into_iter().chain(written);
        values.next()?.filter(|_| values.next().is_none())
    }

    /// `node`, then the values of the variables that it is an alias of.
    fn sources(&self, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        let all = std::iter::successors(Some(uncast(node)), |it| self.value(*it).map(uncast));
        all.take(MOST_STEPS)
    }

    pub(super) fn origin(&self, node: Node<'a>) -> Node<'a> {
        self.sources(node).last().unwrap_or(node)
    }

    pub(super) fn is_constant(&self, node: Node<'a>) -> bool {
        self.is_constant_within(node, MOST_STEPS)
    }

    fn is_constant_within(&self, node: Node<'a>, steps: usize) -> bool {
        let node = self.origin(node);
        let parts = || steps > 0 && node.parts().all(|it| self.is_constant_within(it, steps - 1));
        match node.kind() {
            Kind::BinaryExpression => parts() || self.is_foregone(node),
            Kind::UnaryExpression | Kind::TernaryExpression => parts(),
            Kind::MethodInvocation => {
                let mut inputs = node.get(Role::Object).into_iter().chain(node.arguments());
                node.get(Role::Object).is_some()
                    && steps > 0
                    && inputs.all(|it| {
                        !self.origin(it).is(Kind::ClassLiteral)
                            && self.is_constant_within(it, steps - 1)
                    })
            }
            Kind::FieldAccess => ["Boolean.TRUE", "Boolean.FALSE"].contains(&node.text()),
            kind => kind.is_literal() || kind == Kind::ClassLiteral,
        }
    }

    /// As `a == a` and `a || true` are.
    fn is_foregone(&self, binary: Node<'a>) -> bool {
        let Some((left, right)) = binary.get(Role::Left).zip(binary.get(Role::Right)) else {
            return false;
        };
        match binary.operator() {
            Some("==" | "!=" | "<=" | ">=" | "<" | ">") => self.is_itself(left, right, true),
            Some("||") => [left, right].iter().any(|it| it.bare().text() == "true"),
            _ => false,
        }
    }

    /// Two that are written alike may still be two objects, if each is made anew.
    pub(super) fn is_itself(&self, one: Node<'a>, other: Node<'a>, by_identity: bool) -> bool {
        let makes = |it: Node<'_>| {
            let is_static = |it: Node<'_>| it.text().starts_with(char::is_uppercase);
            it.is(Kind::ObjectCreationExpression)
                || (it.is(Kind::MethodInvocation)
                    && (by_identity || it.get(Role::Object).is_none_or(is_static)))
        };
        let names = |node| self.sources(node).filter(|it| it.is(Kind::Identifier));
        names(one).any(|name| names(other).any(|it| it.text() == name.text()))
            || (one.is_written_as(other) && !one.descendants().any(makes))
    }

    pub(super) fn is_mock(&self, node: Node<'a>) -> bool {
        let annotations = self.declarator(uncast(node)).into_iter().flat_map(Node::annotations);
        let mut marks = annotations.filter(|it| it.annotation_name() == Some("Mock"));
        let made =
            self.origin(node).of(Kind::MethodInvocation).filter(|it| it.name() == Some("mock"));
        marks.next().or(made).is_some_and(|it| !it.text().contains("CALLS_REAL_METHODS"))
    }

    pub(super) fn is_answer_of_mock(&self, node: Node<'a>) -> bool {
        let calls = std::iter::successors(self.origin(node).of(Kind::MethodInvocation), |it| {
            it.get(Role::Object)?.of(Kind::MethodInvocation)
        });
        calls.filter_map(|call| call.get(Role::Object)).any(|receiver| self.is_mock(receiver))
    }

    /// Whether a stubbing in the same method hands it out.
    pub(super) fn is_stubbed(&self, node: Node<'a>) -> bool {
        let calls = node.outermost_member().into_iter().flat_map(Node::descendants);
        let stubbings = calls.filter(|it| {
            it.is(Kind::MethodInvocation)
                && matches!(it.name(), Some("thenReturn" | "willReturn" | "doReturn"))
        });
        stubbings.flat_map(Node::arguments).any(|it| it.is_written_as(node))
    }

    pub(super) fn is_never_null(&self, node: Node<'a>) -> bool {
        use Kind::*;
        let origin = self.origin(node).kind();
        matches!(
            origin,
            ObjectCreationExpression | ArrayCreationExpression | LambdaExpression | This
        ) || self.is_mock(node)
    }

    pub(super) fn type_of(&self, name: Node<'a>) -> Option<&'a str> {
        self.declarator(name)?.parent()?.get(Role::Type)?.segments().next()
    }
}

fn uncast(node: Node<'_>) -> Node<'_> {
    let inward = std::iter::successors(Some(node.bare()), |it| {
        it.of(Kind::CastExpression)?.get(Role::Value).map(Node::bare)
    });
    inward.last().unwrap_or(node)
}
