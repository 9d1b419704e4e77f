//! A model may rearrange what the code does, but neither add to it nor drop any of it.
//!
//! Tests and generated inputs see no lock, annotation or log line, and won't hit on a constant
//! that only the new code has. It also means that the code can call nothing that it couldn't before.

use std::collections::BTreeSet;

use crate::java::Variable;
use crate::java::symbols::Flags;
use crate::restructure::prelude::*;
use crate::telemetry::text::excerpt;

/// What a reworded condition may come to need, or to do without.
const NEUTRAL: [&str; 10] = [
    "the call `isEmpty`",
    "the call `size`",
    "the call `length`",
    "the call `isPresent`",
    "the literal `null`",
    "the literal `true`",
    "the literal `false`",
    "the literal `0`",
    "the literal `1`",
    "the literal `\"\"`",
];

const LOCKING: [&str; 7] =
    ["lock", "lockInterruptibly", "tryLock", "unlock", "wait", "notify", "notifyAll"];

pub(super) fn check<'a>(
    file: &File<'a>,
    old: &[Node<'a>],
    new: &[Node<'_>],
    added: &[Node<'_>],
) -> Result<(), String> {
    let volatile = volatile_fields(file, old);
    if unseen_by_tests(old, &volatile) != unseen_by_tests(new, &volatile) {
        return Err("It changes an annotation, a lock, an `assert`, a `try` or the use of a \
                    volatile field. Leave those as they are."
            .to_owned());
    }
    let helpers: Vec<&str> = added.iter().filter_map(|it| it.name()).collect();
    let counts = |word: &&String| !NEUTRAL.contains(&word.as_str());
    let (before, after) = (words(old, &[]), words(new, &helpers));
    if let Some(word) = before.difference(&after).find(counts) {
        return Err(format!("It drops {}.", excerpt(word, 100)));
    }
    match after.difference(&before).find(counts) {
        Some(word) => {
            Err(format!("It brings in {}, which the code didn't have.", excerpt(word, 100)))
        }
        None => Ok(()),
    }
}

/// Whether `node` calls the method `name` of its own class, and not another object's.
pub(super) fn calls_own(node: Node<'_>, name: &str) -> bool {
    node.is(Kind::MethodInvocation)
        && node.name() == Some(name)
        && node.get(Role::Object).is_none_or(|it| it.is(Kind::This))
}

fn call(name: &str) -> String {
    format!("the call `{name}`")
}

fn inside<'a>(methods: &[Node<'a>]) -> impl Iterator<Item = Node<'a>> {
    methods.iter().filter_map(|it| it.get(Role::Body)).flat_map(Node::descendants)
}

fn squeezed(node: Node<'_>) -> String {
    node.descendants().filter(|it| it.is_leaf()).map(Node::text).collect::<Vec<_>>().join(" ")
}

fn words(methods: &[Node<'_>], helpers: &[&str]) -> BTreeSet<String> {
    let word = |node: Node<'_>| match node.kind() {
        _ if helpers.iter().any(|name| calls_own(node, name)) => None,
        Kind::MethodInvocation => node.name().map(call),
        Kind::MethodReference => Some(call(node.children().last()?.text())),
        Kind::ObjectCreationExpression => {
            let mut names = node.get(Role::Type)?.text().split('<').next()?.rsplit('.');
            Some(format!("the class `{}`", names.next()?.trim()))
        }
        kind if kind.is_literal() && node.text().starts_with("\"\"\"") => {
            Some(format!("the literal `{}`", node.text().split_whitespace().collect::<String>()))
        }
        kind if kind.is_literal() => Some(format!("the literal `{}`", node.text())),
        _ => None,
    };
    inside(methods).filter_map(word).collect()
}

/// Sorted, with repeats.
fn unseen_by_tests(methods: &[Node<'_>], volatile: &BTreeSet<String>) -> Vec<String> {
    let mark = |node: Node<'_>| match node.kind() {
        Kind::Annotation
        | Kind::SynchronizedStatement
        | Kind::AssertStatement
        | Kind::CatchType
        | Kind::ResourceSpecification
        | Kind::FinallyClause => Some(squeezed(node)),
        Kind::MethodInvocation => {
            node.name().filter(|name| LOCKING.contains(name)).map(|_| squeezed(node))
        }
        Kind::Identifier => volatile.get(node.text()).cloned(),
        _ => None,
    };
    let mut all: Vec<String> = inside(methods).filter_map(mark).collect();
    all.sort();
    all
}

/// Those that `methods` use, by name.
fn volatile_fields<'a>(file: &File<'a>, methods: &[Node<'a>]) -> BTreeSet<String> {
    let names = inside(methods).filter(|it| it.is(Kind::Identifier));
    let is_volatile = |name: &Node<'a>| {
        let access =
            name.parent().filter(|it| it.is(Kind::FieldAccess) && name.role() == Some(Role::Name));
        matches!(
            file.variable(access.unwrap_or(*name)),
            Some(Variable::Field(field)) if field.flags.has(Flags::VOLATILE)
        )
    };
    names.filter(is_volatile).map(|it| it.text().to_owned()).collect()
}
