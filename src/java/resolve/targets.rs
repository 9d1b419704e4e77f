//! The type that the code around an expression wants of it.

use crate::java::File;
use crate::java::symbols::Type;
use crate::java::syntax::{Kind, Node, Role};

impl<'a> File<'a> {
    /// The type that `expression` is assigned, passed, returned or cast to. As an argument, that
    /// of the method which it selects as it stands. `None` under `var`.
    pub(crate) fn expected_type(&self, expression: Node<'a>) -> Option<Type> {
        let node = expression.wrapped();
        let parent = node.parent()?;
        let found = match (parent.kind(), node.role()) {
            (Kind::VariableDeclarator | Kind::Resource, Some(Role::Value)) => {
                (!self.infers_type(parent)).then(|| self.variable_type(parent))?
            }
            (Kind::AssignmentExpression, Some(Role::Right)) if parent.operator() == Some("=") => {
                self.type_of(parent.get(Role::Left)?)
            }
            (Kind::CastExpression, Some(Role::Value)) => self.type_of(parent),
            (Kind::ReturnStatement, _) => self.result_type(parent.enclosing_callable()?),
            (Kind::LambdaExpression, Some(Role::Body)) => self.result_type(parent),
            (Kind::ArgumentList, _) => {
                let index = parent.parts().position(|it| it == node)?;
                self.call(parent.parent()?)?.parameter(index).cloned()
            }
            (Kind::ArrayInitializer, _) => self.expected_type(parent)?.element().cloned(),
            (Kind::ArrayCreationExpression, Some(Role::Value)) => self.type_of(parent),
            _ => None,
        };
        found.filter(|found| *found != Type::Unknown)
    }

    /// What a method, or the function that a lambda implements, returns.
    pub(crate) fn result_type(&self, callable: Node<'a>) -> Option<Type> {
        let found = match callable.kind() {
            Kind::LambdaExpression => self.function_of(&self.expected_type(callable)?)??.result,
            Kind::MethodDeclaration => self.written_type(callable),
            _ => Type::Void,
        };
        (found != Type::Unknown).then_some(found)
    }

    pub(super) fn lambda_parameter_type(&self, parameter: Node<'a>) -> Option<Type> {
        let lambda = parameter.enclosing(Kind::LambdaExpression)?;
        let index = lambda.parameters().position(|it| it == parameter)?;
        let function = self.function_of(&self.expected_type(lambda)?)??;
        function
            .parameters
            .get(index)
            .filter(|it| !it.contains(&super::methods::is_placeholder))
            .cloned()
    }
}
