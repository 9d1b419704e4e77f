//! Writes the call that sets a cookie's flag.

use super::made::Cookie;
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Edit, File};
use crate::scan::code::{self, CROWDED};
use crate::scan::crypto::values::{self, argument};
use crate::scan::rule::Declined;

pub(super) struct Flag {
    pub setter: &'static str,
    /// The method of Spring's builder.
    pub builder: &'static str,
}

pub(super) const SECURE: Flag = Flag { setter: "setSecure", builder: "secure" };
pub(super) const HTTP_ONLY: Flag = Flag { setter: "setHttpOnly", builder: "httpOnly" };

const NO_PLACE: Declined = Declined::unsure(
    "The cookie is made inside a larger expression. Keep it in a variable, and set the flag there.",
);

const CONDITIONAL: Declined = Declined::harmful(
    "The flag is cleared under a condition, perhaps on purpose, and is never set otherwise. Set it \
     where the cookie is made.",
);

/// The `false` that a setter is given. A variable there is a switch that someone can turn.
pub(super) fn cleared_by(setting: Node<'_>) -> Option<Node<'_>> {
    argument(setting, 0).filter(|it| it.text() == "false")
}

impl Flag {
    pub(super) fn set<'a>(&self, file: &File<'a>, at: Node<'a>) -> Result<Vec<Edit>, Declined> {
        let cookie = Cookie::at(file, at).ok_or(NO_PLACE)?;
        let settings: Vec<Node<'a>> = cookie.calls(&[self.setter, self.builder]).collect();
        if !settings.is_empty() {
            settings.iter().any(|it| cookie.always_gets(*it)).then_some(()).ok_or(CONDITIONAL)?;
            let cleared = settings.into_iter().filter_map(cleared_by);
            return Ok(cleared.map(|no| Edit::replace(no.range(), "true")).collect());
        }
        let build = cookie.calls(&["build"]).next();
        match build {
            Some(build) => self.before_build(file, build).ok_or(NO_PLACE),
            None => self.by_statement(file, at),
        }
    }

    fn before_build(&self, file: &File<'_>, build: Node<'_>) -> Option<Vec<Edit>> {
        let (source, dot) = (file.source(), build.token(".")?);
        let mut call = format!(".{}(true)", self.builder);
        if code::starts_its_line(source, dot) {
            call = call + source.newline_at(dot.start()) + source.indent_at(dot.start());
        }
        Some(vec![Edit::insert(dot.start(), call)])
    }

    fn by_statement<'a>(&self, file: &File<'a>, made: Node<'a>) -> Result<Vec<Edit>, Declined> {
        let (source, setter) = (file.source(), self.setter);
        let parent = made.parent().ok_or(NO_PLACE)?;
        let statement = match parent.kind() {
            Kind::ReturnStatement => Some(parent),
            Kind::ArgumentList => {
                parent.parent().filter(|it| has_plain_receiver(*it)).and_then(Node::parent)
            }
            Kind::VariableDeclarator => parent.parent(),
            Kind::AssignmentExpression => {
                parent.parent().filter(|_| parent.get(Role::Left).is_some_and(is_repeatable))
            }
            _ => None,
        };
        let is_listed = |it: &Node<'a>| {
            matches!(
                it.kind(),
                Kind::ExpressionStatement | Kind::LocalVariableDeclaration | Kind::ReturnStatement
            ) && it.parent().is_some_and(|it| matches!(it.kind(), Kind::Block | Kind::SwitchGroup))
        };
        let statement = statement.filter(is_listed).ok_or(NO_PLACE)?;
        let end = code::end_of_own_line(source, statement);
        let end = end.filter(|_| code::starts_its_line(source, statement)).ok_or(CROWDED)?;
        let next_line = [source.newline_at(end), source.indent_at(statement.start())].concat();
        let variable = match parent.kind() {
            Kind::VariableDeclarator => parent.name(),
            Kind::AssignmentExpression => parent.get(Role::Left).map(Node::text),
            _ => None,
        };
        if let Some(variable) = variable {
            return Ok(vec![Edit::insert(end, format!("{next_line}{variable}.{setter}(true);"))]);
        }
        let class = made.get(Role::Type).ok_or(NO_PLACE)?.text();
        let name = code::unused_name(source, made, ["cookie", "newCookie"]);
        let opening = source.text().get(statement.start()..made.start()).ok_or(NO_PLACE)?;
        Ok(vec![
            Edit::replace(statement.start()..made.start(), format!("{class} {name} = ")),
            Edit::insert(
                made.end(),
                format!(
                    ";{next_line}{name}.{setter}(true);{next_line}{}{name}",
                    opening_of(opening)
                ),
            ),
        ])
    }
}

/// Without a line break that only made room for the long argument.
fn opening_of(code: &str) -> &str {
    Some(code.trim_end()).filter(|it| it.ends_with('(') && !it.contains("//")).unwrap_or(code)
}

/// Whether the cookie may be made before the receiver is evaluated.
fn has_plain_receiver(call: Node<'_>) -> bool {
    values::receiver(call).is_none_or(is_repeatable)
}

/// Whether it has no effect, if its getters have none.
fn is_repeatable(code: Node<'_>) -> bool {
    code.descendants().all(|it| match it.kind() {
        Kind::MethodInvocation => it.name().is_some_and(|name| name.starts_with("get")),
        Kind::AssignmentExpression | Kind::UpdateExpression | Kind::ObjectCreationExpression => {
            false
        }
        _ => true,
    })
}
