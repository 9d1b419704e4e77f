//! Asks the semantic model what the code in hand uses.

mod calls;

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Subject;
use super::lombok::{self, Implied};
use super::stubs::is_of_jdk;
use super::written::{self, Style};
use crate::java::symbols::{Class, ClassKind, Field, Flags, Method, Name, Origin, Type};
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{File, Meaning};

/// An end to constants that are defined by others.
const MAX_CONSTANT_DEPTH: usize = 4;

/// The most needed first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// A class around the code, or a member that it uses.
    Used,
    /// A class that it names or calls into.
    Named,
    /// A method that it overrides, or a constant that defines one of its constants.
    Related,
    /// Another way to make a value that it receives or creates. Compression drops these.
    Extra,
}

#[derive(Clone)]
pub(super) enum Member {
    Method(Arc<Method>),
    Field(Arc<Field>),
    Lombok(Implied),
}

pub(super) struct Need {
    pub rank: Rank,
    pub owner: Name,
    /// `None` for the header alone.
    pub member: Option<Member>,
}

#[derive(Default)]
pub(super) struct Uses<'a> {
    /// In the order of use, with repeats.
    pub needs: Vec<Need>,
    /// The simple names that an import could supply.
    pub names: FxHashSet<&'a str>,
    /// The classes that it names, calls into or reads from, whether or not they are known.
    pub classes: BTreeSet<Name>,
    pub has_unresolved_type: bool,
    pub has_unresolved_member: bool,
    /// Whether the package and the imports are part of the code in hand.
    pub is_whole_file: bool,
}

impl<'a> Uses<'a> {
    pub(super) fn of(file: &File<'a>, subject: &Subject) -> Self {
        let mut walk = Walk {
            file,
            range: subject.range.clone(),
            uses: Self::default(),
            lombok: FxHashMap::default(),
            implied_types: FxHashMap::default(),
            explained: FxHashSet::default(),
        };
        let nodes: Vec<Node<'a>> = subject.nodes(file.source()).collect();
        walk.uses.is_whole_file = subject.range == (0..file.source().text().len());
        let around = nodes.first().into_iter().flat_map(|first| first.ancestors());
        for class in around.filter_map(|it| file.class_of(it.of(Kind::TypeBody)?)) {
            walk.need(Rank::Used, &class.name, class.origin, None);
        }
        // In the order in which they end, so that a receiver comes before its call.
        let mut nodes = nodes;
        nodes.sort_by_key(|node| (node.end(), std::cmp::Reverse(node.number())));
        nodes.into_iter().for_each(|node| walk.visit(node));
        walk.uses
    }
}

struct Walk<'f, 'a> {
    file: &'f File<'a>,
    range: Range<usize>,
    uses: Uses<'a>,
    lombok: FxHashMap<Name, Rc<[Implied]>>,
    /// By node, the types that only Lombok's members explain.
    implied_types: FxHashMap<u32, Type>,
    /// The classes whose constructors, and the constants whose definitions, are listed.
    explained: FxHashSet<(Name, Name)>,
}

impl<'a> Walk<'_, 'a> {
    fn visit(&mut self, node: Node<'a>) {
        let file = self.file;
        match node.kind() {
            Kind::TypeIdentifier | Kind::ScopedTypeIdentifier => self.written_type(node),
            Kind::Annotation => self.annotation(node),
            Kind::Identifier | Kind::FieldAccess => self.name(node),
            Kind::MethodInvocation
            | Kind::MethodReference
            | Kind::ObjectCreationExpression
            | Kind::ExplicitConstructorInvocation
            | Kind::EnumConstant => self.call(node),
            Kind::MethodDeclaration => {
                for it in file.overridden_by(node).into_iter().flat_map(|all| all.found) {
                    self.method(Rank::Related, &it.method);
                }
            }
            _ => {}
        }
    }

    fn written_type(&mut self, node: Node<'a>) {
        let is_inner_part = node.parent().is_some_and(|it| it.is(Kind::ScopedTypeIdentifier));
        if node.role() == Some(Role::Name) || node.text() == "var" {
            return;
        }
        self.uses.names.extend(node.segments().next().filter(|_| !is_inner_part));
        let is_qualified_part = is_inner_part && node.previous().is_some();
        let Some(found) = self.file.resolve(node).filter(|_| !is_qualified_part) else {
            self.uses.has_unresolved_type |= !is_inner_part;
            return;
        };
        self.class(&found);
        let place = node.ancestors().find(|it| !it.kind().is_type() && !it.is(Kind::TypeArguments));
        let is_received = place.is_some_and(|it| it.is(Kind::FormalParameter));
        let is_created = place.is_some_and(|it| it.is(Kind::ObjectCreationExpression))
            && !node.parent().is_some_and(|it| it.is(Kind::TypeArguments));
        if (is_received || is_created) && !is_inner_part {
            self.ways_to_make(&found);
        }
    }

    fn annotation(&mut self, node: Node<'a>) {
        let Some(name) = node.get(Role::Name) else { return };
        self.uses.names.extend(name.segments().next());
        let Some(found) = self.file.resolve(name) else {
            self.uses.has_unresolved_type = true;
            return;
        };
        self.class(&found);
        let Some(class) = self.project_class(&found) else { return };
        for argument in node.arguments() {
            let element = argument.of(Kind::ElementValuePair).and_then(Node::name);
            for method in class.methods_named(element.unwrap_or("value")) {
                self.method(Rank::Used, method);
            }
        }
    }

    fn name(&mut self, node: Node<'a>) {
        let is_simple = node.is_used_as_value();
        if !is_simple && !node.is(Kind::FieldAccess) {
            return;
        }
        let meaning = self.file.meaning(node);
        if is_simple && !matches!(meaning, Some(Meaning::Local(_))) {
            self.uses.names.insert(node.text());
        }
        match meaning {
            Some(Meaning::Field(field, _)) => self.field(Rank::Used, &field, 0),
            Some(Meaning::Type(named)) => self.class(&named),
            None if is_simple && !self.lombok_field(node) => {
                let text = node.text();
                let is_class_like =
                    text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
                self.uses.has_unresolved_type |= is_class_like;
                self.uses.has_unresolved_member |= !is_class_like;
            }
            _ => {}
        }
    }

    fn class(&mut self, found: &Type) {
        let Type::Class(name, _) = found else { return };
        self.uses.classes.insert(name.clone());
        let Some(class) = self.file.class(name) else { return };
        // The import says all that a library's bare header would.
        let is_imported = || self.file.unit.imports.iter().any(|(_, it)| *it.name == **name);
        if class.origin != Origin::Jar || !is_imported() {
            self.need(Rank::Named, name, class.origin, None);
        }
    }

    fn method(&mut self, rank: Rank, method: &Arc<Method>) {
        self.need(rank, &method.owner, method.origin, Some(Member::Method(Arc::clone(method))));
    }

    fn field(&mut self, rank: Rank, field: &Arc<Field>, depth: usize) {
        self.need(rank, &field.owner, field.origin, Some(Member::Field(Arc::clone(field))));
        let place = self.file.locate(field.origin).filter(|_| depth < MAX_CONSTANT_DEPTH);
        let Some((home, declarator)) = place else { return };
        let Some(value) = written::value_of(declarator, Style::Compressed) else { return };
        if value.is_leaf() && value.kind().is_literal()
            || !self.explained.insert((field.owner.clone(), field.name.clone()))
        {
            return;
        }
        let defining = self.file.visit(home, |file| {
            let fields = value.descendants().filter_map(|it| match file.meaning(it)? {
                Meaning::Field(field, _) => Some(field),
                _ => None,
            });
            Some(fields.collect::<Vec<_>>())
        });
        for other in defining.into_iter().flatten() {
            self.field(Rank::Related, &other, depth + 1);
        }
    }

    /// The constructors, factories and constants of one of the project's types.
    fn ways_to_make(&mut self, made: &Type) {
        let Some(class) = self.project_class(made) else { return };
        if !self.explained.insert((class.name.clone(), Method::CONSTRUCTOR.into())) {
            return;
        }
        for constant in class.fields.iter().filter(|it| it.flags.has(Flags::ENUM_CONSTANT)) {
            self.need(
                Rank::Extra,
                &class.name,
                constant.origin,
                Some(Member::Field(Arc::clone(constant))),
            );
        }
        let implied = self.lombok_members(&class);
        let is_concrete = class.kind != ClassKind::Enum && !class.flags.has(Flags::ABSTRACT);
        let has_own_default =
            !implied.iter().any(|it| it.result.is(&class.name) && it.is_constructor_or_factory());
        for method in class.methods.iter().filter(|it| !it.flags.has(Flags::PRIVATE)) {
            let is_written = method.origin != class.origin;
            let makes = match &*method.name {
                Method::CONSTRUCTOR => is_concrete && (is_written || has_own_default),
                _ => is_written && method.is_static() && method.result.is(&class.name),
            };
            if makes {
                self.method(Rank::Extra, method);
            }
        }
        for it in implied.iter().filter(|it| is_concrete && it.is_constructor_or_factory()) {
            self.need(Rank::Extra, &it.owner, class.origin, Some(Member::Lombok(it.clone())));
        }
    }

    fn project_class(&self, found: &Type) -> Option<Arc<Class>> {
        self.file.class(found.class_name()?).filter(|it| matches!(it.origin, Origin::Source { .. }))
    }

    fn lombok_members(&mut self, class: &Class) -> Rc<[Implied]> {
        let known = self.lombok.entry(class.name.clone());
        Rc::clone(known.or_insert_with(|| lombok::members(self.file, class).into()))
    }

    /// Unless the JDK declares it, or the code in hand does.
    fn need(&mut self, rank: Rank, owner: &Name, origin: Origin, member: Option<Member>) {
        if rank == Rank::Used {
            self.uses.classes.insert(owner.clone());
        }
        let is_in_hand = self
            .file
            .declaration(origin)
            .is_some_and(|it| self.range.start <= it.start() && it.end() <= self.range.end);
        if !is_in_hand && !is_of_jdk(origin) {
            self.uses.needs.push(Need { rank, owner: owner.clone(), member });
        }
    }
}
