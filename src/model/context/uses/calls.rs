//! The methods and constructors behind a call, also where the semantic model is not sure of one.

use std::sync::Arc;

use super::{Member, Rank, Walk};
use crate::java::Meaning;
use crate::java::symbols::{Class, Method, Type};
use crate::java::syntax::{Kind, Node, Role};

impl<'a> Walk<'_, 'a> {
    pub(super) fn call(&mut self, node: Node<'a>) {
        let file = self.file;
        let receivers = self.receivers(node);
        let is_simple = node.is(Kind::MethodInvocation) && node.get(Role::Object).is_none();
        self.uses.names.extend(node.name().filter(|_| is_simple));
        let is_reference = node.is(Kind::MethodReference);
        let count = (!is_reference).then(|| node.arguments().count());
        let name = match node.kind() {
            Kind::MethodInvocation | Kind::MethodReference => node.name(),
            _ => None,
        };
        let name = name.unwrap_or(Method::CONSTRUCTOR);
        let is_implied = receivers.iter().any(|it| self.lombok_member(node, it, name, count));

        let chosen = if is_reference { None } else { file.call(node) };
        let mut methods: Vec<Arc<Method>> =
            chosen.iter().map(|it| Arc::clone(&it.method)).collect();
        if methods.is_empty() {
            // Which overload it is, is not sure. So all are shown that it may be.
            let candidates =
                file.candidates(node).or_else(|| Some(file.methods(receivers.first()?, name)));
            methods.extend(candidates.into_iter().flat_map(|all| all.found).map(|it| it.method));
            methods.retain(|it| count.is_none_or(|count| takes(it, count)));
            self.uses.has_unresolved_member |= is_simple && methods.is_empty() && !is_implied;
        }
        if is_implied {
            // Lombok's constructors take the place of the default one.
            methods
                .retain(|it| file.class(&it.owner).is_none_or(|class| class.origin != it.origin));
        } else if let [only] = methods.as_slice()
            && chosen.is_none()
        {
            self.note_type(node, &only.result);
        }
        for method in &methods {
            self.method(Rank::Used, method);
        }
        if let Some(Type::Class(class, _)) = receivers.first().filter(|_| !is_simple) {
            self.uses.classes.insert(class.clone());
            // Its header says where an inherited or unknown method comes from.
            if let Some(class) = self.project_class(&Type::named(class)) {
                self.need(Rank::Named, &class.name, class.origin, None);
            }
        }
    }

    pub(super) fn lombok_field(&mut self, name: Node<'a>) -> bool {
        let around = self.classes_around(name);
        name.text() == "log" && around.iter().any(|it| self.lombok_member(name, it, "log", None))
    }

    /// The types in which the name of a call is looked for, in order.
    fn receivers(&self, node: Node<'a>) -> Vec<Type> {
        let file = self.file;
        let above = || file.class_around(node)?.supertypes.first().cloned();
        let only = match (node.kind(), node.get(Role::Object)) {
            (Kind::ObjectCreationExpression, _) => {
                node.get(Role::Type).and_then(|it| file.resolve(it))
            }
            (Kind::ExplicitConstructorInvocation, _) if node.part(Kind::Super).is_some() => above(),
            (_, None) => return self.classes_around(node),
            (_, Some(object)) if object.is(Kind::Super) => above(),
            (_, Some(object)) if object.kind().is_type() => file.resolve(object),
            (_, Some(object)) => match file.meaning(object) {
                Some(Meaning::Type(named)) => Some(named),
                _ => file
                    .type_of(object)
                    .or_else(|| self.implied_types.get(&object.bare().number()).cloned()),
            },
        };
        only.into_iter().map(|it| it.erased()).collect()
    }

    fn classes_around(&self, node: Node<'a>) -> Vec<Type> {
        let classes = node.ancestors().filter_map(|it| self.file.class_of(it.of(Kind::TypeBody)?));
        classes.map(|class| Type::named(&class.name)).collect()
    }

    /// Whether Lombok gives `receiver` such a member.
    fn lombok_member(
        &mut self,
        node: Node<'a>,
        receiver: &Type,
        name: &str,
        count: Option<usize>,
    ) -> bool {
        let Some(receiver) = receiver.class_name() else { return false };
        let classes: Vec<Arc<Class>> = match self.file.ancestry(receiver) {
            Some(ancestry) => ancestry.classes.clone(),
            // A builder has no source, but the class around it has.
            None => receiver
                .rsplit_once('.')
                .and_then(|(outer, _)| self.file.class(outer))
                .into_iter()
                .collect(),
        };
        let is_builder = self.file.class(receiver).is_none();
        let height = if name == Method::CONSTRUCTOR { 1 } else { usize::MAX };
        for class in classes.iter().take(height).filter(|it| !it.is_complete) {
            let owner = if is_builder { receiver } else { &class.name };
            let all = self.lombok_members(class);
            let fitting: Vec<_> = (all.iter())
                .filter(|it| &*it.owner == owner && it.name == name)
                .filter(|it| count.is_none() || it.parameters.as_ref().map(Vec::len) == count)
                .collect();
            for it in &fitting {
                self.need(Rank::Used, &it.owner, class.origin, Some(Member::Lombok((*it).clone())));
            }
            if let [only] = fitting.as_slice() {
                self.note_type(node, &only.result);
            }
            if !fitting.is_empty() {
                return true;
            }
        }
        false
    }

    fn note_type(&mut self, node: Node<'a>, result: &Type) {
        if result.class_name().is_some() {
            self.implied_types.insert(node.number(), result.erased());
        }
    }
}

fn takes(method: &Method, count: usize) -> bool {
    method.parameters.len() == count
        || (method.is_varargs() && count + 1 >= method.parameters.len())
}
