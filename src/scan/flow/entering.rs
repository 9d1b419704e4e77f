//! Steps into the project's methods.

use super::heap::Object;
use super::machine::{Frame, Machine};
use super::state::State;
use super::trail::Place;
use super::value::Value;
use super::why::Why;
use crate::java::syntax::{Kind, Node, Role};

const MOST_DEPTH: usize = 10;
const MOST_STEPS_IN_CALLS: usize = 12_000;

impl<'a> Machine<'_, 'a> {
    pub(super) fn may_enter(&self, callable: Place<'a>) -> bool {
        self.stack.len() < MOST_DEPTH
            && self.steps_in_calls < MOST_STEPS_IN_CALLS
            && self.stack.iter().all(|it| it.1 != callable.node)
            && self.inquiry.file(callable.home).is_some()
    }

    /// Runs each of `callables`, and joins what they return.
    pub(super) fn enter(
        &mut self,
        site: Node<'a>,
        callables: &[Place<'a>],
        this: &Value<'a>,
        arguments: &[Value<'a>],
    ) -> Value<'a> {
        let before = self.take_state();
        let is_on_this = site.is(Kind::MethodInvocation)
            && site.get(Role::Object).is_none_or(|it| it.is(Kind::This));
        let (mut yes, mut no, mut result) = (State::default(), State::default(), Value::default());
        for callable in callables {
            let facts = if is_on_this { before.facts.clone() } else { Vec::new() };
            self.state =
                State { is_live: true, locals: Vec::new(), facts, heap: before.heap.clone() };
            for (exit, value) in self.exits(site, *callable, this, arguments) {
                let facts = if is_on_this { exit.facts.clone() } else { before.facts.clone() };
                let mut after = State {
                    is_live: true,
                    locals: before.locals.clone(),
                    facts,
                    heap: exit.heap.clone(),
                };
                for ((parameter, written), given) in
                    callable.node.parameters().zip(site.arguments()).zip(arguments)
                {
                    if let Some(checked) = self.checked(callable.with(parameter), given, &exit) {
                        self.narrow(&mut after, written, Some(given), |_| checked.clone());
                    }
                }
                if value.truth() != Some(false) {
                    yes.join(&after);
                }
                if value.truth() != Some(true) {
                    no.join(&after);
                }
                result.join(&value);
            }
        }
        self.state = yes.clone().or(&no);
        self.split = Some((site, yes, no));
        result.via(self.place(site), "{} returns it.")
    }

    /// What a parameter is at `exit`, if the method's checks have shown more than its caller knew.
    fn checked<'s>(
        &self,
        parameter: Place<'a>,
        given: &Value<'a>,
        exit: &'s State<'a>,
    ) -> Option<&'s Value<'a>> {
        let now = exit
            .local(parameter.node)
            .filter(|it| it.objects.is_empty() && it.why != Why::Typed)?;
        let is_narrower =
            now.risky != given.risky || now.taint != given.taint || now.needs != given.needs;
        let is_same_variable =
            || self.inquiry.file(parameter.home)?.is_effectively_final(parameter.node);
        (is_narrower && is_same_variable()?).then_some(now)
    }

    fn exits(
        &mut self,
        site: Node<'a>,
        callable: Place<'a>,
        this: &Value<'a>,
        arguments: &[Value<'a>],
    ) -> Vec<(State<'a>, Value<'a>)> {
        let is_spread = self.file.call(site).map(|it| it.is_spread);
        let site = self.place(site);
        let exits = self.within(site.node, callable, this, |machine| {
            for (index, parameter) in callable.node.parameters().enumerate() {
                let rest = arguments.get(index..).unwrap_or_default();
                let value =
                    if parameter.token("...").is_some() && is_spread.unwrap_or(rest.len() != 1) {
                        machine.allocate(parameter, Object::list(rest.to_vec()))
                    } else {
                        rest.first().cloned().unwrap_or_else(Value::unknown)
                    };
                machine.bind(parameter, value.via(site, "It is passed on in {}."));
            }
            machine.run_part(callable.node, Role::Body);
            let end = machine.take_state();
            let returns = machine.frame.jumps.drain(..).map(|it| (it.1, it.2));
            returns.chain(end.is_live.then(|| (end, Value::default()))).collect()
        });
        exits.unwrap_or_default()
    }

    /// Does `work` in the file and the frame of other code.
    pub(super) fn within<T>(
        &mut self,
        site: Node<'a>,
        code: Place<'a>,
        this: &Value<'a>,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        let file = std::mem::replace(&mut self.file, self.inquiry.file(code.home)?);
        let frame = std::mem::replace(&mut self.frame, Frame::on(this.clone()));
        self.stack.push((site, code.node));
        let result = work(self);
        self.stack.pop();
        (self.file, self.frame) = (file, frame);
        Some(result)
    }
}
