//! The type arguments of a generic call, where they don't depend on what the result is used for.

use super::methods::{is_placeholder, placeholder};
use super::overloads::parameter_at;
use super::{Argument, Call, Signature};
use crate::java::File;
use crate::java::symbols::{Bound, Type};
use crate::java::syntax::{Kind, Node, Role};

/// What one argument demands of a variable.
enum Demand {
    Exactly(Type),
    AtLeast(Type),
    Unclear,
}

impl<'a> File<'a> {
    /// The variables that are written out, or that an argument leaves no choice about.
    pub(super) fn fixed_variables(
        &self,
        node: Node<'a>,
        signature: &Signature,
        arguments: &[Argument],
        is_spread: bool,
    ) -> Vec<Option<Type>> {
        if let Some(written) = node.get(Role::TypeArguments) {
            return written.parts().map(|it| self.resolve(it)).collect();
        }
        let variables =
            signature.method.type_parameters.iter().map(|it| Type::Variable(placeholder(it)));
        let fixed = variables.map(|variable| {
            arguments.iter().enumerate().find_map(|(index, argument)| {
                let Argument::Value(given) = argument else { return None };
                match self.demand(
                    &variable,
                    parameter_at(&signature.parameters, index, is_spread)?,
                    given,
                ) {
                    Demand::Exactly(fixed) => Some(fixed),
                    _ => None,
                }
            })
        });
        fixed.collect()
    }

    pub(super) fn result_of(&self, node: Node<'a>, call: &Call) -> Option<Type> {
        let signature = &call.signature;
        let arguments: Vec<Argument> = node.arguments().map(|it| self.argument(it)).collect();
        let mut known = self.fixed_variables(node, signature, &arguments, call.is_spread);
        for (index, variable) in call.method.type_parameters.iter().enumerate() {
            let wanted = Type::Variable(placeholder(variable));
            // What a bare `T` is used for can only give it upper bounds, and the lower ones decide.
            let is_result = signature.result == wanted
                && arguments
                    .iter()
                    .all(|it| !matches!(it, Argument::Lambda { .. } | Argument::MethodReference));
            if known.get(index) == Some(&None)
                && (is_result || stands_alone(node))
                && !signature.bounds_another(variable)
            {
                let passed = || is_result.then(|| passed_through(&wanted, call, &arguments))?;
                known[index] = passed().or_else(|| self.sole_lower_bound(&wanted, node, call));
                if !self.keeps_bounds(signature, &known, index) {
                    known[index] = None;
                }
            }
        }
        let result = self.instantiate(signature, &signature.result, &known);

        Some(match (self.is_unchecked(call, &arguments), result) {
            (Some(false), result) => result,
            (_, result) if result.erased() != call.method.result.erased() => return None,
            (_, Type::Class(name, arguments)) => {
                Type::Class(name, vec![Type::Unknown; arguments.len()])
            }
            (_, result) => return (result == result.erased()).then_some(result),
        })
    }

    /// The one type that every argument offers for `variable`.
    fn sole_lower_bound(&self, variable: &Type, node: Node<'a>, call: &Call) -> Option<Type> {
        let mut found: Option<Type> = None;
        for (index, argument) in node.arguments().map(Node::bare).enumerate() {
            let wanted = parameter_at(&call.signature.parameters, index, call.is_spread)?;
            if !wanted.contains(&|it| it == variable) {
                continue;
            }
            let demand =
                if matches!(argument.kind(), Kind::LambdaExpression | Kind::MethodReference) {
                    let function = self.function_of(wanted)??;
                    let is_only_result = function.result == *variable
                        && !function.parameters.iter().any(|it| it.contains(&|it| it == variable));
                    let result = is_only_result.then(|| self.function_result(argument))??;
                    self.demand(variable, variable, &result)
                } else {
                    self.demand(variable, wanted, &self.standalone_type(argument)?)
                };
            let Demand::AtLeast(offered) = demand else { return None };
            if !found.get_or_insert_with(|| offered.clone()).is_same(&offered) {
                return None;
            }
        }
        found
    }

    /// The one type that a lambda, or a reference to a method without overloads, returns.
    fn function_result(&self, function: Node<'a>) -> Option<Type> {
        let Some(body) = function.get(Role::Body) else {
            let all = self.candidates(function).filter(|it| it.is_complete)?;
            let [only] = all.found.as_slice() else { return None };
            let found = match function.name() {
                Some(_) => only.method.result.clone(),
                None => self.receiver(function)?.value,
            };
            let is_plain = only.method.type_parameters.is_empty()
                && !only.method.is_varargs()
                && !only.is_erased
                && !found.contains(&|it| matches!(it, Type::Variable(_) | Type::Wildcard(..)));
            return is_plain.then_some(found);
        };
        if !body.is(Kind::Block) {
            return self.standalone_type(body);
        }
        let own = body.descendants_while(|it| !it.kind().runs_later());
        let returns = own.filter(|it| it.is(Kind::ReturnStatement));
        let mut results = returns.map(|it| self.standalone_type(it.first_part()?));
        let first = results.next()??;
        results.all(|it| it.is_some_and(|it| it.is_same(&first))).then_some(first)
    }

    /// A wildcard would be captured on the way in.
    fn standalone_type(&self, expression: Node<'a>) -> Option<Type> {
        let Argument::Value(found) = self.argument(expression) else { return None };
        (!found.arguments().iter().any(|it| matches!(it, Type::Wildcard(..)))).then_some(found)
    }

    fn demand(&self, variable: &Type, wanted: &Type, given: &Type) -> Demand {
        let is_plain = |it: &Type| {
            it.is_exact()
                && !it.contains(&is_placeholder)
                && !matches!(it, Type::Wildcard(..) | Type::Null | Type::Void)
        };
        match (wanted, given) {
            _ if wanted == variable && is_plain(given) => Demand::AtLeast(given.boxed()),
            (Type::Array(wanted), Type::Array(given)) if given.is_reference() => {
                self.demand(variable, wanted, given)
            }
            (Type::Class(name, wanted), _) => {
                let Some(seen) = self.view_as(given, name) else { return Demand::Unclear };
                let mut mentions = wanted
                    .iter()
                    .zip(seen.arguments())
                    .filter(|(it, _)| it.contains(&|it| it == variable));
                match (mentions.next(), mentions.next()) {
                    (Some((wanted, given)), _)
                        if wanted == variable && (is_plain(given) || is_partly_known(given)) =>
                    {
                        Demand::Exactly(given.clone())
                    }
                    (Some((Type::Wildcard(Bound::Extends, wanted), given)), None)
                        if **wanted == *variable && is_plain(given) =>
                    {
                        Demand::AtLeast(given.clone())
                    }
                    _ => Demand::Unclear,
                }
            }
            _ => Demand::Unclear,
        }
    }
}

/// The argument of a method like `requireNonNull`, where nothing else mentions `variable`.
fn passed_through(variable: &Type, call: &Call, arguments: &[Argument]) -> Option<Type> {
    let pairs = call.signature.parameters.iter().zip(arguments);
    let mut mentions = pairs.filter(|(wanted, _)| wanted.contains(&|it| it == variable));
    match (mentions.next()?, mentions.next()) {
        ((wanted, Argument::Value(given)), None) if wanted == variable && *given != Type::Null => {
            (!call.is_spread).then(|| given.boxed())
        }
        _ => None,
    }
}

/// Such as the `List<T>` of `Collectors.toList()`.
fn is_partly_known(given: &Type) -> bool {
    given.class_name().is_some()
        && !given.contains(&|it| is_placeholder(it) || matches!(it, Type::Captured(_)))
}

/// Whether nothing around `expression` has a say in its type.
fn stands_alone(expression: Node<'_>) -> bool {
    let whole = expression.wrapped();
    matches!(whole.role(), Some(Role::Object | Role::Array))
        || whole.parent().is_some_and(|parent| match parent.kind() {
            Kind::VariableDeclarator | Kind::Resource => {
                parent.type_node().is_some_and(|it| it.text() == "var")
            }
            Kind::BinaryExpression
            | Kind::EnhancedForStatement
            | Kind::InstanceofExpression
            | Kind::CastExpression => true,
            _ => false,
        })
}
