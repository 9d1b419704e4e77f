//! Carries the state through statements.

use super::machine::Machine;
use super::state::State;
use super::value::Value;
use crate::java::symbols::Constant;
use crate::java::syntax::{Kind, Node, Role};

impl<'a> Machine<'_, 'a> {
    pub(super) fn run_part(&mut self, node: Node<'a>, role: Role) {
        node.all(role).for_each(|part| self.run(part));
    }

    /// It takes any node, and runs the code in it.
    pub(super) fn run(&mut self, node: Node<'a>) {
        if node.kind().is_expression() {
            self.eval(node);
            return;
        }
        if !self.enters(node) {
            return;
        }
        if node.kind().is_statement() {
            self.may_throw();
        }
        match node.kind() {
            Kind::LocalVariableDeclaration => self.run_part(node, Role::Declarator),
            Kind::VariableDeclarator | Kind::Resource if node.name().is_some() => {
                let value = node.get(Role::Value).map(|it| self.eval(it));
                self.bind(node, value.unwrap_or_default());
            }
            Kind::IfStatement => {
                let (yes, no) = self.test(node.get(Role::Condition));
                self.state = yes;
                self.run_part(node, Role::Consequence);
                let done = std::mem::replace(&mut self.state, no);
                self.run_part(node, Role::Alternative);
                self.state.join(&done);
            }
            Kind::SwitchStatement => drop(self.switch(node)),
            Kind::TryStatement => self.attempt(node),
            Kind::LabeledStatement => {
                node.last_part().into_iter().for_each(|it| self.run(it));
                self.land(node, Kind::BreakStatement);
            }
            Kind::BreakStatement | Kind::ContinueStatement => self.jump(node, Value::default()),
            Kind::ReturnStatement | Kind::YieldStatement => self.give(node),
            Kind::ThrowStatement => {
                node.parts().for_each(|it| self.run(it));
                self.may_throw();
                self.state = State::default();
            }
            Kind::AssertStatement => {
                let unchecked = self.state.clone();
                node.parts().for_each(|it| self.run(it));
                self.state.join(&unchecked);
            }
            Kind::ExplicitConstructorInvocation => self.delegate(node),
            Kind::TypeBody => self.class_body(node),
            Kind::Modifiers => {}
            kind if kind.is_type_declaration() => self.run_part(node, Role::Body),
            kind if kind.is_loop() => self.run_loop(node),
            _ => {
                node.parts().filter(|it| it.role() != Some(Role::Name)).for_each(|it| self.run(it))
            }
        }
    }

    fn jump(&mut self, node: Node<'a>, value: Value<'a>) {
        let state = self.take_state();
        if state.is_live {
            self.frame.jumps.push((node, state, value));
        }
    }

    /// The two outcomes of a predicate stay apart, so that its caller learns what it checked.
    fn give(&mut self, node: Node<'a>) {
        let result = node.enclosing_callable().and_then(|it| it.get(Role::Type));
        if node.is(Kind::ReturnStatement) && result.is_some_and(|it| it.text() == "boolean") {
            let (yes, no) = self.test(node.first_part());
            for (state, truth) in [(yes, true), (no, false)] {
                self.state = state;
                self.jump(node, Value::constant(Constant::Boolean(truth)));
            }
        } else {
            let value = node.first_part().map(|it| self.eval(it)).unwrap_or_default();
            self.jump(node, value);
        }
    }

    /// Joins the jumps of that kind to `target` with the state, and gives what they carry.
    pub(super) fn land(&mut self, target: Node<'a>, kind: Kind) -> Value<'a> {
        let jumps = &mut self.frame.jumps;
        let arrived =
            jumps.extract_if(.., |it| it.0.is(kind) && it.0.jump_target() == Some(target));
        arrived.fold(Value::default(), |all, (_, state, value)| {
            self.state.join(&state);
            all.or(&value)
        })
    }

    fn run_loop(&mut self, node: Node<'a>) {
        self.run_part(node, Role::Init);
        let iterated = node.get(Role::Value).map(|it| self.eval(it));
        let mut done = State::default();
        self.repeat(|machine| {
            let mut test = |machine: &mut Self| {
                let (yes, no) = machine.test(node.get(Role::Condition));
                done.join(&no);
                machine.state = yes;
            };
            match &iterated {
                Some(all) => machine.bind(node, machine.state.heap.element(all)),
                None if node.is(Kind::DoStatement) => {}
                None => test(machine),
            }
            machine.run_part(node, Role::Body);
            machine.land(node, Kind::ContinueStatement);
            machine.run_part(node, Role::Update);
            if node.is(Kind::DoStatement) {
                test(machine);
            }
        });
        if iterated.is_none() {
            self.state = done;
        }
        self.land(node, Kind::BreakStatement);
    }

    /// The `try` around this point may catch something with the state as it is.
    fn may_throw(&mut self) {
        match self.catchers.last_mut() {
            Some((depth, caught)) if *depth == self.stack.len() => caught.widen(&self.state),
            Some((_, caught)) => caught.heap.join(&self.state.heap, 0),
            None => {}
        }
    }

    /// The state in which `work` may be cut short.
    fn catching(&mut self, work: impl FnOnce(&mut Self)) -> State<'a> {
        self.catchers.push((self.stack.len(), self.state.clone()));
        work(self);
        self.may_throw();
        self.catchers.pop().map(|it| it.1).unwrap_or_default()
    }

    fn attempt(&mut self, node: Node<'a>) {
        let earlier_jumps = self.frame.jumps.len();
        let caught = self.catching(|machine| {
            machine.run_part(node, Role::Resources);
            machine.run_part(node, Role::Body);
        });
        let (mut done, mut thrown) = (self.take_state(), caught.clone());
        for clause in node.parts().filter(|it| it.is(Kind::CatchClause)) {
            self.state = caught.clone();
            thrown.join(&self.catching(|machine| machine.run_part(clause, Role::Body)));
            done.join(&self.state);
        }
        let last = node.part(Kind::FinallyClause);
        let finish = |machine: &mut Self, state| {
            machine.state = state;
            last.into_iter().for_each(|it| machine.run(it));
        };
        let leaving = self.frame.jumps.split_off(earlier_jumps.min(self.frame.jumps.len()));
        for (jump, state, value) in leaving {
            finish(self, state);
            self.jump(jump, value);
        }
        finish(self, thrown);
        self.may_throw();
        finish(self, done);
    }
}
