//! Decides which values get a variable. Nothing here changes what runs, or which overload does.

use super::tree;
use super::types::{erased, is_primitive};
use super::writer::Writer;
use crate::jvm::explorer::case::{Case, Check, Expression, Statement, Variable};

/// A longer value reads better with a name.
const LONGEST_INLINED: usize = 44;

impl Writer<'_> {
    pub(super) fn tidy(&mut self, case: &Case) -> Case {
        let (mut case, outer) = (case.clone(), self.scope.clone());
        self.name_receiver(&mut case);
        for variable in variables(&case) {
            self.scope.add(variable, &[]);
        }
        for at in (0..case.arrange.len()).rev() {
            let Statement::Let { variable, value } = case.arrange[at].clone() else { continue };
            let uses = tree::uses(tree::in_case(&case), variable.id);
            if uses == 0 && !is_inert(&value) && !matches!(value, Expression::Mock { .. }) {
                if tree::method(&value).is_some() || matches!(value, Expression::New { .. }) {
                    case.arrange[at] = Statement::Do { value };
                }
            } else if uses == 0 || self.reads_better_inlined(&variable, &value, uses, &case) {
                case.arrange.remove(at);
                let value = self.typed(value, &variable, &case);
                tree::in_case_mut(&mut case)
                    .into_iter()
                    .for_each(|it| tree::substitute(it, variable.id, &value));
            }
        }
        for at in (0..case.checks.len()).rev() {
            if let Check::Let { variable, .. } = &case.checks[at]
                && tree::uses(tree::in_case(&case), variable.id) == 0
                && matches!(&case.checks[at], Check::Let { value, .. } if is_inert(value))
            {
                case.checks.remove(at);
            }
        }
        let unused = |it: &Variable| tree::uses(tree::in_case(&case), it.id) == 0;
        if case.act.result.as_ref().is_some_and(unused) {
            case.act.result = None;
        }
        self.scope = outer;
        case
    }

    /// So that the arranging stands apart, and only one call is expected to throw.
    fn name_receiver(&self, case: &mut Case) {
        let is_free =
            |id: &u32| self.scope.get(*id).is_none() && variables(case).all(|it| it.id != *id);
        let Some(id) = (0..u32::MAX).rev().find(is_free) else { return };
        if let Expression::Call { target, .. } = &mut case.act.value
            && let Expression::New { ty, .. } = &**target
        {
            let variable = Variable { id, ty: ty.clone(), hint: None };
            let value = std::mem::replace(&mut **target, Expression::Variable { id });
            case.arrange.push(Statement::Let { variable, value });
        }
    }

    fn reads_better_inlined(
        &mut self,
        variable: &Variable,
        value: &Expression,
        uses: usize,
        case: &Case,
    ) -> bool {
        let all = tree::all(tree::in_case(case));
        let is_it = |it: &Expression| tree::is_variable(it, variable.id);
        let is_argument =
            all.iter().flat_map(|it| tree::arguments(it)).filter(|it| is_it(it)).count() == uses;
        let is_receiver = all.iter().any(|it| match it {
            Expression::Call { target, .. }
            | Expression::Field { target, .. }
            | Expression::Index { target, .. } => is_it(target),
            _ => false,
        });
        let is_compared_by_identity = case.checks.iter().any(|it| {
            matches!(it, Check::Same { .. } | Check::NotSame { .. })
                && tree::in_check(it).into_iter().any(is_it)
        });
        let has_its_type = self
            .type_of(value)
            .is_some_and(|it| it.replace('$', ".") == erased(&variable.ty).replace('$', "."));
        let is_short = self.expression(value).is_some_and(|it| it.flat().len() <= LONGEST_INLINED);
        if is_receiver || is_compared_by_identity || !is_short || !is_inert(value) {
            return false;
        }
        match value {
            Expression::Null => is_argument,
            Expression::Literal { .. } | Expression::StaticField { .. } => has_its_type,
            // Sonar and others want nothing that could throw beside the call that is to.
            _ if case.act.throws.is_some()
                && tree::uses(vec![&case.act.value], variable.id) > 0 =>
            {
                false
            }
            _ if variable.ty.contains('<') => {
                let users = all.iter().filter(|it| tree::arguments(it).iter().any(is_it));
                let is_plain = |it: &&Expression| matches!(&self.overloads(it)[..], [only] if only.type_parameters.is_empty());
                uses == 1
                    && has_its_type
                    && self.conventions.level >= 8
                    && users.clone().all(is_plain)
            }
            _ => uses == 1 && has_its_type,
        }
    }

    /// A null keeps its type where that chooses the method.
    fn typed(&self, value: Expression, variable: &Variable, case: &Case) -> Expression {
        let all = tree::all(tree::in_case(case));
        let mut users = all
            .iter()
            .filter(|it| tree::arguments(it).iter().any(|it| tree::is_variable(it, variable.id)));
        let is_plain =
            |it: &&Expression| matches!(&self.overloads(it)[..], [only] if !only.is_varargs());
        match value {
            Expression::Null if !users.all(is_plain) => {
                Expression::Cast { ty: variable.ty.clone(), value: Box::new(value) }
            }
            value => value,
        }
    }

    /// Whether the act can stand inside its one assertion.
    pub(super) fn fits_in_its_check(&self, case: &Case) -> bool {
        let (Some(result), None, [Check::Equal { expected, actual, .. }]) =
            (&case.act.result, &case.act.throws, &case.checks[..])
        else {
            return false;
        };
        let candidates = self.candidates(&case.act.value);
        let is_plain = |ty: &String| {
            *ty == result.ty && (is_primitive(ty) || ty.starts_with("java.") || ty.ends_with("[]"))
        };
        tree::is_variable(actual, result.id)
            && is_inert(expected)
            && !case.arrange.iter().any(|it| matches!(it, Statement::Stub { .. }))
            && candidates.iter().all(|it| it.type_parameters.is_empty())
            && tree::method(&case.act.value).is_some()
            && self.type_of(&case.act.value).is_some_and(|it| {
                is_plain(&it)
                    || matches!(expected, Expression::StaticField { .. } | Expression::Null)
            })
    }
}

fn variables(case: &Case) -> impl Iterator<Item = &Variable> {
    let arranged = case.arrange.iter().filter_map(|it| match it {
        Statement::Let { variable, .. } => Some(variable),
        _ => None,
    });
    let checked = case.checks.iter().flat_map(|it| match it {
        Check::Let { variable, .. } => std::slice::from_ref(variable),
        Check::Verify { captures, .. } => captures,
        _ => &[],
    });
    arranged.chain(&case.act.result).chain(checked)
}

/// Whether it gives an equal value whenever it runs, and does nothing else.
fn is_inert(value: &Expression) -> bool {
    let is_value_class = |ty: &str| {
        ["java.math.", "java.time.", "java.util."].iter().any(|it| ty.starts_with(it))
            || is_primitive(super::types::unboxed(ty))
    };
    tree::all(vec![value]).into_iter().all(|it| match it {
        Expression::Literal { .. } | Expression::Null | Expression::Class { .. } => true,
        Expression::Array { .. } | Expression::BlankArray { .. } | Expression::Cast { .. } => true,
        Expression::StaticField { name, .. } => !name.contains(char::is_lowercase),
        Expression::New { ty, .. } => is_value_class(ty),
        Expression::StaticCall { owner, method, .. } => {
            is_value_class(owner) && !method.starts_with("set")
        }
        Expression::Call { target, method, .. } => {
            method == "getBytes" && matches!(**target, Expression::Literal { .. })
        }
        _ => false,
    })
}
