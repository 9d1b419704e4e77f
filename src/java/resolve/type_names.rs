//! The type that a written name stands for (JLS 6.5.5), through scopes, supertypes and imports.

use std::sync::Arc;

use crate::java::symbols::{Bound, Flags, Name, Primitive, Type, TypeVariable};
use crate::java::syntax::{Kind, Node, Role};
use crate::java::unit::qualify;
use crate::java::{File, Home};

impl<'a> File<'a> {
    /// The type that a type node, such as `List<String>`, stands for. A class that is imported by
    /// name has a type even if nothing else is known of it.
    pub(crate) fn resolve(&self, written: Node<'a>) -> Option<Type> {
        match written.kind() {
            Kind::PrimitiveType => Primitive::named(written.text()).map(Type::Primitive),
            Kind::VoidType => Some(Type::Void),
            Kind::AnnotatedType => self.resolve(written.last_part()?),
            Kind::ArrayType => Some(
                self.resolve_or_unknown(written.get(Role::Element)?).array_of(dimensions(written)),
            ),
            Kind::GenericType => {
                let Type::Class(name, _) = self.resolve(written.first_part()?)? else {
                    return None;
                };
                let mut arguments: Vec<Type> =
                    written.last_part()?.parts().map(|it| self.resolve_or_unknown(it)).collect();
                if arguments.is_empty() {
                    let count = self.class(&name).map_or(1, |class| class.type_parameters.len());
                    arguments = vec![Type::Unknown; count];
                }
                Some(Type::Class(name, arguments))
            }
            Kind::Wildcard => {
                let bound = written.last_part().filter(|it| it.kind().is_type());
                let side =
                    if written.part(Kind::Super).is_some() { Bound::Super } else { Bound::Extends };
                let bound = bound
                    .map_or_else(|| Type::named(Type::OBJECT), |it| self.resolve_or_unknown(it));
                Some(Type::Wildcard(side, Arc::new(bound)))
            }
            // In `outer.new Inner()` the name is looked up in the type of `outer`.
            _ if is_created_in_another(written) => None,
            Kind::TypeIdentifier | Kind::Identifier => self.type_named(written.text(), written),
            // A `Type` has no place for the arguments of `Outer<A>.Inner`.
            Kind::ScopedTypeIdentifier | Kind::ScopedIdentifier
                if !written.text().contains(['<', '@']) =>
            {
                self.dotted_type(&written.segments().collect::<Vec<_>>(), written)
            }
            _ => None,
        }
    }

    pub(super) fn resolve_or_unknown(&self, written: Node<'a>) -> Type {
        self.resolve(written).unwrap_or(Type::Unknown)
    }

    /// The type that the simple name `name` would stand for at `at`.
    pub(crate) fn type_named(&self, name: &'a str, at: Node<'a>) -> Option<Type> {
        let mut inner = at;
        for outer in at.ancestors() {
            if outer.is(Kind::TypeBody) {
                return self.remember(&self.answers.type_names, (outer.number(), name), || {
                    self.type_in_class(name, outer)
                });
            }
            if let Some(found) = self.type_declared_by(outer, inner, name) {
                return Some(found);
            }
            inner = outer;
        }
        self.remember(&self.answers.type_names, (0, name), || self.imported_type(name))
    }

    fn type_in_class(&self, name: &'a str, body: Node<'a>) -> Option<Type> {
        let class = self.class_name_of(body)?;
        let is_declared = self.unit.classes_by_name.contains_key(qualify(class, name).as_str());
        // A type parameter hides an inherited type, but not a declared one.
        let variable =
            (!is_declared).then(|| self.type_declared_by(body.parent()?, body, name)).flatten();
        if variable.is_some() {
            return variable;
        }
        let Some(member) = self.member_type(class, name) else {
            return self.type_named(name, body);
        };
        let inherited = self.project.setting.library.class_ref(&member);
        let may_be_absent = inherited.is_some_and(|it| self.may_be_absent(it.origin));
        (!may_be_absent).then(|| Type::Class(member, Vec::new()))
    }

    /// A type parameter of `outer`, or a local class that is in scope in its child `inner`.
    fn type_declared_by(&self, outer: Node<'a>, inner: Node<'a>, name: &str) -> Option<Type> {
        if outer.kind().is_callable() || outer.kind().is_type_declaration() {
            let found =
                outer.get(Role::TypeParameters)?.parts().find(|it| it.name() == Some(name))?;
            return Some(Type::Variable(self.type_variable(found)));
        }
        if !matches!(outer.kind(), Kind::Block | Kind::SwitchGroup) {
            return None;
        }
        let first = self.unit.classes.partition_point(|(body, _)| *body < outer.number());
        let inside =
            self.unit.classes[first..].iter().take_while(|(body, _)| *body < inner.numbers().end);
        let mut found = inside.filter(|(body, _)| {
            let declaration = self.source().node(*body).parent();
            declaration.is_some_and(|it| it.parent() == Some(outer) && it.name() == Some(name))
        });
        found.next().map(|(_, name)| Type::Class(name.clone(), Vec::new()))
    }

    /// A bound whose arguments name the variable again is given without them.
    pub(super) fn type_variable(&self, parameter: Node<'a>) -> Arc<TypeVariable> {
        let declaration = parameter.parent().and_then(Node::parent);
        let owner: Option<Name> = declaration.and_then(|it| match it.kind().is_callable() {
            true => Some(format!("{}()", self.class_name_of(it.parent()?)?).into()),
            false => self.class_name_of(it.get(Role::Body)?).cloned(),
        });
        let written = parameter.part(Kind::TypeBound).into_iter().flat_map(Node::parts);
        let bound = |written: Node<'a>| {
            // A variable's bound may name only those before it here, so that this ends.
            let later =
                std::iter::successors(Some(parameter), |it| it.next()).filter_map(Node::name);
            let names_later =
                |node: Node<'a>| later.clone().any(|name| node.segments().any(|it| it == name));
            let raw = written.of(Kind::GenericType).and_then(Node::first_part);
            let found = match raw {
                Some(raw) if names_later(written) && !names_later(raw) => self.resolve(raw),
                _ if names_later(written) => None,
                _ => self.deeper(|| self.resolve(written)),
            };
            found.unwrap_or(Type::Unknown)
        };
        let mut bounds: Vec<Type> = written.map(bound).collect();
        if bounds.is_empty() {
            bounds.push(Type::named(Type::OBJECT));
        }
        let name = parameter.name().unwrap_or_default().into();
        Arc::new(TypeVariable { name, owner: owner.unwrap_or_default(), bounds })
    }

    /// The type that a dotted name, such as `Map.Entry` or `java.util.List`, stands for.
    fn dotted_type(&self, names: &[&'a str], at: Node<'a>) -> Option<Type> {
        let (first, rest) = names.split_first()?;
        let Some(outer) = self.type_named(first, at) else {
            return first.starts_with(char::is_lowercase).then(|| self.canonical(&names.join(".")));
        };
        let Type::Class(outer, _) = outer else { return None };
        let name =
            rest.iter().try_fold(outer, |outer, name| self.named_member_type(&outer, name))?;
        // It is raw, unlike what its simple name means inside its outer class.
        let is_raw = self.unit.classes_by_name.get(&name).is_some_and(|index| {
            let declaration = self.source().node(self.unit.classes[*index].0).parent();
            let is_generic = |it: Node<'a>| it.get(Role::TypeParameters).is_some();
            declaration.is_some_and(|it| {
                !is_generic(it)
                    && !super::classes::flags_of(it).has(Flags::STATIC)
                    && it.ancestors().nth(1).is_some_and(is_generic)
            })
        });
        Some(Type::Class(name, vec![Type::Unknown; usize::from(is_raw)]))
    }

    /// `java.util.HashMap.Entry` is `java.util.Map.Entry`.
    fn canonical(&self, dotted: &str) -> Type {
        let inherited =
            dotted.rsplit_once('.').and_then(|(outer, name)| self.member_type(outer, name));
        Type::Class(inherited.unwrap_or_else(|| dotted.into()), Vec::new())
    }

    /// For a name that the code uses as a member type of `outer`.
    pub(super) fn named_member_type(&self, outer: &str, name: &str) -> Option<Name> {
        let is_known = self.source_of(outer).is_some();
        self.member_type(outer, name).or_else(|| (!is_known).then(|| qualify(outer, name).into()))
    }

    /// The type called `name` that `class` declares or inherits. Unknown supertypes are taken to
    /// have none: otherwise even `String` would be unknown in every class that extends one.
    pub(super) fn member_type(&self, class: &str, name: &str) -> Option<Name> {
        let mut open: Vec<Name> = vec![class.into()];
        let mut next = 0;
        while let Some(owner) = open.get(next).cloned() {
            next += 1;
            let (flags, package, above) = match self.source_of(&owner) {
                Some((home, index)) => {
                    let member = home.unit.classes_by_name.get(qualify(&owner, name).as_str());
                    let member = member
                        .and_then(|at| home.unit.source.node(home.unit.classes[*at].0).parent());
                    let above = self.supertype_names(home, index).into_iter().flatten().collect();
                    (member.map(super::classes::flags_of), home.unit.package.clone(), above)
                }
                None => {
                    let Some(class) = self.project.setting.library.class(&owner) else { continue };
                    let member = class.member_types.iter().find(|(it, _)| **it == *name);
                    let above =
                        class.supertypes.iter().filter_map(|it| it.class_name().map(Name::from));
                    (
                        member.map(|(_, flags)| *flags),
                        class.package.clone(),
                        above.collect::<Vec<_>>(),
                    )
                }
            };
            match flags {
                Some(flags) if next == 1 || self.inherits(flags, &package) => {
                    return Some(qualify(&owner, name).into());
                }
                Some(_) => {}
                None => above
                    .into_iter()
                    .for_each(|it| open.extend((!open.contains(&it)).then_some(it))),
            }
        }
        None
    }

    /// Whether a class of this file would inherit such a member from `package`.
    pub(super) fn inherits(&self, flags: Flags, package: &str) -> bool {
        flags.has(Flags::PUBLIC | Flags::PROTECTED)
            || (!flags.has(Flags::PRIVATE) && *package == *self.unit.package)
    }

    /// Of the written supertypes, each `None` if it could not be resolved.
    fn supertype_names(&self, home: &'a Home, index: usize) -> Vec<Option<Name>> {
        let cell = &home.classes[index].supertypes;
        if cell.get().is_none() {
            let body = home.unit.source.node(home.unit.classes[index].0);
            let found = self.visit(home, |file| {
                let raw = |it: Node<'a>| {
                    it.of(Kind::GenericType).and_then(Node::first_part).unwrap_or(it)
                };
                let name = |it| file.resolve(raw(it))?.class_name().map(Name::from);
                Some(super::classes::written_supertypes(body).map(name).collect())
            });
            cell.get_or_init(|| found.unwrap_or_default());
        }
        cell.get().cloned().unwrap_or_default()
    }

    /// A single import hides the file's package, which hides every wildcard (JLS 6.4.1).
    fn imported_type(&self, name: &str) -> Option<Type> {
        let found = |name: Name| Type::Class(name, Vec::new());
        let imports = || self.unit.imports.iter().map(|(_, import)| import);
        for import in imports() {
            match import.single() {
                Some((_, last)) if last == name && !import.is_static => {
                    return Some(self.canonical(&import.name));
                }
                Some((owner, last)) if last == name => {
                    self.class_header(owner)?;
                    if let Some(member) = self.member_type(owner, name) {
                        return Some(found(member));
                    }
                }
                _ => {}
            }
        }
        if self.package_has(&self.unit.package, name)? {
            return Some(found(qualify(&self.unit.package, name).into()));
        }
        // Were the name in two of them, the file would not compile. So the first is the only one.
        let wildcards = imports().filter(|import| import.is_wildcard);
        let wildcards = wildcards.map(|import| (import.name.as_str(), import.is_static));
        [("java.lang", false)].into_iter().chain(wildcards).find_map(|(home, is_static)| {
            if !is_static && self.exports(home, name) == Some(true) {
                return Some(found(qualify(home, name).into()));
            }
            let member = self.member_type(home, name)?;
            let (flags, package) = self.class_header(&member)?;
            // To javac, only a static import brings inherited types.
            let is_brought =
                if is_static { flags.has(Flags::STATIC) } else { *member == qualify(home, name) };
            (is_brought && self.inherits(flags, &package)).then(|| found(member))
        })
    }

    /// Flags and package, without resolving any member.
    fn class_header(&self, name: &str) -> Option<(Flags, Name)> {
        match self.source_of(name) {
            Some((home, index)) => {
                let declaration = home.unit.source.node(home.unit.classes[index].0).parent()?;
                Some((super::classes::flags_of(declaration), home.unit.package.clone()))
            }
            None => {
                self.project.setting.library.class(name).map(|it| (it.flags, it.package.clone()))
            }
        }
    }

    /// Whether `import package.*` supplies a type called `name`.
    pub(crate) fn exports(&self, package: &str, name: &str) -> Option<bool> {
        let qualified = qualify(package, name);
        if self.project.homes_of(&qualified).next().is_some() {
            let is_public = self.class_header(&qualified)?.0.has(Flags::PUBLIC);
            return Some(is_public || *package == *self.unit.package);
        }
        let known = self.project.setting.library.declares(package, name, self.level());
        known.filter(|_| !self.project.may_have_unread(name))
    }

    /// Whether `package` has a type called `name` that this file can see.
    pub(crate) fn package_has(&self, package: &str, name: &str) -> Option<bool> {
        let qualified = qualify(package, name);
        if self.unit.classes_by_name.contains_key(qualified.as_str()) {
            return Some(true);
        }
        if self.project.may_have_unread(name) {
            return None;
        }
        let mut homes = self.project.homes_of(&qualified).peekable();
        match homes.peek() {
            None => Some(self.project.setting.library.class(&qualified).is_some()),
            // Another module may or may not be on the class path.
            Some(_) => homes.any(|home| self.home.is_compiled_with(home)).then_some(true),
        }
    }

    /// The file that declares the class which this file means by `name`, and its place there.
    pub(super) fn source_of(&self, name: &str) -> Option<(&'a Home, usize)> {
        if let Some(index) = self.unit.classes_by_name.get(name) {
            return Some((self.home, *index));
        }
        let all = self.project.homes_of(name).filter(|home| home.number != self.home.number);
        let is_contested = all.clone().nth(1).is_some();
        let mut fitting = all.filter(|home| !is_contested || self.home.is_compiled_with(home));
        let home = fitting.next().filter(|_| fitting.next().is_none())?;
        Some((home, *home.unit.classes_by_name.get(name)?))
    }

    pub(super) fn class_name_of(&self, body: Node<'a>) -> Option<&'a Name> {
        Some(&self.unit.classes[self.unit.class_index(body)?].1)
    }
}

/// The number of `[]` among the children of `owner`, and one for `...`.
pub(super) fn dimensions(owner: Node<'_>) -> usize {
    let brackets =
        owner.all(Role::Dimensions).flat_map(Node::children).filter(|it| it.text() == "[");
    brackets.count() + usize::from(owner.is(Kind::FormalParameter) && owner.token("...").is_some())
}

fn is_created_in_another(name: Node<'_>) -> bool {
    let written = name.parent().and_then(|it| it.of(Kind::GenericType)).unwrap_or(name);
    let creation = written.parent().and_then(|it| it.of(Kind::ObjectCreationExpression));
    creation.is_some_and(|creation| creation.get(Role::Object).is_some())
}
