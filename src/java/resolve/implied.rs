//! The members and modifiers that a declaration has without their being written.

use std::sync::Arc;

use crate::java::File;
use crate::java::symbols::{Class, ClassKind, Flags, Method, Name, Type};
use crate::java::syntax::{Kind, Node, Role};

impl<'a> File<'a> {
    pub(super) fn add_implicit_members(&self, class: &mut Class, declaration: Node<'a>) {
        let has_compact = declaration
            .get(Role::Body)
            .is_some_and(|it| it.part(Kind::CompactConstructorDeclaration).is_some());
        let add = |class: &mut Class, name: &str, flags, parameters: Vec<Type>, result| {
            let is_alike = |written: &[Type]| {
                written.len() == parameters.len()
                    && written.iter().zip(&parameters).all(|(a, b)| a.erased().is_same(&b.erased()))
            };
            let is_written = class.methods.iter().any(|it| {
                &*it.name == name
                    && (is_alike(&it.parameters)
                        || (name == Method::CONSTRUCTOR
                            && (class.kind != ClassKind::Record || has_compact)))
            });
            let (name, owner, origin): (Name, _, _) =
                (name.into(), class.name.clone(), class.origin);
            let (type_parameters, throws) = (Vec::new(), Vec::new());
            let method =
                Method { name, owner, flags, type_parameters, parameters, result, throws, origin };
            class.methods.extend((!is_written).then(|| Arc::new(method)));
        };
        let mut components = Vec::new();
        for component in declaration.parameters() {
            let found = self.written_type(component);
            self.add_field(class, component, Flags::PRIVATE | Flags::FINAL, found.clone());
            add(
                class,
                component.name().unwrap_or_default(),
                Flags::PUBLIC,
                Vec::new(),
                found.clone(),
            );
            components.push(found);
        }
        if class.kind == ClassKind::Record {
            let flags = Flags::PUBLIC | Flags::FINAL;
            add(class, "equals", flags, vec![Type::named(Type::OBJECT)], Type::BOOLEAN);
            add(class, "hashCode", flags, Vec::new(), Type::INT);
            add(class, "toString", flags, Vec::new(), Type::named(Type::STRING));
        }
        if class.kind == ClassKind::Enum {
            let (flags, own) = (Flags::PUBLIC | Flags::STATIC, class.own_type());
            add(class, "values", flags, Vec::new(), own.clone().array_of(1));
            add(class, "valueOf", flags, vec![Type::named(Type::STRING)], own);
        }
        if !class.is_interface() {
            let access =
                Flags(class.flags.0 & (Flags::PUBLIC | Flags::PROTECTED | Flags::PRIVATE).0);
            add(
                class,
                Method::CONSTRUCTOR,
                access | arity_flag(declaration),
                components,
                Type::Void,
            );
        }
    }
}

pub(super) fn arity_flag(owner: Node<'_>) -> Flags {
    let is_variable = owner.parameters().last().is_some_and(|last| last.token("...").is_some());
    if is_variable { Flags::VARARGS } else { Flags::default() }
}

/// Written and implied.
pub(super) fn flags_of(declaration: Node<'_>) -> Flags {
    let flag = |keyword: Node<'_>| match keyword.text() {
        "public" => Flags::PUBLIC,
        "private" => Flags::PRIVATE,
        "protected" => Flags::PROTECTED,
        "static" => Flags::STATIC,
        "final" => Flags::FINAL,
        "synchronized" => Flags::SYNCHRONIZED,
        "volatile" => Flags::VOLATILE,
        "transient" => Flags::TRANSIENT,
        "native" => Flags::NATIVE,
        "abstract" => Flags::ABSTRACT,
        _ => Flags::default(),
    };
    let written = declaration.modifiers().map(flag).fold(Flags::default(), |all, one| all | one);
    let owner = declaration.parent().and_then(Node::parent).map(Node::kind);
    let in_interface =
        matches!(owner, Some(Kind::InterfaceDeclaration | Kind::AnnotationTypeDeclaration));
    let access =
        if in_interface && !written.has(Flags::PRIVATE) { Flags::PUBLIC } else { Flags::default() };
    let implied = match declaration.kind() {
        Kind::FieldDeclaration if in_interface => Flags::STATIC | Flags::FINAL,
        Kind::ClassDeclaration if in_interface => Flags::STATIC,
        Kind::InterfaceDeclaration | Kind::AnnotationTypeDeclaration => {
            Flags::STATIC | Flags::ABSTRACT
        }
        Kind::RecordDeclaration => Flags::STATIC | Flags::FINAL,
        Kind::EnumDeclaration => Flags::STATIC,
        Kind::ConstructorDeclaration if owner == Some(Kind::EnumDeclaration) => Flags::PRIVATE,
        kind if kind.is_callable() && in_interface && declaration.get(Role::Body).is_none() => {
            Flags::ABSTRACT
        }
        _ => Flags::default(),
    };
    written | access | implied
}
