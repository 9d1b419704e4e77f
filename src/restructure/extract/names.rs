//! The name that a piece of code gives itself, by its comment or by its result.

use crate::java::symbols::Type;
use crate::java::{Access, Variable};
use crate::restructure::exempt::{self, Nature};
use crate::restructure::naming;
use crate::restructure::prelude::*;
use crate::restructure::region::Region;

/// A method that starts with one of these is expected to return something.
const QUERIES: [&str; 9] =
    ["calculate", "compute", "count", "determine", "fetch", "find", "get", "look", "retrieve"];

pub(super) fn of<'a>(file: &File<'a>, region: &Region<'a>, is_paragraph: bool) -> Option<String> {
    let commented = from_comment(file, region).filter(|name| {
        let verb = name.split(char::is_uppercase).next().unwrap_or_default();
        is_paragraph && (region.result.is_some() || !QUERIES.contains(&verb))
    });
    let is_free = |name: &String| check(file, region.member, name).is_ok();
    commented.filter(is_free).or_else(|| from_result(file, region).filter(is_free))
}

/// Whether a method called `name` may stand beside `member`.
pub(super) fn check<'a>(file: &File<'a>, member: Node<'a>, name: &str) -> Result<(), String> {
    naming::check(file, member.parent().unwrap_or(member), name)?;
    let property = ["get", "is"].iter().find_map(|it| name.strip_prefix(it));
    let is_entity = exempt::type_around(member).map(exempt::nature) == Some(Nature::Entity);
    if is_entity && property.is_some_and(|it| it.starts_with(char::is_uppercase)) {
        return Err(format!(
            "In an entity, `{name}` would be taken for a property. Choose another name."
        ));
    }
    Ok(())
}

pub(super) fn from_comment<'a>(file: &File<'a>, region: &Region<'a>) -> Option<String> {
    naming::from_comment(file.source().text().get(region.leading_comments(file)?)?)
}

fn from_result<'a>(file: &File<'a>, region: &Region<'a>) -> Option<String> {
    let output = region.output.as_ref()?;
    let is_new = region.inputs.iter().all(|it| it.name != output.name);
    if !is_new || !only_makes(file, region, output.declaration) {
        return None;
    }
    let made = output.written.resolved(file).unwrap_or(Type::Unknown);
    let is_a = |class| file.is_a(&made, class) == Some(true);
    let is_created = output.declaration.get(Role::Value).is_some_and(|it| {
        matches!(it.kind(), Kind::ObjectCreationExpression | Kind::ArrayCreationExpression)
    });
    let statements =
        region.statements().filter_map(|it| it.of(Kind::ExpressionStatement)?.first_part());
    let mut receivers = statements.filter_map(|it| file.local(it.get(Role::Object)?));
    let is_created = is_created || receivers.any(|it| it == output.declaration);
    let verb = match () {
        () if made.unboxed() == Type::BOOLEAN.primitive() => return None,
        () if made.unboxed().is_some() || is_a("java.lang.Number") => "compute",
        () if is_created && (is_a("java.util.Collection") || is_a("java.util.Map")) => "collect",
        () if is_created => "build",
        () => "determine",
    };
    naming::from_result(verb, output.name)
}

/// Whether each statement serves `result`, so that a name after it hides nothing else.
fn only_makes<'a>(file: &File<'a>, region: &Region<'a>, result: Node<'a>) -> bool {
    let is_own = |value: Node<'a>| {
        let inward = |it: &Node<'a>| it.bare().get(Role::Object).or(it.bare().get(Role::Array));
        let root = std::iter::successors(Some(value), inward).last().unwrap_or(value);
        file.local(root).is_some_and(|it| it == result || region.contains(it))
    };
    let is_elsewhere = |node: Node<'a>| match node.kind() {
        Kind::MethodInvocation
            if node.parent().is_some_and(|it| it.is(Kind::ExpressionStatement)) =>
        {
            // A local that is handed the result may well send or store it.
            let hands_over = node.arguments().any(|it| file.local(it) == Some(result));
            let is_jdk_utility = || {
                file.call(node).is_some_and(|it| {
                    it.method.is_static() && it.method.owner.starts_with("java.util.")
                })
            };
            if hands_over { !is_jdk_utility() } else { !is_own(node) }
        }
        _ if node.kind().is_expression() && node.access() != Access::Read => {
            !is_own(node) && !matches!(file.variable(node), Some(Variable::Local(_)))
        }
        _ => false,
    };
    // Going backwards, a statement serves if it names a local that a later one needed.
    let locals_in = |statement: Node<'a>| {
        let all = statement
            .descendants()
            .filter_map(|it| if it.declares_local() { Some(it) } else { file.local(it) });
        all.filter(|it| *it == result || region.contains(*it)).collect::<Vec<_>>()
    };
    let mut needed = vec![result];
    let statements: Vec<Node<'a>> = region.statements().collect();
    !region.nodes().any(is_elsewhere)
        && statements.into_iter().rev().map(locals_in).all(|locals| {
            let serves = locals.iter().any(|it| needed.contains(it));
            needed.extend(locals);
            serves
        })
}
