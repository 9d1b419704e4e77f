//! One question about a value, with the files that it has opened and the effort that it has left.

use std::cell::{Cell, OnceCell, RefCell};

use super::Danger;
use super::machine::Machine;
use super::trail::Place;
use super::value::Value;
use crate::java::syntax::Kind;
use crate::java::{File, Home};

const MOST_FILES: usize = 96;
const MOST_STEPS: usize = 150_000;
const STEPS_OF_A_GLANCE: usize = 2_000;
/// How many parameters and fields may lie between a source and a sink.
const MOST_HOPS: usize = 8;
const MOST_RUNS: usize = 4;

pub(super) struct Inquiry<'f, 'a> {
    pub own: &'f File<'a>,
    pub danger: Danger,
    /// Whether a setting counts as the text that the project's files give it.
    pub reads_settings: bool,
    others: [OnceCell<Box<File<'a>>>; MOST_FILES],
    steps: Cell<usize>,
    answers: RefCell<Vec<Answer<'a>>>,
}

/// About a parameter or a field.
struct Answer<'a> {
    declaration: Place<'a>,
    /// `None` while it is being worked out.
    value: Option<Value<'a>>,
    is_circular: bool,
}

impl<'f, 'a> Inquiry<'f, 'a> {
    pub(super) fn new(own: &'f File<'a>, danger: Danger) -> Self {
        let others = std::array::from_fn(|_| OnceCell::new());
        let (steps, answers) = (Cell::new(0), RefCell::default());
        Self { own, danger, reads_settings: false, others, steps, answers }
    }

    pub(super) fn for_texts(own: &'f File<'a>) -> Self {
        Self { reads_settings: true, ..Self::new(own, Danger::Objects) }
    }

    pub(super) fn glancing(own: &'f File<'a>, danger: Danger) -> Self {
        Self { steps: Cell::new(MOST_STEPS - STEPS_OF_A_GLANCE), ..Self::new(own, danger) }
    }

    pub(super) fn file(&self, home: &'a Home) -> Option<&File<'a>> {
        if std::ptr::eq(home, self.own.home) {
            return Some(self.own);
        }
        let open = || Box::new(File::new(self.own.project, home));
        let mut files = self.others.iter().map(|it| &**it.get_or_init(open));
        files.find(|it| std::ptr::eq(it.home, home))
    }

    /// Whether there was one left.
    pub(super) fn take_step(&self) -> bool {
        self.steps.set(self.steps.get() + 1);
        self.steps.get() <= MOST_STEPS
    }

    /// A flat value that needs nothing more. `used` tells what the code does with it there.
    pub(super) fn value_at(
        &self,
        place: Place<'a>,
        used: &dyn Fn(Value<'a>) -> Value<'a>,
    ) -> Value<'a> {
        let Some(file) = self.file(place.home) else { return Value::unknown() };
        let mut found = Value::unknown();
        for _ in 0..MOST_RUNS {
            let earlier =
                std::mem::replace(&mut found, used(Machine::watch(self, file, place.node)));
            if self.steps.get() > MOST_STEPS {
                found = found.or(&earlier).doubted();
                break;
            }
            // What stands before an outside text may yet turn out to fix the host.
            let is_settled = found.has_sure_source() && self.danger != Danger::Address;
            if found.needs.is_empty() || is_settled {
                break;
            }
            found.needs.iter().for_each(|need| drop(self.work_out(*need)));
        }
        let needs = std::mem::take(&mut found.needs);
        if needs.is_empty() { found } else { found.doubted() }
    }

    /// Of a parameter or a field, without looking for its callers or writes yet.
    pub(super) fn so_far(&self, declaration: Place<'a>) -> Value<'a> {
        self.answer(declaration).unwrap_or_else(|| Value::needing(declaration))
    }

    pub(super) fn work_out(&self, declaration: Place<'a>) -> Value<'a> {
        if let Some(known) = self.answer(declaration) {
            return known;
        }
        let hops = self.answers.borrow().iter().filter(|it| it.value.is_none()).count();
        let position = self.answers.borrow().len();
        self.answers.borrow_mut().push(Answer { declaration, value: None, is_circular: false });
        let value = match self.file(declaration.home).filter(|_| hops < MOST_HOPS) {
            Some(file) if declaration.node.is(Kind::FormalParameter) => {
                self.given_to(file, declaration.node)
            }
            Some(file) => self.written_to(file, declaration.node),
            None => None,
        };
        let value = value.unwrap_or_else(Value::unknown);
        let mut answers = self.answers.borrow_mut();
        if answers.get(position).is_some_and(|it| it.is_circular) {
            // These were worked out without what is now known.
            answers.truncate(position + 1);
        }
        if let Some(answer) = answers.get_mut(position) {
            answer.value = Some(value.clone());
        }
        value
    }

    /// A value that leads back to itself adds nothing that way.
    fn answer(&self, declaration: Place<'a>) -> Option<Value<'a>> {
        let mut answers = self.answers.borrow_mut();
        let answer = answers.iter_mut().find(|it| it.declaration == declaration)?;
        answer.is_circular |= answer.value.is_none();
        Some(answer.value.clone().unwrap_or_else(Value::plain))
    }
}
