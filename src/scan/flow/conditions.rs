//! The ways that a condition or a switch can go, and what is known on each.

use super::characters;
use super::machine::Machine;
use super::state::State;
use super::value::Value;
use super::why::Why;
use crate::java::symbols::Constant;
use crate::java::syntax::{Kind, Node, Role};

impl<'a> Machine<'_, 'a> {
    /// The states in which a condition is true and false. A missing one is true.
    pub(super) fn test(&mut self, condition: Option<Node<'a>>) -> (State<'a>, State<'a>) {
        let Some(node) = condition.map(Node::bare) else {
            return (self.take_state(), State::default());
        };
        match node.operator().filter(|_| !node.is(Kind::AssignmentExpression)) {
            Some("!") => {
                let (yes, no) = self.test(node.get(Role::Operand));
                return (no, yes);
            }
            Some("&&") => {
                let (first, no) = self.test(node.get(Role::Left));
                self.state = first;
                let (yes, second) = self.test(node.get(Role::Right));
                return (yes, no.or(&second));
            }
            Some("||") => {
                let (yes, first) = self.test(node.get(Role::Left));
                self.state = first;
                let (second, no) = self.test(node.get(Role::Right));
                return (yes.or(&second), no);
            }
            _ => {}
        }
        self.split = None;
        let truth = self.eval(node).truth();
        let split = self.split.take().filter(|it| it.0 == node).map(|it| (it.1, it.2));
        let (yes, no) = split.or_else(|| self.recall(node)).unwrap_or_else(|| self.compare(node));
        self.state = State::default();
        match truth {
            Some(true) => (yes, State::default()),
            Some(false) => (State::default(), no),
            None => (yes, no),
        }
    }

    /// What the check showed whose outcome is kept in the local `flag`.
    fn recall(&mut self, flag: Node<'a>) -> Option<(State<'a>, State<'a>)> {
        let declaration = self.file.local(flag)?;
        let check = declaration.of(Kind::VariableDeclarator)?.get(Role::Value)?;
        let mut locals =
            check.descendants().filter_map(|it| self.file.local(it)).chain([declaration]);
        let is_current = check.end() <= flag.start()
            && !check.contains(self.watched)
            && locals.all(|it| self.file.is_effectively_final(it) == Some(true));
        if !is_current {
            return None;
        }
        let now = self.state.clone();
        let (yes, no) = self.test(Some(check));
        let narrowed = |state: State<'a>| {
            if state.is_live { State { locals: state.locals, ..now.clone() } } else { now.clone() }
        };
        Some((narrowed(yes), narrowed(no)))
    }

    /// Nothing harmful is null, and a character that is compared can't be just any.
    fn compare(&mut self, node: Node<'a>) -> (State<'a>, State<'a>) {
        let (mut yes, mut no) = (self.state.clone(), self.take_state());
        let (Some(operator), Some([left, right])) = (node.operator(), node.exactly()) else {
            return (yes, no);
        };
        for (subject, other) in [(left, right), (right, left)] {
            if other.is(Kind::NullLiteral) && matches!(operator, "==" | "!=") {
                let (null, present) =
                    if operator == "==" { (&mut yes, &mut no) } else { (&mut no, &mut yes) };
                self.narrow(null, subject, None, |_| Value::null());
                self.narrow_local(present, subject, |it| Value { may_be_null: false, ..it });
            } else if node.is(Kind::BinaryExpression)
                && let Some(limit) = self.file.constant(other).filter(|it| it.integer().is_some())
                && self
                    .file
                    .local(subject)
                    .and_then(|it| yes.local(it))
                    .is_some_and(|it| !it.is_clean())
            {
                for (state, truth) in [(&mut yes, true), (&mut no, false)] {
                    let gone = characters::all_where(|it| {
                        let it = Constant::Char(it as u16);
                        let (a, b) = if subject == left { (&it, &limit) } else { (&limit, &it) };
                        a.combined(operator, b) == Some(Constant::Boolean(!truth))
                    });
                    self.narrow_local(state, subject, |it| {
                        it.without(gone, self.danger, Why::Checked)
                    });
                }
            }
        }
        (yes, no)
    }

    /// It gives the value of a switch expression.
    pub(super) fn switch(&mut self, node: Node<'a>) -> Value<'a> {
        let Some(subject) = node.get(Role::Condition) else { return Value::unknown() };
        let value = self.eval(subject);
        let entry = self.take_state();
        let labels = node.switch_labels().flat_map(Node::parts);
        let listed: Vec<Constant> = labels.filter_map(|it| self.file.constant(it)).collect();
        let mut unmatched = entry.clone();
        if value
            .constants()
            .is_some_and(|all| all.iter().all(|it| listed.iter().any(|label| is_same(it, label))))
        {
            unmatched = State::default();
        }
        let gone = characters::all_where(|it| listed.contains(&Constant::Char(it as u16)));
        self.narrow_local(&mut unmatched, subject, |it| {
            it.without(gone, self.danger, Why::Escaped)
        });

        let (mut done, mut result) = (State::default(), Value::default());
        for case in node.get(Role::Body).into_iter().flat_map(Node::parts) {
            for label in case.parts().filter(|it| it.is(Kind::SwitchLabel)) {
                if label.is_default_label() {
                    self.state.join(&unmatched);
                }
                for choice in label.parts().filter(|it| !it.is(Kind::Guard)) {
                    let taken = self.choose(entry.clone(), subject, &value, choice);
                    self.state.join(&taken);
                }
                self.bind_patterns(label, &value);
                if let Some(guard) = label.part(Kind::Guard) {
                    self.state = self.test(guard.first_part()).0;
                }
            }
            for part in case.parts().filter(|it| !it.is(Kind::SwitchLabel)) {
                let is_result = case.is(Kind::SwitchRule) && part.is(Kind::ExpressionStatement);
                match part.first_part().filter(|_| is_result) {
                    Some(expression) => result.join(&self.eval(expression)),
                    None => self.run(part),
                }
            }
            if case.is(Kind::SwitchRule) {
                done.join(&self.take_state());
            }
        }
        self.state.join(&done);
        if !node.is_exhaustive_switch() {
            self.state.join(&unmatched);
        }
        self.land(node, Kind::BreakStatement);
        result.or(&self.land(node, Kind::YieldStatement))
    }

    fn choose(
        &self,
        mut state: State<'a>,
        subject: Node<'a>,
        value: &Value<'a>,
        choice: Node<'a>,
    ) -> State<'a> {
        let Some(label) = self.file.constant(choice) else { return state };
        if value.constants().is_some_and(|all| !all.iter().any(|it| is_same(it, &label))) {
            return State::default();
        }
        // A `case '<':` that falls through to where the character is written has escaped nothing.
        let is_harmful = |it: &Value<'a>| {
            let own = it.only_text().map_or(0, |it| characters::single(&it));
            own & self.danger.characters().unwrap_or(0) != 0
        };
        let label = Value::constant(label).because(Why::Chosen);
        if !value.is_clean() && !is_harmful(&label) {
            self.narrow(&mut state, subject, Some(value), |_| label);
        }
        state
    }

    pub(super) fn bind_patterns(&mut self, test: Node<'a>, value: &Value<'a>) {
        let is_pattern =
            |it: &Node<'a>| matches!(it.kind(), Kind::TypePattern | Kind::RecordPattern);
        if test.is(Kind::InstanceofExpression) && test.name().is_some() {
            self.bind(test, value.clone());
        }
        for pattern in test.parts().filter(is_pattern) {
            let part = if pattern.is(Kind::TypePattern) {
                value.clone()
            } else {
                self.flat(value).doubted()
            };
            for name in pattern.descendants().filter(|it| it.is(Kind::TypePattern)) {
                self.bind(name, part.clone());
            }
        }
    }
}

fn is_same(a: &Constant, b: &Constant) -> bool {
    a == b || a.integer().is_some_and(|it| Some(it) == b.integer())
}
