//! Steps into the project's methods.

use std::sync::Arc;

use super::heap::{Form, Object};
use super::machine::{Frame, Machine};
use super::state::State;
use super::trail::Place;
use super::value::{Shape, Value, Why};
use super::{has_verb, search, sources, types};
use crate::java::File;
use crate::java::symbols::{Flags, Method};
use crate::java::syntax::{Kind, Node, Role};

const MOST_DEPTH: usize = 10;
const MOST_STEPS_IN_CALLS: usize = 12_000;
const MOST_IMPLEMENTATIONS: usize = 8;

/// Their classes go by name, even where the project holds a copy of their sources.
const LIBRARIES: &str = "java. javax. jakarta. org.springframework. org.owasp.esapi. \
    org.owasp.encoder. org.apache.commons. org.apache.struts com.opensymphony. com.google.common.";

/// A call whose receiver and arguments have been evaluated.
pub(super) struct Call<'a> {
    pub node: Node<'a>,
    pub name: &'a str,
    /// The simple name of the receiver's class. Empty if it is not known.
    pub owner: String,
    pub is_static: bool,
    pub receiver: Value<'a>,
    /// A lambda's is what it returns.
    pub arguments: Vec<Value<'a>>,
}

/// The methods or constructors that a call may name, as well as can be told without jars.
pub(super) fn named_by<'a>(file: &File<'a>, call: Node<'a>) -> Vec<Arc<Method>> {
    if let Some(sure) = file.call(call) {
        return vec![Arc::clone(&sure.method)];
    }
    let count = call.arguments().count();
    let all = file.candidates(call).into_iter().flat_map(|it| it.found).map(|it| it.method);
    all.filter(|it| {
        it.parameters.len() == count || (it.is_varargs() && count + 1 >= it.parameters.len())
    })
    .collect()
}

impl<'a> Machine<'_, 'a> {
    pub(super) fn call(&mut self, node: Node<'a>) -> Value<'a> {
        let (object, name) = (node.get(Role::Object), node.name().unwrap_or_default());
        let methods = named_by(self.file, node);
        let class = match object {
            Some(object) => types::static_owner(self.file, object).map(str::to_owned),
            None => self.static_import(name, &methods),
        };
        let is_static = class.is_some();
        let receiver = match object {
            _ if is_static => Value::plain().shaped(Shape::Nothing),
            Some(object) => self.eval(object),
            None => self.frame.this.clone(),
        };
        let owner = class.or_else(|| types::class_name(self.file, object?)).unwrap_or_default();
        let mut call = Call { node, name, owner, is_static, receiver, arguments: Vec::new() };
        let is_ours = !methods.is_empty()
            && methods
                .iter()
                .all(|it| self.is_ours(&it.owner) && self.file.locate(it.origin).is_some());
        for (index, argument) in node.arguments().enumerate() {
            let value = match argument.kind() {
                Kind::LambdaExpression | Kind::MethodReference if !is_ours => {
                    self.callback(argument, &call)
                }
                _ if index == 0 && self.is_assertion(node) => {
                    self.state = self.test(Some(argument)).0;
                    Value::plain()
                }
                _ => self.eval(argument),
            };
            call.arguments.push(value);
        }
        if !self.state.is_live {
            return Value::default();
        }
        if has_verb("set", name) {
            let property = format!(".{}", name.get(3..).unwrap_or_default().to_lowercase());
            self.state.facts.retain(|it| !it.0.contains(&property));
        }
        if let Some(source) = sources::of_call(self.file, &call, self.danger) {
            return source;
        }
        let (bodies, is_all) =
            if is_ours { self.bodies(&call, &methods) } else { Default::default() };
        if bodies.is_empty() || !bodies.iter().all(|it| self.may_enter(*it)) {
            return if is_ours && !bodies.is_empty() {
                self.unfollowed(&call)
            } else {
                self.library(&call)
            };
        }
        let before = (!is_all).then(|| self.state.clone());
        let result = self.enter(node, &bodies, &call.receiver, &call.arguments);
        let Some(before) = before else { return result };
        self.split = None;
        self.state.join(&before);
        result.or(&self.unfollowed(&call))
    }

    /// The class of a static method that is called by its name alone.
    fn static_import(&self, name: &str, methods: &[Arc<Method>]) -> Option<String> {
        if let Some(method) = methods.first() {
            return method
                .is_static()
                .then(|| crate::scan::code::simple_name(&method.owner).to_owned());
        }
        let imports = self.file.source().root().parts().filter(|it| it.is(Kind::ImportDeclaration));
        imports.map(|it| it.segments().collect::<Vec<_>>()).find_map(|it| match it[..] {
            [.., owner, last] if last == name => Some(owner.to_owned()),
            _ => None,
        })
    }

    pub(super) fn is_ours(&self, class: &str) -> bool {
        let library = LIBRARIES.split_ascii_whitespace().find(|it| class.starts_with(it));
        library.is_none_or(|it| self.inquiry.own.unit.package.starts_with(it))
    }

    pub(super) fn may_enter(&self, callable: Place<'a>) -> bool {
        self.stack.len() < MOST_DEPTH
            && self.steps_in_calls < MOST_STEPS_IN_CALLS
            && self.stack.iter().all(|it| it.1 != callable.node)
            && self.inquiry.file(callable.home).is_some()
    }

    /// The methods that may run, and whether that is all of them.
    fn bodies(&self, call: &Call<'a>, methods: &[Arc<Method>]) -> (Vec<Place<'a>>, bool) {
        let is_super = call.node.part(Kind::Super).is_some();
        let (mut all, mut is_all) = (Vec::new(), true);
        for method in methods {
            let mut classes = vec![Arc::clone(&method.owner)];
            if let Some(exact) = self.classes_of(&call.receiver, method).filter(|_| !is_super) {
                classes = exact;
            } else if !is_super && !method.flags.has(Flags::STATIC | Flags::PRIVATE | Flags::FINAL)
            {
                let below = search::subtypes(self.file, &method.owner);
                is_all &= below.is_complete || !method.flags.has(Flags::ABSTRACT);
                classes.extend(below.names.iter().cloned());
            }
            for class in classes {
                let found = self.implementations(&class, method);
                is_all &= found.is_some();
                all.extend(
                    found.into_iter().flatten().filter(|it| !all.contains(it)).collect::<Vec<_>>(),
                );
            }
        }
        is_all &= all.len() <= MOST_IMPLEMENTATIONS;
        all.truncate(MOST_IMPLEMENTATIONS);
        (all, is_all)
    }

    /// Those of a receiver that the followed code has made itself.
    fn classes_of(&self, receiver: &Value<'a>, method: &Method) -> Option<Vec<Arc<str>>> {
        let is_virtual = !method.flags.has(Flags::STATIC | Flags::PRIVATE);
        if !is_virtual || receiver.objects.is_empty() || receiver.shape != Shape::Nothing {
            return None;
        }
        let classes = self.state.heap.objects(receiver).map(|it| match &it.form {
            Form::Instance(class) if self.file.is_subclass(class, &method.owner) == Some(true) => {
                Some(Arc::clone(class))
            }
            _ => None,
        });
        classes.collect()
    }

    /// What `class` has for `method`. Where generics blur that, all with as many parameters.
    fn implementations(&self, class: &str, method: &Method) -> Option<Vec<Place<'a>>> {
        let erased = |it: &Method| it.parameters.iter().map(|it| it.erased()).collect::<Vec<_>>();
        let mut found = Vec::new();
        for above in &self.file.ancestry(class)?.classes {
            let named = above.methods_named(&method.name).iter();
            let fitting: Vec<_> =
                named.filter(|it| it.parameters.len() == method.parameters.len()).collect();
            let same: Vec<_> =
                fitting.iter().copied().filter(|it| erased(it) == erased(method)).collect();
            let chosen = if same.is_empty() { &fitting } else { &same };
            for concrete in chosen.iter().filter(|it| !it.flags.has(Flags::ABSTRACT)) {
                let (home, node) = self.file.locate(concrete.origin)?;
                node.of(Kind::MethodDeclaration)?.get(Role::Body)?;
                found.push(Place { home, node });
            }
            if !same.is_empty() && !found.is_empty() {
                break;
            }
        }
        Some(found)
    }

    fn unfollowed(&mut self, call: &Call<'a>) -> Value<'a> {
        let given = Value::any_of(call.arguments.iter().map(|it| self.flat(it)));
        call.arguments.iter().chain([&call.receiver]).for_each(|it| self.state.heap.escape(it));
        // The method may well clean what it is given, so only doubt is left.
        Value { needs: Vec::new(), taint: None, latent: None, ..given }.doubted()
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
