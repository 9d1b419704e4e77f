//! Follows what a reflective call is given back to where it comes from, through locals and the
//! callers of helper methods. Where the trail is lost, it could be anything.

use rustc_hash::FxHashSet;

use super::reach::Reach;
use crate::java::symbols::{Constant, Flags, Origin, Type};
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{Access, File, Home, Variable};

/// Each step to a method's callers searches the whole project.
const MAX_SEARCHES: usize = 8;
const MAX_VARIABLES: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sought {
    /// The name of a member.
    Name,
    /// The class that a value is, or else that it has.
    Class,
    /// The class that a value has.
    Instance,
    /// The same, with the classes of its elements.
    Contents,
}

#[derive(Default)]
pub(super) struct Trail {
    pub classes: Reach,
    /// Those that are put together from constants.
    pub names: Vec<String>,
    seen: FxHashSet<(u32, u32, Sought)>,
    searches: usize,
}

impl Trail {
    /// `None` if the trail is lost.
    pub(super) fn follow<'a>(
        &mut self,
        file: &File<'a>,
        value: Node<'a>,
        sought: Sought,
    ) -> Option<()> {
        let value = value.bare();
        match (value.kind(), sought) {
            (Kind::NullLiteral, _) | (Kind::StringLiteral, Sought::Name) => return Some(()),
            (Kind::TernaryExpression, _) => {
                self.follow(file, value.get(Role::Consequence)?, sought)?;
                return self.follow(file, value.get(Role::Alternative)?, sought);
            }
            (_, Sought::Name) => {
                if let Some(Constant::String(name)) = file.constant(value) {
                    self.names.push(String::from_utf16_lossy(&name));
                    return Some(());
                }
            }
            (Kind::ClassLiteral, Sought::Class | Sought::Contents) => {
                self.classes.add_class(value.first_part()?.segments().last().unwrap_or("int"));
                return Some(());
            }
            (Kind::MethodInvocation, Sought::Class)
                if self.follow_class_call(file, value).is_some() =>
            {
                return Some(());
            }
            _ => {
                if file.type_of(value).and_then(|it| self.add_type(file, &it, sought)).is_some() {
                    return Some(());
                }
            }
        }
        match value.kind() {
            Kind::CastExpression => self.follow(file, value.get(Role::Value)?, sought),
            _ => self.follow_variable(file, value, sought),
        }
    }

    fn follow_class_call<'a>(&mut self, file: &File<'a>, call: Node<'a>) -> Option<()> {
        match (call.name()?, call.get(Role::Object)) {
            ("getClass", Some(object)) if !object.is(Kind::Super) => {
                self.follow(file, object, Sought::Instance)
            }
            ("getClass", _) => {
                self.classes.add_family(&file.class_around(call)?.name);
                Some(())
            }
            // A reach always has the superclasses too.
            ("getSuperclass", Some(class)) => self.follow(file, class, Sought::Class),
            ("forName", _) => {
                let Constant::String(name) = file.constant(call.arguments().next()?)? else {
                    return None;
                };
                self.classes.add_class(&String::from_utf16_lossy(&name).replace('$', "."));
                Some(())
            }
            _ => None,
        }
    }

    /// `None` if the type says too little.
    fn add_type(&mut self, file: &File<'_>, found: &Type, sought: Sought) -> Option<()> {
        match found {
            Type::Primitive(_) | Type::Null => Some(()),
            Type::Array(inner) | Type::Captured(inner) => self.add_type(file, inner, sought),
            Type::Wildcard(..) | Type::Variable(_) => self.add_type(file, &found.erased(), sought),
            Type::Class(..) if found.is("java.lang.Class") && sought != Sought::Instance => {
                self.add_type(file, found.arguments().first()?, sought)
            }
            Type::Class(name, arguments) if !found.is(Type::OBJECT) => {
                if sought == Sought::Contents {
                    (file.is_raw(found) != Some(true)).then_some(())?;
                    arguments.iter().try_for_each(|it| self.add_type(file, it, sought))?;
                }
                self.classes.add_family(name);
                Some(())
            }
            _ => None,
        }
    }

    fn follow_variable<'a>(
        &mut self,
        file: &File<'a>,
        name: Node<'a>,
        sought: Sought,
    ) -> Option<()> {
        let declaration = match file.variable(name)? {
            Variable::Local(declaration) => declaration,
            Variable::Field(field) if field.flags.has(Flags::PRIVATE | Flags::FINAL) => {
                file.declaration(field.origin).filter(|it| !it.is_marked_for_framework())?
            }
            Variable::Field(_) => return None,
        };
        if !self.seen.insert((file.home.number, declaration.number(), sought)) {
            return Some(());
        }
        (self.seen.len() < MAX_VARIABLES).then_some(())?;
        for used in file.references(declaration)? {
            match used.access() {
                Access::Read => {}
                Access::Write => {
                    self.follow(file, used.wrapped().parent()?.get(Role::Right)?, sought)?
                }
                Access::Update => return None,
            }
        }
        match (declaration.kind(), declaration.get(Role::Value)) {
            (Kind::VariableDeclarator, Some(value)) => self.follow(file, value, sought),
            (Kind::VariableDeclarator, None) => Some(()),
            (Kind::FormalParameter, _) => self.follow_parameter(file, declaration, sought),
            _ => None,
        }
    }

    fn follow_parameter<'a>(
        &mut self,
        file: &File<'a>,
        parameter: Node<'a>,
        sought: Sought,
    ) -> Option<()> {
        let declaration = parameter.ancestors().nth(1)?.of(Kind::MethodDeclaration)?;
        let (method, overridden) = (file.method_of(declaration)?, file.overridden_by(declaration)?);
        let is_ours = |origin| matches!(origin, Origin::Source { .. });
        let is_private = method.flags.has(Flags::PRIVATE);
        self.searches += usize::from(!is_private);
        let has_unseen_callers = declaration.is_marked_for_framework()
            || !overridden.is_complete
            || overridden.found.iter().any(|it| !is_ours(it.method.origin));
        if has_unseen_callers || parameter.token("...").is_some() || self.searches > MAX_SEARCHES {
            return None;
        }
        let index = declaration.parameters().position(|it| it == parameter)?;
        let is_bound = is_private || method.is_static();
        let homes = if is_private { std::slice::from_ref(file.home) } else { file.project.homes() };
        let (own, mut is_called) = (file.home.number, is_private);
        for home in homes {
            let uses = uses_of_method(home, &method.name);
            if uses.is_empty() {
                continue;
            }
            file.visit(home, |file| {
                uses.iter().try_for_each(|&call| {
                    let count = call.of(Kind::MethodInvocation)?.arguments().count();
                    let is_another = (count != method.parameters.len() && !method.is_varargs())
                        || file.call(call).is_some_and(|it| {
                            !is_ours(it.method.origin)
                                || (is_bound && it.method.origin != method.origin)
                        });
                    let is_recursive = home.number == own && declaration.contains(call);
                    is_called |= !is_another && !is_recursive;
                    if is_another {
                        Some(())
                    } else {
                        self.follow(file, call.arguments().nth(index)?, sought)
                    }
                })
            })?;
        }
        // If nothing here calls it, something elsewhere does.
        is_called.then_some(())
    }
}

/// The calls and method references with that name.
fn uses_of_method<'a>(home: &'a Home, name: &str) -> Vec<Node<'a>> {
    let source = &home.unit.source;
    let spelled = memchr::memmem::find_iter(source.text().as_bytes(), name);
    let nodes = spelled.map(|at| source.root().covering(at..at + name.len()));
    let names = nodes.filter(|it| it.names_method() && it.text() == name);
    names.filter_map(Node::parent).filter(|it| !it.is(Kind::MethodDeclaration)).collect()
}
