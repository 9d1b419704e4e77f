//! A resource that a `finally` block closes by hand, and its rewrite as try-with-resources.

use super::columns::fits;
use super::indentation::is_one_line;
use super::statements::{has_braces, statement_before, without_trailing_space};
use crate::java::symbols::Origin;
use crate::rules::prelude::*;

/// Their `close` does nothing that can fail.
const IN_MEMORY: [&str; 6] = [
    "java.io.ByteArrayInputStream",
    "java.io.ByteArrayOutputStream",
    "java.io.CharArrayReader",
    "java.io.CharArrayWriter",
    "java.io.StringReader",
    "java.io.StringWriter",
];

/// Their `close` can fail only through the stream that they wrap.
const WRAPPERS: [&str; 8] = [
    "java.io.BufferedInputStream",
    "java.io.BufferedOutputStream",
    "java.io.BufferedReader",
    "java.io.BufferedWriter",
    "java.io.DataInputStream",
    "java.io.DataOutputStream",
    "java.io.InputStreamReader",
    "java.io.PrintWriter",
];

pub(in crate::rules) struct Closing<'a> {
    statement: Node<'a>,
    declarator: Node<'a>,
    value: Node<'a>,
    /// The statement that opens the `try`, where the declaration only gives `null`.
    opening: Option<Node<'a>>,
}

impl<'a> Closing<'a> {
    /// A `catch` would come to run after `close`, and to catch what that throws: there is none.
    pub(in crate::rules) fn of(cx: &Context<'a>, statement: Node<'a>) -> Option<Self> {
        let [body, finally] = statement.exactly()?;
        let [only] = finally.of(Kind::FinallyClause)?.first_part()?.exactly()?;
        let (closed, is_guarded) = closed_by(only)?;
        let (declarator, declaration) = (cx.local(closed)?, statement_before(statement)?);
        if !body.is(Kind::Block) || !declaration.all(Role::Declarator).eq([declarator]) {
            return None;
        }
        let (uses, mut value, mut opening) =
            (cx.references(declarator)?, declarator.get(Role::Value)?, None);
        if value.is(Kind::NullLiteral) {
            let first = body.first_part()?.of(Kind::ExpressionStatement)?;
            let assignment = first.first_part().filter(|it| it.operator() == Some("="))?;
            (is_guarded && assignment.get(Role::Left) == uses.first().copied()).then_some(())?;
            (value, opening) = (assignment.get(Role::Right)?, Some(first));
        }
        let reads = uses.get(usize::from(opening.is_some())..)?;
        let is_inside = |it: &Node<'a>| {
            statement.contains(*it) && !value.contains(*it) && it.access() == Access::Read
        };
        // Without a use in the body, `-Xlint:try` warns.
        let is_movable = reads.iter().all(is_inside) && reads.iter().any(|it| body.contains(*it));
        (is_movable
            && cx.is_a(&cx.variable_type(declarator)?, "java.lang.AutoCloseable")?
            && !cx.may_be_absent(cx.call(closed.parent()?)?.method.origin))
        .then_some(Self { statement, declarator, value, opening })
    }

    /// Whether the resource is surely there, and closing it surely succeeds.
    pub(in crate::rules) fn cannot_fail(&self, cx: &Context<'a>) -> bool {
        let is_sure = || {
            let created = cx.type_of(self.value.of(Kind::ObjectCreationExpression)?)?;
            if is_in_memory(cx, self.value) == Some(true) {
                return Some(true);
            }
            let all = cx.methods(&created, "close");
            let close = all.found.iter().find(|it| it.parameters.is_empty())?;
            let is_source = matches!(close.method.origin, Origin::Source { .. });
            let (home, method) =
                cx.locate(close.method.origin).filter(|_| is_source && all.is_complete)?;
            cx.visit(home, |file| {
                let only_sets_field = |statement: Node<'a>| {
                    let assignment = statement.of(Kind::ExpressionStatement)?.first_part()?;
                    let sides = assignment.of(Kind::AssignmentExpression)?.exactly::<2>()?;
                    let is_plain =
                        assignment.operator() == Some("=") && sides[1].kind().is_literal();
                    (is_plain && file.effects(sides[0]) == Effects::None).then_some(())
                };
                Some(method.get(Role::Body)?.parts().all(|it| only_sets_field(it).is_some()))
            })
        };
        is_sure() == Some(true)
    }

    pub(in crate::rules) fn change(&self, cx: &Context<'a>) -> Option<Change> {
        let (source, body) = (cx.source(), self.statement.get(Role::Body)?);
        let (declaration, name) = (self.declarator.parent()?, self.declarator.get(Role::Name)?);
        let variable = &source.text()[declaration.start()..name.end()];
        let head = declaration.start()..self.statement.token("try")?.end();
        let text = format!("try ({variable} = {})", self.value.text());
        if cx.has_comment_in(head.clone())
            || cx.has_comment_in(body.end()..self.statement.end())
            || !is_one_line(source, declaration.range())
            || !is_one_line(source, self.value.range())
            || !fits(source, head.clone(), &text)
        {
            return None;
        }
        let mut edits =
            vec![Edit::replace(head, text), Edit::delete(body.end()..self.statement.end())];
        if let Some(opening) = self.opening {
            layout::comment_above(cx.unit, opening.start()).is_none().then_some(())?;
            edits.push(without_trailing_space(cx, cx.removal(opening)?));
        }
        let message = format!("{} is closed by hand in `finally`", quote(name.text()));
        Some(Change::new(declaration.start()..name.end(), message, edits))
    }
}

fn is_in_memory<'a>(cx: &Context<'a>, value: Node<'a>) -> Option<bool> {
    let created = cx.type_of(value.of(Kind::ObjectCreationExpression)?)?;
    match created.class_name()? {
        class if WRAPPERS.contains(&class) => is_in_memory(cx, value.arguments().next()?),
        class => Some(IN_MEMORY.contains(&class)),
    }
}

/// The `name` of `name.close();`, and whether `if (name != null)` stands before that.
fn closed_by(statement: Node<'_>) -> Option<(Node<'_>, bool)> {
    if statement.is(Kind::IfStatement) {
        let [condition, branch] = statement.exactly()?;
        let [inner] = if has_braces(branch) { branch.exactly()? } else { [branch] };
        let (closed, _) = closed_by(inner.of(Kind::ExpressionStatement)?)?;
        let test = Some(condition.bare()).filter(|it| it.operator() == Some("!="))?;
        let sides = test.exactly::<2>()?.map(Node::text);
        return (sides.contains(&"null") && sides.contains(&closed.text()))
            .then_some((closed, true));
    }
    let call = statement.of(Kind::ExpressionStatement)?.first_part()?.of(Kind::MethodInvocation)?;
    let is_close = call.name() == Some("close") && call.arguments().next().is_none();
    Some((call.get(Role::Object).filter(|_| is_close)?, false))
}
