//! The types of declarations and expressions, without their type arguments.

use tree_sitter::Node;

use super::declarations::{Reach, Space};
use super::names::{Candidates, Class, Found, Query};
use super::syntax::{is_annotation, is_identifier, operator, parts, unparenthesized};
use super::{File, jdk};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Type {
    Primitive(&'static str),
    /// A class or interface, by its qualified name.
    Named(String),
    /// A type variable, or a class declared inside a method.
    Local,
}

const PRIMITIVES: [&str; 8] =
    ["boolean", "byte", "char", "short", "int", "long", "float", "double"];

impl Type {
    pub(crate) const BOOLEAN: Self = Self::Primitive("boolean");
    pub(crate) const INT: Self = Self::Primitive("int");

    pub(crate) fn into_name(self) -> Option<String> {
        match self {
            Self::Named(name) => Some(name),
            _ => None,
        }
    }
}

impl<'a> File<'a> {
    pub(crate) fn type_of(self, expression: Node<'a>) -> Option<Type> {
        Query::ask(|query| query.type_of(self, expression))
    }

    /// The type that a type node, such as `List<String>`, stands for. `None` for arrays.
    pub(crate) fn resolve(self, written: Node<'a>) -> Option<Type> {
        Query::ask(|query| query.written_type(self, written))
    }

    /// The type that the simple name `name` would stand for at `at`.
    pub(crate) fn resolve_name(self, name: &str, at: Node<'a>) -> Option<Type> {
        Query::ask(|query| query.simple_type(self, name, at))
    }

    /// The type node in the declaration of the variable that `expression` names.
    pub(crate) fn declared_type_of(self, expression: Node<'a>) -> Option<(File<'a>, Node<'a>)> {
        let (home, declared) = Query::ask(|query| query.variable(self, expression))?;
        Some((home, type_node(home.unit.node(declared.node))?))
    }

    /// Whether `expression` surely names a variable, rather than a type or a package.
    pub(crate) fn is_variable(self, expression: Node<'a>) -> bool {
        Query::ask(|query| query.variable(self, expression)).is_some()
    }

    /// Whether `expression` surely names a local variable or a parameter.
    pub(crate) fn is_local(self, expression: Node<'a>) -> bool {
        let found = Query::ask(|query| query.variable(self, expression));
        found.is_some_and(|(_, declared)| declared.reach == Reach::Lexical)
    }

    /// Whether `name` surely extends or implements `ancestor`, directly or not.
    pub(crate) fn is_strict_subtype(self, name: &str, ancestor: &str) -> bool {
        let search = |query: &Query| {
            let mut open = vec![name.to_owned()];
            while let Some(next) = open.pop() {
                query.step()?;
                let above = Class::named(self, &next).map(|class| query.supertypes(class));
                open.extend(above.into_iter().flatten().flatten());
                if open.iter().any(|supertype| supertype == ancestor) {
                    return Some(());
                }
            }
            None
        };
        name != ancestor && (ancestor == "java.lang.Object" || Query::ask(search).is_some())
    }
}

impl Query {
    pub(super) fn written_type<'a>(&self, file: File<'a>, written: Node<'a>) -> Option<Type> {
        let source = &file.unit.source;
        if let Some(primitive) = PRIMITIVES.iter().find(|name| **name == source.text_of(written)) {
            return Some(Type::Primitive(primitive));
        }
        let (mut names, mut rest) = (Vec::new(), written);
        while !is_identifier(rest) {
            let mut inner = parts(rest);
            inner.retain(|part| !is_annotation(*part));
            match rest.kind() {
                "scoped_type_identifier" => names.push(source.text_of(*inner.last()?)),
                "generic_type" | "annotated_type" => {}
                _ => return None,
            }
            rest = *inner.first()?;
        }
        names.push(source.text_of(rest));
        names.reverse();
        // In `outer.new Inner()` the name is looked up in the type of `outer`.
        let creation = written.parent().filter(|n| n.kind() == "object_creation_expression");
        if creation.and_then(|creation| creation.child(0)).is_some_and(|first| first.is_named()) {
            return None;
        }
        self.dotted_type(file, &names, written)
    }

    fn type_of<'a>(&self, file: File<'a>, expression: Node<'a>) -> Option<Type> {
        self.step()?;
        let node = unparenthesized(expression);
        match node.kind() {
            "true" | "false" | "instanceof_expression" => Some(Type::BOOLEAN),
            "string_literal" => Some(Type::Named("java.lang.String".to_owned())),
            "decimal_integer_literal" => {
                let is_long = file.unit.source.text_of(node).ends_with(['l', 'L']);
                Some(if is_long { Type::Primitive("long") } else { Type::INT })
            }
            "unary_expression" | "binary_expression" => {
                let tests = ["!", "&&", "||", "==", "!=", "<", "<=", ">", ">="];
                tests.contains(&operator(node)?).then_some(Type::BOOLEAN)
            }
            "cast_expression" if parts(node).len() == 2 => {
                self.written_type(file, node.child_by_field_name("type")?)
            }
            "object_creation_expression" if parts(node).last()?.kind() != "class_body" => {
                self.written_type(file, node.child_by_field_name("type")?)
            }
            "identifier" | "field_access" => self.type_of_declared(self.variable(file, node)?),
            "method_invocation" => self.result_of(file, node),
            _ => None,
        }
    }

    fn type_of_declared(&self, (home, declared): Found<'_>) -> Option<Type> {
        let declaration = home.unit.node(declared.node);
        let written = type_node(declaration)?;
        if home.unit.source.text_of(written) == "var" && declaration.kind() == "variable_declarator"
        {
            return self.type_of(home, declaration.child_by_field_name("value")?);
        }
        // What a type variable stands for depends on the use.
        self.written_type(home, written).filter(|found| *found != Type::Local)
    }

    fn variable<'a>(&self, file: File<'a>, node: Node<'a>) -> Option<Found<'a>> {
        let text = |node| file.unit.source.text_of(node);
        match node.kind() {
            "identifier" => self.in_scope(file, Space::Variable, text(node), node)?.one(),
            "field_access" => {
                let owner = self.receiver(file, node)?.ok()?;
                self.members(owner, Space::Variable, text(node.child_by_field_name("field")?))?
                    .one()
            }
            _ => None,
        }
    }

    /// What stands before the dot: a class of the project, or else the name of another.
    fn receiver<'a>(&self, file: File<'a>, access: Node<'a>) -> Option<Result<Class<'a>, String>> {
        let object = access.child_by_field_name("object")?;
        if parts(access).iter().any(|part| part.kind() == "super") {
            return None;
        }
        if object.kind() == "this" {
            return Class::around(file, object).next().map(Ok);
        }
        let name = self.type_of(file, object)?.into_name()?;
        Some(Class::named(file, &name).ok_or(name))
    }

    fn result_of<'a>(&self, file: File<'a>, call: Node<'a>) -> Option<Type> {
        let name = file.unit.source.text_of(call.child_by_field_name("name")?);
        let Candidates { found, is_complete } = match call.child_by_field_name("object") {
            None => self.in_scope(file, Space::Method, name, call)?,
            Some(_) => match self.receiver(file, call)? {
                Ok(class) => self.members(class, Space::Method, name)?,
                Err(outside) => return jdk::result_of(&outside, name),
            },
        };
        // Without arguments there is no overload to choose. With them, all must agree.
        let has_arguments = !parts(call.child_by_field_name("arguments")?).is_empty();
        if has_arguments && !is_complete {
            return None;
        }
        let takes_none = |(home, declared): &Found<'a>| {
            let parameters = home.unit.node(declared.node).child_by_field_name("parameters");
            parameters.is_none_or(|list| parts(list).is_empty())
        };
        let callable = found.into_iter().filter(|method| has_arguments || takes_none(method));
        let mut results = callable.map(|method| self.type_of_declared(method));
        let first = results.next()??;
        results.all(|other| other.as_ref() == Some(&first)).then_some(first)
    }
}

/// The written type of a variable or of a method's result, unless `[]` or `...` adds to it.
fn type_node(declaration: Node<'_>) -> Option<Node<'_>> {
    if declaration.child_by_field_name("dimensions").is_some() {
        return None;
    }
    match declaration.kind() {
        "variable_declarator" => declaration
            .parent()
            .filter(|n| n.kind() != "spread_parameter")?
            .child_by_field_name("type"),
        "instanceof_expression" => declaration.child_by_field_name("right"),
        _ => declaration.child_by_field_name("type"),
    }
}
