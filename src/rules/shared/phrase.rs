//! Writes an expression or its opposite, with the parentheses that its new place calls for.

use super::condition::{is_logical, is_tight, literal, operands};
use crate::java::File;
use crate::rules::prelude::*;

/// An expression as it will be written.
pub(crate) struct Phrase<'a> {
    pub text: String,
    precedence: Precedence,
    /// The code that it merely repeats. Any other phrase is a primitive `boolean`.
    pub original: Option<Node<'a>>,
}

/// What a place means for parentheses: the grammar's needs, and a reader's.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    /// No operator is near.
    Alone,
    /// Any part of `a ? b : c`, or a guard.
    Conditional,
    /// An operand of `&&` or `||`.
    Logical(Precedence),
    /// Any other operand, which must bind at least this tightly.
    Operand(Precedence),
}

impl Place {
    pub(crate) fn of(node: Node<'_>) -> Self {
        match node.parent() {
            Some(parent) if is_logical(parent) => Self::Logical(parent.precedence()),
            Some(parent) if parent.is(Kind::TernaryExpression) => Self::Conditional,
            Some(parent) if parent.is(Kind::ArrayAccess) && node.role() == Some(Role::Index) => {
                Self::Alone
            }
            _ => match node.room() {
                Precedence::Assignment => Self::Alone,
                Precedence::Conditional => Self::Conditional,
                room => Self::Operand(room.max(Precedence::Unary)),
            },
        }
    }

    pub(crate) fn takes(self, precedence: Precedence) -> bool {
        match self {
            Self::Alone => true,
            Self::Conditional => precedence > Precedence::Conditional,
            Self::Logical(own) => precedence == own || precedence >= Precedence::Equality,
            Self::Operand(room) => precedence >= room,
        }
    }
}

impl<'a> Phrase<'a> {
    pub(crate) fn of(expression: Node<'a>) -> Self {
        let node = expression.bare();
        Self { text: node.text().to_owned(), precedence: node.precedence(), original: Some(node) }
    }

    /// `condition` itself, or else its opposite.
    pub(crate) fn when(cx: &File<'a>, condition: Node<'a>, holds: bool) -> Option<Self> {
        if holds { Some(Self::of(condition)) } else { Self::opposite(cx, condition) }
    }

    /// It evaluates the same operands in the same order, and binds the same pattern variables.
    pub(crate) fn opposite(cx: &File<'a>, condition: Node<'a>) -> Option<Self> {
        let node = condition.bare();
        Self::flipped(cx, node).or_else(|| Self::distributed(cx, node)).or_else(|| {
            let operand = Self::of(node);
            let text =
                if is_tight(node) { operand.text.clone() } else { format!("({})", operand.text) };
            operand.suits_operators(cx).then(|| Self::new(format!("!{text}"), Precedence::Unary))
        })
    }

    /// The opposite of `node`, where that takes no `!`.
    pub(crate) fn flipped(cx: &File<'a>, node: Node<'a>) -> Option<Self> {
        if let Some(value) = literal(node) {
            return Some(Self::new((!value).to_string(), Precedence::Primary));
        }
        let is_integral = |role| {
            let operand = node.get(role).and_then(|it| cx.type_of(it)?.unboxed());
            operand.is_some_and(Primitive::is_integral)
        };
        let sign = match node.operator()? {
            "!" => return node.get(Role::Operand).map(Self::of),
            "==" => "!=",
            "!=" => "==",
            "<" => ">=",
            "<=" => ">",
            ">" => "<=",
            ">=" => "<",
            _ => return None,
        };
        // NaN is neither less nor greater than anything.
        let is_exact = node.precedence() == Precedence::Equality
            || (is_integral(Role::Left) && is_integral(Role::Right));
        let text = spliced(cx, node, [(node.get(Role::Operator)?, sign.to_owned())]);
        is_exact.then(|| Self::new(text, node.precedence()))
    }

    /// The opposite of a row of `&&` or of `||` by De Morgan's laws, where that reads better.
    fn distributed(cx: &File<'a>, row: Node<'a>) -> Option<Self> {
        let (sign, precedence) = match row.operator()? {
            "&&" => ("||", Precedence::Or),
            "||" => ("&&", Precedence::And),
            _ => return None,
        };
        let mut parts = Vec::new();
        let mut gains = false;
        for operand in operands(row) {
            if let Some(link) = operand.parent().filter(|_| operand.role() == Some(Role::Right)) {
                parts.push((link.get(Role::Operator)?, sign.to_owned()));
            }
            let opposite = match Self::flipped(cx, operand.bare()) {
                Some(flipped) => {
                    gains = true;
                    flipped
                }
                None if is_tight(operand.bare()) => Self::opposite(cx, operand)?,
                None => return None,
            };
            parts.push((operand, opposite.at(Place::Logical(precedence))));
        }
        gains.then(|| Self::new(spliced(cx, row, parts), precedence))
    }

    /// `self && other` or `self || other`.
    pub(crate) fn join(&self, cx: &File<'a>, sign: &str, other: &Self) -> Option<Self> {
        let precedence = Precedence::of_binary(sign);
        let [left, right] = [self, other].map(|it| it.at(Place::Logical(precedence)));
        (self.suits_operators(cx) && other.suits_operators(cx))
            .then(|| Self::new(format!("{left} {sign} {right}"), precedence))
    }

    pub(crate) fn at(&self, place: Place) -> String {
        if place.takes(self.precedence) { self.text.clone() } else { format!("({})", self.text) }
    }

    /// Whether it is surely a `boolean`, and so no `Boolean` that may be null.
    pub(crate) fn is_primitive(&self, cx: &File<'a>) -> bool {
        self.original.is_none_or(|it| cx.type_of(it) == Some(Type::BOOLEAN))
    }

    /// An `if` lends its type to a call of `<T> T get()`, and `!` or `&&` doesn't.
    pub(crate) fn suits_operators(&self, cx: &File<'a>) -> bool {
        use Kind::*;
        let may_infer = |it: &Node<'a>| {
            matches!(it.kind(), MethodInvocation | TernaryExpression | SwitchExpression)
        };
        self.original.filter(may_infer).is_none_or(|it| cx.type_of(it).is_some())
    }

    fn new(text: String, precedence: Precedence) -> Self {
        Self { text, precedence, original: None }
    }
}

/// The text of `whole`, with new text for some nodes inside it. Those are in source order.
fn spliced<'a>(
    cx: &File<'a>,
    whole: Node<'a>,
    parts: impl IntoIterator<Item = (Node<'a>, String)>,
) -> String {
    let (source, mut text, mut done) = (cx.source().text(), String::new(), whole.start());
    for (part, new) in parts {
        text.extend([source.get(done..part.start()).unwrap_or_default(), &new]);
        done = part.end();
    }
    text + source.get(done..whole.end()).unwrap_or_default()
}
