//! Code that runs at another time than the code around it: lambdas and local classes.

use super::calls::Call;
use super::machine::{Frame, Machine};
use super::value::Value;
use super::why::Why;
use super::{library, sanitisers, types};
use crate::java::syntax::{Kind, Node, Role};

impl<'a> Machine<'_, 'a> {
    /// A function that a library calls with what the receiver holds. It gives the function's result.
    pub(super) fn callback(&mut self, function: Node<'a>, call: &Call<'a>) -> Value<'a> {
        if !library::is_pure(call) {
            self.release_captured(function);
        }
        let mut given =
            self.state.heap.element(&call.receiver).or(&self.state.heap.keys(&call.receiver));
        given = if library::is_pure(call) && !call.is_static {
            call.arguments.iter().fold(given, Value::or)
        } else {
            given.doubted()
        };
        let result = self.apply(function, &given);
        self.notice(function, &result);
        result
    }

    /// A function that anyone may call, at any time.
    pub(super) fn deferred(&mut self, function: Node<'a>) -> Value<'a> {
        self.release_captured(function);
        let result = self.apply(function, &Value::unknown());
        self.flat(&result).doubted()
    }

    fn apply(&mut self, function: Node<'a>, given: &Value<'a>) -> Value<'a> {
        if function.is(Kind::MethodReference) {
            return self.apply_reference(function, given);
        }
        let Some(body) = function.get(Role::Body) else { return Value::unknown() };
        let (jumps, mut result) = (std::mem::take(&mut self.frame.jumps), Value::default());
        self.repeat(|machine| {
            function.parameters().for_each(|it| machine.bind(it, given.clone()));
            if body.is(Kind::Block) {
                machine.run(body);
            } else {
                result.join(&machine.eval(body));
            }
            for (_, state, value) in std::mem::take(&mut machine.frame.jumps) {
                machine.state.join(&state);
                result.join(&value);
            }
        });
        self.frame.jumps = jumps;
        result
    }

    fn apply_reference(&mut self, reference: Node<'a>, given: &Value<'a>) -> Value<'a> {
        let Some(object) = reference.get(Role::Object) else { return Value::unknown() };
        let (owner, name) =
            (object.segments().last().unwrap_or_default(), reference.name().unwrap_or_default());
        let flat = self.flat(given).blurred();
        if sanitisers::cleans(self.danger, owner, name) {
            return flat.cleaned(Why::Escaped);
        }
        if types::is_scalar_name(owner) {
            return flat.cleaned(Why::Typed);
        }
        if library::is_pure_class(owner) && sanitisers::decodes(name) {
            return flat.unmasked();
        }
        if library::is_pure_class(owner) {
            return flat;
        }
        let receiver =
            if object.kind().is_expression() { self.eval(object) } else { Value::default() };
        if library::is_mutator(name) {
            self.pour(Some(object), &receiver, given);
        }
        self.state.heap.escape(given);
        let is_ours = self.file.candidates(reference).is_some_and(|all| {
            all.found.iter().any(|it| self.file.locate(it.method.origin).is_some())
        });
        if is_ours { Value::unknown() } else { flat.or(&self.flat(&receiver)).doubted() }
    }

    /// Of an anonymous or local class. Only the member that holds what is watched is run.
    pub(super) fn class_body(&mut self, body: Node<'a>) {
        self.release_captured(body);
        let member = body.parts().find(|it| self.stack.is_empty() && it.contains(self.watched));
        if let Some(member) = member {
            let (frame, state) =
                (std::mem::replace(&mut self.frame, Frame::on_any()), self.state.clone());
            self.state.facts.clear();
            self.run_member(member);
            (self.frame, self.state) = (frame, state);
        }
    }

    fn release_captured(&mut self, code: Node<'a>) {
        let names = code.descendants().filter(|it| it.is_used_as_value());
        let captured = names.filter_map(|it| self.state.local(self.local_named(it)?));
        let all = captured.fold(self.frame.this.clone(), Value::or);
        self.state.heap.escape(&all);
    }
}
