//! Whether a statement can complete normally, as the compiler sees it (JLS 14.22).

use crate::java::File;
use crate::java::resolve::{all_of, any_of};
use crate::java::symbols::Constant;
use crate::java::syntax::{Kind, Node, Role};

impl<'a> File<'a> {
    /// Whether the compiler lets code follow it. Every statement is taken to be reachable.
    pub(crate) fn can_complete(&self, statement: Node<'a>) -> Option<bool> {
        self.remember(&self.answers.completions, statement.number(), || {
            let completes = |role| self.can_complete(statement.get(role)?);
            let is_left = || self.is_target_of(statement, Kind::BreakStatement);
            match statement.kind() {
                Kind::BreakStatement
                | Kind::ContinueStatement
                | Kind::ReturnStatement
                | Kind::ThrowStatement
                | Kind::YieldStatement => Some(false),
                Kind::Block | Kind::SwitchGroup | Kind::SwitchRule | Kind::FinallyClause => {
                    statement.last_part().map_or(Some(true), |last| self.can_complete(last))
                }
                Kind::LabeledStatement => {
                    any_of([self.can_complete(statement.last_part()?), is_left()])
                }
                Kind::IfStatement if statement.get(Role::Alternative).is_some() => {
                    any_of([Role::Consequence, Role::Alternative].into_iter().map(completes))
                }
                Kind::WhileStatement | Kind::ForStatement => match self.is_endless(statement) {
                    Some(false) => Some(true),
                    endless => any_of([endless.map(|it| !it), is_left()]),
                },
                Kind::DoStatement => {
                    let repeats = any_of([
                        completes(Role::Body),
                        self.is_target_of(statement, Kind::ContinueStatement),
                    ]);
                    any_of([all_of([repeats, self.is_endless(statement).map(|it| !it)]), is_left()])
                }
                Kind::SynchronizedStatement | Kind::CatchClause => completes(Role::Body),
                Kind::TryStatement => {
                    let tried = statement
                        .parts()
                        .filter(|it| matches!(it.kind(), Kind::Block | Kind::CatchClause));
                    let finally = statement
                        .part(Kind::FinallyClause)
                        .map_or(Some(true), |it| self.can_complete(it));
                    all_of([any_of(tried.map(|it| self.can_complete(it))), finally])
                }
                Kind::SwitchStatement if self.takes_a_case(statement)? => {
                    let cases = statement.get(Role::Body)?;
                    let last = cases.last_part();
                    let ending =
                        cases.parts().filter(|it| it.is(Kind::SwitchRule) || Some(*it) == last);
                    any_of(ending.map(|it| self.can_complete(it)).chain([is_left()]))
                }
                _ => Some(true),
            }
        })
    }

    /// Like [`Node::is_exhaustive_switch`], but it also knows the switch on a sealed interface
    /// whose labels are all constants of enums.
    pub(super) fn takes_a_case(&self, switch: Node<'a>) -> Option<bool> {
        let is_qualified = |label: Node<'a>| label.parts().all(|it| it.is(Kind::FieldAccess));
        if switch.is_exhaustive_switch() {
            return Some(true);
        }
        if self.level() < 21 || !switch.switch_labels().all(is_qualified) {
            return Some(false);
        }
        let subject = self.type_of(switch.get(Role::Condition)?)?;
        let is_classic = subject.unboxed().is_some() || subject.is_string();
        Some(!is_classic && !self.is_a(&subject, "java.lang.Enum")?)
    }

    /// Whether the loop's condition is missing, or the constant `true`.
    pub(crate) fn is_endless(&self, repeated: Node<'a>) -> Option<bool> {
        let Some(condition) = repeated.get(Role::Condition) else {
            return Some(repeated.is(Kind::ForStatement));
        };
        Some(
            self.is_constant(condition)?
                && self.constant(condition) == Some(Constant::Boolean(true)),
        )
    }

    /// Whether a `break` or `continue` gets to `target`, past any `finally` on its way.
    fn is_target_of(&self, target: Node<'a>, jump: Kind) -> Option<bool> {
        let inside =
            target.descendants_while(|it| !it.kind().is_expression() && !it.is(Kind::TypeBody));
        let jumps = inside.filter(|it| it.is(jump) && it.jump_target() == Some(target));
        any_of(jumps.map(|jump| {
            let crossed = jump.ancestors().take_while(|it| *it != target);
            let finals =
                crossed.filter_map(|it| it.of(Kind::TryStatement)?.part(Kind::FinallyClause));
            all_of(finals.filter(|it| !it.contains(jump)).map(|it| self.can_complete(it)))
        }))
    }
}

impl<'a> Node<'a> {
    /// The statement or switch that a `break` or `yield` leaves, or the loop that a `continue` repeats.
    pub(crate) fn jump_target(self) -> Option<Self> {
        let mut around = self.ancestors().take_while(|it| !it.kind().runs_later());
        match (self.kind(), self.first_part()) {
            (Kind::YieldStatement, _) => around.find(|it| it.is(Kind::SwitchExpression)),
            (Kind::BreakStatement, None) => {
                around.find(|it| it.kind().is_loop() || it.is(Kind::SwitchStatement))
            }
            (Kind::ContinueStatement, None) => around.find(|it| it.kind().is_loop()),
            (Kind::BreakStatement | Kind::ContinueStatement, Some(label)) => {
                let is_named = |it: &Self| {
                    it.is(Kind::LabeledStatement)
                        && it.first_part().is_some_and(|it| it.text() == label.text())
                };
                let labeled = around.find(is_named)?;
                let mut inward = std::iter::successors(Some(labeled), |it| {
                    it.of(Kind::LabeledStatement)?.last_part()
                });
                inward.find(|it| self.is(Kind::BreakStatement) || it.kind().is_loop())
            }
            _ => None,
        }
    }

    /// The labels of a switch, in order.
    pub(crate) fn switch_labels(self) -> impl Iterator<Item = Self> + Clone + use<'a> {
        let cases = self.get(Role::Body).into_iter().flat_map(Node::parts);
        cases.flat_map(Node::parts).filter(|it| it.is(Kind::SwitchLabel))
    }

    /// Whether the compiler knows that one of its cases is taken. A statement that only lists all
    /// of an enum's constants is not such a switch.
    pub(crate) fn is_exhaustive_switch(self) -> bool {
        let is_modern = |it: Self| {
            matches!(it.kind(), Kind::TypePattern | Kind::RecordPattern | Kind::NullLiteral)
        };
        self.is(Kind::SwitchExpression)
            || self
                .switch_labels()
                .any(|label| label.is_default_label() || label.parts().any(is_modern))
    }
}
