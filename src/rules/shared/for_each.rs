//! Writes the header of an enhanced `for`, and gives its variable the place of each fetch.

use std::ops::Range;

use super::columns::fits;
use super::foreign_code::is_confined;
use super::indentation::is_one_line;
use super::spelling::{first_free, names_after_type, singular, spell};
use super::statements::{has_braces, without_trailing_space};
use crate::rules::prelude::*;

pub(in crate::rules) struct ForEach<'a> {
    pub statement: Node<'a>,
    /// What the new header replaces.
    pub header: Range<usize>,
    pub iterated: Node<'a>,
    /// The expressions that give the current element, in source order.
    pub fetches: Vec<Node<'a>>,
}

impl<'a> ForEach<'a> {
    /// The `Type name = fetch;` that opens the body, if that is the only fetch.
    pub(in crate::rules) fn copy(&self) -> Option<Node<'a>> {
        let [fetch] = self.fetches[..] else { return None };
        let body = self.statement.get(Role::Body).filter(|it| has_braces(*it))?;
        let declaration = body.first_part()?.of(Kind::LocalVariableDeclaration)?;
        let declarator = declaration.get(Role::Declarator)?;
        let [_, value] = declarator.exactly()?;
        (value == fetch && declaration.last_part() == Some(declarator)).then_some(declaration)
    }

    pub(in crate::rules) fn change(&self, cx: &Context<'a>, message: String) -> Option<Change> {
        let (source, element) = (cx.source(), cx.element_type(self.iterated)?);
        let has_type = |it: &Node<'a>| cx.type_of(*it).is_some_and(|it| it == element);
        let (variable, mut edits, new_name) = match self.copy() {
            Some(declaration) => {
                let declarator = declaration.get(Role::Declarator)?;
                let takes_element = || {
                    declaration.get(Role::Type)?.text().ne("var").then_some(())?;
                    cx.is_assignable(&element, &cx.variable_type(declarator)?)
                };
                if !self.fetches.iter().all(has_type) && takes_element() != Some(true) {
                    return None;
                }
                let name = declarator.get(Role::Name)?;
                let removal = without_trailing_space(cx, cx.removal(declaration)?);
                if layout::comment_above(cx.unit, declaration.start()).is_some() {
                    return None;
                }
                (source.text()[declaration.start()..name.end()].to_owned(), vec![removal], None)
            }
            None => {
                // `Type other = element;` would only give it a second name.
                let is_renamed =
                    |it: &Node<'a>| it.parent().is_some_and(|it| it.is(Kind::VariableDeclarator));
                if !self.fetches.iter().all(has_type)
                    || self.fetches.iter().any(is_renamed)
                    || self.adds_cast(cx, &element)
                {
                    return None;
                }
                let written = spell(cx, &element, self.statement)?;
                let name = first_free(cx, self.names(&element), self.statement)?;
                let edits = self.fetches.iter().map(|it| Edit::replace(it.range(), &name));
                (format!("{written} {name}"), edits.collect(), Some(name))
            }
        };
        let keyword = self.statement.children().next()?;
        let gap = source.text().get(keyword.end()..)?.starts_with(' ');
        let gap = if gap { " " } else { "" };
        let header = format!("for{gap}({variable} : {})", self.iterated.text());
        if !is_one_line(source, self.iterated.range())
            || variable.contains(['\n', '\r'])
            || cx.has_comment_in(self.header.clone())
            || !fits(source, self.header.clone(), &header)
        {
            return None;
        }
        edits.push(Edit::replace(self.header.clone(), header));
        let change = Change::new(self.header.clone(), message, edits);
        Some(new_name.into_iter().fold(change, Change::introducing))
    }

    /// The loop casts each element to its variable's type. After an unchecked conversion that may
    /// fail, as when a parser has put `Integer`s in a `List<Long>`.
    fn adds_cast(&self, cx: &Context<'a>, element: &Type) -> bool {
        let is_sound = element.erased().is(Type::OBJECT)
            || self.fetches.iter().any(|it| it.is(Kind::ArrayAccess))
            || cx.local(self.iterated).is_some_and(|it| is_confined(cx, it));
        !is_sound && !self.fetches.iter().any(|it| is_cast(cx, *it) == Some(true))
    }

    fn names(&self, element: &Type) -> Vec<String> {
        let plural = self.iterated.declared_name().map(Node::text);
        let plural = plural.filter(|_| !self.iterated.is(Kind::MethodInvocation));
        let after_type = match element {
            Type::Primitive(Primitive::Byte) => vec!["b".to_owned()],
            Type::Primitive(Primitive::Char) => vec!["c".to_owned()],
            Type::Primitive(_) => vec!["value".to_owned()],
            Type::Class(name, _) if !name.starts_with("java.lang.") => {
                names_after_type(&element.erased().to_string())
            }
            _ => Vec::new(),
        };
        let plain = ["element", "item"].map(str::to_owned);
        plural.and_then(singular).into_iter().chain(after_type).chain(plain).collect()
    }
}

/// Whether the compiler checks the class of what `fetch` gives, since an `Object` won't do there.
fn is_cast<'a>(cx: &Context<'a>, fetch: Node<'a>) -> Option<bool> {
    let (value, text) = (fetch.wrapped(), "java.lang.String");
    let user = value.parent()?;
    let wanted = match (user.kind(), user.operator()) {
        (Kind::ArgumentList, _) => {
            let call = cx.call(user.parent()?).filter(|it| !it.is_spread)?;
            call.method.parameters.get(user.parts().position(|it| it == value)?)?.clone()
        }
        (_, Some("+" | "+=")) => return Some(cx.has_type(fetch, text) || !cx.has_type(user, text)),
        (_, Some("==" | "!=")) => {
            return Some(
                user.parts().any(|it| cx.type_of(it).is_some_and(|it| it.primitive().is_some())),
            );
        }
        (Kind::InstanceofExpression | Kind::CastExpression, _) => return Some(false),
        _ => return Some(cx.expected_type(fetch).is_none_or(|it| !it.is(Type::OBJECT))),
    };
    Some(!wanted.erased().is(Type::OBJECT))
}
