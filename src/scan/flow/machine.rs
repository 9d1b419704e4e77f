//! Runs one member of a class on abstract values, and watches one expression in it.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Danger;
use super::heap::Object;
use super::inquiry::Inquiry;
use super::shape::Shape;
use super::state::State;
use super::trail::Place;
use super::value::Value;
use crate::java::File;
use crate::java::syntax::{Kind, Node, Role};

/// Loops settle in two or three.
const MOST_ROUNDS: usize = 12;

pub(super) struct Machine<'m, 'a> {
    pub inquiry: &'m Inquiry<'m, 'a>,
    pub danger: Danger,
    /// That of the code which is running.
    pub file: &'m File<'a>,
    pub state: State<'a>,
    pub frame: Frame<'a>,
    /// The calls that have been stepped into, each with the method that it led to.
    pub stack: Vec<(Node<'a>, Node<'a>)>,
    /// For each `try` that is running: its depth in `stack`, and the states that it may catch.
    pub catchers: Vec<(usize, State<'a>)>,
    /// The latest call that is a check, with the states in which it is true and false.
    pub split: Option<(Node<'a>, State<'a>, State<'a>)>,
    pub steps_in_calls: usize,
    pub watched: Node<'a>,
    /// Code after this offset cannot lead to what is watched.
    horizon: usize,
    seen: Option<Value<'a>>,
    has_given_up: bool,
}

pub(super) struct Frame<'a> {
    pub this: Value<'a>,
    /// Those that have not reached their targets yet, with what a `return` or `yield` gives.
    pub jumps: Vec<(Node<'a>, State<'a>, Value<'a>)>,
}

impl<'a> Frame<'a> {
    pub(super) fn on(this: Value<'a>) -> Self {
        Self { this, jumps: Vec::new() }
    }

    /// On whichever object of its class.
    pub(super) fn on_any() -> Self {
        Self::on(Value::unknown().shaped(Shape::Instance))
    }
}

impl<'m, 'a> Machine<'m, 'a> {
    /// The flat value of `watched`, each time that it is evaluated.
    pub(super) fn watch(
        inquiry: &'m Inquiry<'m, 'a>,
        file: &'m File<'a>,
        watched: Node<'a>,
    ) -> Value<'a> {
        let Some(member) = watched.outermost_member() else { return Value::unknown() };
        let around = watched.ancestors().take_while(|it| *it != member);
        let repeated = around.filter(|it| it.kind().is_loop() || it.kind().runs_later()).last();
        let mut machine = Self {
            inquiry,
            danger: inquiry.danger,
            file,
            state: State { is_live: true, ..State::default() },
            frame: Frame::on_any(),
            stack: Vec::new(),
            catchers: Vec::new(),
            split: None,
            steps_in_calls: 0,
            watched,
            horizon: repeated.unwrap_or(watched).end(),
            seen: None,
            has_given_up: false,
        };
        machine.run_member(member);
        let seen = machine.seen.unwrap_or_else(Value::unknown);
        if machine.has_given_up { seen.doubted() } else { seen }
    }

    /// As anyone may call it.
    pub(super) fn run_member(&mut self, member: Node<'a>) {
        if member.kind().is_callable() {
            for parameter in member.parameters() {
                let value = self.inquiry.parameter(self.file, parameter);
                self.bind(parameter, value);
            }
            return self.run_part(member, Role::Body);
        }
        match member.kind() {
            Kind::FieldDeclaration => {
                for value in member.all(Role::Declarator).filter_map(|it| it.get(Role::Value)) {
                    self.eval(value);
                }
            }
            _ => self.run(member),
        }
    }

    /// Whether `node` is to be run.
    pub(super) fn enters(&mut self, node: Node<'a>) -> bool {
        let is_outermost = self.stack.is_empty();
        self.steps_in_calls += usize::from(!is_outermost);
        if self.state.is_live && !self.inquiry.take_step() {
            self.give_up();
        }
        if is_outermost && node.kind().is_statement() && node.start() >= self.horizon {
            self.state = State::default();
        }
        if is_outermost && !self.state.is_live && node.contains(self.watched) {
            self.seen.get_or_insert_default();
        }
        self.state.is_live
    }

    pub(super) fn notice(&mut self, node: Node<'a>, value: &Value<'a>) {
        if node == self.watched && self.stack.is_empty() {
            let flat = self.flat(value);
            self.seen.get_or_insert_default().join(&flat);
        }
    }

    /// Does `round` any number of times.
    pub(super) fn repeat(&mut self, mut round: impl FnMut(&mut Self)) {
        for _ in 0..MOST_ROUNDS {
            let before = self.state.clone();
            round(self);
            let after = std::mem::replace(&mut self.state, before.clone());
            self.state.widen(&after);
            if self.state == before {
                return;
            }
        }
        self.give_up();
    }

    fn give_up(&mut self) {
        self.has_given_up = true;
        self.state = State::default();
    }

    pub(super) fn take_state(&mut self) -> State<'a> {
        std::mem::take(&mut self.state)
    }

    pub(super) fn place(&self, node: Node<'a>) -> Place<'a> {
        Place::of(self.file, node)
    }

    pub(super) fn flat(&self, value: &Value<'a>) -> Value<'a> {
        self.state.heap.flat(value)
    }

    pub(super) fn allocate(&mut self, at: Node<'a>, object: Object<'a>) -> Value<'a> {
        let sites = self.stack.iter().map(|it| it.0).chain([at]);
        let sites: Vec<_> = sites.map(|it| (it.text().as_ptr(), it.number())).collect();
        self.state.heap.add(FxBuildHasher.hash_one(sites), object)
    }
}
