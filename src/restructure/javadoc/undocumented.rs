//! Which members deserve a comment, and whether the repository gives them one.

use super::comment::{comments_before, is_ignored, is_javadoc, text_of};
use crate::java::{Project, Source};
use crate::restructure::exempt::{Nature, nature, type_around};
use crate::restructure::prelude::*;
use crate::rules::shared::indentation::starts_line;

/// From this share of documented members on, documenting them is the repository's habit.
const HABIT_PERCENT: usize = 33;

struct Habit(bool);

pub(super) fn is_habit(project: &Project) -> bool {
    let survey = |project: &Project| {
        let (mut documented, mut all) = (0, 0);
        for home in project.homes().iter().filter(|it| !it.is_test() && !it.is_generated()) {
            for member in deserving(&home.unit.source) {
                documented += usize::from(is_documented(&home.unit.source, member));
                all += 1;
            }
        }
        Habit(documented > 0 && documented * 100 >= all * HABIT_PERCENT)
    };
    project.survey(survey).0
}

/// In source order.
pub(super) fn members<'a>(file: &File<'a>) -> Vec<Node<'a>> {
    let source = file.source();
    let lacks_words = |it: &Node<'a>| {
        !is_documented(source, *it)
            && !has_plain_description(file, *it)
            && starts_line(source, it.start())
            && !is_ignored(source, *it)
            && !may_override(file, *it)
            && member_named(file, &symbol_of(*it)) == Some(*it)
    };
    deserving(source).filter(lacks_words).collect()
}

/// As far as the syntax tells.
fn deserving(source: &Source) -> impl Iterator<Item = Node<'_>> {
    let is_entered =
        |it: Node<'_>| it.is(Kind::TypeBody) || (it.kind().is_type_declaration() && is_public(it));
    let mut holder = None;
    source.root().descendants_while(is_entered).filter(move |it| {
        let class = matches!(it.kind(), Kind::MethodDeclaration | Kind::ConstructorDeclaration)
            .then(|| type_around(*it));
        let Some(class) = class.flatten() else { return false };
        if holder.is_none_or(|(known, _)| known != class) {
            holder = Some((class, matches!(nature(class), Nature::Record | Nature::DataHolder)));
        }
        holder.is_some_and(|(_, holds_data)| !holds_data)
            && is_public(*it)
            && it.annotation_among("Override Deprecated").is_none()
            && it.name() != Some("main")
            && !is_trivial(*it)
    })
}

fn is_public(declaration: Node<'_>) -> bool {
    let owner = declaration.ancestors().nth(1);
    declaration.has_modifier("public")
        || (owner.is_some_and(|it| it.is(Kind::InterfaceDeclaration))
            && !declaration.has_modifier("private"))
}

/// A comment among the annotations is meant as its Javadoc, although no tool takes it so.
fn is_documented(source: &Source, member: Node<'_>) -> bool {
    let head = member.start()..member.get(Role::Name).map_or(member.start(), Node::start);
    let all = comments_before(source, member).iter().chain(source.comments_in(head));
    all.map(|it| text_of(source, it))
        .any(|it| is_javadoc(it) || (it.starts_with("///") && !it.starts_with("////")))
}

/// A second description would only compete with a block comment that is there.
fn has_plain_description(file: &File<'_>, member: Node<'_>) -> bool {
    let above = layout::comment_above(file.unit, member.start());
    above.is_some_and(|it| text_of(file.source(), &it).starts_with("/*"))
}

/// Where a supertype is unknown, a file that marks its overrides is taken at its word.
fn may_override<'a>(file: &File<'a>, member: Node<'a>) -> bool {
    let Some(overridden) = file.overridden_by(member) else { return true };
    let has_supertypes =
        || type_around(member).is_some_and(|it| it.part(Kind::TypeClause).is_some());
    !overridden.found.is_empty()
        || (!overridden.is_complete
            && has_supertypes()
            && file.mentions().in_code("Override").is_empty())
}

fn is_trivial(member: Node<'_>) -> bool {
    let Some(body) = member.get(Role::Body) else { return property(member).is_some() };
    if member.is(Kind::ConstructorDeclaration) {
        return body
            .parts()
            .all(|it| it.is(Kind::ExplicitConstructorInvocation) || only_stores(it));
    }
    let is_its_field = |property: &str| {
        let fields = member.parent().into_iter().flat_map(Node::parts);
        let mut names = fields.flat_map(|it| it.all(Role::Declarator)).filter_map(Node::name);
        names.any(|it| it.eq_ignore_ascii_case(property))
    };
    let wraps_field = body.exactly::<1>().is_some_and(|[only]| {
        !only.is(Kind::IfStatement) && property(member).is_some_and(is_its_field)
    });
    wraps_field
        || (body.parts().count() <= 2 && body.parts().all(|it| only_stores(it) || only_returns(it)))
}

/// `Size` for `getSize()`, `isSize()` and `setSize(size)`.
fn property(method: Node<'_>) -> Option<&str> {
    let name = method.name()?;
    let rest = match method.parameters().count() {
        0 => name.strip_prefix("get").or_else(|| name.strip_prefix("is")),
        1 => name.strip_prefix("set"),
        _ => None,
    };
    rest.filter(|it| it.starts_with(char::is_uppercase))
}

fn is_plain(value: Node<'_>) -> bool {
    match value.bare().kind() {
        Kind::Identifier | Kind::This | Kind::FieldAccess => true,
        kind => kind.is_literal(),
    }
}

fn only_returns(statement: Node<'_>) -> bool {
    statement.is(Kind::ReturnStatement) && statement.first_part().is_some_and(is_plain)
}

/// The value may be copied, or checked for `null`, on its way.
fn only_stores(statement: Node<'_>) -> bool {
    let store = statement.of(Kind::ExpressionStatement).and_then(Node::first_part);
    let value = store.filter(|it| it.operator() == Some("=")).and_then(|it| it.get(Role::Right));
    value.is_some_and(|it| {
        let is_passed = it.is(Kind::ObjectCreationExpression)
            || matches!(it.name(), Some("requireNonNull" | "checkNotNull" | "copyOf" | "clone"));
        is_plain(it) || (is_passed && it.arguments().all(is_plain))
    })
}
