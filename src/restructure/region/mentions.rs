//! The names in a region that take their meaning from the class and the file around it.

use std::sync::Arc;

use super::Region;
use crate::java::Meaning;
use crate::java::symbols::{Field, Flags, Method, Type};
use crate::restructure::prelude::{File, Kind, Node, Role};

#[derive(Debug, Clone)]
pub(in crate::restructure) struct Mention<'a> {
    /// An identifier, `this`, `super`, or all of `this.field`.
    pub node: Node<'a>,
    pub what: Mentioned,
}

#[derive(Debug, Clone)]
pub(in crate::restructure) enum Mentioned {
    /// `this` or `super`, other than in `this.field`.
    This,
    Field(Arc<Field>),
    /// Called without a receiver.
    Method(Arc<Method>),
    /// By its simple name. It may be a type variable.
    Type(Type),
    Unknown,
}

impl<'a> Region<'a> {
    /// In source order, without what the region declares itself.
    pub(in crate::restructure) fn mentions(&self, file: &File<'a>) -> Vec<Mention<'a>> {
        self.nodes().filter_map(|it| self.mention(file, it)).collect()
    }

    /// Whether it may need the object that its method runs on.
    pub(in crate::restructure) fn uses_this(&self, file: &File<'a>) -> bool {
        let signature = self.signature_types().filter_map(|it| it.resolved(file));
        let is_of_class = |it: &Type| matches!(it, Type::Variable(it) if !it.owner.ends_with("()"));
        !self.member.has_modifier("static")
            && (self.mentions(file).iter().any(|it| it.needs_this(file))
                || signature.into_iter().any(|it| it.contains(&is_of_class)))
    }

    pub(super) fn mention(&self, file: &File<'a>, node: Node<'a>) -> Option<Mention<'a>> {
        let parent = node.parent()?;
        let inner_classes = || {
            node.ancestors().take_while(|it| self.contains(*it)).filter(|it| it.is(Kind::TypeBody))
        };
        let is_inner = |owner: &str| {
            let mut classes = inner_classes().filter_map(|it| file.class_of(it));
            classes.any(|it| file.is_subclass(&it.name, owner) == Some(true))
        };
        let what = match node.kind() {
            Kind::This | Kind::Super if !parent.is(Kind::Wildcard) => {
                if node.previous().is_none() && inner_classes().next().is_some() {
                    return None;
                }
                match file.meaning(parent) {
                    Some(Meaning::Field(field, _)) if node.is(Kind::This) => {
                        return Some(Mention { node: parent, what: Mentioned::Field(field) });
                    }
                    _ => Mentioned::This,
                }
            }
            Kind::Identifier
                if parent.is(Kind::MethodInvocation) && node.role() == Some(Role::Name) =>
            {
                if parent.get(Role::Object).is_some() {
                    return None;
                }
                match called(file, parent) {
                    Some(method) if is_inner(&method.owner) => return None,
                    method => method.map_or(Mentioned::Unknown, Mentioned::Method),
                }
            }
            Kind::Identifier if node.is_used_as_value() => match file.meaning(node) {
                Some(Meaning::Field(field, _)) => {
                    let is_label =
                        parent.is(Kind::SwitchLabel) && field.flags.has(Flags::ENUM_CONSTANT);
                    (!is_label && !is_inner(&field.owner)).then_some(Mentioned::Field(field))?
                }
                Some(Meaning::Type(named)) => Mentioned::Type(named),
                Some(_) => return None,
                None => Mentioned::Unknown,
            },
            _ if is_simple_type_name(node) => match file.type_named(node.text(), node) {
                Some(named) => Mentioned::Type(named),
                None if node.text().starts_with(char::is_lowercase) => return None,
                None => Mentioned::Unknown,
            },
            _ => return None,
        };
        let is_local = |it: &Type| it.class_name().is_some_and(|it| it.contains('#'));
        (!matches!(&what, Mentioned::Type(it) if is_local(it))).then_some(Mention { node, what })
    }
}

impl<'a> Mention<'a> {
    pub(in crate::restructure) fn needs_this(&self, file: &File<'a>) -> bool {
        match &self.what {
            Mentioned::This => true,
            Mentioned::Field(field) => !field.flags.has(Flags::STATIC) || !self.node.is_leaf(),
            Mentioned::Method(method) => !method.is_static(),
            Mentioned::Type(Type::Variable(variable)) => !variable.owner.ends_with("()"),
            Mentioned::Type(named) => named.class_name().is_some_and(|name| {
                let is_member = name.rsplit_once('.').is_some_and(|it| file.class(it.0).is_some());
                is_member && file.class(name).is_some_and(|it| !it.flags.has(Flags::STATIC))
            }),
            Mentioned::Unknown => !self.node.is(Kind::TypeIdentifier),
        }
    }
}

/// Any of the overloads will do if they agree on their class and modifiers.
fn called<'a>(file: &File<'a>, call: Node<'a>) -> Option<Arc<Method>> {
    file.call(call).map(|it| Arc::clone(&it.method)).or_else(|| {
        let all = file.candidates(call).filter(|it| it.is_complete)?.found;
        let first = &all.first()?.method;
        let agree =
            all.iter().all(|it| it.method.owner == first.owner && it.method.flags == first.flags);
        agree.then(|| Arc::clone(first))
    })
}

/// Whether it is a type's or an annotation's simple name, or starts a qualified one.
fn is_simple_type_name(node: Node<'_>) -> bool {
    let Some(parent) = node.parent() else { return false };
    match (node.kind(), parent.kind()) {
        (Kind::TypeIdentifier, Kind::ScopedTypeIdentifier) => node.previous().is_none(),
        (Kind::TypeIdentifier, _) => node.role() != Some(Role::Name),
        (Kind::Identifier, Kind::ScopedIdentifier) => node.previous().is_none(),
        (Kind::Identifier, Kind::Annotation) => true,
        _ => false,
    }
}
