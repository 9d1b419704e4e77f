//! Asks the model about every node of a file, and holds each answer against javac's.

use std::fmt::Debug;

use super::dump::Facts;
use super::spelling::{self, Spelled, allow, class_name};
use super::tally::Tally;
use crate::java::symbols::{Flags, Method, Type};
use crate::java::syntax::{Kind, Node, Role};
use crate::java::{File, Meaning};

pub(super) struct Examiner<'e, 'a> {
    pub file: &'e File<'a>,
    pub facts: Facts<'e>,
    pub tally: &'e mut Tally,
}

impl<'a> Examiner<'_, 'a> {
    pub(super) fn examine(&mut self) {
        let types = self.file.source().root().parts().filter(|it| it.kind().is_type_declaration());
        for node in types.flat_map(Node::descendants) {
            if is_a_tree_to_javac(node) {
                self.shape(node);
                match node.kind().is_expression() {
                    true => self.expression(node),
                    false => self.equal(node, "completes", self.file.can_complete(node)),
                }
            }
            if is_call(node) {
                self.call(node);
            }
            if node.declares_local() && node.declared_name().is_some_and(|it| it.text() != "_") {
                let declared = self.file.variable_type(node);
                self.ask(node, "declared", declared, |ours, it| Spelled::one(it).allows(ours));
                self.equal(node, "final", self.file.is_effectively_final(node));
            }
            if node.is(Kind::MethodDeclaration) {
                self.overrides(node);
            }
        }
    }

    fn shape(&mut self, node: Node<'a>) {
        let theirs = self.fact(node, "kind");
        let is_right = theirs.is_some_and(|it| spelling::is_kind(node, it));
        let file = self.file;
        self.tally.count("kind", Some(is_right), || describe(file, node, &node.kind(), theirs));
    }

    fn expression(&mut self, node: Node<'a>) {
        let file = self.file;
        let meaning = self.fact(node, "meaning").filter(|it| *it != "keyword");
        let is_value = meaning.is_none_or(|it| it.starts_with("local") || it.starts_with("field"));
        if meaning.is_some() {
            self.equal(node, "meaning", file.meaning(node).map(|it| self.spell(&it)));
        }
        if is_value && !matches!(node.bare().kind(), Kind::LambdaExpression | Kind::MethodReference)
        {
            self.ask(node, "type", file.type_of(node), |ours, it| Spelled::one(it).allows(ours));
            let value = file.is_constant(node).map(|_| spelling::constant(file.constant(node)));
            self.equal(node, "constant", value);
        }
    }

    fn spell(&self, meaning: &Meaning<'a>) -> String {
        match meaning {
            Meaning::Local(it) if it.is_record_component() => {
                format!("local {}", self.file.source().saved_offset(it.start()))
            }
            Meaning::Local(it) => format!("local {}", self.name_offset(*it)),
            Meaning::Field(field, _) => format!("field {}", class_name(&field.owner)),
            Meaning::Length => "field java.lang.Object".to_owned(),
            Meaning::Type(Type::Class(name, _)) => format!("class {}", class_name(name)),
            Meaning::Type(_) => "other".to_owned(),
            Meaning::Package(name) => format!("package {name}"),
        }
    }

    fn call(&mut self, node: Node<'a>) {
        let call = self.file.call(node);
        self.ask(node, "method", call.as_ref().map(|it| &*it.method), |it, theirs| {
            is_method(it, theirs)
        });
        let Some(call) = call else { return };
        self.equal(node, "spread", Some(call.is_spread));
        self.ask(node, "parameters", Some(&call.parameters), |ours, theirs| allow(theirs, ours));
        self.ask(node, "throws", Some(&call.throws), |ours, theirs| {
            let theirs = Spelled::all(theirs);
            let is_listed =
                |ours: &Type| *ours == Type::Unknown || theirs.iter().any(|it| it.allows(ours));
            ours.iter().all(is_listed)
                && theirs.iter().all(|it| ours.iter().any(|ours| it.allows(ours)))
        });
    }

    fn overrides(&mut self, node: Node<'a>) {
        let Some(all) = self.file.overridden_by(node) else {
            return self.equal(node, "overrides", None::<&str>);
        };
        let owners: Vec<&str> = all.found.iter().map(|it| class_name(&it.method.owner)).collect();
        let is_sure = all.is_complete || !owners.is_empty();
        self.ask(node, "overrides", is_sure.then_some(owners), |ours, theirs| {
            let theirs: Vec<&str> = theirs.split_whitespace().collect();
            ours.iter().all(|it| theirs.contains(it)) && ours.is_empty() == theirs.is_empty()
        });
    }

    fn equal<T: ToString + Debug>(&mut self, node: Node<'a>, topic: &'static str, ours: Option<T>) {
        self.ask(node, topic, ours, |ours, theirs| ours.to_string() == theirs);
    }

    fn ask<T: Debug>(
        &mut self,
        node: Node<'a>,
        topic: &'static str,
        ours: Option<T>,
        agree: impl FnOnce(&T, &str) -> bool,
    ) {
        let (file, Some(theirs)) = (self.file, self.fact(node, topic)) else { return };
        let is_right = ours.as_ref().map(|ours| agree(ours, theirs));
        self.tally.count(topic, is_right, || describe(file, node, &ours, Some(theirs)));
    }

    /// Where javac says that it is declared.
    fn name_offset(&self, declaration: Node<'a>) -> usize {
        let place = match declaration.kind() {
            Kind::InstanceofExpression => declaration.parts().nth(1),
            Kind::TypePattern => Some(declaration),
            _ => declaration.declared_name(),
        };
        self.file.source().saved_offset(place.unwrap().start())
    }
}

impl<'e, 'a> Examiner<'e, 'a> {
    fn fact(&self, node: Node<'a>, topic: &'static str) -> Option<&'e str> {
        let saved = |offset| self.file.source().saved_offset(offset);
        let (start, end) = match topic {
            "declared" | "final" | "overrides" => (self.name_offset(node), self.name_offset(node)),
            "kind" | "completes" => (saved(start_to_javac(node)), saved(node.end())),
            _ if node.is(Kind::ExplicitConstructorInvocation) => {
                (saved(node.start()), saved(node.get(Role::Arguments)?.end()))
            }
            _ => (saved(node.start()), saved(node.end())),
        };
        self.facts.get(&(start, end, topic)).copied()
    }
}

fn start_to_javac(node: Node<'_>) -> usize {
    node.parent().and_then(|it| it.of(Kind::StaticInitializer)).unwrap_or(node).start()
}

fn is_call(node: Node<'_>) -> bool {
    use Kind::*;
    matches!(
        node.kind(),
        MethodInvocation | ObjectCreationExpression | ExplicitConstructorInvocation
    )
}

fn is_a_tree_to_javac(node: Node<'_>) -> bool {
    let within = |kind| node.parent().is_some_and(|it| it.is(kind));
    match node.kind() {
        Kind::Identifier => node.is_used_as_value(),
        Kind::This => {
            node.role().is_none_or(|it| !matches!(it, Role::Name | Role::Constructor))
                && !within(Kind::ReceiverParameter)
        }
        // The sign is part of the literal there.
        Kind::IntegerLiteral => {
            node.parent().and_then(Node::operator) != Some("-") || !within(Kind::UnaryExpression)
        }
        Kind::LocalVariableDeclaration => false,
        Kind::EmptyStatement => !within(Kind::TypeBody),
        Kind::ExpressionStatement => !within(Kind::SwitchRule),
        kind => kind.is_expression() || kind.is_statement(),
    }
}

/// Among abstract methods with one signature, the choice is arbitrary (JLS 15.12.2.5).
fn is_method(ours: &Method, theirs: &str) -> bool {
    let mut words = theirs.splitn(3, ' ');
    let [owner, is_abstract, parameters] = std::array::from_fn(|_| words.next().unwrap());
    let erased: Vec<Type> = ours.parameters.iter().map(Type::erased).collect();
    let is_either = is_abstract == "true" && ours.flags.has(Flags::ABSTRACT);
    (owner == class_name(&ours.owner) || is_either) && allow(parameters, &erased)
}

fn describe(file: &File<'_>, node: Node<'_>, ours: &dyn Debug, theirs: Option<&str>) -> String {
    let (path, line) = (&file.home.path, file.source().line_of(node.start()));
    let words = node.text().split_whitespace().take(12).collect::<Vec<_>>().join(" ");
    format!("{path}:{line}\t{words}\tours: {ours:?}\tjavac: {}", theirs.unwrap_or("nothing"))
}
