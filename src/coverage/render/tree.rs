//! Walks over the expressions of a case.

use crate::jvm::explorer::case::{Case, Check, Expression, Statement, StubAnswer};

/// No person would read an expression that is nested deeper.
const DEEPEST: usize = 40;

/// Defines a function for shared references and one for exclusive ones, with the same body.
macro_rules! both {
    ($shared:ident, $exclusive:ident, |$it:ident: $ty:ty, $iter:ident| $body:expr) => {
        pub(super) fn $shared($it: &$ty) -> Vec<&Expression> {
            macro_rules! $iter {
                ($place:expr) => {
                    &$place
                };
            }
            $body
        }

        pub(super) fn $exclusive($it: &mut $ty) -> Vec<&mut Expression> {
            macro_rules! $iter {
                ($place:expr) => {
                    &mut $place
                };
            }
            $body
        }
    };
}

both!(children, children_mut, |it: Expression, borrow| match it {
    Expression::Field { target, .. }
    | Expression::Index { target, .. }
    | Expression::Cast { value: target, .. }
    | Expression::Lambda { body: Some(target), .. } => vec![borrow!(**target)],
    Expression::New { arguments, .. }
    | Expression::StaticCall { arguments, .. }
    | Expression::Array { elements: arguments, .. } => Vec::from_iter(arguments),
    Expression::Call { target, arguments, .. } => {
        std::iter::once(borrow!(**target)).chain(arguments).collect()
    }
    _ => Vec::new(),
});

both!(in_statement, in_statement_mut, |it: Statement, borrow| match it {
    Statement::Let { value, .. } | Statement::Do { value } => vec![borrow!(*value)],
    Statement::Assign { target, value } => vec![target, value],
    Statement::Stub { call, answer: StubAnswer::Returns { values, .. }, .. } => {
        std::iter::once(call).chain(values).collect()
    }
    Statement::Stub { call, answer: StubAnswer::Throws { value }, .. } => vec![call, value],
    Statement::Stub { call, .. } => vec![call],
});

both!(in_check, in_check_mut, |it: Check, borrow| match it {
    Check::Equal { expected, actual, .. }
    | Check::NotEqual { expected, actual }
    | Check::Same { expected, actual }
    | Check::NotSame { expected, actual } => vec![expected, actual],
    Check::NotNull { actual: value }
    | Check::InstanceOf { actual: value, .. }
    | Check::Let { value, .. }
    | Check::Verify { call: value, .. }
    | Check::NoInteractions { mock: value } => vec![borrow!(*value)],
});

pub(super) fn in_case(case: &Case) -> Vec<&Expression> {
    let saved = case.restores.iter().map(|it| &it.value);
    let arranged = saved.chain(case.arrange.iter().flat_map(in_statement));
    arranged.chain([&case.act.value]).chain(case.checks.iter().flat_map(in_check)).collect()
}

pub(super) fn in_case_mut(case: &mut Case) -> Vec<&mut Expression> {
    let arranged = case.arrange.iter_mut().flat_map(in_statement_mut);
    arranged
        .chain([&mut case.act.value])
        .chain(case.checks.iter_mut().flat_map(in_check_mut))
        .collect()
}

/// With all that is inside them.
pub(super) fn all(mut found: Vec<&Expression>) -> Vec<&Expression> {
    let mut at = 0;
    while let Some(expression) = found.get(at) {
        found.extend(children(expression));
        at += 1;
    }
    found
}

/// Whatever recurses over expressions relies on this.
pub(super) fn is_shallow(roots: Vec<&Expression>) -> bool {
    (0..DEEPEST).fold(roots, |level, _| level.into_iter().flat_map(children).collect()).is_empty()
}

pub(super) fn uses(roots: Vec<&Expression>, id: u32) -> usize {
    all(roots).into_iter().filter(|it| is_variable(it, id)).count()
}

pub(super) fn is_variable(expression: &Expression, id: u32) -> bool {
    *expression == Expression::Variable { id }
}

pub(super) fn substitute(expression: &mut Expression, id: u32, value: &Expression) {
    if is_variable(expression, id) {
        *expression = value.clone();
    } else {
        children_mut(expression).into_iter().for_each(|it| substitute(it, id, value));
    }
}

pub(super) fn uncast(mut expression: &Expression) -> &Expression {
    while let Expression::Cast { value, .. } = expression {
        expression = value;
    }
    expression
}

/// The receiver and the name of a call without arguments.
pub(super) fn query(expression: &Expression) -> Option<(&Expression, &str)> {
    match expression {
        Expression::Call { target, method, arguments, .. } if arguments.is_empty() => {
            Some((target, method))
        }
        _ => None,
    }
}

/// Of a call or a `new`.
pub(super) fn arguments(expression: &Expression) -> &[Expression] {
    match expression {
        Expression::New { arguments, .. }
        | Expression::StaticCall { arguments, .. }
        | Expression::Call { arguments, .. } => arguments,
        _ => &[],
    }
}

pub(super) fn method(expression: &Expression) -> Option<&str> {
    match expression {
        Expression::StaticCall { method, .. } | Expression::Call { method, .. } => Some(method),
        _ => None,
    }
}

/// What an array, or a list, set or optional of the JDK's, is made with. An empty map has nothing.
pub(super) fn elements(expression: &Expression) -> Option<&[Expression]> {
    match uncast(expression) {
        Expression::Array { elements, .. } => Some(elements),
        Expression::BlankArray { length: 0, .. } => Some(&[]),
        Expression::New { ty, arguments, .. }
            if crate::java::jdk::is_container(super::types::erased(ty).as_str()) =>
        {
            match &arguments[..] {
                [] => Some(&[]),
                [only] => elements(only),
                _ => None,
            }
        }
        Expression::StaticCall { owner, method, arguments, .. } => {
            let spreads =
                matches!(arguments[..], [Expression::Array { .. } | Expression::BlankArray { .. }]);
            let lists = match (owner.strip_prefix("java.util.")?, method.as_str()) {
                ("List" | "Set", "of") | ("Arrays", "asList") => !spreads,
                ("Optional", "of" | "empty") | ("Collections", "singleton" | "singletonList") => {
                    true
                }
                ("Map", "of") | ("Collections", "emptyList" | "emptySet" | "emptyMap") => {
                    arguments.is_empty()
                }
                _ => false,
            };
            lists.then_some(arguments)
        }
        _ => None,
    }
}
